// VECTORISED compiles a function once for each instruction set and picks one at start-up.
// Every version must give the same bits: use integers, minima, maxima and element-wise
// arithmetic, or sum floats in a fixed number of lanes. Multiply-adds are never fused.
// For clang 14 to link it, the function must be static, and its name unlike any other such one.
#pragma once

#ifdef HAVE_TARGET_CLONES
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif

// For the parts of a hot loop, which must be compiled anew for each version of it.
#define INLINED static inline __attribute__((always_inline))

AC_PREREQ([2.69])
AC_INIT([planted], [2.0.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([.build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])
AC_REQUIRE_AUX_FILE([tap-driver.sh])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
PKG_PROG_PKG_CONFIG

# All that is missing is named at once.
missing=
AC_OPENMP
# Apple's clang takes OpenMP only by way of its preprocessor, and comes without the library.
AS_IF([test "x$ac_cv_prog_c_openmp" = xunsupported],
  [AC_SEARCH_LIBS([omp_get_max_threads], [omp], [OPENMP_CFLAGS='-Xpreprocessor -fopenmp'],
    [missing="$missing OpenMP"])])
m4_foreach_w([module], [gsl pangocairo libpng zlib libdeflate jansson ncursesw],
  [PKG_CHECK_EXISTS(module, [modules="$modules module"], [missing="$missing module"])
])
AC_CHECK_HEADER([csv.h], [], [missing="$missing libcsv"])
AC_CHECK_HEADER([gif_lib.h], [], [missing="$missing giflib"])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([these libraries are missing:$missing])])
AC_SEARCH_LIBS([csv_init], [csv])
AC_SEARCH_LIBS([EGifOpen], [gif])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([iconv_open], [iconv])
AC_SEARCH_LIBS([log], [m])

# PLANTED_OPTIONAL(NAME, MACRO, PURPOSE, TEST): TEST sets found=yes if the library is there.
AC_DEFUN([PLANTED_OPTIONAL], [
  AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [build without $3])])
  found=no
  AS_IF([test "x$with_$1" != xno], [$4])
  AS_IF([test $found = yes], [AC_DEFINE([$2], [1], [Define to build $3.])],
        [test "x$with_$1" = xyes], [AC_MSG_ERROR([$1 was asked for, but is missing])],
        [AC_MSG_NOTICE([building without $3, for want of $1])])
])
# A module counts only with its header: ARPACK, for one, may be built without its C bindings.
AC_DEFUN([PLANTED_MODULE_HEADER], [
  saved=$CPPFLAGS
  CPPFLAGS="$CPPFLAGS `$PKG_CONFIG --cflags $1`"
  AC_CHECK_HEADER([$2], [found=yes modules="$modules $1"])
  CPPFLAGS=$saved
])
PLANTED_OPTIONAL([glpk], [HAVE_GLPK], [lp and ilp],
  [AC_CHECK_HEADER([glpk.h], [AC_SEARCH_LIBS([glp_simplex], [glpk], [found=yes])])])
PLANTED_OPTIONAL([arpack], [HAVE_ARPACK], [spectral on large matrices],
  [PKG_CHECK_EXISTS([arpack], [PLANTED_MODULE_HEADER([arpack], [arpack.h])])])
PLANTED_OPTIONAL([hdf5], [HAVE_HDF5], [the reader of .cool files],
  [PKG_CHECK_EXISTS([hdf5], [PLANTED_MODULE_HEADER([hdf5], [hdf5.h])])])
# It is loaded on first use, by the name that the linker would record. macOS keeps it linked.
AS_IF([test $found = yes], [
  saved=$LIBS
  LIBS="`$PKG_CONFIG --libs hdf5` $LIBS"
  AC_LINK_IFELSE([AC_LANG_CALL([], [H5open])],
    [soname=`LC_ALL=C tr -c 'a-zA-Z0-9._-' '\n' <conftest$EXEEXT | sed -n '/^libhdf5.*\.so/{p;q;}'`])
  LIBS=$saved
  AC_DEFINE_UNQUOTED([HDF5_LIBRARY], ["${soname:-libhdf5.so}"], [The name by which libhdf5 is loaded.])
])

PKG_CHECK_MODULES([DEPS], [$modules])
# ncurses may ask for _XOPEN_SOURCE, which on macOS and FreeBSD hides all else.
DEPS_CFLAGS=`echo " $DEPS_CFLAGS" | sed 's/ -I/ -isystem /g; s/ -D_XOPEN_SOURCE[[^ ]]*//g'`
PKG_CHECK_MODULES([TEST], [cmocka vterm], [],
  [AC_MSG_NOTICE([make check will need cmocka and libvterm])])

# PLANTED_FLAG(VARIABLE, FLAG) adds the flag if the compiler takes it.
AC_DEFUN([PLANTED_FLAG], [
  saved=$CFLAGS
  CFLAGS="$CFLAGS -Werror $2"
  AC_MSG_CHECKING([whether $CC takes $2])
  AC_LINK_IFELSE([AC_LANG_PROGRAM], [$1="$$1 $2" taken=yes], [taken=no])
  AC_MSG_RESULT([$taken])
  CFLAGS=$saved
])
PLANTED_FLAG([TUNING], [-ftree-vectorize])
PLANTED_FLAG([TUNING], [-fvect-cost-model=dynamic])
# `omp simd` is a hint, but clang warns where it cannot follow one.
PLANTED_FLAG([TUNING], [-Wno-error=pass-failed -Wno-pass-failed])
PLANTED_FLAG([LINKING], [-Wl,--as-needed])
AC_SUBST([TUNING])
AC_SUBST([LINKING])

AC_ARG_ENABLE([vector], [AS_HELP_STRING([--disable-vector], [leave out the AVX2 and AVX-512 paths])])
AS_IF([test "x$enable_vector" != xno], [
  AC_MSG_CHECKING([whether vector paths can be chosen at start-up])
  AC_LINK_IFELSE(
    [AC_LANG_PROGRAM(
      [[__attribute__((target_clones("avx512f", "avx2", "default"))) static int f(void) { return 0; }]],
      [[return f();]])],
    [AC_DEFINE([HAVE_TARGET_CLONES], [1], [Define to compile vector paths.]) taken=yes], [taken=no])
  AC_MSG_RESULT([$taken])
])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "x$enable_werror" = xyes], [AC_SUBST([WERROR], [-Werror])])

# So that a program in any build tree finds the demos beside itself.
AC_CONFIG_COMMANDS([examples], [test -e examples || ln -s "$ac_abs_top_srcdir/docs/examples" examples])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

# Builds fuzz/NAME for the script `run`. OpenMP is left off, so that every run is repeatable.
modules = gsl zlib jansson
flags := -std=c11 -g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all \
	-include fuzz/config.h -I$(SOURCE)/src -I$(SOURCE)/tests -DPKGDATADIR='"."' \
	$(shell pkg-config --cflags $(modules))
# Only the parsers are built. What they never call is left unresolved.
sources := $(wildcard $(addprefix $(SOURCE)/src/,base/*.c graph/*.c io/*.c study/*.c \
	ring/*.c ising/model.c ising/theory.c))
objects := $(sources:$(SOURCE)/%.c=fuzz/%.o)

fuzz/%: $(SOURCE)/tests/fuzz/fuzz_%.c $(SOURCE)/tests/fuzz/entry.c $(SOURCE)/tests/fuzz/fuzz.h \
		fuzz/parsers.a
	$(CLANG) $(flags) -fsanitize=fuzzer -DFUZZ_TARGET=fuzz_$* -o $@ $(filter-out %.h,$^) \
		$(shell pkg-config --libs $(modules)) -lcsv -Wl,--unresolved-symbols=ignore-all

fuzz/parsers.a: $(objects)
	rm -f $@ && ar rcs $@ $^

fuzz/%.o: $(SOURCE)/%.c fuzz/config.h
	mkdir -p $(@D)
	$(CLANG) $(flags) -fsanitize=fuzzer-no-link -MMD -MP -c -o $@ $<

# A function chosen at start-up would run before the sanitisers are ready.
fuzz/config.h: config.h
	mkdir -p $(@D)
	grep -v HAVE_TARGET_CLONES $< >$@

.SECONDARY:
-include $(objects:.o=.d)

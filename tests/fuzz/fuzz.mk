# Builds fuzz/NAME for the script `run`. 
modules = gsl zlib libdeflate libpng glib-2.0 jansson
flags := -std=c11 -g -O1 -fopenmp -Wno-pass-failed -fsanitize=address,undefined -fno-sanitize-recover=all \
	-include fuzz/config.h -I$(SOURCE)/src -I$(SOURCE)/tests -DPKGDATADIR='"."' \
	$(shell pkg-config --cflags $(modules))
layers = base graph step ring ising table io study
sources := $(shell find $(addprefix $(SOURCE)/src/,$(layers)) -name '*.c')
objects := $(sources:$(SOURCE)/%.c=fuzz/%.o)

fuzz/%: $(SOURCE)/tests/fuzz/fuzz_%.c $(SOURCE)/tests/fuzz/entry.c $(SOURCE)/tests/fuzz/fuzz.h \
		fuzz/parsers.a
	$(CLANG) $(flags) -fsanitize=fuzzer -DFUZZ_TARGET=fuzz_$* -o $@ $(filter-out %.h,$^) \
		$(shell pkg-config --libs $(modules)) -lcsv

fuzz/parsers.a: $(objects)
	rm -f $@ && ar rcs $@ $^

fuzz/%.o: $(SOURCE)/%.c fuzz/config.h
	mkdir -p $(@D)
	$(CLANG) $(flags) -fsanitize=fuzzer-no-link -MMD -MP -c -o $@ $<

# No parser needs the optional libraries, and a function chosen at start-up would run before the
# sanitisers are ready.
fuzz/config.h: config.h
	mkdir -p $(@D)
	grep -vE 'HAVE_(TARGET_CLONES|GLPK|ARPACK|HDF5)' $< >$@

.SECONDARY:
-include $(objects:.o=.d)

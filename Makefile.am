AM_CPPFLAGS = -include config.h -I$(srcdir) -I$(srcdir)/src -I$(srcdir)/tests \
	-DPKGDATADIR='"$(pkgdatadir)"' $(DEPS_CFLAGS) $(TEST_CFLAGS)
# Fused multiply-adds would make one seed give different answers on different processors.
AM_CFLAGS = -std=c11 -pthread $(OPENMP_CFLAGS) -ffp-contract=off -fno-math-errno $(TUNING) \
	-Wall -Wextra $(WERROR) $(STRICT)
STRICT = -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
AM_LDFLAGS = $(LINKING)
ARFLAGS = cr

bin_PROGRAMS = planted
planted_SOURCES = src/cli/main.c
planted_LDADD = libplanted.a $(DEPS_LIBS)

noinst_LIBRARIES = libplanted.a
include $(srcdir)/src/sources.am
include $(srcdir)/tui/sources.am

# The man page and the completions come from the tables of options and keys.

noinst_PROGRAMS = write-manual
write_manual_SOURCES = src/manual/main.c
write_manual_LDADD = $(planted_LDADD)

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
nodist_man1_MANS = planted.1
bashcompletion_DATA = completions/planted
zshcompletion_DATA = completions/_planted
CLEANFILES = $(nodist_man1_MANS) $(bashcompletion_DATA) $(zshcompletion_DATA)

planted.1: KIND = man
completions/planted: KIND = bash
completions/_planted: KIND = zsh
planted.1 completions/planted completions/_planted: write-manual$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ./write-manual $(KIND) >$@.part && mv $@.part $@

# The demos read the example data. The manual keeps its layout, so that its links hold.
dist_doc_DATA = README.md NEWS.md COPYING
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(docdir)'
	cp -R $(srcdir)/docs/examples '$(DESTDIR)$(pkgdatadir)'
	cp -R $(srcdir)/docs $(srcdir)/screenshots '$(DESTDIR)$(docdir)'
	chmod -R u+w,a+rX '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(docdir)'

uninstall-local:
	rm -rf '$(DESTDIR)$(pkgdatadir)/examples' '$(DESTDIR)$(docdir)/docs' \
		'$(DESTDIR)$(docdir)/screenshots'

DISTCLEANFILES = examples

EXTRA_DIST = quickstart $(srcdir)/docs $(srcdir)/screenshots/*.png $(srcdir)/screenshots/*.gif \
	$(srcdir)/tests/bench \
	$(srcdir)/tests/fuzz $(srcdir)/tests/lint $(srcdir)/tests/data \
	tests/screens/make-screenshots .clang-format .clang-tidy

include $(srcdir)/tests/sources.am
check_PROGRAMS = $(test_programs)
check_LIBRARIES = tests/libsupport.a

tests/%.o: STRICT =
LDADD = tests/libsupport.a libplanted.a $(DEPS_LIBS) $(TEST_LIBS)
TESTS = $(test_programs)
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/.build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=TAP OMP_WAIT_POLICY=passive \
	PLANTED='$(abs_builddir)/planted$(EXEEXT)' PLANTED_SOURCE='$(abs_srcdir)';
AM_DISTCHECK_CONFIGURE_FLAGS = --enable-werror

EXTRA_PROGRAMS = tests/bench/bench_screen
CLEANFILES += $(EXTRA_PROGRAMS)
bench: planted$(EXEEXT) $(EXTRA_PROGRAMS)
	$(srcdir)/tests/bench/run . $(BENCH)

screenshots: planted$(EXEEXT)
	$(srcdir)/tests/screens/make-screenshots $(abs_builddir)/planted$(EXEEXT) $(abs_srcdir)/screenshots

FUZZ_SECONDS = 600
fuzz: config.h
	$(srcdir)/tests/fuzz/run $(srcdir) $(FUZZ_SECONDS) $(FUZZ_TARGETS)

# For clang-tidy.
print-flags: SHELL = bash
print-flags:
	@printf '%q ' $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) -std=c11 -fopenmp

.PHONY: bench fuzz print-flags screenshots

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
libplanted_a_SOURCES = \
	src/base/error.c src/base/error.h src/base/limits.c src/base/limits.h src/base/lines.c \
	src/base/lines.h src/base/pool.c src/base/pool.h src/base/progress.c src/base/progress.h \
	src/base/random.c src/base/random.h src/base/text.c src/base/text.h src/base/vector.h \
	src/base/words.c src/base/words.h \
	src/cli/command.c src/cli/command.h src/cli/console.c src/cli/console.h src/cli/demo.c \
	src/cli/explain.c src/cli/explain_json.c src/cli/explain_output.h src/cli/explain_text.c \
	src/cli/export.c src/cli/generate.c src/cli/help.c src/cli/help.h src/cli/page.c \
	src/cli/page.h src/cli/solve.c src/cli/sweep.c src/cli/theory.c src/cli/trace.c \
	src/cli/trace.h src/cli/view.c \
	src/figure/cache.c src/figure/cache.h src/figure/chart.c src/figure/chart.h \
	src/figure/circle.c src/figure/circle.h src/figure/defect.c src/figure/diff.c \
	src/figure/edge_marks.h src/figure/figure.c src/figure/figure.h src/figure/geometry.h \
	src/figure/graph.c src/figure/heatmap.c src/figure/heatmap.h src/figure/heatmap_axes.c \
	src/figure/heatmap_strip.c src/figure/heatmaps.c src/figure/hit.c src/figure/hit.h \
	src/figure/insets.c src/figure/legend.c src/figure/legend.h src/figure/lens.c \
	src/figure/lens.h src/figure/lens_arcs.c src/figure/lens_charts.c src/figure/lens_matrix.c \
	src/figure/palette.c src/figure/palette.h src/figure/phase.c src/figure/phase.h \
	src/figure/phase_curves.c src/figure/phase_map.c src/figure/plots.c src/figure/pooling.c \
	src/figure/pooling.h src/figure/readout.c src/figure/regimes.c src/figure/samples.c \
	src/figure/scale.c src/figure/scale.h src/figure/scene.c src/figure/scene.h \
	src/figure/scene_text.c src/figure/sides.c src/figure/sides.h src/figure/spread.c \
	src/figure/spread.h src/figure/stretches.c src/figure/stretches.h src/figure/symbols.c \
	src/figure/symbols.h src/figure/thresholds.c src/figure/thresholds.h src/figure/ticks.c \
	src/figure/ticks.h src/figure/tiles.c src/figure/tiles.h src/figure/trace.c \
	src/figure/viewpoint.c src/figure/viewpoint.h \
	src/graph/answer.c src/graph/answer.h src/graph/components.c src/graph/components.h \
	src/graph/difference.c src/graph/difference.h src/graph/edge_list.h src/graph/likelihood.c \
	src/graph/likelihood.h src/graph/names.c src/graph/names.h src/graph/places.h \
	src/graph/podium.c src/graph/podium.h src/graph/score.c src/graph/score.h \
	src/graph/vertex.h src/graph/votes.h src/graph/weights.c src/graph/weights.h \
	src/io/ballot.c src/io/ballot.h src/io/bins.c src/io/bins.h src/io/columns.c \
	src/io/columns.h src/io/cooler.c src/io/dense.c src/io/dense.h src/io/distance.c \
	src/io/distance.h src/io/edges.c src/io/field.c src/io/field.h src/io/formats.h \
	src/io/ids.c src/io/ids.h src/io/layout.c src/io/layout.h src/io/matrix.c src/io/mtx.c \
	src/io/npy.c src/io/npy.h src/io/number.c src/io/number.h src/io/output.c src/io/output.h \
	src/io/pairs.c src/io/pairs.h src/io/path.c src/io/path.h src/io/places.c src/io/places.h \
	src/io/read.c src/io/read.h src/io/read_answer.c src/io/read_votes.c src/io/roll.c \
	src/io/roll.h src/io/rows.c src/io/rows.h src/io/separator.c src/io/separator.h \
	src/io/sides.c src/io/sides.h src/io/source.c src/io/source.h src/io/spell.c src/io/spell.h \
	src/io/split.c src/io/split.h src/io/table.c src/io/table.h src/io/table_sample.c \
	src/io/triplets.c src/io/triplets.h src/io/values.c src/io/values.h src/io/voteview.c \
	src/io/wide.c src/io/write.c src/io/write.h src/io/write_list.c src/io/write_weights.c \
	src/io/writer.c src/io/writer.h \
	src/ising/algorithms.c src/ising/algorithms.h src/ising/anneal.c src/ising/ballot.c \
	src/ising/ballot.h src/ising/blocks.c src/ising/blocks.h src/ising/chain.c \
	src/ising/chain.h src/ising/checkup.c src/ising/checkup.h src/ising/couplings.c \
	src/ising/couplings.h src/ising/diagnosis.c src/ising/diagnosis.h src/ising/draw.c \
	src/ising/estimate.c src/ising/faults.c src/ising/faults.h src/ising/inquiry.c \
	src/ising/inquiry.h src/ising/model.c src/ising/model.h src/ising/narrate.c \
	src/ising/narrate.h src/ising/pace.h src/ising/revote.c src/ising/sampler.c \
	src/ising/sieve.c src/ising/sieve.h src/ising/standing.c src/ising/standing.h \
	src/ising/survey.c src/ising/survey.h src/ising/theory.c src/ising/theory.h \
	src/ising/verdict.c src/ising/verdict.h src/ising/vote.c \
	src/manual/completions.c src/manual/manual.h src/manual/page.c \
	src/render/ascii.c src/render/ascii.h src/render/cells.c src/render/cells.h \
	src/render/deflate.c src/render/deflate.h src/render/file.c src/render/file.h \
	src/render/glyphs.c src/render/glyphs.h src/render/hairline.c src/render/hairline.h \
	src/render/kitty.c src/render/paint.c src/render/paint.h src/render/png.c src/render/png.h \
	src/render/protocols.h src/render/quantise.c src/render/quantise.h src/render/raster.c \
	src/render/raster.h src/render/sixel.c \
	src/ring/algorithms.c src/ring/algorithms.h \
	src/ring/diagnosis/blame.c src/ring/diagnosis/blame.h src/ring/diagnosis/defects.c \
	src/ring/diagnosis/defects.h src/ring/diagnosis/edge_change.c \
	src/ring/diagnosis/edge_change.h src/ring/diagnosis/events.c src/ring/diagnosis/events.h \
	src/ring/diagnosis/gap.c src/ring/diagnosis/gap.h src/ring/diagnosis/input.c \
	src/ring/diagnosis/input.h src/ring/diagnosis/joins.c src/ring/diagnosis/joins.h \
	src/ring/diagnosis/operations.c src/ring/diagnosis/operations.h src/ring/diagnosis/rival.c \
	src/ring/diagnosis/rival.h src/ring/diagnosis/sets.h src/ring/diagnosis/tangles.c \
	src/ring/estimators/accepts.c src/ring/estimators/accepts.h \
	src/ring/estimators/assignment.c src/ring/estimators/assignment.h \
	src/ring/estimators/band_matrix.c src/ring/estimators/band_matrix.h \
	src/ring/estimators/branching.c src/ring/estimators/branching.h \
	src/ring/estimators/edge_order.c src/ring/estimators/edge_order.h \
	src/ring/estimators/estimators.h src/ring/estimators/evidence.c \
	src/ring/estimators/evidence.h src/ring/estimators/exact.c src/ring/estimators/factor.c \
	src/ring/estimators/factor.h src/ring/estimators/histogram.c \
	src/ring/estimators/histogram.h src/ring/estimators/lanczos.c src/ring/estimators/lanczos.h \
	src/ring/estimators/neighbours.c src/ring/estimators/odd_sets.c \
	src/ring/estimators/odd_sets.h src/ring/estimators/order_gibbs.c \
	src/ring/estimators/order_moves.c src/ring/estimators/order_moves.h \
	src/ring/estimators/order_words.c src/ring/estimators/order_words.h \
	src/ring/estimators/relaxation.c src/ring/estimators/rounds.c src/ring/estimators/rounds.h \
	src/ring/estimators/simplex.c src/ring/estimators/simplex.h src/ring/estimators/spectral.c \
	src/ring/estimators/spectrum.c src/ring/estimators/spectrum.h src/ring/estimators/splice.c \
	src/ring/estimators/splice.h src/ring/estimators/threshold.c \
	src/ring/fit/balance.c src/ring/fit/balance.h src/ring/fit/extremes.c \
	src/ring/fit/extremes.h src/ring/fit/fading.c src/ring/fit/fading.h src/ring/fit/fit.c \
	src/ring/fit/fit.h src/ring/fit/flat.c src/ring/fit/flat.h src/ring/fit/holes.c \
	src/ring/fit/holes.h src/ring/fit/pilot.c src/ring/fit/pilot.h src/ring/fit/profile.c \
	src/ring/fit/profile.h src/ring/fit/values.c src/ring/fit/values.h \
	src/ring/greedy.c src/ring/greedy.h src/ring/greedy_graph.c src/ring/greedy_graph.h \
	src/ring/greedy_rules.c src/ring/greedy_rules.h src/ring/greedy_words.c \
	src/ring/greedy_words.h \
	src/ring/grow/anneal.c src/ring/grow/anneal.h src/ring/grow/beam.c src/ring/grow/beam.h \
	src/ring/grow/blend.c src/ring/grow/blend.h src/ring/grow/buckets.c src/ring/grow/buckets.h \
	src/ring/grow/draft.c src/ring/grow/draft.h src/ring/grow/field.c src/ring/grow/field.h \
	src/ring/grow/grow.c src/ring/grow/grow.h src/ring/grow/herd.c src/ring/grow/herd.h \
	src/ring/grow/lodge.c src/ring/grow/lodge.h src/ring/grow/pieces.c src/ring/grow/pieces.h \
	src/ring/grow/polish.c src/ring/grow/polish.h src/ring/grow/prune.c src/ring/grow/prune.h \
	src/ring/grow/reconnect.c src/ring/grow/rows.c src/ring/grow/rows.h src/ring/grow/search.c \
	src/ring/grow/search.h src/ring/grow/sharpen.c src/ring/grow/sharpen.h \
	src/ring/grow/sprout.c src/ring/grow/sprout.h src/ring/grow/story.c src/ring/grow/story.h \
	src/ring/grow/story_grow.c src/ring/grow/story_sharpen.c src/ring/grow/strip.c \
	src/ring/grow/strip.h src/ring/grow/table.c src/ring/grow/table.h src/ring/grow/verdict.c \
	src/ring/grow/verdict.h src/ring/grow/weigh.c src/ring/grow/weigh.h \
	src/ring/model.c src/ring/model.h src/ring/theory.c src/ring/theory.h \
	src/step/algorithm.h src/step/checkpoints.c src/step/checkpoints.h src/step/intervention.c \
	src/step/intervention.h src/step/journal.c src/step/journal.h src/step/move.c \
	src/step/move.h src/step/plot.c src/step/plot.h src/step/problem.h src/step/replay.h \
	src/step/stage.c src/step/stage.h src/step/timeline.c src/step/timeline.h \
	src/study/algorithms.c src/study/algorithms.h src/study/compare.c src/study/compare.h \
	src/study/completion.c src/study/demo.c src/study/demo.h src/study/demo_shelf.c \
	src/study/demo_shelf.h src/study/diagnosis.c src/study/diagnosis.h \
	src/study/diagnosis_findings.c src/study/diagnosis_greedy.c src/study/diagnosis_input.c \
	src/study/diagnosis_moves.c src/study/diagnosis_moves.h src/study/diagnosis_words.c \
	src/study/diagnosis_words.h src/study/edits.c src/study/edits.h src/study/instance.c \
	src/study/instance.h src/study/instruction.c src/study/instruction.h src/study/load_drawn.c \
	src/study/load_file.c src/study/loading.h src/study/measure.c src/study/measure.h \
	src/study/models.c src/study/models.h src/study/option_values.c src/study/options.c \
	src/study/options.h src/study/revise.c src/study/revise.h src/study/run.c src/study/run.h \
	src/study/settings.c src/study/settings.h src/study/snapshot.c src/study/snapshot.h \
	src/study/sweep.c src/study/sweep.h src/study/sweep_csv.c src/study/sweep_csv.h \
	src/study/sweep_plan.c src/study/sweep_read.c src/study/sweep_tally.c \
	src/study/sweep_tally.h src/study/sweep_theory.c src/study/sweep_theory.h \
	src/study/theory.c src/study/theory.h src/study/theory_report.c src/study/theory_report.h \
	tui/actions.c tui/app.c tui/app.h tui/backlog.c tui/canvas.c tui/canvas.h \
	tui/explain_tables.c tui/explain_tables.h tui/findings.c tui/fixes.c tui/frame.c \
	tui/history.c tui/input.c tui/job.h tui/jobs.c tui/jobs.h tui/journey.c tui/journey.h \
	tui/keys.c tui/keys.h tui/lecture.c tui/lecture.h tui/moment.c tui/moment.h tui/navigate.c \
	tui/orders.c tui/overlay.c tui/overlay_algorithms.c tui/overlay_gallery.c \
	tui/overlay_help.c tui/overlay_parameters.c tui/overlay_text.c tui/panel_move.c \
	tui/panels.c tui/panels.h tui/picture.c tui/pixels.c tui/pixels.h tui/player.c \
	tui/printer.c tui/printer.h tui/probe.c tui/probe.h tui/prompt.c tui/rect.h tui/saving.c \
	tui/signals.c tui/signals.h tui/spool.c tui/spool.h tui/status.c tui/threads.c \
	tui/threads.h tui/tty.c tui/tty.h tui/view.h tui/view_algorithm.c tui/view_compare.c \
	tui/view_explain.c tui/view_graph.c tui/view_matrix.c tui/view_phase.c tui/view_theory.c \
	tui/views.c tui/visualiser.c tui/visualiser.h tui/widgets.c tui/widgets.h tui/worker.c \
	tui/worker.h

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

EXTRA_DIST = quickstart $(srcdir)/docs $(srcdir)/screenshots/*.png $(srcdir)/tests/bench \
	$(srcdir)/tests/fuzz tests/screens/make-screenshots .clang-format .clang-tidy

# Tests. Each is one cmocka program, built from the file of the same name.

test_programs = \
	tests/screens/test_changing tests/screens/test_compare_view tests/screens/test_demos \
	tests/screens/test_explain_view tests/screens/test_lecture tests/screens/test_looking \
	tests/screens/test_pixels tests/screens/test_random tests/screens/test_saving \
	tests/screens/test_stepping tests/screens/test_terminals tests/screens/test_theory_views \
	tests/unit/test_awkward tests/unit/test_base tests/unit/test_blame tests/unit/test_cells \
	tests/unit/test_charts tests/unit/test_cli tests/unit/test_compare tests/unit/test_defects \
	tests/unit/test_diagnosis tests/unit/test_difference tests/unit/test_docs \
	tests/unit/test_estimators tests/unit/test_exact tests/unit/test_explain \
	tests/unit/test_export tests/unit/test_figures tests/unit/test_fit \
	tests/unit/test_fuzz_corpus tests/unit/test_greedy tests/unit/test_grow \
	tests/unit/test_grow_parts tests/unit/test_grow_story tests/unit/test_heatmaps \
	tests/unit/test_instruction tests/unit/test_ising_diagnosis tests/unit/test_ising_finders \
	tests/unit/test_ising_model tests/unit/test_ising_samplers tests/unit/test_joins \
	tests/unit/test_keys tests/unit/test_order_gibbs tests/unit/test_output \
	tests/unit/test_protocols tests/unit/test_read_answer tests/unit/test_read_large \
	tests/unit/test_read_lists tests/unit/test_read_matrix tests/unit/test_read_votes \
	tests/unit/test_relaxation tests/unit/test_ring_model tests/unit/test_stepping \
	tests/unit/test_sweep tests/unit/test_theory tests/unit/test_theory_report

check_PROGRAMS = $(test_programs)
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = \
	tests/support/bands.c tests/support/bands.h tests/support/communities.c \
	tests/support/communities.h tests/support/instances.c tests/support/instances.h \
	tests/support/program.c tests/support/program.h tests/support/reading.c \
	tests/support/reading.h tests/support/ring_case.c tests/support/ring_case.h \
	tests/support/runs.c tests/support/runs.h tests/support/sitting.c tests/support/sitting.h \
	tests/support/terminal.c tests/support/terminal.h tests/support/terminal_user.c \
	tests/support/test.c tests/support/test.h

tests/%.o: STRICT =
LDADD = tests/libsupport.a libplanted.a $(DEPS_LIBS) $(TEST_LIBS) -lutil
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

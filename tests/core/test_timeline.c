// The timeline's promise to a chain holds only while its state pool stays as `start` left it.
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "step/timeline.h"
#include "support/test.h"

typedef struct Counter {
    Stage *stage;
    Pool *scratch;
} Counter;

static void *start_with(const Workspace *workspace, Pool *scratch)
{
    Counter *counter = POOL_ARRAY(workspace->state, 1, Counter);
    require(counter);
    *counter = (Counter){workspace->stage, scratch};
    return counter;
}

static void *start_with_tables(const Workspace *workspace)
{
    return start_with(workspace, workspace->tables);
}

static void *start_with_state(const Workspace *workspace)
{
    return start_with(workspace, workspace->state);
}

static void allocate_and_finish(void *state, const Pace *pace)
{
    (void)pace;
    const Counter *counter = state;
    pool_alloc(counter->scratch, 1, 8);
    counter->stage->moves++;
    stage_finish(counter->stage, RUN_DONE, "Done.");
}

static int status_of_run(void *(*start)(const Workspace *workspace))
{
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(SIGABRT, SIG_DFL);
        close(STDERR_FILENO);
        const Algorithm algorithm = {.start = start, .advance = allocate_and_finish};
        const Problem problem = {.n = 4};
        Timeline *timeline =
            timeline_open(&algorithm, &problem, true, (Interventions){0}, NULL, NULL);
        timeline_seek(timeline, 1, NULL);
        _exit(timeline_stage(timeline)->status != RUN_DONE);
    }
    int status = 0;
    require(waitpid(child, &status, 0) == child);
    return status;
}

static void a_chain_that_allocates_after_start_is_caught(void **state)
{
    (void)state;
    assert_int_equal(status_of_run(start_with_tables), 0);
    const int status = status_of_run(start_with_state);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_that_allocates_after_start_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

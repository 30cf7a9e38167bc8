/* Fails each allocation of a story in turn. */
#include "sweep.h"

enum {
    MAX_FRAMES = 8
};

static struct {
    const char *name;
    size_t doomed; /* from 1; 0 is the run with no failure */
    weft_image expected[MAX_FRAMES];
    int frame, faults;
} run;

void demand(bool holds, const char *what)
{
    if (holds)
        return;
    print_error("%s, allocation %u: %s (last failure: %s)\n", run.name, (unsigned)run.doomed, what,
                weft_last_error().message);
    run.faults++;
}

static bool memory_ran_out(void)
{
    return run.doomed && !heap.calls_until_failure;
}

bool take_reports(void)
{
    bool reported = forgive_failures() > 0;
    demand(!reported || (memory_ran_out() && weft_last_error().code == WEFT_ERROR_MEMORY),
           "the failure is not a lack of memory");
    return reported;
}

bool must_repeat(bool succeeded, int attempt, const char *call)
{
    demand(take_reports() || succeeded, "a call failed in silence");
    demand(succeeded || attempt == 0, call);
    return !succeeded && attempt == 0;
}

void check_frame(void)
{
    bool drawn = weft_director_step(engine, 0);
    if (take_reports())
        drawn = weft_director_step(engine, 0);
    demand(drawn, "the frame cannot be drawn");

    size_t countdown = heap.calls_until_failure;
    heap.calls_until_failure = 0;
    assert_in_range(run.frame, 0, MAX_FRAMES - 1);
    weft_image *expected = &run.expected[run.frame++];
    if (run.doomed)
        demand(same_bytes(picture(), *expected), "the picture is wrong");
    else
        *expected = weft_renderer_read_pixels(engine);
    demand(!is_blank(*expected), "the story shows nothing");
    forget_picture();
    heap.calls_until_failure = countdown;
}

/* False once the story has ended before the allocation that was to fail. */
static bool run_story(void (*story)(void))
{
    size_t warned = strlen(warnings());
    run.frame = 0;
    heap.calls_until_failure = run.doomed;
    story();
    take_reports();
    bool reached = !heap.calls_until_failure;
    heap.calls_until_failure = 0;
    demand(strlen(warnings()) == warned, warnings() + warned);
    renew_engine();
    return reached;
}

int sweep(const char *name, void (*story)(void))
{
    memset(&run, 0, sizeof run);
    run.name = name;
    renew_engine();
    bool more = run_story(story) && !run.faults;
    while (more) {
        size_t before = heap.live_bytes;
        run.doomed++;
        more = run_story(story);
        demand(heap.live_bytes == before, "memory leaked");
    }
    demand(run.doomed > 1, "no allocation was failed");
    print_message("# %s: %u allocations\n", name, (unsigned)run.doomed - (run.doomed > 0));
    for (int i = 0; i < MAX_FRAMES; i++)
        weft_image_destroy(run.expected[i]);
    return run.faults;
}

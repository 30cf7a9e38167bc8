/* The hooks that watch an engine. */
#include "rules.h"

#include <stdatomic.h>

enum {
    REFUSED_BLOCK = 32 << 20, /* within Weft's limits, but slow to fill */
    ABSURD_BLOCK = 1 << 30    /* the largest image; a limit should have refused any more */
};

static atomic_long live_blocks;
static int failures;

static void require(bool holds, const char *what, const char *rule)
{
    if (holds)
        return;
    (void)fprintf(stderr, "broken rule: %s %s; the last failure was: %s\n", what, rule,
                  weft_last_error().message);
    abort();
}

/* It puts no header on a block, so that AddressSanitizer guards both ends. */
static void *allocate(void *memory, size_t size, void *context)
{
    (void)context;
    if (!size) {
        live_blocks--;
        free(memory);
        return NULL;
    }
    require(size <= ABSURD_BLOCK, "an allocation", "is past every limit");
    if (size > REFUSED_BLOCK)
        return NULL;
    live_blocks += !memory;
    return realloc(memory, size);
}

static void take_log(weft_log_level level, const char *message, void *context)
{
    (void)context;
    require(*message, "a message", "is empty");
    failures += level == WEFT_LOG_ERROR;
    if (getenv("WEFT_FUZZ_VERBOSE"))
        (void)fprintf(stderr, "weft: %s\n", message);
}

int forget_failures(void)
{
    int count = failures;
    failures = 0;
    return count;
}

void note_failures(int count)
{
    failures += count;
}

bool check_outcome(bool succeeded, const char *call)
{
    require(forget_failures() == !succeeded, call,
            succeeded ? "succeeded, but logged a failure" : "failed without exactly one message");
    return succeeded;
}

void open_watched_engine(void)
{
    /* One engine stays open throughout, so that the driver is loaded only once. */
    static weft_engine anchor;
    weft_engine_desc desc = {.width = 64, .height = 64, .headless = true, .gles = testing_gles()};
    if (!anchor.id)
        anchor = weft_engine_create(&desc);
    weft_set_allocator(allocate, NULL);
    weft_set_log(take_log, NULL);
    engine = weft_engine_create(&desc);
    root = weft_scene_root(engine);
    require(root.id, "the engine", "did not open");
}

void close_watched_engine(void)
{
    require(weft_engine_destroy(engine), "the engine", "did not close");
    require(!live_blocks, "the engine", "leaked");
}

/* libFuzzer's entry points, for the reader that $WEFT_FUZZ_READER names. fuzz.sh runs it. */
#include "mutation.h"
#include "readers.h"

enum {
    /* Opening an engine costs far more than an input, and Mesa's no-op driver leaks memory with
     * every context, which counts towards libFuzzer's limit. */
    INPUTS_PER_ENGINE = 512
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(char *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(char *bytes, size_t size, size_t room);

static const reader *chosen_reader(void)
{
    const char *name = getenv("WEFT_FUZZ_READER");
    for (const reader *r = readers; name && r->name; r++) {
        if (strcmp(r->name, name) == 0)
            return r;
    }
    (void)fprintf(stderr, "set WEFT_FUZZ_READER to the name of a folder in tests/fuzz/seeds\n");
    _Exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static unsigned count;
    if (count++ % INPUTS_PER_ENGINE == 0) {
        if (engine.id)
            close_watched_engine();
        open_watched_engine();
    }
    feed(chosen_reader(), bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(char *bytes, size_t size, size_t room, unsigned seed)
{
    bool is_binary = memchr(bytes, 0, size);
    size_t changed = 0;
    if (size && random_below(&seed, 8) < (is_binary ? 2 : 7))
        changed =
            is_binary ? mutate_float(bytes, size, seed) : mutate_text(bytes, size, room, seed);
    return changed ? changed : LLVMFuzzerMutate(bytes, size, room);
}

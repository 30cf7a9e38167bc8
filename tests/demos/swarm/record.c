/* record_swarm FILE: has the bot play from the title to a victory and back, and saves its input.
 * Run it on tests/demos/swarm/victory.replay after any change to the rules of play. */
#include "bot.h"

#include <stdio.h>

enum {
    SEEDS = 20,
    LINGER_FRAMES = 120
};

static bool wait(weft_engine engine, int frames)
{
    bool ok = true;
    while (ok && frames-- > 0)
        ok = weft_director_update(engine, 1.0f / 60);
    return ok;
}

static bool win(weft_engine engine)
{
    for (int frame = 0; !on_screen(engine, "won"); frame++) {
        bot_play(engine, frame);
        if (on_screen(engine, "lost") || !wait(engine, 1))
            return false;
    }
    const char *const keys[] = {"w", "a", "s", "d", "space"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        weft_input_set(engine, keys[i], 0);
    return wait(engine, LINGER_FRAMES) && weft_input_set(engine, "escape", 1) && wait(engine, 1) &&
           weft_input_set(engine, "escape", 0) && wait(engine, LINGER_FRAMES);
}

int main(int argc, char **argv)
{
    bool won = false;
    for (uint64_t seed = 0; argc == 2 && !won && seed < SEEDS; seed++) {
        weft_engine engine = weft_engine_create(&(weft_engine_desc){.headless = true});
        won = weft_director_set_seed(engine, seed) && weft_replay_record(engine, argv[1]) &&
              demo_start(&demo_swarm, engine, 0) && win(engine) && weft_replay_stop(engine);
        weft_engine_destroy(engine);
    }
    if (!won)
        (void)fputs(argc == 2 ? "the bot won no game\n" : "usage: record_swarm FILE\n", stderr);
    return !won;
}

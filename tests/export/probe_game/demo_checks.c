#include "demo_checks.h"

#include "demos.h"

#include <weft/test.h>

#include <stdio.h>

enum {
    LAW_PERIOD = 3000 /* frames */
};

extern const demo demo_platformer, demo_swarm;

/* Returns -1 on failure. */
static int replayed_score(const demo *game, const char *recording, const char *save_name)
{
    weft_engine engine = weft_test_create(NULL);
    bool ok = weft_replay_play(engine, recording) && demo_start(game, engine, 0);
    for (size_t left; ok && (left = weft_replay_remaining(engine));) {
        ok = left % LAW_PERIOD ? weft_director_update(engine, 0)
                               : weft_director_step(engine, 0) && weft_test_law(engine);
    }
    weft_save save = weft_save_open(engine, &(weft_save_desc){.game = save_name});
    int score = ok ? (int)weft_save_number(save, "best", -1) : -1;
    weft_engine_destroy(engine);
    return score;
}

void print_scores(void)
{
    int platformer = replayed_score(&demo_platformer, "playthrough.txt", "wick");
    int swarm = replayed_score(&demo_swarm, "victory.replay", "weft-swarm");
    printf("scores %d %d\n", platformer, swarm);
}

static bool is_flat(weft_image image)
{
    for (int i = 1; i < image.width * image.height; i++) {
        if (image.pixels[i].g != image.pixels[0].g)
            return false;
    }
    return true;
}

static bool law_holds(const demo *subject)
{
    weft_engine engine =
        weft_test_create(&(weft_test_desc){.width = subject->width, .height = subject->height});
    bool ok = demo_start(subject, engine, subject->count ? 500 : 0) &&
              weft_test_step(engine, 0.5) && weft_test_law(engine);
    weft_image image = weft_renderer_read_pixels(engine);
    ok = ok && !is_flat(image);
    weft_image_destroy(image);
    weft_engine_destroy(engine);
    return ok;
}

void print_law(void)
{
    int count = 0, passed = 0;
    for (; demos[count]; count++)
        passed += law_holds(demos[count]);
    printf("law %d of %d\n", passed, count);
}

/* The law: on one driver, every batching level gives the same bytes, frame after frame. With
 * WEFT_TEST_WINDOW set, the engines have windows. By default it runs a short set of
 * scenes. WEFT_TEST_SEEDS=N runs the long set, with N times the scenes. */
#include "random_scene.h"

#define ONLY(optimization) WEFT_BATCHING_FULL, ~(uint32_t)(optimization)

static const struct setting {
    const char *name;
    weft_batching level;
    uint32_t disabled;
} settings[] = {
    {"plain", WEFT_BATCHING_PLAIN, 0},
    {"consecutive", WEFT_BATCHING_CONSECUTIVE, 0},
    {"full", WEFT_BATCHING_FULL, 0},
    {"reordering alone", ONLY(WEFT_OPTIMIZE_REORDER)},
    {"the image atlas alone", ONLY(WEFT_OPTIMIZE_TEXTURES)},
    {"shared blending alone", ONLY(WEFT_OPTIMIZE_BLENDS)},
    {"retention alone", ONLY(WEFT_OPTIMIZE_RETENTION)},
    {"spatial culling alone", ONLY(WEFT_OPTIMIZE_SPATIAL)},
};

enum {
    SETTINGS = COUNT_OF(settings)
};

static weft_engine engines[SETTINGS];

typedef struct trial {
    random_options options;
    void (*advance)(random_scene *scene, uint32_t frame); /* by default, through every phase */
    uint32_t first_frame, frames;
    random_scene scenes[SETTINGS];
    size_t draws[SETTINGS], retained_draws;
} trial;

/* The pace changes every so often, so that things are retained, invalidated and streamed in turn.
 */
static void advance_phases(random_scene *scene, uint32_t frame)
{
    uint32_t phase = frame / 12 % 6;
    uint32_t changes = phase == 0 ? frame % 3 == 0 : phase == 3 ? 20 : phase == 4 ? 0 : 2;
    for (uint32_t i = 0; frame && i < changes; i++)
        random_scene_change(scene);
    if (phase == 1 || phase == 2)
        random_scene_move_crowd(scene, phase == 1 ? 23 : 1, phase == 1 && frame % 2);
    if (phase == 5)
        random_scene_move_crowd(scene, 50, frame % 4 == 0);
    if (phase == 0 || phase == 5)
        random_scene_nudge(scene);
    if (phase == 2)
        random_scene_vary_crowd(scene, frame % 4 == 3 ? frame / 4 % 2 + 1 : 0);
    weft_camera camera = weft_scene_camera(scene->engine);
    if (scene->spread > 0)
        weft_camera_set_center(
            camera, (weft_vec2){350 * sinf((float)frame / 19), 350 * sinf((float)frame / 29)});
    assert_true(weft_director_step(scene->engine, 1.0f / 60));
}

/* One change at most, so that a layer that misses it is not painted again for another's sake. */
static void advance_containers(random_scene *scene, uint32_t frame)
{
    if (frame % 3 == 0)
        random_containers_change(scene);
    assert_true(weft_director_step(scene->engine, 0));
}

/* Under a still camera, which keeps the crowd in view, where it takes its quicker way. */
static void advance_crowd(random_scene *scene, uint32_t frame)
{
    random_scene_move_crowd(scene, frame > 1 ? 1 : scene->crowd_count, false);
    random_scene_vary_crowd(scene, frame % 4 == 3 ? frame / 4 % 3 + 1 : 0);
    assert_true(weft_director_step(scene->engine, 0));
}

static bool shows_retention(const trial *t, weft_engine current)
{
    size_t draws = weft_renderer_stats(current)->draw_calls;
    /* With containers, two draws are the batch node and the outer layer's cached image. */
    return t->options.has_containers ? draws == 2
                                     : draws && weft_renderer_draw_at(current, 0)->retained;
}

static void compare_frame(trial *t, uint32_t seed, uint32_t frame)
{
    weft_image plain = {0};
    for (int i = 0; i < SETTINGS; i++) {
        weft_engine current = t->scenes[i].engine;
        (t->advance ? t->advance : advance_phases)(&t->scenes[i], frame);
        t->draws[i] += weft_renderer_stats(current)->draw_calls;
        t->retained_draws += settings[i].disabled == ~(uint32_t)WEFT_OPTIMIZE_RETENTION &&
                             shows_retention(t, current);
        weft_image image = weft_renderer_read_pixels(current);
        if (i == 0) {
            plain = image;
            continue;
        }
        if (!same_bytes(image, plain))
            fail_msg("seed %u, frame %u: %s differs from plain", seed, frame, settings[i].name);
        weft_image_destroy(image);
    }
    weft_image_destroy(plain);
}

static void run_seed(trial *t, uint32_t seed)
{
    for (int i = 0; i < SETTINGS; i++)
        random_scene_build(&t->scenes[i], engines[i], seed, t->options);
    for (uint32_t frame = t->first_frame; frame < t->first_frame + t->frames; frame++)
        compare_frame(t, seed, frame);
    for (int i = 0; i < SETTINGS; i++)
        random_scene_free(&t->scenes[i]);
}

static void run_trial(trial *t, uint32_t first_seed, uint32_t seeds)
{
    const char *factor = getenv("WEFT_TEST_SEEDS");
    seeds *= factor ? (uint32_t)strtoul(factor, NULL, 10) : 1;
    for (uint32_t seed = first_seed; seed < first_seed + seeds; seed++)
        run_seed(t, seed);
    /* The law says little unless each optimisation had its chance. */
    for (int i = 2; !t->options.crowd && !t->options.has_containers && i <= 5; i++) {
        if (t->draws[i] >= t->draws[1])
            fail_msg("%s saved no draw from seed %u on", settings[i].name, first_seed);
    }
    assert_true(t->draws[1] < t->draws[0]);

    if (!t->retained_draws)
        fail_msg("nothing was retained from seed %u on", first_seed);
}

static void run_long_trials(void)
{
    run_trial(&(trial){{.nodes = 4, .has_containers = true}, advance_containers, .frames = 420},
              6001, 1);
    run_trial(&(trial){{.nodes = 14}, .frames = 100}, 1, 4);
    run_trial(&(trial){{.nodes = 100}, .frames = 72}, 1001, 2);
    run_trial(&(trial){{.crowd = 1100}, .first_frame = 20, .frames = 20}, 2001, 2);
    run_trial(&(trial){{20, 600, .spread = 400}, .frames = 144}, 3001, 1);
    run_trial(&(trial){{.nodes = 40, .crowd = 2000}, .frames = 72}, 4001, 1);
    run_trial(&(trial){{.nodes = 30, .crowd = 18500}, .first_frame = 20, .frames = 8}, 5001, 1);
}

/* The trials share their engines, since most of the time goes to compiling shaders. */
TEST(every_level_gives_the_same_bytes_as_random_scenes_change)
{
    for (int i = 0; i < SETTINGS; i++) {
        engines[i] = weft_engine_create(&(weft_engine_desc){.width = 96,
                                                            .height = 96,
                                                            .headless = !getenv("WEFT_TEST_WINDOW"),
                                                            .gles = testing_gles()});
        assert_true(weft_renderer_set_batching(engines[i], settings[i].level) &&
                    weft_renderer_set_disabled(engines[i], settings[i].disabled));
    }
    run_trial(&(trial){{.crowd = 1100}, advance_crowd, .frames = 12}, 7001, 1);
    run_trial(&(trial){{.crowd = 1100, .sorts_crowd = true}, advance_crowd, .frames = 12}, 8001, 1);
    if (getenv("WEFT_TEST_SEEDS")) {
        run_long_trials();
    } else {
        run_trial(&(trial){{.nodes = 4, .has_containers = true}, advance_containers, .frames = 90},
                  6001, 1);
        run_trial(&(trial){{.nodes = 100}, .frames = 72}, 1003, 1);
    }
    for (int i = 0; i < SETTINGS; i++)
        weft_engine_destroy(engines[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(every_level_gives_the_same_bytes_as_random_scenes_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

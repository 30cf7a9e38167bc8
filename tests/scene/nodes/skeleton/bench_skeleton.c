/* Five hundred animated skeletons, drawn and only posed, and the loading of one. */
#include "demos.h"
#include "scenes.h"

#include <weft/skeleton.h>

#include <string.h>

#define SPINEBOY BENCH_CORPUS "spine/4.2/spineboy/spineboy-pro"
#define RAPTOR BENCH_CORPUS "spine/4.2/raptor/raptor-pro"

enum {
    SKELETONS = 500,
    COLUMNS = 25
};

static bool build_forest(weft_engine engine)
{
    const demo *const *forest = demos;
    while (strcmp((*forest)->name, "forest") != 0)
        forest++;
    return demo_start(*forest, engine, SKELETONS);
}

/* Each at a time and a speed of its own, so that no two take the same branches. */
static bool build_crowd(weft_engine engine, const char *file, const char *animation)
{
    weft_random dice = {1};
    for (int i = 0; i < SKELETONS; i++) {
        int row = i / COLUMNS;
        weft_vec2 position = {40 + 50 * (float)(i % COLUMNS), 60 + 34 * (float)row};
        weft_node node = weft_skeleton_create(
            weft_scene_root(engine), &(weft_skeleton_desc){.file = file, .position = position});
        weft_skeleton_play_desc play = {animation, .loop = true,
                                        .start = weft_random_float(&dice, 0, 10)};
        play.speed = weft_random_float(&dice, 0.8f, 1.25f);
        if (!weft_skeleton_play(node, &play) ||
            !weft_node_set_scale(node, (weft_vec2){0.06f, 0.06f}))
            return false;
    }
    return true;
}

static bool build_spineboys(weft_engine engine)
{
    return build_crowd(engine, SPINEBOY ".skel", "run");
}

static bool build_raptors(weft_engine engine)
{
    return build_crowd(engine, RAPTOR ".skel", "walk");
}

static bool pose(weft_engine engine)
{
    return weft_director_update(engine, 1.0f / 60);
}

/* Keeps the atlas's page cached, so that a load is the export and the atlas, but not the PNG. */
static bool keep_page(weft_engine engine)
{
    weft_skeleton_data_desc desc = {RAPTOR ".skel", .premultiplied = true};
    return weft_skeleton_data_create(engine, &desc).id && weft_director_step(engine, 0);
}

static bool load(weft_engine engine, const char *file)
{
    return weft_skeleton_data_destroy(
        weft_skeleton_data_create(engine, &(weft_skeleton_data_desc){.path = file}));
}

static bool load_json(weft_engine engine)
{
    return load(engine, RAPTOR ".json");
}

static bool load_binary(weft_engine engine)
{
    return load(engine, RAPTOR ".skel");
}

static void print_skeleton_targets(const scoreboard *board)
{
    /* Microseconds a skeleton, on a machine whose floor is 0.73 ms. */
    double scale = 1000.0 / SKELETONS * 0.73 / floor_ms(board);
    print_target("spineboy: us to pose one, at a floor of 0.73 ms",
                 scene_result(board, "spineboy-pose").mean_ms * scale, 4);
    print_target("raptor: us to pose one, at a floor of 0.73 ms",
                 scene_result(board, "raptor-pose").mean_ms * scale, 8);
    print_target("raptor: loading JSON / loading binary",
                 scene_result(board, "raptor-json").mean_ms /
                     scene_result(board, "raptor-binary").mean_ms,
                 -5);
}

static const bench_scene scenes[] = {
    {.name = "forest", .build = build_forest},
    {"spineboy", build_spineboys, NULL, SPINEBOY ".skel"},
    {"spineboy-pose", build_spineboys, pose, SPINEBOY ".skel"},
    {"raptor", build_raptors, NULL, RAPTOR ".skel"},
    {"raptor-pose", build_raptors, pose, RAPTOR ".skel"},
    {"raptor-json", keep_page, load_json, RAPTOR ".json"},
    {"raptor-binary", keep_page, load_binary, RAPTOR ".skel"},
    {0},
};

const bench_feature bench_skeleton = {scenes, print_skeleton_targets};

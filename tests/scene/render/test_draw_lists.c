/* The law, for what draw lists keep from frame to frame. Large random trees, most of them out of
 * view, are moved, sorted, reparented and renewed in step in one engine for each level. The plain
 * level keeps nothing, so whatever a list forgets to update shows as a difference. */
#include "support.h"

enum {
    SIDE = 96,
    LEVELS = 3,
    MAX_NODES = 9000,
    PARENTS = 24, /* the first nodes, which are never destroyed */
    TEXTURES = 4
};

typedef struct trial {
    uint32_t count, frames;
    float spread; /* of positions, either way from a parent's origin */
    /* Members lie this far from their parents, and the first parents twice as far the other way, so
     * that positions are coarse and large terms cancel. */
    float distance;
    bool has_two_cameras;
    bool is_flat;        /* most members are sprites of one parent, and a share is renewed */
    bool changes_stages; /* with transitions, while the screen changes its size */
} trial;

typedef struct world {
    weft_engine engine;
    trial trial;
    uint32_t seed;
    weft_texture textures[TEXTURES];
    weft_node nodes[MAX_NODES];
} world;

static world worlds[LEVELS];

static uint32_t below(world *w, uint32_t bound)
{
    return random_below(&w->seed, bound);
}

static weft_vec2 within(world *w, float reach)
{
    float x = random_between(&w->seed, -reach, reach);
    return (weft_vec2){x, random_between(&w->seed, -reach, reach)};
}

static weft_vec2 around(world *w, float center, float reach)
{
    return weft_vec2_add((weft_vec2){center, center}, within(w, reach));
}

static weft_color any_color(world *w)
{
    return weft_hex(below(w, 1 << 24));
}

static weft_node add_leaf(world *w, weft_node parent, weft_vec2 at)
{
    weft_color color = any_color(w);
    switch (below(w, w->trial.is_flat ? 4000 : 16)) {
    case 0:
        return weft_label_create(parent,
                                 &(weft_label_desc){.position = at, .text = "Orc", .color = color});
    case 1:
        return weft_shape_create(
            parent, &(weft_shape_desc){.position = at, .figure = WEFT_FIGURE_CIRCLE, .radius = 5});
    case 2:
        return add_rect(parent, (weft_rect){at.x, at.y, 12, 3}, color);
    default:
        return weft_sprite_create(parent,
                                  &(weft_sprite_desc){.position = at,
                                                      .texture = w->textures[below(w, TEXTURES)],
                                                      .color = color});
    }
}

/* A leaf, or a clip or sprite with a few. At least half of them go to one parent. */
static weft_node add_member(world *w)
{
    weft_vec2 at = around(w, w->trial.distance, w->trial.spread);
    if (w->trial.is_flat)
        return add_leaf(w, w->nodes[1], at);
    weft_node parent = w->nodes[below(w, 2) ? below(w, PARENTS) : 0];
    uint32_t kind = below(w, 12);
    weft_node node =
        kind ? add_leaf(w, parent, at)
             : weft_clip_create(parent, &(weft_clip_desc){.position = at, .size = {11, 9}});
    for (int i = 0; kind < 3 && i < 2; i++)
        add_leaf(w, node, within(w, 8));
    return node;
}

/* The last is at the end of a chain that is deeper than the vertex shader follows. */
static void add_parents(world *w)
{
    weft_node top =
        w->trial.changes_stages ? weft_stage_push(w->engine, NULL) : weft_scene_root(w->engine);
    weft_node_set_position(top, around(w, -2 * w->trial.distance, 0));
    weft_camera camera = weft_scene_camera(w->engine);
    weft_camera_set_center(camera, around(w, 0.5f * SIDE - w->trial.distance, 0));
    for (uint32_t i = 0; i < PARENTS; i++) {
        weft_node parent = i < 4 ? top : w->nodes[below(w, i)];
        for (int depth = 0; i == PARENTS - 1 && depth < 70; depth++)
            parent = weft_node_create(parent, &(weft_node_desc){.position = {0.25f, 0}});
        weft_vec2 at = within(w, 30);
        w->nodes[i] =
            i % 8 == 5
                ? weft_clip_create(parent, &(weft_clip_desc){.position = at, .size = {150, 150}})
                : weft_node_create(parent, &(weft_node_desc){.position = at});
        weft_node_set_sorting_by_y(w->nodes[i], i % 3 == 0);
    }
}

static void build(world *w, weft_batching level, trial chosen, uint32_t seed)
{
    w->engine = weft_engine_create(&(weft_engine_desc){
        .width = SIDE, .height = SIDE, .headless = true, .gles = testing_gles()});
    assert_true(weft_renderer_set_batching(w->engine, level));
    w->trial = chosen;
    w->seed = seed;
    for (int i = 0; i < TEXTURES; i++) {
        weft_color texels[9 * 8];
        for (size_t k = 0; k < COUNT_OF(texels); k++)
            texels[k] = rgba(255, (int)below(w, 256), 255, 100 + 50 * i);
        w->textures[i] = weft_texture_create(
            w->engine, &(weft_texture_desc){.width = 6 + i, .height = 8, .pixels = texels});
    }
    add_parents(w);
    for (uint32_t i = PARENTS; i < chosen.count; i++)
        w->nodes[i] = add_member(w);
    if (chosen.has_two_cameras) {
        weft_camera other = weft_camera_create(
            w->engine,
            &(weft_camera_desc){.viewport = {48, 48, 48, 48}, .layers = 3, .background = BLUE});
        weft_camera_set_center(other, (weft_vec2){200, -150});
    }
}

static void change(world *w, uint32_t index)
{
    weft_node node = w->nodes[index];
    weft_camera camera = weft_scene_camera(w->engine);
    switch (below(w, index < PARENTS ? 10 : 13)) {
    case 0:
        weft_node_set_z(node, (int)below(w, 3) - 1);
        break;
    case 1:
        weft_node_set_global_z(node, below(w, 2) ? 0 : (float)below(w, 5) - 2);
        break;
    case 2:
        weft_node_set_visible(node, below(w, 4));
        break;
    case 3:
        weft_node_set_opacity(node, (float)below(w, 5) / 4);
        break;
    case 4:
        weft_node_set_rotation(node, below(w, 2) ? 0 : (float)below(w, 360));
        break;
    case 5:
        weft_node_set_scale(node, below(w, 2) ? (weft_vec2){1, 1} : (weft_vec2){-1.5f, 0.75f});
        break;
    case 6:
        weft_node_set_blend(node, below(w, 2) ? WEFT_BLEND_INHERIT : WEFT_BLEND_ADD);
        break;
    case 7:
        weft_node_set_layers(node, below(w, 4));
        break;
    case 8:
        weft_node_set_sorting_by_y(node, below(w, 2));
        break;
    case 9:
        weft_node_set_position(node, around(w, index < PARENTS ? 0 : w->trial.distance, 40));
        break;
    case 10:
        weft_node_set_parent(node, w->nodes[below(w, PARENTS)]);
        break;
    case 11:
        weft_node_set_position(
            node, weft_vec2_add(weft_camera_center(camera), around(w, 2 * w->trial.distance, 40)));
        break;
    default:
        weft_node_destroy(node);
        w->nodes[index] = add_member(w);
    }
}

/* The world is covered by a scene, which is replaced and then popped. It changes all the while. */
static void change_stage(world *w, uint32_t frame)
{
    weft_stage_desc desc = {.transition = (weft_transition)(1 + frame / 6 % 6),
                            .seconds = 0.06f,
                            .overlay = frame / 18 % 2};
    if (frame % 7 == 6)
        assert_true(weft_engine_resize(w->engine, 60 + (int)below(w, 80), SIDE - (int)frame % 30));
    if (frame % 18 == 11)
        assert_true(weft_stage_pop(w->engine, &desc));
    if (frame % 18 != 3 && frame % 18 != 6)
        return;
    weft_node top = (frame % 18 == 3 ? weft_stage_push : weft_stage_replace)(w->engine, &desc);
    for (int i = 0; i < 200; i++)
        add_leaf(w, top, within(w, 150));
}

static void renew(world *w, uint32_t frame)
{
    for (uint32_t i = 0; frame > 15 && i < w->trial.count / 16; i++) {
        weft_node *node = &w->nodes[PARENTS + below(w, w->trial.count - PARENTS)];
        weft_node_destroy(*node);
        *node = add_member(w);
    }
    weft_camera_set_zoom(weft_scene_camera(w->engine), 1 - (float)(frame % 20) / 30);
}

/* Phases of rest, single changes, a walking crowd and many changes, under a camera that pans, zooms
 * and jumps. */
static void advance(world *w, uint32_t frame)
{
    static const uint32_t changes[] = {0, 1, 8, 150}, walkers_apart[] = {0, 400, 3, 1, 0};
    for (uint32_t i = 0; i < changes[frame / 5 % 4]; i++)
        change(w, below(w, below(w, 40) ? w->trial.count : PARENTS));
    uint32_t apart = walkers_apart[frame / 7 % 5];
    for (uint32_t i = PARENTS; apart && i < w->trial.count; i += apart) {
        weft_vec2 step = {(float)(i % 7) * 4 - 12, (float)(i % 5) * 5 - 10};
        step = weft_vec2_scale(step, frame / 35 % 2 ? -1 : 1);
        weft_node_set_position(w->nodes[i], weft_vec2_add(weft_node_position(w->nodes[i]), step));
    }
    weft_camera camera = weft_scene_camera(w->engine);
    if (frame % 23 == 22)
        weft_camera_set_center(camera, around(w, -w->trial.distance, w->trial.spread));
    else if (frame / 16 % 3 == 1)
        weft_camera_set_center(camera,
                               weft_vec2_add(weft_camera_center(camera), (weft_vec2){-7, 3}));
    if (frame % 13 == 12)
        weft_camera_set_zoom(camera, below(w, 2) ? 1 : 0.4f);
    if (w->trial.changes_stages)
        change_stage(w, frame);
}

static bool is_varied(weft_image image)
{
    return memcmp(image.pixels, image.pixels + 1,
                  ((size_t)image.width * (size_t)image.height - 1) * sizeof *image.pixels) != 0;
}

static void run(trial chosen, uint32_t seed)
{
    static const weft_batching levels[] = {WEFT_BATCHING_PLAIN, WEFT_BATCHING_CONSECUTIVE,
                                           WEFT_BATCHING_FULL};
    for (int i = 0; i < LEVELS; i++)
        build(&worlds[i], levels[i], chosen, seed);
    size_t culled = 0, drawn_frames = 0;
    for (uint32_t frame = 0; frame < chosen.frames; frame++) {
        weft_image images[LEVELS];
        for (int i = 0; i < LEVELS; i++) {
            (chosen.is_flat ? renew : advance)(&worlds[i], frame);
            assert_true(weft_director_step(worlds[i].engine, 1.0f / 60));
            images[i] = weft_renderer_read_pixels(worlds[i].engine);
            if (!same_bytes(images[i], images[0]))
                fail_msg("seed %u, frame %u: %s differs", seed, frame,
                         weft_batching_name(levels[i]));
        }
        culled += weft_renderer_stats(worlds[LEVELS - 1].engine)->culled;
        drawn_frames += is_varied(images[0]);
        for (int i = 0; i < LEVELS; i++)
            weft_image_destroy(images[i]);
    }
    assert_true(culled > 0 && drawn_frames > chosen.frames / 4);
    for (int i = 0; i < LEVELS; i++)
        weft_engine_destroy(worlds[i].engine);
}

/* WEFT_TEST_SEEDS=N runs N seeds of each. */
static void run_seeds(trial chosen, uint32_t first_seed)
{
    const char *seeds = getenv("WEFT_TEST_SEEDS");
    for (uint32_t i = 0; i < (seeds ? strtoul(seeds, NULL, 10) : 1); i++)
        run(chosen, first_seed + i);
}

TEST(a_world_that_is_mostly_out_of_view)
{
    run_seeds((trial){.count = 1200, .frames = 90, .spread = 250}, 1);
}

TEST(two_cameras_far_apart)
{
    run_seeds((trial){.count = 900, .frames = 50, .spread = 250, .has_two_cameras = true}, 1001);
}

TEST(a_crowd_of_several_segments)
{
    run_seeds((trial){.count = MAX_NODES, .frames = 20, .spread = 70}, 2001);
}

TEST(a_level_of_sprites_that_is_zoomed_and_then_renewed)
{
    run_seeds((trial){.count = MAX_NODES, .frames = 36, .spread = 130, .is_flat = true}, 3001);
}

TEST(a_world_far_from_the_origin)
{
    run_seeds((trial){.count = 600, .frames = 50, .spread = 200, .distance = 1e4f}, 4001);
    run_seeds((trial){.count = 600, .frames = 50, .spread = 200, .distance = 5e6f}, 5001);
}

TEST(transitions_and_resizes)
{
    run_seeds((trial){.count = 500, .frames = 72, .spread = 200, .changes_stages = true}, 6001);
}

TEST(a_new_node_finds_its_place_when_the_last_segments_have_just_emptied)
{
    static weft_node covers[MAX_NODES];
    for (uint32_t i = 0; i < MAX_NODES; i++)
        weft_node_set_z(covers[i] = add_rect(root, (weft_rect){0, 0, 2, 2}, GREEN), 1);
    draw();
    for (uint32_t i = 100; i < MAX_NODES; i++)
        weft_node_destroy(covers[i]);
    add_rect(root, (weft_rect){0, 0, 4, 4}, RED);
    draw();
    assert_pixel(picture(), 1, 1, GREEN);
    assert_pixel(picture(), 3, 3, RED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(a_world_that_is_mostly_out_of_view),
        PLAIN_TEST(two_cameras_far_apart),
        PLAIN_TEST(a_crowd_of_several_segments),
        PLAIN_TEST(a_level_of_sprites_that_is_zoomed_and_then_renewed),
        PLAIN_TEST(a_world_far_from_the_origin),
        PLAIN_TEST(transitions_and_resizes),
        ENGINE_TEST(a_new_node_finds_its_place_when_the_last_segments_have_just_emptied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

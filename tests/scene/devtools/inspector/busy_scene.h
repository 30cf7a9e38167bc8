/* A scene that takes every path to the GPU: retained, streamed, deferred, and a quad buffer. */
#ifndef WEFT_BUSY_SCENE_H
#define WEFT_BUSY_SCENE_H

#include "support.h"

enum {
    CROWD = 3000
};

static inline void sway(weft_node node, float seconds, void *user_data)
{
    (void)seconds, (void)user_data;
    weft_node_set_rotation(node, weft_node_rotation(node) + 7);
}

static inline void draw_wedge(weft_node node, void *user_data)
{
    (void)user_data;
    const weft_vertex corners[] = {
        {{0, 0}, {0, 0}, BLUE}, {{9, 0}, {0, 0}, BLUE}, {{0, 9}, {0, 0}, BLUE}};
    weft_draw_triangles(weft_node_engine(node),
                        &(weft_triangles_desc){.vertices = corners,
                                               .vertex_count = 3,
                                               .indices = (const uint32_t[]){2, 0, 1},
                                               .index_count = 3});
}

static inline void build_busy_scene(weft_engine own)
{
    weft_node top = weft_scene_root(own);
    weft_texture green =
        weft_texture_create(own, &(weft_texture_desc){.width = 1, .height = 1, .pixels = &GREEN});
    uint32_t seed = 1;
    for (int i = 0; i < 2 * CROWD; i++) {
        weft_vec2 at = {random_between(&seed, 4, 60), random_between(&seed, 4, 60)};
        weft_node dot =
            weft_rect_create(top, &(weft_rect_desc){NULL, at, {2, 1}, rgba(i, 9, 99, 200)});
        if (i >= CROWD)
            weft_node_set_update(dot, sway);
    }
    weft_node batch = weft_batch_create(top, &(weft_batch_desc){"batch", .texture = green});
    weft_sprite_create(batch, &(weft_sprite_desc){"one", .position = {10, 10}});
    weft_sprite_create(batch, &(weft_sprite_desc){"two", .position = {20, 10}});
    weft_node_set_blend(weft_rect_create(top, &(weft_rect_desc){"screened", {1, 1}, {9, 9}, RED}),
                        WEFT_BLEND_SCREEN);
    assert_true(weft_node_create(top, &(weft_node_desc){"wedge", {3, 4}, .draw = draw_wedge}).id);
}

#endif

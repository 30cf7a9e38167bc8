/* The kinds of node beside plain sprites. They all share one draw. */
#include "demos.h"

#include <math.h>

enum {
    FLAG_COLUMNS = 16,
    RAYS = 12
};

static bool add_bars(weft_node root)
{
    bool ok = true;
    for (int i = 0; ok && i < 5; i++) {
        float height = 50 + 35 * (float)i;
        weft_rect_desc bar = {.position = {40 + 34 * (float)i, 280 - height},
                              .size = {26, height},
                              .color = {(uint8_t)(63 + 45 * i), 167, (uint8_t)(214 - 35 * i), 255}};
        ok = weft_rect_create(root, &bar).id != 0;
    }
    return ok;
}

static void shape_flag(weft_vertex vertices[FLAG_COLUMNS][2], float time)
{
    for (int i = 0; i < FLAG_COLUMNS; i++) {
        float along = (float)i / (FLAG_COLUMNS - 1), phase = 7 * along - 5 * time;
        uint8_t light = (uint8_t)(210 + 45 * cosf(phase));
        weft_vec2 top = {190 * along, 22 * along * sinf(phase)};
        vertices[i][0] = (weft_vertex){top, .color = {light, (uint8_t)(light * 4 / 5), 60, 255}};
        vertices[i][1] = (weft_vertex){{top.x, top.y + 120}, .color = {light, 70, 90, 255}};
    }
}

static void wave_flag(weft_node flag, float seconds, void *user_data)
{
    (void)seconds, (void)user_data;
    weft_vertex vertices[FLAG_COLUMNS][2];
    shape_flag(vertices, (float)weft_director_time(weft_node_engine(flag)));
    weft_mesh_set_vertices(flag, 0, (const weft_vertex *)vertices, (size_t)2 * FLAG_COLUMNS);
}

static bool add_flag(weft_node root)
{
    weft_vertex vertices[FLAG_COLUMNS][2];
    uint32_t indices[(FLAG_COLUMNS - 1) * 6];
    shape_flag(vertices, 0);
    for (uint32_t i = 0; i < (FLAG_COLUMNS - 1) * 6; i++)
        indices[i] = i / 6 * 2 + (const uint32_t[]){0, 1, 2, 3, 2, 1}[i % 6];
    weft_mesh_desc flag = {.name = "flag",
                           .position = {270, 120},
                           .vertices = (const weft_vertex *)vertices,
                           .vertex_count = (size_t)2 * FLAG_COLUMNS,
                           .indices = indices,
                           .index_count = sizeof indices / sizeof *indices};
    return weft_node_set_update(weft_mesh_create(root, &flag), wave_flag);
}

static bool add_walkers(weft_node root)
{
    weft_sheet sheet = weft_sheet_create(
        weft_node_engine(root), &(weft_sheet_desc){.image = "walker.png", .cell = {32, 48}});
    bool ok = sheet.id != 0;
    for (size_t row = 0; ok && row < 4; row++) {
        weft_frame frames[4];
        for (size_t i = 0; i < 4; i++)
            frames[i] = weft_sheet_frame_at(sheet, 4 * row + i);
        weft_sprite_desc desc = {.frame = frames[0],
                                 .position = {row % 2 ? 640 : 550, row < 2 ? 125 : 235}};
        weft_node walker = weft_sprite_create(root, &desc);
        ok = weft_node_set_scale(walker, (weft_vec2){2, 2}) &&
             weft_sprite_play(walker, &(weft_animation_desc){.frames = frames,
                                                             .frame_count = 4,
                                                             .frame_seconds = 0.15f});
    }
    return ok;
}

static void draw_sun(weft_node sun, void *user_data)
{
    (void)user_data;
    weft_engine engine = weft_node_engine(sun);
    weft_vertex rays[RAYS][3];
    for (int i = 0; i < RAYS; i++) {
        float angle = 6.2831853f * (float)i / RAYS + (float)weft_director_time(engine) / 2;
        rays[i][0] = (weft_vertex){.color = {255, 230, 120, 255}};
        rays[i][1] = (weft_vertex){.position = {110 * cosf(angle), 110 * sinf(angle)}};
        rays[i][2] =
            (weft_vertex){.position = {110 * cosf(angle + 0.3f), 110 * sinf(angle + 0.3f)}};
    }
    weft_draw_triangles(engine, &(weft_triangles_desc){.material.blend = WEFT_BLEND_ADD,
                                                       .vertices = (const weft_vertex *)rays,
                                                       .vertex_count = (size_t)3 * RAYS});
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    weft_node root = weft_scene_root(engine);
    weft_node_desc sun = {
        .type = "sun", .draw = draw_sun, .position = {820, 180}, .bounds = {-110, -110, 220, 220}};
    weft_sprite_desc glow = {
        .image = "glow.png", .position = sun.position, .blend = WEFT_BLEND_ADD};
    return add_bars(root) && add_flag(root) && add_walkers(root) &&
           weft_node_create(root, &sun).id && weft_sprite_create(root, &glow).id;
}

const demo demo_kinds = {
    "kinds", "rectangles, a mesh, animation and a node type of its own", 960, 360, 0, build};

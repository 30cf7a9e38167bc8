/* Weft through its ordinary node API, at default settings unless the contestant's name says not. */
#include "weft_side.h"

#include <stdlib.h>
#include <string.h>

static weft_engine engine;
static weft_node layer, *sprites;
static weft_texture textures[MAX_TEXTURES];
static weft_vec2 *positions; /* only for the array setter */

static weft_vec2 position_of(const body *b)
{
    return (weft_vec2){b->x, b->y};
}

static void create_sprite(const game *g, uint32_t i)
{
    sprites[i] =
        weft_sprite_create(layer, &(weft_sprite_desc){.texture = textures[i % g->load->textures],
                                                      .position = position_of(&g->bodies[i])});
}

static void build(const game *g)
{
    layer = weft_node_create(weft_scene_root(engine), NULL);
    for (uint32_t i = 0; i < g->load->count; i++)
        create_sprite(g, i);
}

bool contestant_start(const char *name, game *g)
{
    engine = open_bench_engine();
    sprites = calloc(g->load->count, sizeof *sprites);
    if (!engine.id || !sprites)
        return false;
    if (strcmp(name, "weft_arrays") == 0)
        positions = calloc(g->load->count, sizeof *positions);
    if (strcmp(name, "weft_consecutive") == 0)
        weft_renderer_set_batching(engine, WEFT_BATCHING_CONSECUTIVE);
    for (uint32_t i = 0; i < g->load->textures; i++) {
        uint8_t pixels[SPRITE_SIDE * SPRITE_SIDE * 4];
        paint_texture(i, pixels);
        textures[i] = weft_texture_create(
            engine,
            &(weft_texture_desc){.width = SPRITE_SIDE, .height = SPRITE_SIDE, .pixels = pixels});
    }
    build(g);
    return weft_scene_set_background(engine, (weft_color){0, 0, 0, 255});
}

static void move_all(const game *g)
{
    const uint32_t count = g->load->count;
    const weft_node *nodes = sprites;
    body *bodies = g->bodies;
    if (g->load->doing == ALL_SPIN) {
        for (uint32_t i = 0; i < count; i++) {
            body_move(&bodies[i]);
            weft_node_set_position(nodes[i], position_of(&bodies[i]));
            weft_node_set_rotation(nodes[i], angle_turn(&g->angles[i]));
        }
    } else if (positions) {
        for (uint32_t i = 0; i < count; i++) {
            body_move(&bodies[i]);
            positions[i] = position_of(&bodies[i]);
        }
        weft_nodes_set_position(nodes, positions, count);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            body_move(&bodies[i]);
            weft_node_set_position(nodes[i], position_of(&bodies[i]));
        }
    }
}

void contestant_frame(game *g)
{
    activity doing = g->load->doing;
    if (doing <= ALL_SPIN)
        move_all(g);
    for (uint32_t i = 0; doing == FEW_MOVE && i < g->chosen_count; i++)
        weft_node_set_position(sprites[g->chosen[i]], position_of(&g->bodies[g->chosen[i]]));
    for (uint32_t i = 0; doing == CHURN && i < g->chosen_count; i++) {
        weft_node_destroy(sprites[g->chosen[i]]);
        create_sprite(g, g->chosen[i]);
    }
    if (doing == REBUILD) {
        weft_node_destroy(layer);
        build(g);
    }
    weft_camera_set_center(
        weft_scene_camera(engine),
        (weft_vec2){g->scroll_x + SCREEN_WIDTH / 2.0f, g->scroll_y + SCREEN_HEIGHT / 2.0f});
    if (!weft_director_step(engine, 1.0f / 60))
        abort();
}

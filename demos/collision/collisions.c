/* Bunnies run and jump among solid and one-way tiles. A lamp sweeps the room with rays, which stop
 * at the first wall or bunny, and whoever is hit turns yellow. */
#include "demos.h"

#include <weft/collision.h>

enum {
    COLUMNS = 30,
    ROWS = 17,
    CELL = 16,
    BRICK = 23,
    PLANK = 24,
    RAYS = 48
};

static const char plan[ROWS][COLUMNS + 1] = {
    "##############################", "#                            #",
    "#                            #", "#                            #",
    "#   -----            -----   #", "#                            #",
    "#                            #", "#---     ###      ###     ---#",
    "#                            #", "#                            #",
    "#    ----            ----    #", "#                            #",
    "#                            #", "##        ----------        ##",
    "###                        ###", "####                      ####",
    "##############################"};

typedef struct bunny {
    weft_node node;
    weft_rect box;
    weft_vec2 velocity;
} bunny;

typedef struct room {
    weft_node walls, rays[RAYS];
    weft_colliders colliders;
    weft_random dice;
    int count;
    bunny bunnies[];
} room;

static void run(room *r, bunny *b, float seconds)
{
    b->velocity.y += 500 * seconds;
    weft_tile_move moved =
        weft_tilemap_move_box(r->walls, b->box, weft_vec2_scale(b->velocity, seconds), 0);
    b->box = moved.box;
    if (moved.left || moved.right)
        b->velocity.x = -b->velocity.x;
    if (moved.floor || moved.ceiling)
        b->velocity.y = moved.floor && weft_random_float(&r->dice, 0, 1) < seconds ? -240 : 0;
    weft_node_set_position(b->node, weft_hitbox_rect(b->box).center);
    weft_node_set_color(b->node, (weft_color){255, 255, 255, 255});
}

static void shine(const room *r, weft_node ray, float degrees)
{
    const float range = 400;
    weft_vec2 lamp = weft_node_position(ray);
    weft_vec2 reach = weft_vec2_rotate((weft_vec2){range, 0}, degrees);
    weft_hit wall = {.fraction = 1}, body = {.fraction = 1};
    weft_tilemap_cast_ray(r->walls, lamp, reach, &wall);
    reach = weft_vec2_scale(reach, wall.fraction);
    if (weft_colliders_cast(r->colliders, weft_hitbox_circle(lamp, 0), reach, 0, &body))
        weft_node_set_color(r->bunnies[body.id].node, (weft_color){255, 210, 60, 255});
    weft_rect_set_size(ray, (weft_vec2){range * wall.fraction * body.fraction, 0.5f});
    weft_node_set_rotation(ray, degrees);
}

static void step(weft_node node, float seconds, void *user_data)
{
    room *r = user_data;
    weft_colliders_clear(r->colliders);
    for (int i = 0; i < r->count; i++) {
        run(r, &r->bunnies[i], seconds);
        weft_colliders_add(r->colliders, weft_hitbox_rect(r->bunnies[i].box), (uint64_t)i, 0);
    }
    float turn = 8 * (float)weft_director_time(weft_node_engine(node));
    for (int i = 0; i < RAYS; i++)
        shine(r, r->rays[i], turn + 360.0f * (float)i / RAYS);
}

static weft_node build_walls(weft_node parent)
{
    weft_tile tiles[ROWS][COLUMNS];
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++)
            tiles[y][x] = plan[y][x] == '#' ? BRICK : plan[y][x] == '-' ? PLANK : 0;
    }
    weft_node map =
        weft_tilemap_create(parent, &(weft_tilemap_desc){.columns = COLUMNS,
                                                         .rows = ROWS,
                                                         .cell_width = CELL,
                                                         .cell_height = CELL,
                                                         .tileset = "island.tsx",
                                                         .filter = WEFT_FILTER_NEAREST});
    return weft_tilemap_add_layer(map, "walls", (const weft_tile *)tiles);
}

static bool build(weft_engine engine, int count)
{
    weft_node_desc holder = {.user_data_size = sizeof(room) + (size_t)count * sizeof(bunny)};
    weft_node node = weft_node_create(weft_scene_root(engine), &holder);
    if (!node.id)
        return false;
    room *r = weft_node_user_data(node);
    r->walls = build_walls(node);
    r->colliders = weft_colliders_create(engine);
    for (int i = 0; i < RAYS; i++)
        r->rays[i] = weft_rect_create(
            node, &(weft_rect_desc){.position = {240, 88}, .color = {255, 230, 140, 150}});
    for (; r->count < count; r->count++) {
        bunny *b = &r->bunnies[r->count];
        b->node = weft_sprite_create(node, &(weft_sprite_desc){.image = "bunny.png"});
        b->box = (weft_rect){weft_random_float(&r->dice, 20, 440), 20, 10,
                             weft_sprite_size(b->node).y / 2};
        b->velocity.x = weft_random_float(&r->dice, 25, 70) * (r->count % 2 ? 1.0f : -1.0f);
        if (!weft_node_set_scale(b->node, (weft_vec2){0.5f, 0.5f}))
            return false;
    }
    return r->walls.id && r->colliders.id && weft_node_set_scale(node, (weft_vec2){2, 2}) &&
           weft_scene_set_background(engine, (weft_color){30, 33, 54, 255}) &&
           weft_node_set_update(node, step);
}

const demo demo_collisions = {
    "collisions", "boxes that run among tiles, and rays that stop at both", 960, 544, 24, build};

/* The classic test of raw speed. Positions are kept in an array and handed over in one call. */
#include "demos.h"

#include <math.h>
#include <stdlib.h>

typedef struct warren {
    size_t count;
    weft_node *sprites;
    weft_vec2 *positions, *velocities;
} warren;

static void hop(weft_node node, float seconds, void *user_data)
{
    const warren *w = user_data;
    weft_rect room = weft_screen_area(weft_node_engine(node));
    for (size_t i = 0; i < w->count; i++) {
        weft_vec2 *position = &w->positions[i], *velocity = &w->velocities[i];
        position->x += velocity->x * seconds;
        position->y += (velocity->y + 450 * seconds) * seconds;
        velocity->y += 900 * seconds;
        if (position->x < 13 || position->x > room.width - 13)
            velocity->x = copysignf(velocity->x, room.width / 2 - position->x);
        if (position->y > room.height - 18)
            velocity->y = -fabsf(velocity->y);
    }
    weft_nodes_set_position(w->sprites, w->positions, w->count);
}

static void close_warren(void *user_data)
{
    warren *w = user_data;
    free(w->sprites);
    free(w->positions);
    free(w->velocities);
    free(w);
}

static bool add_bunny(weft_node parent, warren *w, weft_random *dice)
{
    weft_rect room = weft_screen_area(weft_node_engine(parent));
    weft_sprite_desc desc = {.image = "bunny.png", .color = {255, 255, 255, 255}};
    desc.position.x = weft_random_float(dice, 13, room.width - 13);
    desc.position.y = weft_random_float(dice, room.height / 4, room.height - 18);
    desc.color.g = (uint8_t)weft_random_float(dice, 170, 256);
    desc.color.b = (uint8_t)weft_random_float(dice, 150, 256);
    w->positions[w->count] = desc.position;
    w->velocities[w->count].x = weft_random_float(dice, -250, 250);
    w->velocities[w->count].y = weft_random_float(dice, -500, 500);
    w->sprites[w->count] = weft_sprite_create(parent, &desc);
    return w->sprites[w->count++].id != 0;
}

static bool build(weft_engine engine, int count)
{
    warren *w = malloc(sizeof *w);
    if (!w)
        return false;
    *w = (warren){0, calloc((size_t)count, sizeof *w->sprites),
                  calloc((size_t)count, sizeof *w->positions),
                  calloc((size_t)count, sizeof *w->velocities)};
    weft_node_desc desc = {.name = "warren", .user_data = w, .destroy = close_warren};
    weft_node parent = weft_node_create(weft_scene_root(engine), &desc);
    if (!parent.id) {
        close_warren(w);
        return false;
    }
    weft_random dice = {1};
    bool ok = w->sprites && w->positions && w->velocities;
    while (ok && w->count < (size_t)count)
        ok = add_bunny(parent, w, &dice);
    return ok && weft_node_set_update(parent, hop);
}

const demo demo_bunnymark = {
    "bunnymark", "as many bouncing sprites as you ask for", 1280, 720, 5000, build};

/* Chipmunk2D simulates at a fixed step, and Weft draws. In each frame a node takes the pose of its
 * body. */
#include "demos.h"

#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    WIDTH = 960,
    HEIGHT = 540,
    SIDE = 24,
    COLUMNS = 24
};

typedef struct thing {
    weft_node node;
    cpBody *body;
    cpShape *shape;
} thing;

typedef struct simulation {
    cpSpace *space;
    int count;
    thing things[];
} simulation;

static void step(weft_node node, float seconds, void *user_data)
{
    (void)node;
    cpSpaceStep(((simulation *)user_data)->space, seconds);
}

static void show(weft_node node, float seconds, void *user_data)
{
    (void)node, (void)seconds;
    const simulation *s = user_data;
    for (const thing *t = s->things; t < s->things + s->count; t++) {
        cpVect position = cpBodyGetPosition(t->body);
        weft_node_set_position(t->node, (weft_vec2){(float)position.x, (float)position.y});
        weft_node_set_rotation(t->node, (float)(cpBodyGetAngle(t->body) * 180 / CP_PI));
    }
}

static void destroy(void *user_data)
{
    simulation *s = user_data;
    cpSpaceFree(s->space);
    for (const thing *t = s->things; t < s->things + s->count; t++) {
        cpShapeFree(t->shape);
        cpBodyFree(t->body);
    }
    free(s);
}

/* A box about the body's centre, and a picture of it. */
static bool add_box(simulation *s, weft_node parent, cpBody *body, cpVect center, weft_vec2 size,
                    weft_color color)
{
    thing *t = &s->things[s->count++];
    cpBodySetPosition(body, center);
    t->body = cpSpaceAddBody(s->space, body);
    t->shape = cpSpaceAddShape(s->space, cpBoxShapeNew(body, size.x, size.y, 0));
    cpShapeSetFriction(t->shape, 0.6);
    t->node = weft_node_create(parent, NULL);
    const weft_rect_desc picture = {
        .position = {-size.x / 2, -size.y / 2}, .size = size, .color = color};
    return weft_rect_create(t->node, &picture).id != 0;
}

static bool add_basin(simulation *s, weft_node parent)
{
    const weft_color stone = {107, 115, 150, 255};
    const weft_vec2 floor = {WIDTH, 40}, wall = {40, 8 * HEIGHT}, paddle = {340, 18};
    cpBody *stirrer = cpBodyNewKinematic();
    cpBodySetAngularVelocity(stirrer, 0.9);
    return add_box(s, parent, stirrer, cpv(WIDTH / 2.0, HEIGHT - 220), paddle,
                   (weft_color){240, 240, 250, 255}) &&
           add_box(s, parent, cpBodyNewStatic(), cpv(WIDTH / 2.0, HEIGHT), floor, stone) &&
           add_box(s, parent, cpBodyNewStatic(), cpv(0, 0), wall, stone) &&
           add_box(s, parent, cpBodyNewStatic(), cpv(WIDTH, 0), wall, stone);
}

/* Debian's Chipmunk greets on standard output, which is for the command's results. */
static cpSpace *new_space(void)
{
    (void)fflush(stdout);
    int results = dup(STDOUT_FILENO);
    if (results < 0)
        return cpSpaceNew();
    dup2(STDERR_FILENO, STDOUT_FILENO);
    cpSpace *space = cpSpaceNew();
    (void)fflush(stdout);
    dup2(results, STDOUT_FILENO);
    close(results);
    return space;
}

static bool build(weft_engine engine, int count)
{
    static const weft_color colors[] = {
        {239, 125, 87, 255}, {255, 205, 117, 255}, {167, 240, 112, 255}, {115, 200, 247, 255}};
    simulation *s = calloc(1, sizeof *s + ((size_t)count + 4) * sizeof *s->things);
    if (!s)
        return false;
    s->space = new_space();
    cpSpaceSetGravity(s->space, cpv(0, 600));
    weft_node node = weft_node_create(weft_scene_root(engine),
                                      &(weft_node_desc){.user_data = s, .destroy = destroy});
    if (!node.id) {
        destroy(s);
        return false;
    }
    weft_random dice = {5};
    bool ok = add_basin(s, node);
    for (int i = 0; ok && i < count; i++) {
        int column = i % COLUMNS, row = i / COLUMNS;
        weft_vec2 size = {weft_random_float(&dice, SIDE / 2.0f, SIDE * 1.25f), SIDE};
        cpVect center = cpv(70.0 + 35 * column + weft_random_float(&dice, -2, 2), 200 - 32 * row);
        ok = add_box(s, node, cpBodyNew(1, cpMomentForBox(1, size.x, size.y)), center, size,
                     colors[(column + row) % 4]);
    }
    return ok && weft_director_set_fixed_step(engine, 1.0f / 120) &&
           weft_node_set_fixed_update(node, step) && weft_node_set_update(node, show);
}

const demo demo_chipmunk = {
    "chipmunk", "rigid bodies from Chipmunk2D, driving nodes", WIDTH, HEIGHT, 288, build};

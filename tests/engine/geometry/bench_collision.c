/* Benchmarks one step of a crowded game, with nothing drawn: 5,000 enemies move and are sorted
 * again, and 2,000 bullets are cast among them. In "crowding", each enemy also queries what
 * overlaps it. */
#include "tests/bench/scenes.h"

#include <weft/collision.h>

enum {
    ENEMIES = 5000,
    BULLETS = 2000,
    ARENA = 2000
};

typedef struct mover {
    weft_vec2 position, velocity;
} mover;

static mover bodies[ENEMIES + BULLETS];
static weft_colliders enemies;

static float random_fraction(uint32_t *seed)
{
    *seed = *seed * 1664525u + 1013904223u;
    return (float)(*seed >> 8) / (1 << 24);
}

static bool build(weft_engine engine)
{
    uint32_t seed = 1;
    for (int i = 0; i < ENEMIES + BULLETS; i++) {
        float speed = i < ENEMIES ? 4 : 24;
        bodies[i].position.x = random_fraction(&seed) * ARENA;
        bodies[i].position.y = random_fraction(&seed) * ARENA;
        bodies[i].velocity.x = (random_fraction(&seed) - 0.5f) * speed;
        bodies[i].velocity.y = (random_fraction(&seed) - 0.5f) * speed;
    }
    enemies = weft_colliders_create(engine);
    return enemies.id != 0;
}

static bool shoot(weft_engine engine)
{
    (void)engine;
    int hits = 0;
    for (mover *b = bodies; b < bodies + ENEMIES + BULLETS; b++) {
        b->velocity.x *= b->position.x < 0 || b->position.x > ARENA ? -1.0f : 1.0f;
        b->velocity.y *= b->position.y < 0 || b->position.y > ARENA ? -1.0f : 1.0f;
        b->position = (weft_vec2){b->position.x + b->velocity.x, b->position.y + b->velocity.y};
    }
    weft_colliders_clear(enemies);
    for (uint64_t i = 0; i < ENEMIES; i++)
        weft_colliders_add(enemies, weft_hitbox_circle(bodies[i].position, 8), i, 0);
    for (const mover *b = bodies + ENEMIES; b < bodies + ENEMIES + BULLETS; b++)
        hits +=
            weft_colliders_cast(enemies, weft_hitbox_circle(b->position, 2), b->velocity, 0, NULL);
    return hits > 0;
}

static bool crowd(weft_engine engine)
{
    bool ok = shoot(engine);
    uint64_t ids[16];
    for (const mover *b = bodies; ok && b < bodies + ENEMIES; b++)
        ok =
            weft_colliders_overlapping(enemies, weft_hitbox_circle(b->position, 8), 0, ids, 16) > 0;
    return ok;
}

static void print_collision_targets(const scoreboard *board)
{
    print_target("2,000 bullets among 5,000 enemies, over the floor of moving",
                 scene_result(board, "bullets").mean_ms / floor_ms(board), 1);
}

static const bench_scene scenes[] = {
    {"bullets", build, shoot, NULL}, {"crowding", build, crowd, NULL}, {0}};

const bench_feature bench_collision = {scenes, print_collision_targets};

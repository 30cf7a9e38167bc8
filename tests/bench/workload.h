/* The scenes that every contestant draws, and the game logic that they all run. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SCREEN_WIDTH = 1280,
    SCREEN_HEIGHT = 720,
    SPRITE_SIDE = 16,
    MAX_TEXTURES = 8
};

typedef enum activity {
    ALL_MOVE,
    ALL_SPIN,
    NONE_MOVE,
    FEW_MOVE,
    CHURN,
    PAN,
    REBUILD /* every sprite is created, drawn and destroyed */
} activity;

typedef struct workload {
    const char *name;
    activity doing;
    uint32_t count, textures;
    float screens; /* along each side of the world */
    const char *contestants;
} workload;

/* Ends with a NULL name. */
extern const workload workloads[];

typedef struct body {
    float x, y, dx, dy; /* of its centre; pixels, and pixels a frame */
} body;

typedef struct game {
    const workload *load;
    body *bodies;
    float *angles;                  /* in degrees */
    uint32_t *chosen, chosen_count; /* the 1% that move, or were replaced in this frame */
    uint32_t *order;                /* of drawing, for a contestant with no scene of its own */
    float scroll_x, scroll_y, scroll_speed;
    uint32_t seed;
} game;

game game_start(const workload *load);

/* The part of a frame's logic that does not touch every sprite. */
void game_advance(game *g);

/* For a contestant with no scene: puts the sprites just replaced last in `order`. */
void game_reorder(game *g);

static inline void body_move(body *b)
{
    b->x += b->dx;
    b->y += b->dy;
    if (b->x < 0 || b->x > SCREEN_WIDTH)
        b->dx = -b->dx;
    if (b->y < 0 || b->y > SCREEN_HEIGHT)
        b->dy = -b->dy;
}

static inline float angle_turn(float *angle)
{
    *angle += *angle >= 357 ? -357 : 3;
    return *angle;
}

/* The rest of the logic, for sprite `i`. Returns it as the screen sees it, with its angle in dx. */
static inline body game_sprite(const game *g, uint32_t i)
{
    if (g->load->doing <= ALL_SPIN)
        body_move(&g->bodies[i]);
    body seen = {g->bodies[i].x - g->scroll_x, g->bodies[i].y - g->scroll_y,
                 g->load->doing == ALL_SPIN ? angle_turn(&g->angles[i]) : 0, 0};
    return seen;
}

/* Straight RGBA. */
void paint_texture(uint32_t number, uint8_t pixels[SPRITE_SIDE * SPRITE_SIDE * 4]);

#ifdef __cplusplus
}
#endif

#endif

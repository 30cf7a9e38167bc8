/* The workloads. */
#include "workload.h"

#include <math.h>
#include <stdlib.h>

#define PEERS " sdl_geometry sdl_copy sfml allegro"

const workload workloads[] = {
    {"moving", ALL_MOVE, 100000, 1, 1, "weft weft_arrays weft_consecutive floor" PEERS},
    {"spinning", ALL_SPIN, 100000, 1, 1, "weft weft_consecutive floor" PEERS},
    {"mixed", ALL_MOVE, 20000, 8, 1, "weft weft_consecutive floor" PEERS},
    {"static", NONE_MOVE, 100000, 1, 1, "weft weft_consecutive floor" PEERS},
    {"few-move", FEW_MOVE, 100000, 1, 1, "weft weft_consecutive" PEERS},
    {"churn", CHURN, 100000, 1, 1, "weft weft_consecutive" PEERS},
    {"world", PAN, 1000000, 1, 10, "weft weft_consecutive" PEERS},
    {"world-tenth", PAN, 100000, 1, 3.1622777f, "weft"},
    {"build", REBUILD, 1000000, 1, 10, "weft"},
    {"build-tenth", REBUILD, 100000, 1, 3.1622777f, "weft"},
    {0},
};

static float random_unit(game *g)
{
    g->seed ^= g->seed << 13;
    g->seed ^= g->seed >> 17;
    g->seed ^= g->seed << 5;
    return (float)(g->seed >> 8) / (1 << 24);
}

static body random_body(game *g)
{
    body b;
    b.x = random_unit(g) * SCREEN_WIDTH * g->load->screens;
    b.y = random_unit(g) * SCREEN_HEIGHT * g->load->screens;
    b.dx = 4 * random_unit(g) - 2;
    b.dy = 4 * random_unit(g) - 2;
    return b;
}

/* One of every hundred. */
static void choose(game *g)
{
    for (uint32_t i = 0; i < g->chosen_count; i++)
        g->chosen[i] = 100 * i + (uint32_t)(100 * random_unit(g));
}

game game_start(const workload *load)
{
    game g = {.load = load,
              .bodies = calloc(load->count, sizeof *g.bodies),
              .angles = calloc(load->count, sizeof *g.angles),
              .chosen = calloc(load->count / 100, sizeof *g.chosen),
              .chosen_count = load->count / 100,
              .order = calloc(load->count, sizeof *g.order),
              .scroll_y = floorf(SCREEN_HEIGHT * (load->screens - 1) / 2),
              .scroll_speed = 8,
              .seed = 2463534242u};
    if (!g.bodies || !g.angles || !g.chosen || !g.order)
        abort();
    for (uint32_t i = 0; i < load->count; i++) {
        g.bodies[i] = random_body(&g);
        g.angles[i] = 360 * random_unit(&g);
        g.order[i] = i;
    }
    choose(&g);
    return g;
}

void game_advance(game *g)
{
    if (g->load->doing == CHURN)
        choose(g);
    for (uint32_t i = 0; g->load->doing == CHURN && i < g->chosen_count; i++)
        g->bodies[g->chosen[i]] = random_body(g);
    for (uint32_t i = 0; g->load->doing == FEW_MOVE && i < g->chosen_count; i++)
        body_move(&g->bodies[g->chosen[i]]);
    if (g->load->doing != PAN)
        return;
    float next = g->scroll_x + g->scroll_speed;
    if (next < 0 || next > SCREEN_WIDTH * (g->load->screens - 1))
        g->scroll_speed = -g->scroll_speed;
    g->scroll_x += g->scroll_speed;
}

void game_reorder(game *g)
{
    if (g->load->doing != CHURN)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < g->load->count; i++) {
        uint32_t sprite = g->order[i];
        g->order[kept] = sprite;
        kept += g->chosen[sprite / 100] != sprite;
    }
    for (uint32_t i = 0; i < g->chosen_count; i++)
        g->order[kept++] = g->chosen[i];
}

/* A soft disc, shaded from one side so that its turning shows. */
void paint_texture(uint32_t number, uint8_t pixels[SPRITE_SIDE * SPRITE_SIDE * 4])
{
    for (int y = 0; y < SPRITE_SIDE; y++) {
        for (int x = 0; x < SPRITE_SIDE; x++, pixels += 4) {
            float edge = 7.5f - hypotf((float)x - 7.5f, (float)y - 7.5f);
            for (uint32_t channel = 0; channel < 3; channel++)
                pixels[channel] = (uint8_t)(number >> channel & 1 ? 8 * y : 255 - 12 * x);
            pixels[3] = (uint8_t)(255 * fminf(fmaxf(edge, 0), 1));
        }
    }
}

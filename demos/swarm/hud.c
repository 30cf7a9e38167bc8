/* What the player reads while playing: bars, the clock, the score and the upgrades. */
#include "game.h"

/* Gives the part that fills, whose scale is how full it is. */
static weft_node add_bar(weft_node parent, weft_rect area, weft_color color)
{
    weft_rect_create(parent, &(weft_rect_desc){.position = {area.x - 2, area.y - 2},
                                               .size = {area.width + 4, area.height + 4},
                                               .color = {26, 46, 76, 255}});
    return weft_rect_create(parent, &(weft_rect_desc){.position = {area.x, area.y},
                                                      .size = {area.width, area.height},
                                                      .color = color});
}

static void fill_bar(weft_node bar, int part, int whole)
{
    float share = part >= whole ? 1 : part > 0 ? (float)part / (float)whole : 0;
    weft_node_set_scale(bar, (weft_vec2){share, 1});
}

/* The swarm would make bare text hard to read. */
static void add_shade(weft_node hud)
{
    const weft_gradient_stop stops[] = {{0, ABYSS}, {0.6f, {4, 8, 20, 200}}, {1, {4, 8, 20, 0}}};
    weft_shape_create(
        hud, &(weft_shape_desc){.size = {SCREEN_WIDTH, 100},
                                .fill_gradient = {.to = {0, 100}, .stops = stops, .stop_count = 3},
                                .aliased = true});
}

static weft_node add_reading(weft_node hud, const char *name, weft_vec2 position, float anchor,
                             float size, weft_color color)
{
    weft_node label = swarm_add_text(hud, position, size, color, NULL);
    weft_label_set_anchor(label, (weft_vec2){anchor, 0.5f});
    weft_node_set_name(label, name);
    return label;
}

void swarm_add_hud(swarm_game *game, weft_node scene)
{
    swarm_hud *hud = &game->hud;
    weft_node node = hud->node = weft_hud_create(scene, &(weft_hud_desc){.name = "hud"});
    float middle = SCREEN_WIDTH / 2.0f, right = SCREEN_WIDTH - 24;
    add_shade(node);
    hud->growth = add_bar(node, (weft_rect){0, 0, SCREEN_WIDTH, 6}, MINT);
    hud->health = add_bar(node, (weft_rect){24, 22, 260, 14}, CYAN);
    hud->dash = add_bar(node, (weft_rect){24, 40, 260, 3}, INK);
    hud->level = add_reading(node, "level", (weft_vec2){24, 64}, 0, 17, MINT);
    for (int i = 0; i < UPGRADES; i++) {
        hud->icons[i] = weft_sprite_create(
            node, &(weft_sprite_desc){.frame_name = swarm_upgrade_icon((swarm_upgrade)i),
                                      .position = {132 + 28 * (float)i, 64},
                                      .size = {32, 32}});
    }
    hud->clock = add_reading(node, "clock", (weft_vec2){middle, 38}, 0.5f, 36, INK);
    hud->score = add_reading(node, "score", (weft_vec2){right, 34}, 1, 30, GOLD);
    hud->census = add_reading(node, "census", (weft_vec2){right, 64}, 1, 17, PINK);
    hud->boss = weft_node_create(node, &(weft_node_desc){.position = {middle, SCREEN_HEIGHT - 34}});
    hud->boss_health = add_bar(hud->boss, (weft_rect){-320, 0, 640, 14}, GOLD);
    swarm_add_text(hud->boss, (weft_vec2){0, -20}, 22, INK, "KRAKEN");
}

void swarm_show_hud(swarm_game *game)
{
    const swarm_hud *hud = &game->hud;
    const swarm_hero *hero = &game->hero;
    int seconds = (game->end_step ? game->end_step : game->step) / SECOND;
    fill_bar(hud->growth, hero->pearls, swarm_pearls_needed(hero));
    fill_bar(hud->health, hero->health, hero->max_health);
    fill_bar(hud->dash, DASH_PERIOD - (hero->next_dash - game->step), DASH_PERIOD);
    fill_bar(hud->boss_health, game->boss.health, game->boss.max_health);
    weft_node_set_color(hud->health, hero->health * 3 < hero->max_health ? PINK : CYAN);
    weft_node_set_visible(hud->boss, game->boss.health > 0);
    weft_label_printf(hud->level, "LEVEL %d", hero->level);
    weft_label_printf(hud->clock, "%d:%02d", seconds / 60, seconds % 60);
    weft_label_printf(hud->score, "%d", game->score);
    weft_label_printf(hud->census, "%d ENEMIES", game->enemies.count);
    for (int i = 0; i < UPGRADES; i++)
        weft_node_set_opacity(hud->icons[i], hero->ranks[i] ? 1 : 0.15f);
}

void swarm_announce(swarm_game *game, const char *text, weft_color color)
{
    weft_vec2 place = {SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT - 130};
    weft_node label = swarm_add_text(game->hud.node, place, 36, color, text);
    weft_node_set_opacity(label, 0);
    weft_node_run(label, weft_sequence(weft_fade_to(1, 0.3f), weft_wait(2.2f),
                                       weft_fade_to(0, 0.5f), weft_destroy_self()));
}

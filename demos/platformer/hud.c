/* Hearts, the score, and the name of the level as it begins. */
#include "level.h"

static void show_hearts(weft_node row, float seconds, void *user_data)
{
    (void)seconds;
    const wick_level *level = user_data;
    weft_node heart = weft_node_first_child(row);
    for (int i = 0; heart.id; i++, heart = weft_node_next_sibling(heart)) {
        const char *name = i < level->hero.hearts ? "life_full" : "life_empty";
        weft_sprite_set_frame(heart, weft_sheet_frame(level->game->sheet, name));
    }
}

static void show_score(weft_node label, float seconds, void *user_data)
{
    (void)seconds;
    const wick_game *game = user_data;
    weft_label_printf(label, "%05d", game->score);
}

static void add_hearts(wick_level *level, weft_node hud)
{
    weft_node row = weft_node_create(
        hud, &(weft_node_desc){.name = "hearts", .position = {7, 7}, .user_data = level});
    for (int i = 0; i < MAX_HEARTS; i++) {
        weft_sprite_create(
            row, &(weft_sprite_desc){.frame_name = "life_full", .position = {12 * (float)i, 0}});
    }
    weft_node_set_update(row, show_hearts);
}

static void add_score(wick_game *game, weft_node hud)
{
    wick_add_sprite(game, hud, "coin", (weft_vec2){SCREEN_WIDTH - 46, 18});
    weft_node label = weft_label_create(hud, &(weft_label_desc){.name = "score",
                                                                .font = game->font,
                                                                .position = {SCREEN_WIDTH - 38, 6},
                                                                .color = CREAM});
    weft_node_set_user_data(label, game);
    weft_node_set_update(label, show_score);
    show_score(label, 0, game);
}

static void add_banner(const wick_game *game, weft_node hud, const char *title)
{
    weft_node banner =
        wick_add_text(game, hud, title, (weft_vec2){SCREEN_WIDTH / 2.0f, -20}, CREAM);
    weft_label_set_font_size(banner, 20);
    weft_node number = wick_add_text(game, banner, "", (weft_vec2){0, -16}, GOLD);
    weft_label_printf(number, "Beacon %d of %d", game->level + 1, LEVEL_COUNT);

    weft_action drop = weft_ease(WEFT_EASE_OUT_BACK, weft_move_by((weft_vec2){0, 70}, 0.5f));
    weft_node_run(banner, weft_sequence(weft_wait(0.4f), drop, weft_wait(1.4f), weft_reverse(drop),
                                        weft_destroy_self()));
}

void wick_add_hud(wick_level *level, const char *title)
{
    weft_node hud = weft_hud_create(level->node, &(weft_hud_desc){.name = "hud"});
    add_hearts(level, hud);
    add_score(level->game, hud);
    add_banner(level->game, hud, title);
}

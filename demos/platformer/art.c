/* Sprites, light and text in the game's style. */
#include "game.h"

weft_node wick_add_sprite(const wick_game *game, weft_node parent, const char *animation,
                          weft_vec2 position)
{
    return weft_sprite_create(parent, &(weft_sprite_desc){.name = animation,
                                                          .position = position,
                                                          .sheet = game->sheet,
                                                          .animation = animation});
}

void wick_animate(const wick_game *game, weft_node sprite, const char *animation)
{
    weft_sprite_play(sprite, &(weft_animation_desc){.sheet = game->sheet, .name = animation});
}

weft_node wick_add_glow(weft_node parent, weft_vec2 position, float radius, weft_color color)
{
    weft_node glow =
        weft_sprite_create(parent, &(weft_sprite_desc){.frame_name = "glow",
                                                       .position = position,
                                                       .size = {2 * radius, 2 * radius},
                                                       .color = color,
                                                       .blend = WEFT_BLEND_ADD});
    weft_action swell =
        weft_ease(WEFT_EASE_IN_OUT_SINE, weft_scale_by((weft_vec2){1.1f, 1.1f}, 0.6f));
    weft_node_run(glow, weft_repeat(WEFT_FOREVER, weft_there_and_back(swell)));
    weft_node_set_z(glow, -1);
    return glow;
}

weft_node wick_add_text(const wick_game *game, weft_node parent, const char *text,
                        weft_vec2 position, weft_color color)
{
    return weft_label_create(parent, &(weft_label_desc){.text = text,
                                                        .font = game->font,
                                                        .position = position,
                                                        .anchor = {0.5f, 0.5f},
                                                        .align = WEFT_TEXT_CENTER,
                                                        .color = color});
}

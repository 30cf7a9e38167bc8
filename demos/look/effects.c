/* One animation with each effect, all in one draw call. */
#include "demos.h"

static void set_flash(weft_node node, float alpha, void *context)
{
    (void)context;
    weft_node_set_flash(node, weft_rgba(255, 255, 255, (uint8_t)alpha));
}

static void set_dissolve(weft_node node, float amount, void *context)
{
    (void)context;
    weft_node_set_dissolve(node, amount);
}

static weft_node add_king(weft_node root, int place, const char *caption)
{
    const int column = place % 3, row = place / 3;
    const weft_vec2 at = {130 + 230 * (float)column, 84 + 190 * (float)row};
    weft_label_create(root, &(weft_label_desc){.position = {at.x, at.y + 74},
                                               .text = caption,
                                               .font_size = 18,
                                               .anchor = {0.5f, 0}});
    weft_node king = weft_sprite_create(root, &(weft_sprite_desc){.position = at,
                                                                  .atlas = "rpg/king.aseprite",
                                                                  .filter = WEFT_FILTER_NEAREST,
                                                                  .animation = "wobble"});
    weft_node_set_scale(king, (weft_vec2){3, 3});
    return king;
}

static bool repeat(weft_node node, weft_tween_fn set, float from, float to, float seconds)
{
    weft_action tween = weft_tween_with(set, NULL, from, to, seconds);
    return weft_node_run(node, weft_repeat(WEFT_FOREVER, weft_there_and_back(tween))).id;
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    const weft_color greens[] = {weft_hex(0x23704f), weft_hex(0x38a05a), weft_hex(0x6fd46a),
                                 weft_hex(0xb5f58c)};
    const weft_color reds[] = {weft_hex(0x8c2340), weft_hex(0xd6403a), weft_hex(0xff8f4e),
                               weft_hex(0xffd9a0)};
    weft_node root = weft_scene_root(engine);
    return add_king(root, 0, "plain").id &&
           repeat(add_king(root, 1, "flash"), set_flash, 255, 0, 0.8f) &&
           weft_node_set_outline(add_king(root, 2, "outline"), 2, weft_hex(0xffd35a)) &&
           weft_node_set_shadow(add_king(root, 3, "shadow"), (weft_vec2){4, 3},
                                weft_rgba(0, 0, 20, 130)) &&
           repeat(add_king(root, 4, "dissolve"), set_dissolve, 0, 1, 1.4f) &&
           weft_node_set_palette(add_king(root, 5, "palette"), greens, reds, 4);
}

const demo demo_effects = {
    "effects", "flash, outline, shadow, dissolve and palette, in one draw", 720, 400, 0, build};

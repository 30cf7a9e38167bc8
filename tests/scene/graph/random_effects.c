/* Effects in the random scene, on sprites and on the nodes around them. */
#include "tests/scene/render/random_scene.h"

static void change_effects(random_scene *s, weft_node sprite)
{
    const uint32_t what = random_pick(s, 8), amount = random_pick(s, 4);
    const weft_color color = random_color(s);
    const weft_node node = random_pick(s, 4) ? sprite : weft_node_parent(sprite);
    if (what == 0)
        weft_node_set_flash(node, color);
    else if (what == 1)
        weft_node_set_dissolve(node, (float)amount / 8);
    else if (what == 2)
        weft_node_set_emission(node, (float)amount / 3);
    else if (what == 3)
        weft_node_set_palette(node, &WHITE, &color, amount > 0);
    else if (what < 6)
        weft_node_set_outline(node, 0.75f * (float)amount, color);
    else
        weft_node_set_shadow(node, (weft_vec2){3 * (float)amount, -(float)amount}, color);
}

static weft_node make_sprite(random_scene *s, weft_node parent)
{
    weft_node sprite = weft_sprite_create(
        parent, &(weft_sprite_desc){.texture = s->textures[random_pick(s, RANDOM_TEXTURES)]});
    for (int i = 0; sprite.id && i < 3; i++)
        change_effects(s, sprite);
    return sprite;
}

const random_kind random_effects = {"sprite", make_sprite, change_effects, false};

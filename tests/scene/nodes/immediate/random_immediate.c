/* A group in the random scene that draws with no nodes. */
#include "tests/scene/render/random_scene.h"

static void paint(weft_node node, float seconds, void *user_data)
{
    (void)seconds;
    const weft_immediate_sprite_desc *sprite = user_data;
    weft_immediate_sprite(node, 0, sprite);
    weft_immediate_circle(node, -1, sprite->position, 6, sprite->color);
    weft_immediate_line(node, 0, (weft_vec2){0}, sprite->position, 2, RED);
    weft_immediate_text(node, 1, &(weft_label_desc){.text = "ab", .font_size = 9});
}

static void change_painter(random_scene *s, weft_node node)
{
    weft_immediate_sprite_desc *sprite = weft_node_user_data(node);
    sprite->position = random_pair(s, -10, 10);
    sprite->texture = s->textures[random_pick(s, RANDOM_TEXTURES)];
    sprite->color = random_color(s);
    sprite->blend = random_pick(s, 4);
}

static weft_node make_painter(random_scene *s, weft_node parent)
{
    weft_node node = weft_node_create(
        parent,
        &(weft_node_desc){.type = "painter", .user_data_size = sizeof(weft_immediate_sprite_desc)});
    if (node.id && weft_node_set_update(node, paint))
        change_painter(s, node);
    return node;
}

const random_kind random_immediate = {"painter", make_painter, change_painter, true};

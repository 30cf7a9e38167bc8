/* Container nodes for the random scene. Each starts with a few sprites, and later gains children of
 * any kind. */
#include "tests/scene/render/random_scene.h"

static weft_node fill(random_scene *s, weft_node parent)
{
    for (uint32_t i = 1 + random_pick(s, 3); parent.id && i > 0; i--) {
        weft_sprite_desc desc = {.texture = s->textures[random_pick(s, RANDOM_TEXTURES)]};
        desc.position = random_pair(s, -4, 24);
        weft_sprite_create(parent, &desc);
    }
    return parent;
}

static void make_mask(random_scene *s, weft_node clip)
{
    weft_node mask = weft_clip_mask(clip);
    if (mask.id && !weft_node_first_child(mask).id) {
        weft_node_set_z(mask, 9); /* out of the way of changes to a first child */
        fill(s, mask);
        if (random_pick(s, 3) == 0) {
            weft_clip_desc inner = {.size = random_pair(s, 0, 20), .invert = true};
            fill(s, weft_clip_create(mask, &inner));
        }
    }
}

static weft_node make_clip(random_scene *s, weft_node parent)
{
    weft_clip_desc desc = {.size = random_pair(s, 0, 40)};
    desc.invert = random_pick(s, 4) == 0;
    desc.cutoff = random_pick(s, 2) ? 0.5f : 0;
    weft_node clip = fill(s, weft_clip_create(parent, &desc));
    if (clip.id && random_pick(s, 3) == 0)
        make_mask(s, clip);
    return clip;
}

static void change_clip(random_scene *s, weft_node clip)
{
    weft_node mask = {0};
    for (weft_node child = weft_node_first_child(clip); child.id;
         child = weft_node_next_sibling(child))
        mask = strcmp(weft_node_type(child), "mask") == 0 ? child : mask;
    if (mask.id)
        weft_node_set_position(random_pick(s, 2) && weft_node_first_child(mask).id
                                   ? weft_node_first_child(mask)
                                   : mask,
                               random_pair(s, -6, 6));
    else
        weft_clip_set_size(clip, random_pair(s, 0, 60));
}

static void change_filters(random_scene *s, weft_node layer)
{
    static const float swap[20] = {0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0.1f, 0, 0, 0, 1, 0};
    weft_layer_filter filters[] = {{.color_matrix = swap}, {.shader = s->shaders[0]}, {.blur = 3}};
    uint32_t first = random_pick(s, 3);
    weft_layer_set_filters(layer, filters + first, random_pick(s, 4 - first));
}

static weft_node make_layer(random_scene *s, weft_node parent)
{
    weft_layer_desc desc = {.size = random_pick(s, 4) ? random_pair(s, 1, 50) : (weft_vec2){0}};
    weft_node layer = fill(s, weft_layer_create(parent, &desc));
    if (layer.id && random_pick(s, 3) == 0)
        change_filters(s, layer);
    return layer;
}

static weft_node make_grid(random_scene *s, weft_node parent)
{
    weft_grid_desc desc = {.size = random_pair(s, 1, 40), .columns = 4, .rows = 3};
    desc.effect = (weft_grid_effect)random_pick(s, WEFT_GRID_BREAK_UP + 1);
    return fill(s, weft_grid_create(parent, &desc));
}

static void change_grid(random_scene *s, weft_node grid)
{
    weft_grid_set_time(grid, random_pair(s, 0, 1).x);
}

static weft_node make_parallax(random_scene *s, weft_node parent)
{
    weft_parallax_desc desc = {.factor = random_pair(s, -0.5f, 1.5f)};
    desc.period = (weft_vec2){30 * (float)random_pick(s, 2), 0};
    return fill(s, weft_parallax_create(parent, &desc));
}

static weft_node make_hud(random_scene *s, weft_node parent)
{
    return fill(s, weft_hud_create(parent, NULL));
}

static void move_child(random_scene *s, weft_node container)
{
    if (weft_node_first_child(container).id)
        weft_node_set_position(weft_node_first_child(container), random_pair(s, -100, 100));
}

const random_kind random_clip = {"clip", make_clip, change_clip, true};
const random_kind random_layer = {"layer", make_layer, change_filters, true};
const random_kind random_grid = {"grid", make_grid, change_grid, true};
const random_kind random_parallax = {"parallax", make_parallax, move_child, true};
const random_kind random_hud = {"hud", make_hud, move_child, true};

static weft_node make_y_sort(random_scene *s, weft_node parent)
{
    weft_node sorter = fill(s, weft_y_sort_create(parent, NULL));
    for (int i = 0; sorter.id && i < 2; i++)
        weft_node_set_sorting_by_y(fill(s, weft_node_create(sorter, NULL)), true);
    return sorter;
}

static void change_y_sort(random_scene *s, weft_node sorter)
{
    for (weft_node child = weft_node_first_child(sorter); child.id;
         child = weft_node_next_sibling(child)) {
        const bool moves_within = random_pick(s, 2) && weft_node_first_child(child).id;
        weft_node_set_position(moves_within ? weft_node_first_child(child) : child,
                               random_pair(s, -4, 12));
    }
}

const random_kind random_y_sort = {"y_sort", make_y_sort, change_y_sort, false};

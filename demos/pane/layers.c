/* One picture in a group, in layers with filters, and in grids with each effect. */
#include "demos.h"

#include <math.h>

static const weft_vec2 size = {200, 140};

static bool add_picture(weft_node parent, int column, int row, const char *caption)
{
    weft_vec2 place = {30 + 230 * (float)column, 24 + 190 * (float)row};
    weft_label_create(weft_node_parent(parent),
                      &(weft_label_desc){.text = caption,
                                         .position = {place.x + 100, place.y + 146},
                                         .anchor = {0.5f, 0},
                                         .font_size = 18});
    weft_shape_create(parent, &(weft_shape_desc){.position = {10, 10},
                                                 .size = {180, 120},
                                                 .radius = 14,
                                                 .fill = {92, 178, 232, 255}});
    weft_shape_create(parent, &(weft_shape_desc){.position = {150, 44},
                                                 .figure = WEFT_FIGURE_CIRCLE,
                                                 .radius = 20,
                                                 .fill = {255, 214, 90, 255}});
    for (int i = 0; i < 4; i++)
        weft_sprite_create(parent, &(weft_sprite_desc){.image = "tree.png",
                                                       .position = {40 + 40 * (float)i, 100}});
    weft_node hero =
        weft_sprite_create(parent, &(weft_sprite_desc){.image = "hero.png", .position = {80, 70}});
    return weft_node_set_scale(hero, (weft_vec2){0.7f, 0.7f}) &&
           weft_node_set_name(parent, caption) && weft_node_set_position(parent, place);
}

static bool build_layers(weft_engine engine, int count)
{
    static const float sepia[20] = {0.39f, 0.77f, 0.19f, 0, 0, 0.35f, 0.69f, 0.17f, 0, 0,
                                    0.27f, 0.53f, 0.13f, 0, 0, 0,     0,     0,     1, 0};
    const weft_layer_filter filters[] = {{.blur = 9}, {.color_matrix = sepia}};
    weft_node root = weft_scene_root(engine),
              nodes[6] = {weft_node_create(root, NULL), weft_node_create(root, NULL)};
    const char *const captions[] = {"group", "group at 50%",  "layer at 50%",
                                    "blur",  "colour matrix", "both"};
    (void)count;
    for (int i = 0; i < 6; i++) {
        nodes[i] = i < 2 ? nodes[i] : weft_layer_create(root, &(weft_layer_desc){.size = size});
        if (!add_picture(nodes[i], i % 3, i / 3, captions[i]))
            return false;
    }
    return weft_node_set_opacity(nodes[1], 0.5f) && weft_node_set_opacity(nodes[2], 0.5f) &&
           weft_layer_set_filters(nodes[3], filters, 1) &&
           weft_layer_set_filters(nodes[4], filters + 1, 1) &&
           weft_layer_set_filters(nodes[5], filters, 2);
}

const demo demo_layers = {
    "layers", "group opacity and filters, kept while nothing changes", 720, 400, 0, build_layers};

static void flutter(weft_grid_point *point, void *context)
{
    (void)context;
    point->position.y += 14 * point->uv.x * sinf(7 * point->uv.x - 6 * point->time);
}

static void rewind_grid(weft_node grid, void *context)
{
    (void)context;
    weft_grid_set_time(grid, -0.1f);
}

static bool build_grids(weft_engine engine, int count)
{
    const char *const captions[] = {"your function", "waves", "ripple",
                                    "twirl",         "shake", "break-up"};
    weft_node grid = {0};
    (void)count;
    for (int i = 0; i < 6; i++) {
        weft_grid_desc desc = {
            .size = size, .effect = (weft_grid_effect)i, .deform = i ? NULL : flutter};
        grid = weft_grid_create(weft_scene_root(engine), &desc);
        if (!add_picture(grid, i % 3, i / 3, captions[i]))
            return false;
    }
    return weft_node_every(grid, 1.3f, rewind_grid, NULL).id;
}

const demo demo_grids = {"grids",    "a subtree drawn through a grid that bends", 720, 400, 0,
                         build_grids};

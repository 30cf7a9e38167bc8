/* Reads tile maps from scene files, and previews a map, a world or a project by itself. */
#include "scene_file.h"

#include "engine/io/image.h"
#include "engine/io/path.h"
#include "scene/nodes/tilemap/map_nodes.h"

static weft_node create(const weft_load_context *loading, const json_t *object)
{
    weft_tilemap_desc desc = {0};
    int filter = -1;
    bool parallax = true, entities = true;
    if (!WEFT_REQUIRE(object, "file") || !weft_field_text(object, "file", &desc.file) ||
        !weft_field_choice(object, "filter", WEFT_KEYS("linear", "nearest"), &filter) ||
        !weft_field_bool(object, "mipmaps", &desc.mipmaps) ||
        !weft_field_bool(object, "parallax", &parallax) ||
        !weft_field_text(object, "level", &desc.level) ||
        !weft_field_bool(object, "entities", &entities) ||
        !weft_field_font(loading, object, "font", &desc.font))
        return (weft_node){0};
    char *path = weft_load_path(loading, desc.file);
    desc.file = path;
    desc.filter = (weft_filter)(WEFT_FILTER_LINEAR + filter);
    desc.no_parallax = !parallax;
    desc.no_entities = !entities;
    weft_node map = path ? weft_tilemap_create(loading->parent, &desc) : (weft_node){0};
    weft_free(path);
    return map;
}

static bool recognises(const weft_asset *asset)
{
    return asset->document && weft_is_map_document(asset->document);
}

/* The box around the origin and the offsets of all the layers, each summed with those of its
 * groups. */
static weft_box offsets_box(const weft_map_data *map)
{
    weft_box box = weft_box_make(0, 0, 0, 0);
    for (uint32_t i = 1; i < map->layers.count; i++) {
        weft_vec2 sum = {0};
        for (uint32_t up = i; up; up = map->layers.items[up].group)
            sum = weft_vec2_add(sum, map->layers.items[up].offset);
        if (map->layers.items[i].type != WEFT_MAP_GROUP && !map->layers.items[i].is_clipped)
            box = weft_box_union(
                box, weft_box_make(floorf(sum.x), floorf(sum.y), ceilf(sum.x), ceilf(sum.y)));
    }
    return box;
}

static bool is_blank(const weft_cell_run *run, void *cells)
{
    for (int i = 0; i < run->count; i++) {
        if (weft_cells_get(
                cells, (weft_cell){run->first.x + i * run->step.x, run->first.y + i * run->step.y}))
            return false;
    }
    return true;
}

/* Tiled exports an infinite isometric map off centre, by half its stated height in cells. So does
 * the preview, unless that would cut tiles off. */
static float export_shift(const weft_scene *scene, const weft_shared_map *shared)
{
    const weft_map_data *map = &shared->data;
    const weft_vec2 size = map->info.size;
    if (!map->info.infinite || map->info.orientation != WEFT_ORIENTATION_ISOMETRIC ||
        fmaxf(size.x, size.y) > WEFT_MAX_IMAGE_SIDE)
        return 0;
    const float shift = map->grid.origin.x + map->grid.pitch.x - map->editor_origin.x;
    const float cut[4] = {size.x - shift - map->info.cell_size.x + 1, 0, size.x, size.y};
    const weft_tile_layer_list *list = weft_feature_state(scene, &weft_tilemap_feature);
    for (uint32_t i = 0; list && i < list->layers.count; i++) {
        weft_tile_node *state = list->layers.items[i];
        if (state->shared == shared && !weft_map_grid_visit(&map->grid, state->layer.cells.filled,
                                                            cut, is_blank, &state->layer.cells))
            return 0;
    }
    return shift;
}

/* Shows a map as Tiled exports it: with the nearest filter, no parallax, and room for the layers'
 * offsets. */
static bool preview(const weft_load_context *loading, weft_scene_settings *setting)
{
    weft_node node = weft_tilemap_create(loading->parent,
                                         &(weft_tilemap_desc){.name = weft_path_name(loading->path),
                                                              .file = loading->path,
                                                              .filter = WEFT_FILTER_NEAREST,
                                                              .no_parallax = true});
    if (!node.id)
        return false;
    const weft_shared_map *shared = weft_tile_node_of(node)->shared;
    const weft_map_data *map = &shared->data;
    weft_rect offsets = weft_box_rect(offsets_box(map));
    weft_preview_size(
        setting, (weft_vec2){map->info.size.x + offsets.width, map->info.size.y + offsets.height});
    return weft_node_set_position(
        node, (weft_vec2){export_shift(loading->scene, shared) - offsets.x, -offsets.y});
}

static const char *const keys[] = {"file",     "filter", "mipmaps",         "parallax", "level",
                                   "entities", "font",   WEFT_SHADING_KEYS, NULL};
static const weft_file_type file_types[] = {{"tilemap", keys, create}, {0}};

const weft_file_family weft_tilemap_family = {
    .types = file_types, .recognises = recognises, .preview = preview};

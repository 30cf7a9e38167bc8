/* Creates and releases the nodes of a map and of its layers. */
#include "map_nodes.h"

#include "engine/io/image.h"
#include "engine/io/path.h"

static void release_shared(weft_scene *scene, weft_shared_map *shared)
{
    if (--shared->references)
        return;
    for (uint32_t i = 0; i < shared->pages.count; i++)
        weft_texture_release(weft_scene_renderer(scene), shared->pages.items[i]);
    weft_array_free(&shared->pages);
    weft_array_free(&shared->animated_tiles);
    weft_array_free(&shared->animated_sprites);
    weft_map_data_free(&shared->data);
    weft_free(shared);
}

static void release(weft_scene *scene, uint32_t node)
{
    weft_tile_node *state = weft_node_kind_state(scene, node);
    weft_tile_layer_unregister(scene, state);
    weft_cells_free(&state->layer.cells, &state->shared->data.allocated_cells);
    release_shared(scene, state->shared);
}

const weft_node_class weft_tilemap_class = {
    .name = "tilemap", .advance = weft_tiles_advance, .release = release};
const weft_node_class weft_tilemap_layer_class = {
    .name = "tilemap_layer", .draw = weft_tile_layer_draw, .release = release};

/* The node takes ownership of the layer's cells. */
static weft_tile_node *add_node(weft_scene *scene, uint32_t parent, weft_shared_map *shared,
                                weft_node_init init, weft_map_layer *layer)
{
    init.state_size = sizeof(weft_tile_node);
    uint32_t node = weft_node_add(scene, parent, &init);
    if (!node)
        return NULL;
    weft_tile_node *state = weft_node_kind_state(scene, node);
    *state = (weft_tile_node){shared,
                              *layer,
                              node,
                              .view = WEFT_EMPTY_BOX,
                              .visible = WEFT_EMPTY_BOX,
                              .window = WEFT_EMPTY_BOX};
    state->base_position = state->parallax_position = layer->offset;
    layer->cells = (weft_cell_store){0};
    shared->references++;
    return state;
}

/* Leaves no node behind if it fails. */
static uint32_t add_layer(weft_scene *scene, uint32_t parent, weft_shared_map *shared,
                          weft_map_layer *layer)
{
    bool draws = layer->type == WEFT_MAP_TILES || layer->image_tile;
    weft_node_init init = {.class = &weft_tilemap_layer_class,
                           .flags = draws ? WEFT_NODE_DRAWS : 0,
                           .name = layer->name,
                           .position = layer->offset};
    weft_tile_node *state = add_node(scene, parent, shared, init, layer);
    if (!state)
        return 0;
    weft_node node = weft_node_handle(scene, state->node);
    if (draws)
        weft_tile_layer_update_extent(scene, state);
    if (weft_node_set_color(node, layer->tint) && weft_node_set_opacity(node, layer->opacity) &&
        weft_node_set_visible(node, layer->visible) &&
        (layer->type == WEFT_MAP_GROUP || weft_tile_layer_register(scene, state)) &&
        (layer->type != WEFT_MAP_OBJECTS || weft_tile_objects_create(scene, state)))
        return state->node;
    weft_node_remove(scene, state->node);
    return 0;
}

static bool add_layers(weft_scene *scene, weft_shared_map *shared, bool has_parallax)
{
    weft_map_data *map = &shared->data;
    uint32_t *nodes = weft_allocate(map->layers.count, sizeof *nodes);
    bool ok = nodes != NULL;
    if (ok)
        nodes[0] = weft_node_index(shared->map);
    for (uint32_t i = 1; ok && i < map->layers.count; i++) {
        weft_map_layer *layer = &map->layers.items[i];
        layer->parallax = has_parallax ? layer->parallax : (weft_vec2){1, 1};
        nodes[i] = add_layer(scene, nodes[layer->group], shared, layer);
        ok = nodes[i] != 0;
    }
    weft_free(nodes);
    return ok;
}

static bool check_range(int value, int low, int high, const char *field)
{
    return (value >= low && value <= high) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a map with no file needs %s from %d to %d, not %d",
                     field, low, high, value);
}

static bool check_blank_map(const weft_tilemap_desc *desc)
{
    const int side = WEFT_MAX_IMAGE_SIDE;
    return check_range(desc->columns, 1, WEFT_MAX_CELL_COORDINATE, "columns") &&
           check_range(desc->rows, 1, WEFT_MAX_CELL_COORDINATE, "rows") &&
           check_range(desc->cell_width, 1, side, "a cell_width") &&
           check_range(desc->cell_height, 1, side, "a cell_height") &&
           check_range(desc->tile_width, 0, side, "a tile_width") &&
           check_range(desc->tile_height, 0, side, "a tile_height") &&
           check_range(desc->margin, 0, side, "a margin") &&
           check_range(desc->spacing, 0, side, "a spacing") &&
           check_range(desc->hex_side, 0, side, "a hex_side") &&
           check_range((int)desc->orientation, WEFT_ORIENTATION_ORTHOGONAL,
                       WEFT_ORIENTATION_HEXAGONAL, "an orientation");
}

static weft_image load_tileset_image(const weft_scene *scene, const weft_tilemap_desc *desc)
{
    if (!desc->image)
        return weft_texture_read_pixels(desc->texture);
    char *path = weft_path_normalize(desc->image);
    weft_image image = path ? weft_image_read(weft_scene_mounts(scene), path) : (weft_image){0};
    weft_free(path);
    return image;
}

static bool load_data(const weft_scene *scene, weft_map_data *map, const weft_tilemap_desc *desc)
{
    if (!!desc->file + !!desc->tileset + !!desc->image + !!desc->texture.id != 1)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a map needs just one of a file, a tileset, an image and a texture");
    if (desc->file)
        return weft_map_data_read(map, weft_scene_mounts(scene), desc->file, false);
    map->grid = (weft_map_grid){desc->orientation, desc->cell_width,   desc->cell_height,
                                desc->stagger_x,   desc->stagger_even, .hex_side = desc->hex_side};
    if (!check_blank_map(desc) ||
        !weft_map_data_set_bounds(map, (weft_cell_range){0, 0, desc->columns, desc->rows}))
        return false;
    if (desc->tileset)
        return weft_map_data_read(map, weft_scene_mounts(scene), desc->tileset, true);
    weft_tileset set = weft_tileset_make(map, 1);
    set.tile_width = desc->tile_width ? desc->tile_width : desc->cell_width;
    set.tile_height = desc->tile_height ? desc->tile_height : desc->cell_height;
    set.margin = desc->margin;
    set.spacing = desc->spacing;
    return weft_tiles_add_image(map, load_tileset_image(scene, desc)) &&
           weft_tiles_slice(map, &set, 0);
}

static bool create_nodes(weft_scene *scene, uint32_t parent, weft_shared_map *shared,
                         const weft_tilemap_desc *desc)
{
    if (!weft_tile_atlas_pack(weft_scene_renderer(scene), shared, desc))
        return false;
    shared->overhang = weft_tile_overhang(&shared->data);
    weft_node_init init = {.class = &weft_tilemap_class,
                           .name = desc->name,
                           .position = desc->position,
                           .material = {.filter = desc->filter}};
    const weft_tile_node *state = add_node(scene, parent, shared, init, shared->data.layers.items);
    if (!state)
        return false;
    shared->map = weft_node_handle(scene, state->node);
    if (weft_tiles_start_animating(scene, shared) && add_layers(scene, shared, !desc->no_parallax))
        return true;
    weft_node_remove(scene, state->node);
    return false;
}

weft_node weft_tilemap_create(weft_node parent, const weft_tilemap_desc *desc)
{
    desc = desc ? desc : &(const weft_tilemap_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    weft_shared_map *shared =
        scene && weft_check_filter(desc->filter) ? weft_allocate(1, sizeof *shared) : NULL;
    if (!shared)
        return (weft_node){0};
    shared->references = 1;
    bool ok = weft_map_data_init(&shared->data) && load_data(scene, &shared->data, desc);
    weft_error_context context;
    if (desc->file)
        weft_context_push_file(&context, desc->file);
    ok = ok && create_nodes(scene, weft_node_index(parent), shared, desc);
    if (desc->file)
        weft_context_pop(&context);
    weft_node map = ok ? shared->map : (weft_node){0};
    release_shared(scene, shared);
    return map;
}

weft_node weft_tilemap_add_layer(weft_node map, const char *name, const weft_tile *tiles)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    if (!state)
        return (weft_node){0};
    weft_scene *scene = weft_node_lookup(map);
    weft_map_data *data = &state->shared->data;
    weft_map_layer layer = {WEFT_MAP_TILES,     name,         .parallax = {1, 1},
                            .tint = WEFT_WHITE, .opacity = 1, .visible = true};
    bool filled = !tiles || weft_map_data_fill(data, &layer.cells, weft_map_data_bounds(data),
                                               tiles, WEFT_ERROR_ARGUMENT);
    uint32_t node = filled ? add_layer(scene, weft_node_index(map), state->shared, &layer) : 0;
    weft_cells_free(&layer.cells, &data->allocated_cells);
    return weft_node_handle(scene, node);
}

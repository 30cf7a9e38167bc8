/* Creates and releases the nodes of a map and of its layers. */
#include "map_nodes.h"

#include "engine/io/image.h"
#include "engine/io/path.h"
#include "engine/math/vec2.h"
#include "renderer/resources/shaders.h"
#include "renderer/resources/surface_maps.h"
#include "scene/nodes/properties/properties.h"

void weft_map_unload(weft_scene *scene, weft_map_data *data, weft_indices *pages)
{
    for (uint32_t i = 0; i < pages->count; i++)
        weft_texture_release(weft_scene_renderer(scene), pages->items[i]);
    weft_array_free(pages);
    weft_properties_withdraw(scene, data->properties);
    weft_map_data_free(data);
}

static void release_shared(weft_shared_map *shared)
{
    if (--shared->references)
        return;
    weft_map_unload(shared->scene, &shared->data, &shared->pages);
    for (uint32_t i = 0; i < shared->earlier.count; i++)
        weft_map_unload(shared->scene, &shared->earlier.items[i], &shared->pages);
    weft_array_free(&shared->earlier);
    weft_array_free(&shared->layers);
    weft_array_free(&shared->members);
    weft_array_free(&shared->animated_tiles);
    weft_array_free(&shared->animated_sprites);
    weft_array_free(&shared->loose_sprites);
    weft_watch_destroy(shared->watch);
    weft_free(shared->path);
    weft_free(shared->level);
    weft_free(shared);
}

static void release(weft_scene *scene, uint32_t node)
{
    weft_tile_node *state = weft_node_kind_state(scene, node);
    size_t marks = SIZE_MAX;
    weft_tile_layer_unregister(scene, state);
    weft_map_layer_free(&state->shared->data, &state->layer);
    weft_cells_free(&state->is_edited, &marks);
    weft_array_free(&state->edits);
    weft_array_free(&state->strips);
    weft_array_free(&state->standing);
    release_shared(state->shared);
}

const weft_node_class weft_tilemap_class = {
    .name = "tilemap", .advance = weft_tiles_advance, .release = release};
const weft_node_class weft_tilemap_layer_class = {
    .name = "tilemap_layer", .draw = weft_tile_layer_draw, .release = release};

/* The node takes ownership of the layer's cells. */
static weft_tile_node *add_node(weft_shared_map *shared, uint32_t parent, weft_node_init init,
                                weft_map_layer *layer)
{
    init.state_size = sizeof(weft_tile_node);
    uint32_t node = weft_node_add(shared->scene, parent, &init);
    if (!node)
        return NULL;
    weft_tile_node *state = weft_node_kind_state(shared->scene, node);
    *state = (weft_tile_node){shared,
                              *layer,
                              node,
                              .view = WEFT_EMPTY_BOX,
                              .visible = WEFT_EMPTY_BOX,
                              .window = WEFT_EMPTY_BOX};
    layer->cells = layer->stacks = (weft_cell_store){0};
    shared->references++;
    return state;
}

/* Tiled's addition adds the alphas too. */
static bool set_blend(weft_tile_node *state, weft_node node)
{
    weft_scene *scene = state->shared->scene;
    const weft_blend blends[] = {
        WEFT_BLEND_INHERIT,
        weft_blend_custom(WEFT_FACTOR_ONE, WEFT_FACTOR_ONE, WEFT_FACTOR_ONE, WEFT_FACTOR_ONE),
        WEFT_BLEND_MULTIPLY, WEFT_BLEND_SCREEN,
        weft_blend_custom(WEFT_FACTOR_ONE_MINUS_DST_COLOR, WEFT_FACTOR_ONE_MINUS_SRC_COLOR,
                          WEFT_FACTOR_ONE, WEFT_FACTOR_ONE_MINUS_SRC_ALPHA)};
    const bool needs_backdrop = weft_map_layer_needs_backdrop(&state->layer);
    const uint32_t shader =
        needs_backdrop ? weft_backdrop_shader(scene, weft_backdrop_blend_of(&state->layer)) : 0;
    weft_node_set_flags(scene, state->node, WEFT_NODE_VOLATILE, needs_backdrop);
    return (shader || !needs_backdrop) &&
           weft_node_set_shader(node, weft_shader_handle(weft_scene_renderer(scene), shader)) &&
           weft_node_set_blend(node,
                               needs_backdrop ? WEFT_BLEND_NORMAL : blends[state->layer.blend]);
}

bool weft_map_apply_layer(weft_tile_node *state, const weft_map_layer *old)
{
    weft_scene *scene = state->shared->scene;
    const weft_node node = weft_node_handle(scene, state->node);
    const weft_map_layer blank = weft_map_layer_make(&state->shared->data, WEFT_MAP_GROUP, NULL);
    const weft_map_layer *layer = &state->layer, *was = old ? old : &blank;
    const bool is_group = layer->type == WEFT_MAP_GROUP;
    const bool draws = layer->type == WEFT_MAP_TILES || layer->type == WEFT_MAP_IMAGE ||
                       weft_map_layer_needs_backdrop(layer);
    const float scale = layer->parallax_scale > 0 ? layer->parallax_scale : 1;
    weft_node_set_flags(scene, state->node, WEFT_NODE_DRAWS, draws);
    if (draws)
        weft_tile_layer_update_extent(scene, state);
    if (!vec2_equal(layer->offset, was->offset) || !vec2_equal(layer->parallax, was->parallax)) {
        state->base_position = state->parallax_position = layer->offset;
        weft_node_set_position(node, layer->offset);
    }
    return (layer->parallax_scale == was->parallax_scale ||
            weft_node_set_scale(node, (weft_vec2){scale, scale})) &&
           (weft_same_bytes(&layer->tint, &was->tint, sizeof was->tint) ||
            weft_node_set_color(node, layer->tint)) &&
           (layer->opacity == was->opacity || weft_node_set_opacity(node, layer->opacity)) &&
           (layer->visible == was->visible || weft_node_set_visible(node, layer->visible)) &&
           (is_group || layer->blend == was->blend || set_blend(state, node));
}

/* Leaves no node behind if it fails. */
static weft_tile_node *add_layer(weft_shared_map *shared, uint32_t parent, weft_map_layer *layer)
{
    weft_node_init init = {.class = &weft_tilemap_layer_class, .name = layer->name};
    weft_tile_node *state = add_node(shared, parent, init, layer);
    if (!state ||
        (weft_map_apply_layer(state, NULL) &&
         (layer->type == WEFT_MAP_GROUP || weft_tile_layer_register(shared->scene, state))))
        return state;
    weft_node_remove(shared->scene, state->node);
    return NULL;
}

bool weft_map_add_layer(weft_shared_map *shared, uint32_t index)
{
    weft_map_layer *layer = &shared->data.layers.items[index];
    weft_tile_node *state =
        add_layer(shared, weft_node_index(shared->layers.items[layer->group]), layer);
    if (!state)
        return false;
    state->is_from_file = true;
    shared->layers.items[index] = weft_node_handle(shared->scene, state->node);
    return true;
}

static bool add_layers(weft_shared_map *shared)
{
    bool ok = weft_array_reserve(&shared->layers, shared->data.layers.count) &&
              weft_array_push(&shared->layers, shared->map);
    for (uint32_t i = 1; ok && i < shared->data.layers.count; i++) {
        shared->layers.items[shared->layers.count++] = (weft_node){0};
        ok = weft_map_add_layer(shared, i) &&
             (shared->data.layers.items[i].type != WEFT_MAP_OBJECTS ||
              weft_tile_objects_show(weft_tile_node_of(shared->layers.items[i]), NULL));
    }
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
    if (desc->image)
        return weft_image_read(weft_scene_mounts(scene), desc->image);
    weft_image image = weft_texture_read_pixels(desc->texture);
    if (image.pixels && *weft_texture_path(desc->texture))
        weft_file_watch(weft_scene_mounts(scene), weft_texture_path(desc->texture));
    return image;
}

static bool read_blank_map(const weft_scene *scene, weft_map_data *map,
                           const weft_tilemap_desc *desc)
{
    map->grid = (weft_map_grid){desc->orientation, desc->cell_width,   desc->cell_height,
                                desc->stagger_x,   desc->stagger_even, .hex_side = desc->hex_side};
    if (!check_blank_map(desc) ||
        !weft_map_data_set_bounds(map, (weft_cell_range){0, 0, desc->columns, desc->rows}))
        return false;
    map->layers.items[0] = weft_map_layer_make(map, WEFT_MAP_GROUP, NULL);
    const weft_surface_files *files = weft_renderer_surface_files(weft_scene_renderer(scene));
    if (desc->tileset)
        return weft_map_data_read(
            map, weft_scene_mounts(scene),
            (weft_map_file){desc->tileset, WEFT_FILE_TILESET, .surface_files = files});
    weft_tileset set = weft_tileset_make(map, 1);
    set.tile_width = desc->tile_width ? desc->tile_width : desc->cell_width;
    set.tile_height = desc->tile_height ? desc->tile_height : desc->cell_height;
    set.margin = desc->margin;
    set.spacing = desc->spacing;
    return weft_tiles_add_image(map, load_tileset_image(scene, desc)) &&
           (!desc->image ||
            weft_tiles_find_surface_images(map, weft_scene_mounts(scene), desc->image, files)) &&
           weft_tiles_slice(map, &set, 0);
}

bool weft_map_load(const weft_shared_map *shared, weft_map_data *data, weft_indices *pages,
                   weft_known_pages *known)
{
    weft_scene *scene = shared->scene;
    const weft_tilemap_desc *desc = &shared->desc;
    const weft_map_file file = {desc->file,
                                shared->kind,
                                desc->level,
                                desc->no_entities,
                                weft_renderer_surface_files(weft_scene_renderer(scene)),
                                .previous = data == &shared->data ? NULL : &shared->data};
    if (!weft_map_data_init(data) ||
        !(desc->file ? weft_map_data_read(data, weft_scene_mounts(scene), file)
                     : read_blank_map(scene, data, desc)))
        return false;
    weft_error_context context;
    if (desc->file)
        weft_context_push_file(&context, desc->file);
    bool ok = weft_tiles_derive_traits(data) &&
              (data == &shared->data || weft_map_keep_game_state(shared, data)) &&
              weft_tile_atlas_pack(weft_scene_renderer(scene), data, desc, pages, known) &&
              (data->properties = weft_properties_share(scene, data->json_values));
    if (desc->file)
        weft_context_pop(&context);
    for (uint32_t i = 0; desc->no_parallax && i < data->layers.count; i++) {
        data->layers.items[i].parallax = (weft_vec2){1, 1};
        data->layers.items[i].parallax_scale = 0;
    }
    for (uint32_t i = 0; i < data->objects.count; i++)
        weft_object_publish(data, &data->objects.items[i]);
    for (uint32_t i = 0; i < data->shapes.count; i++)
        weft_object_publish(data, &data->shapes.items[i]);
    return ok;
}

static bool keep_desc(weft_shared_map *shared, const weft_tilemap_desc *desc)
{
    if (!!desc->file + !!desc->tileset + !!desc->image + !!desc->texture.id != 1)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a map needs just one of a file, a tileset, an image and a texture");
    weft_tilemap_desc *kept = &shared->desc;
    *kept = *desc;
    kept->name = NULL;
    const char **path = desc->file ? &kept->file : desc->tileset ? &kept->tileset : &kept->image;
    return (!*path || (*path = shared->path = weft_path_normalize(*path))) &&
           (!desc->level || (kept->level = shared->level = weft_copy_text(desc->level)));
}

static bool create_nodes(weft_shared_map *shared, uint32_t parent, const weft_tilemap_desc *desc)
{
    shared->overhang = weft_tile_overhang(&shared->data);
    weft_node_init init = {.class = &weft_tilemap_class,
                           .name = desc->name,
                           .position = desc->position,
                           .material = {.filter = desc->filter}};
    const weft_tile_node *state = add_node(shared, parent, init, shared->data.layers.items);
    if (!state)
        return false;
    shared->map = weft_node_handle(shared->scene, state->node);
    weft_error_context context;
    weft_context_push_file(&context, desc->file ? desc->file : "the map");
    bool ok = weft_tiles_start_animating(shared->scene, shared) && add_layers(shared) &&
              (!shared->data.is_world || weft_world_place_members(shared, NULL));
    weft_context_pop(&context);
    if (!ok)
        weft_node_remove(shared->scene, state->node);
    return ok;
}

weft_node weft_map_create(weft_scene *scene, uint32_t parent, const weft_tilemap_desc *desc,
                          weft_map_file_kind kind, weft_known_pages *pages)
{
    weft_shared_map *shared =
        weft_check_filter(desc->filter) ? weft_allocate(1, sizeof *shared) : NULL;
    if (!shared)
        return (weft_node){0};
    *shared = (weft_shared_map){.references = 1, .scene = scene, .kind = kind};
    shared->watch = weft_watch_begin(weft_scene_mounts(scene)->watches, weft_map_reload, shared, 0);
    bool ok = shared->watch && keep_desc(shared, desc) &&
              weft_map_load(shared, &shared->data, &shared->pages, pages);
    ok = weft_watch_end(shared->watch) && ok && create_nodes(shared, parent, desc);
    weft_node map = ok ? shared->map : (weft_node){0};
    release_shared(shared);
    return map;
}

weft_node weft_tilemap_create(weft_node parent, const weft_tilemap_desc *desc)
{
    desc = desc ? desc : &(const weft_tilemap_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    return scene ? weft_map_create(scene, weft_node_index(parent), desc, WEFT_FILE_ANY_MAP, NULL)
                 : (weft_node){0};
}

static bool fill_layer(weft_map_data *data, weft_map_layer *layer, const weft_tile *tiles)
{
    const weft_tilemap_info *info = &layer->info;
    for (size_t i = 0; i < (size_t)info->columns * (size_t)info->rows; i++) {
        if (tiles[i] & WEFT_TILE_ID && !weft_tile_index(data, tiles[i]))
            return weft_fail(WEFT_ERROR_ARGUMENT,
                             "cell (%d, %d) has the tile id %u, which no tileset of the map has",
                             info->first.x + (int)(i % (size_t)info->columns),
                             info->first.y + (int)(i / (size_t)info->columns),
                             tiles[i] & WEFT_TILE_ID);
    }
    return weft_map_data_fill(data, &layer->cells, weft_tilemap_bounds(info), tiles);
}

weft_node weft_tilemap_add_layer(weft_node map, const char *name, const weft_tile *tiles)
{
    const weft_tile_node *parent = weft_tile_node_of(map);
    if (!parent)
        return (weft_node){0};
    weft_map_data *data = &parent->shared->data;
    weft_map_layer layer = weft_map_layer_make(data, WEFT_MAP_TILES, name);
    layer.info = parent->layer.info;
    layer.grid = parent->layer.grid;
    const weft_tile_node *state = !tiles || fill_layer(data, &layer, tiles)
                                      ? add_layer(parent->shared, parent->node, &layer)
                                      : NULL;
    weft_map_layer_free(data, &layer);
    return weft_node_handle(parent->shared->scene, state ? state->node : 0);
}

/* Real LDtk projects and Tiled worlds, against their editors' own exports. */
#include "support.h"

#include <jansson.h>

static weft_node load(const char *file, const char *level)
{
    return weft_tilemap_create(root, &(weft_tilemap_desc){.file = file,
                                                          .filter = WEFT_FILTER_NEAREST,
                                                          .no_parallax = true,
                                                          .level = level,
                                                          .no_entities = level != NULL});
}

/* Where a background is scaled, the centres of one row and one column of pixels can lie so near the
 * edge of a texel that the GPU takes the next one. */
static bool picture_matches(weft_node map, const char *path)
{
    const weft_image reference = weft_image_load(artists_path(path));
    const weft_image image = picture_of_size(weft_tilemap_details(map)->size);
    int wrong = image.width == reference.width && image.height == reference.height ? 0 : -1;
    for (int i = 0; wrong >= 0 && i < image.width * image.height; i++)
        wrong += image_difference((weft_image){1, 1, image.pixels + i},
                                  (weft_image){1, 1, reference.pixels + i}) > 1;
    weft_image_destroy(reference);
    return wrong >= 0 &&
           wrong <= (strstr(path, "levelBgs/png/Level_0_bg") ? image.width + image.height : 0);
}

static bool colors_match(weft_node layer, const char *path)
{
    const weft_image reference = weft_image_load(artists_path(path));
    const weft_tilemap_info *info = weft_tilemap_details(layer);
    bool ok = info->columns == reference.width && info->rows == reference.height;
    for (int i = 0; ok && i < info->columns * info->rows; i++) {
        const weft_tile value =
            weft_tilemap_tile(layer, (weft_cell){i % info->columns, i / info->columns});
        const weft_color color =
            value ? weft_property_color(weft_tilemap_tile_properties(layer, value), "color", CLEAR)
                  : CLEAR;
        ok = value ? memcmp(&color, &reference.pixels[i], sizeof color) == 0
                   : !reference.pixels[i].a;
    }
    weft_image_destroy(reference);
    return ok;
}

static bool values_match(weft_node map, const char *path)
{
    char name[64];
    size_t size;
    assert_int_equal(sscanf(strrchr(path, '/'), "/%63[^.]", name), 1);
    const weft_node layer = weft_node_find(map, name);
    const weft_tilemap_info *info = weft_tilemap_details(layer);
    char *text = read_whole_file(artists_path(path), &size), *next = text;
    bool ok = true;
    for (int i = 0; ok && i < info->columns * info->rows; i++, next += *next == ',')
        ok = weft_tilemap_tile(layer, (weft_cell){i % info->columns, i / info->columns}) ==
             strtoul(next, &next, 10);
    free(text);
    return ok;
}

static float member(const json_t *object, const char *key)
{
    return (float)json_number_value(json_object_get(object, key));
}

static bool entities_match(weft_node map, const char *path)
{
    json_t *export = json_load_file(artists_path(path), 0, NULL),
           *kinds = json_object_get(export, "entities");
    size_t count = 0;
    bool ok = weft_property_number(weft_tilemap_properties(map), "__worldX", -1) ==
              (double)member(export, "x");
    for (void *kind = json_object_iter(kinds); kind; kind = json_object_iter_next(kinds, kind)) {
        for (size_t i = 0; i < json_array_size(json_object_iter_value(kind)); i++, count++) {
            const json_t *entity = json_array_get(json_object_iter_value(kind), i);
            const weft_map_object *object =
                weft_tilemap_find_object(map, json_string_value(json_object_get(entity, "iid")));
            ok &= object && strcmp(object->type, json_object_iter_key(kind)) == 0 &&
                  object->position.x == member(entity, "x") &&
                  object->position.y == member(entity, "y") &&
                  object->size.x == member(entity, "width") &&
                  object->size.y == member(entity, "height");
        }
    }
    json_decref(export);
    return ok && count && !weft_tilemap_object_at(map, count);
}

static bool level_matches(const expected_row *row)
{
    char level[64] = "", kind[16] = "", name[64] = "";
    (void)sscanf(row->which, "level %63s %15s %63s", level, kind, name);
    const weft_node map = load(row->input, *level ? level : NULL);
    if (!map.id || !row->reference)
        return map.id && weft_director_step(engine, 0);
    if (!*kind)
        return (strstr(row->reference, ".csv") ? values_match : entities_match)(map,
                                                                                row->reference);
    if (strcmp(kind, "IntGrid") == 0)
        return colors_match(weft_node_find(map, name), row->reference);
    for (weft_node layer = weft_node_first_child(map); layer.id;
         layer = weft_node_next_sibling(layer)) {
        const char *own = weft_node_name(layer);
        weft_node_set_visible(layer, strcmp(kind, "layer") == 0 ? strcmp(own, name) == 0
                                     : strcmp(kind, "background") == 0
                                         ? strncmp(own, "__bg", 4) == 0
                                         : strcmp(own, "__bgImage") != 0);
    }
    return picture_matches(map, row->reference);
}

TEST(every_ldtk_project_matches_its_exports)
{
    check_expected_rows("ldtk/expected.tsv", level_matches);
    assert_string_equal(warnings(), "");
}

/* The row lists each map as NAME@X,Y. */
static bool world_matches(const expected_row *row)
{
    const weft_node world = load(row->input, NULL);
    if (!world.id || strstr(row->input, "rs-tiled"))
        return world.id && !weft_node_first_child(world).id;
    weft_vec2 shift = {NAN, NAN};
    weft_node map = weft_node_first_child(world);
    for (const char *at = row->which; (at = strchr(at, '@')); map = weft_node_next_sibling(map)) {
        char *end;
        weft_vec2 listed = {strtof(at + 1, &end), 0}, actual = weft_node_position(map);
        listed.y = strtof(end + 1, &end);
        shift = isnan(shift.x) ? weft_vec2_subtract(actual, listed) : shift;
        if (actual.x != listed.x + shift.x || actual.y != listed.y + shift.y)
            return false;
        at = end;
    }
    return !map.id && (!row->reference || picture_matches(world, row->reference));
}

TEST(every_tiled_world_matches_its_render)
{
    check_expected_rows("worlds/expected.tsv", world_matches);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(every_ldtk_project_matches_its_exports),
        ENGINE_TEST(every_tiled_world_matches_its_render),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

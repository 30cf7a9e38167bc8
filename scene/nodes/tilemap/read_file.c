/* Tells the kinds of map file apart, and finds and loads the files that they name. */
#include "ldtk.h"

#include "engine/io/compression.h"
#include "engine/io/find_file.h"
#include "engine/io/image.h"
#include "engine/io/path.h"

enum {
    MAX_DETAILS = 1 << 22
};

static bool has_type(const json_t *tree, const char *type)
{
    const char *stated = json_string_value(weft_field(tree, "type"));
    return stated && strcmp(stated, type) == 0;
}

static bool is_world(const json_t *tree)
{
    return has_type(tree, "world") || json_is_array(weft_field(tree, "maps")) ||
           json_is_array(weft_field(tree, "patterns"));
}

bool weft_is_map_document(const weft_document *document)
{
    const json_t *tree = document->tree;
    if (document->syntax == WEFT_SYNTAX_XML)
        return weft_element_is(tree, "map");
    return has_type(tree, "map") ||
           (weft_field(tree, "orientation") && weft_field(tree, "tilesets")) || is_world(tree) ||
           weft_is_ldtk_project(tree);
}

/* Old JSON files have no "type". */
static bool read_tiled(const weft_document *document, const char *type, weft_value_fn read,
                       void *context)
{
    bool is_xml = document->syntax == WEFT_SYNTAX_XML;
    if (!(is_xml ? weft_element_is(document->tree, type)
                 : json_is_object(document->tree) &&
                       (!weft_field(document->tree, "type") || has_type(document->tree, type))))
        return weft_fail(WEFT_ERROR_FORMAT, "this is not a %s as Tiled saves one, in XML or JSON",
                         type);
    json_t *tree = is_xml ? weft_tmx_as_json(document->tree) : json_incref(document->tree);
    bool ok = tree && read(tree, context);
    json_decref(tree);
    return ok;
}

static bool read_tiled_map(json_t *tree, void *reader)
{
    return weft_map_read_tiled(reader, tree);
}

static bool read_any_map(weft_map_reader *reader, const weft_document *document)
{
    bool may_be_world =
        document->syntax == WEFT_SYNTAX_JSON && reader->file.kind == WEFT_FILE_ANY_MAP;
    if (may_be_world && weft_is_ldtk_project(document->tree))
        return weft_ldtk_read(reader, document->tree);
    if (reader->file.level)
        return weft_fail(WEFT_ERROR_ARGUMENT, "only an LDtk project has levels to choose from");
    return may_be_world && is_world(document->tree)
               ? weft_map_read_world(reader, document->tree)
               : read_tiled(document, "map", read_tiled_map, reader);
}

/* With no type, it reads the map itself. */
bool weft_map_read_file(weft_map_reader *reader, const char *path, const char *type,
                        weft_value_fn read, void *context)
{
    const char *outer_path = reader->path;
    weft_error_context context_entry;
    weft_context_push_file(&context_entry, path);
    reader->path = path;
    weft_document document;
    bool ok = weft_document_read(&document, reader->mounts, path) &&
              (type ? read_tiled(&document, type, read, context) : read_any_map(reader, &document));
    reader->path = outer_path;
    weft_document_free(&document);
    weft_context_pop(&context_entry);
    return ok;
}

bool weft_map_data_read(weft_map_data *map, const weft_mounts *mounts, weft_map_file file)
{
    weft_map_reader reader = {map, mounts, .file = file};
    json_t *loaded = weft_json_check_value(json_pack("[{}{}{}]"));
    reader.images = json_array_get(loaded, 0);
    reader.tilesets = json_array_get(loaded, 1);
    reader.templates = json_array_get(loaded, 2);
    char *normalized = loaded ? weft_path_normalize(file.path) : NULL;
    uint32_t first_id;
    bool ok = normalized && (file.kind == WEFT_FILE_TILESET
                                 ? weft_map_need_tileset(&reader, normalized, &first_id)
                                 : weft_map_read_file(&reader, normalized, NULL, NULL, NULL));
    weft_free(normalized);
    json_decref(loaded);
    return ok;
}

bool weft_map_find_file(const weft_map_reader *reader, const char *name, const char *outcome,
                        char **path)
{
    *path = weft_file_find(reader->mounts, reader->path, name);
    if (!*path || weft_file_exists(reader->mounts, *path))
        return *path != NULL;
    weft_warn("%s: no such file, so %s", *path, outcome);
    weft_free(*path);
    *path = NULL;
    return true;
}

static void apply_color_key(weft_image image, weft_color key)
{
    for (size_t i = 0; i < weft_image_area(image); i++) {
        weft_color *pixel = &image.pixels[i];
        if (pixel->r == key.r && pixel->g == key.g && pixel->b == key.b && pixel->a == 255)
            *pixel = (weft_color){0};
    }
}

static weft_image decode_data_url(const char *url)
{
    weft_bytes bytes;
    if (!weft_base64_decode(strchr(url, ',') ? strchr(url, ',') + 1 : "", &bytes))
        return (weft_image){0};
    weft_image image = weft_image_decode(bytes.data, bytes.size);
    weft_free(bytes.data);
    return image;
}

static bool add_image(weft_map_reader *reader, const char *name, weft_color key, uint32_t *image)
{
    bool is_embedded = strncmp(name, "data:", 5) == 0;
    char *path = NULL;
    *image = WEFT_NO_IMAGE;
    if (!is_embedded && !weft_map_find_file(reader, name, "it is not drawn", &path))
        return false;
    if (!is_embedded && !path)
        return true;
    bool ok = weft_tiles_add_image(
        reader->map, is_embedded ? decode_data_url(name) : weft_image_read(reader->mounts, path));
    ok = ok && (is_embedded || weft_tiles_find_surface_images(reader->map, reader->mounts, path,
                                                              reader->file.surface_files));
    weft_free(path);
    *image = reader->map->images.count - 1;
    if (ok && key.a)
        apply_color_key(reader->map->images.items[*image], key);
    return ok;
}

bool weft_map_load_image(weft_map_reader *reader, const char *name, weft_color key, uint32_t *image)
{
    if (key.a || strncmp(name, "data:", 5) == 0)
        return add_image(reader, name, key, image);
    char *path = weft_path_relative_to_file(reader->path, name);
    const json_t *known = path ? json_object_get(reader->images, path) : NULL;
    *image = (uint32_t)json_integer_value(known);
    bool ok = known || (path && add_image(reader, name, key, image) &&
                        weft_json_check_result(json_object_set_new_nocheck(reader->images, path,
                                                                           json_integer(*image))));
    weft_free(path);
    return ok;
}

bool weft_map_read_text(weft_map_data *map, const json_t *object, const char *key, const char **out)
{
    json_t *value = weft_field(object, key);
    return !value ||
           (weft_field_text(object, key, out) && weft_map_data_keep(map, json_incref(value)));
}

json_t *weft_map_file_property(const weft_map_reader *reader, const char *name)
{
    char *path = *name ? weft_path_relative_to_file(reader->path, name) : weft_copy_text("");
    json_t *value = path ? weft_json_check_value(json_string_nocheck(path)) : NULL;
    weft_free(path);
    return value;
}

bool weft_map_count_details(weft_map_reader *reader, size_t count)
{
    reader->details += count;
    return reader->details <= MAX_DETAILS ||
           weft_fail(WEFT_ERROR_LIMIT, "the map's properties and points are past the limit of %d",
                     MAX_DETAILS);
}

bool weft_map_count_cells(weft_map_reader *reader, int columns, int rows)
{
    reader->declared_cells += (int64_t)columns * rows;
    return reader->declared_cells <= WEFT_MAX_CELLS ||
           weft_fail(WEFT_ERROR_LIMIT, "the layers' cells are past the limit of %d a map",
                     WEFT_MAX_CELLS);
}

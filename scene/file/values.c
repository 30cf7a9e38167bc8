/* Reads the values that many node types share: rectangles, colours, paths, textures and sheets. */
#include "scene_file.h"

#include "engine/base/suggestion.h"
#include "engine/io/find_file.h"

bool weft_value_rect(const json_t *value, weft_rect *out)
{
    float numbers[4] = {0};
    bool ok = weft_value_numbers(value, numbers, 4);
    *out = (weft_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
    return ok;
}

bool weft_field_insets(const json_t *object, const char *key, weft_insets *out)
{
    float numbers[4] = {0};
    bool ok = weft_field_numbers(object, key, numbers, 4);
    *out = (weft_insets){numbers[0], numbers[1], numbers[2], numbers[3]};
    return ok;
}

bool weft_value_color(const json_t *value, weft_color *out)
{
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    return (*text == '#' && weft_parse_color(text + 1, WEFT_ALPHA_LAST, out)) ||
           weft_value_mismatch(value, "a colour as \"#rrggbb\" or \"#rrggbbaa\"");
}

static bool read_color(json_t *value, void *context)
{
    return weft_value_color(value, context);
}

bool weft_field_color(const json_t *object, const char *key, weft_color *out)
{
    return weft_field_with(object, key, read_color, out);
}

bool weft_refuse_zero(const json_t *object, const char *key, bool is_zero, const char *remedy)
{
    return !is_zero || !weft_field(object, key) ||
           weft_fail(WEFT_ERROR_FORMAT, "\"%s\" cannot be zero or empty; %s", key, remedy);
}

static bool is_listed(const char *const *list, const char *key)
{
    while (list && *list && strcmp(*list, key) != 0)
        list++;
    return list && *list;
}

void weft_warn_of_unknown_keys(json_t *object, const char *const *known, const char *const *more)
{
    for (void *i = json_object_iter(object); i; i = json_object_iter_next(object, i)) {
        const char *key = json_object_iter_key(i);
        if (is_listed(known, key) || is_listed(more, key))
            continue;
        weft_suggestion suggestion = weft_suggest_for(key);
        for (const char *const *name = known; *name; name++)
            weft_suggestion_consider(&suggestion, *name);
        for (const char *const *name = more; name && *name; name++)
            weft_suggestion_consider(&suggestion, *name);
        weft_warn("unknown key \"%.200s\"%s", key, weft_suggestion_text(&suggestion));
    }
}

char *weft_load_path(const weft_load_context *loading, const char *name)
{
    return loading->prefab ? weft_prefab_find_file(loading, name)
                           : weft_file_find(weft_scene_mounts(loading->scene), loading->path, name);
}

char *weft_value_path(const weft_load_context *loading, const json_t *value)
{
    const char *name;
    return weft_value_text(value, &name) ? weft_load_path(loading, name) : NULL;
}

typedef struct asset_reader {
    const weft_load_context *loading;
    weft_texture_desc sampling;
    WEFT_ARRAY(const char *) layers;
    uint64_t id;
} asset_reader;

static bool read_density(json_t *value, void *density)
{
    int choice;
    *(float *)density = WEFT_DENSITY_FROM_FILE;
    if (json_is_string(value))
        return weft_value_choice(value, WEFT_KEYS("file"), &choice);
    return weft_value_number(value, density) &&
           (*(float *)density > 0 || weft_fail(WEFT_ERROR_FORMAT, "a density must be above 0"));
}

static bool read_layer(json_t *value, const char *name, void *context)
{
    asset_reader *reader = context;
    return weft_value_text(value, &name) && weft_array_push(&reader->layers, name);
}

static bool read_layers(asset_reader *reader, const json_t *object)
{
    bool ok = !weft_field(object, "image_layers") ||
              (weft_field_each(object, "image_layers", WEFT_IN_ARRAY, read_layer, reader) &&
               weft_array_push(&reader->layers, NULL));
    reader->sampling.layers = reader->layers.items;
    return ok;
}

/* A sprite in a batch node inherits its sampling keys, so that both get the same texture. */
static bool read_sampling(asset_reader *reader, const json_t *object)
{
    static const char *const wraps[] = {"clamp", "repeat", "mirror", NULL};
    const json_t *batch = reader->loading->batch;
    int wrap = WEFT_WRAP_CLAMP;
    bool ok = weft_field_choice(batch, "wrap", wraps, &wrap) &&
              weft_field_choice(object, "wrap", wraps, &wrap) &&
              weft_field_bool(batch, "mipmaps", &reader->sampling.mipmaps) &&
              weft_field_bool(object, "mipmaps", &reader->sampling.mipmaps) &&
              weft_field_with(batch, "density", read_density, &reader->sampling.density) &&
              weft_field_with(object, "density", read_density, &reader->sampling.density) &&
              read_layers(reader, weft_field(object, "image_layers") ? object : batch);
    reader->sampling.wrap = (weft_wrap)wrap;
    return ok;
}

static bool read_texture(json_t *value, void *context)
{
    asset_reader *reader = context;
    char *path = weft_value_path(reader->loading, value);
    reader->sampling.path = path;
    weft_renderer *renderer = weft_scene_renderer(reader->loading->scene);
    uint32_t texture = path ? weft_texture_load_for_nodes(renderer, &reader->sampling) : 0;
    reader->id = texture ? weft_texture_handle(renderer, texture).id : 0;
    weft_free(path);
    return reader->id != 0;
}

bool weft_field_texture(const weft_load_context *loading, const json_t *object, const char *key,
                        weft_texture *out)
{
    asset_reader reader = {.loading = loading};
    bool ok = read_sampling(&reader, object) && weft_field_with(object, key, read_texture, &reader);
    out->id = reader.id;
    weft_array_free(&reader.layers);
    return ok;
}

static bool read_sheet(json_t *value, void *context)
{
    asset_reader *reader = context;
    char *path = weft_value_path(reader->loading, value);
    weft_sheet_desc desc = {path, .mipmaps = reader->sampling.mipmaps,
                            .density = reader->sampling.density, .layers = reader->sampling.layers};
    reader->id = path ? weft_sheet_create(weft_scene_engine(reader->loading->scene), &desc).id : 0;
    weft_free(path);
    return reader->id != 0;
}

bool weft_field_sheet(const weft_load_context *loading, const json_t *object, const char *key,
                      weft_sheet *out)
{
    asset_reader reader = {.loading = loading};
    bool ok = read_sampling(&reader, object) && weft_field_with(object, key, read_sheet, &reader);
    out->id = reader.id;
    weft_array_free(&reader.layers);
    return ok;
}

/* Finds a property by its name, and checks its type. */
#include "properties.h"

#include <stdlib.h>

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    weft_pool_free(state);
}

static const weft_feature properties_feature = {WEFT_FEATURE_PROPERTIES, sizeof(weft_pool),
                                                .release = release};

uint64_t weft_properties_share(weft_scene *scene, json_t *sets)
{
    weft_pool *pool = weft_feature_need(scene, &properties_feature);
    if (pool && !pool->engine)
        *pool = weft_scene_pool(scene, "set of properties", sizeof(json_t *));
    uint32_t index = pool ? weft_pool_add(pool) : 0;
    if (!index)
        return 0;
    *(json_t **)weft_pool_at(pool, index) = sets;
    return weft_pool_id(pool, index);
}

void weft_properties_withdraw(weft_scene *scene, uint64_t id)
{
    if (id)
        weft_pool_remove(weft_feature_state(scene, &properties_feature), weft_id_index(id));
}

static json_t *member(const json_t *value, const char *name, size_t length)
{
    if (!json_is_array(value))
        return json_object_getn(value, name, length);
    bool is_index = length > 0 && length < 10 && strspn(name, "0123456789") == length;
    return is_index ? json_array_get(value, strtoul(name, NULL, 10)) : NULL;
}

/* A name may itself contain dots, so each dot is tried in turn, from the last. */
static json_t *find(const json_t *value, const char *name)
{
    json_t *found = member(value, name, strlen(name));
    for (size_t length = strlen(name); !found && length-- > 0;) {
        const json_t *inner = name[length] == '.' ? member(value, name, length) : NULL;
        found = inner ? find(inner, name + length + 1) : NULL;
    }
    return found;
}

/* Leaves `out` as it is if there is no such property, or if it is of another type. */
static void read_property(weft_properties properties, const char *name, weft_value_fn read,
                          void *out)
{
    const weft_scene *scene = weft_id_slot(properties.id)->scene;
    const weft_pool *pool = scene ? weft_feature_state(scene, &properties_feature) : NULL;
    if (!pool || !weft_pool_contains(pool, properties.id)) {
        weft_report_handle(properties.id, "set of properties");
        return;
    }
    const json_t *sets = *(json_t **)weft_pool_at(pool, weft_id_index(properties.id));
    json_t *value = name ? find(json_array_get(sets, properties.index), name) : NULL;
    weft_error_context context;
    weft_context_push_key(&context, name);
    if (value && !json_is_null(value))
        read(value, out);
    weft_context_pop(&context);
}

static bool read_bool(json_t *value, void *out)
{
    if (!json_is_boolean(value))
        return weft_value_mismatch(value, "true or false");
    *(bool *)out = json_is_true(value);
    return true;
}

bool weft_property_bool(weft_properties properties, const char *name, bool otherwise)
{
    read_property(properties, name, read_bool, &otherwise);
    return otherwise;
}

static bool read_double(json_t *value, void *out)
{
    if (!json_is_number(value))
        return weft_value_mismatch(value, "a number");
    *(double *)out = json_number_value(value);
    return true;
}

double weft_property_number(weft_properties properties, const char *name, double otherwise)
{
    read_property(properties, name, read_double, &otherwise);
    return otherwise;
}

static bool read_text(json_t *value, void *out)
{
    return weft_value_text(value, out);
}

const char *weft_property_text(weft_properties properties, const char *name, const char *otherwise)
{
    read_property(properties, name, read_text, &otherwise);
    return otherwise;
}

bool weft_read_editor_color(json_t *value, void *color)
{
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    return weft_parse_color(text + (*text == '#'), WEFT_ALPHA_FIRST, color) ||
           weft_value_mismatch(value, "a colour as \"#rrggbb\" or \"#aarrggbb\"");
}

/* Tiled saves a colour that is not set as an empty string. */
static bool read_color_if_set(json_t *value, void *color)
{
    return (json_is_string(value) && !json_string_length(value)) ||
           weft_read_editor_color(value, color);
}

weft_color weft_property_color(weft_properties properties, const char *name, weft_color otherwise)
{
    read_property(properties, name, read_color_if_set, &otherwise);
    return otherwise;
}

static bool read_count(json_t *value, void *out)
{
    *(size_t *)out = json_array_size(value);
    return json_is_array(value) || weft_value_mismatch(value, "a list");
}

size_t weft_property_count(weft_properties properties, const char *name)
{
    size_t count = 0;
    read_property(properties, name, read_count, &count);
    return count;
}

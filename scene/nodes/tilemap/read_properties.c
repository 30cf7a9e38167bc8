/* Custom properties. A set is one flat object, in which a class's members have dotted names. */
#include "reading.h"

#include "engine/io/path.h"

#include <string.h>

bool weft_map_read_color(json_t *value, void *color)
{
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    return weft_parse_color(text + (*text == '#'), WEFT_ALPHA_FIRST, color) ||
           weft_value_mismatch(value, "a colour as \"#rrggbb\" or \"#aarrggbb\"");
}

typedef struct gathering {
    const char *path;
    json_t *set;
    const char *prefix; /* the name of the class that these are members of, or NULL */
} gathering;

static bool read_property(json_t *item, const char *name, void *context);

static bool store_file(const gathering *g, const char *name, const char *file)
{
    char *path = weft_path_relative_to_file(g->path, file);
    bool ok =
        path && weft_json_stored(json_object_set_new(g->set, name, json_string_nocheck(path)));
    weft_free(path);
    return ok;
}

static bool store(const gathering *g, const char *name, json_t *value, const char *type)
{
    json_t *whole =
        weft_json_made(g->prefix ? json_sprintf("%s.%s", g->prefix, name) : json_string(name));
    if (!whole)
        return false;
    gathering members = {g->path, g->set, json_string_value(whole)};
    bool ok = true;
    if (json_is_object(value) || (json_is_array(value) && strcmp(type, "class") == 0))
        ok = weft_value_each(value, WEFT_IN_ARRAY | WEFT_IN_OBJECT, read_property, &members);
    else if (strcmp(type, "file") == 0 && json_string_length(value))
        ok = store_file(g, members.prefix, json_string_value(value));
    else if (value)
        ok = weft_json_stored(json_object_set(g->set, members.prefix, value));
    json_decref(whole);
    return ok;
}

/* An item of a list, or else a member of a class or of an old file's object of properties. */
static bool read_property(json_t *item, const char *name, void *context)
{
    const char *type = "";
    if (name)
        return store(context, name, item, type);
    json_t *members = weft_field(item, "properties");
    return WEFT_REQUIRE(item, "name") && weft_field_text(item, "name", &name) &&
           weft_field_text(item, "type", &type) &&
           store(context, name, members ? members : weft_field(item, "value"), type);
}

bool weft_map_read_properties(weft_map_reading *reading, const json_t *object, uint32_t *index)
{
    json_t *kept = reading->map->kept;
    json_t *class = weft_field(object, "class");
    if (!weft_field(object, "properties") && !json_string_length(class))
        return true;
    gathering g = {reading->path, json_copy(json_array_get(kept, *index)), NULL};
    *index = (uint32_t)json_array_size(kept);
    return weft_json_stored(json_array_append_new(kept, g.set)) &&
           (!json_string_length(class) ||
            weft_json_stored(json_object_set(g.set, "class", class))) &&
           weft_field_each(object, "properties", WEFT_IN_ARRAY | WEFT_IN_OBJECT, read_property,
                           &g) &&
           weft_map_count_details(reading, json_object_size(g.set));
}

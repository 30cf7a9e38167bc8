/* Reads Tiled's custom properties. A set is one JSON object. The members of a class are stored in
 * it under dotted names, so that an object can override one of those that it inherits. */
#include "map_reader.h"

typedef struct property_reader {
    const weft_map_reader *reader;
    json_t *set;         /* or the array of a list */
    const char *prefix;  /* the name of the class that these are members of, or NULL */
    const json_t *types; /* by name, in a JSON file from before Tiled 1.2 */
} property_reader;

static bool read_property(json_t *item, const char *name, void *context);
static bool read_list_item(json_t *item, const char *name, void *context);

static bool is_class(const json_t *value, const char *type)
{
    return json_is_object(value) || (json_is_array(value) && strcmp(type, "class") == 0);
}

/* Returns a new reference, or NULL after a report. */
static json_t *convert(const weft_map_reader *reader, json_t *value, const char *type)
{
    if (strcmp(type, "file") == 0 && json_is_string(value))
        return weft_map_file_property(reader, json_string_value(value));
    bool has_members = is_class(value, type), has_items = json_is_array(value);
    if (!has_members && !has_items && strcmp(type, "list") != 0)
        return value ? json_incref(value) : json_null();
    property_reader inner = {
        reader, .set = weft_json_check_value(has_members ? json_object() : json_array())};
    if (inner.set && ((!has_members && !has_items) ||
                      weft_value_each(value, WEFT_IN_ARRAY | WEFT_IN_OBJECT,
                                      has_members ? read_property : read_list_item, &inner)))
        return inner.set;
    json_decref(inner.set);
    return NULL;
}

/* TMX has the members of a class, and the items of a list, as child elements. */
static json_t *value_of(const json_t *item)
{
    return weft_field(item, "properties") ? weft_field(item, "properties")
           : weft_field(item, "items")    ? weft_field(item, "items")
                                          : weft_field(item, "value");
}

static bool read_list_item(json_t *item, const char *name, void *context)
{
    (void)name;
    const property_reader *list = context;
    const char *type = "";
    json_t *value = weft_field_text(item, "type", &type)
                        ? convert(list->reader, json_is_object(item) ? value_of(item) : item, type)
                        : NULL;
    return value && weft_json_check_result(json_array_append_new(list->set, value));
}

static bool store_property(const property_reader *p, const char *name, json_t *value,
                           const char *type)
{
    json_t *full_name = weft_json_check_value(p->prefix ? json_sprintf("%s.%s", p->prefix, name)
                                                        : json_string(name));
    if (!full_name)
        return false;
    property_reader members = {p->reader, p->set, .prefix = json_string_value(full_name)};
    bool ok = true;
    if (is_class(value, type)) {
        ok = weft_value_each(value, WEFT_IN_ARRAY | WEFT_IN_OBJECT, read_property, &members);
    } else if (value || strcmp(type, "list") == 0) {
        json_t *converted = convert(p->reader, value, type);
        ok = converted &&
             weft_json_check_result(json_object_set_new(p->set, members.prefix, converted));
    }
    json_decref(full_name);
    return ok;
}

/* Reads an item of a list of properties or, if it has a `name`, a member of a class or of an old
 * file's object of properties. */
static bool read_property(json_t *item, const char *name, void *context)
{
    const property_reader *p = context;
    const char *type = "";
    if (name)
        return weft_field_text(p->types, name, &type) && store_property(p, name, item, type);
    return WEFT_REQUIRE(item, "name") && weft_field_text(item, "name", &name) &&
           weft_field_text(item, "type", &type) && store_property(p, name, value_of(item), type);
}

bool weft_map_read_properties(weft_map_reader *reader, const json_t *object, uint32_t *index)
{
    json_t *json_values = reader->map->json_values;
    json_t *class = weft_field(object, "class");
    if (!weft_field(object, "properties") && !json_string_length(class))
        return true;
    property_reader properties = {reader, json_copy(json_array_get(json_values, *index)),
                                  .types = weft_field(object, "propertytypes")};
    *index = (uint32_t)json_array_size(json_values);
    return weft_map_data_keep(reader->map, properties.set) &&
           (!json_string_length(class) ||
            weft_json_check_result(json_object_set(properties.set, "class", class))) &&
           weft_field_each(object, "properties", WEFT_IN_ARRAY | WEFT_IN_OBJECT, read_property,
                           &properties) &&
           weft_map_count_details(reader, json_object_size(properties.set));
}

/* Converts the XML tree of a TMX, TSX or TX file into the one that Tiled would have saved as JSON.
 * A value of the wrong type stays a string, so that the reader can report it with its location. */
#include "map_reader.h"

#include <string.h>

static const char *const number_keys[] = {"columns",
                                          "duration",
                                          "firstgid",
                                          "gid",
                                          "height",
                                          "id",
                                          "hexsidelength",
                                          "margin",
                                          "offsetx",
                                          "offsety",
                                          "opacity",
                                          "parallaxoriginx",
                                          "parallaxx",
                                          "parallaxy",
                                          "parallaxoriginy",
                                          "rotation",
                                          "spacing",
                                          "tileid",
                                          "tileheight",
                                          "tilewidth",
                                          "width",
                                          "x",
                                          "y",
                                          "pixelsize",
                                          "skewx",
                                          "skewy",
                                          NULL};
static const char *const flag_keys[] = {"infinite", "repeatx", "repeaty",   "visible",   "wrap",
                                        "bold",     "italic",  "underline", "strikeout", NULL};
static const char *const unquoted_types[] = {"bool", "float", "int", "object", NULL};

static bool is_among(const char *const *list, const char *text)
{
    while (text && *list && strcmp(*list, text) != 0)
        list++;
    return text && *list;
}

static json_t *attribute(const json_t *element, const char *key)
{
    return json_object_get(weft_element_attributes(element), key);
}

static json_t *unquote(json_t *text)
{
    json_t *value = json_loadb(json_string_value(text), json_string_length(text),
                               JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    const char *rest = json_string_value(text);
    float number; /* such as ".5", which JSON does not allow */
    if (!value && weft_scan_number(&rest, WEFT_WHITESPACE, &number) && !*rest)
        return json_real(number);
    return value ? value : json_incref(text);
}

static json_t *typed(const char *key, json_t *text)
{
    if (is_among(number_keys, key))
        return unquote(text);
    if (!is_among(flag_keys, key))
        return json_incref(text);
    const char *digit = json_string_value(text);
    return !strcmp(digit, "0") ? json_false() : !strcmp(digit, "1") ? json_true() : unquote(text);
}

/* Takes ownership of `value`. */
static bool put(json_t *object, const char *key, json_t *value)
{
    return json_object_set_new(object, key, value) == 0;
}

static bool put_if_any(json_t *object, const char *key, json_t *value)
{
    return !value || put(object, key, json_incref(value));
}

/* Takes ownership of `item`. */
static bool append(json_t *object, const char *key, json_t *item)
{
    if (!json_is_array(json_object_get(object, key)))
        put(object, key, json_array());
    return json_array_append_new(json_object_get(object, key), item) == 0;
}

static json_t *convert(json_t *element);
static bool add_children(json_t *object, json_t *element);

/* How an element with this tag is added to its parent's JSON object. */
typedef struct rule {
    const char *tag;
    bool (*add)(json_t *parent, json_t *element, const struct rule *self);
    const char *key, *type;
} rule;

static bool as_member(json_t *parent, json_t *element, const rule *self)
{
    return put(parent, self->key, convert(element));
}

static bool as_item(json_t *parent, json_t *element, const rule *self)
{
    json_t *item = convert(element);
    return append(parent, self->key, item) &&
           (!self->type || put(item, "type", json_string(self->type)));
}

static bool as_flag(json_t *parent, json_t *element, const rule *self)
{
    (void)element;
    return put(parent, self->key, json_true());
}

static bool as_wrapper(json_t *parent, json_t *element, const rule *self)
{
    (void)self;
    return add_children(parent, element);
}

static bool as_points(json_t *parent, json_t *element, const rule *self)
{
    return put_if_any(parent, self->key, attribute(element, "points"));
}

static bool as_text(json_t *parent, json_t *element, const rule *self)
{
    return as_member(parent, element, self) &&
           put_if_any(json_object_get(parent, self->key), "text", weft_element_text(element));
}

/* An embedded image becomes a data URL. */
static bool as_image(json_t *parent, json_t *element, const rule *self)
{
    const json_t *data = weft_element_text(json_array_get(weft_element_children(element), 0));
    return (data ? put(parent, self->key, json_sprintf("data:,%s", json_string_value(data)))
                 : put_if_any(parent, self->key, attribute(element, "source"))) &&
           put_if_any(parent, "transparentcolor", attribute(element, "trans"));
}

/* The tiles of a layer or a chunk, which are either text or one element each. */
static bool add_cells(json_t *parent, json_t *element)
{
    json_t *text = weft_element_text(element);
    bool is_blank =
        !text || strspn(json_string_value(text), WEFT_WHITESPACE) == json_string_length(text);
    bool ok = is_blank || put_if_any(parent, "data", text);
    const json_t *children = weft_element_children(element);
    for (size_t i = 0; ok && i < json_array_size(children); i++) {
        json_t *child = json_array_get(children, i), *gid = attribute(child, "gid");
        if (weft_element_is(child, "chunk")) {
            json_t *chunk = convert(child);
            ok = append(parent, "chunks", chunk);
        } else {
            ok = append(parent, "data", gid ? unquote(gid) : json_real(0));
        }
    }
    return ok;
}

static bool as_data(json_t *parent, json_t *element, const rule *self)
{
    (void)self;
    return put_if_any(parent, "encoding", attribute(element, "encoding")) &&
           put_if_any(parent, "compression", attribute(element, "compression")) &&
           add_cells(parent, element);
}

/* The members of a class stay a list of properties, which the reader also takes. */
static bool as_property(json_t *parent, json_t *element, const rule *self)
{
    json_t *property = convert(element), *value = attribute(element, "value");
    value = value ? value : weft_element_text(element);
    bool unquoted = is_among(unquoted_types, json_string_value(attribute(element, "type")));
    return append(parent, self->key, property) &&
           (!value || put(property, "value", unquoted ? unquote(value) : json_incref(value)));
}

/* A tile's one object group holds its collision shapes. */
static bool as_tile(json_t *parent, json_t *element, const rule *self)
{
    json_t *tile = convert(element);
    return append(parent, self->key, tile) &&
           put_if_any(tile, "objectgroup", json_array_get(json_object_get(tile, "layers"), 0));
}

static const rule rules[] = {
    {"tileset", as_item, "tilesets", NULL},
    {"tile", as_tile, "tiles", NULL},
    {"tileoffset", as_member, "tileoffset", NULL},
    {"grid", as_member, "grid", NULL},
    {"image", as_image, "image", NULL},
    {"animation", as_wrapper, NULL, NULL},
    {"frame", as_item, "animation", NULL},
    {"layer", as_item, "layers", "tilelayer"},
    {"objectgroup", as_item, "layers", "objectgroup"},
    {"imagelayer", as_item, "layers", "imagelayer"},
    {"group", as_item, "layers", "group"},
    {"data", as_data, NULL, NULL},
    {"object", as_item, "objects", NULL},
    {"ellipse", as_flag, "ellipse", NULL},
    {"capsule", as_flag, "capsule", NULL},
    {"point", as_flag, "point", NULL},
    {"polygon", as_points, "polygon", NULL},
    {"polyline", as_points, "polyline", NULL},
    {"text", as_text, "text", NULL},
    {"properties", as_wrapper, NULL, NULL},
    {"property", as_property, "properties", NULL},
    {"item", as_property, "items", NULL},
};

static bool add_children(json_t *object, json_t *element)
{
    const json_t *children = weft_element_children(element);
    for (size_t i = 0; i < json_array_size(children); i++) {
        json_t *child = json_array_get(children, i);
        for (const rule *r = rules; r < rules + WEFT_COUNT_OF(rules); r++) {
            if (weft_element_is(child, r->tag) && !r->add(object, child, r))
                return false;
        }
    }
    return true;
}

static json_t *convert(json_t *element)
{
    json_t *object = json_object(), *attributes = weft_element_attributes(element);
    bool ok = object != NULL;
    for (void *i = json_object_iter(attributes); ok && i; i = json_object_iter_next(attributes, i))
        ok = put(object, json_object_iter_key(i),
                 typed(json_object_iter_key(i), json_object_iter_value(i)));
    bool is_chunk = weft_element_is(element, "chunk");
    if (ok && (is_chunk ? add_cells : add_children)(object, element))
        return object;
    json_decref(object);
    return NULL;
}

json_t *weft_tmx_as_json(json_t *element)
{
    json_t *tree = convert(element);
    bool ok = tree && put(tree, "type", json_string(weft_element_tag(element)));
    /* A template has one of each, not lists. */
    if (ok && weft_element_is(element, "template"))
        ok = put_if_any(tree, "tileset", json_array_get(json_object_get(tree, "tilesets"), 0)) &&
             put_if_any(tree, "object", json_array_get(json_object_get(tree, "objects"), 0));
    if (ok)
        return tree;
    json_decref(tree);
    weft_report(WEFT_ERROR_MEMORY, "out of memory");
    return NULL;
}

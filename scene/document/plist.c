/* Property lists through libplist. Dates and raw data become null. */
#include "document.h"

#include "failure.h"

#include <plist/plist.h>
#include <stdlib.h>

enum {
    MAX_DEPTH = 256
};

static json_t *convert(plist_t node, int depth);

static json_t *convert_dictionary(plist_t node, int depth)
{
    json_t *object = json_object();
    plist_dict_iter members = NULL;
    plist_dict_new_iter(node, &members);
    for (plist_t value = node; object && value;) {
        char *key = NULL;
        value = NULL;
        plist_dict_next_item(node, members, &key, &value);
        if (value && json_object_set_new(object, key, convert(value, depth + 1)) != 0) {
            json_decref(object);
            object = NULL;
        }
        free(key);
    }
    free(members);
    return object;
}

static json_t *convert_array(plist_t node, int depth)
{
    json_t *array = json_array();
    for (uint32_t i = 0, count = plist_array_get_size(node); i < count; i++) {
        if (json_array_append_new(array, convert(plist_array_get_item(node, i), depth + 1)) != 0) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

static json_t *convert(plist_t node, int depth)
{
    uint64_t whole = 0;
    double real = 0;
    if (depth > MAX_DEPTH)
        return NULL;
    switch (plist_get_node_type(node)) {
    case PLIST_DICT:
        return convert_dictionary(node, depth);
    case PLIST_ARRAY:
        return convert_array(node, depth);
    case PLIST_STRING:
        return json_string(plist_get_string_ptr(node, NULL));
    case PLIST_BOOLEAN:
        return json_boolean(plist_bool_val_is_true(node));
    case PLIST_UINT:
        plist_get_uint_val(node, &whole);
        return json_real((double)(int64_t)whole);
    case PLIST_REAL:
        plist_get_real_val(node, &real);
        return json_real(real);
    default:
        return json_null();
    }
}

typedef struct parse {
    const weft_bytes *bytes;
    plist_t root;
} parse;

/* libplist reads reals with atof(). */
static bool run_parser(void *context)
{
    parse *p = context;
    if (plist_is_binary(p->bytes->data, (uint32_t)p->bytes->size))
        plist_from_bin(p->bytes->data, (uint32_t)p->bytes->size, &p->root);
    else
        plist_from_xml(p->bytes->data, (uint32_t)p->bytes->size, &p->root);
    return p->root != NULL;
}

json_t *weft_plist_tree(const weft_bytes *bytes)
{
    parse p = {bytes, NULL};
    json_t *tree = weft_with_c_locale(run_parser, &p) ? convert(p.root, 0) : NULL;
    plist_free(p.root);
    if (!tree)
        weft_report(WEFT_ERROR_FORMAT,
                    "not a valid property list: it is cut short or malformed, or "
                    "holds a number that is not finite");
    return tree;
}

/* Binary property lists, through libplist. Dates and raw data become null. */
#include "parsers.h"

#include <plist/plist.h>
#include <stdlib.h>

/* weft_check_binary_plist() has bounded the depth. */
static json_t *convert(plist_t node);

static json_t *convert_dictionary(plist_t node)
{
    json_t *object = json_object();
    plist_dict_iter members = NULL;
    plist_dict_new_iter(node, &members);
    for (plist_t value = node; object && value;) {
        char *key = NULL;
        value = NULL;
        plist_dict_next_item(node, members, &key, &value);
        if (value && json_object_set_new(object, key, convert(value)) != 0) {
            json_decref(object);
            object = NULL;
        }
        free(key);
    }
    free(members);
    return object;
}

/* By iterator, because libplist finds an item by its index in linear time. */
static json_t *convert_array(plist_t node)
{
    json_t *array = json_array();
    plist_array_iter items = NULL;
    plist_array_new_iter(node, &items);
    for (plist_t item = node; array && item;) {
        item = NULL;
        plist_array_next_item(node, items, &item);
        if (item && json_array_append_new(array, convert(item)) != 0) {
            json_decref(array);
            array = NULL;
        }
    }
    free(items);
    return array;
}

static json_t *convert(plist_t node)
{
    uint64_t whole = 0;
    double real = 0;
    switch (plist_get_node_type(node)) {
    case PLIST_DICT:
        return convert_dictionary(node);
    case PLIST_ARRAY:
        return convert_array(node);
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

json_t *weft_binary_plist_tree(const weft_bytes *bytes)
{
    if (!weft_check_binary_plist(bytes))
        return NULL;
    plist_t root = NULL;
    plist_from_bin(bytes->data, (uint32_t)bytes->size, &root);
    json_t *tree = root ? convert(root) : NULL;
    plist_free(root);
    if (!tree)
        weft_report(WEFT_ERROR_FORMAT,
                    "not a valid property list: it is cut short or malformed, or "
                    "holds a number that is not finite");
    return tree;
}

/* Converts XML and binary property lists to Jansson trees. Dates and raw data become null.
 *
 * The XML form is converted from libxml2's tree, because libplist takes quadratic time on a large
 * dictionary, reads "1,5" as 1, and gives no location in its errors. The binary form is parsed by
 * libplist, but is measured first: libplist copies an object for each reference to it, so a few
 * hundred bytes could expand to more than fits in memory. */
#include "parsers.h"

#include "engine/base/byte_reader.h"
#include "fields.h"

#include <plist/plist.h>
#include <stdlib.h>

static json_t *convert_xml(xmlNode *element, int depth);

static bool has_tag(const xmlNode *element, const char *tag)
{
    return xmlStrEqual(element->name, (const xmlChar *)tag);
}

static bool add_member(json_t *object, xmlNode *key, xmlNode *value, int depth)
{
    if (!has_tag(key, "key") || !value || has_tag(value, "key"))
        return weft_fail(WEFT_ERROR_FORMAT,
                         "line %ld: a <dict> must hold pairs of a <key> and a value",
                         xmlGetLineNo(key));
    json_t *name = weft_xml_text(key);
    if (!name)
        return false;
    weft_error_context location;
    weft_context_push_key(&location, json_string_value(name));
    json_t *member = convert_xml(value, depth + 1);
    weft_context_pop(&location);
    bool ok = member && weft_json_check_result(json_object_set_new(object, location.key, member));
    json_decref(name);
    return ok;
}

static bool add_members(json_t *object, xmlNode *element, int depth)
{
    for (xmlNode *key = xmlFirstElementChild(element), *value; key;
         key = xmlNextElementSibling(value)) {
        value = xmlNextElementSibling(key);
        if (!add_member(object, key, value, depth))
            return false;
    }
    return true;
}

static bool add_items(json_t *array, xmlNode *element, int depth)
{
    for (xmlNode *child = xmlFirstElementChild(element); child;
         child = xmlNextElementSibling(child)) {
        weft_error_context location;
        weft_context_push_index(&location, json_array_size(array));
        json_t *item = convert_xml(child, depth + 1);
        weft_context_pop(&location);
        if (!item || !weft_json_check_result(json_array_append_new(array, item)))
            return false;
    }
    return true;
}

static json_t *convert_container(xmlNode *element, int depth)
{
    bool has_keys = has_tag(element, "dict");
    json_t *container = weft_json_check_value(has_keys ? json_object() : json_array());
    if (container && (has_keys ? add_members : add_items)(container, element, depth))
        return container;
    json_decref(container);
    return NULL;
}

/* An empty element is zero. */
static json_t *convert_number(const xmlNode *element)
{
    json_t *text = weft_xml_text(element);
    double number = 0;
    bool ok =
        text && (!json_string_length(text) || weft_parse_double(json_string_value(text), &number));
    json_decref(text);
    return ok ? weft_json_check_value(json_real(number)) : NULL;
}

static json_t *convert_xml(xmlNode *element, int depth)
{
    if (!weft_check_xml_depth(element, depth))
        return NULL;
    if (has_tag(element, "string"))
        return weft_xml_text(element);
    if (has_tag(element, "integer") || has_tag(element, "real"))
        return convert_number(element);
    if (has_tag(element, "true") || has_tag(element, "false"))
        return json_boolean(has_tag(element, "true"));
    if (has_tag(element, "dict") || has_tag(element, "array"))
        return convert_container(element, depth);
    if (has_tag(element, "data") || has_tag(element, "date"))
        return json_null();
    weft_report(WEFT_ERROR_FORMAT,
                "line %ld: expected a value such as <string> or <real>, not <%.60s>",
                xmlGetLineNo(element), (const char *)element->name);
    return NULL;
}

json_t *weft_xml_plist_tree(xmlNode *plist)
{
    if (xmlChildElementCount(plist) == 1)
        return convert_xml(xmlFirstElementChild(plist), 1);
    weft_report(WEFT_ERROR_FORMAT, "a <plist> must hold just one value, such as a <dict>");
    return NULL;
}

enum {
    TRAILER_SIZE = 32,
    OBJECT_COST = 16, /* the cost of an object, besides its text or data */
    MAX_EXPANSION = 64
};

/* Object types, from the high four bits of an object's first byte. Those below DATA have a small,
 * fixed size. */
enum {
    DATA = 0x4,
    ASCII = 0x5,
    UTF16 = 0x6,
    ARRAY = 0xA,
    SET = 0xC,
    DICTIONARY = 0xD
};

typedef struct size_check {
    const weft_bytes *bytes;
    uint64_t table; /* the position of the offset table */
    size_t offset_size, reference_size;
    uint64_t budget;
} size_check;

static uint64_t read_big_endian(weft_byte_reader *reader, size_t size)
{
    uint64_t number = 0;
    while (size-- && !reader->overran)
        number = number << 8 | weft_read_u8(reader);
    return number;
}

static weft_byte_reader reader_at(const size_check *check, uint64_t offset)
{
    weft_byte_reader reader = weft_byte_reader_make(check->bytes->data, check->bytes->size);
    weft_read_bytes(&reader, offset < SIZE_MAX ? (size_t)offset : SIZE_MAX);
    return reader;
}

static bool fail_malformed(void)
{
    return weft_fail(WEFT_ERROR_FORMAT, "not a valid property list: it is cut short or malformed");
}

static bool spend(size_check *check, uint64_t cost)
{
    if (cost > check->budget)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "the property list expands past %d times its size; save it as XML",
                         MAX_EXPANSION);
    check->budget -= cost;
    return true;
}

/* libplist aborts the program if a key contains a NUL. */
static bool contains_nul(weft_byte_reader text, uint64_t length, size_t unit)
{
    while (length--) {
        if (!read_big_endian(&text, unit))
            return true;
    }
    return false;
}

static bool measure(size_check *check, uint64_t reference, int depth)
{
    if (depth > WEFT_MAX_DOCUMENT_DEPTH)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "the property list holds itself, or nests past the limit of %d",
                         WEFT_MAX_DOCUMENT_DEPTH);
    weft_byte_reader entry = reader_at(check, check->table + reference * check->offset_size);
    weft_byte_reader object = reader_at(check, read_big_endian(&entry, check->offset_size));
    uint8_t marker = weft_read_u8(&object), type = marker >> 4;
    uint64_t length = type < DATA ? 0 : marker & 0xFu;
    if (length == 0xF)
        length = read_big_endian(&object, (size_t)1 << (weft_read_u8(&object) & 0xF));
    if (entry.overran || object.overran || length > weft_bytes_left(&object))
        return fail_malformed();
    if ((type == ASCII || type == UTF16) && contains_nul(object, length, type == UTF16 ? 2 : 1))
        return fail_malformed();
    if (type != ARRAY && type != SET && type != DICTIONARY)
        return spend(check, OBJECT_COST + length);

    bool ok = spend(check, OBJECT_COST);
    for (uint64_t left = type == DICTIONARY ? 2 * length : length; ok && left; left--)
        ok = measure(check, read_big_endian(&object, check->reference_size), depth + 1);
    return ok;
}

static bool check_binary(const weft_bytes *bytes)
{
    if (bytes->size < TRAILER_SIZE)
        return fail_malformed();
    size_check check = {.bytes = bytes, .budget = (uint64_t)bytes->size * MAX_EXPANSION};
    weft_byte_reader trailer = reader_at(&check, bytes->size - TRAILER_SIZE + 6);
    check.offset_size = weft_read_u8(&trailer);
    check.reference_size = weft_read_u8(&trailer);
    weft_read_bytes(&trailer, 8); /* the number of objects */
    uint64_t top = read_big_endian(&trailer, 8);
    check.table = read_big_endian(&trailer, 8);
    return check.offset_size <= 8 && check.reference_size <= 8 ? measure(&check, top, 1)
                                                               : fail_malformed();
}

/* check_binary() has already limited the depth. */
static json_t *convert_binary(plist_t node);

static json_t *convert_dictionary(plist_t node)
{
    json_t *object = json_object();
    plist_dict_iter members = NULL;
    plist_dict_new_iter(node, &members);
    for (plist_t value = node; object && value;) {
        char *key = NULL;
        value = NULL;
        plist_dict_next_item(node, members, &key, &value);
        if (value && json_object_set_new(object, key, convert_binary(value)) != 0) {
            json_decref(object);
            object = NULL;
        }
        free(key);
    }
    free(members);
    return object;
}

/* Uses an iterator, because libplist takes linear time to find an item by its index. */
static json_t *convert_array(plist_t node)
{
    json_t *array = json_array();
    plist_array_iter items = NULL;
    plist_array_new_iter(node, &items);
    for (plist_t item = node; array && item;) {
        item = NULL;
        plist_array_next_item(node, items, &item);
        if (item && json_array_append_new(array, convert_binary(item)) != 0) {
            json_decref(array);
            array = NULL;
        }
    }
    free(items);
    return array;
}

static json_t *convert_binary(plist_t node)
{
    uint64_t integer = 0;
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
        plist_get_uint_val(node, &integer);
        return json_real((double)(int64_t)integer);
    case PLIST_REAL:
        plist_get_real_val(node, &real);
        return json_real(real);
    default:
        return json_null();
    }
}

json_t *weft_binary_plist_tree(const weft_bytes *bytes)
{
    if (!check_binary(bytes))
        return NULL;
    plist_t root = NULL;
    plist_from_bin(bytes->data, (uint32_t)bytes->size, &root);
    json_t *tree = root ? convert_binary(root) : NULL;
    plist_free(root);
    if (!tree)
        weft_report(WEFT_ERROR_FORMAT,
                    "not a valid property list: it is cut short or malformed, or "
                    "holds a number that is not finite");
    return tree;
}

/* Property lists in XML. libplist would take quadratic time over a large dictionary, take "1,5" for
 * 1, and name no place. Dates and raw data become null. */
#include "parsers.h"

#include "fields.h"

static json_t *convert(xmlNode *element, int depth);

static bool is(const xmlNode *element, const char *tag)
{
    return xmlStrEqual(element->name, (const xmlChar *)tag);
}

static bool add_member(json_t *object, xmlNode *key, xmlNode *value, int depth)
{
    if (!is(key, "key") || !value || is(value, "key"))
        return weft_fail(WEFT_ERROR_FORMAT,
                         "line %ld: a <dict> must hold pairs of a <key> and a value",
                         xmlGetLineNo(key));
    json_t *name = weft_xml_text(key);
    if (!name)
        return false;
    weft_error_context place;
    weft_context_push_key(&place, json_string_value(name));
    json_t *member = convert(value, depth + 1);
    weft_context_pop(&place);
    bool ok = member && weft_json_stored(json_object_set_new(object, place.key, member));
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
        weft_error_context place;
        weft_context_push_index(&place, json_array_size(array));
        json_t *item = convert(child, depth + 1);
        weft_context_pop(&place);
        if (!item || !weft_json_stored(json_array_append_new(array, item)))
            return false;
    }
    return true;
}

static json_t *convert_container(xmlNode *element, int depth)
{
    bool has_keys = is(element, "dict");
    json_t *container = weft_json_made(has_keys ? json_object() : json_array());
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
    return ok ? weft_json_made(json_real(number)) : NULL;
}

static json_t *convert(xmlNode *element, int depth)
{
    if (!weft_check_xml_depth(element, depth))
        return NULL;
    if (is(element, "string"))
        return weft_xml_text(element);
    if (is(element, "integer") || is(element, "real"))
        return convert_number(element);
    if (is(element, "true") || is(element, "false"))
        return json_boolean(is(element, "true"));
    if (is(element, "dict") || is(element, "array"))
        return convert_container(element, depth);
    if (is(element, "data") || is(element, "date"))
        return json_null();
    weft_report(WEFT_ERROR_FORMAT,
                "line %ld: expected a value such as <string> or <real>, not <%.60s>",
                xmlGetLineNo(element), (const char *)element->name);
    return NULL;
}

json_t *weft_xml_plist_tree(xmlNode *plist)
{
    if (xmlChildElementCount(plist) == 1)
        return convert(xmlFirstElementChild(plist), 1);
    weft_report(WEFT_ERROR_FORMAT, "a <plist> must hold just one value, such as a <dict>");
    return NULL;
}

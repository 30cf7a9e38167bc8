/* Type checks for the values in a document, and their error messages. */
#include "fields.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool weft_value_mismatch(const json_t *value, const char *wanted)
{
    static const char *const found[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    if (json_is_string(value))
        return weft_fail(WEFT_ERROR_FORMAT, "expected %s, not the text \"%.60s\"", wanted,
                         json_string_value(value));
    if (json_is_array(value))
        return weft_fail(WEFT_ERROR_FORMAT, "expected %s, not an array of %zu", wanted,
                         json_array_size(value));
    return weft_fail(WEFT_ERROR_FORMAT, "expected %s, not %s", wanted, found[json_typeof(value)]);
}

bool weft_value_text(const json_t *value, const char **out)
{
    if (!json_is_string(value))
        return weft_value_mismatch(value, "a text");
    *out = json_string_value(value);
    return true;
}

bool weft_value_number(const json_t *value, float *out)
{
    double number = json_number_value(value);
    if (!json_is_number(value))
        return weft_value_mismatch(value, "a number");
    if (fabs(number) > FLT_MAX)
        return weft_fail(WEFT_ERROR_FORMAT, "%g is too large to be a finite float", number);
    *out = (float)number;
    return true;
}

bool weft_value_integer(const json_t *value, int low, int high, int *out)
{
    double number = json_number_value(value);
    if (!json_is_number(value))
        return weft_value_mismatch(value, "a whole number");
    if (number != floor(number) || number < low || number > high)
        return weft_fail(WEFT_ERROR_FORMAT,
                         "%.10g is out of range: expected a whole number from %d to %d", number,
                         low, high);
    *out = (int)number;
    return true;
}

bool weft_value_numbers(const json_t *value, float *out, size_t count)
{
    if (!json_is_array(value) || json_array_size(value) != count) {
        char wanted[48];
        (void)snprintf(wanted, sizeof wanted, "an array of %zu numbers", count);
        return weft_value_mismatch(value, wanted);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        weft_error_context location;
        weft_context_push_index(&location, i);
        ok = weft_value_number(json_array_get(value, i), &out[i]);
        weft_context_pop(&location);
    }
    return ok;
}

bool weft_value_choice(const json_t *value, const char *const *names, int *out)
{
    const char *text = "";
    if (!weft_value_text(value, &text))
        return false;
    char list[256] = "";
    for (int i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            *out = i;
            return true;
        }
        size_t length = strlen(list);
        (void)snprintf(list + length, sizeof list - length, "%s%s", i ? ", " : "", names[i]);
    }
    return weft_fail(WEFT_ERROR_FORMAT, "\"%.60s\" is not one of: %s", text, list);
}

bool weft_value_flip(const json_t *value, bool flip[2])
{
    for (size_t i = 0; i < 2; i++) {
        const json_t *item = json_array_get(value, i);
        if (json_array_size(value) != 2 || !(json_is_boolean(item) || json_is_number(item)))
            return weft_value_mismatch(value, "a pair such as [true, false]");
        flip[i] = json_is_true(item) || json_number_value(item) != 0;
    }
    return true;
}

json_t *weft_field(const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

bool weft_fields_require(const json_t *object, const char *const *keys)
{
    if (!json_is_object(object))
        return weft_value_mismatch(object, "an object");
    for (; *keys; keys++) {
        if (!weft_field(object, *keys))
            return weft_fail(WEFT_ERROR_FORMAT, "the key \"%s\" is missing", *keys);
    }
    return true;
}

/* The body of an accessor. `check` sees the member as `value`, with its key pushed as an error
 * context. */
#define WITH_MEMBER(check)                                                                         \
    json_t *value = weft_field(object, key);                                                       \
    weft_error_context location;                                                                   \
    weft_context_push_key(&location, key);                                                         \
    bool ok = !value || (check);                                                                   \
    weft_context_pop(&location);                                                                   \
    return ok

bool weft_field_with(const json_t *object, const char *key, weft_value_fn read, void *context)
{
    WITH_MEMBER(read(value, context));
}

static bool value_bool(const json_t *value, bool *out)
{
    *out = json_is_true(value);
    return json_is_boolean(value) || weft_value_mismatch(value, "true or false");
}

bool weft_field_bool(const json_t *object, const char *key, bool *out)
{
    WITH_MEMBER(value_bool(value, out));
}

bool weft_field_text(const json_t *object, const char *key, const char **out)
{
    WITH_MEMBER(weft_value_text(value, out));
}

bool weft_field_number(const json_t *object, const char *key, float *out)
{
    WITH_MEMBER(weft_value_number(value, out));
}

bool weft_field_integer(const json_t *object, const char *key, int low, int high, int *out)
{
    WITH_MEMBER(weft_value_integer(value, low, high, out));
}

bool weft_field_numbers(const json_t *object, const char *key, float *out, size_t count)
{
    WITH_MEMBER(weft_value_numbers(value, out, count));
}

bool weft_field_vec2(const json_t *object, const char *key, weft_vec2 *out)
{
    float numbers[2] = {out->x, out->y};
    bool ok = weft_field_numbers(object, key, numbers, 2);
    *out = (weft_vec2){numbers[0], numbers[1]};
    return ok;
}

bool weft_field_parse(const json_t *object, const char *key, float *out, size_t count)
{
    const char *text = "";
    WITH_MEMBER(weft_value_text(value, &text) &&
                weft_parse_numbers(text, "{}," WEFT_WHITESPACE, out, count));
}

bool weft_field_choice(const json_t *object, const char *key, const char *const *names, int *out)
{
    WITH_MEMBER(weft_value_choice(value, names, out));
}

bool weft_value_each(json_t *container, unsigned containers, weft_item_fn read, void *context)
{
    if (!(containers & WEFT_IN_ARRAY && json_is_array(container)) &&
        !(containers & WEFT_IN_OBJECT && json_is_object(container)))
        return weft_value_mismatch(container,
                                   containers & WEFT_IN_ARRAY ? "an array" : "an object");
    bool ok = true;
    weft_error_context location;
    for (size_t i = 0; ok && i < json_array_size(container); i++) {
        weft_context_push_index(&location, i);
        ok = read(json_array_get(container, i), NULL, context);
        weft_context_pop(&location);
    }
    for (void *member = json_object_iter(container); ok && member;
         member = json_object_iter_next(container, member)) {
        weft_context_push_key(&location, json_object_iter_key(member));
        ok = read(json_object_iter_value(member), json_object_iter_key(member), context);
        weft_context_pop(&location);
    }
    return ok;
}

bool weft_field_each(const json_t *object, const char *key, unsigned containers, weft_item_fn read,
                     void *context)
{
    WITH_MEMBER(weft_value_each(value, containers, read, context));
}

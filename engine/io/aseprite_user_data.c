/* Converts a chunk of Aseprite's user data into a JSON object: its "text", its "color" as
 * "#aarrggbb", and the typed properties that scripts have set. Those of extensions are left out. */
#include "aseprite.h"

#include <math.h>

enum {
    MAX_DEPTH = 32
};

enum {
    BOOLEAN = 1,
    INT8,
    UINT64 = 9,
    FIXED,
    FLOAT,
    DOUBLE,
    STRING,
    POINT,
    SIZE,
    RECT,
    VECTOR,
    MAP,
    UUID
};

static json_t *read_value(weft_byte_reader *bytes, int type, int depth);

/* Takes ownership of `value`, which is NULL after a report. A NULL key appends to an array. */
static bool put(json_t *container, const char *key, json_t *value)
{
    return value && weft_json_check_result(key ? json_object_set_new(container, key, value)
                                               : json_array_append_new(container, value));
}

static json_t *keep_if(json_t *value, bool ok)
{
    if (!ok)
        json_decref(value);
    return ok ? value : NULL;
}

static uint64_t read_bits(weft_byte_reader *bytes, int size)
{
    uint64_t bits = 0;
    for (int i = 0; i < size; i++)
        bits |= (uint64_t)weft_read_u8(bytes) << 8 * i;
    return bits;
}

/* The integer types come in pairs of rising size, with the signed one first. */
static double read_number(weft_byte_reader *bytes, int type)
{
    int size = type <= UINT64 ? 1 << (type - INT8) / 2 : type == DOUBLE ? 8 : 4;
    union {
        uint64_t bits;
        double number;
    } wide = {read_bits(bytes, size)};
    union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)wide.bits};
    if (type == FLOAT || type == DOUBLE)
        return type == FLOAT ? (double)narrow.number : wide.number;
    if (type == FIXED)
        return (int32_t)narrow.bits / 65536.0;
    uint64_t sign = (type - INT8) % 2 ? 0 : wide.bits & (uint64_t)1 << (8 * size - 1);
    return sign ? -(double)(2 * sign - wide.bits) : (double)wide.bits;
}

static json_t *read_integers(weft_byte_reader *bytes, const char *const *keys, int count)
{
    json_t *object = weft_json_check_value(json_object());
    bool ok = object != NULL;
    for (int i = 0; ok && i < count; i++)
        ok = put(object, keys[i],
                 weft_json_check_value(json_real((int32_t)weft_read_u32_le(bytes))));
    return keep_if(object, ok);
}

static json_t *read_vector(weft_byte_reader *bytes, int depth)
{
    uint32_t count = weft_read_u32_le(bytes);
    int type = weft_read_u16_le(bytes);
    json_t *array = weft_json_check_value(json_array());
    bool ok = array != NULL;
    for (; ok && count > 0 && !bytes->overran; count--)
        ok = put(array, NULL, read_value(bytes, type ? type : weft_read_u16_le(bytes), depth + 1));
    return keep_if(array, ok);
}

static json_t *read_map(weft_byte_reader *bytes, int depth)
{
    json_t *object = weft_json_check_value(json_object());
    bool ok = object != NULL;
    for (uint32_t count = weft_read_u32_le(bytes); ok && count > 0 && !bytes->overran; count--) {
        json_t *name = weft_aseprite_read_string(bytes);
        ok = name && put(object, json_string_value(name),
                         read_value(bytes, weft_read_u16_le(bytes), depth + 1));
        json_decref(name);
    }
    return keep_if(object, ok);
}

static json_t *read_value(weft_byte_reader *bytes, int type, int depth)
{
    static const char *const rect_keys[] = {"x", "y", "width", "height"};
    if (bytes->overran)
        return json_null();
    if (depth > MAX_DEPTH || type < BOOLEAN || type > UUID) {
        weft_report(WEFT_ERROR_FORMAT,
                    "user data has a property of an unknown type, or nests more than %d deep",
                    MAX_DEPTH);
        return NULL;
    }
    if (type == BOOLEAN)
        return json_boolean(weft_read_u8(bytes));
    if (type <= DOUBLE) {
        double number = read_number(bytes, type);
        return isfinite(number) ? weft_json_check_value(json_real(number)) : json_null();
    }
    if (type == STRING)
        return weft_aseprite_read_string(bytes);
    if (type <= RECT)
        return read_integers(bytes, rect_keys + (type == SIZE ? 2 : 0), type == RECT ? 4 : 2);
    if (type != UUID)
        return type == VECTOR ? read_vector(bytes, depth) : read_map(bytes, depth);
    uint32_t words[4];
    for (int i = 0; i < 4; i++)
        words[i] = weft_read_u32_be(bytes);
    return weft_json_check_value(json_sprintf("%08x-%04x-%04x-%04x-%04x%08x", words[0],
                                              words[1] >> 16, words[1] & 0xFFFF, words[2] >> 16,
                                              words[2] & 0xFFFF, words[3]));
}

static bool read_properties(weft_byte_reader *chunk, json_t *object)
{
    weft_read_u32_le(chunk); /* their size */
    bool ok = true;
    for (uint32_t count = weft_read_u32_le(chunk); ok && count > 0 && !chunk->overran; count--) {
        bool is_of_extension = weft_read_u32_le(chunk) != 0;
        json_t *map = read_map(chunk, 0);
        ok = map && (is_of_extension || weft_json_check_result(json_object_update(object, map)));
        json_decref(map);
    }
    return ok;
}

json_t *weft_aseprite_read_user_data(weft_byte_reader *chunk)
{
    uint32_t flags = weft_read_u32_le(chunk);
    json_t *object = weft_json_check_value(json_object());
    bool ok = object && (!(flags & 1) || put(object, "text", weft_aseprite_read_string(chunk)));
    if (ok && flags & 2) {
        uint32_t rgba = weft_read_u32_be(chunk);
        ok = put(object, "color",
                 weft_json_check_value(json_sprintf("#%02x%06x", rgba & 0xFF, rgba >> 8)));
    }
    return keep_if(object, ok && (!(flags & 4) || read_properties(chunk, object)));
}

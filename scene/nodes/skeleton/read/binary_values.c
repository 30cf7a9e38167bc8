/* Reads the primitive values of a binary export, with bounds checks. */
#include "binary.h"

#include <math.h>

bool weft_binary_ok(weft_binary_reader *r)
{
    if (r->cursor.overran && !r->failed)
        weft_report(WEFT_ERROR_FORMAT, "the file is cut short after %zu bytes",
                    weft_byte_reader_offset(&r->cursor));
    r->failed |= r->cursor.overran;
    return !r->failed;
}

float weft_binary_read_float(weft_binary_reader *r)
{
    uint32_t bits = weft_read_u32_be(&r->cursor);
    float value;
    memcpy(&value, &bits, sizeof value);
    if (isfinite(value))
        return value;
    (void)WEFT_BUILD(r, weft_fail(WEFT_ERROR_FORMAT, "byte %zu: a number is not finite",
                                  weft_byte_reader_offset(&r->cursor) - sizeof bits));
    return 0;
}

void weft_binary_read_floats(weft_binary_reader *r, float *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = weft_binary_read_float(r);
}

float weft_binary_read_float_if(weft_binary_reader *r, bool is_present, float otherwise)
{
    return is_present ? weft_binary_read_float(r) : otherwise;
}

uint32_t weft_binary_check_index(weft_binary_reader *r, uint32_t value, uint32_t bound,
                                 const char *what)
{
    if (value < bound)
        return value;
    (void)WEFT_BUILD(r,
                     weft_fail(WEFT_ERROR_FORMAT, "byte %zu: %s %u is out of range: there are %u",
                               weft_byte_reader_offset(&r->cursor) - 1, what, value, bound));
    return 0;
}

uint32_t weft_binary_read_index(weft_binary_reader *r, uint32_t bound, const char *what)
{
    return weft_binary_check_index(r, weft_binary_read_varint(r), bound, what);
}

uint32_t weft_binary_read_constraint(weft_binary_reader *r, weft_constraint_kind kind)
{
    weft_table_range all = r->def->kinds[kind];
    return weft_constraint_block(r->def,
                                 all.first + weft_binary_read_index(r, all.count, "constraint"));
}

uint32_t weft_binary_check_count(weft_binary_reader *r, uint32_t count, size_t item_size)
{
    return WEFT_BUILD(r, count <= weft_bytes_left(&r->cursor) / item_size ||
                             weft_fail(WEFT_ERROR_FORMAT,
                                       "byte %zu: a count of %u runs past the end; the file is cut "
                                       "short or damaged",
                                       weft_byte_reader_offset(&r->cursor) - 1, count))
               ? count
               : 0;
}

uint32_t weft_binary_read_count(weft_binary_reader *r, size_t item_size)
{
    return weft_binary_check_count(r, weft_binary_read_varint(r), item_size);
}

const char *weft_binary_read_text(weft_binary_reader *r)
{
    uint32_t size = weft_binary_read_varint(r);
    if (!size)
        return NULL;
    const char *bytes = (const char *)weft_read_bytes(&r->cursor, size - 1), *text = NULL;
    return WEFT_BUILD(r, text = weft_def_copy_text(r->def, bytes, size - 1)) ? text : "";
}

const char *weft_binary_read_reference(weft_binary_reader *r)
{
    if (r->version < 38)
        return weft_binary_read_text(r);
    uint32_t number = weft_binary_read_index(r, r->string_count + 1, "string");
    return number ? r->strings[number - 1] : NULL;
}

const char *weft_name_or_blank(const char *text)
{
    return text ? text : "";
}

void weft_binary_read_color(weft_binary_reader *r, float *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = (float)weft_binary_read_byte(r) / 255;
}

void weft_binary_read_mixes(weft_binary_reader *r, float *out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool is_y = i == WEFT_PROPERTY(transform.y) || i == WEFT_PROPERTY(transform.scale_y);
        out[i] = is_y && r->version < 40 ? out[i - 1] : weft_binary_read_float(r);
    }
}

void weft_binary_read_ik_flags(weft_binary_reader *r, float *properties)
{
    properties[WEFT_PROPERTY(ik.bend)] = weft_binary_read_byte(r) & 0x80 ? -1 : 1;
    properties[WEFT_PROPERTY(ik.compress)] = (float)(r->version >= 37 && weft_binary_read_bool(r));
    properties[WEFT_PROPERTY(ik.stretch)] = (float)(r->version >= 37 && weft_binary_read_bool(r));
}

void weft_binary_read_list(weft_binary_reader *r, const char *key,
                           void (*read)(weft_binary_reader *r))
{
    weft_error_context list, item;
    weft_context_push_key(&list, key);
    for (uint32_t i = 0, count = weft_binary_read_count(r, 1); i < count && !r->failed; i++) {
        weft_context_push_index(&item, i);
        read(r);
        (void)weft_binary_ok(r);
        weft_context_pop(&item);
    }
    weft_context_pop(&list);
}

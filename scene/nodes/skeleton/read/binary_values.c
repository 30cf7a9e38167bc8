/* The kinds of value in a binary export. */
#include "binary.h"

#include <math.h>

bool weft_reader_is_sound(weft_binary_reader *r)
{
    if (r->cursor.overran && !r->failed)
        weft_report(WEFT_ERROR_FORMAT, "the file is cut short after %zu bytes",
                    weft_byte_reader_offset(&r->cursor));
    r->failed |= r->cursor.overran;
    return !r->failed;
}

float weft_take_float(weft_binary_reader *r)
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

void weft_take_floats(weft_binary_reader *r, float *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = weft_take_float(r);
}

float weft_take_float_if(weft_binary_reader *r, bool is_present, float otherwise)
{
    return is_present ? weft_take_float(r) : otherwise;
}

uint32_t weft_bounded(weft_binary_reader *r, uint32_t value, uint32_t bound, const char *what)
{
    if (value < bound)
        return value;
    (void)WEFT_BUILD(r,
                     weft_fail(WEFT_ERROR_FORMAT, "byte %zu: %s %u is out of range: there are %u",
                               weft_byte_reader_offset(&r->cursor) - 1, what, value, bound));
    return 0;
}

uint32_t weft_take_index(weft_binary_reader *r, uint32_t bound, const char *what)
{
    return weft_bounded(r, weft_take_varint(r), bound, what);
}

uint32_t weft_take_constraint(weft_binary_reader *r, weft_constraint_kind kind)
{
    weft_span_of all = r->rig->kinds[kind];
    return weft_constraint_row(r->rig, all.first + weft_take_index(r, all.count, "constraint"));
}

uint32_t weft_fitting(weft_binary_reader *r, uint32_t count, size_t item_size)
{
    return WEFT_BUILD(r, count <= weft_bytes_left(&r->cursor) / item_size ||
                             weft_fail(WEFT_ERROR_FORMAT,
                                       "byte %zu: a count of %u runs past the end; the file is cut "
                                       "short or damaged",
                                       weft_byte_reader_offset(&r->cursor) - 1, count))
               ? count
               : 0;
}

uint32_t weft_take_count(weft_binary_reader *r, size_t item_size)
{
    return weft_fitting(r, weft_take_varint(r), item_size);
}

const char *weft_take_text(weft_binary_reader *r)
{
    uint32_t size = weft_take_varint(r);
    if (!size)
        return NULL;
    const char *bytes = (const char *)weft_read_bytes(&r->cursor, size - 1), *text = NULL;
    return WEFT_BUILD(r, text = weft_rig_copy_text(r->rig, bytes, size - 1)) ? text : "";
}

const char *weft_take_reference(weft_binary_reader *r)
{
    if (r->version < 38)
        return weft_take_text(r);
    uint32_t number = weft_take_index(r, r->string_count + 1, "string");
    return number ? r->strings[number - 1] : NULL;
}

const char *weft_name_or_blank(const char *text)
{
    return text ? text : "";
}

void weft_take_color(weft_binary_reader *r, float *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = (float)weft_take_byte(r) / 255;
}

void weft_take_mixes(weft_binary_reader *r, float *out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool is_y = i == WEFT_CELL(transform.y) || i == WEFT_CELL(transform.scale_y);
        out[i] = is_y && r->version < 40 ? out[i - 1] : weft_take_float(r);
    }
}

void weft_take_ik_choices(weft_binary_reader *r, float *cells)
{
    cells[WEFT_CELL(ik.bend)] = weft_take_byte(r) & 0x80 ? -1 : 1;
    cells[WEFT_CELL(ik.compress)] = (float)(r->version >= 37 && weft_take_bool(r));
    cells[WEFT_CELL(ik.stretch)] = (float)(r->version >= 37 && weft_take_bool(r));
}

void weft_take_list(weft_binary_reader *r, const char *key, void (*read)(weft_binary_reader *r))
{
    weft_error_context list, item;
    weft_context_push_key(&list, key);
    for (uint32_t i = 0, count = weft_take_count(r, 1); i < count && !r->failed; i++) {
        weft_context_push_index(&item, i);
        read(r);
        (void)weft_reader_is_sound(r);
        weft_context_pop(&item);
    }
    weft_context_pop(&list);
}

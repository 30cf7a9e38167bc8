/* What the parts of the binary reader share. The first error is reported and is sticky: from then
 * on every count is 0 and every string is empty. So a reader only has to call weft_binary_ok()
 * before it uses an index. */
#ifndef SCENE_NODES_SKELETON_READ_BINARY_H
#define SCENE_NODES_SKELETON_READ_BINARY_H

#include "reader.h"

#include "engine/base/byte_reader.h"

#include <string.h>

typedef struct weft_binary_reader {
    weft_def_builder *builder;
    weft_skeleton_def *def;
    weft_byte_reader cursor;
    int version;
    bool has_nonessential, failed;
    const char **strings;
    uint32_t string_count;
} weft_binary_reader;

/* Whether nothing has gone wrong. Reports a read past the end. */
bool weft_binary_ok(weft_binary_reader *r);

/* Evaluates a builder call, unless an error has occurred. It is false if one has by its end. */
#define WEFT_BUILD(r, step) (!((r)->failed = !weft_binary_ok(r) || !(step)))

static inline uint8_t weft_binary_read_byte(weft_binary_reader *r)
{
    return weft_read_u8(&r->cursor);
}

static inline bool weft_binary_read_bool(weft_binary_reader *r)
{
    return weft_binary_read_byte(r) != 0;
}

static inline uint32_t weft_binary_read_varint(weft_binary_reader *r)
{
    uint32_t value = 0, byte = 0x80;
    for (int shift = 0; shift < 35 && byte & 0x80; shift += 7) {
        byte = weft_binary_read_byte(r);
        value |= (byte & 0x7F) << shift;
    }
    return value;
}

static inline int weft_binary_read_zigzag(weft_binary_reader *r)
{
    uint32_t bits = weft_binary_read_varint(r);
    return (int)((bits >> 1) ^ (0 - (bits & 1)));
}

static inline void weft_binary_skip(weft_binary_reader *r, size_t size)
{
    (void)weft_read_bytes(&r->cursor, size);
}

/* These fail on a value that is not finite. */
void weft_binary_read_floats(weft_binary_reader *r, float *out, size_t count);
float weft_binary_read_float(weft_binary_reader *r);
float weft_binary_read_float_if(weft_binary_reader *r, bool is_present, float otherwise);

/* Returns `value` if it is below `bound`. Otherwise it reports an error that names `what`, and
 * returns 0. */
uint32_t weft_binary_check_index(weft_binary_reader *r, uint32_t value, uint32_t bound,
                                 const char *what);
uint32_t weft_binary_read_index(weft_binary_reader *r, uint32_t bound, const char *what);
uint32_t weft_binary_read_constraint(weft_binary_reader *r, weft_constraint_kind kind);

/* Returns `count` if the rest of the file has room for that many items of at least `item_size`
 * bytes. Otherwise it reports an error, and returns 0. */
uint32_t weft_binary_check_count(weft_binary_reader *r, uint32_t count, size_t item_size);
uint32_t weft_binary_read_count(weft_binary_reader *r, size_t item_size);

/* These return a string in the arena, or NULL where the file has none. A reference is an index into
 * the string table from 3.8 on. weft_name_or_blank() replaces NULL with "". */
const char *weft_binary_read_text(weft_binary_reader *r);
const char *weft_binary_read_reference(weft_binary_reader *r);
const char *weft_name_or_blank(const char *text);

/* A byte for each channel. */
void weft_binary_read_color(weft_binary_reader *r, float *out, size_t count);

/* The first `count` of the six mixes. */
void weft_binary_read_mixes(weft_binary_reader *r, float *out, size_t count);

/* Reads the bend direction and the compress and stretch flags, as they are stored before 4.2. */
void weft_binary_read_ik_flags(weft_binary_reader *r, float *properties);

/* Calls `read` for each item of a list, with the key and the index as the context of errors. */
void weft_binary_read_list(weft_binary_reader *r, const char *key,
                           void (*read)(weft_binary_reader *r));

void weft_read_binary_skins(weft_binary_reader *r);
void weft_read_binary_animation(weft_binary_reader *r);

#endif

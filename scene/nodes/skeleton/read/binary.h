/* What the parts of the binary reader share. The first failure is reported and remembered. From
 * then on every count is 0 and every text is empty, so a reader need only ask
 * weft_reader_is_sound() before it uses an index. */
#ifndef SCENE_NODES_SKELETON_READ_BINARY_H
#define SCENE_NODES_SKELETON_READ_BINARY_H

#include "reading.h"

#include "engine/base/byte_reader.h"

#include <string.h>

typedef struct weft_binary_reader {
    weft_builder *builder;
    weft_rig *rig;
    weft_byte_reader cursor;
    int version;
    bool has_extras, failed;
    const char **strings;
    uint32_t string_count;
} weft_binary_reader;

/* Whether nothing has gone wrong. Reports a read past the end. */
bool weft_reader_is_sound(weft_binary_reader *r);

/* Runs a step of the builder, unless something has gone wrong. False if anything has by then. */
#define WEFT_BUILD(r, step) (!((r)->failed = !weft_reader_is_sound(r) || !(step)))

static inline uint8_t weft_take_byte(weft_binary_reader *r)
{
    return weft_read_u8(&r->cursor);
}

static inline bool weft_take_bool(weft_binary_reader *r)
{
    return weft_take_byte(r) != 0;
}

static inline uint32_t weft_take_varint(weft_binary_reader *r)
{
    uint32_t value = 0, byte = 0x80;
    for (int shift = 0; shift < 35 && byte & 0x80; shift += 7) {
        byte = weft_take_byte(r);
        value |= (byte & 0x7F) << shift;
    }
    return value;
}

static inline int weft_take_zigzag(weft_binary_reader *r)
{
    uint32_t bits = weft_take_varint(r);
    return (int)((bits >> 1) ^ (0 - (bits & 1)));
}

static inline void weft_skip(weft_binary_reader *r, size_t size)
{
    (void)weft_read_bytes(&r->cursor, size);
}

/* These refuse what is not finite. */
void weft_take_floats(weft_binary_reader *r, float *out, size_t count);
float weft_take_float(weft_binary_reader *r);
float weft_take_float_if(weft_binary_reader *r, bool is_present, float otherwise);

/* `value` if it is below `bound`, and otherwise 0 after a failure that names `what`. */
uint32_t weft_bounded(weft_binary_reader *r, uint32_t value, uint32_t bound, const char *what);
uint32_t weft_take_index(weft_binary_reader *r, uint32_t bound, const char *what);
uint32_t weft_take_constraint(weft_binary_reader *r, weft_constraint_kind kind);

/* `count` if the rest of the file has room for so many items of at least `item_size` bytes. */
uint32_t weft_fitting(weft_binary_reader *r, uint32_t count, size_t item_size);
uint32_t weft_take_count(weft_binary_reader *r, size_t item_size);

/* Texts in the arena, or NULL where the file has none. A name is never NULL. */
const char *weft_take_text(weft_binary_reader *r);
const char *weft_take_reference(weft_binary_reader *r);
const char *weft_name_or_blank(const char *text);

/* A byte for each channel. */
void weft_take_color(weft_binary_reader *r, float *out, size_t count);

/* The first `count` of the six mixes. */
void weft_take_mixes(weft_binary_reader *r, float *out, size_t count);

/* The bend, and whether to compress and to stretch, as they are before 4.2. */
void weft_take_ik_choices(weft_binary_reader *r, float *cells);

/* Calls `read` for each item of a list, with its place entered. */
void weft_take_list(weft_binary_reader *r, const char *key, void (*read)(weft_binary_reader *r));

void weft_read_binary_skins(weft_binary_reader *r);
void weft_read_binary_animation(weft_binary_reader *r);

#endif

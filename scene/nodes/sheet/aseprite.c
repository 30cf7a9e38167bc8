/* Reads Aseprite's tags as animations, and its slices as frames. */
#include "json_sheet.h"

#include "engine/math/affine.h"

typedef struct reader {
    weft_sheet_data *data;
    uint32_t first_frame;
    int last; /* frame of the file */
} reader;

enum {
    REVERSE = 1 << 0,
    PING_PONG = 1 << 1
};

static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse",
                                         NULL};

/* Aseprite writes the count as text. */
static bool read_repeat(json_t *value, void *context)
{
    float count = 0;
    if (!(json_is_string(value) ? weft_parse_numbers(json_string_value(value), " ", &count, 1)
                                : weft_value_number(value, &count)))
        return false;
    if (count < 0 || count > UINT16_MAX)
        return weft_fail(WEFT_ERROR_FORMAT, "a tag repeats from 0 to %d times", UINT16_MAX);
    *(int *)context = (int)count;
    return true;
}

/* A ping-pong does not repeat the frames at which it turns, and counts each way as one repeat. */
static bool add_steps(const reader *r, int from, int to, int direction, int repeats)
{
    int span = to - from;
    bool turns = direction & PING_PONG && span > 0;
    int64_t count = !turns ? span + 1 : repeats ? (int64_t)repeats * span + 1 : 2 * (int64_t)span;
    weft_array_last(&r->data->animations)->loops = turns && repeats ? 1 : repeats;
    for (int64_t i = 0; i < count; i++) {
        int along = (int)(turns ? i % (2 * (int64_t)span) : i);
        along = along > span ? 2 * span - along : along;
        uint32_t frame =
            r->first_frame + (uint32_t)(direction & REVERSE ? to - along : from + along);
        if (!weft_sheet_add_step(r->data, frame, NULL, WEFT_NO_DURATION))
            return false;
    }
    return true;
}

static bool read_tag(json_t *item, const char *name, void *context)
{
    const reader *r = context;
    int from = 0, to = 0, direction = 0, repeats = 0;
    return WEFT_REQUIRE(item, "name", "from", "to") && weft_field_text(item, "name", &name) &&
           weft_field_integer(item, "from", 0, r->last, &from) &&
           weft_field_integer(item, "to", from, r->last, &to) &&
           weft_field_choice(item, "direction", directions, &direction) &&
           weft_field_with(item, "repeat", read_repeat, &repeats) &&
           weft_sheet_add_animation(r->data, name, 0, false) &&
           add_steps(r, from, to, direction, repeats);
}

/* The part of an upright frame that lies within `bounds`. */
static weft_sheet_frame_data cut_out(const weft_sheet_data *data,
                                     const weft_sheet_frame_data *whole, weft_rect bounds)
{
    weft_rect kept = whole->trimmed;
    float left = weft_clamp(bounds.x, kept.x, kept.x + kept.width);
    float top = weft_clamp(bounds.y, kept.y, kept.y + kept.height);
    float right = fminf(bounds.x + bounds.width, kept.x + kept.width);
    float bottom = fminf(bounds.y + bounds.height, kept.y + kept.height);
    weft_sheet_frame_data slice = weft_sheet_plain_frame(data, bounds);
    slice.page = whole->page;
    slice.corner = (weft_vec2){whole->corner.x + left - kept.x, whole->corner.y + top - kept.y};
    slice.trimmed = (weft_rect){left - bounds.x, top - bounds.y, fmaxf(right - left, 0),
                                fmaxf(bottom - top, 0)};
    return slice;
}

/* As it stands at its first key. */
static bool read_slice(json_t *item, const char *name, void *context)
{
    const reader *r = context;
    const json_t *key = json_array_get(weft_field(item, "keys"), 0);
    int number = 0;
    weft_rect bounds = {0};
    if (!key || r->last < 0)
        return true;
    if (!WEFT_REQUIRE(item, "name") || !weft_field_text(item, "name", &name) ||
        !WEFT_REQUIRE(key, "bounds") || !weft_field_integer(key, "frame", 0, INT32_MAX, &number) ||
        !weft_field_xywh(key, "bounds", &bounds))
        return false;
    weft_vec2 pivot = {bounds.width / 2, bounds.height / 2};
    if (!weft_field_xy(key, "pivot", &pivot))
        return false;
    if (number > r->last || bounds.width == 0 || bounds.height == 0)
        return true; /* its frame was not exported, or it is switched off there */
    weft_sheet_frame_data slice =
        cut_out(r->data, &r->data->frames.items[r->first_frame + (uint32_t)number], bounds);
    slice.pivot = (weft_vec2){pivot.x / bounds.width, pivot.y / bounds.height};
    return weft_field_xywh(key, "center", &slice.middle) &&
           weft_sheet_add_frame(r->data, name, slice);
}

bool weft_read_aseprite_meta(weft_sheet_data *data, const json_t *meta, uint32_t first_frame)
{
    reader r = {data, first_frame, (int)(data->frames.count - first_frame) - 1};
    return weft_field_each(meta, "frameTags", WEFT_IN_ARRAY, read_tag, &r) &&
           weft_field_each(meta, "slices", WEFT_IN_ARRAY, read_slice, &r);
}

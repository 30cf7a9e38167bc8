/* Turns Aseprite's tags into animations, and its slices into frames. */
#include "readers.h"

#include "engine/math/affine.h"

enum {
    REVERSE = 1 << 0,
    PING_PONG = 1 << 1
};

bool weft_sheet_name_properties(weft_sheet_data *data, const char *name, json_t *user_data)
{
    uint32_t index = 0;
    return !json_object_size(user_data) ||
           (weft_sheet_add_properties(data, user_data, &index) &&
            weft_sheet_add_name(data, &data->property_names, name, index));
}

/* A ping-pong does not repeat the frame at which it reverses, and each direction counts as one
 * repeat. */
bool weft_sheet_add_tag(weft_sheet_data *data, const weft_aseprite_tag *tag)
{
    int span = tag->to - tag->from;
    bool ping_pongs = tag->direction & PING_PONG && span > 0;
    int64_t count = !ping_pongs    ? span + 1
                    : tag->repeats ? (int64_t)tag->repeats * span + 1
                                   : 2 * (int64_t)span;
    bool ok = weft_sheet_add_animation(data, tag->name,
                                       ping_pongs && tag->repeats ? 1 : tag->repeats, false);
    for (int64_t i = 0; ok && i < count; i++) {
        int offset = (int)(ping_pongs ? i % (2 * (int64_t)span) : i);
        offset = offset > span ? 2 * span - offset : offset;
        int frame = tag->direction & REVERSE ? tag->to - offset : tag->from + offset;
        ok = weft_sheet_add_step(data, (uint32_t)frame, NULL, WEFT_NO_DURATION);
    }
    return ok && weft_sheet_name_properties(data, tag->name, tag->user_data);
}

/* The part of an upright frame that lies within `bounds`. */
static weft_sheet_frame_data crop_frame(const weft_sheet_data *data,
                                        const weft_sheet_frame_data *frame, weft_rect bounds)
{
    weft_rect trimmed = frame->trimmed;
    float left = weft_clamp(bounds.x, trimmed.x, trimmed.x + trimmed.width);
    float top = weft_clamp(bounds.y, trimmed.y, trimmed.y + trimmed.height);
    float right = fminf(bounds.x + bounds.width, trimmed.x + trimmed.width);
    float bottom = fminf(bounds.y + bounds.height, trimmed.y + trimmed.height);
    weft_sheet_frame_data slice = weft_sheet_default_frame(data, bounds);
    slice.page = frame->page;
    slice.corner =
        (weft_vec2){frame->corner.x + left - trimmed.x, frame->corner.y + top - trimmed.y};
    slice.trimmed = (weft_rect){left - bounds.x, top - bounds.y, fmaxf(right - left, 0),
                                fmaxf(bottom - top, 0)};
    return slice;
}

static bool add_slice_frame(weft_sheet_data *data, const char *name, const weft_slice_key *key,
                            json_t *user_data)
{
    weft_sheet_frame_data slice = crop_frame(data, &data->frames.items[key->frame], key->bounds);
    slice.pivot = (weft_vec2){key->pivot.x / key->bounds.width, key->pivot.y / key->bounds.height};
    slice.middle = key->center;
    return (!user_data || weft_sheet_add_properties(data, user_data, &slice.properties)) &&
           weft_sheet_add_frame(data, name, slice);
}

bool weft_sheet_add_slice(weft_sheet_data *data, const char *name, uint32_t first_key,
                          uint32_t end_frame, json_t *user_data)
{
    weft_sheet_slice slice = {first_key, data->slice_keys.count - first_key, end_frame};
    if (!weft_array_push(&data->slices, slice) ||
        !weft_sheet_add_name(data, &data->slice_names, name, data->slices.count - 1) ||
        !weft_sheet_name_properties(data, name, user_data))
        return false;
    for (uint32_t i = first_key; i < data->slice_keys.count; i++) {
        const weft_slice_key *key = &data->slice_keys.items[i];
        if (key->frame < end_frame && key->bounds.width != 0 && key->bounds.height != 0)
            return add_slice_frame(data, name, key, user_data);
    }
    return true;
}

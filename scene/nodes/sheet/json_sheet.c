/* Reads the JSON that TexturePacker and Aseprite share, in which the frames are a hash or an array,
 * on one page or several. It also reads the tags and slices that only Aseprite writes. */
#include "readers.h"

#include "engine/math/affine.h"
#include "engine/math/tint.h"

static bool read_point(json_t *value, void *context)
{
    weft_vec2 *point = context;
    return WEFT_REQUIRE(value, "x", "y") && weft_field_number(value, "x", &point->x) &&
           weft_field_number(value, "y", &point->y);
}

static bool read_size(json_t *value, void *context)
{
    weft_vec2 *size = context;
    return WEFT_REQUIRE(value, "w", "h") && weft_field_number(value, "w", &size->x) &&
           weft_field_number(value, "h", &size->y);
}

static bool read_rect(json_t *value, void *context)
{
    weft_vec2 corner = {0}, size = {0};
    bool ok = read_point(value, &corner) && read_size(value, &size);
    *(weft_rect *)context = (weft_rect){corner.x, corner.y, size.x, size.y};
    return ok;
}

/* Reads a member of the form {"x": 1, "y": 2}. */
static bool field_xy(const json_t *object, const char *key, weft_vec2 *out)
{
    return weft_field_with(object, key, read_point, out);
}

/* Reads a member that also has "w" and "h". */
static bool field_xywh(const json_t *object, const char *key, weft_rect *out)
{
    return weft_field_with(object, key, read_rect, out);
}

typedef struct polygon_reader {
    weft_sheet_data *data;
    uint32_t next_uv;
} polygon_reader;

static bool read_position(json_t *item, const char *name, void *context)
{
    (void)name;
    float xy[2];
    return weft_value_numbers(item, xy, 2) &&
           weft_array_push(&((polygon_reader *)context)->data->vertices,
                           (weft_vertex){{xy[0], xy[1]}, .color = WEFT_WHITE});
}

static bool read_uv(json_t *item, const char *name, void *context)
{
    (void)name;
    polygon_reader *p = context;
    float uv[2];
    if (!weft_value_numbers(item, uv, 2))
        return false;
    p->data->vertices.items[p->next_uv++].uv = (weft_vec2){uv[0], uv[1]};
    return true;
}

static bool read_triangle(json_t *item, const char *name, void *context)
{
    (void)name;
    if (json_array_size(item) != 3)
        return weft_value_mismatch(item, "an array of 3 indices");
    for (size_t i = 0; i < 3; i++) {
        int index;
        if (!weft_value_integer(json_array_get(item, i), 0, INT32_MAX, &index) ||
            !weft_array_push(&((polygon_reader *)context)->data->indices, (uint32_t)index))
            return false;
    }
    return true;
}

static bool read_polygon(weft_sheet_data *data, const json_t *item)
{
    polygon_reader p = {data, data->vertices.count};
    if (json_array_size(weft_field(item, "vertices")) !=
        json_array_size(weft_field(item, "verticesUV")))
        return weft_fail(WEFT_ERROR_FORMAT, "vertices and verticesUV must be equally long");
    return weft_field_each(item, "vertices", WEFT_IN_ARRAY, read_position, &p) &&
           weft_field_each(item, "verticesUV", WEFT_IN_ARRAY, read_uv, &p) &&
           weft_field_each(item, "triangles", WEFT_IN_ARRAY, read_triangle, &p);
}

static bool read_frame(json_t *item, const char *name, void *context)
{
    weft_sheet_data *data = context;
    weft_rect rect = {0};
    if (!WEFT_REQUIRE(item, "frame", name ? NULL : "filename") ||
        !field_xywh(item, "frame", &rect) || (!name && !weft_field_text(item, "filename", &name)))
        return false;

    weft_sheet_frame_data frame = weft_sheet_default_frame(data, rect);
    weft_vec2 offset = {0};
    bool rotated = false;
    float milliseconds = WEFT_NO_DURATION;
    if (!weft_field_bool(item, "rotated", &rotated) ||
        !field_xy(item, "spriteSourceSize", &offset) ||
        !weft_field_with(item, "sourceSize", read_size, &frame.size) ||
        !field_xy(item, "pivot", &frame.pivot) || !field_xy(item, "anchor", &frame.pivot) ||
        !field_xywh(item, "scale9Borders", &frame.middle) ||
        !weft_field_duration(item, "duration", &milliseconds))
        return false;
    frame.rotation = rotated ? WEFT_PACKED_CLOCKWISE : WEFT_PACKED_UPRIGHT;
    frame.trimmed.x = offset.x;
    frame.trimmed.y = offset.y;
    frame.seconds = milliseconds < 0 ? WEFT_NO_DURATION : milliseconds / 1000;
    return read_polygon(data, item) && weft_sheet_add_frame(data, name, frame);
}

/* `header` is the object that names the image. */
static bool read_page(weft_sheet_data *data, const json_t *page, const json_t *header)
{
    const char *image = "";
    return WEFT_REQUIRE(page, "frames") && weft_field_text(header, "image", &image) &&
           weft_sheet_add_page(data, image, (weft_texture_desc){0}) &&
           weft_field_each(page, "frames", WEFT_IN_ARRAY | WEFT_IN_OBJECT, read_frame, data);
}

static bool read_listed_page(json_t *item, const char *name, void *context)
{
    (void)name;
    return read_page(context, item, item);
}

static bool read_step(json_t *item, const char *name, void *context)
{
    return weft_value_text(item, &name) &&
           weft_sheet_add_step(context, WEFT_NOT_FOUND, name, WEFT_NO_DURATION);
}

static bool read_animations(json_t *value, void *context)
{
    if (!json_is_object(value))
        return weft_value_mismatch(value, "an object");
    for (void *i = json_object_iter(value); i; i = json_object_iter_next(value, i)) {
        const char *name = json_object_iter_key(i);
        if (!weft_sheet_add_animation(context, name, 0, false) ||
            !weft_field_each(value, name, WEFT_IN_ARRAY, read_step, context))
            return false;
    }
    return true;
}

/* Aseprite's tags, which become animations, and its slices, which become frames */

typedef struct aseprite_reader {
    weft_sheet_data *data;
    uint32_t first_frame;
    int last_frame; /* counted from the file's first, as tags and slices count */
} aseprite_reader;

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

/* A ping-pong does not repeat the frame at which it reverses, and each direction counts as one
 * repeat. */
static bool add_tag_steps(const aseprite_reader *r, int from, int to, int direction, int repeats)
{
    int span = to - from;
    bool ping_pongs = direction & PING_PONG && span > 0;
    int64_t count = !ping_pongs ? span + 1
                    : repeats   ? (int64_t)repeats * span + 1
                                : 2 * (int64_t)span;
    weft_array_last(&r->data->animations)->loops = ping_pongs && repeats ? 1 : repeats;
    for (int64_t i = 0; i < count; i++) {
        int offset = (int)(ping_pongs ? i % (2 * (int64_t)span) : i);
        offset = offset > span ? 2 * span - offset : offset;
        uint32_t frame =
            r->first_frame + (uint32_t)(direction & REVERSE ? to - offset : from + offset);
        if (!weft_sheet_add_step(r->data, frame, NULL, WEFT_NO_DURATION))
            return false;
    }
    return true;
}

static bool read_tag(json_t *item, const char *name, void *context)
{
    const aseprite_reader *r = context;
    int from = 0, to = 0, direction = 0, repeats = 0;
    return WEFT_REQUIRE(item, "name", "from", "to") && weft_field_text(item, "name", &name) &&
           weft_field_integer(item, "from", 0, r->last_frame, &from) &&
           weft_field_integer(item, "to", from, r->last_frame, &to) &&
           weft_field_choice(item, "direction", directions, &direction) &&
           weft_field_with(item, "repeat", read_repeat, &repeats) &&
           weft_sheet_add_animation(r->data, name, 0, false) &&
           add_tag_steps(r, from, to, direction, repeats);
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

/* A slice can change from frame to frame. Only its first key is read. */
static bool read_slice(json_t *item, const char *name, void *context)
{
    const aseprite_reader *r = context;
    const json_t *key = json_array_get(weft_field(item, "keys"), 0);
    int number = 0;
    weft_rect bounds = {0};
    if (!key || r->last_frame < 0)
        return true;
    if (!WEFT_REQUIRE(item, "name") || !weft_field_text(item, "name", &name) ||
        !WEFT_REQUIRE(key, "bounds") || !weft_field_integer(key, "frame", 0, INT32_MAX, &number) ||
        !field_xywh(key, "bounds", &bounds))
        return false;
    weft_vec2 pivot = {bounds.width / 2, bounds.height / 2};
    if (!field_xy(key, "pivot", &pivot))
        return false;
    if (number > r->last_frame || bounds.width == 0 || bounds.height == 0)
        return true; /* its frame was not exported, or the slice is empty there */
    weft_sheet_frame_data slice =
        crop_frame(r->data, &r->data->frames.items[r->first_frame + (uint32_t)number], bounds);
    slice.pivot = (weft_vec2){pivot.x / bounds.width, pivot.y / bounds.height};
    return field_xywh(key, "center", &slice.middle) && weft_sheet_add_frame(r->data, name, slice);
}

static bool read_aseprite_meta(weft_sheet_data *data, const json_t *meta, uint32_t first_frame)
{
    aseprite_reader r = {data, first_frame, (int)(data->frames.count - first_frame) - 1};
    return weft_field_each(meta, "frameTags", WEFT_IN_ARRAY, read_tag, &r) &&
           weft_field_each(meta, "slices", WEFT_IN_ARRAY, read_slice, &r);
}

bool weft_read_json_sheet(weft_sheet_data *data, json_t *tree)
{
    const json_t *meta = weft_field(tree, "meta");
    uint32_t first_frame = data->frames.count;
    if (!weft_field(tree, "frames") && !weft_field(tree, "textures"))
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "this JSON is not a sprite sheet: it has no \"frames\"");
    if (!(weft_field(tree, "frames")
              ? read_page(data, tree, meta)
              : weft_field_each(tree, "textures", WEFT_IN_ARRAY, read_listed_page, data)) ||
        !weft_field_with(tree, "animations", read_animations, data))
        return false;

    weft_error_context error_context;
    weft_context_push_key(&error_context, "meta");
    bool ok =
        weft_field_each(meta, "related_multi_packs", WEFT_IN_ARRAY, weft_read_linked_file, data) &&
        read_aseprite_meta(data, meta, first_frame);
    weft_context_pop(&error_context);
    return ok;
}

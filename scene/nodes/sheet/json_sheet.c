/* Reads the JSON that TexturePacker and Aseprite share, in which the frames are a hash or an array,
 * on one page or several. It also reads the tags and slices that only Aseprite writes. */
#include "readers.h"

#include "engine/math/affine.h"
#include "engine/math/tint.h"

#include <stdlib.h>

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

/* TexturePacker writes it as text, or in each page as a number. One that is neither is ignored. */
static void read_scale(weft_sheet_data *data, const json_t *header)
{
    const json_t *scale = weft_field(header, "scale");
    const char *text = json_string_value(scale);
    if (text)
        weft_scan_number(&text, "", &data->scale);
    else if (json_number_value(scale) > 0 && json_number_value(scale) < UINT16_MAX)
        data->scale = (float)json_number_value(scale);
}

/* `header` is the object that names the image. */
static bool read_page(weft_sheet_data *data, const json_t *page, const json_t *header)
{
    const char *image = "";
    read_scale(data, header);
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

/* Aseprite's tags and slices. They number the sprite's frames, of which an export may have only
 * some. */

typedef struct aseprite_reader {
    weft_sheet_data *data;
    uint32_t first_frame, frame_count;
    weft_indices numbers; /* of each frame in the sprite, or none if they were all exported */
} aseprite_reader;

/* Aseprite names a frame "hero 2.aseprite" unless it is told otherwise. */
static bool number_of(const char *name, uint32_t *number)
{
    const char *end = strrchr(name, '.'), *start = end = end ? end : name + strlen(name);
    while (start > name && start[-1] >= '0' && start[-1] <= '9')
        start--;
    *number = (uint32_t)strtoul(start, NULL, 10);
    return start < end && end - start < 6;
}

/* Names may count from 1, so they are believed only if they skip a frame, or if a tag would
 * otherwise run past the end. */
static bool find_numbers(aseprite_reader *r, const json_t *tags)
{
    bool is_partial = false;
    for (size_t i = 0; i < json_array_size(tags); i++)
        is_partial |=
            json_number_value(weft_field(json_array_get(tags, i), "to")) >= r->frame_count;
    for (uint32_t i = 0, number; i < r->frame_count; i++) {
        const char *name =
            weft_sheet_string(r->data, r->data->frames.items[r->first_frame + i].name);
        if (!number_of(name, &number) || (i && number <= *weft_array_last(&r->numbers)))
            break;
        is_partial |= i && number > *weft_array_last(&r->numbers) + 1 && strstr(name, ".ase");
        if (!weft_array_push(&r->numbers, number))
            return false;
    }
    if (!is_partial || r->numbers.count < r->frame_count)
        r->numbers.count = 0;
    return true;
}

/* The first of the sheet's frames whose number in the sprite is at least this. */
static uint32_t frame_from(const aseprite_reader *r, uint32_t number)
{
    uint32_t low = 0, high = r->frame_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if ((r->numbers.count ? r->numbers.items[middle] : middle) < number)
            low = middle + 1;
        else
            high = middle;
    }
    return r->first_frame + low;
}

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

/* Gives NULL if there is none. An export has the colour's alpha last. */
static bool read_user_data(const json_t *item, json_t **user_data)
{
    const char *color = json_string_value(weft_field(item, "color"));
    weft_color c = {0};
    *user_data = NULL;
    if (!color && !weft_field(item, "data"))
        return true;
    json_t *text = color && weft_parse_color(color + (*color == '#'), WEFT_ALPHA_LAST, &c)
                       ? json_sprintf("#%02x%02x%02x%02x", c.a, c.r, c.g, c.b)
                       : json_null();
    *user_data = json_pack("{s:O*, s:o}", "text", weft_field(item, "data"), "color", text);
    return weft_json_check_value(*user_data) != NULL;
}

static bool read_tag(json_t *item, const char *name, void *context)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse",
                                             NULL};
    (void)name;
    const aseprite_reader *r = context;
    const int last = r->numbers.count ? UINT16_MAX : (int)r->frame_count - 1;
    weft_aseprite_tag tag = {0};
    if (!WEFT_REQUIRE(item, "name", "from", "to") || !weft_field_text(item, "name", &tag.name) ||
        !weft_field_integer(item, "from", 0, last, &tag.from) ||
        !weft_field_integer(item, "to", tag.from, last, &tag.to) ||
        !weft_field_choice(item, "direction", directions, &tag.direction) ||
        !weft_field_with(item, "repeat", read_repeat, &tag.repeats) ||
        !read_user_data(item, &tag.user_data))
        return false;
    tag.from = (int)frame_from(r, (uint32_t)tag.from);
    tag.to = (int)frame_from(r, (uint32_t)tag.to + 1) - 1;
    bool ok = tag.to < tag.from || weft_sheet_add_tag(r->data, &tag);
    json_decref(tag.user_data);
    return ok;
}

static bool read_slice_key(json_t *item, const char *name, void *context)
{
    (void)name;
    const aseprite_reader *r = context;
    int number = 0;
    weft_slice_key key = {0};
    if (!WEFT_REQUIRE(item, "bounds") ||
        !weft_field_integer(item, "frame", 0, INT32_MAX, &number) ||
        !field_xywh(item, "bounds", &key.bounds))
        return false;
    key.frame = frame_from(r, (uint32_t)number);
    key.pivot = (weft_vec2){key.bounds.width / 2, key.bounds.height / 2};
    return field_xy(item, "pivot", &key.pivot) && field_xywh(item, "center", &key.center) &&
           weft_array_push(&r->data->slice_keys, key);
}

static bool read_slice(json_t *item, const char *name, void *context)
{
    aseprite_reader *r = context;
    uint32_t first_key = r->data->slice_keys.count;
    json_t *user_data = NULL;
    bool ok =
        WEFT_REQUIRE(item, "name") && weft_field_text(item, "name", &name) &&
        weft_field_each(item, "keys", WEFT_IN_ARRAY, read_slice_key, r) &&
        read_user_data(item, &user_data) &&
        weft_sheet_add_slice(r->data, name, first_key, r->first_frame + r->frame_count, user_data);
    json_decref(user_data);
    return ok;
}

static bool read_aseprite_meta(weft_sheet_data *data, const json_t *meta, uint32_t first_frame)
{
    aseprite_reader r = {data, first_frame, .frame_count = data->frames.count - first_frame};
    bool ok = (!weft_field(meta, "frameTags") || find_numbers(&r, weft_field(meta, "frameTags"))) &&
              weft_field_each(meta, "frameTags", WEFT_IN_ARRAY, read_tag, &r) &&
              weft_field_each(meta, "slices", WEFT_IN_ARRAY, read_slice, &r);
    weft_array_free(&r.numbers);
    return ok;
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

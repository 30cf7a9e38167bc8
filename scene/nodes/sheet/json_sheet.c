/* Reads the JSON that TexturePacker and Aseprite share: frames as a hash or an array, on one page
 * or several. aseprite.c reads what only Aseprite adds. */
#include "json_sheet.h"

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

bool weft_field_xy(const json_t *object, const char *key, weft_vec2 *out)
{
    return weft_field_with(object, key, read_point, out);
}

bool weft_field_xywh(const json_t *object, const char *key, weft_rect *out)
{
    return weft_field_with(object, key, read_rect, out);
}

typedef struct polygon {
    weft_sheet_data *data;
    uint32_t next_uv;
} polygon;

static bool read_position(json_t *item, const char *name, void *context)
{
    (void)name;
    float xy[2];
    return weft_value_numbers(item, xy, 2) &&
           weft_array_push(&((polygon *)context)->data->vertices,
                           (weft_vertex){{xy[0], xy[1]}, .color = WEFT_WHITE});
}

static bool read_uv(json_t *item, const char *name, void *context)
{
    (void)name;
    polygon *p = context;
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
            !weft_array_push(&((polygon *)context)->data->indices, (uint32_t)index))
            return false;
    }
    return true;
}

static bool read_polygon(weft_sheet_data *data, const json_t *item)
{
    polygon p = {data, data->vertices.count};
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
        !weft_field_xywh(item, "frame", &rect) ||
        (!name && !weft_field_text(item, "filename", &name)))
        return false;

    weft_sheet_frame_data frame = weft_sheet_plain_frame(data, rect);
    weft_vec2 offset = {0};
    bool rotated = false;
    float milliseconds = WEFT_NO_DURATION;
    if (!weft_field_bool(item, "rotated", &rotated) ||
        !weft_field_xy(item, "spriteSourceSize", &offset) ||
        !weft_field_with(item, "sourceSize", read_size, &frame.size) ||
        !weft_field_xy(item, "pivot", &frame.pivot) ||
        !weft_field_xy(item, "anchor", &frame.pivot) ||
        !weft_field_xywh(item, "scale9Borders", &frame.middle) ||
        !weft_field_duration(item, "duration", &milliseconds))
        return false;
    frame.turn = rotated ? WEFT_TURN_CLOCKWISE : WEFT_TURN_NONE;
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

    weft_error_context place;
    weft_context_push_key(&place, "meta");
    bool ok =
        weft_field_each(meta, "related_multi_packs", WEFT_IN_ARRAY, weft_read_sheet_name, data) &&
        weft_read_aseprite_meta(data, meta, first_frame);
    weft_context_pop(&place);
    return ok;
}

/* Reads cocos2d property lists: sprite sheets of formats 0 to 3, and animation lists of formats 1
 * and 2. */
#include "readers.h"

#include "engine/math/tint.h"

#include <limits.h>
#include <math.h>

/* Format 0 has a key for each number. The others write their numbers as strings, such as "{1, 2}",
 * under these keys. */
static const struct dialect {
    const char *rect, *offset, *size, *rotated;
} dialects[] = {
    [1] = {"frame", "offset", "sourceSize", "rotated"},
    [2] = {"frame", "offset", "sourceSize", "rotated"},
    [3] = {"textureRect", "spriteOffset", "spriteSourceSize", "textureRotated"},
};

typedef struct reader {
    weft_sheet_data *data;
    int format;
    float delay; /* of the animation being read */
} reader;

/* The offset is from the centre of the untrimmed frame to that of the trimmed one, with y up. */
typedef struct frame_metrics {
    float rect[4], offset[2], size[2];
    bool rotated;
} frame_metrics;

static bool read_metrics(const json_t *item, int format, frame_metrics *out)
{
    if (format == 0)
        return WEFT_REQUIRE(item, "x", "y", "width", "height") &&
               weft_field_number(item, "x", &out->rect[0]) &&
               weft_field_number(item, "y", &out->rect[1]) &&
               weft_field_number(item, "width", &out->rect[2]) &&
               weft_field_number(item, "height", &out->rect[3]) &&
               weft_field_number(item, "offsetX", &out->offset[0]) &&
               weft_field_number(item, "offsetY", &out->offset[1]) &&
               weft_field_number(item, "originalWidth", &out->size[0]) &&
               weft_field_number(item, "originalHeight", &out->size[1]);
    const struct dialect *keys = &dialects[format];
    /* Packers disagree on the size of a rotated textureRect, but not on spriteSize. */
    return WEFT_REQUIRE(item, keys->rect) && weft_field_parse(item, keys->rect, out->rect, 4) &&
           weft_field_parse(item, "spriteSize", out->rect + 2, 2) &&
           weft_field_parse(item, keys->offset, out->offset, 2) &&
           weft_field_parse(item, keys->size, out->size, 2) &&
           weft_field_bool(item, keys->rotated, &out->rotated);
}

static bool scan_point(const char **text, weft_vec2 *point)
{
    return weft_scan_number(text, WEFT_WHITESPACE, &point->x) &&
           weft_scan_number(text, WEFT_WHITESPACE, &point->y);
}

static bool read_polygon(weft_sheet_data *data, const json_t *item)
{
    const char *positions = "", *uvs = "", *triangles = "";
    if (!weft_field_text(item, "vertices", &positions) ||
        !weft_field_text(item, "verticesUV", &uvs) ||
        !weft_field_text(item, "triangles", &triangles))
        return false;
    while (*positions || *uvs) {
        weft_vertex vertex = {.color = WEFT_WHITE};
        if (!scan_point(&positions, &vertex.position) || !scan_point(&uvs, &vertex.uv))
            return weft_fail(WEFT_ERROR_FORMAT,
                             "vertices and verticesUV must list the same number of x y pairs");
        if (!weft_array_push(&data->vertices, vertex))
            return false;
    }
    while (*triangles) {
        float index;
        if (!weft_scan_number(&triangles, WEFT_WHITESPACE, &index) || index < 0 || index > 1e7f)
            return weft_fail(WEFT_ERROR_FORMAT, "triangles must list the numbers of vertices");
        if (!weft_array_push(&data->indices, (uint32_t)index))
            return false;
    }
    return true;
}

static bool read_alias(json_t *item, const char *name, void *context)
{
    (void)name;
    weft_sheet_data *data = context;
    const char *alias;
    return weft_value_text(item, &alias) &&
           weft_sheet_add_name(data, &data->frame_names, alias, data->frames.count - 1);
}

static bool read_frame(json_t *item, const char *name, void *context)
{
    const reader *r = context;
    frame_metrics metrics = {0};
    float anchor[2] = {0.5f, 0.5f};
    if (!read_metrics(item, r->format, &metrics) || !weft_field_parse(item, "anchor", anchor, 2))
        return false;
    weft_sheet_frame_data frame = weft_sheet_default_frame(
        r->data, (weft_rect){metrics.rect[0], metrics.rect[1], metrics.rect[2], metrics.rect[3]});
    if (metrics.size[0] != 0 && metrics.size[1] != 0) /* format 0 can store them negative */
        frame.size = (weft_vec2){fabsf(metrics.size[0]), fabsf(metrics.size[1])};
    frame.trimmed.x = (frame.size.x - frame.trimmed.width) / 2 + metrics.offset[0];
    frame.trimmed.y = (frame.size.y - frame.trimmed.height) / 2 - metrics.offset[1];
    frame.rotation = metrics.rotated ? WEFT_PACKED_CLOCKWISE : WEFT_PACKED_UPRIGHT;
    frame.pivot = (weft_vec2){anchor[0], 1 - anchor[1]};
    return read_polygon(r->data, item) && weft_sheet_add_frame(r->data, name, frame) &&
           weft_field_each(item, "aliases", WEFT_IN_ARRAY, read_alias, r->data);
}

static bool read_frames(reader *r, const json_t *tree)
{
    const json_t *metadata = weft_field(tree, "metadata");
    const char *image = "";
    bool premultiplied = false;
    weft_error_context error_context;
    weft_context_push_key(&error_context, "metadata");
    bool ok = weft_field_integer(metadata, "format", 0, 3, &r->format) &&
              weft_field_text(metadata, "textureFileName", &image) &&
              weft_field_bool(metadata, "premultiplyAlpha", &premultiplied);
    weft_context_pop(&error_context);
    weft_texture_desc sampling = {.format = premultiplied ? WEFT_PIXELS_RGBA_PREMULTIPLIED
                                                          : WEFT_PIXELS_RGBA};
    return ok && weft_sheet_add_page(r->data, image, sampling) &&
           weft_field_each(tree, "frames", WEFT_IN_OBJECT, read_frame, r);
}

/* A step is a frame's name in format 1, and a dictionary in format 2. */
static bool read_step(json_t *item, const char *name, void *context)
{
    const reader *r = context;
    float units = 1;
    bool ok = json_is_object(item) ? WEFT_REQUIRE(item, "spriteframe") &&
                                         weft_field_text(item, "spriteframe", &name) &&
                                         weft_field_duration(item, "delayUnits", &units)
                                   : weft_value_text(item, &name);
    return ok && weft_sheet_add_step(r->data, WEFT_NOT_FOUND, name,
                                     r->delay < 0 ? WEFT_NO_DURATION : r->delay * units);
}

static bool read_animation(json_t *item, const char *name, void *context)
{
    reader *r = context;
    int loops = 0;
    bool restores = false;
    r->delay = WEFT_NO_DURATION;
    return WEFT_REQUIRE(item, "frames") && weft_field_duration(item, "delay", &r->delay) &&
           weft_field_duration(item, "delayPerUnit", &r->delay) &&
           weft_field_integer(item, "loops", -1, INT_MAX, &loops) &&
           weft_field_bool(item, "restoreOriginalFrame", &restores) &&
           weft_sheet_add_animation(r->data, name, loops, restores) &&
           weft_field_each(item, "frames", WEFT_IN_ARRAY, read_step, r);
}

static bool read_properties(json_t *value, void *context)
{
    return weft_field_each(value, "spritesheets", WEFT_IN_ARRAY, weft_read_linked_file, context);
}

bool weft_read_cocos_sheet(weft_sheet_data *data, json_t *tree)
{
    reader r = {.data = data};
    if (!weft_field(tree, "frames") && !weft_field(tree, "animations"))
        return weft_fail(WEFT_ERROR_UNSUPPORTED, "this property list is not a sprite sheet: it has "
                                                 "neither \"frames\" nor \"animations\"");
    return (!weft_field(tree, "frames") || read_frames(&r, tree)) &&
           weft_field_each(tree, "animations", WEFT_IN_OBJECT, read_animation, &r) &&
           weft_field_with(tree, "properties", read_properties, data);
}

/* Reads Starling (and Sparrow) XML atlases. */
#include "readers.h"

static bool read_pair(const json_t *attributes, const char *x, const char *y, weft_vec2 *out)
{
    return weft_field_parse(attributes, x, &out->x, 1) &&
           weft_field_parse(attributes, y, &out->y, 1);
}

/* Adobe Animate states a symbol's pivot only on its first frame, and numbers the frames. */
typedef struct symbol {
    const char *name;
    size_t length; /* without the number */
    weft_vec2 pivot;
} symbol;

static bool read_pivot(const json_t *attributes, const char *name, symbol *last, weft_vec2 *pivot)
{
    size_t length = strlen(name);
    while (length && name[length - 1] >= '0' && name[length - 1] <= '9')
        length--;
    if (!weft_field(attributes, "pivotX") && !weft_field(attributes, "pivotY")) {
        if (last->name && length == last->length && strncmp(name, last->name, length) == 0)
            *pivot = last->pivot;
        return true;
    }
    bool ok = read_pair(attributes, "pivotX", "pivotY", pivot);
    *last = (symbol){name, length, *pivot};
    return ok;
}

static bool read_subtexture(weft_sheet_data *data, const json_t *attributes, const char *name,
                            symbol *last)
{
    weft_vec2 corner = {0}, stored = {0}, offset = {0}, frame_size = {0};
    const char *rotated = "";
    if (!WEFT_REQUIRE(attributes, "name", "x", "y", "width", "height") ||
        !read_pair(attributes, "x", "y", &corner) ||
        !read_pair(attributes, "width", "height", &stored) ||
        !read_pair(attributes, "frameX", "frameY", &offset) ||
        !read_pair(attributes, "frameWidth", "frameHeight", &frame_size) ||
        !weft_field_text(attributes, "rotated", &rotated))
        return false;

    /* The size is that of the rectangle in the texture, after any rotation. The offset is
     * negated. */
    bool is_rotated =
        strcmp(rotated, "true") == 0 || strcmp(rotated, "True") == 0 || strcmp(rotated, "1") == 0;
    weft_sheet_frame_data frame = weft_sheet_default_frame(
        data, (weft_rect){corner.x, corner.y, is_rotated ? stored.y : stored.x,
                          is_rotated ? stored.x : stored.y});
    frame.rotation = is_rotated ? WEFT_PACKED_CLOCKWISE : WEFT_PACKED_UPRIGHT;
    if (frame_size.x != 0 && frame_size.y != 0) {
        frame.size = frame_size;
        frame.trimmed.x = -offset.x;
        frame.trimmed.y = -offset.y;
    }
    weft_vec2 pivot = {frame.size.x / 2, frame.size.y / 2};
    if (!read_pivot(attributes, name, last, &pivot))
        return false;
    if (frame.size.x > 0 && frame.size.y > 0)
        frame.pivot = (weft_vec2){pivot.x / frame.size.x, pivot.y / frame.size.y};
    return weft_sheet_add_frame(data, name, frame);
}

bool weft_read_starling_sheet(weft_sheet_data *data, json_t *tree)
{
    if (!weft_element_is(tree, "TextureAtlas"))
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "this XML is not a sprite sheet: its root is not <TextureAtlas>");
    const char *image = "";
    symbol last = {0};
    const json_t *children = weft_element_children(tree);
    bool ok = weft_field_text(weft_element_attributes(tree), "imagePath", &image) &&
              weft_sheet_add_page(data, image, (weft_texture_desc){0});
    for (size_t i = 0; ok && i < json_array_size(children); i++) {
        const json_t *child = json_array_get(children, i);
        const json_t *attributes = weft_element_attributes(child);
        weft_error_context key, index;
        weft_context_push_key(&key, "SubTexture");
        weft_context_push_index(&index, i);
        ok = !weft_element_is(child, "SubTexture") ||
             read_subtexture(data, attributes, json_string_value(weft_field(attributes, "name")),
                             &last);
        weft_context_pop(&key);
    }
    return ok;
}

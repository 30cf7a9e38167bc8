/* Reads Android nine-patches that were packed into a sheet with their borders. A frame named
 * "X.9.png" has a border one texel wide, and black markers along its top and left show which part
 * stretches. */
#include "sheets.h"

#include "engine/io/path.h"

static bool may_be_nine_patch(const weft_sheet_data *data, const weft_sheet_frame_data *frame)
{
    return weft_path_has_suffix(weft_sheet_string(data, frame->name), ".9.png") &&
           !frame->index_count && frame->size.x >= 3 && frame->size.y >= 3 &&
           frame->size.x <= UINT16_MAX && frame->size.y <= UINT16_MAX && frame->trimmed.x == 0 &&
           frame->trimmed.y == 0;
}

/* Whether the texel at a point of the upright frame is opaque black. */
static bool is_marker(weft_image page, const weft_sheet_frame_data *frame, float x, float y)
{
    weft_vec2 trimmed = {frame->trimmed.width, frame->trimmed.height};
    const weft_vec2 stored[] = {[WEFT_PACKED_UPRIGHT] = {x, y},
                                [WEFT_PACKED_CLOCKWISE] = {trimmed.y - 1 - y, x},
                                [WEFT_PACKED_ANTICLOCKWISE] = {y, trimmed.x - 1 - x}};
    float column = frame->corner.x + stored[frame->rotation].x,
          row = frame->corner.y + stored[frame->rotation].y;
    if (x >= trimmed.x || y >= trimmed.y || column < 0 || row < 0 || column >= (float)page.width ||
        row >= (float)page.height)
        return false;
    weft_color texel = page.pixels[(size_t)row * (size_t)page.width + (size_t)column];
    return texel.a == 255 && !texel.r && !texel.g && !texel.b;
}

/* The range from the first marker to the last, as its start (x) and its length (y). The start does
 * not count the border. */
static weft_vec2 find_stretch_range(weft_image page, const weft_sheet_frame_data *frame,
                                    bool vertical)
{
    int first = 0, last = -1;
    for (int i = 1; i < (int)(vertical ? frame->size.y : frame->size.x) - 1; i++) {
        if (is_marker(page, frame, vertical ? 0 : (float)i, vertical ? (float)i : 0)) {
            first = first ? first : i;
            last = i;
        }
    }
    return (weft_vec2){(float)(first - 1), (float)(last - first + 1)};
}

static void strip_border(weft_image page, weft_sheet_frame_data *frame)
{
    weft_vec2 across = find_stretch_range(page, frame, false),
              down = find_stretch_range(page, frame, true);
    if (across.y == 0 || down.y == 0 || is_marker(page, frame, 0, 0))
        return;
    frame->middle = (weft_rect){across.x, down.x, across.y, down.y};
    frame->size = (weft_vec2){frame->size.x - 2, frame->size.y - 2};

    /* The packer may already have trimmed the right and bottom sides of the border. */
    weft_rect original = frame->trimmed;
    frame->trimmed.width = fminf(original.width - 1, frame->size.x);
    frame->trimmed.height = fminf(original.height - 1, frame->size.y);
    frame->corner.x +=
        frame->rotation == WEFT_PACKED_CLOCKWISE ? original.height - 1 - frame->trimmed.height : 1;
    frame->corner.y += frame->rotation == WEFT_PACKED_ANTICLOCKWISE
                           ? original.width - 1 - frame->trimmed.width
                           : 1;
}

bool weft_sheet_read_nine_patches(weft_scene *scene, weft_sheet_contents *sheet)
{
    weft_image page = {0};
    uint32_t page_number = WEFT_NOT_FOUND;
    for (uint32_t i = 0; i < sheet->data.frames.count; i++) {
        weft_sheet_frame_data *frame = &sheet->data.frames.items[i];
        if (!may_be_nine_patch(&sheet->data, frame))
            continue;
        if (frame->page != page_number) {
            page_number = frame->page;
            weft_image_destroy(page);
            page =
                weft_texture_read(weft_scene_renderer(scene), sheet->textures.items[page_number]);
        }
        if (!page.pixels)
            return false;
        strip_border(page, frame);
    }
    weft_image_destroy(page);
    return true;
}

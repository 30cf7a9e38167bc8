/* Android's nine-patches, packed whole into a sheet. A frame named "X.9.png" has a border one texel
 * wide, where black along the top and the left marks what stretches. */
#include "sheets.h"

#include "engine/io/path.h"

static bool may_have_marks(const weft_sheet_data *data, const weft_sheet_frame_data *frame)
{
    return weft_path_has_suffix(weft_sheet_text(data, frame->name), ".9.png") &&
           !frame->index_count && frame->size.x >= 3 && frame->size.y >= 3 &&
           frame->size.x <= UINT16_MAX && frame->size.y <= UINT16_MAX && frame->trimmed.x == 0 &&
           frame->trimmed.y == 0;
}

/* At a point of the upright frame. */
static bool is_mark(weft_image page, const weft_sheet_frame_data *frame, float x, float y)
{
    weft_vec2 kept = {frame->trimmed.width, frame->trimmed.height};
    const weft_vec2 stored[] = {[WEFT_TURN_NONE] = {x, y},
                                [WEFT_TURN_CLOCKWISE] = {kept.y - 1 - y, x},
                                [WEFT_TURN_ANTICLOCKWISE] = {y, kept.x - 1 - x}};
    float column = frame->corner.x + stored[frame->turn].x,
          row = frame->corner.y + stored[frame->turn].y;
    if (x >= kept.x || y >= kept.y || column < 0 || row < 0 || column >= (float)page.width ||
        row >= (float)page.height)
        return false;
    weft_color texel = page.pixels[(size_t)row * (size_t)page.width + (size_t)column];
    return texel.a == 255 && !texel.r && !texel.g && !texel.b;
}

/* From the first mark to past the last, within the border: where it starts, and its length. */
static weft_vec2 find_marks(weft_image page, const weft_sheet_frame_data *frame, bool downwards)
{
    int first = 0, last = -1;
    for (int i = 1; i < (int)(downwards ? frame->size.y : frame->size.x) - 1; i++) {
        if (is_mark(page, frame, downwards ? 0 : (float)i, downwards ? (float)i : 0)) {
            first = first ? first : i;
            last = i;
        }
    }
    return (weft_vec2){(float)(first - 1), (float)(last - first + 1)};
}

static void strip_border(weft_image page, weft_sheet_frame_data *frame)
{
    weft_vec2 across = find_marks(page, frame, false), down = find_marks(page, frame, true);
    if (across.y == 0 || down.y == 0 || is_mark(page, frame, 0, 0))
        return;
    frame->middle = (weft_rect){across.x, down.x, across.y, down.y};
    frame->size = (weft_vec2){frame->size.x - 2, frame->size.y - 2};

    /* The packer may have trimmed the far sides of the border already. */
    weft_rect was = frame->trimmed;
    frame->trimmed.width = fminf(was.width - 1, frame->size.x);
    frame->trimmed.height = fminf(was.height - 1, frame->size.y);
    frame->corner.x +=
        frame->turn == WEFT_TURN_CLOCKWISE ? was.height - 1 - frame->trimmed.height : 1;
    frame->corner.y +=
        frame->turn == WEFT_TURN_ANTICLOCKWISE ? was.width - 1 - frame->trimmed.width : 1;
}

bool weft_sheet_take_marks(weft_scene *scene, uint32_t sheet)
{
    weft_sheet_entry *entry = weft_sheet_at(scene, sheet);
    weft_image page = {0};
    uint32_t page_number = WEFT_NOT_FOUND;
    for (uint32_t i = 0; i < entry->data.frames.count; i++) {
        weft_sheet_frame_data *frame = &entry->data.frames.items[i];
        if (!may_have_marks(&entry->data, frame))
            continue;
        if (frame->page != page_number) {
            page_number = frame->page;
            weft_image_destroy(page);
            page = weft_texture_read_pixels(weft_texture_handle(
                weft_scene_renderer(scene), entry->textures.items[page_number]));
        }
        if (!page.pixels)
            return false;
        strip_border(page, frame);
    }
    weft_image_destroy(page);
    return true;
}

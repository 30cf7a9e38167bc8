/* Shows an asset by itself, at its natural size. */
#include "scene_file.h"

#include "engine/io/path.h"

enum {
    FRAME_GAP = 2
};

static bool show(const weft_load_context *loading, const weft_sprite_desc *desc)
{
    weft_node sprite = weft_sprite_create(loading->parent, desc);
    return sprite.id && weft_sprite_set_anchor(sprite, (weft_vec2){0, 0});
}

void weft_preview_size(weft_scene_settings *setting, weft_vec2 size)
{
    const float far = 1e9f;
    setting->width = (int)weft_clamp(ceilf(size.x), 1, far);
    setting->height = (int)weft_clamp(ceilf(size.y), 1, far);
}

bool weft_preview_image(const weft_load_context *loading, weft_scene_settings *setting)
{
    weft_texture texture = weft_texture_create(weft_scene_engine(loading->scene),
                                               &(weft_texture_desc){.path = loading->path});
    if (!texture.id)
        return false;
    weft_preview_size(setting, weft_texture_size(texture));
    return show(loading, &(weft_sprite_desc){weft_path_name(loading->path), .texture = texture});
}

/* So that the rows come out a little wider than tall. */
static float row_width(weft_sheet sheet)
{
    float area = 0;
    for (size_t i = 0; i < weft_sheet_frame_count(sheet); i++) {
        weft_vec2 size = weft_frame_size(weft_sheet_frame_at(sheet, i));
        area += (size.x + FRAME_GAP) * (size.y + FRAME_GAP);
    }
    return 1.4f * sqrtf(area);
}

/* Every frame, upright and untrimmed, in rows. */
bool weft_preview_sheet(const weft_load_context *loading, weft_scene_settings *setting)
{
    weft_sheet sheet = weft_sheet_create(weft_scene_engine(loading->scene),
                                         &(weft_sheet_desc){.path = loading->path});
    if (!sheet.id)
        return false;
    if (!weft_sheet_frame_count(sheet))
        weft_warn("%s: there is nothing to show: it has no frames of its own", loading->path);
    float limit = row_width(sheet);
    weft_vec2 pen = {0}, extent = {0};
    for (size_t i = 0; i < weft_sheet_frame_count(sheet); i++) {
        weft_frame frame = weft_sheet_frame_at(sheet, i);
        weft_vec2 size = weft_frame_size(frame);
        if (pen.x > 0 && pen.x + size.x > limit)
            pen = (weft_vec2){0, ceilf(extent.y) + FRAME_GAP};
        if (!show(loading, &(weft_sprite_desc){weft_frame_name(frame), pen, .frame = frame}))
            return false;
        extent = (weft_vec2){fmaxf(extent.x, pen.x + size.x), fmaxf(extent.y, pen.y + size.y)};
        pen.x += ceilf(size.x) + FRAME_GAP;
    }
    weft_preview_size(setting, extent);
    return true;
}

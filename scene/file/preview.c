/* Previews of images and sprite sheets: a scene that shows the asset by itself, at its natural
 * size. */
#include "scene_file.h"

#include "engine/io/path.h"

enum {
    FRAME_GAP = 2
};

static weft_node add_sprite(const weft_load_context *load, const weft_sprite_desc *desc)
{
    weft_node sprite = weft_sprite_create(load->parent, desc);
    return sprite.id && weft_sprite_set_anchor(sprite, (weft_vec2){0, 0}) ? sprite : (weft_node){0};
}

void weft_preview_size(weft_scene_settings *settings, weft_vec2 size)
{
    const float max_side = 1e9f;
    settings->width = (int)weft_clamp(ceilf(size.x), 1, max_side);
    settings->height = (int)weft_clamp(ceilf(size.y), 1, max_side);
}

bool weft_preview_image(const weft_load_context *load, weft_scene_settings *settings)
{
    weft_texture texture = weft_texture_create(weft_scene_engine(load->scene),
                                               &(weft_texture_desc){.path = load->path});
    if (!texture.id)
        return false;
    weft_preview_size(settings, weft_texture_size(texture));
    return add_sprite(load, &(weft_sprite_desc){weft_path_name(load->path), .texture = texture}).id;
}

/* Plays all the frames, at their own size and for ever, so the first picture is the first frame. */
bool weft_preview_animation(const weft_load_context *load, weft_scene_settings *settings)
{
    weft_sheet sheet =
        weft_sheet_create(weft_scene_engine(load->scene), &(weft_sheet_desc){.path = load->path});
    if (!sheet.id)
        return false;
    weft_sprite_desc desc = {weft_path_name(load->path), .frame = weft_sheet_frame_at(sheet, 0)};
    weft_preview_size(settings, weft_frame_size(desc.frame));
    weft_node sprite = add_sprite(load, &desc);
    return sprite.id &&
           weft_sprite_play(sprite, &(weft_animation_desc){sheet, .loops = WEFT_FOREVER});
}

/* A width that makes the preview a little wider than it is tall. */
static float row_width(weft_sheet sheet)
{
    float area = 0;
    for (size_t i = 0; i < weft_sheet_frame_count(sheet); i++) {
        weft_vec2 size = weft_frame_size(weft_sheet_frame_at(sheet, i));
        area += (size.x + FRAME_GAP) * (size.y + FRAME_GAP);
    }
    return 1.4f * sqrtf(area);
}

/* Lays out every frame in rows, upright and untrimmed. */
bool weft_preview_sheet(const weft_load_context *load, weft_scene_settings *settings)
{
    weft_sheet sheet =
        weft_sheet_create(weft_scene_engine(load->scene), &(weft_sheet_desc){.path = load->path});
    if (!sheet.id)
        return false;
    if (!weft_sheet_frame_count(sheet))
        weft_warn("%s: there is nothing to show: it has no frames of its own", load->path);
    float limit = row_width(sheet);
    weft_vec2 cursor = {0}, extent = {0};
    for (size_t i = 0; i < weft_sheet_frame_count(sheet); i++) {
        weft_frame frame = weft_sheet_frame_at(sheet, i);
        weft_vec2 size = weft_frame_size(frame);
        if (cursor.x > 0 && cursor.x + size.x > limit)
            cursor = (weft_vec2){0, ceilf(extent.y) + FRAME_GAP};
        if (!add_sprite(load, &(weft_sprite_desc){weft_frame_name(frame), cursor, .frame = frame})
                 .id)
            return false;
        extent =
            (weft_vec2){fmaxf(extent.x, cursor.x + size.x), fmaxf(extent.y, cursor.y + size.y)};
        cursor.x += ceilf(size.x) + FRAME_GAP;
    }
    weft_preview_size(settings, extent);
    return true;
}

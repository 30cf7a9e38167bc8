/* The styles of a label's spans: their references, their faces, and the face of an icon. */
#include "text.h"

#include "scene/nodes/sheet/sheets.h"

static uint32_t find_icon(const weft_face *face, uint32_t code)
{
    (void)face;
    return code == WEFT_ICON_CHARACTER;
}

static float icon_advance(const weft_face *face, uint32_t glyph)
{
    (void)glyph;
    return ((const weft_icon_face *)face)->frame.size.x;
}

static float no_kerning(const weft_face *face, uint32_t glyph, uint32_t next)
{
    (void)face, (void)glyph, (void)next;
    return 0;
}

const weft_face_class weft_icon_face_class = {find_icon, icon_advance, .kerning = no_kerning};

bool weft_fail_with_too_many_styles(void)
{
    return weft_fail(
        WEFT_ERROR_LIMIT,
        "a label has at most %d different fonts, sizes and icons, counting each fallback",
        WEFT_MAX_SPAN_FACES);
}

static weft_frame_entry frame_of(const weft_text_state *state, const weft_span_style *span)
{
    if (span->frame)
        return *weft_frame_at(state->scene, span->frame);
    const weft_renderer *renderer = weft_scene_renderer(state->scene);
    const weft_vec2 size = weft_vec2_scale(weft_texture_size_of(renderer, span->texture),
                                           1 / weft_texture_density_of(renderer, span->texture));
    return (weft_frame_entry){
        {0, 0, 0, size.y, size.x, 0, size.x, size.y}, {0, 0, 1, 1}, size, .texture = span->texture};
}

/* The layout must have room for it. */
static bool add_icon_face(weft_text_state *state, const weft_span_style *span)
{
    weft_text_layout *layout = &state->layout;
    if (layout->face_count == WEFT_MAX_SPAN_FACES)
        return weft_fail_with_too_many_styles();
    const weft_frame_entry frame = frame_of(state, span);
    const weft_sized_face own = layout->faces[0];
    const float height = weft_max(frame.size.y, 1e-3f),
                scale = span->size > 0 ? span->size / height : 1;
    const float middle = (own.face->ascent - own.face->line_height / 2) * own.scale;
    weft_icon_face *icon = &layout->icons.items[layout->icons.count++];
    *icon = (weft_icon_face){
        {&weft_icon_face_class, height, middle / scale + height / 2, .line_height = height}, frame};
    layout->faces[layout->face_count++] = (weft_sized_face){&icon->face, scale};
    return true;
}

bool weft_spans_set_layout_faces(weft_text_state *state, weft_label_content content)
{
    weft_text_layout *layout = &state->layout;
    const float size = weft_font_size_or_default(state, content.font, content.style->font_size);
    layout->face_count = layout->icons.count = 0;
    layout->attributes = content.span_count ? content.colors : NULL;
    bool ok = weft_font_add_layout_faces(state, content.font, size) &&
              weft_array_reserve(&layout->icons, content.span_count);
    layout->chains[0] = (weft_face_chain){0, layout->face_count};
    for (uint32_t i = 0; ok && i < content.span_count; i++) {
        const weft_span_style *span = &content.spans[i];
        const uint32_t first = layout->face_count;
        ok = span->frame || span->texture
                 ? add_icon_face(state, span)
                 : weft_font_add_layout_faces(state, span->has_font ? span->font : content.font,
                                              span->size > 0 ? span->size : size);
        if (ok)
            layout->chains[i + 1] = (weft_face_chain){first, layout->face_count - first};
    }
    return ok;
}

void weft_spans_retain(weft_text_state *state, const weft_span_style *spans, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        weft_font_retain(state, spans[i].font);
        weft_frame_retain(state->scene, spans[i].frame);
        if (spans[i].texture)
            weft_texture_retain(weft_scene_renderer(state->scene), spans[i].texture);
    }
}

void weft_spans_release(weft_text_state *state, const weft_span_style *spans, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        weft_font_release(state, spans[i].font);
        weft_frame_release(state->scene, spans[i].frame);
        if (spans[i].texture)
            weft_texture_release(weft_scene_renderer(state->scene), spans[i].texture);
    }
}

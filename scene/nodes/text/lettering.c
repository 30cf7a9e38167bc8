/* Lines begin on whole pixels, and a glyph between two pixels is rasterised there. So a label whose
 * origin is on a pixel shows the atlas texel for texel, with its letters evenly spaced. */
#include "lettering.h"

#include "engine/math/affine.h"
#include "engine/math/tint.h"

enum {
    /* Pixels. Text that would pass either is rasterised smaller, and magnified. */
    LARGEST_EM = 512,
    LARGEST_EFFECT = 64
};

/* One pass over all the glyphs. */
typedef struct layer {
    bool is_effect;
    weft_color color; /* of an effect */
    weft_vec2 offset;
    float outline, blur;
    /* Distance fields cannot share a draw between pages, so each page has a pass of its own. */
    uint32_t field_page, next_field_page;
} layer;

typedef struct press {
    weft_lettering *out;
    const weft_text_layout *layout;
    const weft_color *colors;
    weft_glyph_atlas *atlas;
    float density, grid; /* pixels to a unit: where lines begin, and in the atlas */
    weft_box bounds;
} press;

static bool is_default(weft_color color)
{
    return !(color.r | color.g | color.b | color.a);
}

static bool add_quad(press *p, const weft_glyph_picture *picture, weft_rect area, weft_color color)
{
    weft_lettering *out = p->out;
    weft_glyph_run run = {picture->texture, picture->shader, .has_own_color = !is_default(color)};
    const weft_glyph_run *last = out->runs.count ? weft_array_last(&out->runs) : NULL;
    bool goes_on = last && last->texture == run.texture && last->shader == run.shader &&
                   last->has_own_color == run.has_own_color;
    if ((!goes_on && !weft_array_push(&out->runs, run)) || !weft_array_make_room(&out->quads, 1))
        return false;
    float right = area.x + area.width, bottom = area.y + area.height;
    out->quads.items[out->quads.count++] =
        (weft_quad){{{area.x, area.y}, {area.x, bottom}, {right, area.y}, {right, bottom}},
                    picture->uv,
                    run.has_own_color ? color : WEFT_WHITE};
    weft_array_last(&out->runs)->count++;
    p->bounds = weft_box_union(p->bounds, weft_box_make(area.x, area.y, right, bottom));
    return true;
}

static weft_rect place(weft_rect area, weft_vec2 origin, float scale)
{
    return (weft_rect){origin.x + area.x * scale, origin.y + area.y * scale, area.width * scale,
                       area.height * scale};
}

static bool add_from_page(press *p, layer *pass, weft_sized_face sized, uint32_t glyph,
                          weft_vec2 pen, weft_color color)
{
    weft_glyph_picture picture = sized.face->class->picture(sized.face, glyph);
    uint32_t field_page = picture.shader ? picture.texture : 0;
    if (field_page > pass->field_page && field_page < pass->next_field_page)
        pass->next_field_page = field_page;
    if (!picture.texture || field_page != pass->field_page)
        return true;
    p->out->grid = 0;
    pen.y -= weft_snap_to_grid(sized.face->ascent * sized.scale, p->grid);
    return add_quad(p, &picture, place(picture.area, pen, sized.scale), color);
}

static bool add_from_atlas(press *p, const layer *pass, weft_sized_face sized, uint32_t glyph,
                           weft_vec2 pen, weft_color color)
{
    float size = sized.face->em * sized.scale * p->grid;
    float phases = size <= 32 || weft_face_is_bitmap(sized.face) ? 4.0f : size <= 64 ? 2.0f : 1.0f;
    float x = weft_snap_to_grid(pen.x * p->grid, phases), whole = floorf(x);
    weft_glyph_key key = {sized.face->serial,  glyph, size, x - whole, pass->outline * p->grid,
                          pass->blur * p->grid};
    const weft_glyph_picture *picture = weft_atlas_picture(p->atlas, sized.face, &key);
    if (!picture || !picture->texture)
        return picture != NULL;
    weft_vec2 origin = {whole / p->grid + pass->offset.x, pen.y + pass->offset.y};
    return add_quad(p, picture, place(picture->area, origin, 1 / p->grid), color);
}

static bool add_glyph(press *p, layer *pass, const weft_set_glyph *glyph, weft_vec2 line)
{
    const weft_character *character = &p->layout->characters.items[glyph->character];
    weft_sized_face sized = p->layout->faces[character->face];
    weft_color color = p->colors ? p->colors[character->offset] : (weft_color){0};
    uint8_t alpha = is_default(color) ? 255 : color.a;
    if (pass->is_effect) {
        color = pass->color;
        color.a = alpha = (uint8_t)((color.a * alpha + 127) / 255);
    }
    if (!glyph->glyph || !alpha)
        return true;
    weft_vec2 pen = {line.x + glyph->x + glyph->offset.x,
                     glyph->offset.y == 0 ? line.y
                                          : line.y + weft_snap_to_grid(glyph->offset.y, p->grid)};
    if (weft_face_is_bitmap(sized.face) && !pass->is_effect)
        return add_from_page(p, pass, sized, glyph->glyph, pen, color);
    return pass->field_page || add_from_atlas(p, pass, sized, glyph->glyph, pen, color);
}

static bool add_pass(press *p, layer *pass)
{
    const weft_text_layout *layout = p->layout;
    float ascent =
        weft_snap_to_grid(layout->faces[0].face->ascent * layout->faces[0].scale, p->grid);
    for (uint32_t i = 0; i < layout->lines.count; i++) {
        const weft_text_line *line = &layout->lines.items[i];
        weft_vec2 origin = weft_line_origin(layout, i);
        origin = (weft_vec2){weft_snap_to_grid(origin.x, p->density),
                             weft_snap_to_grid(origin.y, p->density) + ascent};
        for (uint32_t glyph = line->first_glyph; glyph < line->end_glyph; glyph++) {
            if (!add_glyph(p, pass, &layout->glyphs.items[glyph], origin))
                return false;
        }
    }
    return true;
}

static bool add_effects(press *p, const weft_label_desc *style)
{
    layer shadow = {
        true, is_default(style->shadow_color) ? (weft_color){0, 0, 0, 153} : style->shadow_color,
        style->shadow, .outline = style->outline, .blur = style->shadow_blur};
    layer outline = {
        true, is_default(style->outline_color) ? (weft_color){0, 0, 0, 255} : style->outline_color,
        .outline = style->outline};
    bool has_shadow = shadow.offset.x != 0 || shadow.offset.y != 0 || shadow.blur > 0;
    return (!has_shadow || add_pass(p, &shadow)) && (outline.outline == 0 || add_pass(p, &outline));
}

static float grid_for(const weft_text_layout *layout, float density)
{
    const weft_label_desc *style = layout->style;
    float reach = (style->outline + style->shadow_blur) / LARGEST_EFFECT;
    /* A fallback is matched to a BMFont's lines, which can be of any height. */
    for (uint32_t i = 0; i < layout->characters.count; i++) {
        weft_sized_face sized = layout->faces[layout->characters.items[i].face];
        reach = weft_max(sized.face->em * sized.scale / LARGEST_EM, reach);
    }
    return density * reach > 1 ? 1 / reach : density;
}

bool weft_letter(weft_lettering *lettering, const weft_text_layout *layout,
                 const weft_color *colors, weft_glyph_atlas *atlas, float density)
{
    weft_rect box = layout->box;
    density *= layout->style->resolution > 0 ? layout->style->resolution : 1;
    press p = {lettering,
               layout,
               colors,
               atlas,
               density,
               grid_for(layout, density),
               weft_box_make(box.x, box.y, box.x + box.width, box.y + box.height)};
    lettering->quads.count = lettering->runs.count = 0;
    lettering->grid = density;
    bool ok = add_effects(&p, layout->style);
    for (layer fill = {0}; ok && fill.field_page != UINT32_MAX;) {
        fill.next_field_page = UINT32_MAX;
        ok = add_pass(&p, &fill);
        fill.field_page = fill.next_field_page;
    }
    lettering->extent = weft_box_rect(p.bounds);
    return ok;
}

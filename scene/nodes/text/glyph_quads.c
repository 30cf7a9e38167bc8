/* Builds a label's quads. Lines begin on whole pixels, and each glyph is rasterised at its subpixel
 * offset. So a label whose origin is on a pixel shows the atlas texel for texel, with its letters
 * evenly spaced. */
#include "glyph_quads.h"

#include "engine/math/affine.h"
#include "engine/math/tint.h"

enum {
    /* In pixels. Text that would exceed either is rasterised smaller, and magnified. */
    MAX_EM_PIXELS = 512,
    MAX_EFFECT_PIXELS = 64
};

/* One pass over all the glyphs: the shadow, the outline or the fill. */
typedef struct glyph_pass {
    bool is_effect;
    weft_color color; /* of an effect */
    weft_vec2 offset;
    float outline, blur;
    /* Distance fields cannot share a draw between pages, so each page has a pass of its own. */
    uint32_t field_page, next_field_page;
} glyph_pass;

typedef struct quad_builder {
    weft_glyph_quads *out;
    const weft_text_layout *layout;
    const weft_text_color *colors;
    weft_glyph_atlas *atlas;
    float density, grid; /* pixels per unit, for snapping lines and for the atlas */
    weft_box bounds;
} quad_builder;

static bool is_default_color(weft_color color)
{
    return !(color.r | color.g | color.b | color.a);
}

static bool add_quad(quad_builder *builder, const weft_glyph_image *image, weft_rect area,
                     weft_color color)
{
    weft_glyph_quads *out = builder->out;
    weft_glyph_run run = {image->texture, image->shader, .has_own_color = !is_default_color(color)};
    const weft_glyph_run *last = out->runs.count ? weft_array_last(&out->runs) : NULL;
    bool continues_run = last && last->texture == run.texture && last->shader == run.shader &&
                         last->has_own_color == run.has_own_color;
    if ((!continues_run && !weft_array_push(&out->runs, run)) ||
        !weft_array_make_room(&out->quads, 1))
        return false;
    float right = area.x + area.width, bottom = area.y + area.height;
    out->quads.items[out->quads.count++] =
        (weft_quad){{{area.x, area.y}, {area.x, bottom}, {right, area.y}, {right, bottom}},
                    image->uv,
                    run.has_own_color ? color : WEFT_WHITE};
    weft_array_last(&out->runs)->count++;
    builder->bounds = weft_box_union(builder->bounds, weft_box_make(area.x, area.y, right, bottom));
    return true;
}

static weft_rect place(weft_rect area, weft_vec2 origin, float scale)
{
    return (weft_rect){origin.x + area.x * scale, origin.y + area.y * scale, area.width * scale,
                       area.height * scale};
}

static bool add_from_page(quad_builder *builder, glyph_pass *pass, weft_sized_face sized,
                          uint32_t glyph, weft_vec2 pen, weft_color color)
{
    weft_glyph_image image = sized.face->class->image(sized.face, glyph);
    uint32_t field_page = image.shader ? image.texture : 0;
    if (field_page > pass->field_page && field_page < pass->next_field_page)
        pass->next_field_page = field_page;
    if (!image.texture || field_page != pass->field_page)
        return true;
    builder->out->grid = 0;
    pen.y -= weft_snap_to_grid(sized.face->ascent * sized.scale, builder->grid);
    return add_quad(builder, &image, place(image.area, pen, sized.scale), color);
}

static bool add_from_atlas(quad_builder *builder, const glyph_pass *pass, weft_sized_face sized,
                           uint32_t glyph, weft_vec2 pen, weft_color color)
{
    float size = sized.face->em * sized.scale * builder->grid;
    /* The number of subpixel offsets at which a glyph can be rasterised. */
    float phases = size <= 32 || weft_face_is_bitmap(sized.face) ? 4.0f : size <= 64 ? 2.0f : 1.0f;
    float x = weft_snap_to_grid(pen.x * builder->grid, phases), whole = floorf(x);
    weft_glyph_key key = {.face = sized.face->serial,
                          .glyph = glyph,
                          .size = size,
                          .shift = x - whole,
                          .outline = pass->outline * builder->grid,
                          .blur = pass->blur * builder->grid};
    const weft_glyph_image *image = weft_atlas_glyph_image(builder->atlas, sized.face, &key);
    if (!image || !image->texture)
        return image != NULL;
    weft_vec2 origin = {whole / builder->grid + pass->offset.x, pen.y + pass->offset.y};
    return add_quad(builder, image, place(image->area, origin, 1 / builder->grid), color);
}

static bool add_glyph(quad_builder *builder, glyph_pass *pass, const weft_positioned_glyph *glyph,
                      weft_vec2 line)
{
    const weft_character *character = &builder->layout->characters.items[glyph->character];
    weft_sized_face sized = builder->layout->faces[character->face];
    weft_text_color own =
        builder->colors ? builder->colors[character->offset] : (weft_text_color){0};
    weft_color color = is_default_color(own.range) ? own.span : own.range;
    uint8_t alpha = is_default_color(color) ? 255 : color.a;
    if (pass->is_effect) {
        color = pass->color;
        color.a = alpha = (uint8_t)((color.a * alpha + 127) / 255);
    }
    if (!glyph->glyph || !alpha)
        return true;
    weft_vec2 pen = {
        line.x + glyph->x + glyph->offset.x,
        glyph->offset.y == 0 ? line.y : line.y + weft_snap_to_grid(glyph->offset.y, builder->grid)};
    if (weft_face_is_bitmap(sized.face) && !pass->is_effect)
        return add_from_page(builder, pass, sized, glyph->glyph, pen, color);
    return pass->field_page || add_from_atlas(builder, pass, sized, glyph->glyph, pen, color);
}

static bool add_pass(quad_builder *builder, glyph_pass *pass)
{
    const weft_text_layout *layout = builder->layout;
    float ascent =
        weft_snap_to_grid(layout->faces[0].face->ascent * layout->faces[0].scale, builder->grid);
    for (uint32_t i = 0; i < layout->lines.count; i++) {
        const weft_text_line *line = &layout->lines.items[i];
        weft_vec2 origin = weft_line_origin(layout, i);
        origin = (weft_vec2){weft_snap_to_grid(origin.x, builder->density),
                             weft_snap_to_grid(origin.y, builder->density) + ascent};
        for (uint32_t glyph = line->first_glyph; glyph < line->end_glyph; glyph++) {
            if (!add_glyph(builder, pass, &layout->glyphs.items[glyph], origin))
                return false;
        }
    }
    return true;
}

static bool add_effects(quad_builder *builder, const weft_label_desc *style)
{
    glyph_pass shadow = {true,
                         is_default_color(style->shadow_color) ? (weft_color){0, 0, 0, 153}
                                                               : style->shadow_color,
                         style->shadow, .outline = style->outline, .blur = style->shadow_blur};
    glyph_pass outline = {true,
                          is_default_color(style->outline_color) ? (weft_color){0, 0, 0, 255}
                                                                 : style->outline_color,
                          .outline = style->outline};
    bool has_shadow = shadow.offset.x != 0 || shadow.offset.y != 0 || shadow.blur > 0;
    return (!has_shadow || add_pass(builder, &shadow)) &&
           (outline.outline == 0 || add_pass(builder, &outline));
}

static float raster_density(const weft_text_layout *layout, float density)
{
    const weft_label_desc *style = layout->style;
    float min_unit = (style->outline + style->shadow_blur) / MAX_EFFECT_PIXELS;
    /* A fallback is matched to a BMFont's lines, which can be of any height. */
    for (uint32_t i = 0; i < layout->characters.count; i++) {
        weft_sized_face sized = layout->faces[layout->characters.items[i].face];
        min_unit = weft_max(sized.face->em * sized.scale / MAX_EM_PIXELS, min_unit);
    }
    return density * min_unit > 1 ? 1 / min_unit : density;
}

bool weft_glyph_quads_build(weft_glyph_quads *geometry, const weft_text_layout *layout,
                            const weft_text_color *colors, weft_glyph_atlas *atlas, float density)
{
    weft_rect box = layout->box;
    density *= layout->style->resolution > 0 ? layout->style->resolution : 1;
    quad_builder builder = {geometry,
                            layout,
                            colors,
                            atlas,
                            density,
                            raster_density(layout, density),
                            weft_box_make(box.x, box.y, box.x + box.width, box.y + box.height)};
    geometry->quads.count = geometry->runs.count = 0;
    geometry->grid = density;
    bool ok = add_effects(&builder, layout->style);
    for (glyph_pass fill = {0}; ok && fill.field_page != UINT32_MAX;) {
        fill.next_field_page = UINT32_MAX;
        ok = add_pass(&builder, &fill);
        fill.field_page = fill.next_field_page;
    }
    geometry->extent = weft_box_rect(builder.bounds);
    return ok;
}

/* Builds a label's quads. Lines begin on whole pixels, and each glyph is rasterised at its subpixel
 * offset. So a label whose origin is on a pixel shows the atlas texel for texel, with its letters
 * evenly spaced. To flatten a label, the same passes make stamps, and the quads are its tiles.
 * A translucent shadow under opaque text is flattened by itself, in white, and its tiles are
 * tinted. */
#include "glyph_quads.h"

#include "renderer/resources/materials.h"

enum {
    MAX_EFFECT_PIXELS = 64,   /* text with a wider outline and blur is rasterised smaller */
    MAX_FLAT_PIXELS = 1 << 22 /* the area of a flattened label */
};

/* One pass over all the glyphs. */
typedef struct glyph_pass {
    weft_glyph_part part;
    weft_color color; /* of an effect */
    weft_vec2 offset;
    float outline, blur;
    bool makes_stamps; /* for the flattener, in place of quads */
    /* Distance fields cannot share a draw between pages, so each page has a pass of its own. */
    uint32_t field_page, next_field_page;
} glyph_pass;

typedef struct quad_builder {
    weft_glyph_quads *out;
    const weft_text_layout *layout;
    const weft_text_attributes *colors;
    weft_text_raster *raster;
    weft_raster_desc desc;
    float density, grid; /* pixels per unit, for snapping lines and for the atlas */
    bool is_optional;    /* the label has other quads to fall back on */
} quad_builder;

/* One glyph of a pass. */
typedef struct placed_glyph {
    weft_sized_face sized;
    uint32_t glyph;
    weft_vec2 pen;
    weft_color color; /* of its span or range; all zeros for the label's own */
    uint8_t opacity;
} placed_glyph;

static bool is_default_color(weft_color color)
{
    return !(color.r | color.g | color.b | color.a);
}

static bool is_within_budget(const quad_builder *builder)
{
    weft_text_raster *raster = builder->raster;
    if (!builder->is_optional || weft_atlas_size(&raster->atlas) <= raster->budget)
        return true;
    builder->out->is_abandoned = raster->is_over_budget = true;
    return false;
}

WEFT_ALWAYS_INLINE bool add_quad(const quad_builder *builder, const weft_glyph_image *image,
                                 weft_filter filter, f32x4 sides, weft_color color)
{
    weft_glyph_quads *out = builder->out;
    bool has_own_color = !is_default_color(color);
    bool continues_run = out->runs.count &&
                         weft_array_last(&out->runs)->texture == image->texture &&
                         weft_array_last(&out->runs)->shader == image->shader &&
                         weft_array_last(&out->runs)->has_own_color == has_own_color;
    if ((!continues_run &&
         !weft_array_push(&out->runs,
                          (weft_glyph_run){image->texture, image->shader, .filter = filter,
                                           .has_own_color = has_own_color})) ||
        !weft_array_make_room(&out->quads, 1))
        return false;
    weft_quad *quad = &out->quads.items[out->quads.count++];
    f32x4_store(quad->corners, f32x4_shuffle(sides, sides, 0, 1, 0, 3));
    f32x4_store(quad->corners + 2, f32x4_shuffle(sides, sides, 2, 1, 2, 3));
    quad->uv = image->uv;
    quad->color = has_own_color ? color : WEFT_WHITE;
    weft_array_last(&out->runs)->count++;
    out->bounds = weft_box_union(out->bounds, f32x4_mul(sides, f32x4_make(1, 1, -1, -1)));
    return true;
}

WEFT_ALWAYS_INLINE bool add_glyph_quad(const quad_builder *builder, const weft_glyph_image *image,
                                       weft_rect area, weft_filter filter, weft_color color)
{
    return add_quad(builder, image, filter,
                    f32x4_make(area.x, area.y, area.x + area.width, area.y + area.height), color);
}

static bool add_stamp(const quad_builder *builder, const glyph_pass *pass,
                      const placed_glyph *placed, weft_glyph_stamp stamp)
{
    stamp.color = is_default_color(placed->color) ? builder->desc.flat_color : placed->color;
    stamp.color.a = 255;
    stamp.color = pass->part == WEFT_GLYPH_FILL ? stamp.color : pass->color;
    stamp.opacity = placed->opacity;
    stamp.part = (uint8_t)pass->part;
    stamp.face = placed->sized.face;
    return stamp.area.width * stamp.area.height == 0 ||
           weft_array_push(&builder->raster->flattener.stamps, stamp);
}

static weft_rect place(weft_rect area, weft_vec2 origin, float scale)
{
    return (weft_rect){origin.x + area.x * scale, origin.y + area.y * scale, area.width * scale,
                       area.height * scale};
}

static bool add_from_page(const quad_builder *builder, glyph_pass *pass, const placed_glyph *placed)
{
    weft_sized_face sized = placed->sized;
    weft_glyph_image image = sized.face->class->image(sized.face, placed->glyph);
    uint32_t field_page = image.shader && !pass->makes_stamps ? image.texture : 0;
    if (field_page > pass->field_page && field_page < pass->next_field_page)
        pass->next_field_page = field_page;
    if (!image.texture || field_page != pass->field_page)
        return true;
    builder->out->has_page_glyphs = true;
    weft_vec2 pen = placed->pen;
    pen.y -= weft_snap_to_grid(sized.face->ascent * sized.scale, builder->grid);
    weft_rect area = place(image.area, pen, sized.scale);
    if (!pass->makes_stamps)
        return add_glyph_quad(builder, &image, area, WEFT_FILTER_DEFAULT, placed->color);
    weft_filter filter = builder->desc.filter ? builder->desc.filter : sized.face->filter;
    weft_glyph_stamp stamp = {
        {sized.face->serial, placed->glyph, .size = sized.face->em * sized.scale * builder->grid},
        place(area, (weft_vec2){0}, builder->grid),
        .is_from_page = true,
        .is_nearest = filter == WEFT_FILTER_NEAREST};
    return add_stamp(builder, pass, placed, stamp);
}

static bool add_from_mask(const quad_builder *builder, const glyph_pass *pass,
                          const placed_glyph *placed, const weft_glyph_key *key, float x)
{
    const weft_glyph_mask *mask =
        weft_atlas_glyph_mask(&builder->raster->atlas, placed->sized.face, key);
    if (!mask)
        return false;
    /* The rounding takes out the error of going to units and back. */
    weft_vec2 origin = {x + weft_snap_to_grid(pass->offset.x * builder->grid, 256),
                        weft_snap_to_grid((placed->pen.y + pass->offset.y) * builder->grid, 256)};
    return add_stamp(
        builder, pass, placed,
        (weft_glyph_stamp){*key, place(mask->area, origin, 1), .first_level = mask->first_level});
}

static bool add_from_atlas(const quad_builder *builder, const glyph_pass *pass,
                           const placed_glyph *placed)
{
    weft_sized_face sized = placed->sized;
    float size = sized.face->em * sized.scale * builder->grid;
    /* The number of subpixel offsets at which a glyph can be rasterised. */
    float phases = size <= 32 || weft_face_is_bitmap(sized.face) ? 4.0f : size <= 64 ? 2.0f : 1.0f;
    float x = weft_snap_to_grid(placed->pen.x * builder->grid, phases), whole = floorf(x);
    weft_glyph_key key = {.face = sized.face->serial,
                          .glyph = placed->glyph,
                          .size = size,
                          .shift = x - whole,
                          .outline = pass->outline * builder->grid,
                          .blur = pass->blur * builder->grid};
    builder->out->has_atlas_glyphs = true;
    if (!is_within_budget(builder))
        return false;
    if (pass->makes_stamps)
        return add_from_mask(builder, pass, placed, &key, whole);
    const weft_glyph_image *image =
        weft_atlas_glyph_image(&builder->raster->atlas, sized.face, &key);
    if (!image || !image->texture)
        return image != NULL;
    weft_color color = placed->color;
    if (pass->part != WEFT_GLYPH_FILL) {
        color = pass->color;
        color.a = (uint8_t)((color.a * placed->opacity + 127) / 255);
    }
    weft_vec2 origin = {whole / builder->grid + pass->offset.x, placed->pen.y + pass->offset.y};
    return add_glyph_quad(builder, image, place(image->area, origin, 1 / builder->grid),
                          builder->out->filter, color);
}

/* An icon keeps its own colours, has no outline or shadow, and is never flattened. */
static bool add_icon(const quad_builder *builder, const placed_glyph *placed)
{
    const weft_icon_face *icon = (const weft_icon_face *)placed->sized.face;
    const float scale = placed->sized.scale, *uv = icon->frame.uv;
    const weft_vec2 origin = {weft_snap_to_grid(placed->pen.x, builder->density),
                              placed->pen.y -
                                  weft_snap_to_grid(icon->face.ascent * scale, builder->density)};
    const weft_glyph_image image = {icon->frame.texture,
                                    .uv = {uv[0], uv[1], uv[2] - uv[0], uv[3] - uv[1]}};
    builder->out->has_icons = true;
    if (!add_glyph_quad(builder, &image, place(weft_rect_of_size(icon->frame.size), origin, scale),
                        WEFT_FILTER_DEFAULT, (weft_color){255, 255, 255, placed->opacity}))
        return false;
    for (size_t i = 0; i < 4; i++)
        weft_array_last(&builder->out->quads)->corners[i] =
            (weft_vec2){origin.x + icon->frame.corners[2 * i] * scale,
                        origin.y + icon->frame.corners[2 * i + 1] * scale};
    return true;
}

static bool add_glyph(const quad_builder *builder, glyph_pass *pass,
                      const weft_positioned_glyph *glyph, weft_vec2 line)
{
    const weft_character *character = &builder->layout->characters.items[glyph->character];
    weft_text_attributes own =
        builder->colors ? builder->colors[character->offset] : (weft_text_attributes){0};
    placed_glyph placed = {builder->layout->faces[character->face],
                           glyph->glyph,
                           {line.x + glyph->x + glyph->offset.x, line.y},
                           .color = is_default_color(own.range) ? own.span : own.range};
    placed.opacity = is_default_color(placed.color) ? 255 : placed.color.a;
    bool is_effect = pass->part != WEFT_GLYPH_FILL;
    if (!glyph->glyph || character->offset >= builder->layout->revealed ||
        (is_effect ? pass->color.a * placed.opacity < 128 : !placed.opacity))
        return true;
    if (placed.sized.face->class == &weft_icon_face_class)
        return is_effect || pass->field_page || add_icon(builder, &placed);
    if (is_effect) {
        builder->out->has_effects = true;
        builder->out->has_translucent_parts |=
            placed.opacity < 255 || (pass->part == WEFT_GLYPH_OUTLINE && pass->color.a < 255);
    }
    if (glyph->offset.y != 0)
        placed.pen.y += weft_snap_to_grid(glyph->offset.y, builder->grid);
    if (weft_face_is_bitmap(placed.sized.face) && !is_effect)
        return add_from_page(builder, pass, &placed);
    const weft_face *face = placed.sized.face;
    if (face->class->has_colors && !is_effect && face->class->has_colors(face, placed.glyph)) {
        placed.glyph |= WEFT_GLYPH_IN_COLOR;
        placed.color = (weft_color){255, 255, 255, placed.opacity};
    }
    return pass->field_page || add_from_atlas(builder, pass, &placed);
}

static bool add_pass(const quad_builder *builder, glyph_pass *pass)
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

/* The whole pixels that the stamps touch, with a blank border. */
static weft_rect flat_area(const weft_flattener *flattener)
{
    weft_box box = WEFT_EMPTY_BOX;
    for (uint32_t i = 0; i < flattener->stamps.count; i++) {
        weft_rect area = flattener->stamps.items[i].area;
        box = weft_box_union(box, weft_box_make(floorf(area.x) - 1, floorf(area.y) - 1,
                                                ceilf(area.x + area.width) + 1,
                                                ceilf(area.y + area.height) + 1));
    }
    return flattener->stamps.count ? weft_box_rect(box) : (weft_rect){0};
}

/* Neighbouring tiles compute their shared corners alike, so no seam opens between them. */
static bool add_tile(const quad_builder *builder, weft_rect tile, weft_vec2 offset,
                     weft_color color)
{
    weft_text_raster *raster = builder->raster;
    const weft_glyph_image *image =
        is_within_budget(builder) ? weft_flatten_tile(&raster->flattener, &raster->atlas, tile)
                                  : NULL;
    if (!image || !image->texture)
        return image != NULL;
    float grid = builder->grid;
    f32x4 sides = f32x4_make(tile.x / grid, tile.y / grid, (tile.x + tile.width) / grid,
                             (tile.y + tile.height) / grid);
    return add_quad(builder, image, builder->out->filter,
                    f32x4_add(sides, f32x4_make(offset.x, offset.y, offset.x, offset.y)), color);
}

static bool add_tiles(const quad_builder *builder, weft_vec2 offset, weft_color color)
{
    weft_rect area = flat_area(&builder->raster->flattener);
    /* The scale was chosen from an estimate of this. Far from the origin, floats skip pixels. */
    builder->out->is_abandoned = !(area.width * area.height <= 2.0f * MAX_FLAT_PIXELS &&
                                   fabsf(area.x) + fabsf(area.y) < MAX_FLAT_PIXELS);
    bool ok = !builder->out->is_abandoned;
    for (int y = 0; ok && y < (int)area.height; y += WEFT_TEXT_TILE_HEIGHT) {
        for (int x = 0; ok && x < (int)area.width; x += WEFT_TEXT_TILE_WIDTH)
            ok = add_tile(builder,
                          (weft_rect){area.x + (float)x, area.y + (float)y,
                                      fminf(area.width - (float)x, WEFT_TEXT_TILE_WIDTH),
                                      fminf(area.height - (float)y, WEFT_TEXT_TILE_HEIGHT)},
                          offset, color);
    }
    return ok;
}

/* Whether the ink of any two quads may overlap. Those of a line run from left to right. */
static bool quads_overlap(const quad_builder *builder)
{
    const float borders = 2.5f / builder->grid; /* two blank pixels, and room for rounding */
    float right = -INFINITY, bottom = -INFINITY, bottom_above = -INFINITY;
    for (uint32_t i = 0; i < builder->out->quads.count; i++) {
        const weft_vec2 *corners = builder->out->quads.items[i].corners;
        if (corners[0].x + borders < right)
            bottom_above = bottom;
        if (corners[0].y + borders < bottom_above)
            return true;
        right = corners[3].x;
        bottom = weft_max(bottom, corners[3].y);
    }
    return false;
}

static bool add_shadow(const quad_builder *builder, const weft_label_desc *style)
{
    weft_color color =
        is_default_color(style->shadow_color) ? (weft_color){0, 0, 0, 153} : style->shadow_color;
    glyph_pass pass = {WEFT_GLYPH_SHADOW,  color,
                       style->shadow,      style->outline,
                       style->shadow_blur, .makes_stamps = builder->desc.flat_color.a};
    if (pass.offset.x == 0 && pass.offset.y == 0 && pass.blur == 0)
        return true;
    if (builder->desc.flattens_shadow) {
        pass = (glyph_pass){pass.part, WEFT_WHITE, .outline = pass.outline, .blur = pass.blur,
                            .makes_stamps = true};
        return add_pass(builder, &pass) && add_tiles(builder, style->shadow, color);
    }
    bool ok = add_pass(builder, &pass);
    builder->out->has_uneven_shadow = color.a < 255 && quads_overlap(builder);
    return ok;
}

static bool add_outline(const quad_builder *builder, const weft_label_desc *style)
{
    glyph_pass pass = {WEFT_GLYPH_OUTLINE,
                       is_default_color(style->outline_color) ? (weft_color){0, 0, 0, 255}
                                                              : style->outline_color,
                       .outline = style->outline, .makes_stamps = builder->desc.flat_color.a};
    return pass.outline == 0 || add_pass(builder, &pass);
}

/* A fallback is matched to a BMFont's lines, which can be of any height. */
static float largest_em(const weft_text_layout *layout)
{
    float em = 0;
    for (uint32_t i = 0; i < layout->characters.count; i++) {
        weft_sized_face sized = layout->faces[layout->characters.items[i].face];
        if (sized.face->class != &weft_icon_face_class)
            em = weft_max(sized.face->em * sized.scale, em);
    }
    return em;
}

/* The finest scale at which the label is small enough to flatten. */
static float max_flat_scale(const weft_text_layout *layout)
{
    const weft_label_desc *style = layout->style;
    float margin = 2 * (style->outline + style->shadow_blur);
    return sqrtf(MAX_FLAT_PIXELS / ((layout->size.x + fabsf(style->shadow.x) + margin + 1) *
                                    (layout->size.y + fabsf(style->shadow.y) + margin + 1)));
}

/* The limits on magnifying never make a label coarser than it is with no zoom. */
static void choose_scales(quad_builder *builder)
{
    const weft_label_desc *style = builder->layout->style;
    float resolution = style->resolution > 0 ? style->resolution : 1;
    float em = largest_em(builder->layout), density = builder->desc.density * resolution;
    float min_unit = weft_max((style->outline + style->shadow_blur) / MAX_EFFECT_PIXELS,
                              em / WEFT_MAX_EM_PIXELS);
    float scale = builder->desc.scale * resolution;
    if (scale > density)
        scale =
            fmaxf(fminf(scale, fminf(builder->raster->max_em_pixels / em, 1 / min_unit)), density);
    if (builder->desc.flat_color.a) {
        float flat_scale = max_flat_scale(builder->layout);
        if (flat_scale < fminf(fminf(scale, density), 1 / min_unit))
            builder->desc.flat_color = (weft_color){0};
        else
            scale = fminf(scale, fmaxf(flat_scale, density));
    } else if (builder->desc.flattens_shadow) { /* which is not worth coarser glyphs */
        builder->desc.flattens_shadow =
            max_flat_scale(builder->layout) >= fminf(scale, 1 / min_unit);
    }
    builder->density = scale;
    builder->grid = scale * min_unit > 1 ? 1 / min_unit : scale;
    builder->is_optional =
        builder->desc.flat_color.a || builder->desc.flattens_shadow || scale != density;
}

bool weft_glyph_quads_build(weft_glyph_quads *geometry, const weft_text_layout *layout,
                            const weft_text_attributes *colors, weft_text_raster *raster,
                            weft_raster_desc desc)
{
    weft_rect box = layout->box;
    quad_builder builder = {geometry, layout, colors, raster, .desc = desc};
    choose_scales(&builder);
    *geometry =
        (weft_glyph_quads){geometry->quads, geometry->runs,
                           weft_box_make(box.x, box.y, box.x + box.width, box.y + box.height),
                           .filter = layout->faces[0].face->filter};
    geometry->quads.count = geometry->runs.count = raster->flattener.stamps.count = 0;
    bool ok = add_shadow(&builder, layout->style) && add_outline(&builder, layout->style);
    glyph_pass fill = {WEFT_GLYPH_FILL, .makes_stamps = builder.desc.flat_color.a};
    while (ok && fill.field_page != UINT32_MAX) {
        fill.next_field_page = UINT32_MAX;
        ok = add_pass(&builder, &fill);
        fill.field_page = fill.next_field_page;
    }
    ok = ok && (!builder.desc.flat_color.a || add_tiles(&builder, (weft_vec2){0}, WEFT_WHITE));
    geometry->grid = geometry->has_page_glyphs ? 0 : builder.density;
    return ok || geometry->is_abandoned;
}

bool weft_glyph_quads_reserve(weft_glyph_quads *to, const weft_glyph_quads *from)
{
    return weft_array_reserve(&to->quads, from->quads.count) &&
           weft_array_reserve(&to->runs, from->runs.count);
}

bool weft_glyph_quads_copy(weft_glyph_quads *to, const weft_glyph_quads *from)
{
    if (!weft_glyph_quads_reserve(to, from))
        return false;
    weft_glyph_quads copy = *from;
    copy.quads = to->quads;
    copy.runs = to->runs;
    copy.quads.count = from->quads.count;
    copy.runs.count = from->runs.count;
    if (copy.quads.count) {
        memcpy(copy.quads.items, from->quads.items, copy.quads.count * sizeof(weft_quad));
        memcpy(copy.runs.items, from->runs.items, copy.runs.count * sizeof(weft_glyph_run));
    }
    *to = copy;
    return true;
}

void weft_glyph_quads_clear(weft_glyph_quads *geometry, struct weft_renderer *renderer)
{
    for (uint32_t i = 0; i < geometry->runs.count; i++)
        weft_material_drop(renderer, &geometry->runs.items[i].material);
    geometry->runs.count = geometry->quads.count = 0;
}

void weft_glyph_quads_free(weft_glyph_quads *geometry)
{
    weft_array_free(&geometry->quads);
    weft_array_free(&geometry->runs);
}

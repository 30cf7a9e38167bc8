/* The label node, with its getters and setters. A label keeps the quads of its text and rebuilds
 * them when anything changes. Setting a value that it already has costs only a comparison. */
#include "text.h"

#include <stdarg.h>
#include <stdio.h>

#define MAX_VALUE 65536.0f /* of any length or factor in a style, so that no sum overflows */
#define MIN_POSITIVE (1 / 1024.0f)

static bool draw_run(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer,
                     weft_glyph_run *run, const weft_quad *quads)
{
    weft_material_key key = weft_material_key_of(scene, node);
    key.texture = run->texture;
    key.filter = key.filter ? key.filter : run->filter;
    key.shader = key.shader ? key.shader : run->shader;
    weft_quads_desc desc = {.quads = quads, .count = run->count};
    return weft_material_hold(weft_scene_renderer(scene), &run->material, key) &&
           weft_writer_quads(writer, run->material, &desc);
}

static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *given)
{
    weft_label *label = weft_node_kind_state(scene, node);
    const weft_label_view *view =
        label->other_views.count ? weft_label_drawing_view(label) : &label->view;
    const weft_glyph_quads *geometry = view->has_geometry ? &view->geometry : &label->geometry;
    bool follows_view = label->style.resolution == 0 && geometry->grid > 0 && view->density > 0;
    weft_geometry_writer writer = *given;
    weft_tint uncolored = given->tint;
    if (!(given->primitive_flags & WEFT_PRIMITIVE_LOCAL)) {
        uncolored = weft_parent_writer(scene, node).tint;
        uncolored.a = given->tint.a;
    }
    /* Upright text is sharpest on whole pixels. Glyphs in the atlas have blank borders, so they
     * need no frames of their own. */
    uint32_t flags = given->primitive_flags;
    if (follows_view ? view->is_aligned : geometry->grid > 0)
        flags |= WEFT_PRIMITIVE_ALIGNED;
    writer.frame = geometry->has_page_glyphs || geometry->has_icons ? NULL : weft_whole_frame;
    for (uint32_t i = 0, first = 0; i < geometry->runs.count; i++) {
        weft_glyph_run *run = &geometry->runs.items[i];
        writer.tint = run->has_own_color ? uncolored : given->tint;
        writer.primitive_flags = flags | (run->has_own_color ? WEFT_PRIMITIVE_UNCOLORED : 0);
        if (!draw_run(scene, node, &writer, run, geometry->quads.items + first))
            return false;
        first += run->count;
    }
    return true;
}

static void release(weft_scene *scene, uint32_t node)
{
    weft_label *label = weft_node_kind_state(scene, node);
    weft_text_state *state = label->state;
    weft_label_entry last = state->labels.items[--state->labels.count];
    state->labels.items[label->list_index] = last;
    ((weft_label *)weft_node_kind_state(scene, last.node))->list_index = label->list_index;
    state->laid_out = NULL;
    weft_long_label_forget(label);
    weft_label_free_views(label);
    weft_glyph_quads_clear(&label->geometry, weft_scene_renderer(scene));
    weft_glyph_quads_free(&label->geometry);
    weft_font_release(state, label->font);
    weft_spans_release(state, label->spans.items, label->spans.count);
    weft_array_free(&label->spans);
    weft_array_free(&label->text);
    weft_array_free(&label->colors);
}

/* An icon may have another size. */
static void assets_changed(weft_scene *scene, uint32_t node)
{
    weft_label *label = weft_node_kind_state(scene, node);
    if (label->spans.count)
        weft_label_rebuild(label, weft_label_content_of(label));
}

const weft_node_class weft_label_class = {"label", .draw = draw, .release = release,
                                          .assets_changed = assets_changed};

weft_label *weft_label_of(weft_node node)
{
    const weft_scene *scene = weft_node_scene_as(node, &weft_label_class);
    return scene ? weft_node_kind_state(scene, weft_node_index(node)) : NULL;
}

weft_label_content weft_label_content_of(const weft_label *label)
{
    return (weft_label_content){&label->style,
                                label->font,
                                label->text.items,
                                label->text.count,
                                label->colors.count ? label->colors.items : NULL,
                                label->spans.items,
                                label->spans.count,
                                label->hidden};
}

bool weft_check_text_length(size_t length)
{
    return length <= WEFT_MAX_TEXT ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "a text of %zu bytes is past the limit of %d; split it among labels", length,
                     WEFT_MAX_TEXT);
}

static bool check_value(float value, float min, const char *what)
{
    return value == 0 || (value >= min && value <= MAX_VALUE) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "%s must be from %g to %g, not %g", what, (double)min,
                     (double)MAX_VALUE, (double)value);
}

bool weft_check_text_style(const weft_label_desc *style)
{
    if ((unsigned)style->align > WEFT_TEXT_JUSTIFY)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_TEXT_ value", (int)style->align);
    return check_value(style->font_size, MIN_POSITIVE, "a font size") &&
           check_value(style->width, 0, "a label's width") &&
           check_value(style->anchor.x, -MAX_VALUE, "an anchor") &&
           check_value(style->anchor.y, -MAX_VALUE, "an anchor") &&
           check_value(style->line_spacing, MIN_POSITIVE, "the spacing of lines") &&
           check_value(style->letter_spacing, -MAX_VALUE, "the spacing of letters") &&
           check_value(style->outline, 0, "an outline") &&
           check_value(style->shadow.x, -MAX_VALUE, "a shadow's offset") &&
           check_value(style->shadow.y, -MAX_VALUE, "a shadow's offset") &&
           check_value(style->shadow_blur, 0, "a shadow's blur") &&
           check_value(style->resolution, MIN_POSITIVE, "a resolution");
}

bool weft_text_lay_out(weft_text_state *state, weft_label_content content)
{
    state->laid_out = NULL;
    state->layout.style = content.style;
    state->layout.revealed = content.length - content.hidden;
    return weft_check_text_length(content.length) && weft_spans_set_layout_faces(state, content) &&
           weft_layout_text(&state->layout, content.text, content.length);
}

const weft_text_layout *weft_label_layout(const weft_label *label)
{
    weft_text_state *state = label->state;
    if (state->laid_out != label && !weft_text_lay_out(state, weft_label_content_of(label)))
        return NULL;
    state->laid_out = label;
    return &state->layout;
}

/* Copies items into an array that has room for them. They may be the array's own. */
#define ASSIGN(array, from, length)                                                                \
    ((array)->count = (uint32_t)(length),                                                          \
     (array)->count ? memmove((array)->items, from, WEFT_ITEM_SIZE(array) * (length)) : NULL)

static void keep_content(weft_label *label, weft_label_content content)
{
    weft_text_state *state = label->state;
    weft_font_retain(state, content.font);
    weft_font_release(state, label->font);
    weft_spans_retain(state, content.spans, content.span_count);
    weft_spans_release(state, label->spans.items, label->spans.count);
    ASSIGN(&label->spans, content.spans, content.span_count);
    ASSIGN(&label->colors, content.colors, content.colors ? content.length : 0);
    ASSIGN(&label->text, content.text, content.length);
    label->text.items[content.length] = '\0';
    label->hidden = content.hidden;
    label->font = content.font;
    label->style = *content.style;
}

bool weft_label_rebuild(weft_label *label, weft_label_content content)
{
    weft_text_state *state = label->state;
    weft_glyph_quads *built = &state->geometry, *stored = &label->geometry;
    size_t color_count = content.colors ? content.length : 0;
    if (!weft_text_lay_out(state, content))
        return false;
    /* A long label gets its quads before the next frame. */
    weft_text_layout *layout = &state->layout;
    const uint32_t line_count = layout->lines.count;
    bool is_long = line_count > WEFT_LONG_LABEL_LINES && !content.span_count;
    layout->lines.count = is_long ? 0 : line_count;
    bool ok = weft_glyph_quads_build(built, layout, content.colors, &state->raster,
                                     (weft_raster_desc){state->density, .scale = state->density});
    layout->lines.count = line_count;
    if (!ok || (is_long && !weft_long_label_reserve(label, layout)) ||
        !weft_glyph_quads_reserve(stored, built) ||
        !weft_array_reserve(&label->colors, color_count) ||
        !weft_array_reserve(&label->spans, content.span_count) ||
        !weft_array_reserve(&label->text, content.length + 1))
        return false;
    weft_label_clear_views(label);
    weft_glyph_quads_clear(stored, weft_scene_renderer(state->scene));
    (void)weft_glyph_quads_copy(stored, built);
    keep_content(label, content);
    label->size = state->layout.size;
    label->box = state->layout.box;
    label->line_count = line_count;
    label->line_height = layout->line_height;
    if (is_long)
        weft_long_label_index(label, layout);
    else if (label->paragraphs.count)
        weft_long_label_forget(label);
    state->layout.style = &label->style;
    state->layout.attributes = state->layout.attributes ? label->colors.items : NULL;
    state->laid_out = label;
    (void)weft_label_build_views(label, true);
    return true;
}

static bool make_content(weft_text_state *state, const weft_label_desc *desc,
                         weft_label_content *content)
{
    const char *text = desc->text ? desc->text : "";
    *content = (weft_label_content){.style = desc, .text = text, .length = strlen(text)};
    if (!weft_check_text_style(desc))
        return false;
    if (!desc->font_file)
        return weft_font_resolve(state, desc->font, &content->font);
    if (desc->font.id)
        return weft_fail(WEFT_ERROR_ARGUMENT, "give a font or a font's path, not both");
    weft_font font = weft_font_create(weft_scene_engine(state->scene),
                                      &(weft_font_desc){.path = desc->font_file});
    content->font = weft_id_index(font.id);
    return font.id != 0;
}

weft_node weft_label_create(weft_node parent, const weft_label_desc *desc)
{
    desc = desc ? desc : &(const weft_label_desc){0};
    weft_label_content content;
    weft_scene *scene = weft_node_scene(parent);
    weft_text_state *state = weft_text_state_of(scene);
    if (!state || !make_content(state, desc, &content) || !weft_array_make_room(&state->labels, 1))
        return (weft_node){0};
    weft_node_init init = {&weft_label_class,
                           WEFT_NODE_DRAWS,
                           desc->name,
                           desc->position,
                           .state_size = sizeof(weft_label),
                           .color = desc->color};
    uint32_t node = weft_node_add(scene, weft_node_index(parent), &init);
    if (!node)
        return (weft_node){0};
    weft_label *label = weft_node_kind_state(scene, node);
    label->state = state;
    label->node = node;
    label->list_index = state->labels.count;
    state->labels.items[state->labels.count++] = (weft_label_entry){.node = node};
    if (weft_label_rebuild(label, content))
        return weft_node_handle(scene, node);
    weft_node_remove(scene, node);
    return (weft_node){0};
}

/* The members that a label keeps, with no padding between them. */
static bool has_style(const weft_label *label, const weft_label_desc *desc)
{
    const weft_label_desc *own = &label->style;
    const size_t first = offsetof(weft_label_desc, width),
                 end = offsetof(weft_label_desc, resolution) + sizeof own->resolution;
    return own->font_size == desc->font_size &&
           weft_same_bytes((const char *)own + first, (const char *)desc + first, end - first);
}

bool weft_label_assign(weft_label *label, const weft_label_desc *desc)
{
    weft_label_content content;
    return make_content(label->state, desc, &content) &&
           ((has_style(label, desc) && content.font == label->font &&
             strcmp(content.text, label->text.items) == 0) ||
            weft_label_rebuild(label, content));
}

weft_vec2 weft_label_measure(weft_engine engine, const weft_label_desc *desc)
{
    desc = desc ? desc : &(const weft_label_desc){0};
    weft_label_content content;
    weft_text_state *state = weft_text_state_of(weft_scene_of(engine));
    return state && make_content(state, desc, &content) && weft_text_lay_out(state, content)
               ? state->layout.size
               : (weft_vec2){0};
}

const char *weft_label_text(weft_node node)
{
    const weft_label *label = weft_label_of(node);
    return label ? label->text.items : NULL;
}

weft_vec2 weft_label_size(weft_node node)
{
    const weft_label *label = weft_label_of(node);
    return label ? label->size : (weft_vec2){0};
}

weft_rect weft_label_box(weft_node node)
{
    const weft_label *label = weft_label_of(node);
    return label ? label->box : (weft_rect){0};
}

size_t weft_label_line_count(weft_node node)
{
    const weft_label *label = weft_label_of(node);
    return label ? label->line_count : 0;
}

float weft_label_font_size(weft_node node)
{
    const weft_label *label = weft_label_of(node);
    return label ? weft_font_size_or_default(label->state, label->font, label->style.font_size) : 0;
}

float weft_label_width(weft_node node)
{
    const weft_label *label = weft_label_of(node);
    return label ? label->style.width : 0;
}

weft_text_align weft_label_align(weft_node node)
{
    const weft_label *label = weft_label_of(node);
    return label ? label->style.align : WEFT_TEXT_START;
}

weft_vec2 weft_label_anchor(weft_node node)
{
    const weft_label *label = weft_label_of(node);
    return label ? label->style.anchor : (weft_vec2){0};
}

static bool set_text(weft_label *label, const char *text, size_t length,
                     const weft_text_attributes *colors)
{
    bool is_same = length == label->text.count &&
                   weft_same_bytes(text, label->text.items, length) &&
                   (colors && label->colors.count
                        ? weft_same_bytes(colors, label->colors.items, length * sizeof *colors)
                        : !colors && !label->colors.count);
    weft_label_content content = weft_label_content_of(label);
    content.span_count = colors ? content.span_count : 0;
    content.hidden = colors && content.hidden ? content.hidden + length - content.length : 0;
    content.text = text;
    content.length = length;
    content.colors = colors;
    return is_same || weft_label_rebuild(label, content);
}

bool weft_label_set_text(weft_node node, const char *text)
{
    weft_label *label = weft_label_of(node);
    text = text ? text : "";
    return label && set_text(label, text, strlen(text), NULL);
}

bool weft_label_printf(weft_node node, const char *format, ...)
{
    weft_label *label = weft_label_of(node);
    if (!label)
        return false;
    if (!format)
        return set_text(label, "", 0, NULL);
    weft_text_bytes *bytes = &label->state->bytes;
    for (;;) {
        va_list values;
        va_start(values, format);
        int length = vsnprintf(bytes->items, bytes->capacity, format, values);
        va_end(values);
        if (length < 0)
            return weft_fail(WEFT_ERROR_ARGUMENT, "the text cannot be formatted");
        if ((size_t)length < bytes->capacity)
            return set_text(label, bytes->items, (size_t)length, NULL);
        if (!weft_check_text_length((size_t)length) ||
            !weft_array_reserve(bytes, (size_t)length + 1))
            return false;
    }
}

/* Returns the label's colours in scratch memory, extended to `length` bytes by a span of
 * `appended`; or NULL after a report. */
static weft_text_attributes *copy_colors(const weft_label *label, size_t length,
                                         weft_color appended)
{
    weft_text_attribute_list *colors = &label->state->colors;
    if (!weft_array_reserve(colors, length + 1))
        return NULL;
    for (size_t i = 0; i < length; i++)
        colors->items[i] = i >= label->text.count ? (weft_text_attributes){.span = appended}
                           : label->colors.count  ? label->colors.items[i]
                                                  : (weft_text_attributes){0};
    return colors->items;
}

bool weft_label_set_range_color(weft_node node, size_t start, size_t end, weft_color color)
{
    weft_label *label = weft_label_of(node);
    weft_text_attributes *colors = label ? copy_colors(label, label->text.count, color) : NULL;
    for (size_t i = start; colors && i < end && i < label->text.count; i++)
        colors[i].range = color;
    return colors && set_text(label, label->text.items, label->text.count, colors);
}

bool weft_label_append(weft_node node, const char *text, weft_color color)
{
    weft_label *label = weft_label_of(node);
    if (!label || !text)
        return label != NULL;
    weft_text_bytes *bytes = &label->state->bytes;
    size_t start = label->text.count, end = start + strlen(text);
    if (!weft_check_text_length(end) || !weft_array_reserve(bytes, end + 1))
        return false;
    if (label->paragraphs.count && !label->hidden)
        return start == end ||
               weft_long_label_append(label, memcpy(bytes->items, text, end - start + 1),
                                      end - start, color);
    memcpy(bytes->items, label->text.items, start);
    memcpy(bytes->items + start, text, end - start + 1);
    const weft_text_attributes *colors = copy_colors(label, end, color);
    return colors && set_text(label, bytes->items, end, colors);
}

bool weft_label_set_font(weft_node node, weft_font font)
{
    weft_label *label = weft_label_of(node);
    if (!label)
        return false;
    weft_label_content content = weft_label_content_of(label);
    return weft_font_resolve(label->state, font, &content.font) &&
           (content.font == label->font || weft_label_rebuild(label, content));
}

/* Finds the label and copies its style for a setter to change. NULL after a report. */
static weft_label *copy_style(weft_node node, weft_label_desc *style)
{
    weft_label *label = weft_label_of(node);
    if (label)
        memcpy(style, &label->style, sizeof *style);
    return label;
}

static bool set_style(weft_label *label, const weft_label_desc *style)
{
    if (!label || weft_same_bytes(style, &label->style, sizeof *style))
        return label != NULL;
    weft_label_content content = weft_label_content_of(label);
    content.style = style;
    return weft_check_text_style(style) && weft_label_rebuild(label, content);
}

bool weft_label_set_font_size(weft_node node, float font_size)
{
    weft_label_desc style;
    weft_label *label = copy_style(node, &style);
    style.font_size = font_size;
    return set_style(label, &style);
}

bool weft_label_set_width(weft_node node, float width)
{
    weft_label_desc style;
    weft_label *label = copy_style(node, &style);
    style.width = width;
    return set_style(label, &style);
}

bool weft_label_set_align(weft_node node, weft_text_align align)
{
    weft_label_desc style;
    weft_label *label = copy_style(node, &style);
    style.align = align;
    return set_style(label, &style);
}

bool weft_label_set_anchor(weft_node node, weft_vec2 anchor)
{
    weft_label_desc style;
    weft_label *label = copy_style(node, &style);
    style.anchor = anchor;
    return set_style(label, &style);
}

bool weft_label_set_spacing(weft_node node, float line_spacing, float letter_spacing)
{
    weft_label_desc style;
    weft_label *label = copy_style(node, &style);
    style.line_spacing = line_spacing;
    style.letter_spacing = letter_spacing;
    return set_style(label, &style);
}

bool weft_label_set_outline(weft_node node, float thickness, weft_color color)
{
    weft_label_desc style;
    weft_label *label = copy_style(node, &style);
    style.outline = thickness;
    style.outline_color = color;
    return set_style(label, &style);
}

bool weft_label_set_shadow(weft_node node, weft_vec2 offset, float blur, weft_color color)
{
    weft_label_desc style;
    weft_label *label = copy_style(node, &style);
    style.shadow = offset;
    style.shadow_blur = blur;
    style.shadow_color = color;
    return set_style(label, &style);
}

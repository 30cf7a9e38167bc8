/* A label of very many lines, such as a log, has quads only for a window of paragraphs around what
 * the cameras see. It keeps where each paragraph begins, so that it can lay out a few by
 * themselves: those of the window, or the last ones when text is appended. */
#include "text.h"

enum {
    MAX_WINDOW_RATIO = 8 /* a window of this many times the lines in view is shrunk */
};

/* Appends the paragraphs of a layout of the text from `first` on. There must be room. */
static void add_paragraphs(weft_label *label, const weft_text_layout *layout, weft_paragraph first)
{
    float width = first.width_before;
    for (uint32_t i = 0; i < layout->lines.count; i++) {
        const weft_text_line *line = &layout->lines.items[i];
        if (weft_line_begins_paragraph(layout, line))
            label->paragraphs.items[label->paragraphs.count++] = (weft_paragraph){
                first.offset + layout->characters.items[line->first].offset, first.line + i, width};
        width = weft_max(width, line->width);
    }
    label->window = (weft_paragraph_range){0};
}

bool weft_long_label_reserve(weft_label *label, const weft_text_layout *layout)
{
    return weft_array_reserve(&label->paragraphs, layout->lines.count) &&
           weft_array_make_room(&label->state->long_labels, 1);
}

void weft_long_label_index(weft_label *label, const weft_text_layout *layout)
{
    if (!label->paragraphs.count)
        label->state->long_labels.items[label->state->long_labels.count++] = label->node;
    label->paragraphs.count = 0;
    add_paragraphs(label, layout, (weft_paragraph){0});
}

void weft_long_label_forget(weft_label *label)
{
    weft_indices *nodes = &label->state->long_labels;
    for (uint32_t i = 0; label->paragraphs.count && i < nodes->count; i++) {
        if (nodes->items[i] == label->node)
            nodes->items[i] = nodes->items[--nodes->count];
    }
    weft_array_free(&label->paragraphs);
}

static weft_label_content part_of(const weft_label *label, uint32_t start, uint32_t end)
{
    weft_label_content content = weft_label_content_of(label);
    const size_t revealed = content.length - content.hidden;
    content.hidden =
        !content.hidden || revealed >= end ? 0 : end - (revealed > start ? revealed : start);
    content.text += start;
    content.length = end - start;
    content.colors = content.colors ? content.colors + start : NULL;
    return content;
}

bool weft_long_label_lay_out_window(const weft_label *label, const weft_text_attributes **colors)
{
    const weft_paragraph *paragraphs = label->paragraphs.items,
                         *first = paragraphs + label->window.first;
    weft_label_content content =
        part_of(label, first->offset,
                label->window.end < label->paragraphs.count ? paragraphs[label->window.end].offset
                                                            : label->text.count);
    *colors = content.colors;
    if (!weft_text_lay_out(label->state, content))
        return false;
    weft_layout_place(&label->state->layout, first->line, label->line_count, label->size.x);
    return true;
}

/* Makes room for text of this length, and for a colour for each of its bytes. */
static bool reserve_text(weft_label *label, size_t length)
{
    if (!weft_array_reserve(&label->text, length + 1) ||
        !weft_array_reserve(&label->colors, length + 1))
        return false;
    while (label->colors.count < label->text.count)
        label->colors.items[label->colors.count++] = (weft_text_attributes){0};
    return true;
}

/* The new text may join the last paragraph, or complete the CR LF that ends the one before. */
bool weft_long_label_append(weft_label *label, const char *text, size_t length, weft_color color)
{
    weft_text_layout *layout = &label->state->layout;
    uint32_t start = label->text.count, end = start + (uint32_t)length;
    uint32_t kept = label->paragraphs.count > 2 ? label->paragraphs.count - 2 : 0;
    const weft_paragraph first = label->paragraphs.items[kept];
    if (!reserve_text(label, end))
        return false;
    memcpy(label->text.items + start, text, length + 1);
    if (!weft_text_lay_out(label->state, part_of(label, first.offset, end)) ||
        !weft_array_reserve(&label->paragraphs, kept + layout->lines.count)) {
        label->text.items[start] = '\0';
        return false;
    }
    label->text.count = end;
    while (label->colors.count < end)
        label->colors.items[label->colors.count++] = (weft_text_attributes){.span = color};
    label->paragraphs.count = kept;
    add_paragraphs(label, layout, first);
    label->line_count = first.line + layout->lines.count;
    weft_layout_place(layout, first.line, label->line_count,
                      weft_max(first.width_before, layout->size.x));
    label->size = layout->size;
    label->box = layout->box;
    weft_label_clear_views(label);
    weft_glyph_quads_clear(&label->geometry, weft_scene_renderer(label->state->scene));
    label->geometry.bounds = weft_box_of_rect(WEFT_IDENTITY, label->box);
    weft_node_set_extent(label->state->scene, label->node, label->box);
    return true;
}

/* The paragraph that holds a line, which may be before the first or after the last. */
static uint32_t paragraph_at(const weft_label *label, float line)
{
    uint32_t low = 0;
    for (uint32_t high = label->paragraphs.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *((float)label->paragraphs.items[middle].line <= line ? &low : &high) = middle;
    }
    return low;
}

static bool build_window(weft_label *label, weft_paragraph_range window)
{
    weft_text_state *state = label->state;
    const weft_text_attributes *colors;
    label->window = window;
    weft_label_clear_views(label);
    weft_glyph_quads_clear(&label->geometry, weft_scene_renderer(state->scene));
    weft_node_attempt attempt = weft_node_attempt_begin(state->scene, label->node);
    bool ok = weft_long_label_lay_out_window(label, &colors) &&
              weft_glyph_quads_build(&state->geometry, &state->layout, colors, &state->raster,
                                     (weft_raster_desc){state->density, .scale = state->density}) &&
              weft_glyph_quads_copy(&label->geometry, &state->geometry);
    ok = weft_node_attempt_end(state->scene, attempt, ok);
    label->window = ok ? window : (weft_paragraph_range){0};
    return weft_label_build_views(label, true) && ok;
}

/* A window that the view has left gets a margin, since the view is likely to move on. */
static bool update_window(weft_label *label)
{
    const weft_label_desc *style = &label->style;
    weft_rect view = weft_box_rect(weft_node_views(label->state->scene, label->node).box);
    float reach =
        style->outline + fabsf(style->shadow.y) + style->shadow_blur + 2 * label->line_height;
    float pitch = label->line_height * (style->line_spacing > 0 ? style->line_spacing : 1);
    float top = (view.y - reach - label->box.y) / pitch, lines = (view.height + 2 * reach) / pitch;
    if (!(view.height >= 0) || top + lines < 0 || top > (float)label->line_count)
        return true;
    float bottom = isfinite(lines) ? top + lines : INFINITY;
    weft_paragraph_range wanted = {paragraph_at(label, top), paragraph_at(label, bottom) + 1},
                         window = label->window;
    if (window.first <= wanted.first && wanted.end <= window.end &&
        window.end - window.first <= MAX_WINDOW_RATIO * (wanted.end - wanted.first))
        return true;
    if (window.end && isfinite(lines))
        wanted = (weft_paragraph_range){paragraph_at(label, top - lines / 2),
                                        paragraph_at(label, bottom + lines / 2) + 1};
    return build_window(label, wanted);
}

bool weft_long_labels_update(weft_text_state *state)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < state->long_labels.count; i++)
        ok = update_window(weft_node_kind_state(state->scene, state->long_labels.items[i]));
    return ok;
}

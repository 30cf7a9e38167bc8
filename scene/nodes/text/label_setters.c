/* Reading and changing a label. A change to what it is already costs one comparison. */
#include "text.h"

#include <stdarg.h>
#include <stdio.h>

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

static bool set_text(weft_label *label, const char *text, size_t length, const weft_color *colors)
{
    bool is_same = length == label->text.count &&
                   weft_same_bytes(text, label->text.items, length) &&
                   (colors && label->colors.count
                        ? weft_same_bytes(colors, label->colors.items, length * sizeof *colors)
                        : !colors && !label->colors.count);
    return is_same || weft_label_become(label, (weft_label_draft){&label->style, label->font, text,
                                                                  length, colors});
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

/* The label's colours for `length` bytes with a range painted, in working memory; or NULL. */
static const weft_color *paint(const weft_label *label, size_t length, size_t start, size_t end,
                               weft_color color)
{
    weft_text_colors *colors = &label->state->colors;
    if (!weft_array_reserve(colors, length + 1))
        return NULL;
    for (size_t i = 0; i < length; i++)
        colors->items[i] = i >= start && i < end     ? color
                           : i < label->colors.count ? label->colors.items[i]
                                                     : (weft_color){0};
    return colors->items;
}

bool weft_label_set_range_color(weft_node node, size_t start, size_t end, weft_color color)
{
    weft_label *label = weft_label_of(node);
    const weft_color *colors = label ? paint(label, label->text.count, start, end, color) : NULL;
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
    memcpy(bytes->items, label->text.items, start);
    memcpy(bytes->items + start, text, end - start + 1);
    const weft_color *colors = paint(label, end, start, end, color);
    return colors && set_text(label, bytes->items, end, colors);
}

bool weft_label_set_font(weft_node node, weft_font font)
{
    weft_label *label = weft_label_of(node);
    if (!label)
        return false;
    weft_label_draft draft = weft_label_as_draft(label);
    return weft_font_resolve(label->state, font, &draft.font) &&
           (draft.font == label->font || weft_label_become(label, draft));
}

/* Copies the style of the label, if it is one, for a setter to change. */
static weft_label *open_style(weft_node node, weft_label_desc *style)
{
    weft_label *label = weft_label_of(node);
    if (label)
        memcpy(style, &label->style, sizeof *style);
    return label;
}

static bool restyle(weft_label *label, const weft_label_desc *style)
{
    if (!label || weft_same_bytes(style, &label->style, sizeof *style))
        return label != NULL;
    weft_label_draft draft = weft_label_as_draft(label);
    draft.style = style;
    return weft_check_text_style(style) && weft_label_become(label, draft);
}

bool weft_label_set_font_size(weft_node node, float font_size)
{
    weft_label_desc style;
    weft_label *label = open_style(node, &style);
    style.font_size = font_size;
    return restyle(label, &style);
}

bool weft_label_set_width(weft_node node, float width)
{
    weft_label_desc style;
    weft_label *label = open_style(node, &style);
    style.width = width;
    return restyle(label, &style);
}

bool weft_label_set_align(weft_node node, weft_text_align align)
{
    weft_label_desc style;
    weft_label *label = open_style(node, &style);
    style.align = align;
    return restyle(label, &style);
}

bool weft_label_set_anchor(weft_node node, weft_vec2 anchor)
{
    weft_label_desc style;
    weft_label *label = open_style(node, &style);
    style.anchor = anchor;
    return restyle(label, &style);
}

bool weft_label_set_spacing(weft_node node, float line_spacing, float letter_spacing)
{
    weft_label_desc style;
    weft_label *label = open_style(node, &style);
    style.line_spacing = line_spacing;
    style.letter_spacing = letter_spacing;
    return restyle(label, &style);
}

bool weft_label_set_outline(weft_node node, float thickness, weft_color color)
{
    weft_label_desc style;
    weft_label *label = open_style(node, &style);
    style.outline = thickness;
    style.outline_color = color;
    return restyle(label, &style);
}

bool weft_label_set_shadow(weft_node node, weft_vec2 offset, float blur, weft_color color)
{
    weft_label_desc style;
    weft_label *label = open_style(node, &style);
    style.shadow = offset;
    style.shadow_blur = blur;
    style.shadow_color = color;
    return restyle(label, &style);
}

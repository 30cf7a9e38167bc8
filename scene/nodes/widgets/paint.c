/* Creates the shapes and labels that a widget is drawn with, and updates them from its state. */
#include "widget.h"

#include <weft/label.h>
#include <weft/shape.h>

static const weft_color white = {255, 255, 255, 255}, black = {0, 0, 0, 255};

/* Creating the parts */

#define HAS(part) (1u << WEFT_PART_##part)

static unsigned parts_of(const weft_widget *widget)
{
    static const unsigned parts[] = {
        [WEFT_WIDGET_BUTTON] = HAS(LABEL),
        [WEFT_WIDGET_TOGGLE] = HAS(LABEL) | HAS(TRACK) | HAS(KNOB),
        [WEFT_WIDGET_SLIDER] = HAS(LABEL) | HAS(TRACK) | HAS(FILL) | HAS(KNOB),
        [WEFT_WIDGET_TEXT_FIELD] = HAS(LABEL) | HAS(PLACEHOLDER) | HAS(FILL) | HAS(KNOB),
        [WEFT_WIDGET_LIST] = HAS(KNOB)};
    bool has_background = weft_widget_is_control(widget) || widget->desc.panel;
    return parts[widget->kind] | (has_background ? HAS(BACKGROUND) : 0) | HAS(BODY);
}

static bool make_part(weft_widget *widget, weft_widget_part part)
{
    static const char *const names[] = {"body", "back", "track",      "fill",
                                        "knob", "text", "placeholder"};
    bool is_thumb = part == WEFT_PART_KNOB && widget->kind == WEFT_WIDGET_LIST;
    weft_node *node = &widget->parts[part], body = widget->parts[WEFT_PART_BODY];
    if (part == WEFT_PART_BODY)
        *node = weft_node_create(widget->node, &(weft_node_desc){.name = names[part]});
    else if (part >= WEFT_PART_LABEL)
        *node = weft_label_create(body, &(weft_label_desc){.name = names[part]});
    else
        *node = weft_shape_create(is_thumb ? widget->node : body,
                                  &(weft_shape_desc){.name = names[part]});
    return node->id && weft_node_set_z(*node, part == WEFT_PART_BODY ? INT32_MIN
                                              : is_thumb             ? INT32_MAX
                                                                     : (int)part);
}

/* Parts can go missing: a game that empties a list by destroying all its children destroys the
 * parts too. */
bool weft_widget_need_parts(weft_interface *ui, weft_widget *widget)
{
    unsigned needed = parts_of(widget);
    for (weft_widget_part part = 0; needed >> part; part++) {
        if (!(needed >> part & 1) || weft_node_lookup(widget->parts[part]) == ui->scene)
            continue;
        ui->is_clean = false;
        widget->style = (weft_style_desc){0};
        widget->caret = widget->selection_base = 0;
        if (!make_part(widget, part))
            return false;
    }
    return true;
}

/* Painting them */

/* The result has the alpha of `from`. */
static weft_color mix(weft_color from, weft_color to, float fraction)
{
    return (weft_color){(uint8_t)((float)from.r + (float)(to.r - from.r) * fraction),
                        (uint8_t)((float)from.g + (float)(to.g - from.g) * fraction),
                        (uint8_t)((float)from.b + (float)(to.b - from.b) * fraction), from.a};
}

static weft_color with_alpha(weft_color color, int alpha)
{
    return (weft_color){color.r, color.g, color.b, (uint8_t)alpha};
}

static float radius_of(const weft_widget *widget)
{
    return widget->style.radius == 0 ? weft_ems(widget, 0.45f) : fmaxf(widget->style.radius, 0);
}

/* The border lies inside `rect`. */
static bool set_rounded_rect(weft_node part, weft_rect rect, float radius, weft_color fill,
                             weft_color border, float border_width)
{
    weft_shape_desc desc = {
        .size = {fmaxf(rect.width - border_width, 0), fmaxf(rect.height - border_width, 0)},
        .fill = fill,
        .stroke = border,
        .stroke_width = border_width};
    desc.radius = weft_clamp(radius, 0, fminf(desc.size.x, desc.size.y) / 2);
    return weft_shape_set(part, &desc) &&
           weft_node_set_position(
               part, (weft_vec2){rect.x + border_width / 2, rect.y + border_width / 2});
}

/* A rectangle with fully rounded ends, unless the style has square corners. */
static bool set_pill(const weft_widget *widget, weft_widget_part part, weft_rect rect,
                     weft_color fill)
{
    return set_rounded_rect(widget->parts[part], rect, widget->style.radius < 0 ? 0 : rect.height,
                            fill, (weft_color){0}, 0);
}

static bool is_recessed(const weft_widget *widget)
{
    return widget->kind == WEFT_WIDGET_TEXT_FIELD || widget->kind == WEFT_WIDGET_LIST;
}

static weft_color fill_of(const weft_widget *widget, const weft_paint_state *state)
{
    const weft_style_desc *style = &widget->style;
    if (is_recessed(widget))
        return mix(mix(style->panel, black, 0.3f), white, state->hovered ? 0.04f : 0);
    if (!weft_widget_is_control(widget))
        return style->panel;
    bool is_button = widget->kind == WEFT_WIDGET_BUTTON;
    weft_color fill = is_button && state->focused ? style->accent : style->surface;
    return is_button && state->pressed ? mix(fill, black, 0.2f)
                                       : mix(fill, white, state->hovered ? 0.12f : 0);
}

static weft_color border_of(const weft_widget *widget, const weft_paint_state *state)
{
    if (state->focused)
        return widget->style.accent;
    if (widget->kind == WEFT_WIDGET_LIST) /* its items would scroll over a visible border */
        return fill_of(widget, state);
    return widget->kind >= WEFT_WIDGET_TEXT_FIELD ? widget->style.surface
                                                  : mix(fill_of(widget, state), white, 0.1f);
}

/* With a skin, the shape draws only the focus ring. A button needs none, since its colour shows the
 * focus. */
static bool paint_background(const weft_widget *widget, const weft_paint_state *state)
{
    weft_node background = widget->parts[WEFT_PART_BACKGROUND];
    weft_vec2 size = {state->box.width, state->box.height};
    weft_color fill = fill_of(widget, state);
    bool has_skin = weft_node_exists(widget->skin);
    bool is_panel = !weft_widget_is_control(widget) && !is_recessed(widget);
    return (!has_skin || (weft_sprite_set_size(widget->skin, size) &&
                          weft_node_set_color(widget->skin, fill))) &&
           weft_node_set_visible(
               background, !has_skin || (state->focused && widget->kind != WEFT_WIDGET_BUTTON)) &&
           set_rounded_rect(background, weft_rect_of_size(size),
                            radius_of(widget) * (is_panel ? 1.5f : 1),
                            has_skin ? (weft_color){0} : fill, border_of(widget, state),
                            weft_ems(widget, state->focused ? 0.11f : 0.05f));
}

static bool set_caption(const weft_widget *widget, weft_widget_part part, weft_vec2 offset,
                        weft_color color)
{
    weft_node label = widget->parts[part];
    float top = (widget->box.height - weft_label_size(label).y) / 2;
    return weft_node_set_position(label, (weft_vec2){roundf(offset.x), roundf(top + offset.y)}) &&
           weft_node_set_color(label, color);
}

static float margin_of(const weft_widget *widget)
{
    return weft_ems(widget, 0.8f);
}

static bool paint_button(const weft_widget *button, const weft_paint_state *state)
{
    weft_node label = button->parts[WEFT_PART_LABEL];
    weft_vec2 offset = {(state->box.width - weft_label_size(label).x) / 2, state->pressed};
    return weft_label_set_align(label, WEFT_TEXT_CENTER) &&
           set_caption(button, WEFT_PART_LABEL, offset,
                       state->focused ? with_alpha(button->style.panel, 255) : button->style.text);
}

static bool paint_toggle(const weft_widget *toggle, const weft_paint_state *state)
{
    const weft_style_desc *style = &toggle->style;
    float height = weft_ems(toggle, 1.2f), width = weft_ems(toggle, 2.2f),
          inset = weft_ems(toggle, 0.16f);
    weft_rect track = {state->box.width - margin_of(toggle) - width,
                       roundf((state->box.height - height) / 2), width, height};
    weft_rect knob = {track.x + inset + (width - height) * state->value, track.y + inset,
                      height - 2 * inset, height - 2 * inset};
    weft_color dark = with_alpha(style->panel, 255);
    return set_pill(toggle, WEFT_PART_TRACK, track, mix(dark, style->accent, state->value)) &&
           set_pill(toggle, WEFT_PART_KNOB, knob, mix(style->text, dark, state->value)) &&
           set_caption(toggle, WEFT_PART_LABEL, (weft_vec2){margin_of(toggle), 0}, style->text);
}

/* The tracks of sliders of equal width line up, unless a caption is too long for that. */
weft_rect weft_slider_track(const weft_widget *slider)
{
    float caption = weft_label_size(slider->parts[WEFT_PART_LABEL]).x,
          margin = weft_ems(slider, 1.2f);
    float left =
        caption > 0 ? roundf(fmaxf(caption + 2 * margin, slider->box.width * 0.45f)) : margin;
    return (weft_rect){left, slider->box.height / 2, fmaxf(slider->box.width - margin - left, 1),
                       0};
}

static bool paint_slider(const weft_widget *slider, const weft_paint_state *state)
{
    const weft_style_desc *style = &slider->style;
    weft_rect track = weft_slider_track(slider);
    float filled =
        track.width * ((state->value - slider->desc.min) / (slider->desc.max - slider->desc.min));
    float thickness = weft_ems(slider, 0.33f),
          side = weft_ems(slider, state->pressed ? 1.1f : 0.9f);
    weft_rect knob = {track.x + filled - side / 2, track.y - side / 2, side, side};
    track = (weft_rect){track.x, roundf(track.y - thickness / 2), track.width, thickness};
    return set_pill(slider, WEFT_PART_TRACK, track, with_alpha(style->panel, 255)) &&
           set_pill(slider, WEFT_PART_FILL, (weft_rect){track.x, track.y, filled, thickness},
                    style->accent) &&
           set_pill(slider, WEFT_PART_KNOB, knob, style->text) &&
           set_caption(slider, WEFT_PART_LABEL, (weft_vec2){margin_of(slider), 0}, style->text);
}

static bool paint_text_field(weft_widget *field, const weft_paint_state *state)
{
    const weft_style_desc *style = &field->style;
    const weft_node *parts = field->parts, label = parts[WEFT_PART_LABEL];
    float margin = margin_of(field), width = fmaxf(state->box.width - 2 * margin, 0);
    if (!weft_field_scroll(field, state->focused ? field->caret : 0, width))
        return false;
    float left = roundf(margin - field->text_scroll), height = weft_field_caret_size(field).y;
    float caret = roundf(left + weft_label_caret(label, field->caret).x),
          top = roundf((state->box.height - height) / 2);
    float selection_base =
        weft_clamp(left + weft_label_caret(label, field->selection_base).x, margin, margin + width);
    weft_rect selection = {fminf(caret, selection_base), top, fabsf(caret - selection_base),
                           height};
    weft_color none = {0};
    return set_rounded_rect(parts[WEFT_PART_FILL], selection, 0, with_alpha(style->accent, 90),
                            none, 0) &&
           set_rounded_rect(parts[WEFT_PART_KNOB],
                            (weft_rect){caret, top, weft_field_caret_size(field).x, height}, 0,
                            style->accent, none, 0) &&
           weft_node_set_visible(parts[WEFT_PART_FILL],
                                 state->focused && field->caret != field->selection_base) &&
           weft_node_set_visible(parts[WEFT_PART_KNOB], state->focused && !state->blinked_off) &&
           weft_node_set_visible(parts[WEFT_PART_PLACEHOLDER], !*weft_label_text(label)) &&
           set_caption(field, WEFT_PART_LABEL, (weft_vec2){left, 0}, style->text) &&
           set_caption(field, WEFT_PART_PLACEHOLDER, (weft_vec2){margin, 0},
                       with_alpha(style->text, 110));
}

weft_rect weft_list_thumb(const weft_widget *list)
{
    float inset = weft_ems(list, 0.45f), width = weft_ems(list, 0.33f),
          track_length = fmaxf(list->box.height - 2 * inset, 0);
    float length = weft_clamp(track_length * list->box.height / (list->box.height + list->overflow),
                              4 * width, track_length);
    float fraction = list->overflow > 0 ? list->desc.value / list->overflow : 0;
    return (weft_rect){list->box.width - width - weft_ems(list, 0.35f),
                       inset + (track_length - length) * fraction, width, length};
}

static bool paint_list(weft_scene *scene, const weft_widget *list)
{
    weft_rect thumb = weft_list_thumb(list);
    thumb.x += list->box.x;
    thumb.y += list->box.y;
    weft_node_set_extent(scene, weft_node_index(list->node), list->box);
    return set_pill(list, WEFT_PART_KNOB, thumb,
                    mix(list->style.surface, list->style.text, 0.3f)) &&
           weft_node_set_visible(list->parts[WEFT_PART_KNOB], list->overflow > 0);
}

static bool paint_foreground(weft_scene *scene, weft_widget *widget, const weft_paint_state *state)
{
    switch (widget->kind) {
    case WEFT_WIDGET_BUTTON:
        return paint_button(widget, state);
    case WEFT_WIDGET_TOGGLE:
        return paint_toggle(widget, state);
    case WEFT_WIDGET_SLIDER:
        return paint_slider(widget, state);
    case WEFT_WIDGET_TEXT_FIELD:
        return paint_text_field(widget, state);
    case WEFT_WIDGET_LIST:
        return paint_list(scene, widget);
    default:
        return true;
    }
}

static bool paint(weft_interface *ui, weft_widget *widget)
{
    bool focused = widget->node.id == ui->focus.id, enabled = widget->is_enabled;
    weft_paint_state state = {
        widget->box,
        widget->kind == WEFT_WIDGET_TOGGLE ? widget->knob : widget->desc.value,
        widget->overflow,
        widget->caret,
        widget->selection_base,
        .hovered = enabled && widget->hovered,
        .pressed = enabled && (widget->pointers || widget->node.id == ui->held.widget.id),
        .focused = focused,
        .enabled = enabled,
        .blinked_off =
            focused && widget->kind == WEFT_WIDGET_TEXT_FIELD && weft_caret_is_blinked_off(ui),
        .listens = widget->hovered || widget->pointers || widget->desc.modal ||
                   !weft_widget_is_scrolled_out(ui, widget),
        .is_valid = true};
    if (weft_same_bytes(&state, &widget->painted, sizeof state))
        return true;
    weft_node body = widget->parts[WEFT_PART_BODY];
    state.is_valid =
        weft_node_set_visible(body, true) &&
        weft_node_set_position(body, (weft_vec2){state.box.x, state.box.y}) &&
        weft_node_set_opacity(body, enabled || !weft_widget_is_control(widget) ? 1 : 0.4f) &&
        (!widget->parts[WEFT_PART_BACKGROUND].id || paint_background(widget, &state)) &&
        paint_foreground(ui->scene, widget, &state) &&
        weft_widget_listen(ui, widget, state.listens);
    widget->painted = state;
    return state.is_valid;
}

bool weft_widget_paint(weft_interface *ui, weft_widget *widget)
{
    if (!widget->is_left_out) {
        weft_node_attempt attempt =
            weft_node_attempt_begin(ui->scene, weft_node_index(widget->node));
        if (!weft_widget_end_attempt(ui, widget, attempt, paint(ui, widget)))
            return false;
    }
    if (!widget->is_left_out)
        return true;
    weft_node body = widget->parts[WEFT_PART_BODY];
    widget->painted.is_valid = false;
    return !weft_node_lookup(body) || weft_node_set_visible(body, false);
}

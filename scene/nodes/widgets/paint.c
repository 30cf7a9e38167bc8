/* What widgets look like. */
#include "widget.h"

#include <weft/label.h>
#include <weft/shape.h>

static const weft_color white = {255, 255, 255, 255}, black = {0, 0, 0, 255};

/* Keeps the first one's alpha. */
static weft_color mix(weft_color from, weft_color to, float share)
{
    return (weft_color){(uint8_t)((float)from.r + (float)(to.r - from.r) * share),
                        (uint8_t)((float)from.g + (float)(to.g - from.g) * share),
                        (uint8_t)((float)from.b + (float)(to.b - from.b) * share), from.a};
}

static weft_color with_alpha(weft_color color, int alpha)
{
    return (weft_color){color.r, color.g, color.b, (uint8_t)alpha};
}

static float radius_of(const weft_widget *widget)
{
    return widget->style.radius == 0 ? weft_ems(widget, 0.45f) : fmaxf(widget->style.radius, 0);
}

/* A rim lies inside `rect`. */
static bool set_plate(weft_node part, weft_rect rect, float radius, weft_color fill, weft_color rim,
                      float rim_width)
{
    weft_shape_desc plate = {
        .size = {fmaxf(rect.width - rim_width, 0), fmaxf(rect.height - rim_width, 0)},
        .fill = fill,
        .stroke = rim,
        .stroke_width = rim_width};
    plate.radius = weft_clamp(radius, 0, fminf(plate.size.x, plate.size.y) / 2);
    return weft_shape_set(part, &plate) &&
           weft_node_set_position(part,
                                  (weft_vec2){rect.x + rim_width / 2, rect.y + rim_width / 2});
}

/* As round as can be, unless the style is square. */
static bool set_pill(const weft_widget *widget, weft_part part, weft_rect rect, weft_color fill)
{
    return set_plate(widget->parts[part], rect, widget->style.radius < 0 ? 0 : rect.height, fill,
                     (weft_color){0}, 0);
}

static bool is_sunken(const weft_widget *widget)
{
    return widget->kind == WEFT_WIDGET_TEXT_FIELD || widget->kind == WEFT_WIDGET_LIST;
}

static weft_color fill_of(const weft_widget *widget, const weft_look *look)
{
    const weft_style_desc *style = &widget->style;
    if (is_sunken(widget))
        return mix(mix(style->panel, black, 0.3f), white, look->hovered ? 0.04f : 0);
    if (!weft_widget_is_control(widget))
        return style->panel;
    bool is_button = widget->kind == WEFT_WIDGET_BUTTON;
    weft_color fill = is_button && look->focused ? style->accent : style->surface;
    return is_button && look->pressed ? mix(fill, black, 0.2f)
                                      : mix(fill, white, look->hovered ? 0.12f : 0);
}

static weft_color rim_of(const weft_widget *widget, const weft_look *look)
{
    if (look->focused)
        return widget->style.accent;
    if (widget->kind == WEFT_WIDGET_LIST) /* its items would cross one that showed */
        return fill_of(widget, look);
    return widget->kind >= WEFT_WIDGET_TEXT_FIELD ? widget->style.surface
                                                  : mix(fill_of(widget, look), white, 0.1f);
}

/* Over a skin, the shape is only the ring of the focus, which a button shows by its colour. */
static bool paint_back(const weft_widget *widget, const weft_look *look)
{
    weft_node back = widget->parts[WEFT_PART_BACK];
    weft_vec2 size = {look->box.width, look->box.height};
    weft_color fill = fill_of(widget, look);
    bool has_skin = weft_node_exists(widget->skin);
    bool is_panel = !weft_widget_is_control(widget) && !is_sunken(widget);
    return (!has_skin || (weft_sprite_set_size(widget->skin, size) &&
                          weft_node_set_color(widget->skin, fill))) &&
           weft_node_set_visible(back, !has_skin ||
                                           (look->focused && widget->kind != WEFT_WIDGET_BUTTON)) &&
           set_plate(back, weft_rect_of_size(size), radius_of(widget) * (is_panel ? 1.5f : 1),
                     has_skin ? (weft_color){0} : fill, rim_of(widget, look),
                     weft_ems(widget, look->focused ? 0.11f : 0.05f));
}

static bool set_caption(const weft_widget *widget, weft_part part, weft_vec2 shift,
                        weft_color color)
{
    weft_node label = widget->parts[part];
    float top = (widget->box.height - weft_label_size(label).y) / 2;
    return weft_node_set_position(label, (weft_vec2){roundf(shift.x), roundf(top + shift.y)}) &&
           weft_node_set_color(label, color);
}

static float margin_of(const weft_widget *widget)
{
    return weft_ems(widget, 0.8f);
}

static bool paint_button(const weft_widget *button, const weft_look *look)
{
    weft_node label = button->parts[WEFT_PART_LABEL];
    weft_vec2 shift = {(look->box.width - weft_label_size(label).x) / 2, look->pressed};
    return weft_label_set_align(label, WEFT_TEXT_CENTER) &&
           set_caption(button, WEFT_PART_LABEL, shift,
                       look->focused ? with_alpha(button->style.panel, 255) : button->style.text);
}

static bool paint_toggle(const weft_widget *toggle, const weft_look *look)
{
    const weft_style_desc *style = &toggle->style;
    float height = weft_ems(toggle, 1.2f), width = weft_ems(toggle, 2.2f),
          inset = weft_ems(toggle, 0.16f);
    weft_rect track = {look->box.width - margin_of(toggle) - width,
                       roundf((look->box.height - height) / 2), width, height};
    weft_rect knob = {track.x + inset + (width - height) * look->value, track.y + inset,
                      height - 2 * inset, height - 2 * inset};
    weft_color dark = with_alpha(style->panel, 255);
    return set_pill(toggle, WEFT_PART_TRACK, track, mix(dark, style->accent, look->value)) &&
           set_pill(toggle, WEFT_PART_KNOB, knob, mix(style->text, dark, look->value)) &&
           set_caption(toggle, WEFT_PART_LABEL, (weft_vec2){margin_of(toggle), 0}, style->text);
}

/* Sliders of one width line up, unless a caption is too long for that. */
weft_rect weft_slider_track(const weft_widget *slider)
{
    float caption = weft_label_size(slider->parts[WEFT_PART_LABEL]).x,
          margin = weft_ems(slider, 1.2f);
    float left =
        caption > 0 ? roundf(fmaxf(caption + 2 * margin, slider->box.width * 0.45f)) : margin;
    return (weft_rect){left, slider->box.height / 2, fmaxf(slider->box.width - margin - left, 1),
                       0};
}

static bool paint_slider(const weft_widget *slider, const weft_look *look)
{
    const weft_style_desc *style = &slider->style;
    weft_rect track = weft_slider_track(slider);
    float done =
        track.width * ((look->value - slider->desc.min) / (slider->desc.max - slider->desc.min));
    float thickness = weft_ems(slider, 0.33f), side = weft_ems(slider, look->pressed ? 1.1f : 0.9f);
    weft_rect knob = {track.x + done - side / 2, track.y - side / 2, side, side};
    track = (weft_rect){track.x, roundf(track.y - thickness / 2), track.width, thickness};
    return set_pill(slider, WEFT_PART_TRACK, track, with_alpha(style->panel, 255)) &&
           set_pill(slider, WEFT_PART_FILL, (weft_rect){track.x, track.y, done, thickness},
                    style->accent) &&
           set_pill(slider, WEFT_PART_KNOB, knob, style->text) &&
           set_caption(slider, WEFT_PART_LABEL, (weft_vec2){margin_of(slider), 0}, style->text);
}

static bool paint_text_field(weft_widget *field, const weft_look *look)
{
    const weft_style_desc *style = &field->style;
    const weft_node *parts = field->parts, label = parts[WEFT_PART_LABEL];
    float margin = margin_of(field), room = fmaxf(look->box.width - 2 * margin, 0);
    if (!weft_field_scroll(field, look->focused ? field->caret : 0, room))
        return false;
    float left = roundf(margin - field->text_scroll), height = weft_ems(field, 1.2f);
    float caret = roundf(left + weft_label_caret(label, field->caret).x),
          top = roundf((look->box.height - height) / 2);
    float mark = weft_clamp(left + weft_label_caret(label, field->mark).x, margin, margin + room);
    weft_rect selection = {fminf(caret, mark), top, fabsf(caret - mark), height};
    weft_color none = {0};
    return set_plate(parts[WEFT_PART_FILL], selection, 0, with_alpha(style->accent, 90), none, 0) &&
           set_plate(parts[WEFT_PART_KNOB], (weft_rect){caret, top, weft_ems(field, 0.09f), height},
                     0, style->accent, none, 0) &&
           weft_node_set_visible(parts[WEFT_PART_FILL],
                                 look->focused && field->caret != field->mark) &&
           weft_node_set_visible(parts[WEFT_PART_KNOB], look->focused && !look->blinked_off) &&
           weft_node_set_visible(parts[WEFT_PART_PLACEHOLDER], !*weft_label_text(label)) &&
           set_caption(field, WEFT_PART_LABEL, (weft_vec2){left, 0}, style->text) &&
           set_caption(field, WEFT_PART_PLACEHOLDER, (weft_vec2){margin, 0},
                       with_alpha(style->text, 110));
}

weft_rect weft_list_thumb(const weft_widget *list)
{
    float inset = weft_ems(list, 0.45f), width = weft_ems(list, 0.33f),
          run = fmaxf(list->box.height - 2 * inset, 0);
    float length =
        weft_clamp(run * list->box.height / (list->box.height + list->overflow), 4 * width, run);
    float share = list->overflow > 0 ? list->desc.value / list->overflow : 0;
    return (weft_rect){list->box.width - width - weft_ems(list, 0.35f),
                       inset + (run - length) * share, width, length};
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

static bool paint_front(weft_scene *scene, weft_widget *widget, const weft_look *look)
{
    switch (widget->kind) {
    case WEFT_WIDGET_BUTTON:
        return paint_button(widget, look);
    case WEFT_WIDGET_TOGGLE:
        return paint_toggle(widget, look);
    case WEFT_WIDGET_SLIDER:
        return paint_slider(widget, look);
    case WEFT_WIDGET_TEXT_FIELD:
        return paint_text_field(widget, look);
    case WEFT_WIDGET_LIST:
        return paint_list(scene, widget);
    default:
        return true;
    }
}

bool weft_widget_paint(weft_interface *ui, weft_widget *widget)
{
    bool focused = widget->node.id == ui->focus.id, enabled = widget->is_enabled;
    weft_look look = {widget->box,
                      widget->kind == WEFT_WIDGET_TOGGLE ? widget->knob : widget->desc.value,
                      widget->overflow,
                      widget->caret,
                      widget->mark,
                      .hovered = enabled && widget->hovered,
                      .pressed = enabled && (widget->pointers || widget->node.id == ui->held.on.id),
                      .focused = focused,
                      .enabled = enabled,
                      .blinked_off = focused && widget->kind == WEFT_WIDGET_TEXT_FIELD &&
                                     weft_caret_is_blinked_off(ui),
                      .listens = widget->hovered || widget->pointers || widget->desc.modal ||
                                 !weft_widget_is_scrolled_out(ui, widget),
                      .is_valid = true};
    if (weft_same_bytes(&look, &widget->painted, sizeof look))
        return true;
    weft_node body = widget->parts[WEFT_PART_BODY];
    look.is_valid =
        weft_node_set_position(body, (weft_vec2){look.box.x, look.box.y}) &&
        weft_node_set_opacity(body, enabled || !weft_widget_is_control(widget) ? 1 : 0.4f) &&
        (!widget->parts[WEFT_PART_BACK].id || paint_back(widget, &look)) &&
        paint_front(ui->scene, widget, &look) && weft_widget_listen(ui, widget, look.listens);
    widget->painted = look;
    return look.is_valid;
}

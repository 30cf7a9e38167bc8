/* The widgets' part in a frame. */
#include "interface.h"
#include "widget.h"

#include "actions/rates.h"
#include "file/loading.h"

static const weft_style_desc default_style = {.font_size = 18,
                                              .text = {240, 243, 250, 255},
                                              .surface = {62, 72, 104, 255},
                                              .accent = {255, 196, 80, 255},
                                              .panel = {24, 28, 44, 240}};

static const float knob_speed = 8; /* crossings a second */

static void fill_in_color(weft_color *color, weft_color from)
{
    if (!color->r && !color->g && !color->b && !color->a)
        *color = from;
}

static void fill_in(weft_style_desc *style, const weft_style_desc *from)
{
    style->font = style->font.id ? style->font : from->font;
    style->font_size = style->font_size != 0 ? style->font_size : from->font_size;
    style->radius = style->radius != 0 ? style->radius : from->radius;
    fill_in_color(&style->text, from->text);
    fill_in_color(&style->surface, from->surface);
    fill_in_color(&style->accent, from->accent);
    fill_in_color(&style->panel, from->panel);
    if (!style->skin.id && !style->skin_frame.id) {
        style->skin = from->skin;
        style->skin_frame = from->skin_frame;
        style->skin_insets = from->skin_insets;
    }
    style->move_sound = style->move_sound.id ? style->move_sound : from->move_sound;
    style->activate_sound = style->activate_sound.id ? style->activate_sound : from->activate_sound;
}

static bool inherit(weft_interface *ui, weft_widget *widget)
{
    weft_style_desc style = {0};
    widget->is_live = !weft_node_is_paused(ui->scene, weft_node_index(widget->node));
    widget->is_enabled = true;
    widget->is_pointer_only = false;
    widget->list = (weft_node){0};
    for (weft_node node = widget->node; node.id; node = weft_node_above(node)) {
        widget->is_live &= !weft_node_is(ui->scene, weft_node_index(node), WEFT_NODE_HIDDEN);
        weft_widget *outer = weft_widget_of(ui, node);
        if (!outer)
            continue;
        widget->is_enabled &= !outer->disabled;
        widget->is_pointer_only |= outer->desc.pointer_only;
        outer->holds_controls |= weft_widget_is_control(widget);
        if (outer != widget && outer->kind == WEFT_WIDGET_LIST && !widget->list.id)
            widget->list = node;
        if (outer->has_style)
            fill_in(&style, &outer->own_style);
    }
    fill_in(&style, &ui->style);
    fill_in(&style, &default_style);
    if (weft_same_bytes(&style, &widget->style, sizeof style))
        return true;
    widget->style = style;
    if (weft_widget_restyle(widget))
        return true;
    widget->style = (weft_style_desc){0}; /* so that it is tried again */
    return false;
}

bool weft_interface_settle(weft_interface *ui)
{
    bool ok = true;
    weft_roster_sweep(&ui->widgets);
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        weft_widget_at(ui, i)->holds_controls = false;
        if (!weft_widget_need_parts(ui, weft_widget_at(ui, i)))
            return false;
    }
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        if (!inherit(ui, weft_widget_at(ui, i)))
            return false;
    }
    weft_widgets_lay_out(ui);
    weft_focus_resolve(ui);
    for (uint32_t i = 0; i < ui->widgets.count; i++)
        ok &= weft_widget_paint(ui, weft_widget_at(ui, i));
    return ok;
}

void weft_interface_begin_update(weft_scene *scene)
{
    weft_interface *ui = weft_feature_state(scene, &weft_interface_feature);
    if (!ui)
        return;
    if (scene->core->input.restarting)
        ui->held = (weft_held_press){0};
    weft_interface_settle(ui);
}

bool weft_interface_hear(weft_scene *scene, const weft_input_event *event)
{
    weft_interface *ui = weft_feature_state(scene, &weft_interface_feature);
    if (!ui || !ui->widgets.count || event->type == WEFT_INPUT_MOVE ||
        event->type == WEFT_INPUT_CHANGE)
        return false;
    /* The event before may have opened another menu. */
    return weft_interface_settle(ui) && weft_keys_hear(ui, event);
}

static void advance(weft_scene *scene, void *state, float seconds)
{
    weft_interface *ui = state;
    ui->blink = fmodf(ui->blink + seconds, 1);
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        weft_widget *widget = weft_widget_at(ui, i);
        float reach = knob_speed * seconds;
        widget->knob = weft_clamp(widget->desc.value, widget->knob - reach, widget->knob + reach);
    }
    weft_scene_enter_callback(scene);
    weft_keys_repeat(ui, seconds);
    weft_scene_leave_callback(scene);
}

static bool settle(weft_scene *scene, void *state)
{
    (void)scene;
    return weft_interface_settle(state);
}

static void release(weft_scene *scene, void *state)
{
    scene->core->input.typing = false;
    weft_roster_free(&((weft_interface *)state)->widgets);
}

extern const weft_file_type weft_widget_file_types[];

const weft_feature weft_interface_feature = {.file_types = weft_widget_file_types,
                                             .state_size = sizeof(weft_interface),
                                             .before_update = advance,
                                             .before_visit = settle,
                                             .release = release};

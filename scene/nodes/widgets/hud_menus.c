/* Decides which widgets under a HUD node are menus. The others leave the keys to the game.
 *
 * Nothing in a column says whether it is a menu or a toolbar, so the game's polling tells. A column
 * that is there when the game starts to read the keys that work a menu yields them. One that opens
 * in the middle of play, as a dialogue's choices do, is a menu. This depends on updates alone, so a
 * replay decides alike. */
#include "widget.h"

#include <weft/stage.h>

/* How long a game still counts as reading, which spans its fixed steps in slow motion. */
#define READING_SECONDS 0.5f
#define READING_UPDATES 30

static bool is_column(const weft_widget *widget)
{
    return widget->kind == WEFT_WIDGET_COLUMN || widget->kind == WEFT_WIDGET_LIST;
}

static bool is_under_hud(const weft_scene *scene, uint32_t node)
{
    while (node && strcmp(weft_class_of(scene, node)->name, "hud") != 0)
        node = weft_parent_of(scene, node);
    return node != 0;
}

static bool marks_menu(const weft_widget *widget)
{
    return (is_column(widget) && widget->yield_time == 0) || widget->desc.modal ||
           widget->desc.cancelled || widget->is_chosen_menu;
}

/* An overlay scene is a render group, and other scenes are not. Only the top scene runs. */
static bool is_in_overlay(const weft_scene *scene, weft_node node)
{
    weft_node top = weft_stage_top(weft_scene_engine(scene));
    return weft_node_is_within(node, top) &&
           weft_class_of(scene, weft_node_index(top))->render_group;
}

void weft_focus_mark_menu(const weft_interface *ui, weft_widget *widget)
{
    /* A HUD's text field has the keyboard only until its text is entered. */
    if (widget->kind == WEFT_WIDGET_TEXT_FIELD)
        return;
    for (weft_node node = widget->node; node.id; node = weft_node_parent_or_none(node)) {
        weft_widget *ancestor = weft_widget_of(ui, node);
        if (ancestor)
            ancestor->is_chosen_menu = true;
    }
}

bool weft_widget_is_hud_element(const weft_interface *ui, const weft_widget *widget)
{
    for (weft_node node = widget->node; node.id; node = weft_node_parent_or_none(node)) {
        const weft_widget *ancestor = weft_widget_of(ui, node);
        if (ancestor && marks_menu(ancestor))
            return false;
    }
    return is_under_hud(ui->scene, weft_node_index(widget->node)) &&
           !is_in_overlay(ui->scene, widget->node);
}

/* A game may well read the other keys beside a menu: left and right, which a column passes on, "s"
 * as a shortcut, and Enter as a part of Alt+Enter or of a binding for pausing. */
static uint64_t last_read_of_menu_keys(const weft_input *input)
{
    uint64_t up = weft_input_last_read(input, "ui_up"),
             accept = weft_input_last_read(input, "ui_accept");
    return up > accept ? up : accept;
}

/* The scene before may have read keys until the end of the update that left it. */
static bool is_in_play(const weft_scene *scene)
{
    const weft_input *input = &weft_scene_core(scene)->input;
    uint64_t read = last_read_of_menu_keys(input);
    return read > weft_scene_entered_at(scene) && read + READING_UPDATES > input->update;
}

/* A column that is paused, as under another scene, stays what it was. */
static bool track_column(weft_interface *ui, weft_widget *column, bool may_replace_another)
{
    uint32_t node = weft_node_index(column->node);
    if (weft_time_rate_of(ui->scene, node) == 0)
        return true;
    if (!column->is_active || !is_under_hud(ui->scene, node)) {
        column->next_read = 0;
        column->yield_time = 0;
        return true;
    }
    if (!column->next_read) {
        column->next_read = weft_scene_core(ui->scene)->input.update + 1;
        column->opened_in_play =
            !column->has_yielded && !may_replace_another && is_in_play(ui->scene);
    }
    return column->opened_in_play || weft_array_push(&ui->hud_columns, column->node);
}

/* A toolbar that is built again, or the HUD of a level that starts again, has not opened. */
bool weft_hud_find_columns(weft_interface *ui)
{
    bool is_one_gone = false;
    for (uint32_t i = 0; i < ui->hud_columns.count; i++)
        is_one_gone |= !weft_node_lookup(ui->hud_columns.items[i]);
    ui->hud_columns.count = 0;
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        weft_widget *widget = weft_widget_at(ui, i);
        if (is_column(widget) && !track_column(ui, widget, is_one_gone))
            return false;
    }
    return true;
}

/* A game may ask for "jump" only while its hero stands, but it goes on asking where he runs. */
void weft_hud_follow_reads(weft_interface *ui, float seconds)
{
    if (!ui->hud_columns.count)
        return;
    const weft_input *input = &weft_scene_core(ui->scene)->input;
    uint64_t menu_read = last_read_of_menu_keys(input),
             any_read = weft_input_last_read(input, "ui_right");
    any_read = menu_read > any_read ? menu_read : any_read;
    for (uint32_t i = 0; i < ui->hud_columns.count; i++) {
        weft_widget *column = weft_widget_of(ui, ui->hud_columns.items[i]);
        if (!column)
            continue;
        bool was_yielding = column->yield_time > 0;
        uint64_t read = was_yielding ? any_read : menu_read;
        if (read >= column->next_read) {
            column->yield_time = READING_SECONDS;
            column->next_read = read + 1;
            column->has_yielded = true;
        } else {
            column->yield_time = fmaxf(column->yield_time - seconds, 0);
        }
        ui->is_clean &= was_yielding == (column->yield_time > 0);
    }
}

/* Notices that the game has changed a node on which the layout depends. */
#include "widget.h"

#include "scene/director/feature.h"
#include "scene/nodes/text/text.h"

static weft_rect label_box_of(const weft_scene *scene, uint32_t label)
{
    return ((const weft_label *)weft_node_kind_state(scene, label))->box;
}

static bool watch_presence(weft_interface *ui, uint32_t node)
{
    return weft_node_watch_presence(&ui->watch.nodes, ui->scene, node);
}

static bool watch_layout(weft_interface *ui, uint32_t node)
{
    return weft_node_watch_layout(&ui->watch.nodes, ui->scene, node) &&
           (weft_class_of(ui->scene, node) != &weft_label_class ||
            weft_array_push(&ui->watch.labels,
                            (weft_watched_label){node, label_box_of(ui->scene, node)}));
}

static bool is_widget(const weft_interface *ui, uint32_t node)
{
    return weft_widget_of(ui, weft_node_handle(ui->scene, node)) != NULL;
}

/* Each widget watches over itself, so both of these stop at the next one. */

static bool watch_ancestors(weft_interface *ui, const weft_widget *widget)
{
    uint32_t node = weft_parent_of(ui->scene, weft_node_index(widget->node));
    for (; node && !is_widget(ui, node); node = weft_parent_of(ui->scene, node)) {
        if (!(widget->list.id ? watch_layout : watch_presence)(ui, node))
            return false;
    }
    return true;
}

static bool watch_items(weft_interface *ui, const weft_widget *holder)
{
    uint32_t top = weft_node_index(holder->node);
    for (uint32_t node = weft_first_child_of(ui->scene, top); node;) {
        bool is_plain = !is_widget(ui, node);
        if (is_plain && !watch_layout(ui, node))
            return false;
        node = weft_tree_next(ui->scene, node, top, is_plain);
    }
    return true;
}

static bool watch_widget(weft_interface *ui, const weft_widget *widget)
{
    for (weft_part part = 0; part < WEFT_PARTS; part++) {
        if (widget->parts[part].id && !watch_presence(ui, weft_node_index(widget->parts[part])))
            return false;
    }
    return watch_layout(ui, weft_node_index(widget->node)) && watch_ancestors(ui, widget) &&
           (weft_widget_is_control(widget) || watch_items(ui, widget));
}

bool weft_watch_begin(weft_interface *ui)
{
    weft_node_watch_begin(&ui->watch.nodes, ui->scene);
    ui->watch.labels.count = 0;
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        if (!watch_widget(ui, weft_widget_at(ui, i)))
            return false;
    }
    return true;
}

bool weft_watch_is_quiet(const weft_interface *ui)
{
    if (weft_node_watch_has_changed(&ui->watch.nodes, ui->scene))
        return false;
    for (uint32_t i = 0; i < ui->watch.labels.count; i++) {
        const weft_watched_label *then = &ui->watch.labels.items[i];
        weft_rect now = label_box_of(ui->scene, then->node);
        if (!weft_same_bytes(&now, &then->box, sizeof now))
            return false;
    }
    return true;
}

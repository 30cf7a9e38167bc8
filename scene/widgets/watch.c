/* Notices that the game has changed a node on which settling depends. The setters of nodes are too
 * hot to tell anyone, so a copy is kept of what settling read, and comparing costs far less than
 * settling again. */
#include "widget.h"

#include "node/tree.h"
#include "text/text.h"

static weft_presence presence_of(const weft_scene *scene, uint32_t node)
{
    const weft_node_state *state = &scene->states[node];
    return (weft_presence){node, state->generation,
                           state->flags & (WEFT_NODE_HIDDEN | WEFT_NODE_DRAWS)};
}

static inline void read_bearing(const weft_scene *scene, uint32_t node, weft_bearing *bearing)
{
    *bearing = (weft_bearing){node,
                              scene->links[node].next,
                              weft_first_child(scene, node),
                              scene->links[node].z,
                              scene->states[node].position,
                              .pose = scene->poses[node]};
    if (bearing->pose.options & WEFT_POSE_SKEWED)
        bearing->skew = weft_extras_of(scene, node)->skew;
    if (weft_class_of(scene, node) == &weft_label_class)
        bearing->label_box = ((const weft_label *)weft_node_kind_state(scene, node))->box;
}

static bool watch_presence(weft_interface *ui, uint32_t node)
{
    return weft_array_push(&ui->watch.presences, presence_of(ui->scene, node));
}

static bool watch_bearing(weft_interface *ui, uint32_t node)
{
    weft_watch *watch = &ui->watch;
    if (!weft_array_make_room(&watch->bearings, 1))
        return false;
    read_bearing(ui->scene, node, &watch->bearings.items[watch->bearings.count++]);
    return watch_presence(ui, node);
}

static bool is_widget(const weft_interface *ui, uint32_t node)
{
    return weft_widget_of(ui, weft_node_handle(ui->scene, node)) != NULL;
}

/* Each widget watches over itself, so both of these stop at the next one. */

static bool watch_ancestors(weft_interface *ui, const weft_widget *widget)
{
    const weft_node_picture *pictures = ui->scene->pictures;
    uint32_t node = pictures[weft_node_index(widget->node)].parent;
    for (; node && !is_widget(ui, node); node = pictures[node].parent) {
        if (!(widget->list.id ? watch_bearing : watch_presence)(ui, node))
            return false;
    }
    return true;
}

static bool watch_items(weft_interface *ui, const weft_widget *holder)
{
    uint32_t top = weft_node_index(holder->node);
    for (uint32_t node = weft_first_child(ui->scene, top); node;) {
        bool is_plain = !is_widget(ui, node);
        if (is_plain && !watch_bearing(ui, node))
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
    return watch_bearing(ui, weft_node_index(widget->node)) && watch_ancestors(ui, widget) &&
           (weft_widget_is_control(widget) || watch_items(ui, widget));
}

bool weft_watch_begin(weft_interface *ui)
{
    ui->watch.presences.count = ui->watch.bearings.count = 0;
    ui->watch.time_stamp = ui->scene->time_stamp;
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        if (!watch_widget(ui, weft_widget_at(ui, i)))
            return false;
    }
    return true;
}

/* A node's bearing is read only once its presence has shown it to be alive. */
bool weft_watch_is_quiet(const weft_interface *ui)
{
    const weft_watch *watch = &ui->watch;
    const weft_scene *scene = ui->scene;
    if (watch->time_stamp != scene->time_stamp)
        return false;
    for (uint32_t i = 0; i < watch->presences.count; i++) {
        weft_presence then = watch->presences.items[i], now = presence_of(scene, then.node);
        if (now.generation != then.generation || now.flags != then.flags)
            return false;
    }
    for (uint32_t i = 0; i < watch->bearings.count; i++) {
        weft_bearing now;
        read_bearing(scene, watch->bearings.items[i].node, &now);
        if (!weft_same_bytes(&now, &watch->bearings.items[i], sizeof now))
            return false;
    }
    return true;
}

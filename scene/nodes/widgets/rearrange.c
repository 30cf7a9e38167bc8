/* Drag and drop between rearrangeable containers. The container listens for the drag, so its items
 * may be nodes of any kind. The dragged one leaves a placeholder, and is raised by its global z. */
#include "widget.h"

#include "scene/behavior/pointers/pointers.h"
#include "scene/render/pick.h"

static const float raised = 1e9f;

typedef WEFT_ARRAY(weft_node) item_list;

/* Nodes that have a global z of their own keep it. */
static void set_global_z(weft_scene *scene, weft_node item, float from, float to)
{
    const uint32_t top = weft_node_index(item);
    for (uint32_t node = top; node; node = weft_tree_next(scene, node, top, true)) {
        if (weft_node_global_z(weft_node_handle(scene, node)) == from)
            weft_node_set_global_z(weft_node_handle(scene, node), to);
    }
}

/* The event's motion, which is in the parent's space, began at the press. */
static weft_item_drag begin_drag(weft_interface *ui, weft_node node,
                                 const weft_pointer_event *event)
{
    const weft_widget *container = weft_interface_refresh(ui) ? weft_widget_of(ui, node) : NULL;
    const weft_affine local = weft_node_local(ui->scene, weft_node_index(node));
    weft_affine inverse;
    if (!container || !container->is_enabled || !weft_try_invert(local, &inverse))
        return (weft_item_drag){.is_active = true};
    const weft_vec2 pressed = weft_affine_apply(
        inverse, weft_vec2_subtract(weft_affine_apply(local, event->local), event->motion));
    const weft_node item = weft_container_item_at(ui, container, pressed);
    if (!item.id)
        return (weft_item_drag){.is_active = true};
    ui->placeholders[event->pointer] = weft_placeholder_for(ui, item);
    set_global_z(ui->scene, item, 0, raised);
    return (weft_item_drag){item, weft_vec2_subtract(pressed, weft_node_position(item)), true};
}

static void drag(weft_node container, weft_pointer_event *event, void *context)
{
    weft_interface *ui = context;
    weft_item_drag *dragged = &ui->drags[event->pointer];
    if (!dragged->is_active)
        *dragged = begin_drag(ui, container, event);
    if (weft_node_lookup(dragged->item))
        weft_node_set_position(dragged->item, weft_vec2_subtract(event->local, dragged->grip));
}

/* The topmost rearrangeable container at a point of the screen, or NULL. */
static const weft_widget *container_at(const weft_interface *ui, weft_vec2 point,
                                       weft_pick_hit *best)
{
    const weft_widget *found = NULL;
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        const weft_widget *widget = weft_widget_at(ui, i);
        weft_pick_hit hit;
        if (widget->desc.rearrangeable && widget->is_active && widget->is_enabled &&
            weft_node_hit(ui->scene, weft_node_index(widget->node), point, &widget->box, &hit) &&
            (!found || weft_hit_is_above(ui->scene, &hit, best))) {
            found = widget;
            *best = hit;
        }
    }
    return found;
}

/* Lists the container's items in their order, with the two exchanged. */
static bool list_exchanged(const weft_interface *ui, const weft_widget *container, weft_node first,
                           weft_node second, item_list *items)
{
    bool ok = true;
    for (uint32_t child = weft_first_child_of(ui->scene, weft_node_index(container->node));
         ok && child; child = weft_next_sibling_of(ui->scene, child)) {
        const weft_node item = weft_node_handle(ui->scene, child);
        ok = !weft_container_holds_item(ui->scene, container, child) ||
             weft_array_push(items, item.id == first.id    ? second
                                    : item.id == second.id ? first
                                                           : item);
    }
    return ok;
}

static bool exchange(const weft_interface *ui, const weft_widget *from, weft_node item,
                     const weft_widget *to, weft_node other)
{
    item_list lists[2] = {0};
    const weft_node parents[] = {from->node, to->node};
    bool ok = list_exchanged(ui, from, item, other, &lists[0]) &&
              (from == to || list_exchanged(ui, to, item, other, &lists[1]));
    for (size_t side = 0; side < 2; side++) {
        for (uint32_t i = 0; ok && i < lists[side].count; i++)
            ok = weft_node_set_parent(lists[side].items[i], parents[side]);
        weft_array_free(&lists[side]);
    }
    return ok;
}

static void report_change(const weft_interface *ui, weft_node node)
{
    const weft_widget *container = weft_widget_of(ui, node);
    if (container && container->desc.changed)
        container->desc.changed(node, container->desc.context);
}

static void drop(weft_node node, weft_pointer_event *event, void *context)
{
    weft_interface *ui = context;
    const weft_node item = ui->drags[event->pointer].item;
    ui->drags[event->pointer] = (weft_item_drag){0};
    if (!weft_node_lookup(item))
        return;
    set_global_z(ui->scene, item, raised, 0);
    weft_pick_hit hit;
    const weft_widget *to =
        weft_interface_refresh(ui) ? container_at(ui, event->position, &hit) : NULL;
    if (!to || weft_node_parent_or_none(item).id != node.id || weft_node_is_within(to->node, item))
        return;
    const weft_node target = to->node, other = weft_container_item_at(ui, to, hit.local);
    /* Within its own container, the free space includes the place that it left. */
    if (other.id ? weft_node_is_within(node, other) ||
                       !exchange(ui, weft_widget_of(ui, node), item, to, other)
                 : target.id == node.id || !weft_node_set_parent(item, target))
        return;
    ui->placeholders[event->pointer] = (weft_placeholder){0};
    ui->is_clean = false;
    report_change(ui, node);
    if (target.id != node.id)
        report_change(ui, target);
}

bool weft_container_listen_for_drags(weft_interface *ui, const weft_widget *container)
{
    return weft_node_listen(container->node, &(weft_pointer_desc){.dragged = drag,
                                                                  .dropped = drop,
                                                                  .context = ui,
                                                                  .area = container->box});
}

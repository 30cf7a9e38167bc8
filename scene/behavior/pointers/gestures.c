/* From presses, moves and releases to clicks, drags and hovering. */
#include "pointers.h"

#include "scene/render/pick.h"

static const float drag_threshold = 4;
static const weft_node none;

/* One event of one pointer, on its way to the nodes. */
typedef struct delivery {
    weft_scene *scene;
    weft_pointers *pointers;
    weft_pointer_event event;
} delivery;

#define CALLBACK_OF(member) offsetof(weft_pointer_desc, member)

static weft_pointer_fn callback_at(const weft_pointer_listener *listener, size_t offset)
{
    weft_pointer_fn callback = NULL;
    if (listener)
        memcpy(&callback, (const char *)&listener->desc + offset, sizeof callback);
    return callback;
}

static weft_vec2 local_to(const delivery *d, uint32_t node, weft_vec2 position)
{
    weft_vec2 local;
    return weft_node_unproject(d->scene, node, position, &local) ? local : (weft_vec2){0};
}

/* Says whether the node handled it. */
static bool call(const delivery *d, weft_node node, size_t which)
{
    const weft_pointer_listener *listener = weft_listener_of(d->pointers, node);
    weft_pointer_fn callback = callback_at(listener, which);
    if (!callback)
        return false;
    weft_pointer_event event = d->event;
    event.local = local_to(d, weft_node_index(node), event.position);
    callback(node, &event, listener->desc.context);
    return event.handled;
}

/* The way up is noted first, so that a callback may tear the tree down. `until` hears nothing. */
static bool bubble(const delivery *d, weft_node from, weft_node until, size_t which)
{
    weft_pointers *pointers = d->pointers;
    pointers->bubbling.count = 0;
    for (weft_node node = from; node.id && node.id != until.id;
         node = weft_node_parent_or_none(node)) {
        if (weft_listener_of(pointers, node))
            pointers->bubbling.items[pointers->bubbling.count++] = node;
    }
    for (uint32_t i = 0; i < pointers->bubbling.count; i++) {
        if (call(d, pointers->bubbling.items[i], which))
            return true;
    }
    return false;
}

/* The listener under the pointer. Also sets the event's target. */
static weft_node aim(delivery *d, weft_node except)
{
    weft_pick pick = weft_listeners_pick(d->scene, d->pointers, d->event.position, except);
    d->event.target = pick.target;
    return pick.listener;
}

/* The click is of the nearest node that holds both ends of it. */
static weft_node clicked_node(delivery *d, weft_node pressed)
{
    weft_node under = aim(d, none);
    while (pressed.id && !weft_node_is_within(under, pressed))
        pressed = weft_node_parent_or_none(pressed);
    return pressed;
}

static void let_go(delivery *d, weft_grip *held, bool may_click)
{
    weft_grip grip = *held;
    *held = (weft_grip){0};
    weft_node clicked =
        may_click && grip.node.id && !grip.dragging ? clicked_node(d, grip.node) : none;
    delivery release = *d;
    release.event.target = grip.node;
    bubble(&release, grip.node, none, CALLBACK_OF(released));
    bubble(d, clicked, none, CALLBACK_OF(clicked));
    if (grip.dragging) {
        aim(d, grip.node);
        call(d, grip.node, CALLBACK_OF(dropped));
    }
}

float weft_pointers_before_input(weft_scene *scene, void *state, float seconds)
{
    weft_pointers *pointers = state;
    for (int i = 0; weft_scene_core(scene)->input.restarting && i <= WEFT_MAX_DEVICES; i++) {
        delivery d = {scene,
                      pointers,
                      {.pointer = i, .position = weft_scene_core(scene)->input.levels.pointers[i]}};
        let_go(&d, &pointers->grips[i], false);
    }
    return seconds;
}

static void start_drag(const delivery *d, weft_grip *grip)
{
    weft_node pressed = grip->node, dragger = pressed;
    while (dragger.id && !callback_at(weft_listener_of(d->pointers, dragger), CALLBACK_OF(dragged)))
        dragger = weft_node_parent_or_none(dragger);
    if (!dragger.id)
        return;
    *grip = (weft_grip){dragger, grip->from, true};
    bubble(d, pressed, dragger, CALLBACK_OF(released));
}

static void move(delivery *d, weft_grip *grip)
{
    weft_vec2 to = d->event.position;
    d->event.target = grip->node;
    if (!grip->dragging && hypotf(to.x - grip->from.x, to.y - grip->from.y) >= drag_threshold)
        start_drag(d, grip);
    if (!grip->dragging || !weft_node_lookup(grip->node) ||
        (to.x == grip->from.x && to.y == grip->from.y))
        return;
    uint32_t parent = weft_node_index(weft_node_parent_or_none(grip->node));
    parent = parent ? parent : WEFT_ROOT;
    weft_vec2 before = local_to(d, parent, grip->from), after = local_to(d, parent, to);
    d->event.motion = weft_vec2_subtract(after, before);
    grip->from = to;
    call(d, grip->node, CALLBACK_OF(dragged));
}

static bool hear_button(delivery *d, const weft_input_event *event)
{
    bool down = event->type == WEFT_INPUT_PRESS;
    if (strcmp(event->control, "mouse_right") == 0) {
        weft_grip *grip = &d->pointers->right_grip;
        if (!down)
            bubble(d, clicked_node(d, grip->node), none, CALLBACK_OF(right_clicked));
        grip->node = down ? aim(d, none) : none;
    } else if (strcmp(event->control, "mouse_left") == 0 || strcmp(event->control, "touch") == 0) {
        weft_grip *grip = &d->pointers->grips[event->device];
        if (down) {
            *grip = (weft_grip){aim(d, none), event->position, false};
            return bubble(d, grip->node, none, CALLBACK_OF(pressed));
        }
        let_go(d, grip, true);
    }
    return false;
}

bool weft_pointers_on_input(weft_scene *scene, void *state, const weft_input_event *event)
{
    delivery d = {scene, state, {.pointer = event->device, .position = event->position}};
    if (event->type == WEFT_INPUT_PRESS || event->type == WEFT_INPUT_RELEASE)
        return hear_button(&d, event);
    if (event->type == WEFT_INPUT_MOVE)
        move(&d, &d.pointers->grips[event->device]);
    d.event.motion = event->wheel;
    return event->type == WEFT_INPUT_WHEEL &&
           bubble(&d, aim(&d, none), none, CALLBACK_OF(scrolled));
}

static void tell_hovered(const delivery *d, bool hovered, size_t which)
{
    for (uint32_t i = 0; i < d->pointers->listeners.count; i++) {
        weft_pointer_listener *listener = weft_node_table_at(&d->pointers->listeners, i);
        if (listener->is_under_mouse != hovered || listener->hovered == hovered)
            continue;
        listener->hovered = hovered;
        call(d, listener->node, which);
    }
}

void weft_pointers_after_input(weft_scene *scene, void *state, float seconds)
{
    (void)seconds;
    const weft_input_levels *levels = &weft_scene_core(scene)->input.levels;
    delivery d = {scene, state, {.position = levels->pointers[0]}};
    weft_node_table_sweep(&d.pointers->listeners);
    bool is_wanted = false;
    for (uint32_t i = 0; i < d.pointers->listeners.count; i++) {
        weft_pointer_listener *listener = weft_node_table_at(&d.pointers->listeners, i);
        listener->is_under_mouse = false;
        is_wanted |= listener->desc.entered || listener->desc.left;
    }
    weft_node under = is_wanted && levels->has_mouse ? aim(&d, none) : none;
    for (weft_node node = under; node.id; node = weft_node_parent_or_none(node)) {
        weft_pointer_listener *listener = weft_listener_of(d.pointers, node);
        if (listener)
            listener->is_under_mouse = true;
    }
    tell_hovered(&d, false, CALLBACK_OF(left));
    tell_hovered(&d, true, CALLBACK_OF(entered));
}

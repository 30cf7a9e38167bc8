/* Picks the listening node under a pointer, and turns presses, moves and releases into clicks,
 * drags and hovering. */
#include "pointers.h"

#include "scene/render/pick.h"

static const float drag_threshold = 4; /* in design units */
static const weft_node none;

/* NULL if the node is gone or does not listen. Any callback may invalidate the pointer. */
static weft_pointer_listener *listener_of(const weft_pointers *pointers, weft_node node)
{
    return weft_node_table_find(&pointers->listeners, node);
}

/* Picking */

typedef struct pick_result {
    weft_node listener;
    weft_node target; /* the node that was hit: the listener, or a descendant of it */
} pick_result;

typedef struct pick_query {
    weft_scene *scene;
    weft_vec2 position;
    pick_result pick;
    weft_pick_hit hit;
} pick_query;

static void try_node(pick_query *best, weft_node listener, uint32_t node, const weft_rect *area)
{
    weft_pick_hit hit;
    if (!weft_node_hit(best->scene, node, best->position, area, &hit) ||
        (best->pick.target.id && !weft_hit_is_above(best->scene, &hit, &best->hit)))
        return;
    best->pick = (pick_result){listener, weft_node_handle(best->scene, node)};
    best->hit = hit;
}

/* A descendant that listens is tested as a listener itself, so skip it here. */
static void try_subtree(pick_query *best, const weft_pointers *pointers, weft_node listener)
{
    weft_scene *scene = best->scene;
    uint32_t top = weft_node_index(listener);
    for (uint32_t node = top; node;) {
        bool is_candidate = !weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN) &&
                            (node == top || !listener_of(pointers, weft_node_handle(scene, node)));
        if (is_candidate && weft_node_has_flag(scene, node, WEFT_NODE_DRAWS))
            try_node(best, listener, node, NULL);
        node = weft_tree_next(scene, node, top, is_candidate);
    }
}

/* Ignores `except` and its descendants. */
static pick_result pick_listener(weft_scene *scene, const weft_pointers *pointers,
                                 weft_vec2 position, weft_node except)
{
    pick_query best = {.scene = scene, .position = position};
    for (uint32_t i = 0; i < pointers->listeners.count; i++) {
        const weft_pointer_listener *listener = weft_node_table_at(&pointers->listeners, i);
        uint32_t node = weft_node_index(listener->node);
        if (!weft_node_lookup(listener->node) || weft_time_rate_of(scene, node) == 0 ||
            weft_node_is_within(listener->node, except))
            continue;
        if (weft_rect_is_zero(listener->desc.area))
            try_subtree(&best, pointers, listener->node);
        else
            try_node(&best, listener->node, node, &listener->desc.area);
    }
    return best.pick;
}

/* Dispatch */

/* One event of one pointer, while it is dispatched to nodes. */
typedef struct dispatch {
    weft_scene *scene;
    weft_pointers *pointers;
    weft_pointer_event event;
} dispatch;

#define CALLBACK_OF(member) offsetof(weft_pointer_desc, member)

static weft_pointer_fn callback_at(const weft_pointer_listener *listener, size_t offset)
{
    weft_pointer_fn callback = NULL;
    if (listener)
        memcpy(&callback, (const char *)&listener->desc + offset, sizeof callback);
    return callback;
}

static weft_vec2 local_to(const dispatch *d, uint32_t node, weft_vec2 position)
{
    weft_vec2 local;
    return weft_node_unproject(d->scene, node, position, &local) ? local : (weft_vec2){0};
}

/* Returns whether the node handled the event. */
static bool invoke(const dispatch *d, weft_node node, size_t callback_offset)
{
    const weft_pointer_listener *listener = listener_of(d->pointers, node);
    weft_pointer_fn callback = callback_at(listener, callback_offset);
    if (!callback)
        return false;
    weft_pointer_event event = d->event;
    event.local = local_to(d, weft_node_index(node), event.position);
    callback(node, &event, listener->desc.context);
    return event.handled;
}

/* Dispatches to `from` and its ancestors, stopping before `until`. The path is collected first, so
 * that a callback may destroy or reparent any node. */
static bool bubble(const dispatch *d, weft_node from, weft_node until, size_t callback_offset)
{
    weft_pointers *pointers = d->pointers;
    pointers->bubble_path.count = 0;
    for (weft_node node = from; node.id && node.id != until.id;
         node = weft_node_parent_or_none(node)) {
        if (listener_of(pointers, node))
            pointers->bubble_path.items[pointers->bubble_path.count++] = node;
    }
    for (uint32_t i = 0; i < pointers->bubble_path.count; i++) {
        if (invoke(d, pointers->bubble_path.items[i], callback_offset))
            return true;
    }
    return false;
}

/* Returns the listener under the pointer, and sets the event's target. */
static weft_node pick_target(dispatch *d, weft_node except)
{
    pick_result pick = pick_listener(d->scene, d->pointers, d->event.position, except);
    d->event.target = pick.target;
    return pick.listener;
}

/* A click goes to the nearest node that contains both the press and the release. */
static weft_node clicked_node(dispatch *d, weft_node pressed)
{
    weft_node under = pick_target(d, none);
    while (pressed.id && !weft_node_is_within(under, pressed))
        pressed = weft_node_parent_or_none(pressed);
    return pressed;
}

static void notify_observer(const dispatch *d, weft_node dragged)
{
    const weft_pointer_listener *listener = dragged.id ? listener_of(d->pointers, dragged) : NULL;
    if (d->pointers->on_drag)
        d->pointers->on_drag(d->pointers->observer, d->event.pointer, dragged,
                             listener ? listener->desc.context : NULL);
}

static void end_capture(dispatch *d, weft_pointer_capture *held, bool may_click)
{
    weft_pointer_capture capture = *held;
    *held = (weft_pointer_capture){0};
    weft_node clicked =
        may_click && capture.node.id && !capture.dragging ? clicked_node(d, capture.node) : none;
    dispatch released = *d;
    released.event.target = capture.node;
    bubble(&released, capture.node, none, CALLBACK_OF(released));
    bubble(d, clicked, none, CALLBACK_OF(clicked));
    if (capture.dragging) {
        pick_target(d, capture.node);
        invoke(d, capture.node, CALLBACK_OF(dropped));
        notify_observer(d, none);
    }
}

/* When input restarts, as for a recording or a replay, every press ends with no click. */
static float before_input(weft_scene *scene, void *state, float seconds)
{
    weft_pointers *pointers = state;
    for (int i = 0; weft_scene_core(scene)->input.restarting && i <= WEFT_MAX_DEVICES; i++) {
        dispatch d = {scene,
                      pointers,
                      {.pointer = i, .position = weft_scene_core(scene)->input.levels.pointers[i]}};
        end_capture(&d, &pointers->captures[i], false);
    }
    return seconds;
}

static void start_drag(const dispatch *d, weft_pointer_capture *capture)
{
    weft_node pressed = capture->node, dragger = pressed;
    while (dragger.id && !callback_at(listener_of(d->pointers, dragger), CALLBACK_OF(dragged)))
        dragger = weft_node_parent_or_none(dragger);
    if (!dragger.id)
        return;
    *capture = (weft_pointer_capture){dragger, capture->from, true};
    notify_observer(d, dragger);
    bubble(d, pressed, dragger, CALLBACK_OF(released));
}

static void on_move(dispatch *d, weft_pointer_capture *capture)
{
    weft_vec2 to = d->event.position;
    d->event.target = capture->node;
    if (!capture->dragging &&
        hypotf(to.x - capture->from.x, to.y - capture->from.y) >= drag_threshold)
        start_drag(d, capture);
    if (!capture->dragging || !weft_node_lookup(capture->node) ||
        (to.x == capture->from.x && to.y == capture->from.y))
        return;
    uint32_t parent = weft_node_index(weft_node_parent_or_none(capture->node));
    parent = parent ? parent : WEFT_ROOT;
    weft_vec2 before = local_to(d, parent, capture->from), after = local_to(d, parent, to);
    d->event.motion = weft_vec2_subtract(after, before);
    capture->from = to;
    invoke(d, capture->node, CALLBACK_OF(dragged));
}

static bool on_button(dispatch *d, const weft_input_event *event)
{
    bool down = event->type == WEFT_INPUT_PRESS;
    if (strcmp(event->control, "mouse_right") == 0) {
        weft_pointer_capture *capture = &d->pointers->right_capture;
        if (!down)
            bubble(d, clicked_node(d, capture->node), none, CALLBACK_OF(right_clicked));
        capture->node = down ? pick_target(d, none) : none;
    } else if (strcmp(event->control, "mouse_left") == 0 || strcmp(event->control, "touch") == 0) {
        weft_pointer_capture *capture = &d->pointers->captures[event->device];
        if (down) {
            *capture = (weft_pointer_capture){pick_target(d, none), event->position, false};
            return bubble(d, capture->node, none, CALLBACK_OF(pressed));
        }
        end_capture(d, capture, true);
    }
    return false;
}

/* Returns whether a node handled a press or a turn of the wheel. */
static bool on_input(weft_scene *scene, void *state, const weft_input_event *event)
{
    dispatch d = {scene, state, {.pointer = event->device, .position = event->position}};
    if (event->type == WEFT_INPUT_PRESS || event->type == WEFT_INPUT_RELEASE)
        return on_button(&d, event);
    if (event->type == WEFT_INPUT_MOVE)
        on_move(&d, &d.pointers->captures[event->device]);
    d.event.motion = event->wheel;
    return event->type == WEFT_INPUT_WHEEL &&
           bubble(&d, pick_target(&d, none), none, CALLBACK_OF(scrolled));
}

static void notify_hover(const dispatch *d, bool hovered, size_t callback_offset)
{
    for (uint32_t i = 0; i < d->pointers->listeners.count; i++) {
        weft_pointer_listener *listener = weft_node_table_at(&d->pointers->listeners, i);
        if (listener->is_under_mouse != hovered || listener->hovered == hovered)
            continue;
        listener->hovered = hovered;
        invoke(d, listener->node, callback_offset);
    }
}

static void after_input(weft_scene *scene, void *state, float seconds)
{
    (void)seconds;
    const weft_input_levels *levels = &weft_scene_core(scene)->input.levels;
    dispatch d = {scene, state, {.position = levels->pointers[0]}};
    weft_node_table_sweep(&d.pointers->listeners);
    bool needs_hover = false;
    for (uint32_t i = 0; i < d.pointers->listeners.count; i++) {
        weft_pointer_listener *listener = weft_node_table_at(&d.pointers->listeners, i);
        listener->is_under_mouse = false;
        needs_hover |= listener->desc.entered || listener->desc.left;
    }
    weft_node under = needs_hover && levels->has_mouse ? pick_target(&d, none) : none;
    for (weft_node node = under; node.id; node = weft_node_parent_or_none(node)) {
        weft_pointer_listener *listener = listener_of(d.pointers, node);
        if (listener)
            listener->is_under_mouse = true;
    }
    notify_hover(&d, false, CALLBACK_OF(left));
    notify_hover(&d, true, CALLBACK_OF(entered));
}

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    weft_pointers *pointers = state;
    weft_node_table_free(&pointers->listeners);
    weft_array_free(&pointers->bubble_path);
}

static const weft_feature pointers_feature = {
    .id = WEFT_FEATURE_POINTERS,
    .state_size = sizeof(weft_pointers),
    .before_input = before_input,
    .on_input = on_input,
    .after_input = after_input,
    .release = release,
};

weft_pointers *weft_pointers_of(const weft_scene *scene)
{
    return weft_feature_state(scene, &pointers_feature);
}

bool weft_pointers_observe_drags(weft_scene *scene, weft_drag_observer_fn on_drag, void *observer)
{
    weft_pointers *pointers = weft_feature_need(scene, &pointers_feature);
    if (pointers) {
        pointers->on_drag = on_drag;
        pointers->observer = observer;
    }
    return pointers != NULL;
}

bool weft_node_listen(weft_node node, const weft_pointer_desc *desc)
{
    desc = desc ? desc : &(const weft_pointer_desc){0};
    weft_scene *scene = weft_node_scene(node);
    weft_pointers *pointers = scene ? weft_feature_need(scene, &pointers_feature) : NULL;
    if (!pointers || !weft_check_rect(desc->area, "the area"))
        return false;
    weft_pointer_listener *listener = listener_of(pointers, node);
    if (!listener && weft_array_reserve(&pointers->bubble_path, pointers->listeners.count + 1))
        listener = weft_node_table_add(&pointers->listeners, node, sizeof *listener);
    if (listener)
        listener->desc = *desc;
    return listener != NULL;
}

bool weft_node_stop_listening(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const weft_pointers *pointers = scene ? weft_pointers_of(scene) : NULL;
    weft_pointer_listener *listener = pointers ? listener_of(pointers, node) : NULL;
    if (listener)
        listener->node = (weft_node){0};
    return scene != NULL;
}

weft_node weft_pointer_pick(weft_engine engine, weft_vec2 position)
{
    weft_scene *scene = weft_scene_of(engine);
    const weft_pointers *pointers = scene ? weft_pointers_of(scene) : NULL;
    return pointers ? pick_listener(scene, pointers, position, (weft_node){0}).listener
                    : (weft_node){0};
}

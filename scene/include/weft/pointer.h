/* Nodes that respond to the mouse and to touch.
 *
 * An event goes to the topmost listening node under the pointer, taking cameras and masks into
 * account, and then bubbles up through its listening ancestors. Nodes that do not listen, are
 * hidden or are paused let events through. Callbacks run at the start of an update, in the order of
 * the events, and may change or destroy any node. */
#ifndef WEFT_POINTER_H
#define WEFT_POINTER_H

#include <weft/input.h>
#include <weft/node.h>

typedef struct weft_pointer_event {
    weft_node target;   /* the node or descendant under the pointer; but see `dropped` */
    int pointer;        /* 0 is the mouse, and fingers count from 1 */
    weft_vec2 position; /* on the screen */
    weft_vec2 local;    /* in the node's space */
    /* For a drag, the movement since its last event, in the parent's space, so that it can be added
     * to the node's position. For the wheel, the number of notches. */
    weft_vec2 motion;
    /* Set it to stop the bubbling. In `pressed`, it also hides the press from the game
     * (input.h). */
    bool handled;
} weft_pointer_event;

typedef void (*weft_pointer_fn)(weft_node node, weft_pointer_event *event, void *context);

typedef struct weft_pointer_desc {
    /* The left button or a finger. A click is a press and a release on the node, with no drag. */
    weft_pointer_fn clicked;
    weft_pointer_fn pressed;
    weft_pointer_fn released; /* the press ended, anywhere, or an ancestor began a drag */
    weft_pointer_fn right_clicked;
    weft_pointer_fn scrolled;

    /* The mouse began or ceased to hover over the node or a listening descendant, whether the mouse
     * or the node moved. */
    weft_pointer_fn entered, left;

    /* A press that moves 4 units becomes a drag of the nearest node that has `dragged`. These do
     * not bubble. The target of `dropped` is what lies under the dragged node, or none. */
    weft_pointer_fn dragged, dropped;

    void *context;
    weft_rect area; /* the hit area, in the node's space; default: its and its descendants' boxes */
} weft_pointer_desc;

/* Replaces the node's previous listener. With no callbacks, the node only blocks events from what
 * lies beneath it. */
WEFT_API bool weft_node_listen(weft_node node, const weft_pointer_desc *desc);

WEFT_API bool weft_node_stop_listening(weft_node node);

/* The listening node that a click at this point of the screen would reach first. If there is none,
 * it returns none and reports no error. */
WEFT_API weft_node weft_pointer_pick(weft_engine engine, weft_vec2 position);

#endif

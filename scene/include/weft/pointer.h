/* Nodes that answer to the mouse and to fingers.
 *
 * An event goes to the listening node that is drawn last under the pointer, as cameras and masks
 * show it, and then bubbles up through its listening ancestors. Nodes that do not listen, and those
 * that are hidden or paused, are not in the way. Callbacks run at the start of an update, in the
 * order of the events, and may change or destroy any node. */
#ifndef WEFT_POINTER_H
#define WEFT_POINTER_H

#include <weft/input.h>
#include <weft/node.h>

typedef struct weft_pointer_event {
    weft_node target;   /* what the pointer is over: the node or a descendant; but see `dropped` */
    int pointer;        /* 0 is the mouse, and fingers count from 1 */
    weft_vec2 position; /* on the screen */
    weft_vec2 local;    /* in the node's space */
    /* Of a drag, since its last event, in the parent's space: add it to the node's position. Of the
     * wheel, in notches. */
    weft_vec2 motion;
    /* Set it to stop the bubbling. In `pressed` it also takes the press from the game (input.h). */
    bool handled;
} weft_pointer_event;

typedef void (*weft_pointer_fn)(weft_node node, weft_pointer_event *event, void *context);

typedef struct weft_pointer_desc {
    /* The left button or a finger. A click is a press and a release on the node, with no drag. */
    weft_pointer_fn clicked;
    weft_pointer_fn pressed;
    weft_pointer_fn released; /* wherever the pointer is, or once an ancestor drags */
    weft_pointer_fn right_clicked;
    weft_pointer_fn scrolled;

    /* The mouse came over the node or a listening descendant, or is there no more, whichever of
     * them moved. */
    weft_pointer_fn entered, left;

    /* A press that moves 4 units is a drag, of the nearest node that has `dragged`. It does not
     * bubble. The target of `dropped` is what lies under the node, or none. */
    weft_pointer_fn dragged, dropped;

    void *context;
    weft_rect area; /* in the node's space; default: the boxes of it and of its descendants */
} weft_pointer_desc;

/* Replaces what the node listened with. With no callbacks, it just shields what lies under it. */
WEFT_API bool weft_node_listen(weft_node node, const weft_pointer_desc *desc);

WEFT_API bool weft_node_stop_listening(weft_node node);

/* The listening node that a click at this point of the screen would reach first. None, with nothing
 * reported, if there is none. */
WEFT_API weft_node weft_pointer_pick(weft_engine engine, weft_vec2 position);

#endif

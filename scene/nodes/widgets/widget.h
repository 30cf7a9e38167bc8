/* A widget is an entry beside a node. What shows of it is a few shapes and labels under that node,
 * so it batches as they do.
 *
 * Setters and gestures only change the entry. Settling then works out what each widget inherits,
 * where it goes and which has the focus, and repaints those that look different. It is skipped
 * until an entry changes, which clears `is_settled`, or a watched node does. */
#ifndef SCENE_NODES_WIDGETS_WIDGET_H
#define SCENE_NODES_WIDGETS_WIDGET_H

#include "engine/platform/core.h"
#include "scene/director/feature.h"
#include "scene/graph/node_table.h"
#include "scene/graph/node_watch.h"

#include <weft/input.h>
#include <weft/widgets.h>

enum {
    WEFT_LONGEST_ENTRY = 1024 /* code points in a text field */
};

/* In the order in which they are drawn. All are children of the first, but for a list's thumb. */
typedef enum weft_part {
    WEFT_PART_BODY, /* a group, at the box's top left */
    WEFT_PART_BACK,
    WEFT_PART_TRACK,
    WEFT_PART_FILL, /* or a selection */
    WEFT_PART_KNOB, /* or a caret, or a thumb */
    WEFT_PART_LABEL,
    WEFT_PART_PLACEHOLDER,
    WEFT_PARTS
} weft_part;

/* All that a painting depends on, besides the style and the text. */
typedef struct weft_look {
    weft_rect box;
    float value, overflow;
    uint32_t caret, mark;
    bool hovered, pressed, focused, enabled, blinked_off;
    bool listens; /* not while it is scrolled out of its list, so that picking passes it by */
    bool is_valid, padding;
} weft_look;

typedef struct weft_widget {
    weft_node node;
    weft_widget_kind kind;
    weft_widget_desc desc; /* kept up to date, but for its texts, which the labels hold */
    weft_style_desc own_style;
    bool has_style, disabled;
    uint64_t focused_at; /* the greatest among those that can take the focus has it */

    bool hovered;
    uint32_t pointers;    /* a bit for each that presses it */
    float knob;           /* where a toggle's is, on its way to the value */
    uint32_t caret, mark; /* of a text field, in bytes: the selection lies between them */
    float text_scroll;

    /* From settling. */
    weft_style_desc style;
    bool is_live; /* shown and not paused */
    bool is_enabled, is_pointer_only, holds_controls;
    weft_node list;   /* the nearest around it */
    weft_vec2 wanted; /* a control's size before it fills anything */
    weft_rect box;
    float overflow; /* how far a list can scroll */
    weft_node parts[WEFT_PARTS];
    weft_node skin; /* under the other parts, if the style has one */
    weft_look painted;
} weft_widget;

/* A direction or "ui_accept", for as long as it is held. */
typedef struct weft_held_press {
    const char *control; /* NULL if there is none */
    int device, meaning;
    weft_node on;
    float until_repeat;
    bool mutes_text; /* the character of that key is not typed */
} weft_held_press;

typedef struct weft_watched_label {
    uint32_t node;
    weft_rect box;
} weft_watched_label;

/* The nodes as the last layout left them. */
typedef struct weft_watch {
    weft_node_watch nodes;
    WEFT_ARRAY(weft_watched_label) labels;
} weft_watch;

typedef struct weft_interface {
    weft_scene *scene;
    weft_node_table widgets;
    weft_style_desc style;
    weft_node focus, modal;
    uint64_t focus_clock;
    weft_held_press held;
    float blink; /* seconds since the caret moved */
    bool is_settled;
    weft_watch watch;
} weft_interface;

/* Both pointers are good until the next callback or settling. */
static inline weft_widget *weft_widget_at(const weft_interface *ui, uint32_t place)
{
    return weft_node_table_at(&ui->widgets, place);
}

static inline weft_widget *weft_widget_of(const weft_interface *ui, weft_node node)
{
    return weft_node_table_find(&ui->widgets, node);
}

static inline bool weft_widget_is_control(const weft_widget *widget)
{
    return widget->kind < WEFT_WIDGET_COLUMN;
}

static inline bool weft_caret_is_blinked_off(const weft_interface *ui)
{
    return ui->blink >= 0.6f;
}

/* A whole number of units. */
static inline float weft_ems(const weft_widget *widget, float ems)
{
    return fmaxf(roundf(widget->style.font_size * ems), 1);
}

/* widget_file.c */

/* widgets.c */

/* Both are NULL after a report. The second also gives the widget's interface. */
weft_interface *weft_interface_of(weft_scene *scene);
weft_widget *weft_need_widget(weft_node node, weft_interface **ui);

/* As the player would. */
void weft_widget_change(weft_interface *ui, weft_widget *widget, float value);
void weft_widget_activate(weft_interface *ui, weft_widget *widget);

/* settle.c */

bool weft_interface_settle(weft_interface *ui);

/* watch.c */

bool weft_watch_begin(weft_interface *ui);
bool weft_watch_is_quiet(const weft_interface *ui);

/* style.c */

/* Gives the zeros of `style` the values of `from`. */
void weft_style_fill_in(weft_style_desc *style, const weft_style_desc *from);

/* Fills in the rest of `style` from the root's and the default, and makes it the widget's. */
bool weft_widget_dress(const weft_interface *ui, weft_widget *widget, weft_style_desc *style);

/* layout.c */

/* False if they nest so deep, in so bad an order, that it takes another call to finish. */
bool weft_widgets_lay_out(const weft_interface *ui);

/* Whether none of it lies within the list around it. */
bool weft_widget_is_scrolled_out(const weft_interface *ui, const weft_widget *widget);

/* Scrolls the lists around the widget until it shows. */
void weft_widget_reveal(const weft_interface *ui, const weft_widget *widget);

/* parts.c */

/* Makes the parts that it lacks. */
bool weft_widget_need_parts(weft_interface *ui, weft_widget *widget);

/* paint.c */

bool weft_widget_paint(weft_interface *ui, weft_widget *widget);

/* From the box's top left: the line that a slider's knob runs on, and a list's thumb. */
weft_rect weft_slider_track(const weft_widget *slider);
weft_rect weft_list_thumb(const weft_widget *list);

/* pointing.c */

bool weft_widget_listen(weft_interface *ui, const weft_widget *widget, bool listens);

/* focus.c */

void weft_focus_resolve(weft_interface *ui);

/* As the player would. */
void weft_focus_give(weft_interface *ui, weft_widget *widget);

/* From a text field that had it only for a click. */
void weft_focus_take_away(weft_interface *ui, weft_widget *widget);

/* Both are NULL if there is nowhere to go. */
weft_widget *weft_focus_towards(const weft_interface *ui, const weft_widget *from, weft_vec2 way);
weft_widget *weft_focus_next(const weft_interface *ui, const weft_widget *from, bool backwards);

/* keys.c */

bool weft_keys_bind(const weft_interface *ui);
void weft_keys_repeat(weft_interface *ui, float seconds);

/* Says whether a widget took the event. */
bool weft_keys_hear(weft_interface *ui, const weft_input_event *event);

/* Either of the two, taken or not. */
bool weft_shift_is_held(const weft_interface *ui);

/* text_field.c */

bool weft_field_check_text(const weft_widget *field, const char *text);
void weft_field_type(weft_interface *ui, weft_widget *field, const char *text);

/* Whether it is a key that edits. */
bool weft_field_press(weft_interface *ui, weft_widget *field, const char *key);

/* Scrolls the text until the place at `offset` shows, and hides what is out of `room`. */
bool weft_field_scroll(weft_widget *field, size_t offset, float room);

extern const weft_feature weft_widgets_feature;

#endif

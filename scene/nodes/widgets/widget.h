/* Widgets. A widget is an entry in a table beside the tree, keyed by its node. It is drawn by a few
 * child shapes and labels, its parts, and so it batches as they do. Buttons, toggles, sliders and
 * text fields are controls; columns, rows and lists are containers.
 *
 * Setters and input only change the entry and clear `is_clean`. A refresh then resolves what each
 * widget inherits, lays all of them out, picks the one with the focus, and repaints those whose
 * paint state has changed. It runs before input, before the visit and before a query, and is
 * skipped while the entries are clean and no node that the layout depends on has changed. */
#ifndef SCENE_NODES_WIDGETS_WIDGET_H
#define SCENE_NODES_WIDGETS_WIDGET_H

#include "engine/platform/core.h"
#include "scene/director/feature.h"
#include "scene/graph/node_table.h"
#include "scene/graph/node_watch.h"
#include "scene/render/node_failure.h"

#include <weft/input.h>
#include <weft/widgets.h>

enum {
    WEFT_MAX_FIELD_LENGTH = 1024 /* code points in a text field */
};

/* A widget's child nodes, in draw order. All are children of the body, except a list's thumb. */
typedef enum weft_widget_part {
    WEFT_PART_BODY, /* a group, at the box's top left */
    WEFT_PART_BACKGROUND,
    WEFT_PART_TRACK,
    WEFT_PART_FILL, /* also a text field's selection */
    WEFT_PART_KNOB, /* also a text field's caret and a list's thumb */
    WEFT_PART_LABEL,
    WEFT_PART_PLACEHOLDER,
    WEFT_PART_COUNT
} weft_widget_part;

/* Everything that a widget's appearance depends on, apart from its style and its text. It is
 * compared as bytes, so its padding is explicit. */
typedef struct weft_paint_state {
    weft_rect box;
    float value, overflow;
    uint32_t caret, selection_base;
    bool hovered, pressed, focused, enabled, blinked_off;
    bool listens; /* false while it is scrolled out of its list, so that picking skips it */
    bool is_valid, padding;
} weft_paint_state;

typedef struct weft_widget {
    weft_node node;
    weft_widget_kind kind;
    weft_widget_desc desc; /* kept up to date, except for its strings: the nodes hold those */
    weft_style_desc own_style;
    bool has_style, disabled;
    bool is_chosen_menu; /* the game has called weft_widget_focus() on it or inside it */
    uint64_t focused_at; /* a value of `focus_clock`; the latest eligible widget has the focus */
    bool was_chosen;     /* it has been given the focus, and has not only had it by default */

    /* A column or list in a HUD is no menu for as long as the game reads the menu's keys. */
    float yield_time;   /* the seconds for which it still leaves them to the game */
    uint64_t next_read; /* the first input update whose reads are new to it; 0 while hidden */
    bool has_yielded, opened_in_play;

    bool hovered;
    uint32_t pointers;              /* a bit for each pointer that is pressing it */
    float knob;                     /* a toggle's knob position, which moves towards the value */
    uint32_t caret, selection_base; /* byte offsets of the ends of a text field's selection */
    float text_scroll;

    /* The rest is computed by a refresh. */
    weft_style_desc style;
    bool is_left_out; /* it could not be given its parts or its style, or be painted */
    bool is_active;   /* shown, not paused and not left out */
    bool is_enabled, is_pointer_only, contains_controls;
    weft_node list;           /* the nearest list that contains it */
    weft_vec2 preferred_size; /* a control's size before its container stretches it */
    weft_rect box;
    float overflow; /* how far a list can scroll */
    weft_node parts[WEFT_PART_COUNT];
    weft_node skin; /* under the other parts, if the style has one */
    weft_paint_state painted;
} weft_widget;

/* The press that last ran a command, for as long as it is held. */
typedef struct weft_held_press {
    const char *control; /* NULL if there is none */
    int device, command;
    weft_node widget; /* that "ui_accept" was pressed on; it is drawn pressed */
    float repeat_timer;
    bool suppresses_text; /* the key's character must not reach a text field */
} weft_held_press;

/* While a node is dragged, the item that it is or was part of keeps its place and its size in the
 * container, so that the drop targets hold still. */
typedef struct weft_placeholder {
    weft_node container; /* none if the pointer is dragging nothing out of one */
    weft_node item, dragged;
    uint32_t index; /* among the container's items */
    weft_rect box;  /* relative to the item's position */
} weft_placeholder;

typedef struct weft_watched_label {
    uint32_t node;
    weft_rect box;
} weft_watched_label;

/* The nodes that the layout depends on, as the last refresh left them. */
typedef struct weft_layout_watch {
    weft_node_watch nodes;
    WEFT_ARRAY(weft_watched_label) labels;
} weft_layout_watch;

typedef struct weft_scrolled_item {
    uint32_t node;
    weft_vec2 unscrolled; /* its position, before that is rounded */
} weft_scrolled_item;

typedef struct weft_scrolled_widget {
    uint32_t index;
    float top, bottom; /* in its list, unscrolled */
} weft_scrolled_widget;

/* What it takes to scroll one list, for as long as the layout holds. */
typedef struct weft_scroll_cache {
    weft_node list;
    float scroll; /* that its widgets were last painted for */
    WEFT_ARRAY(weft_scrolled_item) items;
    WEFT_ARRAY(weft_scrolled_widget) widgets;
} weft_scroll_cache;

/* A child of a rearrangeable container that a pointer is dragging. */
typedef struct weft_item_drag {
    weft_node item;
    weft_vec2 grip; /* from its position to the pointer */
    bool is_active; /* even if the press was on no item */
} weft_item_drag;

/* The state of the widgets feature. */
typedef struct weft_interface {
    weft_scene *scene;
    weft_node_table widgets;
    weft_style_desc style;
    weft_node focus, modal;
    uint64_t focus_clock;
    WEFT_ARRAY(weft_node) hud_columns; /* the columns and lists that may yield to the game */
    weft_held_press held;
    weft_placeholder placeholders[WEFT_MAX_DEVICES + 1]; /* one for each pointer */
    weft_item_drag drags[WEFT_MAX_DEVICES + 1];
    weft_node moved_focus; /* the widget that the player last moved the focus to with keys */
    float blink_time;      /* seconds since the caret moved */
    bool is_clean;
    weft_node scrolled; /* a list whose value has changed, though `is_clean` may still be set */
    weft_layout_watch watch;
    weft_scroll_cache scroll_cache;
} weft_interface;

/* The pointers that these two return are valid until the next callback or refresh. */
static inline weft_widget *weft_widget_at(const weft_interface *ui, uint32_t index)
{
    return weft_node_table_at(&ui->widgets, index);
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
    return ui->blink_time >= 0.6f;
}

/* A multiple of the font size, rounded to a whole number of units, and at least 1. */
static inline float weft_ems(const weft_widget *widget, float ems)
{
    return fmaxf(roundf(widget->style.font_size * ems), 1);
}

/* widgets.c */

/* Both return NULL after a report. The second also gives the widget's interface. */
weft_interface *weft_interface_of(weft_scene *scene);
weft_widget *weft_widget_require(weft_node node, weft_interface **ui);

/* These act for the player, so they run callbacks and play sounds. */
void weft_widget_change(weft_interface *ui, weft_widget *widget, float value);
void weft_widget_activate(weft_interface *ui, weft_widget *widget);

/* refresh.c */

extern const weft_feature weft_widgets_feature;

bool weft_interface_refresh(weft_interface *ui);

/* Ends an attempt, and leaves the widget out if that failed. False only when memory has run out. */
bool weft_widget_end_attempt(const weft_interface *ui, weft_widget *widget,
                             weft_node_attempt attempt, bool has_succeeded);

/* Whether a refresh would be skipped. */
bool weft_interface_is_up_to_date(const weft_interface *ui);

/* style.c */

/* Copies from `from` each field that is zero in `style`. */
void weft_style_inherit(weft_style_desc *style, const weft_style_desc *from);

/* Completes `style` from the root's style and the default one. The second also applies it. */
void weft_style_complete(const weft_interface *ui, weft_style_desc *style);
bool weft_widget_apply_style(const weft_interface *ui, weft_widget *widget, weft_style_desc *style);

/* layout.c */

/* Returns false if the layout has not converged within the limit of passes, and needs another call.
 * That takes deep nesting, with inner containers created before outer ones. */
bool weft_widgets_lay_out(const weft_interface *ui);

/* The placeholder for a drag of this node, in the nearest container around it. */
weft_placeholder weft_placeholder_for(const weft_interface *ui, weft_node dragged);

/* The container's child whose place in the layout holds a point of the container's space, or none.
 */
weft_node weft_container_item_at(const weft_interface *ui, const weft_widget *container,
                                 weft_vec2 point);

/* Whether it is a child that the layout places, if that is visible. */
bool weft_container_holds_item(const weft_scene *scene, const weft_widget *container,
                               uint32_t child);

/* Whether the widget lies wholly outside the visible area of its list. */
bool weft_widget_is_scrolled_out(const weft_interface *ui, const weft_widget *widget);

/* Scrolls the lists that contain the widget until it is visible. */
void weft_widget_scroll_into_view(const weft_interface *ui, const weft_widget *widget);

/* Lays the list out again, and adds its items to the cache. */
bool weft_list_collect_items(const weft_interface *ui, weft_widget *list, weft_scroll_cache *cache);

weft_rect weft_widget_box_within(const weft_interface *ui, const weft_widget *widget,
                                 const weft_widget *list);

/* Whole numbers, with a half rounded away from zero. */
static inline weft_vec2 weft_item_position(weft_vec2 unscrolled, float scroll)
{
    float y = weft_clamp(unscrolled.y - scroll, -1e8f, 1e8f);
    return (weft_vec2){unscrolled.x, (float)(int32_t)((double)y + (y < 0 ? -0.5 : 0.5))};
}

/* scrolling.c */

/* Requests the refresh that a change of the widget's value needs. */
void weft_widget_note_value(weft_interface *ui, const weft_widget *widget);

/* The whole refresh, if only this list's value has changed. */
bool weft_list_scroll(weft_interface *ui, weft_widget *list);

/* paint.c */

/* Creates the parts that the widget lacks. */
bool weft_widget_need_parts(weft_interface *ui, weft_widget *widget);

/* Hides a widget that is left out. False only when memory has run out. */
bool weft_widget_paint(weft_interface *ui, weft_widget *widget);

/* The line that a slider's knob moves along, and a list's thumb, both relative to the top left of
 * the widget's box. */
weft_rect weft_slider_track(const weft_widget *slider);
weft_rect weft_list_thumb(const weft_widget *list);

/* pointer_input.c */

/* Makes each of the game's drags leave a placeholder in the layout. */
bool weft_widgets_observe_drags(weft_interface *ui);

bool weft_widget_listen(weft_interface *ui, const weft_widget *widget, bool listens);

/* rearrange.c */

bool weft_container_listen_for_drags(weft_interface *ui, const weft_widget *container);

/* hud_menus.c */

/* Makes a menu of a widget that the game gives the focus to, and of the containers around it. */
void weft_focus_mark_menu(const weft_interface *ui, weft_widget *widget);

/* Whether the widget is under a HUD node and not part of a menu, so that it must leave the keyboard
 * and controllers to the game. */
bool weft_widget_is_hud_element(const weft_interface *ui, const weft_widget *widget);

/* Lists `hud_columns` anew, once the widgets' state has been inherited. */
bool weft_hud_find_columns(weft_interface *ui);

/* After an update: decides which of those leave the keys to the game. */
void weft_hud_follow_reads(weft_interface *ui, float seconds);

/* focus.c */

/* Finds the active modal container, and the widget that has the focus. */
void weft_focus_resolve(weft_interface *ui);

/* Moves the focus for the player, so it plays the style's sound. */
void weft_focus_give(weft_interface *ui, weft_widget *widget);

/* Takes the focus from a `pointer_only` text field, which had it only because it was clicked. */
void weft_focus_clear(weft_interface *ui, weft_widget *widget);

/* Both return NULL if there is no widget to move to. */
weft_widget *weft_focus_in_direction(const weft_interface *ui, const weft_widget *from,
                                     weft_vec2 direction);
weft_widget *weft_focus_next(const weft_interface *ui, const weft_widget *from, bool backwards);

/* key_input.c */

/* Gives their defaults to the "ui_" bindings that the game has not set. */
bool weft_keys_bind(const weft_interface *ui);
void weft_keys_repeat(weft_interface *ui, float seconds);

/* Returns whether a widget consumed the event. */
bool weft_keys_on_input(weft_interface *ui, const weft_input_event *event);

/* Whether either Shift key is down, even if its press was consumed. */
bool weft_shift_is_held(const weft_interface *ui);

/* text_field.c */

bool weft_field_check_text(const weft_widget *field, const char *text);
/* Replaces the selection with as much of `text` as fits. */
void weft_field_insert(weft_interface *ui, weft_widget *field, const char *text);

/* Moves the caret or deletes text. Returns false if `key` is not an editing key. */
bool weft_field_on_key(weft_interface *ui, weft_widget *field, const char *key);

static inline weft_vec2 weft_field_caret_size(const weft_widget *field)
{
    return (weft_vec2){weft_ems(field, 0.09f), weft_ems(field, 1.2f)};
}

/* In design units. It is all zeros if no camera draws the field on the screen. */
weft_rect weft_field_caret_on_screen(const weft_interface *ui, const weft_widget *field);

/* Scrolls the text until the byte at `offset` is visible, and hides what lies outside `width`. */
bool weft_field_scroll(weft_widget *field, size_t offset, float room);

#endif

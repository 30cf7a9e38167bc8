/* Widgets: buttons, toggles, sliders and text fields, and the columns, rows and lists that arrange
 * them. All are nodes, and respond to the mouse, fingers, the keyboard and controllers.
 *
 *     weft_node menu = weft_column_create(root, &(weft_widget_desc){.position = {20, 20}});
 *     weft_button_create(menu, &(weft_widget_desc){.text = "Play", .activated = play});
 *
 * Among the widgets that are visible, enabled and not paused, the focus goes to the one that had it
 * last, or else to the first created. Under a HUD node, only a menu takes the focus. The game does
 * not see the presses that a widget consumes. See docs/interface.md. */
#ifndef WEFT_WIDGETS_H
#define WEFT_WIDGETS_H

#include <weft/font.h>
#include <weft/sound.h>
#include <weft/sprite.h>

typedef enum weft_widget_kind {
    WEFT_WIDGET_BUTTON,
    WEFT_WIDGET_TOGGLE,
    WEFT_WIDGET_SLIDER,
    WEFT_WIDGET_TEXT_FIELD, /* edits a single line */
    /* These set the positions of their visible children, which may be nodes of any kind. */
    WEFT_WIDGET_COLUMN,
    WEFT_WIDGET_ROW,
    WEFT_WIDGET_LIST /* a column that scrolls within its size */
} weft_widget_kind;

typedef enum weft_widget_align {
    WEFT_ALIGN_CENTER,
    WEFT_ALIGN_START, /* the left, or the top */
    WEFT_ALIGN_END
} weft_widget_align;

/* Runs at the start of an update, in response to the player and never to a setter. It may change or
 * destroy any node. */
typedef void (*weft_widget_fn)(weft_node widget, void *context);

typedef struct weft_widget_desc {
    const char *name;
    weft_vec2 position;
    /* the point of its box at its position: (0, 0) top left, (1, 1) bottom right */
    weft_vec2 anchor;
    /* on each axis, 0 fits the contents; a control fills a column's or list's width */
    weft_vec2 size;
    const char *text; /* its caption, or what a text field holds */

    weft_widget_fn activated; /* a button was pressed, or a text field's text was entered */
    weft_widget_fn changed;   /* the value changed, or a text field's text did */
    weft_widget_fn cancelled; /* "ui_cancel" was pressed with the focus on it or inside it */
    void *context;

    float value;    /* a slider's value, 0 or 1 for a toggle, or a list's scroll offset */
    float min, max; /* of a slider; default 0 to 1 */
    float step;     /* of a slider; by default it is continuous, and keys move it by 1/20 */

    const char *placeholder; /* shown in an empty text field */
    int max_length;          /* of a text field, in code points; default 256, at most 1024 */

    /* The spacing of a column, row or list. 0 selects a default that scales with the font size, and
     * a negative value gives no space. */
    float gap, padding;
    weft_widget_align align; /* of the children, on the cross axis */
    bool panel;              /* draws a background that blocks clicks; always true for a list */

    /* For a column or row. While it is visible, it keeps the focus inside it and blocks clicks on
     * everything beneath it. */
    bool modal;

    /* Leaves the keyboard and controllers to the game, as the buttons and rows of a HUD node do by
     * default. Descendants inherit it. A text field still receives the keyboard from when it is
     * clicked until its text is entered. */
    bool pointer_only;

    /* Above 1, it makes a grid of a column or a list: its children fill rows of so many cells. Each
     * cell is as large as the largest child. */
    int columns;
    /* For a column or row. The player can drag its children. One that is dropped on a child of any
     * such container changes places with that, and one that is dropped on its free space comes last
     * in it. `changed` then runs for each container. */
    bool rearrangeable;

    const char *tooltip;
} weft_widget_desc;

/* Creates a widget whose kind is chosen at run time. */
WEFT_API weft_node weft_widget_create(weft_node parent, weft_widget_kind kind,
                                      const weft_widget_desc *desc);

WEFT_API weft_node weft_button_create(weft_node parent, const weft_widget_desc *desc);

WEFT_API weft_node weft_toggle_create(weft_node parent, const weft_widget_desc *desc);

WEFT_API weft_node weft_slider_create(weft_node parent, const weft_widget_desc *desc);

WEFT_API weft_node weft_text_field_create(weft_node parent, const weft_widget_desc *desc);

WEFT_API weft_node weft_column_create(weft_node parent, const weft_widget_desc *desc);

WEFT_API weft_node weft_row_create(weft_node parent, const weft_widget_desc *desc);

WEFT_API weft_node weft_list_create(weft_node parent, const weft_widget_desc *desc);

/* Copies the three callbacks and the context from `desc`. Use it for widgets that were loaded from
 * a scene file. */
WEFT_API bool weft_widget_set_callbacks(weft_node widget, const weft_widget_desc *desc);

/* The caption of a button, toggle or slider, or the contents of a text field. The returned string
 * is valid until the text changes. */
WEFT_API bool weft_widget_set_text(weft_node widget, const char *text);
WEFT_API const char *weft_widget_text(weft_node widget);

/* The value is clamped to its range, and rounded to a slider's step. */
WEFT_API bool weft_widget_set_value(weft_node widget, float value);
WEFT_API float weft_widget_value(weft_node widget);

/* A disabled widget and the widgets inside it are dimmed and ignore input. The getter returns the
 * widget's own setting, whatever its ancestors have. */
WEFT_API bool weft_widget_set_enabled(weft_node widget, bool enabled);
WEFT_API bool weft_widget_enabled(weft_node widget);

/* The requested size, as in the descriptor. weft_widget_box() gives the size after layout. */
WEFT_API bool weft_widget_set_size(weft_node widget, weft_vec2 size);
WEFT_API weft_vec2 weft_widget_size(weft_node widget);

/* The widget's box in its own space. This brings the layout up to date first. */
WEFT_API weft_rect weft_widget_box(weft_node widget);

/* Gives the focus to the widget, or to the first inside it that can take it. Under a HUD node, this
 * makes a menu of any widget but a text field. */
WEFT_API bool weft_widget_focus(weft_node widget);

/* Shows a text beside a node of any kind, once the mouse has rested on it for half a second, or the
 * player has kept the focus on it for as long. NULL or "" removes it. */
WEFT_API bool weft_node_set_tooltip(weft_node node, const char *text);

/* The widget that has the focus. If there is none, it returns none and reports no error. */
WEFT_API weft_node weft_interface_focused(weft_engine engine);

typedef struct weft_style_desc {
    weft_font font;  /* default the built-in one */
    float font_size; /* default 18; every other length scales with it */
    float radius;    /* of corners; a negative value makes them square */
    weft_color text;
    weft_color surface; /* of buttons, toggles and sliders */
    weft_color accent;  /* marks the focus and the "on" state */
    weft_color panel;   /* of panels, lists and text fields, and of text on the accent */
    weft_sound move_sound, activate_sound;

    /* A nine-slice texture or frame that replaces the rounded backgrounds. The colours above tint
     * it, so draw it in light tones. These three fields are inherited together. */
    weft_texture skin;
    weft_frame skin_frame;
    weft_insets skin_insets; /* default: the frame's nine-patch insets */
} weft_style_desc;

/* Styles a widget and the widgets inside it or, given the root, all present and future widgets. A
 * field that is zero is inherited, so write (255, 255, 255, 0) for a transparent colour. If the
 * style's font or skin is destroyed, the widgets that already show it keep it, and the others are
 * drawn without it. */
WEFT_API bool weft_interface_set_style(weft_node node, const weft_style_desc *style);

/* The style that was set on this widget or on the root. Inherited fields are zero. */
WEFT_API weft_style_desc weft_interface_style(weft_node node);

#endif

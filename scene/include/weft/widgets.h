/* Widgets: buttons, toggles, sliders and text fields, and the columns, rows and lists that arrange
 * them. All are nodes, and answer to the mouse, fingers, the keyboard and controllers.
 *
 *     weft_node menu = weft_column_create(root, &(weft_widget_desc){.position = {20, 20}});
 *     weft_button_create(menu, &(weft_widget_desc){.text = "Play", .activated = play});
 *
 * Of the widgets that are shown, enabled and not paused, the one that last had the focus has it, or
 * else the first. The presses that it uses are taken from the game. docs/interface.md has more. */
#ifndef WEFT_WIDGETS_H
#define WEFT_WIDGETS_H

#include <weft/font.h>
#include <weft/sound.h>
#include <weft/sprite.h>

typedef enum weft_widget_kind {
    WEFT_WIDGET_BUTTON,
    WEFT_WIDGET_TOGGLE,
    WEFT_WIDGET_SLIDER,
    WEFT_WIDGET_TEXT_FIELD, /* of one line */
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

/* Runs at the start of an update, for what the player did and never for a setter. It may change or
 * destroy any node. */
typedef void (*weft_widget_fn)(weft_node widget, void *context);

typedef struct weft_widget_desc {
    const char *name;
    weft_vec2 position;
    weft_vec2 anchor; /* the point of its box on the origin: (0, 0) top left, (1, 1) far end */
    weft_vec2 size;   /* along each axis, 0 fits its contents, or fills a column or list */
    const char *text; /* its caption, or what a text field holds */

    weft_widget_fn activated; /* a button was pressed, or a text field's text was entered */
    weft_widget_fn changed;   /* the value, or a text field's text */
    weft_widget_fn cancelled; /* "ui_cancel" was pressed with the focus on it or inside it */
    void *context;

    float value;    /* of a slider; 0 or 1 of a toggle; how far a list is scrolled */
    float min, max; /* of a slider; default 0 to 1 */
    float step;     /* of a slider; by default it is smooth, and keys move it by a twentieth */

    const char *placeholder; /* shown in an empty text field */
    int max_length;          /* of a text field, in code points; default 256, at most 1024 */

    /* Of a column, row or list. Both lengths default to the style's; below 0 is none. */
    float gap, padding;
    weft_widget_align align; /* across */
    bool panel;              /* has a background, which stops clicks; a list always has */

    /* Of a column or row: while it shows, nothing outside it gets the focus or under it a click. */
    bool modal;

    /* Leaves the keyboard and controllers to the game, as a HUD should. Descendants inherit it. A
     * text field still has the keyboard from a click until its text is entered. */
    bool pointer_only;
} weft_widget_desc;

/* For a kind that is chosen at run time. */
WEFT_API weft_node weft_widget_create(weft_node parent, weft_widget_kind kind,
                                      const weft_widget_desc *desc);

WEFT_API weft_node weft_button_create(weft_node parent, const weft_widget_desc *desc);

WEFT_API weft_node weft_toggle_create(weft_node parent, const weft_widget_desc *desc);

WEFT_API weft_node weft_slider_create(weft_node parent, const weft_widget_desc *desc);

WEFT_API weft_node weft_text_field_create(weft_node parent, const weft_widget_desc *desc);

WEFT_API weft_node weft_column_create(weft_node parent, const weft_widget_desc *desc);

WEFT_API weft_node weft_row_create(weft_node parent, const weft_widget_desc *desc);

WEFT_API weft_node weft_list_create(weft_node parent, const weft_widget_desc *desc);

/* Takes the three callbacks and the context from `desc`: for widgets that a scene file made. */
WEFT_API bool weft_widget_set_callbacks(weft_node widget, const weft_widget_desc *desc);

/* Of a button, toggle, slider or text field. The text is valid until it changes. */
WEFT_API bool weft_widget_set_text(weft_node widget, const char *text);
WEFT_API const char *weft_widget_text(weft_node widget);

/* The value is kept within its range, and on its steps. */
WEFT_API bool weft_widget_set_value(weft_node widget, float value);
WEFT_API float weft_widget_value(weft_node widget);

/* A disabled widget is dimmed and does nothing, and so are the widgets inside it, though the
 * getter gives their own setting. */
WEFT_API bool weft_widget_set_enabled(weft_node widget, bool enabled);
WEFT_API bool weft_widget_enabled(weft_node widget);

/* As in the descriptor. */
WEFT_API bool weft_widget_set_size(weft_node widget, weft_vec2 size);

/* In its own space, once all widgets are laid out. */
WEFT_API weft_rect weft_widget_box(weft_node widget);

/* Gives the focus to the widget, or to the first inside it that can take it. */
WEFT_API bool weft_widget_focus(weft_node widget);

/* None, with nothing reported, if no widget has the focus. */
WEFT_API weft_node weft_interface_focused(weft_engine engine);

typedef struct weft_style_desc {
    weft_font font;  /* default the built-in one */
    float font_size; /* default 18; every other length follows it */
    float radius;    /* of corners; below 0 is square */
    weft_color text;
    weft_color surface; /* of buttons, toggles and sliders */
    weft_color accent;  /* of the focus, and of what is on */
    weft_color panel;   /* of panels, lists and text fields, and of text on the accent */
    weft_sound move_sound, activate_sound;

    /* A nine-slice in place of the rounded backgrounds: a texture or a frame. The colours above
     * tint it, so draw it light. The three are inherited together. */
    weft_texture skin;
    weft_frame skin_frame;
    weft_insets skin_insets; /* default: the sheet's nine-patch marks */
} weft_style_desc;

/* Styles a widget and the widgets inside it, or with the root all of them, present and future. What
 * is zero is inherited; for a clear colour give (255, 255, 255, 0). If its font or skin is
 * destroyed, the widgets that show it go on doing so, and the rest do without. */
WEFT_API bool weft_interface_set_style(weft_node node, const weft_style_desc *style);

#endif

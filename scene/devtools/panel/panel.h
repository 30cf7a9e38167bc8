/* The inspector's panel in a running game. It is a second engine, which borrows the game's GL
 * context and exists only while the panel is open. So its widgets have a scene, an atlas and
 * statistics of their own. It draws straight onto the window once the game's frame is there, and so
 * is in no picture that is read back, unless the frame is in the user's own framebuffer.
 *
 * Before each of the game's updates, the panel takes its share of the waiting input events, and its
 * widgets' callbacks change the game's nodes. After each frame it shows the game's new state. What
 * takes a pass over the scene is refreshed only a few times a second, and the tree has nodes only
 * for the rows that are in view. */
#ifndef SCENE_DEVTOOLS_PANEL_PANEL_H
#define SCENE_DEVTOOLS_PANEL_PANEL_H

#include "scene/devtools/inspector/inspector.h"

#include <weft/label.h>
#include <weft/widgets.h>

/* Lengths are in points. */
enum {
    WEFT_PANEL_WIDTH = 300,
    WEFT_PANEL_PADDING = 6,
    WEFT_PANEL_INNER_WIDTH = WEFT_PANEL_WIDTH - 2 * WEFT_PANEL_PADDING,
    WEFT_PANEL_TEXT_WIDTH = WEFT_PANEL_INNER_WIDTH - 20, /* within a list */
    WEFT_PANEL_CONTROL_HEIGHT = 22,
    WEFT_PANEL_GAP = 4,
    WEFT_PANEL_FONT_SIZE = 12,

    WEFT_PHASES = WEFT_PHASE_DRAW + 1,
    WEFT_GRAPH_FRAMES = WEFT_PANEL_INNER_WIDTH / 2,
    WEFT_MAX_PROPERTIES = 16
};

#define WEFT_PANEL_ACCENT ((weft_color){255, 196, 80, 255})

typedef enum weft_panel_tab {
    WEFT_TAB_NODES,
    WEFT_TAB_FRAME,
    WEFT_TAB_MEMORY,
    WEFT_TABS
} weft_panel_tab;

typedef struct weft_tree_row {
    weft_node node;
    uint32_t depth;
} weft_tree_row;

typedef struct weft_panel_tree {
    weft_node search, list;
    weft_node above, below; /* stand for the rows that are out of view */
    WEFT_ARRAY(weft_node) views;
    WEFT_ARRAY(weft_tree_row) rows;
    weft_indices expanded; /* by node index: the generation of the node if it is expanded */
    uint32_t first_row;    /* in view */
    bool is_stale, reveals_selection;
} weft_panel_tree;

typedef struct weft_panel_properties {
    weft_node list, heading;
    weft_node rows[WEFT_MAX_PROPERTIES], controls[WEFT_MAX_PROPERTIES];
} weft_panel_properties;

typedef struct weft_panel_selection {
    weft_node node;
    weft_rect bounds;         /* in the world, with its descendants */
    weft_string_builder draw; /* says which draw has the node, and why */
    size_t draw_calls;        /* of the frame that it was found in */
    bool is_stale, is_picking;
    int pixel[2];                 /* to pick at */
    weft_attribution attribution; /* of the frame under way, if it is traced */
} weft_panel_selection;

typedef struct weft_panel_frame_tab {
    weft_node summary, list, draws;
    weft_node legends[WEFT_PHASES];
    float current[WEFT_PHASES], history[WEFT_GRAPH_FRAMES][WEFT_PHASES]; /* in seconds */
    uint32_t frames;
    float top; /* of the graph, in seconds */
} weft_panel_frame_tab;

typedef struct weft_panel_memory_tab {
    weft_node list, summary, caption, textures;
    weft_texture thumbnail;
    int page;
    uint64_t shown; /* a digest of the textures when the thumbnail was made, or 0 */
} weft_panel_memory_tab;

typedef struct weft_panel {
    weft_scene *game;
    bool is_wanted;
    weft_engine engine; /* none while it is closed */
    uint32_t restorations;
    weft_vec2 size; /* of the window, as last laid out */

    weft_node column, pause, pick;
    weft_node tab_buttons[WEFT_TABS], pages[WEFT_TABS];
    weft_panel_tab tab;
    bool is_on_left, takes_step;
    weft_vec2 pointers[WEFT_MAX_DEVICES + 1]; /* in pixels */
    uint32_t held_events; /* at the start of the game's queue, which wait there through a pause */
    double last_refresh;
    weft_string_builder text; /* working memory */

    weft_panel_tree tree;
    weft_panel_properties properties;
    weft_panel_selection selection;
    weft_panel_frame_tab frame;
    weft_panel_memory_tab memory;
} weft_panel;

/* panel.c */

weft_node weft_panel_add_label(weft_node parent, float width);
weft_node weft_panel_add_row(weft_node parent);
weft_node weft_panel_add_list(weft_node parent, const char *name, float gap);
weft_node weft_panel_add_control(weft_panel *panel, weft_node parent, weft_widget_kind kind,
                                 weft_widget_desc desc);

/* Gives the label the panel's working text, and clears that. */
void weft_panel_show_text(weft_panel *panel, weft_node label);

/* input.c: moves or copies the events that are the panel's from the game's queue to its own. */
void weft_panel_take_input(weft_panel *panel, bool is_paused);

/* Each part below adds its widgets to a page, takes the page's height, and shows the game's state.
 * `is_due` is true a few times a second. */

void weft_panel_tree_build(weft_panel *panel, weft_node page);
void weft_panel_tree_resize(weft_panel *panel, float height);
void weft_panel_tree_refresh(weft_panel *panel, bool is_due);

void weft_panel_properties_build(weft_panel *panel, weft_node page);
void weft_panel_properties_refresh(weft_panel *panel);

void weft_panel_frame_build(weft_panel *panel, weft_node page);
void weft_panel_frame_resize(const weft_panel *panel, float height);
void weft_panel_frame_refresh(weft_panel *panel, bool is_due);

/* Adds the times of the frame that has ended to the graph, if it was one of the game's usual ones.
 */
void weft_panel_frame_end(weft_panel *panel, bool is_usual);

void weft_panel_memory_build(weft_panel *panel, weft_node page);
void weft_panel_memory_refresh(weft_panel *panel);

/* selection.c */

void weft_panel_selection_build(weft_panel *panel, weft_node root);
void weft_panel_select(weft_panel *panel, weft_node node);

/* Selects the node at this pixel, once the next frame has shown which that is. */
void weft_panel_pick(weft_panel *panel, weft_vec2 pixel);

/* Reads the trace of the frame that has ended, and returns whether there was one. */
bool weft_panel_selection_end_frame(weft_panel *panel, bool is_due);

/* Has the next frame traced, if a pick or the selection's draw needs that. */
void weft_panel_selection_begin_frame(weft_panel *panel);
void weft_panel_selection_free(weft_panel *panel);

#endif

/* The frame inspector, which docs/inspector.md describes. It works with or without nodes, changes
 * no draw, and costs nothing until it is used. */
#ifndef WEFT_INSPECTOR_H
#define WEFT_INSPECTOR_H

#include <weft/engine.h>

typedef enum weft_description {
    WEFT_DESCRIBE_DRAWS, /* the last frame's draws and their causes, with advice, as text */
    WEFT_DESCRIBE_JSON,  /* the same as JSON: "draws", "skeletons", "causes" and "stats" */
    WEFT_DESCRIBE_STATS, /* its statistics alone, as one line of JSON */
    WEFT_DESCRIBE_TREE   /* the current node tree, with one line for each node */
} weft_description;

/* Returns text that ends with a newline. It is valid until the next call for this engine. */
WEFT_API const char *weft_inspector_describe(weft_engine engine, weft_description what);

typedef struct weft_capture_desc {
    const char *page; /* where to save an HTML page that steps through the frame */
    const char *dump; /* where to save every command, vertex and index, as text for diff */
    /* Runs at the end of the captured frame. It never runs if the engine is destroyed first. */
    void (*finished)(bool saved, void *context);
    void *context;
} weft_capture_desc;

/* Captures the next frame to be drawn, and saves it when that ends. The first file that cannot be
 * saved is reported and ends the capture, but does not fail the frame. Fails while another capture
 * is waiting. */
WEFT_API bool weft_inspector_capture(weft_engine engine, const weft_capture_desc *desc);

/* Checks each draw before it is sent to GL. An invalid one fails its frame with WEFT_ERROR_CHECK
 * and a message that names the node. This is slow, since it reads all geometry back from the
 * GPU. */
WEFT_API bool weft_inspector_set_validation(weft_engine engine, bool validating);
WEFT_API bool weft_inspector_validation(weft_engine engine);

enum {
    WEFT_OVERLAY_BATCHES = 1 << 0,   /* a colour for each draw */
    WEFT_OVERLAY_WIREFRAME = 1 << 1, /* the edges of every triangle */
    WEFT_OVERLAY_BOUNDS = 1 << 2,    /* the axis-aligned box around each command */
    WEFT_OVERLAY_OVERDRAW = 1 << 3   /* black, through red and yellow, to white at 32 layers */
};

/* Draws the overlays, a set of WEFT_OVERLAY_ flags, over each frame. They do not count in its
 * statistics. The getter reflects the keys below too. */
WEFT_API bool weft_inspector_set_overlays(weft_engine engine, uint32_t overlays);
WEFT_API uint32_t weft_inspector_overlays(weft_engine engine);

/* Opens or closes the panel, from the end of the next frame: the node tree, a node's properties and
 * draw, pause and step, the time of each phase, and the atlas. It is drawn over the window, and is
 * no part of the frame, its statistics or a recording. In your own GL context it is drawn into your
 * framebuffer. */
WEFT_API bool weft_inspector_set_open(weft_engine engine, bool open);
WEFT_API bool weft_inspector_is_open(weft_engine engine);

/* Turns on keys in the engine's own window. F1 to F4 toggle the overlays, F8 toggles the panel, and
 * F12 captures a frame to the HTML file `page`. F7 starts and ends a film, which is saved beside
 * that as a GIF. F6 adds a checkpoint to a recording. NULL turns the keys off again. */
WEFT_API bool weft_inspector_set_keys(weft_engine engine, const char *page);

#endif

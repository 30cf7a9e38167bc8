/* The frame inspector, which docs/inspector.md describes. It works with or without nodes, changes
 * no draw, and costs nothing until it is used. */
#ifndef WEFT_INSPECTOR_H
#define WEFT_INSPECTOR_H

#include <weft/engine.h>

typedef enum weft_description {
    WEFT_DESCRIBE_DRAWS, /* the last frame's draws, and their causes with advice, for people */
    WEFT_DESCRIBE_JSON,  /* the same as JSON: "draws", "skeletons", "causes" and "stats" */
    WEFT_DESCRIBE_STATS, /* its statistics alone, as one line of JSON */
    WEFT_DESCRIBE_TREE   /* the node tree as it stands, a line to a node */
} weft_description;

/* Text that ends with a newline. Valid until the engine's next description. */
WEFT_API const char *weft_inspector_describe(weft_engine engine, weft_description what);

typedef struct weft_capture_desc {
    const char *page; /* where to save an HTML page that steps through the frame */
    const char *dump; /* where to save its every command, vertex and index, as text for diff */
    /* Runs at the end of that frame, and so never if the engine is destroyed first. */
    void (*finished)(bool saved, void *context);
    void *context;
} weft_capture_desc;

/* Captures the next frame to be drawn, and saves it when that ends. The first file that cannot be
 * saved is reported and ends the capture, but does not fail the frame. Fails while another capture
 * is waiting. */
WEFT_API bool weft_inspector_capture(weft_engine engine, const weft_capture_desc *desc);

/* Checks each draw before GL sees it. A bad one fails its frame with WEFT_ERROR_CHECK and a message
 * that names the node. Slow: it reads all geometry back from the GPU. */
WEFT_API bool weft_inspector_set_validation(weft_engine engine, bool validating);

enum {
    WEFT_OVERLAY_BATCHES = 1 << 0,   /* a colour for each draw */
    WEFT_OVERLAY_WIREFRAME = 1 << 1, /* the edges of every triangle */
    WEFT_OVERLAY_BOUNDS = 1 << 2,    /* the upright box around each command */
    WEFT_OVERLAY_OVERDRAW = 1 << 3   /* black, through red and yellow, to white at 32 layers */
};

/* Paints the WEFT_OVERLAY_ flags in `overlays` over each frame. The record leaves them out. */
WEFT_API bool weft_inspector_set_overlays(weft_engine engine, uint32_t overlays);

/* In the engine's own window, F1 to F4 then toggle the overlays, and F12 captures a frame to the
 * HTML file `page`. NULL frees the keys again. */
WEFT_API bool weft_inspector_set_keys(weft_engine engine, const char *page);

#endif

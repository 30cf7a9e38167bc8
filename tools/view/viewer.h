/* What the parts of weft view share. The viewer owns its window and lends Weft the context, so that
 * a saved file can be loaded into a new engine while the old one keeps the last good picture. */
#ifndef WEFT_VIEWER_H
#define WEFT_VIEWER_H

#include "../commands.h"
#include "engine/platform/disk.h"

#include <SDL.h>

typedef struct watched_file {
    char *path;
    weft_file_stamp stamp;
} watched_file;

typedef struct watch {
    watched_file *files;
    size_t count, capacity;
} watch;

typedef struct viewer {
    options given; /* the keys change the level and the overlays here */
    SDL_Window *window;
    SDL_GLContext context;
    weft_engine scene, panel;
    watch watched;

    /* The file's own camera and size, and the user's changes to them. */
    weft_vec2 home, natural_size, pan;
    float home_zoom, zoom;

    float density; /* the window's pixels per point */

    double time;
    bool paused, helping, quitting;
    bool bare; /* with no status line */
    int steps_due;
    int loads;
    char error[1024];  /* of the last load, or the last frame */
    char notice[1024]; /* shown until the next key */
    char title[1200];
} viewer;

/* view.c */

/* Loads the file anew. On failure it keeps the scene that it has, and the error. */
bool reload(viewer *view);

/* controls.c */

extern const char controls_help[];
void handle_events(viewer *view);

/* Gives the scene the user's pan and zoom. */
void aim_camera(const viewer *view);

/* panel.c: the window's title, and the text over the picture. */
void draw_panel(viewer *view);

/* watch.c */

/* An engine's on_file, whose context is a watch. */
void watch_file(const char *path, void *context);
bool watch_has_news(const watch *watched);
void watch_clear(watch *watched);

#endif

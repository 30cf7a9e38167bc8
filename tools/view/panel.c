/* The window's title, and the status, help and errors over the picture. The panel has an engine of
 * its own, so that it is no part of the scene's record. */
#include "viewer.h"

#include <math.h>
#include <stb_easy_font.h>
#include <stdio.h>
#include <string.h>

enum {
    ZOOM = 2,
    PADDING = 3,
    LINE_HEIGHT = 11,
    LINE_CAPACITY = 160,
    MAX_LINES = 12,
    MAX_STROKES = 16 * LINE_CAPACITY
};

typedef struct paragraph {
    char lines[MAX_LINES][LINE_CAPACITY];
    int count;
} paragraph;

/* Takes from `text` a line that fits. The font has only printable ASCII. */
static const char *take_line(const char *text, int width, char line[LINE_CAPACITY])
{
    size_t length = 0, last_space = 0;
    for (; text[length] && text[length] != '\n'; length++) {
        line[length] = '?';
        if (text[length] >= ' ' && text[length] <= '~')
            line[length] = text[length];
        line[length + 1] = '\0';
        last_space = line[length] == ' ' ? length : last_space;
        if (length && (length + 2 == LINE_CAPACITY || stb_easy_font_width(line) > width)) {
            length = last_space ? last_space : length;
            break;
        }
    }
    line[length] = '\0';
    return text + length + (text[length] == '\n' || text[length] == ' ');
}

static void fill(weft_engine panel, weft_rect rect, weft_color color)
{
    weft_quad quad = weft_quad_of_rect(rect, color);
    weft_draw_quads(panel, &(weft_quads_desc){.quads = &quad, .count = 1});
}

/* Whole, so that the font's strokes are all as thick. */
static float zoom_of(const viewer *view)
{
    return roundf(ZOOM * view->density);
}

/* Draws a band of text that ends at `bottom`, and returns its top. */
static float draw_band(const viewer *view, const char *text, float bottom, weft_color color)
{
    weft_engine panel = view->panel;
    float width = weft_engine_size(panel).x / zoom_of(view);
    paragraph wrapped = {.count = 0};
    while (*text && wrapped.count < MAX_LINES)
        text = take_line(text, (int)width - 2 * PADDING, wrapped.lines[wrapped.count++]);
    if (!wrapped.count)
        return bottom;
    float top = bottom - (float)(wrapped.count * LINE_HEIGHT + PADDING);
    fill(panel, (weft_rect){0, top, width, bottom - top}, color);
    for (int i = 0; i < wrapped.count; i++) {
        static float strokes[MAX_STROKES][4][4]; /* x, y, z and a colour for each corner */
        int count = stb_easy_font_print(PADDING, top + (float)(PADDING + i * LINE_HEIGHT),
                                        wrapped.lines[i], NULL, strokes, sizeof strokes);
        for (int n = 0; n < count; n++) {
            const float *from = strokes[n][0], *to = strokes[n][2];
            fill(panel, (weft_rect){from[0], from[1], to[0] - from[0], to[1] - from[1]},
                 (weft_color){255, 255, 255, 255});
        }
    }
    return top;
}

static void describe_state(const viewer *view, char *out, size_t size)
{
    uint32_t shown = view->given.overlays;
    size_t draws = weft_renderer_stats(view->scene)->draw_calls;
    char clock[48] = "";
    if (view->paused)
        (void)snprintf(clock, sizeof clock, ", paused at %.3f s", view->time);
    (void)snprintf(out, size, "%s, %zu draw%s, %.0f%%%s%s%s%s%s",
                   weft_batching_name(view->given.batching), draws, draws == 1 ? "" : "s",
                   (double)view->zoom * 100, clock, shown & WEFT_OVERLAY_BATCHES ? ", batches" : "",
                   shown & WEFT_OVERLAY_WIREFRAME ? ", wireframe" : "",
                   shown & WEFT_OVERLAY_BOUNDS ? ", bounds" : "",
                   shown & WEFT_OVERLAY_OVERDRAW ? ", overdraw" : "");
}

static void set_title(viewer *view, const char *state)
{
    char title[sizeof view->title];
    (void)snprintf(title, sizeof title, "%.900s (%s) - %s - weft view", view->given.operands[0],
                   view->error[0]    ? "broken"
                   : view->loads > 1 ? "reloaded"
                                     : "loaded",
                   state);
    if (strcmp(title, view->title) != 0)
        SDL_SetWindowTitle(view->window, title);
    memcpy(view->title, title, sizeof title);
}

void draw_panel(viewer *view)
{
    const weft_color shade = {20, 22, 28, 220}, alarm = {150, 20, 20, 255};
    char state[200], status[220];
    describe_state(view, state, sizeof state);
    set_title(view, state);
    (void)snprintf(status, sizeof status, "%s    H: help", state);

    weft_vec2 size = weft_engine_size(view->scene);
    float zoom = zoom_of(view);
    if (!weft_engine_resize(view->panel, (int)size.x, (int)size.y) ||
        !weft_renderer_begin(view->panel,
                             &(weft_begin_desc){.keep = true, .view = {.a = zoom, .d = zoom}}))
        return;
    float top = draw_band(view, view->bare ? "" : status, size.y / zoom, shade);
    top = draw_band(view, view->notice, top, shade);
    top = draw_band(view, view->error, top, alarm);
    draw_band(view, view->helping ? controls_help : "", top, shade);
    weft_renderer_end(view->panel);
}

/* weft view: its window, its loop, and reloading. */
#include "viewer.h"

#include <weft/assets.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LEAST_WIDTH = 640, /* leaves room for the panel */
    LEAST_HEIGHT = 360,
    WATCH_MILLISECONDS = 100,
    FRAME_MILLISECONDS = 16
};

/* A frame that fails would otherwise say so sixty times a second. */
static void log_news(weft_log_level level, const char *message, void *context)
{
    const viewer *view = context;
    if (level == WEFT_LOG_WARNING)
        complain("warning: %s", message);
    else if (strncmp(message, view->error, sizeof view->error - 1) != 0)
        complain("%s", message);
}

static void keep_error(viewer *view)
{
    (void)snprintf(view->error, sizeof view->error, "%s", weft_last_error().message);
}

bool reload(viewer *view)
{
    watch_clear(&view->watched);
    weft_engine fresh = weft_engine_create(&(weft_engine_desc){.gl_loader = SDL_GL_GetProcAddress,
                                                               .on_file = watch_file,
                                                               .on_file_context = &view->watched});
    if (!fresh.id || !weft_assets_set_folder(fresh, NULL) || !load_operand(fresh, &view->given) ||
        !configure(fresh, &view->given) || !weft_test_wait(fresh, view->time)) {
        keep_error(view);
        if (fresh.id)
            weft_engine_destroy(fresh);
        return false;
    }
    if (view->scene.id)
        weft_engine_destroy(view->scene);
    view->scene = fresh;
    view->natural_size = weft_engine_size(fresh);
    view->home = weft_camera_center(weft_scene_camera(fresh));
    view->home_zoom = weft_camera_zoom(weft_scene_camera(fresh));
    view->error[0] = '\0';
    view->loads++;
    aim_camera(view);
    return true;
}

static bool open_window(viewer *view)
{
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 ||
        strcmp(SDL_GetCurrentVideoDriver(), "dummy") == 0)
        return complain("there is no display to open a window on; weft render and weft explain "
                        "--html need none");
    bool gles = view->given.gles;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        gles ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, gles ? 0 : 3);
    for (SDL_GLattr channel = SDL_GL_RED_SIZE; channel <= SDL_GL_BLUE_SIZE; channel++)
        SDL_GL_SetAttribute(channel, 8);
    view->window = SDL_CreateWindow(
        "weft view", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, LEAST_WIDTH, LEAST_HEIGHT,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN | SDL_WINDOW_ALLOW_HIGHDPI);
    view->context = view->window ? SDL_GL_CreateContext(view->window) : NULL;
    if (!view->context)
        return complain("cannot open a window: %s", SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput(); /* an input method would keep the letter keys */
    view->panel = weft_engine_create(&(weft_engine_desc){.gl_loader = SDL_GL_GetProcAddress});
    return view->panel.id != 0;
}

/* At the scene's size where the screen allows, and zoomed out by halves where it does not. */
static void show_window(viewer *view)
{
    SDL_Rect screen = {0, 0, INT16_MAX, INT16_MAX};
    SDL_GetDisplayUsableBounds(0, &screen);
    weft_vec2 size = view->natural_size;
    if (!view->given.width) {
        while (size.x * view->zoom > (float)screen.w || size.y * view->zoom > (float)screen.h)
            view->zoom /= 2;
        size = (weft_vec2){fmaxf(size.x * view->zoom, LEAST_WIDTH),
                           fmaxf(size.y * view->zoom, LEAST_HEIGHT)};
    }
    view->given.width = view->given.height = 0; /* from here on the window decides */
    aim_camera(view);
    SDL_SetWindowSize(view->window, (int)size.x, (int)size.y);
    SDL_ShowWindow(view->window);
}

static bool fit_to_window(viewer *view)
{
    int width, height, width_in_points;
    SDL_GL_GetDrawableSize(view->window, &width, &height);
    SDL_GetWindowSize(view->window, &width_in_points, NULL);
    view->density = (float)width / (float)width_in_points;
    return weft_engine_resize(view->scene, width, height) &&
           weft_engine_set_density(view->scene, view->density);
}

static void draw(viewer *view, double elapsed)
{
    double seconds = view->paused ? view->steps_due / 60.0 : fmin(elapsed, 0.25);
    view->steps_due = 0;
    view->time += seconds;
    if (!fit_to_window(view) || !weft_director_step(view->scene, (float)seconds))
        keep_error(view);
    draw_panel(view);
    SDL_GL_SwapWindow(view->window);
}

static void loop(viewer *view)
{
    Uint64 last_frame = SDL_GetTicks64(), last_look = last_frame;
    while (!view->quitting) {
        Uint64 now = SDL_GetTicks64();
        handle_events(view);
        if (now - last_look >= WATCH_MILLISECONDS) {
            last_look = now;
            if (watch_has_news(&view->watched))
                reload(view);
        }
        draw(view, (double)(now - last_frame) / 1000);
        last_frame = now;
        Uint64 spent = SDL_GetTicks64() - now;
        if (spent < FRAME_MILLISECONDS - 1) /* there is no vsync to wait on */
            SDL_Delay((Uint32)(FRAME_MILLISECONDS - 1 - spent));
    }
}

int run_view(const options *given)
{
    viewer view = {*given, .zoom = 1, .density = 1, .time = given->time};
    if (!given->html)
        view.given.html = "weft-frame.html";
    weft_set_log(log_news, &view);
    bool ok = open_window(&view) && reload(&view);
    if (ok) {
        show_window(&view);
        loop(&view);
        weft_engine_destroy(view.scene);
    }
    if (view.panel.id)
        weft_engine_destroy(view.panel);
    weft_set_log(NULL, NULL);
    watch_clear(&view.watched);
    SDL_GL_DeleteContext(view.context);
    SDL_DestroyWindow(view.window);
    SDL_Quit();
    return ok ? 0 : EXIT_BAD_INPUT;
}

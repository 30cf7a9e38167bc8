/* The keys and the mouse. */
#include "viewer.h"

#include <math.h>
#include <stdio.h>

const char controls_help[] = "drag, arrows: pan    wheel, + -: zoom    0: reset\n"
                             "space: pause    full stop: step    R: restart\n"
                             "F1 or 1: batches    F2 or 2: wireframe\n"
                             "F3 or 3: bounds    F4 or 4: overdraw\n"
                             "L: batching level    S: statistics\n"
                             "F12 or C: capture the frame as a page\n"
                             "Tab: status line    H: this help    Q, Esc: quit";

static const float key_pan = 32; /* points */

void aim_camera(const viewer *view)
{
    weft_camera camera = weft_scene_camera(view->scene);
    weft_camera_set_center(camera, weft_vec2_add(view->home, view->pan));
    weft_camera_set_zoom(camera, fminf(fmaxf(view->home_zoom * view->zoom, 1e-9f), 1e9f));
}

static weft_vec2 point_at(const viewer *view, weft_vec2 pixel)
{
    return weft_camera_to_world(weft_scene_camera(view->scene),
                                weft_screen_to_design(view->scene, pixel));
}

/* Pans so that `point` of the world lies on `pixel`. */
static void pin(viewer *view, weft_vec2 point, weft_vec2 pixel)
{
    aim_camera(view);
    weft_vec2 there = point_at(view, pixel);
    view->pan.x += point.x - there.x;
    view->pan.y += point.y - there.y;
    aim_camera(view);
}

static weft_vec2 to_pixels(const viewer *view, float x, float y)
{
    return (weft_vec2){x * view->density, y * view->density};
}

static void drag(viewer *view, float x, float y)
{
    pin(view, point_at(view, (weft_vec2){0, 0}), to_pixels(view, x, y));
}

static void zoom_at(viewer *view, float factor, weft_vec2 pixel)
{
    weft_vec2 point = point_at(view, pixel);
    view->zoom = fminf(fmaxf(view->zoom * factor, 1.0f / 256), 256);
    pin(view, point, pixel);
}

static bool press_to_move(viewer *view, SDL_Keycode key)
{
    weft_vec2 size = weft_engine_size(view->scene), middle = {size.x / 2, size.y / 2};
    if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        drag(view, key == SDLK_LEFT ? key_pan : -key_pan, 0);
    } else if (key == SDLK_UP || key == SDLK_DOWN) {
        drag(view, 0, key == SDLK_UP ? key_pan : -key_pan);
    } else if (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS) {
        zoom_at(view, 2, middle);
    } else if (key == SDLK_MINUS || key == SDLK_KP_MINUS) {
        zoom_at(view, 0.5f, middle);
    } else if (key == SDLK_0) {
        view->pan = (weft_vec2){0, 0};
        view->zoom = 1;
        aim_camera(view);
    } else {
        return false;
    }
    return true;
}

static void note_capture(bool saved, void *context)
{
    viewer *view = context;
    (void)snprintf(view->notice, sizeof view->notice, "%s%s", saved ? "saved " : "",
                   saved ? view->given.html : weft_last_error().message);
}

static void press_to_inspect(viewer *view, SDL_Keycode key)
{
    options *given = &view->given;
    if (key >= SDLK_F1 && key <= SDLK_F4)
        given->overlays ^= 1u << (key - SDLK_F1);
    else if (key >= SDLK_1 && key <= SDLK_4)
        given->overlays ^= 1u << (key - SDLK_1);
    else if (key == SDLK_l)
        given->batching = (weft_batching)((given->batching + 1) % (WEFT_BATCHING_PLAIN + 1));
    else if (key == SDLK_s)
        given->overlay = !given->overlay;
    else if (key == SDLK_F12 || key == SDLK_c)
        weft_inspector_capture(view->scene,
                               &(weft_capture_desc){given->html, NULL, note_capture, view});
    configure(view->scene, given);
}

static void press(viewer *view, SDL_Keycode key)
{
    view->notice[0] = '\0';
    if (key == SDLK_q || key == SDLK_ESCAPE) {
        view->quitting = true;
    } else if (key == SDLK_h) {
        view->helping = !view->helping;
    } else if (key == SDLK_TAB) {
        view->bare = !view->bare;
    } else if (key == SDLK_SPACE) {
        view->paused = !view->paused;
    } else if (key == SDLK_PERIOD) {
        view->paused = true;
        view->steps_due++;
    } else if (key == SDLK_r) {
        double time = view->time;
        view->time = 0;
        if (!reload(view))
            view->time = time;
    } else if (!press_to_move(view, key)) {
        press_to_inspect(view, key);
    }
}

void handle_events(viewer *view)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            view->quitting = true;
        } else if (event.type == SDL_KEYDOWN) {
            press(view, event.key.keysym.sym);
        } else if (event.type == SDL_MOUSEMOTION && event.motion.state) {
            drag(view, (float)event.motion.xrel, (float)event.motion.yrel);
        } else if (event.type == SDL_MOUSEWHEEL) {
            int x, y;
            SDL_GetMouseState(&x, &y);
            zoom_at(view, exp2f(event.wheel.preciseY / 4), to_pixels(view, (float)x, (float)y));
        }
    }
}

/* Debug lines and text. They are stored as primitives in world space, and become quads in pixels
 * only when the frame is drawn, since the camera may move until then. */
#include "debug_font.h"
#include "engine/base/failure.h"
#include "stats_overlay.h"

#include <weft/debug.h>

#include <stdarg.h>
#include <stdio.h>

static const weft_feature debug_draw_feature;

enum {
    CIRCLE_SIDES = 36,
    MAX_TEXT_BYTES = 255,
    MARGIN = 3
};

typedef enum primitive_kind {
    LINE,
    STROKE,     /* a stroke of text that is drawn at `point` */
    LIST_STROKE /* a stroke of text in the list at the bottom left; `point` is unused */
} primitive_kind;

typedef struct primitive {
    primitive_kind kind;
    weft_color color;
    weft_vec2 point;
    union {
        weft_vec2 end;
        weft_rect stroke; /* relative to `point`, or to the list's top left */
    };
} primitive;

typedef struct debug_draw {
    WEFT_ARRAY(primitive) primitives;
    uint32_t expired; /* this many at the start have had their frame; the next update drops them */
    float list_height, expired_height;
    uint32_t buffer; /* of quads; the renderer frees it */
} debug_draw;

static debug_draw *debug_draw_of(weft_engine engine)
{
    weft_scene *scene = weft_scene_of(engine);
    return scene ? weft_feature_need(scene, &debug_draw_feature) : NULL;
}

static bool add_path(weft_engine engine, const weft_vec2 *points, size_t count, weft_color color)
{
    debug_draw *debug = debug_draw_of(engine);
    for (size_t i = 0; i < count; i++) {
        if (!debug || !weft_check_vec2(points[i], "a debug shape"))
            return false;
    }
    for (size_t i = 1; i < count; i++) {
        if (!weft_array_push(&debug->primitives,
                             (primitive){LINE, color, points[i - 1], .end = points[i]}))
            return false;
    }
    return true;
}

bool weft_debug_line(weft_engine engine, weft_vec2 from, weft_vec2 to, weft_color color)
{
    return add_path(engine, (const weft_vec2[]){from, to}, 2, color);
}

bool weft_debug_rect(weft_engine engine, weft_rect rect, weft_color color)
{
    float left = rect.x, top = rect.y, right = left + rect.width, bottom = top + rect.height;
    const weft_vec2 corners[] = {
        {left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}};
    return add_path(engine, corners, WEFT_COUNT_OF(corners), color);
}

bool weft_debug_circle(weft_engine engine, weft_vec2 center, float radius, weft_color color)
{
    weft_vec2 points[CIRCLE_SIDES + 1];
    for (int i = 0; i <= CIRCLE_SIDES; i++) {
        weft_vec2 direction = weft_sincos(360.0f / CIRCLE_SIDES * (float)i);
        points[i] = weft_vec2_add(center, weft_vec2_scale(direction, radius));
    }
    return add_path(engine, points, WEFT_COUNT_OF(points), color);
}

typedef struct text_writer {
    debug_draw *debug;
    primitive prototype;
} text_writer;

static bool add_stroke(weft_rect stroke, void *context)
{
    const text_writer *p = context;
    primitive added = p->prototype;
    added.stroke = stroke;
    added.stroke.x += p->prototype.stroke.x;
    added.stroke.y += p->prototype.stroke.y;
    return weft_array_push(&p->debug->primitives, added);
}

/* A drop shadow keeps the text legible on any background. */
static bool add_text(weft_engine engine, primitive prototype, const char *format, va_list arguments)
{
    char text[MAX_TEXT_BYTES + 1] = "";
    (void)vsnprintf(text, sizeof text, format ? format : "", arguments);
    debug_draw *debug = debug_draw_of(engine);
    if (!debug || !weft_check_vec2(prototype.point, "a debug text's point"))
        return false;
    if (prototype.kind == LIST_STROKE) {
        prototype.stroke.y = debug->list_height;
        debug->list_height += weft_debug_font_measure(text).y;
    }
    text_writer foreground = {debug, prototype}, shadow = foreground;
    shadow.prototype.color = (weft_color){0, 0, 0, prototype.color.a};
    shadow.prototype.stroke.x++;
    shadow.prototype.stroke.y++;
    return weft_debug_font_strokes(text, add_stroke, &shadow) &&
           weft_debug_font_strokes(text, add_stroke, &foreground);
}

bool weft_debug_text(weft_engine engine, weft_vec2 point, weft_color color, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool ok = add_text(engine, (primitive){STROKE, color, point, .stroke = {0}}, format, arguments);
    va_end(arguments);
    return ok;
}

bool weft_debug_print(weft_engine engine, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool ok =
        add_text(engine, (primitive){LIST_STROKE, WEFT_WHITE, .stroke = {0}}, format, arguments);
    va_end(arguments);
    return ok;
}

bool weft_debug_text_string(weft_engine engine, weft_vec2 point, weft_color color, const char *text)
{
    return weft_debug_text(engine, point, color, "%s", text ? text : "");
}

bool weft_debug_print_string(weft_engine engine, const char *text)
{
    return weft_debug_print(engine, "%s", text ? text : "");
}

/* The line covers the pixels that contain its two ends. */
static weft_quad quad_of_line(weft_vec2 from, weft_vec2 to, float width, weft_color color)
{
    float half = width / 2;
    from = (weft_vec2){floorf(from.x) + half, floorf(from.y) + half};
    to = (weft_vec2){floorf(to.x) + half, floorf(to.y) + half};
    float length = hypotf(to.x - from.x, to.y - from.y);
    weft_vec2 along =
        length > 0 ? (weft_vec2){(to.x - from.x) / length * half, (to.y - from.y) / length * half}
                   : (weft_vec2){half, 0};
    return (weft_quad){{{from.x - along.x + along.y, from.y - along.y - along.x},
                        {from.x - along.x - along.y, from.y - along.y + along.x},
                        {to.x + along.x + along.y, to.y + along.y - along.x},
                        {to.x + along.x - along.y, to.y + along.y + along.x}},
                       {0, 0, 1, 1},
                       color};
}

static weft_quad quad_of_primitive(const primitive *p, weft_affine view, weft_vec2 list_origin,
                                   float pixel_size)
{
    weft_vec2 point = p->kind == LIST_STROKE ? list_origin : weft_affine_apply(view, p->point);
    if (p->kind == LINE)
        return quad_of_line(point, weft_affine_apply(view, p->end), pixel_size, p->color);
    return weft_quad_of_rect((weft_rect){floorf(point.x) + p->stroke.x * pixel_size,
                                         floorf(point.y) + p->stroke.y * pixel_size,
                                         p->stroke.width * pixel_size,
                                         p->stroke.height * pixel_size},
                             p->color);
}

static void expire_all(debug_draw *debug)
{
    debug->expired = debug->primitives.count;
    debug->expired_height = debug->list_height;
}

static bool fill_buffer(const weft_scene *scene, const debug_draw *debug,
                        weft_quad_buffer_entry *buffer)
{
    const weft_geometry_writer writer = weft_writer_make(NULL, NULL);
    weft_affine view = weft_camera_view(scene);
    float pixel_size = fmaxf(roundf(weft_scene_density(scene)), 1);
    weft_vec2 list_origin = {MARGIN * pixel_size,
                             (float)scene->core->height - debug->list_height * pixel_size};
    buffer->unrecorded = true;
    buffer->count = 0;
    for (uint32_t i = 0; i < debug->primitives.count; i++) {
        weft_quad quad =
            quad_of_primitive(&debug->primitives.items[i], view, list_origin, pixel_size);
        weft_packed_quad packed = weft_writer_pack_quad(&writer, &quad);
        if (weft_vec2_is_finite(quad.corners[0]) && weft_vec2_is_finite(quad.corners[3]) &&
            !weft_quad_buffer_append(buffer, &packed))
            return false;
    }
    return true;
}

static bool draw(weft_scene *scene, void *state)
{
    debug_draw *debug = state;
    expire_all(debug);
    if (!debug->primitives.count)
        return true;
    debug->buffer = debug->buffer ? debug->buffer : weft_quad_buffer_add(scene->renderer);
    return debug->buffer &&
           fill_buffer(scene, debug, weft_quad_buffer_at(scene->renderer, debug->buffer)) &&
           weft_submit_screen_quads(scene, debug->buffer, 1);
}

static void drop_expired(weft_scene *scene, void *state, float seconds)
{
    (void)scene, (void)seconds;
    debug_draw *debug = state;
    debug->primitives.count -= debug->expired;
    for (uint32_t i = 0; i < debug->primitives.count; i++) {
        debug->primitives.items[i] = debug->primitives.items[debug->expired + i];
        if (debug->primitives.items[i].kind == LIST_STROKE)
            debug->primitives.items[i].stroke.y -= debug->expired_height;
    }
    debug->list_height -= debug->expired_height;
    debug->expired = 0;
    debug->expired_height = 0;
}

/* Primitives also expire at the end of an update, so that they do not pile up over updates that are
 * never drawn. */
static void end_update(weft_scene *scene, void *state, float seconds)
{
    (void)scene, (void)seconds;
    expire_all(state);
}

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    debug_draw *debug = state;
    weft_array_free(&debug->primitives);
}

static const weft_feature debug_draw_feature = {
    .id = WEFT_FEATURE_DEBUG_DRAW,
    .state_size = sizeof(debug_draw),
    .before_update = drop_expired,
    .after_update = end_update,
    .after_visit = draw,
    .release = release,
};

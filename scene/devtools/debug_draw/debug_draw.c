/* Debug lines and text. They are kept as marks in the world, and become quads in pixels only when
 * the frame is drawn, since the camera may move until then. */
#include "engine/base/failure.h"
#include "overlay.h"
#include "strokes.h"

#include <weft/debug.h>

#include <stdarg.h>
#include <stdio.h>

static const weft_feature debug_draw_feature;

enum {
    CIRCLE_SIDES = 36,
    LONGEST_TEXT = 255,
    MARGIN = 3
};

typedef enum mark_kind {
    LINE,
    STROKE,       /* of text at a point */
    LISTED_STROKE /* of text in the list; the point is unused */
} mark_kind;

typedef struct mark {
    mark_kind kind;
    weft_color color;
    weft_vec2 point;
    union {
        weft_vec2 end;
        weft_rect stroke; /* from the point, or from the list's top left */
    };
} mark;

typedef struct sketch {
    WEFT_ARRAY(mark) marks;
    uint32_t spent; /* the first marks have had their frame, and go with the next update */
    float list_height, spent_height;
    uint32_t buffer; /* of quads; the renderer frees it */
} sketch;

static sketch *sketch_of(weft_engine engine)
{
    weft_scene *scene = weft_scene_of(engine);
    return scene ? weft_feature_need(scene, &debug_draw_feature) : NULL;
}

static bool add_path(weft_engine engine, const weft_vec2 *points, size_t count, weft_color color)
{
    sketch *s = sketch_of(engine);
    for (size_t i = 0; i < count; i++) {
        if (!s || !weft_check_vec2(points[i], "a debug shape"))
            return false;
    }
    for (size_t i = 1; i < count; i++) {
        if (!weft_array_push(&s->marks, (mark){LINE, color, points[i - 1], .end = points[i]}))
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
        weft_vec2 way = weft_sincos(360.0f / CIRCLE_SIDES * (float)i);
        points[i] = weft_vec2_add(center, weft_vec2_scale(way, radius));
    }
    return add_path(engine, points, WEFT_COUNT_OF(points), color);
}

typedef struct pencil {
    sketch *sketch;
    mark model;
} pencil;

static bool add_stroke(weft_rect stroke, void *context)
{
    const pencil *p = context;
    mark made = p->model;
    made.stroke = stroke;
    made.stroke.x += p->model.stroke.x;
    made.stroke.y += p->model.stroke.y;
    return weft_array_push(&p->sketch->marks, made);
}

/* A shadow keeps it legible over anything. */
static bool add_text(weft_engine engine, mark model, const char *format, va_list arguments)
{
    char text[LONGEST_TEXT + 1] = "";
    (void)vsnprintf(text, sizeof text, format ? format : "", arguments);
    sketch *s = sketch_of(engine);
    if (!s || !weft_check_vec2(model.point, "a debug text's point"))
        return false;
    if (model.kind == LISTED_STROKE) {
        model.stroke.y = s->list_height;
        s->list_height += weft_strokes_size(text).y;
    }
    pencil letters = {s, model}, shadow = letters;
    shadow.model.color = (weft_color){0, 0, 0, model.color.a};
    shadow.model.stroke.x++;
    shadow.model.stroke.y++;
    return weft_strokes_trace(text, add_stroke, &shadow) &&
           weft_strokes_trace(text, add_stroke, &letters);
}

bool weft_debug_text(weft_engine engine, weft_vec2 point, weft_color color, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool ok = add_text(engine, (mark){STROKE, color, point, .stroke = {0}}, format, arguments);
    va_end(arguments);
    return ok;
}

bool weft_debug_print(weft_engine engine, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool ok = add_text(engine, (mark){LISTED_STROKE, WEFT_WHITE, .stroke = {0}}, format, arguments);
    va_end(arguments);
    return ok;
}

/* On the pixels that hold its ends, both included. */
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

static weft_quad quad_of_mark(const mark *m, weft_affine view, weft_vec2 list, float unit)
{
    weft_vec2 point = m->kind == LISTED_STROKE ? list : weft_affine_apply(view, m->point);
    if (m->kind == LINE)
        return quad_of_line(point, weft_affine_apply(view, m->end), unit, m->color);
    return weft_quad_of_rect((weft_rect){floorf(point.x) + m->stroke.x * unit,
                                         floorf(point.y) + m->stroke.y * unit,
                                         m->stroke.width * unit, m->stroke.height * unit},
                             m->color);
}

static void spend(sketch *s)
{
    s->spent = s->marks.count;
    s->spent_height = s->list_height;
}

static bool fill(const weft_scene *scene, const sketch *s, weft_quad_buffer_entry *buffer)
{
    const weft_geometry_writer writer = weft_writer_make(NULL, NULL);
    weft_affine view = weft_camera_view(scene);
    float unit = fmaxf(roundf(weft_scene_density(scene)), 1);
    weft_vec2 list = {MARGIN * unit, (float)scene->core->height - s->list_height * unit};
    buffer->unrecorded = true;
    buffer->quads.count = 0;
    for (uint32_t i = 0; i < s->marks.count; i++) {
        weft_quad quad = quad_of_mark(&s->marks.items[i], view, list, unit);
        weft_packed_quad packed = weft_writer_pack_quad(&writer, &quad);
        if (weft_vec2_is_finite(quad.corners[0]) && weft_vec2_is_finite(quad.corners[3]) &&
            !weft_quad_buffer_put(buffer, buffer->quads.count, &packed))
            return false;
    }
    return true;
}

static bool draw(weft_scene *scene, void *state)
{
    sketch *s = state;
    spend(s);
    if (!s->marks.count)
        return true;
    s->buffer = s->buffer ? s->buffer : weft_quad_buffer_add(scene->renderer);
    return s->buffer && fill(scene, s, weft_quad_buffer_at(scene->renderer, s->buffer)) &&
           weft_overlay_submit(scene, s->buffer, 1);
}

static void drop_spent(weft_scene *scene, void *state, float seconds)
{
    (void)scene, (void)seconds;
    sketch *s = state;
    s->marks.count -= s->spent;
    for (uint32_t i = 0; i < s->marks.count; i++) {
        s->marks.items[i] = s->marks.items[s->spent + i];
        if (s->marks.items[i].kind == LISTED_STROKE)
            s->marks.items[i].stroke.y -= s->spent_height;
    }
    s->list_height -= s->spent_height;
    s->spent = 0;
    s->spent_height = 0;
}

/* So that they do not pile up over updates that are never drawn. */
static void end_update(weft_scene *scene, void *state, float seconds)
{
    (void)scene, (void)seconds;
    spend(state);
}

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    sketch *s = state;
    weft_array_free(&s->marks);
}

static const weft_feature debug_draw_feature = {
    WEFT_FEATURE_DEBUG_DRAW,    .state_size = sizeof(sketch), .before_update = drop_spent,
    .after_update = end_update, .after_visit = draw,          .release = release};

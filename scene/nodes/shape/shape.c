/* Shape nodes. A shape keeps its outline, and makes triangles of it when it is drawn at a scale
 * that they do not suit. That depends on nothing but the scale, so every batching level agrees. */
#include "shapes.h"

static const weft_feature shape_feature;

typedef struct ink {
    bool used;
    weft_color color;
    weft_gradient gradient; /* its stops are in the shape's array */
} ink;

typedef struct shape_state {
    weft_outline outline;
    ink fill, stroke;
    WEFT_ARRAY(weft_gradient_stop) stops;
    weft_nib nib;
    weft_pixel_scale grain; /* of the triangles; a scale of zero outdates them */
    float view_scale;       /* at which it was last drawn */
    weft_triangles triangles;
    uint32_t place; /* in the workshop's list */
} shape_state;

/* What the shapes of a scene share. */
typedef struct workshop {
    weft_indices shapes;
    uint64_t views; /* their digest, at the last visit */
    weft_view_scale_cache memo;
    weft_outline outline;
    weft_contours contours;
    weft_triangulator filling;
    weft_triangles covered;
} workshop;

/* For the user's shaders, UVs span the node's bounds. */
weft_pixel_scale weft_pixel_scale_through(weft_affine transform, float view_scale)
{
    return (weft_pixel_scale){.scale = {view_scale * weft_round_scale(transform.a, transform.b),
                                        view_scale * weft_round_scale(transform.c, transform.d)}};
}

static void map_uvs(weft_triangles *triangles, weft_rect extent)
{
    weft_vec2 scale = {1 / fmaxf(extent.width, 1e-6f), 1 / fmaxf(extent.height, 1e-6f)};
    for (uint32_t i = 0; i < triangles->vertices.count; i++) {
        weft_vertex *vertex = &triangles->vertices.items[i];
        weft_vec2 within = weft_vec2_subtract(vertex->position, (weft_vec2){extent.x, extent.y});
        vertex->uv = (weft_vec2){within.x * scale.x, within.y * scale.y};
    }
}

static bool tessellate(workshop *w, shape_state *shape, weft_pixel_scale grain)
{
    uint32_t budget = shape->fill.used ? WEFT_MAX_FILLED_STEPS : WEFT_MAX_OUTLINE_STEPS;
    if (!weft_outline_flatten(&shape->outline, fmaxf(grain.scale.x, grain.scale.y), budget,
                              &w->contours))
        return false;
    weft_triangles_clear(&shape->triangles);
    for (int stroking = 0; stroking <= 1; stroking++) {
        const ink *with = stroking ? &shape->stroke : &shape->fill;
        weft_triangles_clear(&w->covered);
        if (with->used &&
            !((stroking ? weft_stroke(&w->contours, shape->nib, grain, &w->covered)
                        : weft_fill(&w->filling, &w->contours, grain, &w->covered)) &&
              weft_paint(&w->covered, with->color, &with->gradient, grain, &shape->triangles)))
            return false;
    }
    return true;
}

static bool suit(const weft_scene *scene, uint32_t node, weft_pixel_scale grain)
{
    shape_state *shape = weft_node_kind_state(scene, node);
    if (vec2_equal(grain.scale, shape->grain.scale))
        return true;
    grain.aliased = shape->grain.aliased;
    shape->grain.scale = (weft_vec2){0};
    if (!tessellate(weft_feature_state(scene, &shape_feature), shape, grain))
        return false;
    map_uvs(&shape->triangles, weft_extent_of(scene, node));
    shape->grain = grain;
    return true;
}

static bool contains(const weft_scene *scene, uint32_t node, weft_vec2 point)
{
    weft_affine placement = weft_node_to_render_group(scene, node);
    float view_scale = weft_view_scale(scene, node, &(weft_view_scale_cache){0});
    const shape_state *shape = weft_node_kind_state(scene, node);
    return suit(scene, node, weft_pixel_scale_through(placement, view_scale)) &&
           weft_triangles_hold(&shape->triangles, point);
}

static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    workshop *w = weft_feature_state(scene, &shape_feature);
    shape_state *shape = weft_node_kind_state(scene, node);
    shape->view_scale = weft_view_scale(scene, node, &w->memo);
    if (!suit(scene, node, weft_pixel_scale_through(writer->transform, shape->view_scale)))
        return false;
    weft_triangles_desc triangles = weft_triangles_describe(&shape->triangles);
    return weft_writer_triangles(writer, weft_material_of(scene, node), &triangles);
}

static void release(weft_scene *scene, uint32_t node)
{
    workshop *w = weft_feature_state(scene, &shape_feature);
    shape_state *shape = weft_node_kind_state(scene, node);
    uint32_t last = w->shapes.items[--w->shapes.count];
    w->shapes.items[shape->place] = last;
    ((shape_state *)weft_node_kind_state(scene, last))->place = shape->place;
    weft_array_free(&shape->outline);
    weft_array_free(&shape->stops);
    weft_triangles_free(&shape->triangles);
}

static const weft_node_class shape_class = {"shape", .draw = draw, .contains = contains,
                                            .release = release};

static bool is_given(weft_color color, const weft_gradient *gradient)
{
    return color.r || color.g || color.b || color.a || gradient->stop_count;
}

bool weft_shape_is_stroked(const weft_shape_desc *desc)
{
    bool is_line = desc->figure == WEFT_FIGURE_ARC || desc->figure == WEFT_FIGURE_POLYLINE ||
                   desc->figure == WEFT_FIGURE_SPLINE || desc->figure == WEFT_FIGURE_BEZIER;
    return is_given(desc->stroke, &desc->stroke_gradient) || desc->stroke_width > 0 ||
           (is_line && !is_given(desc->fill, &desc->fill_gradient));
}

static bool is_filled(const weft_shape_desc *desc)
{
    return is_given(desc->fill, &desc->fill_gradient) || !weft_shape_is_stroked(desc);
}

/* Crossings are counted as if the outline were a screen across. */
static bool check_fill(workshop *w)
{
    if (w->outline.count > WEFT_MAX_FILLED_STEPS + 1)
        return weft_fail(WEFT_ERROR_LIMIT, "a filled shape has at most %d points; split it",
                         WEFT_MAX_FILLED_STEPS);
    uint64_t steps = w->outline.count;
    if (9 * steps * steps / 2 <= WEFT_MAX_CROSSINGS) /* two cubics cross nine times at most */
        return true;
    weft_rect box = weft_box_rect(weft_outline_box(&w->outline));
    float scale = 1024 / fmaxf(fmaxf(box.width, box.height), 1e-3f);
    return weft_outline_flatten(&w->outline, scale, WEFT_MAX_FILLED_STEPS, &w->contours) &&
           weft_check_crossings(&w->filling, &w->contours, scale);
}

/* Checks the descriptor, and leaves its outline in the workshop. */
static bool prepare(workshop *w, const weft_shape_desc *desc)
{
    if (!(desc->stroke_width >= 0 && desc->stroke_width <= WEFT_MAX_SHAPE_REACH))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a stroke's width must be from 0 to 1e9, not %g",
                         (double)desc->stroke_width);
    if ((unsigned)desc->join > WEFT_JOIN_BEVEL || (unsigned)desc->cap > WEFT_CAP_SQUARE)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a shape takes a WEFT_JOIN_ and a WEFT_CAP_ value");
    w->outline.count = 0;
    return weft_check_gradient(&desc->fill_gradient) &&
           weft_check_gradient(&desc->stroke_gradient) &&
           weft_outline_of_figure(&w->outline, desc) && (!is_filled(desc) || check_fill(w));
}

/* The shape's array has room for the stops. */
static ink take_ink(shape_state *shape, bool used, weft_color color, weft_gradient gradient)
{
    if (gradient.stop_count)
        gradient.stops = memcpy(shape->stops.items + shape->stops.count, gradient.stops,
                                gradient.stop_count * sizeof *gradient.stops);
    shape->stops.count += (uint32_t)gradient.stop_count;
    return (ink){used, weft_color_or_white(color), gradient};
}

/* A figure that has no corners gains some when it is flattened, and its stroke must not. */
static weft_join join_of(const weft_shape_desc *desc)
{
    bool is_round =
        desc->figure == WEFT_FIGURE_RECT ? desc->radius > 0 : desc->figure <= WEFT_FIGURE_ARC;
    return is_round ? WEFT_JOIN_ROUND : desc->join;
}

/* How far the stroke can pass the outline's box, in half widths. */
static float overhang(const weft_shape_desc *desc)
{
    if (desc->figure <= WEFT_FIGURE_ELLIPSE)
        return 1;
    bool is_one_line = desc->figure == WEFT_FIGURE_POLYLINE && desc->point_count == 2;
    if (!is_one_line && join_of(desc) == WEFT_JOIN_MITER)
        return WEFT_MITER_LIMIT;
    return desc->cap == WEFT_CAP_SQUARE ? 1.4143f : 1;
}

static bool adopt(weft_scene *scene, uint32_t node, const workshop *w, const weft_shape_desc *desc)
{
    shape_state *shape = weft_node_kind_state(scene, node);
    if (!weft_array_reserve(&shape->outline, w->outline.count) ||
        !weft_array_reserve(&shape->stops,
                            desc->fill_gradient.stop_count + desc->stroke_gradient.stop_count))
        return false;
    for (shape->outline.count = 0; shape->outline.count < w->outline.count; shape->outline.count++)
        shape->outline.items[shape->outline.count] = w->outline.items[shape->outline.count];
    shape->stops.count = 0;
    shape->fill = take_ink(shape, is_filled(desc), desc->fill, desc->fill_gradient);
    shape->stroke =
        take_ink(shape, weft_shape_is_stroked(desc), desc->stroke, desc->stroke_gradient);
    shape->nib =
        (weft_nib){desc->stroke_width > 0 ? desc->stroke_width : 1, join_of(desc), desc->cap};
    shape->grain = (weft_pixel_scale){.aliased = desc->aliased};
    float margin = shape->stroke.used ? shape->nib.width / 2 * overhang(desc) : 0;
    weft_box box = f32x4_sub(weft_outline_box(&shape->outline), f32x4_splat(margin));
    weft_node_set_extent(scene, node, weft_box_rect(box));
    return true;
}

weft_node weft_shape_create(weft_node parent, const weft_shape_desc *desc)
{
    weft_shape_desc whole = desc ? *desc : (weft_shape_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    workshop *w = scene ? weft_feature_need(scene, &shape_feature) : NULL;
    if (!w || !prepare(w, &whole) || !weft_array_make_room(&w->shapes, 1))
        return (weft_node){0};
    weft_node_init init = {&shape_class, WEFT_NODE_DRAWS, whole.name, whole.position,
                           .state_size = sizeof(shape_state)};
    uint32_t node = weft_node_add(scene, weft_node_index(parent), &init);
    if (!node)
        return (weft_node){0};
    ((shape_state *)weft_node_kind_state(scene, node))->place = w->shapes.count;
    w->shapes.items[w->shapes.count++] = node;
    if (adopt(scene, node, w, &whole))
        return weft_node_handle(scene, node);
    weft_node_remove(scene, node);
    return (weft_node){0};
}

bool weft_shape_set(weft_node shape, const weft_shape_desc *desc)
{
    weft_shape_desc whole = desc ? *desc : (weft_shape_desc){0};
    weft_scene *scene = weft_node_scene_as(shape, &shape_class);
    workshop *w = scene ? weft_feature_state(scene, &shape_feature) : NULL;
    return w && prepare(w, &whole) && adopt(scene, weft_node_index(shape), w, &whole);
}

/* Retained shapes are not asked to draw, so they must be told of a zoom. */
static bool follow_zoom(weft_scene *scene, void *state)
{
    workshop *w = state;
    uint64_t views = weft_view_scales_digest(scene);
    w->memo = (weft_view_scale_cache){0};
    for (uint32_t i = 0; views != w->views && i < w->shapes.count; i++) {
        uint32_t node = w->shapes.items[i];
        const shape_state *shape = weft_node_kind_state(scene, node);
        if (shape->view_scale != weft_view_scale(scene, node, &w->memo))
            weft_node_invalidate(scene, node);
    }
    w->views = views;
    return true;
}

static void close_workshop(weft_scene *scene, void *state)
{
    (void)scene;
    workshop *w = state;
    weft_array_free(&w->shapes);
    weft_array_free(&w->outline);
    weft_array_free(&w->contours.points);
    weft_array_free(&w->contours.list);
    weft_triangulator_free(&w->filling);
    weft_triangles_free(&w->covered);
}

static const weft_feature shape_feature = {WEFT_FEATURE_SHAPE, .state_size = sizeof(workshop),
                                           .before_visit = follow_zoom, .release = close_workshop};

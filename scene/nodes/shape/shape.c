/* The shape node. It keeps its outline, and tessellates it again whenever it is drawn at a new
 * scale. The triangles depend only on that scale, so every batching level gives the same pixels.
 * Retained geometry serves every camera, so a shape that they see at different scales is streamed,
 * from a tessellation for each. */
#include "shape.h"

#include "scene/director/feature.h"
#include "scene/render/magnification.h"

static const weft_feature shape_feature;

typedef struct paint {
    bool used;
    weft_color color;
    weft_gradient gradient; /* its stops are in the shape's array */
} paint;

typedef struct tessellation {
    weft_stretch stretch; /* zero if the triangles are out of date */
    weft_triangles triangles;
} tessellation;

typedef struct shape_state {
    weft_outline outline;
    paint fill, stroke;
    WEFT_ARRAY(weft_gradient_stop) stops;
    weft_stroke_style style;
    bool aliased;
    uint32_t list_index;
    tessellation closest;            /* for the camera that magnifies it most, and for picking */
    WEFT_ARRAY(tessellation) others; /* by camera, for those that see it otherwise */
    weft_stretch drawn_stretch;      /* picking may have made `closest` again since */
} shape_state;

/* The state that a scene's shapes share, which is mostly scratch space for tessellation. */
typedef struct shape_feature_state {
    weft_indices nodes;
    uint64_t cameras_digest; /* for which it was decided which of them to stream, or 0 */
    bool has_streamed;
    weft_view_stretch_cache view_cache;
    weft_outline outline;
    weft_contours contours;
    weft_triangulator triangulator;
    weft_strip strip;
    weft_triangles covered;
} shape_feature_state;

/* UVs span the node's bounds, for the benefit of users' shaders. */
static void map_uvs(weft_triangles *triangles, weft_rect extent)
{
    weft_vec2 scale = {1 / fmaxf(extent.width, 1e-6f), 1 / fmaxf(extent.height, 1e-6f)};
    for (uint32_t i = 0; i < triangles->vertices.count; i++) {
        weft_vertex *vertex = &triangles->vertices.items[i];
        weft_vec2 offset = weft_vec2_subtract(vertex->position, (weft_vec2){extent.x, extent.y});
        vertex->uv = (weft_vec2){offset.x * scale.x, offset.y * scale.y};
    }
}

static bool tessellate(shape_feature_state *shared, const shape_state *shape,
                       weft_pixel_scale pixel_scale, weft_triangles *triangles)
{
    uint32_t budget = shape->fill.used ? WEFT_MAX_FILLED_STEPS : WEFT_MAX_OUTLINE_STEPS;
    if (!weft_outline_flatten(&shape->outline, weft_stretch_largest(pixel_scale.stretch), budget,
                              &shared->contours))
        return false;
    weft_triangles_clear(triangles);
    for (int stroking = 0; stroking <= 1; stroking++) {
        const paint *source = stroking ? &shape->stroke : &shape->fill;
        weft_triangles_clear(&shared->covered);
        if (source->used && !((stroking ? weft_stroke(&shared->strip, &shared->contours,
                                                      shape->style, pixel_scale, &shared->covered)
                                        : weft_fill(&shared->triangulator, &shared->contours,
                                                    pixel_scale, &shared->covered)) &&
                              weft_paint(&shared->covered, source->color, &source->gradient,
                                         pixel_scale, triangles)))
            return false;
    }
    return true;
}

static bool update_triangles(const weft_scene *scene, uint32_t node, tessellation *mesh,
                             weft_stretch stretch)
{
    const shape_state *shape = weft_node_kind_state(scene, node);
    if (weft_stretch_equal(stretch, mesh->stretch))
        return true;
    weft_pixel_scale pixel_scale = {.stretch = stretch, .aliased = shape->aliased};
    mesh->stretch = (weft_stretch){0};
    if (!tessellate(weft_feature_state(scene, &shape_feature), shape, pixel_scale,
                    &mesh->triangles))
        return false;
    map_uvs(&mesh->triangles, weft_extent_of(scene, node));
    mesh->stretch = stretch;
    return true;
}

static weft_stretch stretch_of(const weft_scene *scene, uint32_t node,
                               weft_view_stretch_cache *cache)
{
    return weft_stretch_through(weft_node_to_view_space(scene, node),
                                weft_view_stretch(scene, node, cache));
}

/* Within a visit. */
static weft_stretch drawn_stretch_of(const weft_scene *scene, uint32_t node)
{
    shape_feature_state *shared = weft_feature_state(scene, &shape_feature);
    return stretch_of(scene, node, &shared->view_cache);
}

static bool contains(const weft_scene *scene, uint32_t node, weft_vec2 point)
{
    shape_state *shape = weft_node_kind_state(scene, node);
    weft_stretch stretch = stretch_of(scene, node, &(weft_view_stretch_cache){0});
    return update_triangles(scene, node, &shape->closest, stretch) &&
           weft_triangles_hold(&shape->closest.triangles, point);
}

static bool suits_scale(const weft_scene *scene, uint32_t node)
{
    const shape_state *shape = weft_node_kind_state(scene, node);
    return weft_stretch_equal(shape->drawn_stretch, drawn_stretch_of(scene, node));
}

/* NULL after a report. */
static tessellation *drawing_cameras_tessellation(const weft_scene *scene, shape_state *shape)
{
    uint32_t camera = weft_drawing_camera_index(scene);
    while (shape->others.count <= camera) {
        if (!weft_array_push(&shape->others, (tessellation){0}))
            return NULL;
    }
    return &shape->others.items[camera];
}

static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    shape_state *shape = weft_node_kind_state(scene, node);
    weft_stretch stretch = shape->drawn_stretch = drawn_stretch_of(scene, node);
    if (weft_node_has_flag(scene, node, WEFT_NODE_VOLATILE))
        stretch = weft_stretch_through(weft_node_to_view_space(scene, node),
                                       weft_drawing_view_stretch(scene, node));
    tessellation *mesh = weft_stretch_equal(stretch, shape->drawn_stretch)
                             ? &shape->closest
                             : drawing_cameras_tessellation(scene, shape);
    if (!mesh || !update_triangles(scene, node, mesh, stretch))
        return false;
    weft_triangles_desc triangles = weft_triangles_describe(&mesh->triangles);
    return weft_writer_triangles(writer, weft_material_of(scene, node), &triangles);
}

static void release(weft_scene *scene, uint32_t node)
{
    shape_state *shape = weft_node_kind_state(scene, node);
    shape_feature_state *shared = weft_feature_state(scene, &shape_feature);
    uint32_t last = shared->nodes.items[--shared->nodes.count];
    shared->nodes.items[shape->list_index] = last;
    ((shape_state *)weft_node_kind_state(scene, last))->list_index = shape->list_index;
    weft_array_free(&shape->outline);
    weft_array_free(&shape->stops);
    weft_triangles_free(&shape->closest.triangles);
    for (uint32_t i = 0; i < shape->others.count; i++)
        weft_triangles_free(&shape->others.items[i].triangles);
    weft_array_free(&shape->others);
}

static const weft_node_class shape_class = {"shape", .draw = draw, .contains = contains,
                                            .release = release, .suits_scale = suits_scale};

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

/* Checks the limits on a fill. Crossings are counted as if the outline were 1,024 pixels across. */
static bool check_fill(shape_feature_state *shared)
{
    if (shared->outline.count > WEFT_MAX_FILLED_STEPS + 1)
        return weft_fail(WEFT_ERROR_LIMIT, "a filled shape has at most %d points; split it",
                         WEFT_MAX_FILLED_STEPS);
    uint64_t steps = shared->outline.count;
    if (9 * steps * steps / 2 <= WEFT_MAX_CROSSINGS) /* two cubics cross nine times at most */
        return true;
    weft_rect box = weft_box_rect(weft_outline_box(&shared->outline));
    float scale = 1024 / fmaxf(fmaxf(box.width, box.height), 1e-3f);
    return weft_outline_flatten(&shared->outline, scale, WEFT_MAX_FILLED_STEPS,
                                &shared->contours) &&
           weft_check_crossings(&shared->triangulator, &shared->contours, scale);
}

/* Validates the descriptor, and leaves its outline in the scratch space. */
static bool build_outline(shape_feature_state *shared, const weft_shape_desc *desc)
{
    if (!(desc->stroke_width >= 0 && desc->stroke_width <= WEFT_MAX_SHAPE_COORDINATE))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a stroke's width must be from 0 to 1e9, not %g",
                         (double)desc->stroke_width);
    if ((unsigned)desc->join > WEFT_JOIN_BEVEL || (unsigned)desc->cap > WEFT_CAP_SQUARE)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a shape takes a WEFT_JOIN_ and a WEFT_CAP_ value");
    shared->outline.count = 0;
    return weft_check_gradient(&desc->fill_gradient) &&
           weft_check_gradient(&desc->stroke_gradient) &&
           weft_outline_of_figure(&shared->outline, desc) &&
           (!is_filled(desc) || check_fill(shared));
}

/* Copies the gradient's stops to the shape's array, which must have room for them. */
static paint copy_paint(shape_state *shape, bool used, weft_color color, weft_gradient gradient)
{
    if (gradient.stop_count)
        gradient.stops = memcpy(shape->stops.items + shape->stops.count, gradient.stops,
                                gradient.stop_count * sizeof *gradient.stops);
    shape->stops.count += (uint32_t)gradient.stop_count;
    return (paint){used, weft_color_or_white(color), gradient};
}

/* Flattening gives a smooth figure corners, which round joins keep from showing in its stroke. */
static weft_join join_of(const weft_shape_desc *desc)
{
    bool is_round =
        desc->figure == WEFT_FIGURE_RECT ? desc->radius > 0 : desc->figure <= WEFT_FIGURE_ARC;
    return is_round ? WEFT_JOIN_ROUND : desc->join;
}

/* Returns how far the stroke can extend beyond the outline's box, in half widths. */
static float stroke_overhang(const weft_shape_desc *desc)
{
    if (desc->figure <= WEFT_FIGURE_ELLIPSE)
        return 1;
    bool is_one_line = desc->figure == WEFT_FIGURE_POLYLINE && desc->point_count == 2;
    if (!is_one_line && join_of(desc) == WEFT_JOIN_MITER)
        return WEFT_MITER_LIMIT;
    return desc->cap == WEFT_CAP_SQUARE ? 1.4143f : 1;
}

static bool apply_desc(weft_scene *scene, uint32_t node, const shape_feature_state *shared,
                       const weft_shape_desc *desc)
{
    shape_state *shape = weft_node_kind_state(scene, node);
    if (!weft_array_reserve(&shape->outline, shared->outline.count) ||
        !weft_array_reserve(&shape->stops,
                            desc->fill_gradient.stop_count + desc->stroke_gradient.stop_count))
        return false;
    for (shape->outline.count = 0; shape->outline.count < shared->outline.count;
         shape->outline.count++)
        shape->outline.items[shape->outline.count] = shared->outline.items[shape->outline.count];
    shape->stops.count = 0;
    shape->fill = copy_paint(shape, is_filled(desc), desc->fill, desc->fill_gradient);
    shape->stroke =
        copy_paint(shape, weft_shape_is_stroked(desc), desc->stroke, desc->stroke_gradient);
    shape->style = (weft_stroke_style){desc->stroke_width > 0 ? desc->stroke_width : 1,
                                       join_of(desc), desc->cap};
    shape->aliased = desc->aliased;
    shape->closest.stretch = (weft_stretch){0};
    for (uint32_t i = 0; i < shape->others.count; i++)
        shape->others.items[i].stretch = (weft_stretch){0};
    float margin = shape->stroke.used ? shape->style.width / 2 * stroke_overhang(desc) : 0;
    weft_box box = f32x4_sub(weft_outline_box(&shape->outline), f32x4_splat(margin));
    weft_node_set_extent(scene, node, weft_box_rect(box));
    return true;
}

weft_node weft_shape_create(weft_node parent, const weft_shape_desc *desc)
{
    desc = desc ? desc : &(const weft_shape_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    shape_feature_state *shared = scene ? weft_feature_need(scene, &shape_feature) : NULL;
    if (!shared || !build_outline(shared, desc) || !weft_array_make_room(&shared->nodes, 1))
        return (weft_node){0};
    weft_node_init init = {&shape_class, WEFT_NODE_DRAWS, desc->name, desc->position,
                           .state_size = sizeof(shape_state)};
    uint32_t node = weft_node_add(scene, weft_node_index(parent), &init);
    if (!node)
        return (weft_node){0};
    ((shape_state *)weft_node_kind_state(scene, node))->list_index = shared->nodes.count;
    shared->nodes.items[shared->nodes.count++] = node;
    shared->cameras_digest = 0;
    if (apply_desc(scene, node, shared, desc))
        return weft_node_handle(scene, node);
    weft_node_remove(scene, node);
    return (weft_node){0};
}

bool weft_shape_set(weft_node shape, const weft_shape_desc *desc)
{
    desc = desc ? desc : &(const weft_shape_desc){0};
    weft_scene *scene = weft_node_scene_as(shape, &shape_class);
    shape_feature_state *shared = scene ? weft_feature_state(scene, &shape_feature) : NULL;
    return shared && build_outline(shared, desc) &&
           apply_desc(scene, weft_node_index(shape), shared, desc);
}

static bool follow_cameras(weft_scene *scene, void *state)
{
    shape_feature_state *shared = state;
    shared->view_cache = (weft_view_stretch_cache){0};
    if (weft_scene_cameras(scene)->count == 1 && !shared->has_streamed)
        return true;
    uint64_t digest = weft_raster_inputs_digest(scene, shared->nodes.count);
    if (digest && digest == shared->cameras_digest)
        return true;
    shared->cameras_digest = digest;
    shared->has_streamed = false;
    for (uint32_t i = 0; i < shared->nodes.count; i++) {
        weft_view_stretch(scene, shared->nodes.items[i], &shared->view_cache);
        weft_node_set_flags(scene, shared->nodes.items[i], WEFT_NODE_VOLATILE,
                            shared->view_cache.do_cameras_differ);
        shared->has_streamed |= shared->view_cache.do_cameras_differ;
    }
    return true;
}

static void release_feature(weft_scene *scene, void *state)
{
    (void)scene;
    shape_feature_state *shared = state;
    weft_array_free(&shared->nodes);
    weft_array_free(&shared->outline);
    weft_array_free(&shared->contours.points);
    weft_array_free(&shared->contours.list);
    weft_triangulator_free(&shared->triangulator);
    weft_array_free(&shared->strip.sides[0]);
    weft_array_free(&shared->strip.sides[1]);
    weft_triangles_free(&shared->covered);
}

static const weft_feature shape_feature = {
    WEFT_FEATURE_SHAPE, .state_size = sizeof(shape_feature_state), .before_visit = follow_cameras,
    .release = release_feature};

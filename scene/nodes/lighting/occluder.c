/* The occluder node. Its polygon is kept as quads, with a corner repeated for a triangle, so that
 * all the occluders of a pass share one index buffer. */
#include "lighting.h"

static bool list_occluder(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    (void)writer;
    weft_lit_view *view = weft_lit_view_of(scene, node);
    return !view || weft_array_push(&view->occluders, weft_node_handle(scene, node));
}

static void release(weft_scene *scene, uint32_t node)
{
    weft_array_free(weft_occluder_quads(scene, node));
}

static const weft_node_class occluder_class = {"occluder", .draw = list_occluder,
                                               .release = release, .is_invisible = true};
static const weft_node_class internal_class = {"occluder", .draw = list_occluder,
                                               .release = release, .is_invisible = true,
                                               .is_internal = true};

weft_quads *weft_occluder_quads(const weft_scene *scene, uint32_t node)
{
    return weft_node_kind_state(scene, node);
}

void weft_occluder_changed(weft_scene *scene, uint32_t node)
{
    const weft_quads *quads = weft_occluder_quads(scene, node);
    weft_box box = WEFT_EMPTY_BOX;
    for (uint32_t i = 0; i < quads->count; i++)
        box = weft_box_union(box, weft_box_around(f32x4_load(quads->items[i].corners),
                                                  f32x4_load(quads->items[i].corners + 2)));
    weft_node_set_flags(scene, node, WEFT_NODE_DRAWS, quads->count > 0);
    weft_node_set_extent(scene, node, quads->count ? weft_box_rect(box) : (weft_rect){0});
}

bool weft_occluder_write(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer,
                         uint32_t material)
{
    const weft_quads *quads = weft_occluder_quads(scene, node);
    return weft_writer_quads(writer, material,
                             &(weft_quads_desc){.quads = quads->items, .count = quads->count});
}

static bool add_quad(weft_quads *quads, weft_vec2 a, weft_vec2 b, weft_vec2 c, weft_vec2 d)
{
    return weft_array_push(quads, (weft_quad){{a, b, d, c}, {0, 0, 1, 1}, WEFT_WHITE});
}

static bool add_triangles(weft_quads *quads, const weft_vec2 *points, uint32_t count,
                          bool is_clockwise)
{
    weft_triangulator triangulator = {0};
    weft_triangles triangles = {0};
    weft_vec2 *clockwise = weft_allocate(count, sizeof *clockwise);
    for (uint32_t i = 0; clockwise && i < count; i++)
        clockwise[i] = points[is_clockwise ? i : count - 1 - i];
    bool ok = clockwise && weft_triangulate(&triangulator, clockwise, count, &triangles);
    for (uint32_t i = 0; ok && i < triangles.indices.count; i += 3) {
        const weft_vertex *vertices = triangles.vertices.items;
        const uint32_t *corners = triangles.indices.items + i;
        ok = add_quad(quads, vertices[corners[0]].position, vertices[corners[1]].position,
                      vertices[corners[2]].position, vertices[corners[2]].position);
    }
    weft_free(clockwise);
    weft_triangles_free(&triangles);
    weft_triangulator_free(&triangulator);
    return ok;
}

bool weft_quads_add_polygon(weft_quads *quads, const weft_vec2 *points, uint32_t count)
{
    double area = 0;
    bool turns_left = false, turns_right = false;
    for (uint32_t i = 0; i < count; i++) {
        const weft_vec2 next = points[(i + 1) % count];
        const double turn = vec2_orientation(points[i], next, points[(i + 2) % count]);
        area += vec2_orientation(points[0], points[i], next);
        turns_left |= turn < 0;
        turns_right |= turn > 0;
    }
    if (turns_left && turns_right)
        return add_triangles(quads, points, count, area > 0);
    bool ok = true;
    for (uint32_t i = 1; ok && i + 1 < count; i += 2)
        ok = add_quad(quads, points[0], points[i], points[i + 1], points[i + 1 + (i + 2 < count)]);
    return ok;
}

static uint32_t add(weft_scene *scene, uint32_t parent, weft_node_init init)
{
    init.flags = WEFT_NODE_VOLATILE;
    init.state_size = sizeof(weft_quads);
    return weft_node_add(scene, parent, &init);
}

uint32_t weft_occluder_add_internal(weft_scene *scene, uint32_t parent)
{
    return add(scene, parent, (weft_node_init){.class = &internal_class});
}

static bool check_occluder(const weft_occluder_desc *desc)
{
    if (!desc->points && !desc->point_count && desc->size.x > 0 && desc->size.y > 0)
        return weft_check_vec2(desc->size, "a size");
    if (!desc->points || desc->point_count < 3 || desc->point_count > WEFT_MAX_OCCLUDER_POINTS)
        return weft_fail(WEFT_ERROR_ARGUMENT, "an occluder needs a size, or from 3 to %d points",
                         WEFT_MAX_OCCLUDER_POINTS);
    for (size_t i = 0; i < desc->point_count; i++) {
        if (!(fabsf(desc->points[i].x) + fabsf(desc->points[i].y) < 1e9f))
            return weft_fail(WEFT_ERROR_ARGUMENT, "point %zu must be finite, and below 1e9", i);
    }
    return true;
}

weft_node weft_occluder_create(weft_node parent, const weft_occluder_desc *desc)
{
    desc = desc ? desc : &(const weft_occluder_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    const weft_node_init init = {&occluder_class, .name = desc->name, .position = desc->position};
    const uint32_t node =
        scene && check_occluder(desc) ? add(scene, weft_node_index(parent), init) : 0;
    if (!node)
        return (weft_node){0};
    const weft_vec2 box[] = {{0, 0}, {desc->size.x, 0}, desc->size, {0, desc->size.y}};
    if (!weft_quads_add_polygon(weft_occluder_quads(scene, node), desc->points ? desc->points : box,
                                desc->points ? (uint32_t)desc->point_count : 4)) {
        weft_node_remove(scene, node);
        return (weft_node){0};
    }
    weft_occluder_changed(scene, node);
    return weft_node_handle(scene, node);
}

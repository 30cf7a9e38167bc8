/* Tessellates a fill. Contours that cross are relinked into loops that only touch. The loops that
 * separate inside from outside get a fringe, and the area that they enclose is triangulated. */
#include "tessellation.h"

#include <stdlib.h>

enum {
    THIN_LOOP = 4, /* pixels of mean thickness */
    MAX_MEASURED_EDGES = 128
};

/* A ring is convex if all its corners bend the same way, and it winds only once. */
static bool is_convex(const weft_rings *rings)
{
    int lefts = 0, rights = 0, reversals = 0;
    float last_dx = 0;
    for (uint32_t i = 0; i < rings->count; i++) {
        const weft_ring_node *node = &rings->items[i];
        weft_dvec2 previous = rings->items[node->previous].at, next = rings->items[node->next].at;
        weft_vec2 edge = dvec2_delta(node->at, next);
        double bend = dvec2_orientation(previous, node->at, next);
        lefts += bend < 0;
        rights += bend > 0;
        reversals += edge.x * last_dx < 0;
        last_dx = edge.x != 0 ? edge.x : last_dx;
    }
    return !(lefts && rights) && reversals <= 2;
}

/* Measures the loop through `start`, and marks its nodes as done. */
static weft_loop measure_loop(weft_ring_node *nodes, uint32_t start)
{
    weft_loop loop = {.rightmost = start};
    weft_box box = WEFT_EMPTY_BOX;
    double area = 0;

    for (uint32_t i = start; !nodes[i].done; i = nodes[i].next) {
        weft_dvec2 at = nodes[i].at, next = nodes[nodes[i].next].at;
        nodes[i].done = true;
        area += dvec2_orientation(nodes[start].at, at, next) / 2;
        loop.perimeter += weft_vec2_length(dvec2_delta(at, next));
        loop.rightmost = at.x > nodes[loop.rightmost].at.x ? i : loop.rightmost;
        box = weft_box_union(box, vec2_box(dvec2_to_vec2(at)));
    }
    loop.right = nodes[loop.rightmost].at.x;
    loop.area = (float)area;
    loop.box = weft_box_rect(weft_box_pad(box, 0));
    return loop;
}

static int rightmost_first(const void *a, const void *b)
{
    const weft_loop *first = a, *second = b;
    double p = first->right, q = second->right;
    return p != q ? (p < q) - (p > q) : first->rightmost < second->rightmost ? -1 : 1;
}

/* Collects the loops that have a winding number of zero on one side. It skips the slivers that the
 * sweep's perturbation creates. */
static bool find_loops(weft_triangulator *triangulator, float pixel, bool convex)
{
    triangulator->loops.count = 0;
    for (uint32_t i = 0; i < triangulator->rings.count; i++) {
        int left = triangulator->rings.items[i].winding, right = left + 1;
        if (triangulator->rings.items[i].done || (left && right))
            continue;
        weft_loop loop = measure_loop(triangulator->rings.items, i);
        loop.is_hole = !convex && (loop.area > 0 ? right : left) == 0;
        if (fabsf(loop.area) > loop.perimeter * pixel / 256 &&
            !weft_array_push(&triangulator->loops, loop))
            return false;
    }
    if (triangulator->loops.count > 1)
        qsort(triangulator->loops.items, triangulator->loops.count, sizeof(weft_loop),
              rightmost_first);
    return true;
}

/* Orients the loop so that the inside is to the right of every edge, and clears `done` on its
 * nodes. */
static void orient(weft_ring_node *nodes, const weft_loop *loop)
{
    bool reverses = (loop->area > 0) == loop->is_hole;
    for (uint32_t i = loop->rightmost; nodes[i].done; i = nodes[i].next) {
        weft_ring_node node = nodes[i];
        nodes[i].previous = reverses ? node.next : node.previous;
        nodes[i].next = reverses ? node.previous : node.next;
        nodes[i].done = false;
    }
}

/* A loop that is thinner than a pixel is inset no further than its middle, and is drawn fainter to
 * match. */
static bool add_fringe(weft_ring_node *nodes, const weft_loop *loop, weft_pixel_scale pixel_scale,
                       weft_triangles *out)
{
    float thickness =
        fminf(4 * fabsf(loop->area) / loop->perimeter, fminf(loop->box.width, loop->box.height));
    float coverage = pixel_scale.aliased || loop->is_hole
                         ? 1
                         : fminf(thickness * pixel_scale.stretch.scale.x, 1);
    uint32_t i = loop->rightmost, first = out->vertices.count;
    do {
        weft_ring_node *node = &nodes[i];
        weft_vec2 fringe = weft_fringe(
            pixel_scale, vec2_left_perp(dvec2_delta(nodes[node->previous].at, node->at)),
            vec2_left_perp(dvec2_delta(node->at, nodes[node->next].at)));
        node->vertex = out->vertices.count;
        i = node->next;
        if (!weft_fringe_add(out, vec2_mul_add(dvec2_to_vec2(node->at), fringe, -coverage),
                             vec2_mul_add(dvec2_to_vec2(node->at), fringe, 2 - coverage),
                             coverage) ||
            !weft_fringe_join(out, pixel_scale, node->vertex,
                              i == loop->rightmost ? first : node->vertex + 2))
            return false;
    } while (i != loop->rightmost);
    return true;
}

/* Returns the thickness in pixels of the rectangle that has the loop's area and perimeter. */
static float mean_thickness(const weft_ring_node *nodes, const weft_loop *loop,
                            weft_pixel_scale pixel_scale, uint32_t *edge_count)
{
    float area = fabsf(loop->area) * pixel_scale.stretch.scale.x * pixel_scale.stretch.scale.y;
    float half = 0; /* of the perimeter */
    uint32_t i = loop->rightmost;
    do {
        weft_vec2 delta = dvec2_delta(nodes[i].at, nodes[nodes[i].next].at);
        half += weft_vec2_length(weft_to_pixels(pixel_scale, delta)) / 2;
        i = nodes[i].next;
        ++*edge_count;
    } while (i != loop->rightmost);
    return 2 * area / (half + sqrtf(weft_max(half * half - 4 * area, 0)));
}

/* Casts a ray inwards from the middle of the edge that starts at `edge`, and returns the multiple
 * of `direction`, or of its opposite, at which it leaves the loop. */
static float depth_behind(const weft_ring_node *nodes, uint32_t edge, weft_vec2 direction)
{
    weft_dvec2 from = nodes[edge].at, to = nodes[nodes[edge].next].at,
               middle = dvec2_lerp(from, to, 0.5);
    float inwards = vec2_cross(dvec2_delta(from, to), direction), depth = INFINITY;
    direction = weft_vec2_scale(direction, inwards < 0 ? -1 : 1);
    for (uint32_t i = nodes[edge].next; i != edge; i = nodes[i].next) {
        weft_vec2 a = dvec2_delta(middle, nodes[i].at),
                  b = dvec2_delta(middle, nodes[nodes[i].next].at);
        float a_side = vec2_cross(direction, a), b_side = vec2_cross(direction, b);
        if (a_side <= 0 && b_side > 0 && vec2_cross(a, b) > 0)
            depth = weft_min(vec2_cross(a, b) / (b_side - a_side), depth);
    }
    return depth;
}

/* Returns the loop's thickness behind an edge, in pixels, up to 1: at right angles to the edge, or
 * along `squashed`, which is a pixel long, if that is less. */
static float coverage_behind(const weft_ring_node *nodes, uint32_t edge,
                             weft_pixel_scale pixel_scale, weft_vec2 squashed)
{
    weft_vec2 delta =
        weft_to_pixels(pixel_scale, dvec2_delta(nodes[edge].at, nodes[nodes[edge].next].at));
    weft_vec2 normal = weft_from_pixels(pixel_scale, vec2_left_perp(vec2_unit(delta)));
    float own = fabsf(weft_vec2_dot(delta, weft_to_pixels(pixel_scale, squashed)));
    float depth = weft_min(depth_behind(nodes, edge, normal),
                           weft_max(depth_behind(nodes, edge, squashed), own));
    return weft_min(depth, 1);
}

/* The same as add_fringe(), under unequal scale or skew. A thin loop is measured at each of its
 * edges, unless it has too many. */
static bool add_stretched_fringe(weft_ring_node *nodes, const weft_loop *loop,
                                 weft_pixel_scale pixel_scale, weft_triangles *out)
{
    uint32_t i = loop->rightmost, first = out->vertices.count, edge_count = 0;
    float mean = loop->is_hole ? INFINITY : mean_thickness(nodes, loop, pixel_scale, &edge_count);
    bool measures = mean < THIN_LOOP && edge_count <= MAX_MEASURED_EDGES;
    weft_vec2 minor = weft_principal_axes_of(pixel_scale).minor;
    weft_vec2 squashed = weft_vec2_scale(minor, 1 / weft_vec2_dot(minor, minor));
    float coverage = measures ? coverage_behind(nodes, nodes[i].previous, pixel_scale, squashed)
                              : weft_min(mean, 1);
    do {
        weft_ring_node *node = &nodes[i];
        const weft_fringe_edge edges[2] = {
            {dvec2_delta(nodes[node->previous].at, node->at), coverage},
            {dvec2_delta(node->at, nodes[node->next].at),
             measures ? coverage_behind(nodes, i, pixel_scale, squashed) : coverage}};
        uint32_t pair = out->vertices.count;
        coverage = edges[1].coverage;
        i = node->next;
        if (!weft_fringe_corner(out, pixel_scale, dvec2_to_vec2(node->at), edges, true) ||
            !weft_fringe_join(out, pixel_scale, out->vertices.count - 2,
                              i == loop->rightmost ? first : out->vertices.count))
            return false;
        node->vertex = coverage > edges[0].coverage ? out->vertices.count - 2 : pair;
    } while (i != loop->rightmost);
    return true;
}

/* Triangulates as a strip, which makes fewer slivers than a fan. */
static bool fill_convex(const weft_ring_node *nodes, weft_triangles *out)
{
    uint32_t ahead = 0, behind = nodes[0].previous;
    for (bool forwards = true; nodes[ahead].next != behind; forwards = !forwards) {
        uint32_t third = forwards ? nodes[ahead].next : nodes[behind].previous;
        if (!weft_triangles_add(out, nodes[behind].vertex, nodes[ahead].vertex,
                                nodes[third].vertex))
            return false;
        *(forwards ? &ahead : &behind) = third;
    }
    return true;
}

static bool add_rings(weft_rings *rings, const weft_contours *contours)
{
    rings->count = 0;
    for (uint32_t i = 0; i < contours->list.count; i++) {
        const weft_contour *contour = &contours->list.items[i];
        if (!weft_rings_add(rings, contours->points.items + contour->first, contour->count))
            return false;
    }
    return true;
}

static bool fill_concave(weft_triangulator *triangulator, weft_triangles *out)
{
    bool ok = weft_rings_join_holes(triangulator) && weft_rings_assign_leaves(triangulator, 0);
    for (uint32_t i = 0; ok && i < triangulator->loops.count; i++) {
        const weft_loop *loop = &triangulator->loops.items[i];
        ok = loop->is_hole || weft_rings_clip_ears(triangulator, loop->rightmost, out);
    }
    return ok;
}

bool weft_check_crossings(weft_triangulator *triangulator, const weft_contours *contours,
                          float scale)
{
    return add_rings(&triangulator->rings, contours) &&
           weft_rings_split_crossings(triangulator, 1 / scale, WEFT_MAX_CROSSINGS);
}

bool weft_fill(weft_triangulator *triangulator, const weft_contours *contours,
               weft_pixel_scale pixel_scale, weft_triangles *out)
{
    weft_rings *rings = &triangulator->rings;
    bool ok = add_rings(rings, contours);
    bool convex = ok && contours->list.count == 1 && is_convex(rings);
    float pixel = 1 / weft_stretch_largest(pixel_scale.stretch);
    /* The limit is doubled, since curves can cross more often here than at the scale at which they
     * were checked. */
    ok = ok &&
         (convex || weft_rings_split_crossings(triangulator, pixel, 2 * WEFT_MAX_CROSSINGS)) &&
         find_loops(triangulator, pixel, convex);
    for (uint32_t i = 0; ok && i < triangulator->loops.count; i++) {
        const weft_loop *loop = &triangulator->loops.items[i];
        orient(rings->items, loop);
        ok = pixel_scale.aliased || weft_stretch_is_uniform(pixel_scale.stretch)
                 ? add_fringe(rings->items, loop, pixel_scale, out)
                 : add_stretched_fringe(rings->items, loop, pixel_scale, out);
    }
    if (!ok || !triangulator->loops.count)
        return ok;
    return convex ? fill_convex(rings->items, out) : fill_concave(triangulator, out);
}

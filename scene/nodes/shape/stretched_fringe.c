/* The fringe under unequal scale or skew. A stretch makes corners sharp, and makes one edge of a
 * figure thin while the next stays thick. So each edge has its own coverage here, and keeps the
 * full width of its fringe up to a corner, however sharp that is. Offsets are worked out in pixels.
 */
#include "tessellation.h"

static const float sharp_cosine = -0.25f; /* of a turn that is too sharp for a whole miter */
static const float faint_coverage = 0.6f; /* below this, fringes that overlap add up rightly */

weft_principal_axes weft_principal_axes_of(weft_pixel_scale pixel_scale)
{
    weft_stretch stretch = pixel_scale.stretch;
    float x = stretch.scale.x, y = stretch.scale.y, shear = stretch.shear;
    float radians = atan2f(2 * x * shear, x * x - y * y - shear * shear) / 2;
    weft_vec2 major = {cosf(radians), sinf(radians)};
    return (weft_principal_axes){
        weft_vec2_scale(major, weft_stretch_largest(stretch)),
        weft_vec2_scale(vec2_left_perp(major), weft_stretch_smallest(stretch))};
}

/* An edge, as seen from one of its corners. */
typedef struct arm {
    weft_vec2 along, normal; /* away from the corner, and outwards */
    float room;              /* how far the corner's vertices may move along it */
    float coverage;
} arm;

static arm arm_of(weft_pixel_scale pixel_scale, weft_fringe_edge edge, float away)
{
    weft_vec2 delta = weft_to_pixels(pixel_scale, edge.delta), direction = vec2_unit(delta);
    return (arm){weft_vec2_scale(direction, away), vec2_left_perp(direction),
                 weft_vec2_length(delta) / 2, edge.coverage};
}

/* Returns the corner's inner (`side` is -1) or outer (1) vertex on the `own` edge, as an offset.
 * `sine` is that of the turn, and is positive if the corner is convex. The vertex is where the
 * two offset edges meet, unless that is too far along them, or too far beyond the corner. */
static weft_vec2 corner_offset(const arm *own, const arm *other, float sine, float side,
                               bool aliased)
{
    /* An edge that is thinner than a pixel is moved out until it is a pixel thick. */
    float distance = (1 - own->coverage + (aliased ? 0 : side)) / 2;
    float cosine = weft_vec2_dot(own->normal, other->normal);
    float step = (own->coverage - other->coverage) / 2;
    float along = -distance * sine / weft_max(1 + cosine, sine * sine / 2 + 1e-12f) -
                  step * sine / weft_max(sine * sine, 0.25f);
    bool overlaps = side > 0 && weft_max(own->coverage, other->coverage) < faint_coverage;
    float room = overlaps ? 0.5f : weft_max(own->room, 0.5f);
    along = weft_clamp(along, cosine < sharp_cosine ? -fabsf(distance) : -1.5f, room);
    /* A step in coverage is spread over the start of the thicker edge. */
    if (step > 0 && !aliased && side < 0)
        along = weft_max(along, weft_min(step / own->coverage, own->room));
    return vec2_mul_add(weft_vec2_scale(own->normal, distance), own->along, along);
}

static bool is_close(weft_vec2 a, weft_vec2 b)
{
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) < 1.0f / 64;
}

bool weft_fringe_corner(weft_triangles *out, weft_pixel_scale pixel_scale, weft_vec2 at,
                        const weft_fringe_edge edges[2], bool has_one_inner_vertex)
{
    const arm arms[2] = {arm_of(pixel_scale, edges[0], -1), arm_of(pixel_scale, edges[1], 1)};
    float sine = vec2_cross(arms[0].normal, arms[1].normal);
    weft_vec2 inner[2], outer[2];
    for (int i = 0; i < 2; i++) {
        inner[i] = corner_offset(&arms[i], &arms[!i], sine, -1, pixel_scale.aliased);
        outer[i] = corner_offset(&arms[i], &arms[!i], sine, 1, pixel_scale.aliased);
    }
    if (has_one_inner_vertex)
        inner[0] = inner[1] = weft_vec2_lerp(inner[0], inner[1], 0.5f);
    bool is_one_pair = is_close(inner[0], inner[1]) && is_close(outer[0], outer[1]) &&
                       fabsf(edges[0].coverage - edges[1].coverage) < 1.0f / 256;
    uint32_t first = out->vertices.count;
    for (int i = 0; i < 2 - is_one_pair; i++) {
        if (!weft_fringe_add(out, weft_vec2_add(at, weft_from_pixels(pixel_scale, inner[i])),
                             weft_vec2_add(at, weft_from_pixels(pixel_scale, outer[i])),
                             pixel_scale.aliased ? 1 : edges[i].coverage))
            return false;
    }
    return weft_fringe_join(out, pixel_scale, first, out->vertices.count - 2);
}

/* Whether the points are too close for the edge between them to have a reliable direction. */
static bool coincide(weft_vec2 a, weft_vec2 b)
{
    return fabsf(a.x - b.x) <= fabsf(a.x) * 0x1p-21f && fabsf(a.y - b.y) <= fabsf(a.y) * 0x1p-21f;
}

/* Adds the fringe round a clockwise ring, and gives each point its vertices. A run of points that
 * coincide is one corner. */
static bool add_ring(weft_triangles *out, weft_pixel_scale pixel_scale, weft_strip_point *ring,
                     uint32_t count)
{
    uint32_t start = 0, first = out->vertices.count;
    while (start < count && coincide(ring[start].at, ring[(start + count - 1) % count].at))
        start++;
    for (uint32_t i = start, end = i; i < start + count; i = end) {
        for (end++;
             end < start + count && coincide(ring[end % count].at, ring[(end - 1) % count].at);)
            end++;
        const weft_strip_point *point = &ring[i % count], *next = &ring[end % count];
        const weft_fringe_edge edges[2] = {
            {weft_vec2_subtract(point->at, ring[(i + count - 1) % count].at), point->coverage},
            {weft_vec2_subtract(next->at, ring[(end - 1) % count].at), next->coverage}};
        uint32_t pair = out->vertices.count;
        if (!weft_fringe_corner(out, pixel_scale, point->at, edges, false) ||
            !weft_fringe_join(out, pixel_scale, out->vertices.count - 2,
                              end < start + count ? out->vertices.count : first))
            return false;
        for (uint32_t k = i; k < end; k++)
            ring[k % count].vertices[0] = ring[k % count].vertices[1] = pair;
        ring[(end - 1) % count].vertices[1] = out->vertices.count - 2;
    }
    return true;
}

/* Triangulates between the inner vertices of a ring that goes out along one side of a strip, and
 * comes back along the other. */
static bool add_interior(weft_triangles *out, const weft_strip_point *ring, uint32_t count)
{
    uint32_t last[2] = {ring[0].vertices[0], ring[count - 1].vertices[1]};
    for (uint32_t i = 0; i < count / 2; i++) {
        const uint32_t *left = ring[i].vertices, *right = ring[count - 1 - i].vertices;
        const uint32_t in_order[4] = {left[0], right[1], left[1], right[0]};
        for (int k = 0; k < 4; k++) {
            uint32_t vertex = in_order[k];
            if (vertex != last[0] && vertex != last[1] && last[0] != last[1] &&
                !weft_triangles_add(out, last[0], last[1], vertex))
                return false;
            last[k % 2] = vertex;
        }
    }
    return true;
}

bool weft_strip_tessellate(weft_strip *strip, bool closed, weft_pixel_scale pixel_scale,
                           weft_triangles *out)
{
    uint32_t count = strip->sides[0].count;
    if (!count)
        return true;
    if (!weft_array_make_room(&strip->sides[0], count))
        return false;
    weft_strip_point *ring = strip->sides[0].items;
    for (uint32_t i = 0; i < count; i++) {
        ring[count + i] = strip->sides[1].items[count - 1 - i];
        ring[count + i].coverage = ring[i ? count - i : count - 1].coverage;
    }
    return (closed ? add_ring(out, pixel_scale, ring, count) &&
                         add_ring(out, pixel_scale, ring + count, count)
                   : add_ring(out, pixel_scale, ring, 2 * count)) &&
           add_interior(out, ring, 2 * count);
}

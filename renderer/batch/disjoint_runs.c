/* Finds the disjoint runs of a draw, by bounding boxes first and by separating edges second. */
#include "disjoint_runs.h"

#include "renderer/queue/groups.h"

enum {
    MAX_RUN_PRIMITIVES = 128 /* bounds the overlap tests for each primitive */
};

typedef struct primitive {
    weft_box box;        /* padded by the margin */
    weft_vec2 points[4]; /* in order around it; a triangle repeats its last */
    float margin;        /* how far snapping can move a point */
} primitive;

typedef struct splitter {
    weft_indices *runs;
    float quad_margin, mesh_margin;
    weft_box box; /* around the open run */
    uint32_t count;
    primitive primitives[MAX_RUN_PRIMITIVES];
} splitter;

static bool same_point(weft_vec2 a, weft_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static double taxicab_distance(weft_vec2 a, weft_vec2 b)
{
    return fabs((double)a.x - (double)b.x) + fabs((double)a.y - (double)b.y);
}

/* The side of the line from `a` to `b` that `p` is on, as 1 or -1. It is 0 if moving each of the
 * three points by up to `error` could change the answer. */
static int orientation(weft_vec2 a, weft_vec2 b, weft_vec2 p, double error)
{
    double cross = ((double)b.x - (double)a.x) * ((double)p.y - (double)a.y) -
                   ((double)b.y - (double)a.y) * ((double)p.x - (double)a.x);
    double perimeter = taxicab_distance(a, b) + taxicab_distance(b, p) + taxicab_distance(p, a);
    double bound = error * (perimeter + 8 * error);
    return (cross > bound) - (cross < -bound);
}

/* The side of edge `edge` of `owner` that all of `shape` is on, or 0. A point that the edge shares
 * is snapped along with it, and so stays on the line. */
static int side_of_edge(const primitive *owner, int edge, const primitive *shape, double error)
{
    weft_vec2 a = owner->points[edge], b = owner->points[(edge + 1) % 4];
    int side = 0;
    for (int i = 0; i < 4; i++) {
        weft_vec2 p = shape->points[i];
        if (shape->margin == owner->margin && (same_point(p, a) || same_point(p, b)))
            continue;
        int found = orientation(a, b, p, error);
        if (!found || found == -side)
            return 0;
        side = found;
    }
    return side;
}

static bool has_separating_edge(const primitive *owner, const primitive *other, double error)
{
    for (int edge = 0; edge < 4; edge++) {
        int side = side_of_edge(owner, edge, other, error);
        if (side && side_of_edge(owner, edge, owner, error) == -side)
            return true;
    }
    return false;
}

static bool may_overlap(const primitive *a, const primitive *b)
{
    if (!weft_box_overlaps(a->box, weft_box_query(b->box)))
        return false;
    /* Far from the origin, the vertex shader's own rounding adds to the margin. */
    weft_rect around = weft_box_rect(weft_box_union(a->box, b->box));
    float reach = weft_max(fabsf(around.x) + around.width, fabsf(around.y) + around.height);
    double error = (double)(weft_max(a->margin, b->margin) + reach * 0x1p-20f);
    return !has_separating_edge(a, b, error) && !has_separating_edge(b, a, error);
}

static bool fits_open_run(const splitter *s, const primitive *next)
{
    if (s->count == MAX_RUN_PRIMITIVES)
        return false;
    if (!weft_box_overlaps(s->box, weft_box_query(next->box)))
        return true;
    for (uint32_t i = s->count; i-- > 0;) {
        if (may_overlap(&s->primitives[i], next))
            return false;
    }
    return true;
}

static bool open_run(splitter *s)
{
    s->box = WEFT_EMPTY_BOX;
    s->count = 0;
    return weft_array_push(s->runs, 0);
}

static bool add_primitive(splitter *s, primitive next, uint32_t index_count)
{
    /* One that has collapsed draws nothing. A hidden sprite is such a quad. */
    const weft_vec2 *p = next.points;
    if (!same_point(p[0], p[1]) || !same_point(p[2], p[3])) {
        next.box = weft_box_pad(weft_box_around(f32x4_load(p), f32x4_load(p + 2)), next.margin);
        if (!fits_open_run(s, &next) && !open_run(s))
            return false;
        s->box = weft_box_union(s->box, next.box);
        s->primitives[s->count++] = next;
    }
    *weft_array_last(s->runs) += index_count;
    return true;
}

static bool add_triangle(splitter *s, weft_vec2 a, weft_vec2 b, weft_vec2 c, float margin)
{
    return add_primitive(s, (primitive){.points = {a, b, c, c}, .margin = margin}, 3);
}

/* A quad is one primitive, unless it is folded so that its triangles cover each other. */
static bool add_quad(splitter *s, const weft_packed_quad *quad)
{
    weft_vec2 p[4];
    memcpy(p, quad->corners, sizeof p);
    if (orientation(p[1], p[2], p[0], 0) * orientation(p[1], p[2], p[3], 0) > 0)
        return add_triangle(s, p[0], p[1], p[2], s->quad_margin) &&
               add_triangle(s, p[3], p[2], p[1], s->quad_margin);
    return add_primitive(
        s, (primitive){.points = {p[0], p[1], p[3], p[2]}, .margin = s->quad_margin}, 6);
}

static bool add_quads(splitter *s, const weft_packed_quad *quads, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!add_quad(s, &quads[i]))
            return false;
    }
    return true;
}

static weft_vec2 position_of(const weft_gpu_vertex *vertex)
{
    return (weft_vec2){vertex->x, vertex->y};
}

static bool add_deferred_quads(splitter *s, const weft_queue *queue, weft_span span)
{
    const weft_deferred_quads *deferred = weft_queue_deferred_at(queue, span.first);
    const uint32_t *sources = deferred->sources + (span.first - deferred->first);
    for (uint32_t i = 0; i < span.count; i++) {
        weft_gpu_vertex v[4];
        deferred->write_vertices(deferred->owner, sources + i, 1, v, span.tag);
        weft_packed_quad quad = {
            .corners = {v[0].x, v[0].y, v[1].x, v[1].y, v[2].x, v[2].y, v[3].x, v[3].y}};
        if (!add_quad(s, &quad))
            return false;
    }
    return true;
}

static bool add_mesh(splitter *s, const weft_queue *queue, const weft_mesh *mesh)
{
    const weft_gpu_vertex *vertices = queue->vertices.items + mesh->first_vertex;
    const uint16_t *index = queue->indices.items + mesh->first_index;
    for (const uint16_t *end = index + mesh->index_count; index < end; index += 3) {
        if (!add_triangle(s, position_of(&vertices[index[0]]), position_of(&vertices[index[1]]),
                          position_of(&vertices[index[2]]), s->mesh_margin))
            return false;
    }
    return true;
}

static bool begin(splitter *s, weft_indices *runs, weft_scope scope)
{
    weft_scope_set_view(&scope, scope.view); /* a quad buffer's view is not that of its margin */
    s->runs = runs;
    s->quad_margin = scope.margin;
    s->mesh_margin = weft_snap_margin(scope.view);
    runs->count = 0;
    return open_run(s);
}

bool weft_split_step(weft_indices *runs, const weft_scope *scope, const weft_queue *queue,
                     const weft_plan *plan, const weft_step *step)
{
    splitter s;
    bool ok = begin(&s, runs, *scope);
    const weft_span *span = plan->spans.items + step->first_span;
    for (uint32_t vertices = 0; ok && vertices < step->vertex_count; span++) {
        const weft_mesh *mesh = span->count ? NULL : &queue->meshes.items[span->first];
        vertices += mesh ? mesh->vertex_count : 4u * span->count;
        if (mesh)
            ok = add_mesh(&s, queue, mesh);
        else if (span->is_deferred)
            ok = add_deferred_quads(&s, queue, *span);
        else
            ok = add_quads(&s, queue->quads.items + span->first, span->count);
    }
    return ok;
}

bool weft_split_quads(weft_indices *runs, const weft_scope *scope, const weft_packed_quad *quads,
                      uint32_t count)
{
    splitter s;
    return begin(&s, runs, *scope) && add_quads(&s, quads, count);
}

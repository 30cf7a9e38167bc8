/* Finds the disjoint runs of a draw, by bounding boxes first and by separating edges second. */
#include "disjoint_runs.h"

enum {
    MAX_RUN_PRIMITIVES = 128 /* bounds the overlap tests for each primitive */
};

typedef struct primitive {
    weft_box box;        /* padded by the margin */
    weft_vec2 points[4]; /* in order around it; a triangle repeats its last */
    float margin;        /* how far snapping can move a point */
    uint32_t row;        /* see weft_placement */
} primitive;

typedef struct splitter {
    weft_indices *runs;
    const weft_scope *scope;
    primitive next; /* with the margin and the row of the piece that is being added */
    weft_box box;   /* around the open run */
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
 * is placed and snapped along with it, and so stays on the line. */
static int side_of_edge(const primitive *owner, int edge, const primitive *shape, double error)
{
    weft_vec2 a = owner->points[edge], b = owner->points[(edge + 1) % 4];
    int side = 0;
    for (int i = 0; i < 4; i++) {
        weft_vec2 p = shape->points[i];
        if (shape->margin == owner->margin && shape->row == owner->row &&
            (same_point(p, a) || same_point(p, b)))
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

static bool add_primitive(splitter *s, const weft_vec2 points[4], uint32_t index_count)
{
    primitive next = s->next;
    memcpy(next.points, points, sizeof next.points);
    /* One that has collapsed draws nothing. A blank entry is such a quad. */
    const weft_vec2 *p = next.points;
    if (!same_point(p[0], p[1]) || !same_point(p[2], p[3]) || !isfinite(next.margin)) {
        next.box = weft_box_pad(weft_box_around(f32x4_load(p), f32x4_load(p + 2)), next.margin);
        if (!fits_open_run(s, &next) && !open_run(s))
            return false;
        s->box = weft_box_union(s->box, next.box);
        s->primitives[s->count++] = next;
    }
    *weft_array_last(s->runs) += index_count;
    return true;
}

static bool add_triangle(splitter *s, weft_vec2 a, weft_vec2 b, weft_vec2 c)
{
    return add_primitive(s, (const weft_vec2[]){a, b, c, c}, 3);
}

/* A quad is one primitive, unless it is folded so that its triangles cover each other. */
static bool add_quad(splitter *s, const weft_vec2 p[4])
{
    if (orientation(p[1], p[2], p[0], 0) * orientation(p[1], p[2], p[3], 0) > 0)
        return add_triangle(s, p[0], p[1], p[2]) && add_triangle(s, p[3], p[2], p[1]);
    return add_primitive(s, (const weft_vec2[]){p[0], p[1], p[3], p[2]}, 6);
}

static weft_vec2 corner_of(const weft_piece *piece, weft_affine transform, uint32_t vertex)
{
    return weft_affine_apply(transform,
                             (weft_vec2){piece->vertices[vertex].x, piece->vertices[vertex].y});
}

static bool add_piece(splitter *s, const weft_queue *queue, const weft_piece *piece)
{
    weft_placement placement = weft_piece_placement(queue, piece, s->scope);
    weft_affine m = placement.transform;
    s->next.margin = placement.margin;
    s->next.row = placement.row;
    if (piece->is_quad)
        return add_quad(s, (const weft_vec2[]){corner_of(piece, m, 0), corner_of(piece, m, 1),
                                               corner_of(piece, m, 2), corner_of(piece, m, 3)});
    for (const uint16_t *index = piece->indices; index < piece->indices + piece->index_count;
         index += 3) {
        if (!add_triangle(s, corner_of(piece, m, index[0]), corner_of(piece, m, index[1]),
                          corner_of(piece, m, index[2])))
            return false;
    }
    return true;
}

static bool add_pieces(splitter *s, weft_piece_reader reader)
{
    weft_piece piece;
    while (weft_piece_read(&reader, &piece)) {
        if (!add_piece(s, reader.queue, &piece))
            return false;
    }
    return true;
}

static bool begin(splitter *s, weft_indices *runs, const weft_scope *scope)
{
    s->runs = runs;
    s->scope = scope;
    s->next = (primitive){0};
    runs->count = 0;
    return open_run(s);
}

bool weft_split_step(weft_indices *runs, const weft_scope *scope, const weft_queue *queue,
                     const weft_plan *plan, const weft_step *step)
{
    splitter s;
    bool ok = begin(&s, runs, scope);
    for (uint32_t i = 0; ok && i < step->span_count; i++)
        ok = add_pieces(&s, weft_pieces_of(queue, &plan->spans.items[step->first_span + i]));
    return ok;
}

bool weft_split_pieces(weft_indices *runs, const weft_scope *scope, weft_piece_reader reader)
{
    splitter s;
    return begin(&s, runs, scope) && add_pieces(&s, reader);
}

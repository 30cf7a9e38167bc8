/* Uncrosses rings by a sweep from the top, after Bentley and Ottmann. Two neighbours of the front
 * cross if their whole edges say that they end in the other order. Since no rounded point decides
 * that, a pair changes places at most once, and the sweep ends whatever the input. */
#include "rings.h"

#include "engine/base/failure.h"

#include <weft/random.h>

/* Corners are moved by less than the rasteriser or a float can tell, so that edges which only
 * touch, or lie along each other, either cross or miss, and none is level. Crossings are moved by
 * far less again, or those of one edge would be in a line, and rounding would say which side of a
 * slit or an ear they are on. */
static const double corner_jiggle = 1, crossing_jiggle = 0x1p-22;

static double jiggled(double value, double strength, float pixel, weft_random *dice)
{
    double share = (double)(weft_random_bits(dice) >> 11) * 0x1p-53 - 0.5;
    return value + strength * share * fmax(pixel / 4096, fabs(value) * 0x1p-30);
}

static void jiggle(weft_fine *at, double strength, float pixel, weft_random *dice)
{
    at->x = jiggled(at->x, strength, pixel, dice);
    at->y = jiggled(at->y, strength, pixel, dice);
}

static bool push_crossing(weft_triangulator *work, weft_crossing crossing)
{
    if (!weft_array_make_room(&work->crossings, 1))
        return false;
    weft_crossing *heap = work->crossings.items;
    uint32_t hole = work->crossings.count++;
    for (; hole && heap[(hole - 1) / 2].at.y > crossing.at.y; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = crossing;
    return true;
}

static weft_crossing pop_crossing(weft_triangulator *work)
{
    weft_crossing *heap = work->crossings.items;
    const uint32_t count = --work->crossings.count;
    weft_crossing first = heap[0], last = heap[count];
    uint32_t hole = 0;
    for (uint32_t child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && heap[child + 1].at.y < heap[child].at.y;
        if (heap[child].at.y >= last.at.y)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return first;
}

/* Notes where two new neighbours will cross, if they do: never below the end of either. */
static bool watch(weft_triangulator *work, uint32_t left, uint32_t right)
{
    if (left == WEFT_NO_EDGE || right == WEFT_NO_EDGE)
        return true;
    const weft_strand *a = &work->front.strands.items[left], *b = &work->front.strands.items[right];
    bool left_ends_first = a->bottom.y != b->bottom.y ? a->bottom.y < b->bottom.y : left < right;
    const weft_strand *shorter = left_ends_first ? a : b, *longer = left_ends_first ? b : a;
    double before = weft_strand_side(longer, shorter->top);
    double after = weft_strand_side(longer, shorter->bottom);
    if (left_ends_first ? after >= 0 : after <= 0)
        return true;
    double share = before * after < 0 ? before / (before - after) : 0;
    weft_fine at = fine_mix(shorter->top, shorter->bottom, share);
    at.y = fmin(at.y, shorter->bottom.y);
    return push_crossing(work, (weft_crossing){at, left, right});
}

static bool watch_both_sides(weft_triangulator *work, uint32_t edge)
{
    return watch(work, weft_front_left_of(&work->front, edge), edge) &&
           watch(work, edge, weft_front_right_of(&work->front, edge));
}

static int winding_past(const weft_strand *strand)
{
    return strand->winding + (strand->descends ? -1 : 1);
}

/* Links the strand's next piece, from its loose end down to the node. */
static void extend(weft_ring_node *nodes, const weft_strand *strand, uint32_t node)
{
    uint32_t from = strand->descends ? strand->loose_end : node;
    weft_ring_link(nodes, from, strand->descends ? node : strand->loose_end);
    nodes[from].winding = strand->descends ? winding_past(strand) : strand->winding;
}

/* What arrives along either edge leaves along the other, each through a node of its own. */
static bool cross(weft_triangulator *work, weft_crossing crossing)
{
    weft_front *front = &work->front;
    weft_strand *a = &front->strands.items[crossing.left];
    weft_strand *b = &front->strands.items[crossing.right];
    if (!a->slot || weft_front_right_of(front, crossing.left) != crossing.right)
        return true;
    const uint32_t first = work->rings.count, second = first + 1, left_slot = a->slot;
    jiggle(&crossing.at, crossing_jiggle, work->pixel, &(weft_random){first});
    for (int i = 0; i < 2; i++) {
        if (!weft_array_push(&work->rings, (weft_ring_node){.at = crossing.at}))
            return false;
    }
    bool are_opposed = a->descends != b->descends;
    extend(work->rings.items, a, first);
    extend(work->rings.items, b, are_opposed ? first : second);
    a->loose_end = second;
    b->loose_end = are_opposed ? second : first;
    b->winding = a->winding;
    a->winding = winding_past(b);
    weft_front_seat(front, crossing.left, b->slot);
    weft_front_seat(front, crossing.right, left_slot);
    return watch(work, weft_front_left_of(front, crossing.right), crossing.right) &&
           watch(work, crossing.left, weft_front_right_of(front, crossing.left));
}

static void start_strand(weft_triangulator *work, uint32_t edge, uint32_t node)
{
    const weft_ring_node *nodes = work->rings.items;
    bool descends = edge == node;
    weft_fine bottom = nodes[descends ? nodes[node].next : edge].at;
    work->front.strands.items[edge] =
        (weft_strand){nodes[node].at, bottom, .loose_end = node, .descends = descends};
}

static void take_winding_from_left(weft_front *front, uint32_t edge)
{
    uint32_t left = weft_front_left_of(front, edge);
    weft_strand *strands = front->strands.items;
    strands[edge].winding = left == WEFT_NO_EDGE ? 0 : winding_past(&strands[left]);
}

static bool pass_peak(weft_triangulator *work, uint32_t node, uint32_t arriving)
{
    weft_front *front = &work->front;
    start_strand(work, node, node);
    start_strand(work, arriving, node);
    weft_front_insert(front, node);
    weft_front_insert(front, arriving);
    bool leaves_on_left = weft_front_right_of(front, node) == arriving;
    take_winding_from_left(front, leaves_on_left ? node : arriving);
    take_winding_from_left(front, leaves_on_left ? arriving : node);
    return watch_both_sides(work, node) && watch_both_sides(work, arriving);
}

static bool pass_slope(weft_triangulator *work, uint32_t node, uint32_t above, uint32_t below)
{
    weft_strand *strands = work->front.strands.items;
    start_strand(work, below, node);
    extend(work->rings.items, &strands[above], node);
    strands[below].winding = strands[above].winding;
    weft_front_seat(&work->front, below, strands[above].slot);
    strands[above].slot = 0;
    return watch_both_sides(work, below);
}

static bool end_strand(weft_triangulator *work, uint32_t edge, uint32_t node)
{
    weft_front *front = &work->front;
    uint32_t left = weft_front_left_of(front, edge), right = weft_front_right_of(front, edge);
    extend(work->rings.items, &front->strands.items[edge], node);
    weft_front_remove(front, edge);
    return watch(work, left, right);
}

/* A node keeps the links that it was given until the front reaches it. */
static bool pass(weft_triangulator *work, uint32_t node)
{
    const uint32_t arriving = work->rings.items[node].previous;
    const weft_strand *strands = work->front.strands.items;
    if (strands[arriving].slot && strands[node].slot)
        return end_strand(work, arriving, node) && end_strand(work, node, node);
    if (strands[arriving].slot)
        return pass_slope(work, node, arriving, node);
    if (strands[node].slot)
        return pass_slope(work, node, node, arriving);
    return pass_peak(work, node, arriving);
}

static bool order_from_the_top(weft_triangulator *work)
{
    weft_random dice = {1};
    if (!weft_array_reserve(&work->order, work->rings.count))
        return false;
    work->order.count = work->rings.count;
    for (uint32_t i = 0; i < work->rings.count; i++) {
        weft_fine *at = &work->rings.items[i].at;
        jiggle(at, corner_jiggle, work->pixel, &dice);
        work->order.items[i] = (weft_sort_pair){weft_double_key(at->y), i};
    }
    return weft_sort(&work->order, &work->spare_order);
}

bool weft_rings_split_crossings(weft_triangulator *work, float pixel, uint32_t most)
{
    const uint32_t corners = work->rings.count;
    work->pixel = pixel;
    work->crossings.count = 0;
    bool ok = order_from_the_top(work) && weft_front_reset(&work->front, corners);
    for (uint32_t i = 0; ok && i < corners;) {
        uint32_t node = work->order.items[i].value;
        if (work->crossings.count && work->crossings.items->at.y <= work->rings.items[node].at.y) {
            ok = cross(work, pop_crossing(work));
        } else {
            ok = pass(work, node);
            i++;
        }
        if (work->rings.count > corners + 2 * most)
            return weft_fail(WEFT_ERROR_LIMIT,
                             "a filled shape's edges may cross at most %d times; split it",
                             WEFT_MAX_CROSSINGS);
    }
    return ok;
}

/* Removes the crossings from rings with a Bentley-Ottmann sweep from the top. Two neighbouring
 * edges cross if their end points are in the opposite order. No rounded intersection takes part in
 * that decision, so a pair swaps at most once, and the sweep terminates on any input. */
#include "triangulator.h"

#include "engine/base/failure.h"

#include <weft/random.h>

/* Corners are perturbed by less than the rasteriser or a float can resolve, so that edges which
 * touch or overlap either cross or miss, and none is horizontal. Crossings are perturbed by far
 * less again. Otherwise those of one edge would be collinear, and rounding would decide which side
 * of a bridge or an ear they are on. */
static const double corner_perturbation = 1, crossing_perturbation = 0x1p-22;

static double perturbed(double value, double strength, float pixel, weft_random *random)
{
    double fraction = (double)(weft_random_bits(random) >> 11) * 0x1p-53 - 0.5;
    return value + strength * fraction * fmax(pixel / 4096, fabs(value) * 0x1p-30);
}

static void perturb(weft_dvec2 *at, double strength, float pixel, weft_random *random)
{
    at->x = perturbed(at->x, strength, pixel, random);
    at->y = perturbed(at->y, strength, pixel, random);
}

static bool push_crossing(weft_triangulator *triangulator, weft_crossing crossing)
{
    if (!weft_array_make_room(&triangulator->crossings, 1))
        return false;
    weft_crossing *heap = triangulator->crossings.items;
    uint32_t hole = triangulator->crossings.count++;
    for (; hole && heap[(hole - 1) / 2].at.y > crossing.at.y; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = crossing;
    return true;
}

static weft_crossing pop_crossing(weft_triangulator *triangulator)
{
    weft_crossing *heap = triangulator->crossings.items;
    const uint32_t count = --triangulator->crossings.count;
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

/* Queues the crossing of two new neighbours, if they have one. It is never below the end of
 * either. */
static bool queue_crossing(weft_triangulator *triangulator, uint32_t left, uint32_t right)
{
    if (left == WEFT_NO_EDGE || right == WEFT_NO_EDGE)
        return true;
    const weft_sweep_edge *a = &triangulator->status.states.items[left],
                          *b = &triangulator->status.states.items[right];
    bool left_ends_first = a->bottom.y != b->bottom.y ? a->bottom.y < b->bottom.y : left < right;
    const weft_sweep_edge *shorter = left_ends_first ? a : b, *longer = left_ends_first ? b : a;
    double before = weft_sweep_edge_side(longer, shorter->top);
    double after = weft_sweep_edge_side(longer, shorter->bottom);
    if (left_ends_first ? after >= 0 : after <= 0)
        return true;
    double fraction = before * after < 0 ? before / (before - after) : 0;
    weft_dvec2 at = dvec2_lerp(shorter->top, shorter->bottom, fraction);
    at.y = fmin(at.y, shorter->bottom.y);
    return push_crossing(triangulator, (weft_crossing){at, left, right});
}

static bool queue_crossings_of(weft_triangulator *triangulator, uint32_t edge)
{
    return queue_crossing(triangulator, weft_sweep_left_of(&triangulator->status, edge), edge) &&
           queue_crossing(triangulator, edge, weft_sweep_right_of(&triangulator->status, edge));
}

static int winding_right_of(const weft_sweep_edge *state)
{
    return state->winding + (state->descends ? -1 : 1);
}

/* Links the edge's next piece, from its last node down to `node`. */
static void extend(weft_ring_node *nodes, const weft_sweep_edge *state, uint32_t node)
{
    uint32_t from = state->descends ? state->last_node : node;
    weft_ring_link(nodes, from, state->descends ? node : state->last_node);
    nodes[from].winding = state->descends ? winding_right_of(state) : state->winding;
}

/* Handles a crossing. The ring that arrives along each edge leaves along the other, through a new
 * node of its own. */
static bool handle_crossing(weft_triangulator *triangulator, weft_crossing crossing)
{
    weft_sweep_status *status = &triangulator->status;
    weft_sweep_edge *a = &status->states.items[crossing.left];
    weft_sweep_edge *b = &status->states.items[crossing.right];
    if (!a->slot || weft_sweep_right_of(status, crossing.left) != crossing.right)
        return true;
    const uint32_t first = triangulator->rings.count, second = first + 1, left_slot = a->slot;
    perturb(&crossing.at, crossing_perturbation, triangulator->pixel, &(weft_random){first});
    for (int i = 0; i < 2; i++) {
        if (!weft_array_push(&triangulator->rings, (weft_ring_node){.at = crossing.at}))
            return false;
    }
    bool are_opposed = a->descends != b->descends;
    extend(triangulator->rings.items, a, first);
    extend(triangulator->rings.items, b, are_opposed ? first : second);
    a->last_node = second;
    b->last_node = are_opposed ? second : first;
    b->winding = a->winding;
    a->winding = winding_right_of(b);
    weft_sweep_set_slot(status, crossing.left, b->slot);
    weft_sweep_set_slot(status, crossing.right, left_slot);
    return queue_crossing(triangulator, weft_sweep_left_of(status, crossing.right),
                          crossing.right) &&
           queue_crossing(triangulator, crossing.left, weft_sweep_right_of(status, crossing.left));
}

static void start_edge(weft_triangulator *triangulator, uint32_t edge, uint32_t node)
{
    const weft_ring_node *nodes = triangulator->rings.items;
    bool descends = edge == node;
    weft_dvec2 bottom = nodes[descends ? nodes[node].next : edge].at;
    triangulator->status.states.items[edge] =
        (weft_sweep_edge){nodes[node].at, bottom, .last_node = node, .descends = descends};
}

static void take_winding_from_left(weft_sweep_status *status, uint32_t edge)
{
    uint32_t left = weft_sweep_left_of(status, edge);
    weft_sweep_edge *states = status->states.items;
    states[edge].winding = left == WEFT_NO_EDGE ? 0 : winding_right_of(&states[left]);
}

static bool handle_start_corner(weft_triangulator *triangulator, uint32_t node, uint32_t incoming)
{
    weft_sweep_status *status = &triangulator->status;
    start_edge(triangulator, node, node);
    start_edge(triangulator, incoming, node);
    weft_sweep_insert(status, node);
    weft_sweep_insert(status, incoming);
    bool leaves_on_left = weft_sweep_right_of(status, node) == incoming;
    take_winding_from_left(status, leaves_on_left ? node : incoming);
    take_winding_from_left(status, leaves_on_left ? incoming : node);
    return queue_crossings_of(triangulator, node) && queue_crossings_of(triangulator, incoming);
}

static bool handle_regular_corner(weft_triangulator *triangulator, uint32_t node, uint32_t above,
                                  uint32_t below)
{
    weft_sweep_edge *states = triangulator->status.states.items;
    start_edge(triangulator, below, node);
    extend(triangulator->rings.items, &states[above], node);
    states[below].winding = states[above].winding;
    weft_sweep_set_slot(&triangulator->status, below, states[above].slot);
    states[above].slot = 0;
    return queue_crossings_of(triangulator, below);
}

static bool end_edge(weft_triangulator *triangulator, uint32_t edge, uint32_t node)
{
    weft_sweep_status *status = &triangulator->status;
    uint32_t left = weft_sweep_left_of(status, edge), right = weft_sweep_right_of(status, edge);
    extend(triangulator->rings.items, &status->states.items[edge], node);
    weft_sweep_remove(status, edge);
    return queue_crossing(triangulator, left, right);
}

/* Handles a corner. A node keeps its original links until the sweep reaches it. */
static bool handle_corner(weft_triangulator *triangulator, uint32_t node)
{
    const uint32_t incoming = triangulator->rings.items[node].previous;
    const weft_sweep_edge *states = triangulator->status.states.items;
    if (states[incoming].slot && states[node].slot)
        return end_edge(triangulator, incoming, node) && end_edge(triangulator, node, node);
    if (states[incoming].slot)
        return handle_regular_corner(triangulator, node, incoming, node);
    if (states[node].slot)
        return handle_regular_corner(triangulator, node, node, incoming);
    return handle_start_corner(triangulator, node, incoming);
}

static bool perturb_and_sort(weft_triangulator *triangulator)
{
    weft_random random = {1};
    if (!weft_array_reserve(&triangulator->order, triangulator->rings.count))
        return false;
    triangulator->order.count = triangulator->rings.count;
    for (uint32_t i = 0; i < triangulator->rings.count; i++) {
        weft_dvec2 *at = &triangulator->rings.items[i].at;
        perturb(at, corner_perturbation, triangulator->pixel, &random);
        triangulator->order.items[i] = (weft_sort_pair){weft_double_key(at->y), i};
    }
    return weft_sort(&triangulator->order, &triangulator->order_scratch);
}

bool weft_rings_split_crossings(weft_triangulator *triangulator, float pixel,
                                uint32_t max_crossings)
{
    const uint32_t corners = triangulator->rings.count;
    triangulator->pixel = pixel;
    triangulator->crossings.count = 0;
    bool ok = perturb_and_sort(triangulator) && weft_sweep_reset(&triangulator->status, corners);
    for (uint32_t i = 0; ok && i < corners;) {
        uint32_t node = triangulator->order.items[i].value;
        if (triangulator->crossings.count &&
            triangulator->crossings.items->at.y <= triangulator->rings.items[node].at.y) {
            ok = handle_crossing(triangulator, pop_crossing(triangulator));
        } else {
            ok = handle_corner(triangulator, node);
            i++;
        }
        if (triangulator->rings.count > corners + 2 * max_crossings)
            return weft_fail(WEFT_ERROR_LIMIT,
                             "a filled shape's edges may cross at most %d times; split it",
                             WEFT_MAX_CROSSINGS);
    }
    return ok;
}

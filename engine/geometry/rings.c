/* Makes rings, and orders their nodes along a Z curve. */
#include "rings.h"

/* Whether `tip` is that of a spike with no width, or repeats a neighbour. */
static bool doubles_back(const weft_ring_node *from, const weft_ring_node *tip,
                         const weft_ring_node *to)
{
    return fine_bend(from->at, tip->at, to->at) == 0 &&
           weft_vec2_dot(fine_step(from->at, tip->at), fine_step(tip->at, to->at)) <= 0;
}

bool weft_rings_add(weft_rings *rings, const weft_vec2 *points, uint32_t count)
{
    if (count < 3 || !weft_array_make_room(rings, count))
        return count < 3;
    weft_ring_node *ring = rings->items + rings->count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        weft_ring_node node = {fine_of(points[i]), .vertex = i};
        while (kept >= 2 && doubles_back(&ring[kept - 2], &ring[kept - 1], &node))
            kept--;
        ring[kept++] = node;
    }
    const weft_ring_node *first = ring;
    for (; kept >= 3; kept--) {
        if (doubles_back(&first[kept - 1], first, &first[1]))
            first++;
        else if (!doubles_back(&first[kept - 2], &first[kept - 1], first))
            break;
    }
    memmove(ring, first, kept * sizeof *ring);
    for (uint32_t i = 0; kept >= 3 && i < kept; i++)
        weft_ring_link(rings->items, rings->count + i, rings->count + (i + 1) % kept);
    rings->count += kept >= 3 ? kept : 0;
    return true;
}

/* Moves each of 16 bits to twice its place. */
static uint32_t spread(double value)
{
    uint32_t bits = (uint32_t)weft_clamp((float)value, 0, UINT16_MAX);
    bits = (bits | bits << 8) & 0x00FF00FFu;
    bits = (bits | bits << 4) & 0x0F0F0F0Fu;
    bits = (bits | bits << 2) & 0x33333333u;
    return (bits | bits << 1) & 0x55555555u;
}

bool weft_rings_assign_leaves(weft_triangulator *work, uint32_t spare)
{
    weft_ring_node *nodes = work->rings.items;
    const uint32_t count = work->rings.count;
    if (!weft_array_reserve(&work->order, count + spare))
        return false;
    weft_box box = WEFT_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        box = weft_box_union(box, vec2_box(fine_round(nodes[i].at)));
    weft_rect bounds = weft_box_rect(box);
    double scale = UINT16_MAX / fmaxf(fmaxf(bounds.width, bounds.height), 1e-9f);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t across = spread((nodes[i].at.x - bounds.x) * scale);
        uint32_t down = spread((nodes[i].at.y - bounds.y) * scale);
        work->order.items[i] = (weft_sort_pair){across | down << 1, i};
    }
    work->order.count = count;
    if (!weft_sort(&work->order, &work->spare_order))
        return false;
    for (uint32_t leaf = 0; leaf < count; leaf++)
        nodes[work->order.items[leaf].value].leaf = leaf;
    return weft_box_tree_reset(&work->tree, count + spare) &&
           weft_box_tree_reset(&work->inset_tree, count + spare);
}

bool weft_triangulate(weft_triangulator *work, const weft_vec2 *points, uint32_t count,
                      weft_triangles *out)
{
    weft_triangles_clear(out);
    for (uint32_t i = 0; i < count; i++) {
        if (!weft_array_push(&out->vertices, (weft_vertex){.position = points[i]}))
            return false;
    }
    work->rings.count = 0;
    return weft_rings_add(&work->rings, points, count) && weft_rings_assign_leaves(work, 0) &&
           (!work->rings.count || weft_rings_clip_ears(work, 0, out));
}

void weft_triangulator_free(weft_triangulator *work)
{
    weft_array_free(&work->rings);
    weft_array_free(&work->loops);
    weft_array_free(&work->order);
    weft_array_free(&work->spare_order);
    weft_array_free(&work->front.strands);
    weft_array_free(&work->front.slots);
    weft_array_free(&work->crossings);
    weft_array_free(&work->tree);
    weft_array_free(&work->inset_tree);
    weft_array_free(&work->ears);
}

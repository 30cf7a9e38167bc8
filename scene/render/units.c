/* A unit is a member of a draw list with its descendants, as far down as the next containers. It is
 * culled, sorted and compiled as one. */
#include "draw_list.h"

static uint32_t next_in_unit(const weft_scene *scene, uint32_t node, uint32_t top)
{
    return weft_tree_next(scene, node, top, !weft_node_has_flag(scene, node, WEFT_NODE_CONTAINER));
}

/* A clip stays within its unit only while all that is in it does. */
static bool make_container(weft_scene *scene, uint32_t node)
{
    for (; !weft_node_has_flag(scene, node, WEFT_NODE_CONTAINER);
         node = weft_group_around(scene, node)) {
        if (!weft_container_create(scene, node))
            return false;
    }
    return true;
}

static bool needs_container(const weft_scene *scene, const weft_container *around, uint32_t node)
{
    uint32_t flags = scene->states[node].flags;
    if (!(flags & WEFT_NODE_GROUP))
        return flags & WEFT_NODE_GLOBAL_Z && weft_class_of(scene, node)->accepts;
    return !(flags & WEFT_ROW_CLIPS) || flags & (WEFT_NODE_DEEP | WEFT_NODE_GLOBAL_Z) ||
           !around->is_upright || !weft_node_is_upright(scene, node);
}

bool weft_unit_divide(weft_scene *scene, const weft_container *container, uint32_t top)
{
    const unsigned unusual = WEFT_NODE_CONTAINER | WEFT_NODE_GLOBAL_Z | WEFT_NODE_HAS_LAYERS;
    if ((scene->states[top].flags & (WEFT_NODE_BRANCH | WEFT_NODE_CONTAINER)) != WEFT_NODE_BRANCH)
        return true;
    /* An update recurses into containers, so they do not nest without limit. */
    uint32_t flags = 0, room = weft_node_has_flag(scene, top, WEFT_NODE_DEEP) ? UINT32_MAX
                                                                              : WEFT_MAX_UNIT_NODES;
    for (uint32_t node = top; node; node = next_in_unit(scene, node, top)) {
        if (!room--)
            return make_container(scene, top);
        flags |= scene->states[node].flags;
    }
    for (uint32_t node = top; node && flags & (WEFT_NODE_GROUP | WEFT_NODE_GLOBAL_Z);
         node = next_in_unit(scene, node, top)) {
        if ((weft_node_has_flag(scene, node, unusual) &&
             !make_container(scene, weft_group_around(scene, node))) ||
            (needs_container(scene, container, node) && !make_container(scene, node)))
            return false;
    }
    return true;
}

static weft_box extent_box(const weft_scene *scene, uint32_t node)
{
    f32x4 rect = f32x4_load(&scene->rects[node]);
    weft_box box = weft_box_around(rect, rect);
    /* An animation that sleeps may come to a frame that is trimmed less. */
    if (scene->transforms[node].frame)
        box = weft_box_union(box, weft_box_of_rect(WEFT_IDENTITY, weft_extent_of(scene, node)));
    return f32x4_sub(box, f32x4_splat(weft_decoration_reach_of(scene, node)));
}

static bool is_empty(weft_box box)
{
    return weft_box_contains(WEFT_EMPTY_BOX, box);
}

/* Adds what a node draws, and what its container does, in its own space. False if that has no
 * bounds. */
static bool add_own(const weft_scene *scene, uint32_t node, weft_unit_bounds *own)
{
    uint32_t flags = scene->states[node].flags;
    own->has_layers |= (flags & WEFT_NODE_HAS_LAYERS) != 0;
    own->box = flags & WEFT_NODE_DRAWS ? extent_box(scene, node) : WEFT_EMPTY_BOX;
    if (flags & WEFT_NODE_DEEP ||
        (flags & WEFT_NODE_DRAWS ? flags & WEFT_NODE_UNBOUNDED : flags & WEFT_NODE_GROUP))
        return false;
    if ((flags & (WEFT_NODE_CONTAINER | WEFT_NODE_GROUP)) != WEFT_NODE_CONTAINER)
        return true;
    const weft_container *container = weft_container_of(scene, node);
    for (const weft_draw_list *list = container->lists; list < container->lists + WEFT_SIDES;
         list++) {
        own->box = list->indexed_count ? weft_box_union(own->box, list->indexed_bounds) : own->box;
        own->has_layers |= list->indexes[1].entry_count != 0;
    }
    return weft_container_is_settled(container);
}

/* The corners of a box, after a transform. */
typedef struct corners {
    f32x4 left, right;
} corners;

static inline corners transform_box(weft_affine transform, weft_box box)
{
    weft_simd_affine m = weft_simd_affine_make(transform);
    f32x4 sides = f32x4_mul(box, f32x4_make(1, 1, -1, -1));
    return (corners){weft_transform_pair(&m, f32x4_shuffle(sides, sides, 0, 1, 0, 3)),
                     weft_transform_pair(&m, f32x4_shuffle(sides, sides, 2, 1, 2, 3))};
}

static weft_unit_bounds place(const weft_scene *scene, uint32_t top, weft_unit_bounds unit)
{
    weft_node_linear l = scene->linears[top];
    corners turned = transform_box((weft_affine){l.a, l.b, l.c, l.d, 0, 0}, unit.box);
    f32x4 left = f32x4_mul(turned.left, turned.left), right = f32x4_mul(turned.right, turned.right);
    float squares[4];
    f32x4_store(squares, f32x4_add(f32x4_shuffle(left, right, 0, 2, 0, 2),
                                   f32x4_shuffle(left, right, 1, 3, 1, 3)));
    unit.radius = 1.001f * sqrtf(weft_max(weft_max(squares[0], squares[1]),
                                          weft_max(squares[2], squares[3])));
    f32x4 position = f32x4_load_pair(&scene->states[top].position);
    unit.box = weft_box_around(f32x4_add(turned.left, position), f32x4_add(turned.right, position));
    return unit;
}

weft_unit_bounds weft_unit_measure(const weft_scene *scene, uint32_t top)
{
    const unsigned closed = WEFT_NODE_HIDDEN | WEFT_NODE_CONTAINER | WEFT_NODE_GROUP;
    const weft_unit_bounds unbounded = {WEFT_INFINITE_BOX, INFINITY, true};
    weft_unit_bounds unit = {WEFT_EMPTY_BOX, 0, false};
    for (uint32_t node = top; node;
         node = weft_tree_next(scene, node, top, !weft_node_has_flag(scene, node, closed))) {
        weft_unit_bounds own = {WEFT_EMPTY_BOX, 0, false};
        if (!weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN) && !add_own(scene, node, &own))
            return unbounded;
        if (node != top && !is_empty(own.box)) {
            corners placed = transform_box(weft_parent_of(scene, node) == top
                                               ? weft_node_local(scene, node)
                                               : weft_node_to_ancestor(scene, node, top),
                                           own.box);
            own.box = weft_box_around(placed.left, placed.right);
        }
        unit.box = weft_box_union(unit.box, own.box);
        unit.has_layers |= own.has_layers;
        if (node == top && !weft_node_has_flag(scene, top, WEFT_NODE_BRANCH))
            break;
    }
    if (is_empty(unit.box))
        return unit;
    unit = place(scene, top, unit);
    return unit.radius < INFINITY ? unit : unbounded;
}

void weft_unit_activate(weft_scene *scene, uint32_t top)
{
    for (uint32_t node = top; node; node = next_in_unit(scene, node, top))
        weft_node_activate(scene, node);
}

static void deactivate(weft_scene *scene, uint32_t node)
{
    uint32_t *flags = &scene->states[node].flags;
    *flags = (*flags & ~(unsigned)(WEFT_NODE_ROAMING | WEFT_NODE_TRACKS_LINEAR | WEFT_NODE_MOVED)) |
             WEFT_NODE_CULLED;
    if (*flags & WEFT_NODE_CONTAINER)
        weft_container_of(scene, node)->is_dormant = true;
    if (!(*flags & WEFT_NODE_QUAD) && weft_extras_of(scene, node))
        weft_retained_drop(scene->renderer, &weft_extras_of(scene, node)->retained);
}

void weft_unit_deactivate(weft_scene *scene, uint32_t top, bool roams)
{
    bool is_leaf = !weft_node_has_flag(scene, top, WEFT_NODE_BRANCH);
    for (uint32_t node = top; node; node = is_leaf ? 0 : next_in_unit(scene, node, top))
        deactivate(scene, node);
    weft_node_put_flags(scene, top, WEFT_NODE_ROAMING, roams);
}

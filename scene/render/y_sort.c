/* Sorting by y only permutes a subtree's nodes among the orders and draw slots that they already
 * hold. So no node leaves the draw list, and nothing outside the subtree is touched. */
#include "y_sort.h"

#include "visit.h"

bool weft_node_set_sorting_by_y(weft_node node, bool sorts)
{
    weft_scene *scene = weft_node_scene(node);
    weft_node_extras *extras = scene ? weft_node_need_extras(scene, weft_node_index(node)) : NULL;
    if (!extras || (sorts && !extras->is_in_y_sorter &&
                    !weft_array_push(&scene->render->y_sorter.parents, node)))
        return false;
    extras->is_in_y_sorter |= sorts;
    extras->sorts_by_y = sorts;
    return true;
}

bool weft_node_sorting_by_y(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const weft_node_extras *extras = scene ? weft_extras_of(scene, weft_node_index(node)) : NULL;
    return extras && extras->sorts_by_y;
}

/* Lists the children in their new order. */
static bool sort_children(weft_scene *scene, uint32_t parent, bool *moved)
{
    weft_sort_pairs *children = &scene->render->y_sorter.children;
    uint64_t last = 0;
    children->count = 0;
    *moved = false;
    weft_tree_sort_children(scene, parent);
    for (uint32_t node = weft_first_child_of(scene, parent); node; node = scene->links[node].next) {
        uint64_t key = weft_sibling_key(scene, node, true);
        *moved |= key < last;
        last = key;
        if (!weft_array_push(children, (weft_sort_pair){key, node}))
            return false;
    }
    return !*moved || weft_sort(children, &scene->render->y_sorter.spare);
}

static void relink(weft_scene *scene, uint32_t parent)
{
    const weft_sort_pairs *children = &scene->render->y_sorter.children;
    uint32_t previous = weft_array_last(children)->value;
    weft_branch_of(scene, parent)->first_child = children->items[0].value;
    for (uint32_t i = 0; i < children->count; i++) {
        weft_node_links *links = &scene->links[children->items[i].value];
        links->previous = previous;
        links->next = i + 1 < children->count ? children->items[i + 1].value : 0;
        previous = children->items[i].value;
    }
}

/* One walk collects the orders and slots. Another, after the sort, assigns them again. */
typedef struct permutation {
    weft_scene *scene;
    const weft_draw_list *list;
    bool assigns, has_global_z;
    uint32_t count; /* of orders so far */
} permutation;

WEFT_ALWAYS_INLINE void visit_order(permutation *s, uint64_t *order)
{
    uint64_t *kept = &s->scene->render->y_sorter.orders.items[s->count++];
    *(s->assigns ? order : kept) = *(s->assigns ? kept : order);
}

WEFT_ALWAYS_INLINE void visit_node(permutation *s, uint32_t node, bool is_listed_here)
{
    weft_scene *scene = s->scene;
    weft_node_links *links = &scene->links[node];
    uint32_t draw_slot = scene->drawables[node].draw_slot;
    visit_order(s, &links->order);
    if (!is_listed_here || draw_slot == WEFT_NO_SLOT || draw_slot == WEFT_SLOT_CULLED)
        return;
    weft_sort_pairs *pairs =
        s->assigns ? &scene->render->y_sorter.nodes : &scene->render->y_sorter.slots;
    pairs->items[pairs->count++] =
        (weft_sort_pair){weft_float_key(links->global_z), s->assigns ? node : draw_slot};
    s->has_global_z |= links->global_z != 0;
}

static void visit_subtree(permutation *s, uint32_t top)
{
    weft_scene *scene = s->scene;
    for (weft_walk walk = weft_walk_from(top); walk.node; weft_walk_step(scene, &walk)) {
        uint32_t node = walk.node;
        weft_branch *branch = weft_branch_of(scene, node);
        if (walk.phase == WEFT_WALK_NODE)
            visit_node(s, node,
                       weft_list_of(scene, node) == s->list &&
                           !weft_node_has_flag(scene, node, WEFT_NODE_IN_BATCH));
        else if (weft_node_has_flag(scene, node, WEFT_NODE_BRANCH))
            visit_order(s, walk.phase == WEFT_WALK_ENTER ? &branch->opening : &branch->closing);
    }
}

/* The parent lies between its children of negative z and the rest, which sorting never mixes. */
WEFT_ALWAYS_INLINE bool visit_children(weft_scene *scene, uint32_t parent, bool assigns)
{
    permutation s = {scene, weft_list_within(scene, parent), assigns, .count = 0};
    bool has_slots = !weft_branch_of(scene, parent)->batch;
    for (uint32_t node = weft_first_child_of(scene, parent); node; node = scene->links[node].next) {
        if (weft_node_has_flag(scene, node, WEFT_NODE_BRANCH)) {
            permutation within = s;
            visit_subtree(&within, node);
            s = within;
        } else {
            visit_node(&s, node, has_slots);
        }
    }
    weft_y_sorter *sorter = &scene->render->y_sorter;
    return !s.has_global_z || weft_sort(assigns ? &sorter->nodes : &sorter->slots, &sorter->spare);
}

static void assign_slots(weft_scene *scene, const weft_draw_list *list)
{
    const weft_y_sorter *sorter = &scene->render->y_sorter;
    for (uint32_t i = 0; i < sorter->slots.count; i++) {
        uint32_t draw_slot = sorter->slots.items[i].value, node = sorter->nodes.items[i].value;
        weft_segment *segment = weft_segment_at(list, draw_slot);
        if (scene->drawables[node].draw_slot == draw_slot)
            continue;
        if (segment->retained)
            weft_segment_invalidate(scene, segment, node);
        segment->nodes.items[weft_slot_position(draw_slot)] = node;
        segment->uniform_count = segment->material = 0;
        scene->drawables[node].draw_slot = draw_slot;
    }
}

static bool reorder(weft_scene *scene, uint32_t parent)
{
    weft_y_sorter *sorter = &scene->render->y_sorter;
    sorter->slots.count = sorter->nodes.count = 0;
    if (!weft_array_reserve(&sorter->orders,
                            scene->node_count + 2 * (size_t)scene->branches.slots.count) ||
        !weft_array_reserve(&sorter->slots, scene->node_count) ||
        !weft_array_reserve(&sorter->nodes, scene->node_count) ||
        !visit_children(scene, parent, false))
        return false;
    relink(scene, parent);
    if (!visit_children(scene, parent, true))
        return false;
    assign_slots(scene, weft_list_within(scene, parent));
    weft_list_within(scene, parent)->changed = scene->pass + 1;
    weft_batch_invalidate(scene, weft_branch_of(scene, parent)->batch);
    return true;
}

bool weft_sort_by_y(weft_scene *scene, bool updates_lists)
{
    weft_y_sorter *sorter = &scene->render->y_sorter;
    uint32_t kept = 0;
    bool ok = true;
    for (uint32_t i = 0; i < sorter->parents.count; i++) {
        weft_node handle = sorter->parents.items[i];
        uint32_t parent = weft_node_index(handle);
        bool moved = false;
        if (!weft_node_lookup(handle))
            continue;
        sorter->parents.items[kept++] = handle;
        ok = ok &&
             (!weft_extras_of(scene, parent)->sorts_by_y || sort_children(scene, parent, &moved));
        if (ok && moved && updates_lists)
            ok = reorder(scene, parent);
        else if (ok && moved)
            relink(scene, parent);
    }
    sorter->parents.count = kept;
    return ok;
}

void weft_y_sorter_free(weft_y_sorter *sorter)
{
    weft_array_free(&sorter->parents);
    weft_y_sorter_trim(sorter);
}

void weft_y_sorter_trim(weft_y_sorter *sorter)
{
    weft_array_free(&sorter->children);
    weft_array_free(&sorter->spare);
    weft_array_free(&sorter->orders);
    weft_array_free(&sorter->slots);
    weft_array_free(&sorter->nodes);
}

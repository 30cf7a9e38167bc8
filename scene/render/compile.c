/* Compiles a segment's members to entries, and those to runs that can each share a draw. A sprite
 * is one entry, and any other node has those of its retained geometry. What cannot be retained is
 * listed to be streamed. */
#include "emit.h"

enum {
    MAX_RUN = 2 * WEFT_MAX_SEGMENT_NODES,
    MAX_MEMBER_COUNT = 255
};

typedef struct compiler {
    weft_scene *scene;
    weft_segment *segment;
    uint32_t layers;
    weft_item *run;               /* the last item, if it is a run that can go on */
    uint32_t material, merge_key; /* of that run's last entry */
    uint32_t quad_count;          /* of nodes that are one quad, in runs */
    uint32_t run_breaks;          /* items that began for any reason but the length of a run */
} compiler;

static weft_item *add_item(compiler *c, weft_item_kind kind)
{
    weft_segment *segment = c->segment;
    c->run = NULL;
    if (!weft_array_make_room(&segment->items, 1))
        return NULL;
    weft_item *item = &segment->items.items[segment->items.count++];
    *item = (weft_item){(uint8_t)kind, .layers = c->layers, .first = segment->entries.count};
    return item;
}

static inline bool append_entries(weft_segment *segment, const uint32_t *entries, uint32_t count)
{
    if (!weft_array_make_room(&segment->entries, count))
        return false;
    uint32_t *out = segment->entries.items + segment->entries.count;
    for (uint32_t i = 0; i < count; i++)
        out[i] = entries[i];
    segment->entries.count += count;
    return true;
}

static inline void note_material(weft_entry_run *run, uint32_t material)
{
    uint32_t i = run->material_count < WEFT_MAX_DRAW_TEXTURES ? 0 : run->material_count;
    while (i < run->material_count && run->materials[i] != material)
        i++;
    if (i == run->material_count && i < WEFT_MAX_DRAW_TEXTURES)
        run->materials[run->material_count++] = material;
}

/* Finds a run for the part, and counts it in. `commands` is how many it stands for. */
WEFT_ALWAYS_INLINE bool add_part(compiler *c, const uint32_t *entries, weft_retained_part part,
                                 uint32_t commands)
{
    uint32_t merge_key = weft_material_at(&c->scene->renderer->materials, part.material)->merge_key;
    bool matches = c->run && merge_key == c->merge_key && c->run->layers == c->layers &&
                   !(part.flags & WEFT_COMMAND_UNBATCHED);
    if (!matches || c->run->run.count + part.entry_count > MAX_RUN ||
        c->run->run.index_count + part.index_count > WEFT_PAGE_INDICES / 2) {
        c->run_breaks += !matches;
        if (!(c->run = add_item(c, WEFT_ITEM_RUN)))
            return false;
        c->run->command_flags = part.flags ? part.flags : WEFT_COMMAND_RUN;
        c->merge_key = merge_key;
        c->material = 0;
    }
    weft_entry_run *run = &c->run->run;
    if (part.material != c->material)
        note_material(run, c->material = part.material);
    run->count += part.entry_count;
    run->vertex_count += part.vertex_count;
    run->index_count += part.index_count;
    run->command_count += commands;
    if (part.is_mesh || commands != part.entry_count) {
        run->has_meshes |= part.is_mesh;
        c->run->command_flags &= (uint8_t)~WEFT_COMMAND_RUN;
    }
    if (part.flags & WEFT_COMMAND_UNBATCHED)
        c->run = NULL;
    return append_entries(c->segment, entries, part.entry_count);
}

WEFT_ALWAYS_INLINE bool add_quads(compiler *c, const uint32_t *nodes, uint32_t count,
                                  uint32_t material, uint8_t flags)
{
    c->quad_count += flags ? 0 : count;
    return add_part(
        c, nodes, (weft_retained_part){material, count, 4 * count, 6 * count, flags, false}, count);
}

static bool add_retained(compiler *c, const weft_retained *retained)
{
    const uint32_t *entries = retained->entries;
    for (uint32_t i = 0; i < retained->part_count; entries += retained->parts[i++].entry_count) {
        weft_retained_part part = retained->parts[i];
        if (!add_part(c, entries, part, !(part.flags & WEFT_COMMAND_CONTINUED)))
            return false;
    }
    return true;
}

static bool add_streamed(compiler *c, uint32_t node)
{
    weft_segment *segment = c->segment;
    bool continues = segment->items.count &&
                     weft_array_last(&segment->items)->kind == WEFT_ITEM_NODES &&
                     weft_array_last(&segment->items)->layers == c->layers;
    if (!continues && !add_item(c, WEFT_ITEM_NODES))
        return false;
    weft_array_last(&segment->items)->run.count++;
    return append_entries(c->segment, &node, 1);
}

static bool add_list(compiler *c, uint32_t node, int side)
{
    weft_item *item = add_item(c, WEFT_ITEM_LIST);
    if (item)
        item->list = &weft_container_of(c->scene, node)->lists[side];
    return item != NULL;
}

/* A node's own geometry. The user's draw functions may change the tree, so they are recorded only
 * once the lists are done. */
static bool add_geometry(compiler *c, uint32_t node)
{
    weft_scene *scene = c->scene;
    uint32_t flags = scene->states[node].flags;
    if (!scene->render->lists.retains || flags & (WEFT_NODE_VOLATILE | WEFT_NODE_DEEP))
        return add_streamed(c, node);
    if (flags & WEFT_NODE_QUAD)
        return add_quads(c, &node, 1, scene->styles[node].material,
                         flags & WEFT_NODE_UNBATCHED ? WEFT_COMMAND_UNBATCHED : 0);
    if (scene->transforms[node].kind != WEFT_KIND_CUSTOM && !weft_node_record(scene, node))
        return false;
    const weft_retained *retained = weft_retained_of(scene, node);
    return retained ? add_retained(c, retained) : add_streamed(c, node);
}

static bool add_reference(compiler *c, uint32_t node, weft_reference_kind kind)
{
    c->segment->global_z_count += kind == WEFT_REFERENCE_GLOBAL_Z;
    return weft_array_push(&c->segment->references, (weft_reference){node, c->layers, kind});
}

static bool has_global_z(const weft_scene *scene, uint32_t node)
{
    return (scene->states[node].flags & (WEFT_NODE_GLOBAL_Z | WEFT_NODE_IN_BATCH)) ==
           WEFT_NODE_GLOBAL_Z;
}

static bool add_own(compiler *c, uint32_t node)
{
    if (!weft_node_has_flag(c->scene, node, WEFT_NODE_DRAWS))
        return true;
    return has_global_z(c->scene, node) ? add_reference(c, node, WEFT_REFERENCE_GLOBAL_Z)
                                        : add_geometry(c, node);
}

static bool add_container(compiler *c, uint32_t node)
{
    if (weft_node_has_flag(c->scene, node, WEFT_NODE_GROUP))
        return add_reference(c, node, WEFT_REFERENCE_CLOSED) && add_own(c, node);
    if (has_global_z(c->scene, node) && weft_class_of(c->scene, node)->accepts)
        return add_reference(c, node, WEFT_REFERENCE_CLOSED) &&
               add_reference(c, node, WEFT_REFERENCE_GLOBAL_Z);
    return add_reference(c, node, WEFT_REFERENCE_BEHIND) && add_list(c, node, WEFT_BEHIND) &&
           add_own(c, node) && add_reference(c, node, WEFT_REFERENCE_IN_FRONT) &&
           add_list(c, node, WEFT_IN_FRONT);
}

/* A clip within a unit must stay upright, and a shape's geometry must suit its scale. So a turn or
 * a scale of such a node, or of one above it in the unit, has the unit compiled again. */
static void track_linear(weft_scene *scene, weft_member *member, uint32_t node)
{
    const weft_node_class *class = weft_class_of(scene, node);
    if (!class->suits_scale && !weft_node_has_flag(scene, node, WEFT_ROW_CLIPS))
        return;
    if (class->suits_scale && weft_retained_of(scene, node) && !class->suits_scale(scene, node)) {
        weft_retained_drop(scene->renderer, &weft_extras_of(scene, node)->retained);
        weft_node_notify(scene, node);
    }
    member->tracks_linear = true;
    for (; !weft_node_has_flag(scene, node, WEFT_NODE_TRACKS_LINEAR);
         node = weft_parent_of(scene, node)) {
        weft_node_put_flags(scene, node, WEFT_NODE_TRACKS_LINEAR, true);
        if (node == member->node)
            break;
    }
}

static bool visit_stop(compiler *c, weft_member *member, weft_walk *walk)
{
    weft_scene *scene = c->scene;
    uint32_t node = walk->node, flags = scene->states[node].flags;
    if (walk->phase == WEFT_WALK_NODE)
        return flags & WEFT_NODE_GROUP || add_own(c, node);
    if (walk->phase == WEFT_WALK_LEAVE || flags & WEFT_NODE_HIDDEN) {
        weft_walk_skip(walk);
        if (!(flags & WEFT_NODE_HIDDEN))
            weft_layers_leave(scene, node, &c->layers);
        return true;
    }
    if (!weft_layers_enter(scene, node, &c->layers))
        return false;
    if (!(flags & WEFT_NODE_QUAD) && (member->is_changed || flags & WEFT_NODE_GROUP))
        track_linear(scene, member, node);
    /* The shader clips the children of a clip that is no container, and it has nothing to draw. */
    if (flags & WEFT_NODE_BRANCH && !(flags & WEFT_NODE_CONTAINER))
        return true;
    bool ok = flags & WEFT_NODE_CONTAINER ? add_container(c, node) : add_own(c, node);
    weft_walk_skip(walk);
    weft_layers_leave(scene, node, &c->layers);
    return ok;
}

static bool add_unit(compiler *c, const weft_container *container, weft_member *member)
{
    weft_scene *scene = c->scene;
    const weft_segment *segment = c->segment;
    if (member->is_changed) {
        if (!weft_unit_divide(scene, container, member->node))
            return false;
        weft_unit_activate(scene, member->node);
        member->tracks_linear = false;
    }
    const uint32_t first = segment->entries.count, quads = c->quad_count,
                   references = segment->references.count;
    uint32_t nodes = 0, flags = 0, breaks = 0;
    for (weft_walk walk = weft_walk_from(member->node); walk.node; weft_walk_step(scene, &walk)) {
        bool is_first = segment->entries.count == first;
        nodes += walk.phase == WEFT_WALK_ENTER;
        flags |= scene->states[walk.node].flags;
        if (!visit_stop(c, member, &walk))
            return false;
        breaks = is_first ? c->run_breaks : breaks;
    }
    uint32_t count = segment->entries.count - first;
    bool is_reusable = count && count <= MAX_MEMBER_COUNT && count == c->quad_count - quads &&
                       breaks == c->run_breaks && references == segment->references.count &&
                       !(flags & WEFT_NODE_HAS_LAYERS) && first < 1u << 28;
    *member = (weft_member){member->node,
                            is_reusable ? c->material & WEFT_MAX_INDEX : 0,
                            (is_reusable                ? count
                             : nodes < MAX_MEMBER_COUNT ? nodes
                                                        : MAX_MEMBER_COUNT) &
                                255,
                            first & ((1u << 28) - 1),
                            .is_leaf = is_reusable && count == 1 &&
                                       segment->entries.items[first] == member->node,
                            .tracks_linear = member->tracks_linear};
    return true;
}

/* Goes on with the open run for as long as the members are single sprites that match it. Returns
 * where it stopped. */
static weft_member *extend_run(compiler *c, weft_member *member, const weft_member *end)
{
    const weft_material_table *materials = &c->scene->renderer->materials;
    weft_indices *entries = &c->segment->entries;
    if (!c->run || c->run->layers != c->layers || c->run->run.count > WEFT_MAX_SEGMENT_NODES ||
        !weft_array_make_room(entries, (size_t)(end - member)))
        return member;
    weft_entry_run *run = &c->run->run;
    uint32_t count = entries->count, material = c->material;
    for (; member < end; member++) {
        if (member->is_changed && member->node)
            weft_member_classify(c->scene, member, c->scene->render->lists.retains);
        if (!member->node)
            continue;
        if (!member->is_leaf || member->is_changed)
            break;
        if (member->material != material) {
            if (weft_material_at(materials, member->material)->merge_key != c->merge_key)
                break;
            note_material(run, material = member->material);
        }
        member->first = count & ((1u << 28) - 1);
        entries->items[count++] = member->node;
    }
    uint32_t added = count - entries->count;
    c->material = material;
    entries->count = count;
    run->count += added;
    run->command_count += added;
    run->vertex_count += 4 * added;
    run->index_count += 6 * added;
    return member;
}

static bool add_member(compiler *c, const weft_container *container, weft_member *member)
{
    if (member->is_changed)
        weft_member_classify(c->scene, member, c->scene->render->lists.retains);
    if (member->is_changed || !member->material)
        return add_unit(c, container, member);
    const uint32_t *entries =
        member->is_leaf ? &member->node : c->scene->render->lists.stash.items + member->first;
    member->first = c->segment->entries.count & ((1u << 28) - 1);
    return add_quads(c, entries, member->count, member->material, 0);
}

bool weft_segment_stash(weft_scene *scene, weft_segment *segment)
{
    weft_indices *stash = &scene->render->lists.stash;
    segment->is_dirty = true;
    if (segment->is_stashed || !segment->members.count || segment->weight == segment->leaf_count) {
        segment->is_stashed = true;
        return true;
    }
    segment->is_stashed = true;
    if (!weft_array_make_room(stash, segment->weight))
        return false;
    for (weft_member *member = segment->members.items;
         member < segment->members.items + segment->members.count; member++) {
        if (!member->node || !member->material || member->is_leaf)
            continue;
        const uint32_t *entries = segment->entries.items + member->first;
        member->first = stash->count & ((1u << 28) - 1);
        for (uint32_t i = 0; i < member->count; i++)
            stash->items[stash->count++] = entries[i];
    }
    return true;
}

/* Blank entries keep a long segment at its old length, or leave it room to grow, so that the
 * entries after it need not move on the GPU. */
static bool pad(compiler *c, uint32_t old_count)
{
    weft_indices *entries = &c->segment->entries;
    uint32_t count = entries->count, blanks = count > old_count ? count / 32 : old_count - count;
    if (!c->run || old_count < WEFT_MIN_PADDED_ENTRIES || blanks > old_count / 8 ||
        c->run->run.count + blanks > MAX_RUN)
        return true;
    if (!weft_array_make_room(entries, blanks))
        return false;
    memset(entries->items + count, 0, blanks * sizeof *entries->items);
    entries->count += blanks;
    c->run->run.count += blanks;
    c->run->run.vertex_count += 4 * blanks;
    c->run->run.index_count += 6 * blanks;
    return true;
}

static compiler begin(weft_scene *scene, weft_segment *segment, uint32_t layers)
{
    segment->entries.count = segment->items.count = segment->references.count = 0;
    segment->global_z_count = 0;
    segment->is_dirty = segment->is_stashed = segment->has_blanks = false;
    scene->render->lists.layer_stack.count = 0;
    return (compiler){scene, segment, layers, .run = NULL};
}

static void finish(const compiler *c)
{
    weft_segment *segment = c->segment;
    for (uint32_t i = 0; i < segment->items.count; i++) {
        weft_item *item = &segment->items.items[i];
        item->run.entries = item->run.count ? segment->entries.items + item->first : NULL;
        item->run.stamp = ++weft_renderer_store(c->scene->renderer)->last_stamp;
    }
}

bool weft_segment_compile(weft_scene *scene, const weft_container *container, weft_segment *segment)
{
    const uint32_t old_count = segment->entries.count;
    if (!weft_segment_stash(scene, segment))
        return false;
    compiler c = begin(scene, segment, container->layers);
    const weft_member *end = segment->members.items + segment->members.count;
    segment->weight = segment->leaf_count = 0;
    segment->tracks_linear = false;
    for (weft_member *member = segment->members.items; member < end; member++) {
        uint32_t before = segment->entries.count;
        member = member->is_leaf || member->is_changed ? extend_run(&c, member, end) : member;
        segment->weight += segment->entries.count - before;
        segment->leaf_count += segment->entries.count - before;
        if (member == end)
            break;
        if (!member->node)
            continue;
        if (!add_member(&c, container, member))
            return false;
        segment->weight += member->count;
        segment->leaf_count += member->is_leaf;
        segment->tracks_linear |= member->tracks_linear;
    }
    bool ok = pad(&c, old_count);
    finish(&c);
    return ok;
}

bool weft_segment_compile_nodes(weft_scene *scene, weft_segment *segment,
                                const weft_sort_pair *pairs, uint32_t count)
{
    const weft_reference *references = scene->render->lists.references.items;
    compiler c = begin(scene, segment, 0);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = references[pairs[i].value].node;
        c.layers = references[pairs[i].value].layers;
        if (i + 16 < count) {
            weft_prefetch(&scene->states[references[pairs[i + 16].value].node]);
            weft_prefetch(&scene->styles[references[pairs[i + 16].value].node]);
        }
        /* Only a batch node has a global z and nothing of its own to draw. */
        if (!(weft_node_has_flag(scene, node, WEFT_NODE_DRAWS)
                  ? add_geometry(&c, node)
                  : add_list(&c, node, WEFT_BEHIND) && add_list(&c, node, WEFT_IN_FRONT)))
            return false;
    }
    finish(&c);
    return true;
}

/* Orders the updates of bones and constraints. By the format's definition, all bones are computed,
 * and after each constraint the descendants of the bones that it moved are computed again.
 * Deferring each bone until something reads it gives the same pose, and computes most bones only
 * once. */
#include "instance.h"

typedef struct scheduler {
    const weft_skeleton_def *def;
    const bool *is_active;
    bool *is_current, *is_marked, *is_constrained; /* by bone */
    WEFT_ARRAY(weft_solver_step) steps;
    weft_indices chain;
    bool failed;
} scheduler;

static void add_step(scheduler *s, weft_solver_step step)
{
    s->failed = s->failed || !weft_array_push(&s->steps, step);
}

static void require_bone(scheduler *s, int32_t bone)
{
    for (; bone >= 0 && !s->is_current[bone]; bone = s->def->bones.items[bone].parent) {
        s->is_current[bone] = true;
        if (s->is_active[bone])
            s->failed = s->failed || !weft_array_push(&s->chain, (uint32_t)bone);
    }
    while (s->chain.count) {
        uint32_t next = s->chain.items[--s->chain.count];
        add_step(s, (weft_solver_step){(uint16_t)next, (int16_t)s->def->bones.items[next].parent,
                                       .kind = s->is_constrained[next] ? WEFT_SOLVE_CONSTRAINED_BONE
                                                                       : WEFT_SOLVE_BONE});
    }
}

/* Requires the bones of every path attachment that the slot could have. */
static void require_path_bones(scheduler *s, uint32_t slot)
{
    const weft_skeleton_def *def = s->def;
    require_bone(s, (int32_t)def->slots.items[slot].bone);
    for (uint32_t i = 0; i < def->attachments.count; i++) {
        const weft_attachment *path = &def->attachments.items[i];
        if (path->type != WEFT_PATH_ATTACHMENT ||
            def->placeholders.items[path->placeholder].slot != slot)
            continue;
        for (uint32_t j = 0; !path->vertices.points && j < path->vertices.offset_count / 4; j++)
            require_bone(s, (int32_t)path->vertices.groups[j].bone);
    }
}

static void invalidate_descendants(scheduler *s, const weft_constraint *c)
{
    const weft_skeleton_def *def = s->def;
    memset(s->is_marked, 0, def->bones.count * sizeof *s->is_marked);
    for (uint32_t i = 0; i < c->bone_count; i++)
        s->is_marked[c->bones[i]] = true;
    for (uint32_t i = 0; i < def->bones.count; i++) {
        int32_t parent = def->bones.items[i].parent;
        if (parent >= 0 && s->is_marked[parent] && !s->is_marked[i]) {
            s->is_marked[i] = true;
            s->is_current[i] = false;
        }
    }
}

static void add_constraint(scheduler *s, uint32_t index)
{
    const weft_constraint *c = &s->def->constraints.items[index];
    if (c->kind == WEFT_PATH)
        require_path_bones(s, c->target);
    else
        require_bone(s, (int32_t)c->target);
    for (uint32_t i = 0; i < c->bone_count; i++) {
        require_bone(s, s->def->bones.items[c->bones[i]].parent);
        require_bone(s, (int32_t)c->bones[i]);
    }
    for (uint32_t i = 0; i < c->bone_count; i++)
        s->is_constrained[c->bones[i]] = true;
    add_step(s, (weft_solver_step){(uint16_t)index, .kind = WEFT_SOLVE_CONSTRAINT});
    invalidate_descendants(s, c);
}

/* Decomposing a matrix into a local transform is slow, so it is done only if a later step reads the
 * result. */
static void mark_decompositions(scheduler *s)
{
    bool *is_read_later = memset(s->is_marked, 0, s->def->bones.count * sizeof *s->is_marked);
    for (uint32_t i = s->steps.count; i-- > 0;) {
        weft_solver_step *step = &s->steps.items[i];
        if (step->kind != WEFT_SOLVE_CONSTRAINT) {
            is_read_later[step->index] = s->def->version >= 40;
            continue;
        }
        const weft_constraint *c = &s->def->constraints.items[step->index];
        bool is_local = c->kind == WEFT_TRANSFORM && c->transform.local;
        for (uint32_t j = 0; j < c->bone_count; j++) {
            step->decomposes |= is_read_later[c->bones[j]] && s->def->version >= 35;
            is_read_later[c->bones[j]] |= is_local || c->kind == WEFT_IK;
        }
        if (is_local)
            is_read_later[c->target] = true;
    }
}

bool weft_schedule(weft_skeleton_instance *instance, const bool *is_active)
{
    const weft_skeleton_def *def = instance->def;
    scheduler s = {def, is_active, .is_current = weft_allocate(def->bones.count, 3 * sizeof(bool))};
    if (!s.is_current)
        return false;
    s.is_marked = s.is_current + def->bones.count;
    s.is_constrained = s.is_marked + def->bones.count;
    for (uint32_t i = 0; i < def->by_order.count; i++) {
        if (is_active[weft_constraint_block(def, def->by_order.items[i])])
            add_constraint(&s, def->by_order.items[i]);
    }
    for (uint32_t i = 0; i < def->bones.count; i++)
        require_bone(&s, (int32_t)i);
    mark_decompositions(&s);
    add_step(&s, (weft_solver_step){.kind = WEFT_SOLVE_END});
    weft_free(s.is_current);
    weft_array_free(&s.chain);
    weft_free(s.failed ? s.steps.items : instance->steps.items);
    if (!s.failed)
        memcpy(&instance->steps, &s.steps, sizeof s.steps);
    return !s.failed;
}

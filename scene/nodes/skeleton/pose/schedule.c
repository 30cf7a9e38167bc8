/* The format computes all bones, and then after each constraint all that descend from the bones it
 * moved. Putting each bone off until something reads it gives the same pose, and computes most of
 * them once. */
#include "puppet.h"

typedef struct planner {
    const weft_rig *rig;
    const bool *is_active;
    bool *is_fresh, *is_marked, *is_constrained; /* by bone */
    WEFT_ARRAY(weft_solving_step) steps;
    weft_indices chain;
    bool failed;
} planner;

static void add_step(planner *p, weft_solving_step step)
{
    p->failed = p->failed || !weft_array_push(&p->steps, step);
}

static void need(planner *p, int32_t bone)
{
    for (; bone >= 0 && !p->is_fresh[bone]; bone = p->rig->bones.items[bone].parent) {
        p->is_fresh[bone] = true;
        if (p->is_active[bone])
            p->failed = p->failed || !weft_array_push(&p->chain, (uint32_t)bone);
    }
    while (p->chain.count) {
        uint32_t next = p->chain.items[--p->chain.count];
        add_step(p,
                 (weft_solving_step){(uint16_t)next, (int16_t)p->rig->bones.items[next].parent,
                                     .kind = p->is_constrained[next] ? WEFT_SOLVE_CONSTRAINED_BONE
                                                                     : WEFT_SOLVE_BONE});
    }
}

/* Those of any path that the slot could show. */
static void need_path_bones(planner *p, uint32_t slot)
{
    const weft_rig *rig = p->rig;
    need(p, (int32_t)rig->slots.items[slot].bone);
    for (uint32_t i = 0; i < rig->attachments.count; i++) {
        const weft_attachment *path = &rig->attachments.items[i];
        if (path->type != WEFT_PATH_SHAPE ||
            rig->placeholders.items[path->placeholder].slot != slot)
            continue;
        for (uint32_t j = 0; !path->outline.points && j < path->outline.offset_count / 4; j++)
            need(p, (int32_t)path->outline.pulls[j].bone);
    }
}

static void outdate_descendants(planner *p, const weft_constraint *c)
{
    const weft_rig *rig = p->rig;
    memset(p->is_marked, 0, rig->bones.count * sizeof *p->is_marked);
    for (uint32_t i = 0; i < c->bone_count; i++)
        p->is_marked[c->bones[i]] = true;
    for (uint32_t i = 0; i < rig->bones.count; i++) {
        int32_t parent = rig->bones.items[i].parent;
        if (parent >= 0 && p->is_marked[parent] && !p->is_marked[i]) {
            p->is_marked[i] = true;
            p->is_fresh[i] = false;
        }
    }
}

static void add_constraint(planner *p, uint32_t index)
{
    const weft_constraint *c = &p->rig->constraints.items[index];
    if (c->kind == WEFT_PATH)
        need_path_bones(p, c->target);
    else
        need(p, (int32_t)c->target);
    for (uint32_t i = 0; i < c->bone_count; i++) {
        need(p, p->rig->bones.items[c->bones[i]].parent);
        need(p, (int32_t)c->bones[i]);
    }
    for (uint32_t i = 0; i < c->bone_count; i++)
        p->is_constrained[c->bones[i]] = true;
    add_step(p, (weft_solving_step){(uint16_t)index, .kind = WEFT_SOLVE_CONSTRAINT});
    outdate_descendants(p, c);
}

/* Recovering local values from a basis is slow, and seldom of use. */
static void mark_recoveries(planner *p)
{
    bool *is_read_later = memset(p->is_marked, 0, p->rig->bones.count * sizeof *p->is_marked);
    for (uint32_t i = p->steps.count; i-- > 0;) {
        weft_solving_step *step = &p->steps.items[i];
        if (step->kind != WEFT_SOLVE_CONSTRAINT) {
            is_read_later[step->index] = p->rig->version >= 40;
            continue;
        }
        const weft_constraint *c = &p->rig->constraints.items[step->index];
        bool is_local = c->kind == WEFT_TRANSFORM && c->transform.local;
        for (uint32_t j = 0; j < c->bone_count; j++) {
            step->recovers |= is_read_later[c->bones[j]];
            is_read_later[c->bones[j]] |= is_local || c->kind == WEFT_IK;
        }
        if (is_local)
            is_read_later[c->target] = true;
    }
}

bool weft_schedule(weft_puppet *puppet, const bool *is_active)
{
    const weft_rig *rig = puppet->rig;
    planner p = {rig, is_active, .is_fresh = weft_allocate(rig->bones.count, 3 * sizeof(bool))};
    if (!p.is_fresh)
        return false;
    p.is_marked = p.is_fresh + rig->bones.count;
    p.is_constrained = p.is_marked + rig->bones.count;
    for (uint32_t i = 0; i < rig->by_order.count; i++) {
        if (is_active[weft_constraint_row(rig, rig->by_order.items[i])])
            add_constraint(&p, rig->by_order.items[i]);
    }
    for (uint32_t i = 0; i < rig->bones.count; i++)
        need(&p, (int32_t)i);
    mark_recoveries(&p);
    add_step(&p, (weft_solving_step){.kind = WEFT_SOLVE_END});
    weft_free(p.is_fresh);
    weft_array_free(&p.chain);
    weft_free(p.failed ? p.steps.items : puppet->steps.items);
    if (!p.failed)
        memcpy(&puppet->steps, &p.steps, sizeof p.steps);
    return !p.failed;
}

/* A puppet's memory, its skins, and the course of a pose. */
#include "puppet.h"

#include "engine/base/failure.h"

#define ARENA(member, count) ((member) = weft_rig_allocate(rig, count, sizeof *(member)))

bool weft_workspace_open(weft_workspace *work, weft_rig *rig, const weft_sincos_table *compass)
{
    uint32_t in_fours = (rig->bones.count + 3) / 4 * 4;
    work->compass = compass;
    return ARENA(work->rows, rig->setup.count) && ARENA(work->below, rig->setup.count) &&
           ARENA(work->layer, rig->setup.count) && ARENA(work->locals, in_fours) &&
           ARENA(work->axes, in_fours) && ARENA(work->choices, rig->slots.count) &&
           ARENA(work->offsets, rig->most_offsets) &&
           ARENA(work->path_points, rig->most_path_points + WEFT_SPARE_POINTS) &&
           ARENA(work->path_lengths, rig->most_path_points / 3) &&
           ARENA(work->stations, rig->most_path_bones + 1);
}

/* Deals out one block, or with no block measures it. */
typedef struct dealer {
    char *block;
    size_t size;
} dealer;

static void *deal(dealer *d, size_t count, size_t item_size)
{
    void *part = d->block ? d->block + d->size : NULL;
    d->size += (count * item_size + 15) / 16 * 16;
    return part;
}

static size_t lay_out(weft_puppet *puppet)
{
    const weft_rig *rig = puppet->rig;
    dealer d = {.block = puppet->memory};
    puppet->is_active = deal(&d, rig->setup.count, sizeof *puppet->is_active);
    puppet->worn = deal(&d, rig->placeholders.count, sizeof(weft_attachment *));
    puppet->physics = deal(&d, rig->kinds[WEFT_PHYSICS].count, sizeof *puppet->physics);
    puppet->bases = deal(&d, rig->bones.count + 1, sizeof *puppet->bases);
    puppet->showings = deal(&d, rig->slots.count, sizeof *puppet->showings);
    puppet->points = deal(&d, rig->most_points + WEFT_SPARE_POINTS, sizeof *puppet->points);
    return d.size;
}

bool weft_puppet_open(weft_puppet *puppet, const weft_rig *rig, weft_workspace *work)
{
    *puppet = (weft_puppet){rig, .work = work};
    puppet->memory = weft_allocate(lay_out(puppet), 1);
    if (!puppet->memory)
        return false;
    (void)lay_out(puppet);
    *puppet->bases++ = (weft_basis){{1, 0}, .y = {0, 1}};
    return true;
}

void weft_puppet_close(weft_puppet *puppet)
{
    for (uint32_t i = 0; i < puppet->tracks.count; i++) {
        weft_free(puppet->tracks.items[i].notes);
        weft_free(puppet->tracks.items[i].bookmarks);
        weft_array_free(&puppet->tracks.items[i].queue);
    }
    weft_array_free(&puppet->tracks);
    weft_array_free(&puppet->pins);
    weft_array_free(&puppet->steps);
    weft_free(puppet->memory);
    if (puppet->work)
        puppet->work->occupant = NULL;
}

WEFT_ALWAYS_INLINE void prefetch(const void *start, const void *end)
{
    const size_t line = 64, most = 4 << 10; /* by then, the processor has seen the pattern */
    size_t size = (size_t)((const char *)end - (const char *)start);
    for (size_t i = 0; i < (size < most ? size : most); i += line)
        weft_prefetch((const char *)start + i);
}

void weft_puppet_prefetch(const weft_puppet *puppet)
{
    prefetch(puppet->tracks.items, puppet->tracks.items + puppet->tracks.count);
    prefetch(puppet->steps.items, puppet->steps.items + puppet->steps.count);
    prefetch(puppet->worn, puppet->showings + puppet->showing_count);
    prefetch(puppet->points, puppet->points + puppet->point_count);
    for (uint32_t i = 0; i < puppet->tracks.count; i++) {
        const weft_track *track = &puppet->tracks.items[i];
        const weft_rig_animation *animation = track->layer_count ? track->layers->animation : NULL;
        if (animation)
            prefetch(track->bookmarks, track->bookmarks + animation->channels.count);
    }
}

static bool activate_members(const weft_rig *rig, const char *name, bool *is_active)
{
    uint32_t skin;
    if (!weft_rig_require(rig, WEFT_NAME_SKIN, name, &skin))
        return false;
    weft_span_of members = rig->skins.items[skin].members;
    for (uint32_t i = 0; i < members.count; i++)
        is_active[rig->members.items[members.first + i]] = true;
    return true;
}

/* Starts from the rows that the skins list. */
static void activate_the_rest(const weft_rig *rig, bool *is_active)
{
    const weft_rig_bone *bones = rig->bones.items;
    for (uint32_t i = rig->bones.count; i-- > 0;) {
        if (is_active[i] && bones[i].parent >= 0)
            is_active[bones[i].parent] = true;
    }
    for (uint32_t i = 0; i < rig->bones.count; i++)
        is_active[i] |= !bones[i].needs_skin;
    for (uint32_t i = 0; i < rig->slots.count; i++)
        is_active[weft_slot_row(rig, i)] = is_active[rig->slots.items[i].bone];
    for (uint32_t i = 0; i < rig->constraints.count; i++) {
        const weft_constraint *c = &rig->constraints.items[i];
        bool *active = &is_active[weft_constraint_row(rig, i)];
        *active = (*active || !c->needs_skin) && c->bone_count &&
                  is_active[c->kind == WEFT_PATH ? weft_slot_row(rig, c->target) : c->target];
        for (uint32_t j = 0; j < c->bone_count; j++)
            *active &= is_active[c->bones[j]];
    }
}

/* Returns the rig's copy of the name, or NULL if there is no such skin. */
static const char *wear(weft_puppet *puppet, const char *name)
{
    const weft_rig *rig = puppet->rig;
    uint32_t skin = weft_rig_find(rig, WEFT_NAME_SKIN, name ? name : "");
    if (skin == WEFT_NO_INDEX)
        return NULL;
    weft_span_of all = rig->skins.items[skin].attachments;
    for (uint32_t i = all.first; i < all.first + all.count; i++) {
        uint32_t placeholder = rig->attachments.items[i].placeholder;
        if (puppet->is_active[weft_slot_row(rig, rig->placeholders.items[placeholder].slot)])
            puppet->worn[placeholder] = &rig->attachments.items[i];
    }
    return rig->skins.items[skin].name;
}

bool weft_puppet_dress(weft_puppet *puppet, const char *const *skins, size_t count)
{
    const weft_rig *rig = puppet->rig;
    bool *is_active = weft_allocate(rig->setup.count, sizeof *is_active), ok = is_active != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = activate_members(rig, skins[i], is_active);
    if (ok)
        activate_the_rest(rig, is_active);
    ok = ok && weft_schedule(puppet, is_active);
    if (ok) {
        memcpy(puppet->is_active, is_active, rig->setup.count * sizeof *is_active);
        memset(puppet->bases, 0, rig->bones.count * sizeof *puppet->bases);
        memset(puppet->worn, 0, rig->placeholders.count * sizeof(weft_attachment *));
        (void)wear(puppet, "default");
        puppet->skin = NULL;
        for (size_t i = 0; i < count; i++)
            puppet->skin = wear(puppet, skins[i]);
    }
    weft_free(is_active);
    return ok;
}

void weft_puppet_unpin(weft_puppet *puppet, uint32_t cell)
{
    for (uint32_t i = 0; i < puppet->pins.count; i++) {
        if (puppet->pins.items[i].cell == cell)
            puppet->pins.items[i] = puppet->pins.items[--puppet->pins.count];
    }
}

void weft_puppet_pin(weft_puppet *puppet, uint32_t cell, float value)
{
    weft_puppet_unpin(puppet, cell);
    puppet->pins.items[puppet->pins.count++] = (weft_pin){cell, value};
}

static void make_rows(weft_puppet *puppet)
{
    weft_mix_rows(puppet);
    for (uint32_t i = 0; i < puppet->pins.count; i++)
        ((float *)puppet->work->rows)[puppet->pins.items[i].cell] = puppet->pins.items[i].value;
    puppet->work->occupant = puppet;
}

const weft_row *weft_puppet_rows(weft_puppet *puppet)
{
    if (puppet->work->occupant != puppet)
        make_rows(puppet);
    return puppet->work->rows;
}

void weft_puppet_pose(weft_puppet *puppet, float seconds)
{
    make_rows(puppet);
    weft_mix_choices(puppet);
    weft_solve(puppet, seconds);
    weft_list_showings(puppet);
    weft_place_points(puppet);
}

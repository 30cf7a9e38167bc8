/* A rig's arena and its names. */
#include "rig.h"

#include "engine/base/failure.h"
#include "engine/base/suggestion.h"

#include <string.h>

enum {
    BLOCK_SIZE = 32 << 10,
    MAX_MEBIBYTES = 512
};

const char *const weft_slot_blend_names[] = {"normal", "additive", "multiply", "screen", NULL};

bool weft_rig_charge(weft_rig *rig, size_t count, size_t item_size)
{
    if (count > (((size_t)MAX_MEBIBYTES << 20) - rig->arena.taken) / item_size)
        return weft_fail(WEFT_ERROR_LIMIT, "a skeleton's data can take at most %d MiB",
                         MAX_MEBIBYTES);
    rig->arena.taken += count * item_size;
    return true;
}

static char *add_block(weft_rig *rig, size_t size)
{
    char *block = weft_array_make_room(&rig->arena.blocks, 1) ? weft_allocate(size, 1) : NULL;
    if (block)
        rig->arena.blocks.items[rig->arena.blocks.count++] = block;
    return block;
}

void *weft_rig_allocate(weft_rig *rig, size_t count, size_t item_size)
{
    if (!weft_rig_charge(rig, count, item_size))
        return NULL;
    size_t size = (count * item_size + 7) / 8 * 8;
    if (size > BLOCK_SIZE / 4)
        return add_block(rig, size);
    if (size >= rig->arena.room) {
        char *block = add_block(rig, BLOCK_SIZE);
        if (!block)
            return NULL;
        rig->arena.next = block;
        rig->arena.room = BLOCK_SIZE;
    }
    rig->arena.room -= size;
    rig->arena.next += size;
    return rig->arena.next - size;
}

const char *weft_rig_copy_text(weft_rig *rig, const char *text, size_t length)
{
    char *copy = weft_rig_allocate(rig, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

uint32_t weft_rig_find(const weft_rig *rig, uint32_t scope, const char *text)
{
    weft_hash_map_search search =
        weft_hash_map_find(&rig->by_name, weft_hash_pair(weft_hash_text(text), scope));
    for (uint32_t number; (number = weft_hash_map_next(&search));) {
        const weft_rig_name *name = &rig->names.items[number - 1];
        if (name->scope == scope && strcmp(name->text, text) == 0)
            return name->index;
    }
    return WEFT_NO_INDEX;
}

bool weft_rig_add_name(weft_rig *rig, uint32_t scope, const char *text, uint32_t index)
{
    return weft_rig_find(rig, scope, text) != WEFT_NO_INDEX ||
           (weft_array_push(&rig->names, (weft_rig_name){text, scope, index}) &&
            weft_hash_map_insert(&rig->by_name, weft_hash_pair(weft_hash_text(text), scope),
                                 rig->names.count));
}

bool weft_rig_require(const weft_rig *rig, uint32_t scope, const char *text, uint32_t *index)
{
    static const char *const nouns[] = {"IK constraint",
                                        "transform constraint",
                                        "path constraint",
                                        "physics constraint",
                                        "bone",
                                        "slot",
                                        "skin",
                                        "event",
                                        "animation",
                                        "region"};
    text = text ? text : "";
    *index = weft_rig_find(rig, scope, text);
    if (*index != WEFT_NO_INDEX)
        return true;
    weft_suggestion suggestion = weft_suggest_for(text);
    for (uint32_t i = 0; i < rig->names.count; i++) {
        if (rig->names.items[i].scope == scope)
            weft_suggestion_consider(&suggestion, rig->names.items[i].text);
    }
    const char *hint = weft_suggestion_text(&suggestion);
    if (scope >= WEFT_NAME_PLACEHOLDER)
        return weft_fail(WEFT_ERROR_NOT_FOUND, "the slot \"%.200s\" has no attachment \"%.200s\"%s",
                         rig->slots.items[scope - WEFT_NAME_PLACEHOLDER].name, text, hint);
    if (scope == WEFT_NAME_REGION && !*hint)
        hint = "; is it the atlas that was exported with this skeleton?";
    return weft_fail(WEFT_ERROR_NOT_FOUND, "there is no %s \"%.200s\"%s", nouns[scope], text, hint);
}

bool weft_rig_add_attachment(weft_rig *rig, const weft_attachment *attachment)
{
    if (weft_rig_find_attachment(rig, attachment->skin, attachment->placeholder) != WEFT_NO_INDEX)
        return weft_fail(WEFT_ERROR_FORMAT, "the skin has two attachments \"%.200s\" in one slot",
                         rig->placeholders.items[attachment->placeholder].name);
    return weft_rig_charge(rig, 1, sizeof *attachment) &&
           weft_array_push(&rig->attachments, *attachment) &&
           weft_hash_map_insert(&rig->by_skin,
                                weft_hash_pair(attachment->placeholder, attachment->skin),
                                rig->attachments.count);
}

uint32_t weft_rig_find_attachment(const weft_rig *rig, uint32_t skin, uint32_t placeholder)
{
    weft_hash_map_search search =
        weft_hash_map_find(&rig->by_skin, weft_hash_pair(placeholder, skin));
    for (uint32_t number; (number = weft_hash_map_next(&search));) {
        const weft_attachment *attachment = &rig->attachments.items[number - 1];
        if (attachment->skin == skin && attachment->placeholder == placeholder)
            return number - 1;
    }
    return WEFT_NO_INDEX;
}

void weft_rig_free(weft_rig *rig)
{
    for (uint32_t i = 0; i < rig->arena.blocks.count; i++)
        weft_free(rig->arena.blocks.items[i]);
    void *const tables[] = {rig->setup.items,       rig->bones.items,      rig->slots.items,
                            rig->constraints.items, rig->by_order.items,   rig->placeholders.items,
                            rig->attachments.items, rig->skins.items,      rig->members.items,
                            rig->events.items,      rig->animations.items, rig->channels.items,
                            rig->knots.items,       rig->shapes.items,     rig->cues.items,
                            rig->orders.items,      rig->names.items,      rig->arena.blocks.items};
    for (size_t i = 0; i < WEFT_COUNT_OF(tables); i++)
        weft_free(tables[i]);
    weft_hash_map_free(&rig->by_skin);
    weft_hash_map_free(&rig->by_name);
    *rig = (weft_rig){0};
}

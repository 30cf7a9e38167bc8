/* The arena of a skeleton definition, and its lookups by name. */
#include "skeleton_def.h"

#include "engine/base/failure.h"
#include "engine/base/suggestion.h"

#include <string.h>

enum {
    CHUNK_SIZE = 32 << 10,
    MAX_MEBIBYTES = 512
};

const char *const weft_slot_blend_names[] = {"normal", "additive", "multiply", "screen", NULL};

bool weft_def_charge(weft_skeleton_def *def, size_t count, size_t item_size)
{
    if (count > (((size_t)MAX_MEBIBYTES << 20) - def->arena.charged) / item_size)
        return weft_fail(WEFT_ERROR_LIMIT, "a skeleton's data can take at most %d MiB",
                         MAX_MEBIBYTES);
    def->arena.charged += count * item_size;
    return true;
}

static char *add_chunk(weft_skeleton_def *def, size_t size)
{
    char *chunk = weft_array_make_room(&def->arena.chunks, 1) ? weft_allocate(size, 1) : NULL;
    if (chunk)
        def->arena.chunks.items[def->arena.chunks.count++] = chunk;
    return chunk;
}

void *weft_def_allocate(weft_skeleton_def *def, size_t count, size_t item_size)
{
    if (!weft_def_charge(def, count, item_size))
        return NULL;
    size_t size = (count * item_size + 7) / 8 * 8;
    if (size > CHUNK_SIZE / 4)
        return add_chunk(def, size);
    if (size >= def->arena.remaining) {
        char *chunk = add_chunk(def, CHUNK_SIZE);
        if (!chunk)
            return NULL;
        def->arena.next = chunk;
        def->arena.remaining = CHUNK_SIZE;
    }
    def->arena.remaining -= size;
    def->arena.next += size;
    return def->arena.next - size;
}

const char *weft_def_copy_text(weft_skeleton_def *def, const char *text, size_t length)
{
    char *copy = weft_def_allocate(def, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

uint32_t weft_def_find(const weft_skeleton_def *def, uint32_t scope, const char *text)
{
    weft_hash_map_search search =
        weft_hash_map_find(&def->by_name, weft_hash_pair(weft_hash_text(text), scope));
    for (uint32_t number; (number = weft_hash_map_next(&search));) {
        const weft_name_entry *name = &def->names.items[number - 1];
        if (name->scope == scope && strcmp(name->text, text) == 0)
            return name->index;
    }
    return WEFT_NO_INDEX;
}

bool weft_def_add_name(weft_skeleton_def *def, uint32_t scope, const char *text, uint32_t index)
{
    return weft_def_find(def, scope, text) != WEFT_NO_INDEX ||
           (weft_array_push(&def->names, (weft_name_entry){text, scope, index}) &&
            weft_hash_map_insert(&def->by_name, weft_hash_pair(weft_hash_text(text), scope),
                                 def->names.count));
}

bool weft_def_require(const weft_skeleton_def *def, uint32_t scope, const char *text,
                      uint32_t *index)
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
    *index = weft_def_find(def, scope, text);
    if (*index != WEFT_NO_INDEX)
        return true;
    weft_suggestion suggestion = weft_suggest_for(text);
    for (uint32_t i = 0; i < def->names.count; i++) {
        if (def->names.items[i].scope == scope)
            weft_suggestion_consider(&suggestion, def->names.items[i].text);
    }
    const char *hint = weft_suggestion_text(&suggestion);
    if (scope >= WEFT_NAME_PLACEHOLDER)
        return weft_fail(WEFT_ERROR_NOT_FOUND, "the slot \"%.200s\" has no attachment \"%.200s\"%s",
                         def->slots.items[scope - WEFT_NAME_PLACEHOLDER].name, text, hint);
    if (scope == WEFT_NAME_REGION && !*hint)
        hint = "; is it the atlas that was exported with this skeleton?";
    return weft_fail(WEFT_ERROR_NOT_FOUND, "there is no %s \"%.200s\"%s", nouns[scope], text, hint);
}

bool weft_def_add_attachment(weft_skeleton_def *def, const weft_attachment *attachment)
{
    if (weft_def_find_attachment(def, attachment->skin, attachment->placeholder) != WEFT_NO_INDEX)
        return weft_fail(WEFT_ERROR_FORMAT, "the skin has two attachments \"%.200s\" in one slot",
                         def->placeholders.items[attachment->placeholder].name);
    return weft_def_charge(def, 1, sizeof *attachment) &&
           weft_array_push(&def->attachments, *attachment) &&
           weft_hash_map_insert(&def->by_skin,
                                weft_hash_pair(attachment->placeholder, attachment->skin),
                                def->attachments.count);
}

uint32_t weft_def_find_attachment(const weft_skeleton_def *def, uint32_t skin, uint32_t placeholder)
{
    weft_hash_map_search search =
        weft_hash_map_find(&def->by_skin, weft_hash_pair(placeholder, skin));
    for (uint32_t number; (number = weft_hash_map_next(&search));) {
        const weft_attachment *attachment = &def->attachments.items[number - 1];
        if (attachment->skin == skin && attachment->placeholder == placeholder)
            return number - 1;
    }
    return WEFT_NO_INDEX;
}

void weft_def_free(weft_skeleton_def *def)
{
    for (uint32_t i = 0; i < def->arena.chunks.count; i++)
        weft_free(def->arena.chunks.items[i]);
    void *const tables[] = {def->setup.items,       def->bones.items,
                            def->slots.items,       def->constraints.items,
                            def->by_order.items,    def->placeholders.items,
                            def->attachments.items, def->skins.items,
                            def->members.items,     def->events.items,
                            def->animations.items,  def->channels.items,
                            def->knots.items,       def->attachment_timelines.items,
                            def->event_keys.items,  def->draw_orders.items,
                            def->names.items,       def->arena.chunks.items};
    for (size_t i = 0; i < WEFT_COUNT_OF(tables); i++)
        weft_free(tables[i]);
    weft_hash_map_free(&def->by_skin);
    weft_hash_map_free(&def->by_name);
    *def = (weft_skeleton_def){0};
}

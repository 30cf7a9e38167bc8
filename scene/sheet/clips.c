/* Finds the frames of a sheet's animations. */
#include "scene_state.h"

#include "failure.h"
#include "suggestion.h"

#include <ctype.h>
#include <stdlib.h>

static bool add_step(const weft_sheet_cache *cache, weft_clip *clip, uint32_t frame, float seconds)
{
    const weft_frame_entry *entry = weft_frame_at(cache, frame);
    if (seconds < 0)
        seconds = weft_sheet_at(cache, entry->sheet)->data.frames.items[entry->number].seconds;
    return weft_array_push(&clip->steps, (weft_clip_step){frame, seconds});
}

/* A cocos animation list may name frames of sheets that it does not itself name. */
static bool take_animation(const weft_sheet_cache *cache, uint32_t sheet,
                           const weft_sheet_animation *animation, weft_clip *clip)
{
    const weft_sheet_entry *entry = weft_sheet_at(cache, sheet);
    clip->loops = animation->loops;
    clip->restores = animation->restores;
    for (uint32_t i = 0; i < animation->step_count; i++) {
        weft_sheet_step step = entry->data.steps.items[animation->first_step + i];
        const char *name = weft_sheet_text(&entry->data, step.name);
        uint32_t frame = step.frame != WEFT_NOT_FOUND ? entry->frames.items[step.frame]
                                                      : weft_frame_named(cache, sheet, name);
        frame = frame ? frame : weft_frame_named(cache, 0, name);
        if (!frame)
            return weft_fail(
                WEFT_ERROR_NOT_FOUND,
                "the animation \"%s\" of %s needs the frame \"%s\"; load its sheet first",
                weft_sheet_text(&entry->data, animation->name), weft_sheet_label(entry), name);
        if (!add_step(cache, clip, frame, step.seconds))
            return false;
    }
    return true;
}

typedef struct named_frame {
    const char *name;
    uint32_t frame;
} named_frame;

/* "walk 9" comes before "walk 10". */
static int compare_by_number(const void *first, const void *second)
{
    const char *a = ((const named_frame *)first)->name, *b = ((const named_frame *)second)->name;
    for (; *a || *b; a++, b++) {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            size_t a_digits = strspn(a, "0123456789"), b_digits = strspn(b, "0123456789");
            if (a_digits != b_digits)
                return a_digits < b_digits ? -1 : 1;
        }
        if (*a != *b)
            return (unsigned char)*a - (unsigned char)*b;
    }
    return 0;
}

static bool take_prefixed(const weft_sheet_cache *cache, uint32_t sheet, const char *prefix,
                          weft_clip *clip)
{
    const weft_sheet_entry *entry = weft_sheet_at(cache, sheet);
    WEFT_ARRAY(named_frame) found = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < entry->frames.count; i++) {
        const char *name = weft_sheet_text(&entry->data, entry->data.frames.items[i].name);
        if (strncmp(name, prefix, strlen(prefix)) == 0)
            ok = weft_array_push(&found, (named_frame){name, entry->frames.items[i]});
    }
    if (found.count)
        qsort(found.items, found.count, sizeof *found.items, compare_by_number);
    for (uint32_t i = 0; ok && i < found.count; i++)
        ok = add_step(cache, clip, found.items[i].frame, WEFT_NO_DURATION);
    weft_array_free(&found);
    return ok;
}

bool weft_sheet_clip(weft_scene *scene, weft_sheet sheet, const char *name, weft_clip *clip)
{
    const weft_sheet_cache *cache = &scene->sheets;
    uint32_t index = weft_pool_resolve(&cache->sheets, sheet.id);
    if (!index)
        return false;
    const weft_sheet_data *data = &weft_sheet_at(cache, index)->data;
    const weft_sheet_animation *animation = NULL;
    weft_suggestion suggestion = weft_suggest_for(name);
    for (uint32_t i = 0; !animation && i < data->animations.count; i++) {
        if (strcmp(weft_sheet_text(data, data->animations.items[i].name), name) == 0)
            animation = &data->animations.items[i];
    }
    if (!(animation ? take_animation(cache, index, animation, clip)
                    : take_prefixed(cache, index, name, clip)))
        return false;
    if (clip->steps.count)
        return true;
    for (uint32_t i = 0; !animation && i < data->animations.count; i++)
        weft_suggestion_consider(&suggestion,
                                 weft_sheet_text(data, data->animations.items[i].name));
    return weft_fail(WEFT_ERROR_NOT_FOUND, "no animation \"%s\" with frames in %s%s", name,
                     weft_sheet_label(weft_sheet_at(cache, index)),
                     weft_suggestion_text(&suggestion));
}

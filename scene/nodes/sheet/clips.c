/* Finds the frames of a sheet's animations. */
#include "sheets.h"

#include "engine/base/failure.h"

#include <ctype.h>
#include <stdlib.h>

static bool add_step(const weft_scene *scene, weft_frame_sequence *clip, uint32_t frame,
                     float seconds)
{
    const weft_frame_entry *entry = weft_frame_at(scene, frame);
    if (seconds < 0)
        seconds = weft_sheet_at(scene, entry->sheet)->data.frames.items[entry->number].seconds;
    return weft_array_push(&clip->steps, (weft_timed_frame){frame, seconds});
}

/* A cocos animation list may name frames of sheets that it does not itself name. */
static bool take_animation(const weft_scene *scene, uint32_t sheet,
                           const weft_sheet_animation *animation, weft_frame_sequence *clip)
{
    const weft_sheet_entry *entry = weft_sheet_at(scene, sheet);
    clip->loops = animation->loops;
    clip->restores = animation->restores;
    for (uint32_t i = 0; i < animation->step_count; i++) {
        weft_sheet_step step = entry->data.steps.items[animation->first_step + i];
        const char *name = weft_sheet_text(&entry->data, step.name);
        uint32_t frame = step.frame != WEFT_NOT_FOUND ? entry->frames.items[step.frame]
                                                      : weft_frame_named(scene, sheet, name);
        frame = frame ? frame : weft_frame_named(scene, 0, name);
        if (!frame)
            return weft_fail(
                WEFT_ERROR_NOT_FOUND,
                "the animation \"%s\" of %s needs the frame \"%s\"; load its sheet first",
                weft_sheet_text(&entry->data, animation->name), weft_sheet_label(entry), name);
        if (!add_step(scene, clip, frame, step.seconds))
            return false;
    }
    return true;
}

/* Frames of one name keep the order of their file. */
static int compare_by_bytes(const void *first, const void *second)
{
    const weft_named_frame *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

/* "walk 9" comes before "walk 10". */
static int compare_by_number(const void *first, const void *second)
{
    const char *a = ((const weft_named_frame *)first)->name,
               *b = ((const weft_named_frame *)second)->name;
    for (; *a || *b; a++, b++) {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            size_t a_digits = strspn(a, "0123456789"), b_digits = strspn(b, "0123456789");
            if (a_digits != b_digits)
                return a_digits < b_digits ? -1 : 1;
        }
        if (*a != *b)
            return (unsigned char)*a - (unsigned char)*b;
    }
    return compare_by_bytes(first, second);
}

static bool need_alphabet(weft_sheet_entry *sheet)
{
    const weft_sheet_data *data = &sheet->data;
    weft_named_frames *all = &sheet->alphabet;
    if (all->count == data->frames.count)
        return true;
    if (!weft_array_reserve(all, data->frames.count))
        return false;
    for (uint32_t i = 0; i < data->frames.count; i++)
        all->items[all->count++] =
            (weft_named_frame){weft_sheet_text(data, data->frames.items[i].name), i};
    qsort(all->items, all->count, sizeof *all->items, compare_by_bytes);
    return true;
}

static uint32_t first_not_before(const weft_named_frames *all, const char *name)
{
    uint32_t low = 0, high = all->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(all->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool take_prefixed(const weft_scene *scene, uint32_t sheet, const char *prefix,
                          weft_frame_sequence *clip)
{
    weft_sheet_entry *entry = weft_sheet_at(scene, sheet);
    const weft_named_frames *all = &entry->alphabet;
    weft_named_frames found = {0};
    bool ok = need_alphabet(entry);
    for (uint32_t i = first_not_before(all, prefix);
         ok && i < all->count && strncmp(all->items[i].name, prefix, strlen(prefix)) == 0; i++)
        ok = weft_array_push(&found, all->items[i]);
    if (found.count)
        qsort(found.items, found.count, sizeof *found.items, compare_by_number);
    for (uint32_t i = 0; ok && i < found.count; i++)
        ok = add_step(scene, clip, entry->frames.items[found.items[i].number], WEFT_NO_DURATION);
    weft_array_free(&found);
    return ok;
}

bool weft_sheet_sequence(weft_scene *scene, weft_sheet sheet, const char *name,
                         weft_frame_sequence *clip)
{
    uint32_t index = weft_pool_resolve(&weft_sheets_of(scene)->sheets, sheet.id);
    if (!index)
        return false;
    const weft_sheet_data *data = &weft_sheet_at(scene, index)->data;
    uint32_t number = weft_sheet_look_up(data, &data->animation_names, name);
    if (!(number == WEFT_NOT_FOUND
              ? take_prefixed(scene, index, name, clip)
              : take_animation(scene, index, &data->animations.items[number], clip)))
        return false;
    if (clip->steps.count)
        return true;
    weft_suggestion suggestion = weft_suggest_for(name);
    if (number == WEFT_NOT_FOUND)
        weft_sheet_suggest(data, &data->animation_names, &suggestion);
    return weft_fail(WEFT_ERROR_NOT_FOUND, "no animation \"%s\" with frames in %s%s", name,
                     weft_sheet_label(weft_sheet_at(scene, index)),
                     weft_suggestion_text(&suggestion));
}

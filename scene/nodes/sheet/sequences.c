/* Resolves an animation's name into a frame sequence. */
#include "sheets.h"

#include "engine/base/failure.h"

#include <ctype.h>
#include <stdlib.h>

/* A step with no duration of its own takes its frame's. */
static bool add_step(const weft_scene *scene, weft_frame_sequence *sequence, uint32_t frame,
                     float seconds)
{
    const weft_frame_entry *entry = weft_frame_at(scene, frame);
    if (seconds < 0)
        seconds = weft_sheet_at(scene, entry->sheet)->data.frames.items[entry->number].seconds;
    return weft_array_push(&sequence->steps, (weft_timed_frame){frame, seconds});
}

/* A cocos animation list may name frames of sheets that it does not itself name. */
static bool add_animation_frames(const weft_scene *scene, uint32_t sheet,
                                 const weft_sheet_animation *animation,
                                 weft_frame_sequence *sequence)
{
    const weft_sheet_contents *entry = weft_sheet_at(scene, sheet);
    sequence->loops = animation->loops;
    sequence->restores = animation->restores;
    for (uint32_t i = 0; i < animation->step_count; i++) {
        weft_sheet_step step = entry->data.steps.items[animation->first_step + i];
        const char *name = weft_sheet_string(&entry->data, step.name);
        uint32_t frame = step.frame != WEFT_NOT_FOUND ? entry->frames.items[step.frame]
                                                      : weft_frame_named(scene, sheet, name);
        frame = frame ? frame : weft_frame_named(scene, 0, name);
        if (!frame)
            return weft_fail(
                WEFT_ERROR_NOT_FOUND,
                "the animation \"%s\" of %s needs the frame \"%s\"; load its sheet first",
                weft_sheet_string(&entry->data, animation->name), weft_sheet_display_name(entry),
                name);
        if (!add_step(scene, sequence, frame, step.seconds))
            return false;
    }
    return true;
}

/* Frames with the same name keep the order that they have in the file. */
static int compare_names(const void *first, const void *second)
{
    const weft_named_frame *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

/* Natural order, in which "walk 9" comes before "walk 10". */
static int compare_naturally(const void *first, const void *second)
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
    return compare_names(first, second);
}

/* Sorts them only the first time. */
static bool sort_frames(weft_sheet_contents *sheet)
{
    const weft_sheet_data *data = &sheet->data;
    weft_named_frames *sorted = &sheet->sorted_frames;
    if (sorted->count == sheet->frame_count)
        return true;
    if (!weft_array_reserve(sorted, sheet->frame_count))
        return false;
    for (uint32_t i = 0; i < sheet->frame_count; i++)
        sorted->items[sorted->count++] =
            (weft_named_frame){weft_sheet_string(data, data->frames.items[i].name), i};
    qsort(sorted->items, sorted->count, sizeof *sorted->items, compare_names);
    return true;
}

static uint32_t lower_bound(const weft_named_frames *sorted, const char *name)
{
    uint32_t low = 0, high = sorted->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(sorted->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool add_prefixed_frames(const weft_scene *scene, uint32_t sheet, const char *prefix,
                                weft_frame_sequence *sequence)
{
    weft_sheet_contents *entry = weft_sheet_at(scene, sheet);
    const weft_named_frames *sorted = &entry->sorted_frames;
    weft_named_frames found = {0};
    bool ok = sort_frames(entry);
    for (uint32_t i = lower_bound(sorted, prefix);
         ok && i < sorted->count && strncmp(sorted->items[i].name, prefix, strlen(prefix)) == 0;
         i++)
        ok = weft_array_push(&found, sorted->items[i]);
    if (found.count)
        qsort(found.items, found.count, sizeof *found.items, compare_naturally);
    for (uint32_t i = 0; ok && i < found.count; i++)
        ok =
            add_step(scene, sequence, entry->frames.items[found.items[i].number], WEFT_NO_DURATION);
    weft_array_free(&found);
    return ok;
}

bool weft_sheet_sequence(weft_scene *scene, weft_sheet sheet, const char *name,
                         weft_frame_sequence *sequence)
{
    uint32_t index = weft_pool_resolve(&weft_sheets_of(scene)->sheets, sheet.id);
    if (!index)
        return false;
    const weft_sheet_data *data = &weft_sheet_at(scene, index)->data;
    uint32_t number = weft_sheet_lookup(data, &data->animation_names, name);
    if (!(number == WEFT_NOT_FOUND
              ? add_prefixed_frames(scene, index, name, sequence)
              : add_animation_frames(scene, index, &data->animations.items[number], sequence)))
        return false;
    if (sequence->steps.count)
        return true;
    weft_suggestion suggestion = weft_suggest_for(name);
    if (number == WEFT_NOT_FOUND)
        weft_sheet_suggest(data, &data->animation_names, &suggestion);
    return weft_fail(WEFT_ERROR_NOT_FOUND, "no animation \"%s\" with frames in %s%s", name,
                     weft_sheet_display_name(weft_sheet_at(scene, index)),
                     weft_suggestion_text(&suggestion));
}

/* Names the nodes that are behind a failed check, from the frame's attribution. */
#include "render_tests.h"

#include "engine/io/image.h"

#include <stdlib.h>

enum {
    MAX_NODES_NAMED = 5
};

typedef struct suspect {
    uint32_t node;
    double pixels, visible; /* that count against it, and that it shows in */
    double score;
} suspect;

static int highest_score_first(const void *left, const void *right)
{
    const suspect *a = left, *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return a->node < b->node ? -1 : 1;
}

/* `suspects` is indexed by node, until this sorts it. */
static void name_suspects(weft_string_builder *text, const weft_scene *scene, suspect *suspects,
                          uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t node = WEFT_ROOT; node < count; node++) {
        suspects[node].node = node;
        if (suspects[node].pixels > 0)
            suspects[kept++] = suspects[node];
    }
    qsort(suspects, kept, sizeof *suspects, highest_score_first);
    for (uint32_t i = 0; i < kept && i < MAX_NODES_NAMED; i++) {
        weft_string_printf(text, i ? ", " : "");
        weft_write_source(text, scene, suspects[i].node);
        weft_string_printf(text, " (%.0f)", suspects[i].pixels);
    }
    if (kept > MAX_NODES_NAMED)
        weft_string_printf(text, " and %u more", kept - MAX_NODES_NAMED);
    weft_string_printf(text, kept ? "" : "no node");
}

/* Returns the number of wrong pixels in which no node shows. */
static size_t count_pixels(const weft_image_check *images, suspect *suspects)
{
    size_t bare = 0;
    for (int y = 0; y < images->diff.height; y++) {
        for (int x = 0; x < images->diff.width; x++) {
            const weft_pixel_cell cell = weft_attribution_at(&images->attribution, x, y);
            const bool is_wrong =
                !weft_color_distance(weft_row_of(images->diff, y)[x], WEFT_WRONG_COLOR);
            bare += is_wrong && !cell.nodes[0];
            for (int i = 0; i < WEFT_NODES_PER_PIXEL && cell.nodes[i]; i++) {
                suspects[cell.nodes[i]].visible++;
                suspects[cell.nodes[i]].pixels += is_wrong;
            }
        }
    }
    return bare;
}

/* A backdrop shows in many wrong pixels that are not its doing. So a node's count is weighed by the
 * share of its own pixels that are wrong. */
void weft_blame_wrong_pixels(weft_string_builder *text, weft_engine engine,
                             weft_image_check *images)
{
    const weft_image actual = images->actual.image;
    weft_attribution *attribution = &images->attribution;
    attribution->area = (weft_pixel_area){0, 0, actual.width, actual.height};
    if (images->expected.image.width != actual.width ||
        images->expected.image.height != actual.height ||
        !weft_attribution_measure(attribution, engine, actual) || !attribution->is_complete)
        return;
    suspect *suspects = weft_allocate(attribution->nodes.count + 1, sizeof *suspects);
    if (!suspects)
        return;
    const size_t bare = count_pixels(images, suspects);
    for (suspect *s = suspects; s < suspects + attribution->nodes.count; s++)
        s->score = s->pixels * s->pixels / (s->visible + 1);
    weft_string_printf(text, "\n  drawn by ");
    name_suspects(text, weft_scene_of(engine), suspects, attribution->nodes.count);
    if (bare)
        weft_string_printf(text, "; %zu show%s the background", bare, bare == 1 ? "s" : "");
    weft_free(suspects);
}

void weft_blame_pixel(weft_string_builder *text, weft_engine engine, weft_image frame, int x, int y)
{
    weft_attribution attribution = {.area = {x, y, x + 1, y + 1}};
    if (weft_attribution_measure(&attribution, engine, frame) && attribution.is_complete) {
        const weft_pixel_cell cell = weft_attribution_at(&attribution, x, y);
        weft_string_printf(text, cell.nodes[0] ? "\n  drawn by " : "\n  drawn by no node");
        for (int i = 0; i < WEFT_NODES_PER_PIXEL && cell.nodes[i]; i++) {
            weft_string_printf(text, i ? ", over " : "");
            weft_write_source(text, weft_scene_of(engine), cell.nodes[i]);
        }
    }
    weft_attribution_free(&attribution);
}

void weft_blame_fill(weft_string_builder *text, const weft_scene *scene,
                     const weft_attribution *attribution)
{
    suspect *suspects = weft_allocate(attribution->nodes.count + 1, sizeof *suspects);
    if (!suspects)
        return;
    for (uint32_t i = 0; i < attribution->nodes.count; i++)
        suspects[i].score = suspects[i].pixels = attribution->nodes.items[i].filled;
    weft_string_printf(text, "\n  most pixels are filled by ");
    name_suspects(text, scene, suspects, attribution->nodes.count);
    weft_free(suspects);
}

/* A run is its length, and then its nodes, each of which `names` gets. */
static bool add_run(json_t *runs, json_t *names, const weft_scene *scene, weft_pixel_cell cell,
                    size_t length)
{
    json_t *run = json_pack("[I]", (json_int_t)length);
    bool ok = true;
    for (int i = 0; ok && i < WEFT_NODES_PER_PIXEL && cell.nodes[i]; i++) {
        const weft_json_key key = weft_json_key_of(cell.nodes[i]);
        ok = json_array_append_new(run, json_integer(cell.nodes[i])) == 0 &&
             (json_object_get(names, key.text) ||
              json_object_set_new(names, key.text, weft_json_source(scene, cell.nodes[i])) == 0);
    }
    return json_array_append_new(runs, run) == 0 && ok;
}

json_t *weft_json_attribution(const weft_scene *scene, const weft_attribution *attribution)
{
    const size_t max_runs = 1 << 19; /* later pixels are left out */
    if (!attribution->is_complete)
        return json_null();
    json_t *runs = json_array(), *names = json_object();
    const size_t width = (size_t)attribution->area.right,
                 area = width * (size_t)attribution->area.bottom;
    weft_pixel_cell last = weft_attribution_at(attribution, 0, 0);
    bool ok = true;
    for (size_t i = 1, start = 0; ok && i <= area && json_array_size(runs) < max_runs; i++) {
        const weft_pixel_cell cell =
            weft_attribution_at(attribution, (int)(i % width), (int)(i / width));
        if (i < area && weft_same_bytes(cell.nodes, last.nodes, sizeof cell.nodes))
            continue;
        ok = add_run(runs, names, scene, last, i - start);
        last = cell;
        start = i;
    }
    json_t *json = json_pack("{so so}", "runs", runs, "names", names);
    if (!ok)
        json_decref(json);
    return ok ? json : NULL;
}

/* Groups the batch breaks of a frame by cause, and advises how to avoid each. */
#include "inspector.h"

#include <stdlib.h>

enum {
    MAX_IMAGES_SHOWN = 12,
    MAX_REASONS = 32
};

static const char *const remedies[MAX_REASONS] = {
    [WEFT_REASON_PLAIN] = "use the full batching level, which gives the same pixels",
    [WEFT_REASON_BLEND] = "give neighbours in the draw order one blend, or bring the nodes of each "
                          "blend together with z or global_z",
    [WEFT_REASON_PROGRAM] = "bring the nodes of each shader together with z or global_z; a tint or "
                            "a fade needs no shader, only the node's colour and opacity",
    [WEFT_REASON_UNIFORMS] = "give the shaders equal uniform values, and pass what differs in each "
                             "node's shader values, which shade() reads as weft_values",
    [WEFT_REASON_VERTEX_LIMIT] =
        "nothing, unless you can draw less: a full buffer is the best case",
    [WEFT_REASON_INDEX_LIMIT] = "nothing, unless the meshes can do with fewer triangles",
    [WEFT_REASON_UNBATCHED] = "remove \"batched\": false, weft_node_set_batched() or .unbatched",
    [WEFT_REASON_CUSTOM] = "move custom commands together, before or after the rest, with "
                           "global_z; or give triangles and quads instead, which batch",
    [WEFT_REASON_GROUP] = "let nodes that share a clip, view or target share one group",
    [WEFT_REASON_QUAD_BUFFER] =
        "use sprites in place of the quad buffer: they stay on the GPU too, and "
        "batch with their neighbours",
    [WEFT_REASON_RETAINED] =
        "nothing, as the draw saves uploads; or bring the nodes whose geometry keeps "
        "changing together with z or global_z, apart from the rest",
    [WEFT_REASON_OVERLAP] = "give each the material of the node that it overlaps; or, if their "
                            "order does not matter, give the nodes of each material one global_z",
};

typedef struct cause {
    json_t *draws, *nodes;
    json_t *node_set; /* the nodes again, as a set */
    json_t *images;   /* on either side of its breaks, as an ordered set */
    weft_reason reason;
    bool flat_color; /* a draw with no texture is among them */
    bool resampled;  /* the same image is on both sides of a break */
    bool failed;
} cause;

/* Adds the draw's images to the cause, and returns the name of the first. */
static json_t *add_images(cause *group, const weft_renderer *renderer, const weft_draw_info *draw)
{
    json_t *first = NULL;
    group->flat_color |= !draw->texture_count;
    for (uint32_t i = 0; i < draw->texture_count; i++) {
        json_t *name =
            weft_json_texture(renderer, weft_texture_lookup(renderer, draw->textures[i]));
        group->failed |=
            json_object_set_new(group->images, json_string_value(name), json_true()) != 0;
        first = i ? first : json_incref(name);
        json_decref(name);
    }
    return first;
}

static void add_break(cause *group, const weft_scene *scene, uint32_t index)
{
    const weft_draw_info *draw = &scene->renderer->record.draws.items[index];
    if (!group->draws)
        *group = (cause){json_array(), json_array(), json_object(), json_object(),
                         .reason = draw->reason};
    json_array_append_new(group->draws, json_integer(index + 1));

    /* A break after a quad buffer or an unbatched command is blamed on that node, and not on the
     * one that starts the next draw. */
    bool by_other = draw->reason == WEFT_REASON_QUAD_BUFFER || draw->reason == WEFT_REASON_CUSTOM ||
                    draw->reason == WEFT_REASON_GROUP;
    uint32_t source = by_other && draw->blocker ? draw->blocker : draw->source;
    if (draw->reason == WEFT_REASON_UNBATCHED && source < scene->table.count &&
        draw[-1].source < scene->table.count &&
        !weft_node_has_flag(scene, source, WEFT_NODE_UNBATCHED) &&
        weft_node_has_flag(scene, draw[-1].source, WEFT_NODE_UNBATCHED))
        source = draw[-1].source;
    json_t *path = weft_json_source(scene, source);
    group->failed |= !path;
    if (json_is_string(path) && !json_object_get(group->node_set, json_string_value(path))) {
        json_object_set_new(group->node_set, json_string_value(path), json_true());
        json_array_append(group->nodes, path);
    }
    json_decref(path);

    if (draw->reason != WEFT_REASON_TEXTURE)
        return;
    json_t *before = add_images(group, scene->renderer, draw - 1);
    json_t *after = add_images(group, scene->renderer, draw);
    group->resampled |= json_equal(before, after);
    json_decref(before);
    json_decref(after);
}

static void advise_on_textures(weft_string_builder *text, const cause *group, const json_t *images,
                               const weft_renderer *renderer)
{
    if (weft_renderer_optimizations(renderer) & WEFT_OPTIMIZE_TEXTURES) {
        weft_string_printf(text,
                           "bring the nodes of each image together with z or global_z; an image "
                           "is not packed with the rest if it wraps, is drawn into or is very "
                           "large, or if a shader of your own samples it");
        return;
    }
    size_t count = json_array_size(images);
    for (size_t i = 0; count > 1 && i < count && i < MAX_IMAGES_SHOWN; i++) {
        const char *before = i + 1 == count ? " and " : ", ";
        weft_string_printf(text, "%s%s", i ? before : "pack ",
                           json_string_value(json_array_get(images, i)));
    }
    if (count > MAX_IMAGES_SHOWN)
        weft_string_printf(text, " and %zu more", count - MAX_IMAGES_SHOWN);
    if (count > 1)
        weft_string_printf(text, " into one sheet");
    if (group->resampled || (count < 2 && !group->flat_color))
        weft_string_printf(text, "%suse each image with one filter, wrap and mipmaps setting",
                           text->bytes.count ? "; " : "");
    if (group->flat_color)
        weft_string_printf(text, "%sdraw flat colour as a tinted white frame of the same sheet",
                           text->bytes.count ? "; " : "");
}

/* Adds a remark if the break would not happen at the full batching level. */
static void advise_on_level(weft_string_builder *text, const weft_renderer *renderer,
                            weft_reason reason)
{
    uint32_t missing = ~weft_renderer_optimizations(renderer);
    if (reason == WEFT_REASON_TEXTURE && missing & WEFT_OPTIMIZE_TEXTURES)
        weft_string_printf(text,
                           "; or use the whole of the full level, which packs images by itself");
    if (reason == WEFT_REASON_BLEND && missing & WEFT_OPTIMIZE_BLENDS)
        weft_string_printf(text, "; the whole of the full level draws normal and add at once");
}

static json_t *json_of_cause(const cause *group, const weft_renderer *renderer)
{
    json_t *images = json_array();
    for (void *at = json_object_iter(group->images); at;
         at = json_object_iter_next(group->images, at))
        json_array_append_new(images, json_string(json_object_iter_key(at)));
    weft_string_builder advice = {0};
    if (group->reason == WEFT_REASON_TEXTURE)
        advise_on_textures(&advice, group, images, renderer);
    else
        weft_string_printf(&advice, "%s",
                           remedies[group->reason] ? remedies[group->reason] : "nothing");
    advise_on_level(&advice, renderer, group->reason);
    json_t *json =
        json_pack("{ss ss sO sO so ss}", "reason", weft_reason_name(group->reason), "explanation",
                  weft_reason_text(group->reason), "draws", group->draws, "nodes", group->nodes,
                  "images", images, "advice", advice.failed ? NULL : weft_string_text(&advice));
    weft_string_free(&advice);
    return json;
}

static int most_frequent_first(const void *left, const void *right)
{
    const cause *a = left, *b = right;
    size_t a_count = json_array_size(a->draws), b_count = json_array_size(b->draws);
    if (a_count != b_count)
        return a_count > b_count ? -1 : 1;
    return (int)a->reason - (int)b->reason;
}

json_t *weft_json_causes(const weft_scene *scene)
{
    const weft_record *record = &scene->renderer->record;
    cause groups[MAX_REASONS] = {0};
    for (uint32_t i = 1; i < record->draws.count; i++)
        add_break(&groups[record->draws.items[i].reason], scene, i);
    qsort(groups, MAX_REASONS, sizeof *groups, most_frequent_first);

    json_t *causes = json_array();
    bool ok = causes != NULL;
    for (const cause *group = groups; group < groups + MAX_REASONS; group++) {
        if (ok && group->draws)
            ok = !group->failed &&
                 json_array_append_new(causes, json_of_cause(group, scene->renderer)) == 0;
        json_decref(group->draws);
        json_decref(group->nodes);
        json_decref(group->node_set);
        json_decref(group->images);
    }
    if (!ok)
        json_decref(causes);
    return ok ? causes : NULL;
}

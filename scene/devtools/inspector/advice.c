/* Groups the batch breaks of a frame by cause, and advises how to avoid each. Advice never changes
 * the picture. The full level makes every change of order that does not, so none is advised. Where
 * nothing is left to do, the advice begins with "nothing", and says why. */
#include "inspector.h"

#include <stdlib.h>

enum {
    MAX_IMAGES_SHOWN = 12,
    MAX_REASONS = 32
};

static const char full_level[] = "use the whole of the full level";

static const char *const remedies[MAX_REASONS] = {
    [WEFT_REASON_PLAIN] = "use the full batching level, which gives the same pixels",
    [WEFT_REASON_BLEND] = "nothing: these blends cannot share a draw",
    [WEFT_REASON_PROGRAM] = "nothing: Weft draws these with different programs of its own",
    [WEFT_REASON_UNIFORMS] = "nothing: Weft draws these with different settings of its own",
    [WEFT_REASON_VERTEX_LIMIT] = "nothing: a full buffer is the best case",
    [WEFT_REASON_INDEX_LIMIT] = "nothing: a full buffer is the best case",
    [WEFT_REASON_UNBATCHED] = "remove \"batched\": false, weft_node_set_batched() or .unbatched",
    [WEFT_REASON_CUSTOM] = "give what the custom command draws as triangles or quads, which batch",
    [WEFT_REASON_GROUP] = "nothing: each camera, layer, mask, filter and light pass draws apart",
    [WEFT_REASON_QUAD_BUFFER] = "use sprites in its place: they stay on the GPU too, and batch",
    [WEFT_REASON_RETAINED] = "nothing: the draw saves an upload",
    [WEFT_REASON_OVERLAP] = "nothing: these overlap, so their order is part of the picture",
};

typedef struct cause {
    json_t *draws, *nodes;
    json_t *node_set; /* the nodes again, as a set */
    json_t *images;   /* beside those of its breaks that packing would end, as an ordered set */
    weft_reason reason;
    bool has_users_shader;
    uint32_t unpacked;  /* an image beside one of its breaks that the atlas does not take, or 0 */
    bool has_generated; /* Weft made one of `images`, so the user cannot pack it */
    bool failed;
} cause;

static void add_images(cause *group, const weft_renderer *renderer, const weft_draw_info *draw)
{
    group->has_generated |= !draw->texture_count;
    for (uint32_t i = 0; i < draw->texture_count; i++) {
        const uint32_t index = weft_texture_lookup(renderer, draw->textures[i]);
        const weft_texture_entry *texture = index ? weft_texture_at(renderer, index) : NULL;
        group->has_generated |= texture && !texture->path && texture->role;
        json_t *name = weft_json_texture(renderer, index);
        group->failed |=
            json_object_set_new(group->images, json_string_value(name), json_true()) != 0;
        json_decref(name);
    }
}

/* One of the draw's images that is outside the atlas, or 0. */
static uint32_t find_unpacked(const weft_renderer *renderer, const weft_draw_info *draw)
{
    for (uint32_t i = 0; i < draw->texture_count; i++) {
        const uint32_t index = weft_texture_lookup(renderer, draw->textures[i]);
        if (index && !weft_image_is_in_atlas(&weft_texture_at(renderer, index)->packed))
            return index;
    }
    return 0;
}

/* A command that has no node has only what the user gave it. */
static bool has_users_shader(const weft_scene *scene, const weft_draw_info *draw)
{
    weft_node node = weft_director_node(scene->core->handle, draw->source);
    if (!node.id)
        return draw->reason != WEFT_REASON_TEXTURE;
    while (node.id && !weft_node_shader(node).id)
        node = weft_node_parent(node);
    return node.id;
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

    if (draw->reason < WEFT_REASON_TEXTURE || draw->reason > WEFT_REASON_UNIFORMS)
        return;
    const bool is_shaded = has_users_shader(scene, draw - 1) || has_users_shader(scene, draw);
    uint32_t unpacked = find_unpacked(scene->renderer, draw);
    unpacked = unpacked ? unpacked : find_unpacked(scene->renderer, draw - 1);
    group->has_users_shader |= is_shaded;
    group->unpacked = unpacked ? unpacked : group->unpacked;
    if (draw->reason != WEFT_REASON_TEXTURE || is_shaded || unpacked ||
        weft_renderer_optimizations(scene->renderer) & WEFT_OPTIMIZE_TEXTURES)
        return;
    add_images(group, scene->renderer, draw - 1);
    add_images(group, scene->renderer, draw);
}

static void explain_unpacked(weft_string_builder *text, const weft_renderer *renderer,
                             uint32_t index)
{
    const weft_texture_entry *texture = weft_texture_at(renderer, index);
    weft_string_printf(text, "nothing: ");
    weft_write_texture(text, renderer, index);
    weft_string_printf(text, " is outside the atlas, because it %s",
                       weft_texture_wrap_of(renderer, index) != WEFT_WRAP_CLAMP ? "wraps"
                       : texture->packed.own_array.width ? "does not fit there"
                                                         : "is drawn into, or is blank");
}

static void advise_on_textures(weft_string_builder *text, const cause *group, const json_t *images,
                               const weft_renderer *renderer)
{
    if (!json_array_size(images)) {
        if (group->unpacked)
            explain_unpacked(text, renderer, group->unpacked);
        else
            weft_string_printf(text, "nothing: a shader samples one whole image at a time");
        return;
    }
    const size_t count = group->has_generated ? 0 : json_array_size(images);
    for (size_t i = 0; count > 1 && i < count && i < MAX_IMAGES_SHOWN; i++) {
        const char *before = i + 1 == count ? " and " : ", ";
        weft_string_printf(text, "%s%s", i ? before : "pack ",
                           json_string_value(json_array_get(images, i)));
    }
    if (count > MAX_IMAGES_SHOWN)
        weft_string_printf(text, " and %zu more", count - MAX_IMAGES_SHOWN);
    weft_string_printf(text, "%s%s, which packs images by itself",
                       count > 1 ? " into one sheet; or " : "", full_level);
}

static void advise(weft_string_builder *text, const cause *group, const json_t *images,
                   const weft_renderer *renderer)
{
    const uint32_t missing = ~weft_renderer_optimizations(renderer);
    const weft_reason reason = group->reason;
    if (reason == WEFT_REASON_TEXTURE)
        advise_on_textures(text, group, images, renderer);
    else if (reason == WEFT_REASON_UNIFORMS && group->has_users_shader)
        weft_string_printf(text, "give the shaders equal uniform values, and pass what differs in "
                                 "each node's shader values, which shade() reads as weft_values");
    else if (reason == WEFT_REASON_BLEND && missing & WEFT_OPTIMIZE_BLENDS)
        weft_string_printf(text, "%s, which draws normal and add at once", full_level);
    else if ((reason == WEFT_REASON_BLEND || reason == WEFT_REASON_PROGRAM) &&
             missing & WEFT_OPTIMIZE_REORDER)
        weft_string_printf(text, "%s, which merges nodes that do not overlap", full_level);
    else if (reason == WEFT_REASON_PROGRAM && group->has_users_shader)
        weft_string_printf(text, "nothing, unless one shader can do the work of both, and choose "
                                 "by each node's shader values");
    else
        weft_string_printf(text, "%s", remedies[reason] ? remedies[reason] : "nothing");
}

static json_t *json_of_cause(const cause *group, const weft_renderer *renderer)
{
    json_t *images = json_array();
    for (void *at = json_object_iter(group->images); at;
         at = json_object_iter_next(group->images, at))
        json_array_append_new(images, json_string(json_object_iter_key(at)));
    weft_string_builder advice = {0};
    advise(&advice, group, images, renderer);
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

/* The record of the last frame, as JSON and as text. */
#include "inspector.h"

#include "scene/nodes/skeleton/stats.h"

#include <stdio.h>

enum {
    MAX_NODES_SHOWN = 5, /* for each cause, in the text */
    MAX_IMAGES_SHOWN = 3 /* for each draw */
};

json_t *weft_json_stats(const weft_stats *s)
{
    return json_pack("{sI sI sI sI sI sI sI}", "draw_calls", (json_int_t)s->draw_calls, "commands",
                     (json_int_t)s->commands, "culled", (json_int_t)s->culled, "vertices",
                     (json_int_t)s->vertices, "indices", (json_int_t)s->indices, "flushes",
                     (json_int_t)s->flushes, "uploaded_bytes", (json_int_t)s->uploaded_bytes);
}

/* The numbers of the camera layers that the node is on. */
static json_t *json_of_camera_layers(const weft_scene *scene, uint32_t source)
{
    json_t *numbers = json_array();
    weft_node node = weft_director_node(scene->core->handle, source);
    uint32_t layers = node.id != 0; /* the root's, unless it has others */
    while (node.id && !weft_node_layers(node))
        node = weft_node_parent(node);
    layers = node.id ? weft_node_layers(node) : layers;
    for (int bit = 0; bit < 32; bit++) {
        if (layers >> bit & 1)
            json_array_append_new(numbers, json_integer(bit));
    }
    return numbers;
}

static json_t *json_of_texture(const weft_renderer *renderer, weft_texture texture)
{
    return texture.id ? weft_json_texture(renderer, weft_texture_lookup(renderer, texture))
                      : json_null();
}

static json_t *json_of_draw(const weft_scene *scene, const weft_draw_info *draw)
{
    json_t *textures = json_array();
    for (uint32_t i = 0; textures && i < draw->texture_count; i++) {
        if (json_array_append_new(textures, json_of_texture(scene->renderer, draw->textures[i]))) {
            json_decref(textures);
            textures = NULL;
        }
    }
    char id[16];
    (void)snprintf(id, sizeof id, "%08x", draw->material_id);
    weft_string_builder camera = {0};
    weft_write_camera(&camera, draw->camera);
    json_t *json = json_pack(
        "{ss ss so so ss so so so sI sI sI ss so sb sI}", "reason", weft_reason_name(draw->reason),
        "explanation", weft_reason_text(draw->reason), "node",
        weft_json_source(scene, draw->source), "blocker", weft_json_source(scene, draw->blocker),
        "camera", camera.failed ? NULL : weft_string_text(&camera), "layer",
        weft_json_source(scene, weft_layer_of_source(scene, draw->source)), "camera_layers",
        json_of_camera_layers(scene, draw->source), "target",
        json_of_texture(scene->renderer, draw->target), "commands", (json_int_t)draw->commands,
        "vertices", (json_int_t)draw->vertices, "indices", (json_int_t)draw->indices, "material_id",
        id, "textures", textures, "retained", draw->retained, "passes", (json_int_t)draw->passes);
    weft_string_free(&camera);
    return json;
}

static json_t *json_of_skeletons(const weft_scene *scene)
{
    json_t *all = json_array();
    for (weft_skeleton_stats stats = {0}; weft_skeleton_next_stats(scene, &stats);) {
        json_t *entry = json_pack("{so sI sI sI}", "node", weft_json_source(scene, stats.node),
                                  "meshes", (json_int_t)stats.meshes, "vertices",
                                  (json_int_t)stats.vertices, "indices", (json_int_t)stats.indices);
        if (json_array_append_new(all, entry) != 0) {
            json_decref(all);
            return NULL;
        }
    }
    return all;
}

json_t *weft_json_explanation(const weft_scene *scene)
{
    const weft_record *record = &scene->renderer->record;
    json_t *draws = json_array();
    for (uint32_t i = 0; i < record->draws.count; i++) {
        if (json_array_append_new(draws, json_of_draw(scene, &record->draws.items[i])) != 0) {
            json_decref(draws);
            return NULL;
        }
    }
    return json_pack("{so so so so}", "draws", draws, "skeletons", json_of_skeletons(scene),
                     "causes", weft_json_causes(scene), "stats", weft_json_stats(&record->stats));
}

void weft_write_reason(weft_string_builder *text, const weft_scene *scene,
                       const weft_draw_info *draw)
{
    weft_string_printf(text, "%s", weft_reason_text(draw->reason));
    if (weft_director_node(scene->core->handle, draw->blocker).id) {
        bool overlaps = draw->reason == WEFT_REASON_OVERLAP;
        weft_string_printf(text, overlaps ? "; it overlaps " : "; see ");
        weft_write_source(text, scene, draw->blocker);
    }
    if (draw->passes > 1)
        weft_string_printf(text, "; %u passes, to multiply a backdrop that may be translucent",
                           draw->passes);
}

static void print_row(weft_string_builder *text, const weft_scene *scene, uint32_t index)
{
    const weft_draw_info *draw = &scene->renderer->record.draws.items[index];
    weft_string_printf(text, "%5u %9u %9u %9u  ", index + 1, draw->commands, draw->vertices,
                       draw->indices);
    weft_write_source(text, scene, draw->source);
    weft_string_printf(text, ": ");
    weft_write_reason(text, scene, draw);
    weft_string_printf(text, " [");
    weft_write_place(text, scene, draw);
    for (uint32_t i = 0; i < draw->texture_count && i < MAX_IMAGES_SHOWN; i++) {
        weft_string_printf(text, i ? ", " : "; ");
        weft_write_texture(text, scene->renderer,
                           weft_texture_lookup(scene->renderer, draw->textures[i]));
    }
    weft_string_printf(text, draw->texture_count > MAX_IMAGES_SHOWN ? " and more]\n" : "]\n");
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static const char *member(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

void weft_write_cause_details(weft_string_builder *text, const json_t *cause)
{
    const json_t *nodes = json_object_get(cause, "nodes");
    size_t count = json_array_size(nodes);
    for (size_t i = 0; i < count && i < MAX_NODES_SHOWN; i++) {
        weft_string_printf(text, i ? ", " : "\n  at:  ");
        weft_string_append_name(text, json_string_value(json_array_get(nodes, i)));
    }
    if (count > MAX_NODES_SHOWN)
        weft_string_printf(text, " and %zu more", count - MAX_NODES_SHOWN);
    weft_string_printf(text, "\n  try: %s", member(cause, "advice"));
}

static void print_cause(weft_string_builder *text, const json_t *cause)
{
    size_t breaks = json_array_size(json_object_get(cause, "draws"));
    weft_string_printf(text, "\n%zu break%s, %s: %s", breaks, plural(breaks),
                       member(cause, "reason"), member(cause, "explanation"));
    weft_write_cause_details(text, cause);
    weft_string_printf(text, "\n");
}

static void print_skeletons(weft_string_builder *text, const weft_scene *scene)
{
    const char *heading = "\n         meshes  vertices   indices  skeleton\n";
    for (weft_skeleton_stats stats = {0}; weft_skeleton_next_stats(scene, &stats); heading = "") {
        weft_string_printf(text, "%s%15u %9u %9u  ", heading, stats.meshes, stats.vertices,
                           stats.indices);
        weft_write_source(text, scene, stats.node);
        weft_string_printf(text, "\n");
    }
}

void weft_write_explanation(weft_string_builder *text, const weft_scene *scene)
{
    const weft_record *record = &scene->renderer->record;
    const weft_stats *stats = &record->stats;
    weft_string_printf(text, " draw  commands  vertices   indices  first node: why it needs a new "
                             "draw [camera and layer; images]\n");
    for (uint32_t i = 0; i < record->draws.count; i++)
        print_row(text, scene, i);
    weft_string_printf(text, "%zu draw%s for %zu command%s; %zu culled, %zu bytes uploaded\n",
                       stats->draw_calls, plural(stats->draw_calls), stats->commands,
                       plural(stats->commands), stats->culled, stats->uploaded_bytes);
    print_skeletons(text, scene);
    json_t *causes = weft_json_causes(scene);
    text->failed |= !causes;
    for (size_t i = 0; i < json_array_size(causes); i++)
        print_cause(text, json_array_get(causes, i));
    json_decref(causes);
}

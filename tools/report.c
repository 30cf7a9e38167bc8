/* Prints the record of the last frame, as text or JSON. */
#include "commands.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Names can come from file systems and atlases, which need not hold UTF-8. */
static json_t *json_of_text(const char *text)
{
    json_t *json = json_string(text);
    char *ascii = json ? NULL : strdup(text);
    for (char *c = ascii; c && *c; c++)
        *c = (unsigned char)*c < 128 ? *c : '?';
    json = json ? json : json_string(ascii);
    free(ascii);
    return json;
}

static json_t *json_of_source(weft_engine engine, uint32_t source)
{
    weft_node node = weft_director_node(engine, source);
    size_t size = node.id ? weft_node_path(node, NULL, 0) + 1 : 0;
    char *path = size ? malloc(size) : NULL;
    if (!path)
        return json_null();
    weft_node_path(node, path, size);
    json_t *json = json_of_text(path);
    free(path);
    return json;
}

static json_t *json_of_stats(weft_engine engine)
{
    const weft_stats *s = weft_renderer_stats(engine);
    return json_pack("{sI sI sI sI sI sI sI}", "draw_calls", (json_int_t)s->draw_calls, "commands",
                     (json_int_t)s->commands, "culled", (json_int_t)s->culled, "vertices",
                     (json_int_t)s->vertices, "indices", (json_int_t)s->indices, "flushes",
                     (json_int_t)s->flushes, "uploaded_bytes", (json_int_t)s->uploaded_bytes);
}

static json_t *json_of_draw(weft_engine engine, const weft_draw_info *draw)
{
    json_t *textures = json_array();
    for (uint32_t i = 0; i < draw->texture_count; i++)
        json_array_append_new(textures, json_of_text(weft_texture_path(draw->textures[i])));
    char id[16];
    (void)snprintf(id, sizeof id, "%08x", draw->material_id);
    return json_pack("{ss ss so so sI sI sI ss so sb}", "reason", weft_reason_name(draw->reason),
                     "explanation", weft_reason_text(draw->reason), "node",
                     json_of_source(engine, draw->source), "blocker",
                     json_of_source(engine, draw->blocker), "commands", (json_int_t)draw->commands,
                     "vertices", (json_int_t)draw->vertices, "indices", (json_int_t)draw->indices,
                     "material_id", id, "textures", textures, "retained", draw->retained);
}

static bool print_json(json_t *json, size_t flags)
{
    bool ok = json && json_dumpf(json, stdout, flags) == 0 && putchar('\n') != EOF;
    json_decref(json);
    return ok || complain("cannot write the report");
}

bool print_stats(weft_engine engine)
{
    return print_json(json_of_stats(engine), 0);
}

/* Control characters in a name must not reach the terminal. */
static void print_name(const char *before, const json_t *name)
{
    if (!json_is_string(name))
        return;
    (void)fputs(before, stdout);
    for (const char *c = json_string_value(name); *c; c++)
        putchar((unsigned char)*c < ' ' ? '?' : *c);
}

static void print_row(size_t number, const weft_draw_info *draw, const json_t *json)
{
    printf("%5zu %9u %9u %9u  ", number, draw->commands, draw->vertices, draw->indices);
    print_name("", json_object_get(json, "node"));
    printf(": %s", weft_reason_text(draw->reason));
    print_name(draw->reason == WEFT_REASON_OVERLAP || draw->reason == WEFT_REASON_SLOTS_FULL
                   ? "; it overlaps "
                   : "; see ",
               json_object_get(json, "blocker"));
    putchar('\n');
}

bool print_draws(weft_engine engine, const options *given)
{
    const weft_stats *stats = weft_renderer_stats(engine);
    json_t *draws = json_array();
    if (!given->json)
        printf(" draw  commands  vertices   indices  first node: why it needs a new draw\n");
    for (size_t i = 0; i < stats->draw_calls; i++) {
        const weft_draw_info *draw = weft_renderer_draw_info(engine, i);
        json_array_append_new(draws, json_of_draw(engine, draw));
        if (!given->json)
            print_row(i + 1, draw, json_array_get(draws, i));
    }
    if (given->json)
        return print_json(json_pack("{so so}", "draws", draws, "stats", json_of_stats(engine)),
                          JSON_INDENT(2));
    json_decref(draws);
    printf("%zu draw%s for %zu command%s; %zu culled, %zu bytes uploaded\n", stats->draw_calls,
           stats->draw_calls == 1 ? "" : "s", stats->commands, stats->commands == 1 ? "" : "s",
           stats->culled, stats->uploaded_bytes);
    return true;
}

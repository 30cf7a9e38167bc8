/* What the parts of the JSON reader share. Their callbacks take a weft_json_reader. */
#ifndef SCENE_NODES_SKELETON_READ_JSON_H
#define SCENE_NODES_SKELETON_READ_JSON_H

#include "reader.h"

#include <string.h>

typedef struct weft_json_reader {
    weft_def_builder *builder;
    weft_skeleton_def *def;
    /* The enclosing objects of the value that is being read. */
    weft_constraint_kind constraint_kind;
    weft_timeline_kind timeline_kind;
    uint32_t skin, slot, attachment, block;
    uint32_t scope; /* of the names in a list, or of a group's timelines */
    weft_constraint *constraint;
    weft_attachment_key *attachment_keys;
} weft_json_reader;

typedef struct weft_json_number {
    const char *key;
    float *out;
} weft_json_number;

extern const char *const weft_inherit_names[];

/* Reads the numbers in a list that ends with a NULL key. Like the functions below, it leaves the
 * output unchanged if a member is absent. */
bool weft_json_numbers(const json_t *object, const weft_json_number *numbers);
#define WEFT_NUMBERS(object, ...)                                                                  \
    weft_json_numbers(object, (const weft_json_number[]){__VA_ARGS__, {0}})

/* Copies a string member into the arena. */
bool weft_json_name(weft_skeleton_def *def, const json_t *object, const char *key,
                    const char **out);

/* Looks up the name in a string member, and stores its index. */
bool weft_json_index(const weft_skeleton_def *def, const json_t *object, const char *key,
                     uint32_t scope, uint32_t *out);

/* The first `count` channels of a colour in hex. */
bool weft_json_color(const json_t *object, const char *key, float *out, size_t count);

/* The first `count` of the six mixes, with their defaults. */
bool weft_json_mixes(const weft_skeleton_def *def, const json_t *object, float *out, size_t count);

/* Reads the properties that an IK constraint and its keys both have, with their defaults. */
bool weft_json_ik_properties(const json_t *object, float *out);

/* Reads the values that an event and its keys both have. */
bool weft_json_event_values(weft_skeleton_def *def, const json_t *object,
                            weft_skeleton_event *event);

/* Items of "skins" and of "animations". */
bool weft_read_json_skin(json_t *item, const char *name, void *context);
bool weft_read_json_animation(json_t *item, const char *name, void *context);

#endif

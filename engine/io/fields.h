/* Typed access to a document. The weft_field_ functions read a member of an object. If the member
 * is absent or null they leave `out` unchanged, so the caller sets the default first. If it has the
 * wrong type they fail, with a message that gives its location. */
#ifndef ENGINE_IO_FIELDS_H
#define ENGINE_IO_FIELDS_H

#include "document.h"
#include "engine/base/failure.h"

#include <weft/geometry.h>

/* Returns NULL if the member is absent or null. */
json_t *weft_field(const json_t *object, const char *key);

/* Fails unless `object` is an object with all these members. The list ends with NULL. */
bool weft_fields_require(const json_t *object, const char *const *keys);
#define WEFT_REQUIRE(object, ...)                                                                  \
    weft_fields_require(object, (const char *const[]){__VA_ARGS__, NULL})

bool weft_field_bool(const json_t *object, const char *key, bool *out);
bool weft_field_text(const json_t *object, const char *key, const char **out);
bool weft_field_number(const json_t *object, const char *key, float *out);
bool weft_field_integer(const json_t *object, const char *key, int low, int high, int *out);

/* Reads an array of exactly `count` numbers. */
bool weft_field_numbers(const json_t *object, const char *key, float *out, size_t count);
bool weft_field_vec2(const json_t *object, const char *key, weft_vec2 *out);

/* Parses a string that holds `count` numbers, such as "{{1, 2}, {3, 4}}". */
bool weft_field_parse(const json_t *object, const char *key, float *out, size_t count);

/* Reads a string, and stores its index in `names`, which ends with NULL. */
bool weft_field_choice(const json_t *object, const char *key, const char *const *names, int *out);

typedef bool (*weft_value_fn)(json_t *value, void *context);

/* Calls `read` on the member, with its key pushed as an error context. */
bool weft_field_with(const json_t *object, const char *key, weft_value_fn read, void *context);

/* `name` is NULL for an item of an array. */
typedef bool (*weft_item_fn)(json_t *item, const char *name, void *context);

enum {
    WEFT_IN_ARRAY = 1 << 0,
    WEFT_IN_OBJECT = 1 << 1
};

/* Calls `read` on each item of a member, with the item's index or key pushed as an error context.
 * `containers` says whether the member may be an array, an object or either. */
bool weft_field_each(const json_t *object, const char *key, unsigned containers, weft_item_fn read,
                     void *context);

/* The same checks for a value whose error context is already pushed. */
bool weft_value_text(const json_t *value, const char **out);
bool weft_value_number(const json_t *value, float *out);
bool weft_value_integer(const json_t *value, int low, int high, int *out);
bool weft_value_numbers(const json_t *value, float *out, size_t count);
bool weft_value_choice(const json_t *value, const char *const *names, int *out);
bool weft_value_each(json_t *container, unsigned containers, weft_item_fn read, void *context);

/* Reads a scene file's "flip" for x and y, which is a pair of booleans or of numbers. */
bool weft_value_flip(const json_t *value, bool flip[2]);

/* Reports that `value` is not what was `wanted`. */
bool weft_value_mismatch(const json_t *value, const char *wanted);

#endif

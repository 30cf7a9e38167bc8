/* The list of the features' kinds of node. */
#include "random_scene.h"

#define EACH(name) extern const random_kind random_##name;
RANDOM_KINDS
#undef EACH

#define EACH(name) &random_##name,
const random_kind *const random_kinds[] = {RANDOM_KINDS NULL};
const uint32_t random_kind_count = sizeof random_kinds / sizeof(const random_kind *) - 1;

/* Compiles an action's instructions into a tree of parts. It follows references, applies each ease
 * and reverse, and reports whatever is wrong with the action. */
#ifndef SCENE_BEHAVIOR_ACTIONS_COMPILER_H
#define SCENE_BEHAVIOR_ACTIONS_COMPILER_H

#include "engine/base/array.h"
#include "engine/base/hash_map.h"
#include "parts.h"

/* Its memory is reused from one action to the next. All zeros is ready for use. */
typedef struct weft_action_compiler {
    WEFT_ARRAY(weft_action_part) parts; /* the result, which has at least one part */

    WEFT_ARRAY(struct weft_compiler_scope) scopes;
    WEFT_ARRAY(weft_action_part) mirrored;
    weft_hash_map unpaired; /* for each property, the latest part that no reverse undoes yet */
    uint32_t instruction_count;
    bool has_reverse, holds_lock;
} weft_action_compiler;

/* False after a report. */
bool weft_compile_action(weft_action_compiler *compiler, const weft_action *action);

void weft_action_compiler_free(weft_action_compiler *compiler);

#endif

/* The process-wide table that holds the instructions that do not fit in a weft_action.
 *
 * An action is a value that nobody frees, so the table cannot know which blocks are still wanted.
 * It stores equal blocks once, and when it is full it evicts the block that was least recently made
 * or run. Actions need no engine and can outlive any allocator hook, so the memory is SDL's. */
#ifndef SCENE_BEHAVIOR_ACTIONS_INTERN_TABLE_H
#define SCENE_BEHAVIOR_ACTIONS_INTERN_TABLE_H

#include "encoding.h"

/* The id of a block with these instructions, or 0, with nothing reported, if out of memory. It
 * takes the lock itself. */
uint64_t weft_intern_code(const weft_action_code *code);

void weft_intern_table_lock(void);
void weft_intern_table_unlock(void);

/* NULL if the block was evicted. The caller must hold the lock for as long as it uses the result.
 */
const weft_action_code *weft_interned_code(uint64_t id);

#endif

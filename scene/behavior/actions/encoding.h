/* The bytes of a weft_action. They are a list of instructions, each of which is an opcode and its
 * operands, unaligned and in the machine's byte order:
 *
 *     a leaf       the fields of its weft_action_part that weft_leaf_layout_of() names
 *     a group      a 32-bit argument for the opcodes that take one, the size of the body in one
 *                  byte, and the body, which is a list of instructions
 *     a reference  the id of a block in the intern table, whose instructions stand in its place
 *     an error     a weft_error, to be reported when the action is run
 */
#ifndef SCENE_BEHAVIOR_ACTIONS_ENCODING_H
#define SCENE_BEHAVIOR_ACTIONS_ENCODING_H

#include "parts.h"

/* Each weft_part_kind is an opcode too. Ease and reverse are encoded as groups, but make no part.
 */
enum {
    WEFT_OP_EASE = WEFT_PART_KIND_COUNT,
    WEFT_OP_REVERSE,
    WEFT_OP_REFERENCE,
    WEFT_OP_ERROR
};

typedef struct weft_action_code {
    uint8_t size;
    uint8_t bytes[sizeof(weft_action) - 1];
} weft_action_code;

static inline const weft_action_code *weft_code_of(const weft_action *action)
{
    return (const weft_action_code *)(const void *)action;
}

static inline bool weft_opcode_has_argument(unsigned opcode)
{
    return opcode == WEFT_PART_REPEAT || opcode == WEFT_OP_EASE;
}

/* How many leading bytes of each of these fields of a weft_action_part are encoded, in this order.
 */
typedef struct weft_leaf_layout {
    uint8_t seconds, values, context, as;
} weft_leaf_layout;

static inline weft_leaf_layout weft_leaf_layout_of(weft_part_kind kind)
{
    enum {
        FLOAT = sizeof(float),
        POINTER = sizeof(void *)
    };
    static const weft_leaf_layout layouts[WEFT_PART_KIND_COUNT] = {
        [WEFT_PART_WAIT] = {FLOAT, 0, 0, 0},
        [WEFT_PART_CALL] = {0, 0, POINTER, sizeof(weft_call_fn)},
        [WEFT_PART_MOVE_TO] = {FLOAT, 2 * FLOAT, 0, 0},
        [WEFT_PART_MOVE_BY] = {FLOAT, 3 * FLOAT, 0, 0},
        [WEFT_PART_ROTATE_TO] = {FLOAT, FLOAT, 0, 0},
        [WEFT_PART_ROTATE_BY] = {FLOAT, FLOAT, 0, 0},
        [WEFT_PART_SCALE_TO] = {FLOAT, 2 * FLOAT, 0, 0},
        [WEFT_PART_SCALE_BY] = {FLOAT, 2 * FLOAT, 0, 0},
        [WEFT_PART_FADE_TO] = {FLOAT, FLOAT, 0, 0},
        [WEFT_PART_TINT_TO] = {FLOAT, sizeof(weft_color), 0, 0},
        [WEFT_PART_TWEEN] = {FLOAT, FLOAT, POINTER, 0},
        [WEFT_PART_TWEEN_WITH] = {FLOAT, 2 * FLOAT, POINTER, sizeof(weft_tween_fn)},
        [WEFT_PART_TRACK] = {FLOAT, 0, POINTER,
                             offsetof(weft_action_part, as.track.first_key) -
                                 offsetof(weft_action_part, as)}};
    return layouts[kind];
}

/* An action of one part. It is an error instead if the seconds or the values are out of range. */
weft_action weft_encode_leaf(const weft_action_part *part);

/* An action that fails with WEFT_ERROR_ARGUMENT when it is run. The message must be static. */
weft_action weft_invalid_action(const char *message);

#endif

/* The functions that make actions. Each only encodes its arguments, so none of them can fail, and
 * none takes longer for a larger child. */
#include "encoding.h"

#include "intern_table.h"
#include "track.h"

#include <math.h>
#include <string.h>

/* All zeros is empty. Only the bytes up to `code.size` mean anything. */
typedef union encoder {
    weft_action action;
    weft_action_code code;
} encoder;

_Static_assert(sizeof(weft_action_code) == sizeof(weft_action), "the code fills the action");

enum {
    CAPACITY = sizeof(weft_action_code) - 1,
    REFERENCE_SIZE = 1 + sizeof(uint64_t)
};

static void write_bytes(weft_action_code *code, const void *bytes, size_t size)
{
    memcpy(code->bytes + code->size, bytes, size);
    code->size = (uint8_t)(code->size + size);
}

static void write_byte(weft_action_code *code, unsigned byte)
{
    code->bytes[code->size++] = (uint8_t)byte;
}

static weft_action encode_error(weft_error_code code, const char *message)
{
    encoder out = {0};
    weft_error error;
    memset(&error, 0, sizeof error); /* the padding too, since blocks are compared as bytes */
    error.code = code;
    error.message = message;
    write_byte(&out.code, WEFT_OP_ERROR);
    write_bytes(&out.code, &error, sizeof error);
    return out.action;
}

weft_action weft_invalid_action(const char *message)
{
    return encode_error(WEFT_ERROR_ARGUMENT, message);
}

weft_action weft_encode_leaf(const weft_action_part *part)
{
    if (!(part->seconds >= 0 && isfinite(part->seconds)))
        return weft_invalid_action("an action's seconds must be finite and not negative");
    for (int i = 0; i < 3 && part->kind != WEFT_PART_TINT_TO; i++) {
        if (!isfinite(part->values[i]))
            return weft_invalid_action("an action's values must be finite");
    }
    encoder out = {0};
    weft_leaf_layout layout = weft_leaf_layout_of(part->kind);
    write_byte(&out.code, part->kind);
    write_bytes(&out.code, &part->seconds, layout.seconds);
    write_bytes(&out.code, part->values, layout.values);
    write_bytes(&out.code, (const void *)&part->context, layout.context);
    write_bytes(&out.code, &part->as, layout.as);
    return out.action;
}

/* Moves the instructions to the intern table, and leaves a reference. False if out of memory. */
static bool replace_with_reference(weft_action_code *code)
{
    uint64_t id = weft_intern_code(code);
    code->size = 0;
    write_byte(code, WEFT_OP_REFERENCE);
    write_bytes(code, &id, sizeof id);
    return id != 0;
}

/* Keeps the body within `room` bytes. False if out of memory. */
static bool append_child(weft_action_code *body, const weft_action_code *child, int room)
{
    weft_action_code reference;
    if (body->size + child->size > room && child->size + REFERENCE_SIZE > room) {
        reference = *child;
        if (!replace_with_reference(&reference))
            return false;
        child = &reference;
    }
    if (body->size + child->size > room && !replace_with_reference(body))
        return false;
    write_bytes(body, child->bytes, child->size);
    return true;
}

static weft_action encode_group(unsigned opcode, int32_t argument, const weft_action *children,
                                size_t count)
{
    if (!children && count)
        return weft_invalid_action("a list of actions is NULL");
    encoder out = {0}, body = {0};
    write_byte(&out.code, opcode);
    if (weft_opcode_has_argument(opcode))
        write_bytes(&out.code, &argument, sizeof argument);
    for (size_t i = 0; i < count; i++) {
        if (!append_child(&body.code, weft_code_of(&children[i]), CAPACITY - out.code.size - 1))
            return encode_error(WEFT_ERROR_MEMORY, "out of memory when a large action was made");
    }
    write_byte(&out.code, body.code.size);
    write_bytes(&out.code, body.code.bytes, body.code.size);
    return out.action;
}

static weft_action encode_values(weft_part_kind kind, float seconds, float x, float y, float z)
{
    return weft_encode_leaf(
        &(weft_action_part){.kind = (uint8_t)kind, .seconds = seconds, .values = {x, y, z}});
}

weft_action weft_move_to(weft_vec2 position, float seconds)
{
    return encode_values(WEFT_PART_MOVE_TO, seconds, position.x, position.y, 0);
}

weft_action weft_move_by(weft_vec2 offset, float seconds)
{
    return encode_values(WEFT_PART_MOVE_BY, seconds, offset.x, offset.y, 0);
}

weft_action weft_jump_by(weft_vec2 offset, float height, float seconds)
{
    return encode_values(WEFT_PART_MOVE_BY, seconds, offset.x, offset.y, height);
}

weft_action weft_rotate_to(float degrees, float seconds)
{
    return encode_values(WEFT_PART_ROTATE_TO, seconds, degrees, 0, 0);
}

weft_action weft_rotate_by(float degrees, float seconds)
{
    return encode_values(WEFT_PART_ROTATE_BY, seconds, degrees, 0, 0);
}

weft_action weft_scale_to(weft_vec2 scale, float seconds)
{
    return encode_values(WEFT_PART_SCALE_TO, seconds, scale.x, scale.y, 0);
}

weft_action weft_scale_by(weft_vec2 factor, float seconds)
{
    return encode_values(WEFT_PART_SCALE_BY, seconds, factor.x, factor.y, 0);
}

weft_action weft_fade_to(float opacity, float seconds)
{
    return encode_values(WEFT_PART_FADE_TO, seconds, opacity, 0, 0);
}

weft_action weft_tint_to(weft_color color, float seconds)
{
    return weft_encode_leaf(
        &(weft_action_part){.kind = WEFT_PART_TINT_TO, .seconds = seconds, .color = color});
}

weft_action weft_tween(float *value, float to, float seconds)
{
    if (!value)
        return weft_invalid_action("weft_tween() needs the address of a float");
    return weft_encode_leaf(&(weft_action_part){
        .kind = WEFT_PART_TWEEN, .seconds = seconds, .values = {to}, .context = value});
}

weft_action weft_tween_with(weft_tween_fn set, void *context, float from, float to, float seconds)
{
    if (!set)
        return weft_invalid_action("weft_tween_with() needs a function");
    return weft_encode_leaf(&(weft_action_part){.kind = WEFT_PART_TWEEN_WITH,
                                                .seconds = seconds,
                                                .values = {from, to},
                                                .context = context,
                                                .as.set = set});
}

weft_action weft_wait(float seconds)
{
    return encode_values(WEFT_PART_WAIT, seconds, 0, 0, 0);
}

weft_action weft_call(weft_call_fn function, void *context)
{
    if (!function)
        return weft_invalid_action("a call or a timer needs a function");
    return weft_encode_leaf(
        &(weft_action_part){.kind = WEFT_PART_CALL, .context = context, .as.call = function});
}

weft_action weft_show(void)
{
    return encode_values(WEFT_PART_SHOW, 0, 0, 0, 0);
}

weft_action weft_hide(void)
{
    return encode_values(WEFT_PART_HIDE, 0, 0, 0, 0);
}

weft_action weft_destroy_self(void)
{
    return encode_values(WEFT_PART_DESTROY, 0, 0, 0, 0);
}

weft_action weft_sequence_of(const weft_action *actions, size_t count)
{
    return encode_group(WEFT_PART_SEQUENCE, 0, actions, count);
}

weft_action weft_together_of(const weft_action *actions, size_t count)
{
    return encode_group(WEFT_PART_TOGETHER, 0, actions, count);
}

weft_action weft_repeat(int times, weft_action action)
{
    if (times < WEFT_FOREVER)
        return weft_invalid_action(
            "weft_repeat() takes a count that is not negative, or WEFT_FOREVER");
    return encode_group(WEFT_PART_REPEAT, times, &action, 1);
}

weft_action weft_ease(weft_easing easing, weft_action action)
{
    if ((unsigned)easing > WEFT_EASE_IN_OUT_BOUNCE)
        return weft_invalid_action("weft_ease() takes a WEFT_EASE_ value");
    return encode_group(WEFT_OP_EASE, (int32_t)easing, &action, 1);
}

weft_action weft_reverse(weft_action action)
{
    return encode_group(WEFT_OP_REVERSE, 0, &action, 1);
}

weft_action weft_there_and_back(weft_action action)
{
    return weft_sequence(action, weft_reverse(action));
}

weft_action weft_track_action(const weft_track_class *type, const void *source, uint64_t argument,
                              float seconds)
{
    return weft_encode_leaf(&(weft_action_part){.kind = WEFT_PART_TRACK,
                                                .seconds = seconds,
                                                .source = source,
                                                .as.track = {.type = type, .argument = argument}});
}

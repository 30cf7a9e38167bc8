/* Decodes instructions with a stack of its own, since an action that was built in a loop is nested
 * as deep as it is long. Only the finished tree, whose depth is limited, is walked by recursion. */
#include "compiler.h"

#include "encoding.h"
#include "engine/base/failure.h"
#include "intern_table.h"
#include "time_limits.h"

#include <math.h>

enum {
    MAX_PARTS = 250000,
    MAX_DEPTH = 1000,

    /* From this depth on, a sequence in a sequence is merged into its parent, and so is a together
     * in a together. Merging changes how the delays of a reverse are rounded, so shallow groups
     * stay as they were written, and recordings repeat to the bit. */
    MERGE_DEPTH = 32
};

/* A list of instructions that is being decoded. */
typedef struct weft_compiler_scope {
    const uint8_t *next, *end;
    uint32_t first_part;
    uint16_t depth;
    uint8_t opcode;      /* that opened it; WEFT_OP_REFERENCE if its end needs no work */
    uint8_t parent_kind; /* the opcode of the innermost group or reverse around its instructions */
    uint8_t easing;
} scope;

static bool fail_too_large(void)
{
    return weft_fail(WEFT_ERROR_LIMIT,
                     "an action has at most %d parts; end it with a weft_call() that runs the rest",
                     MAX_PARTS);
}

static bool fail_too_deep(void)
{
    return weft_fail(WEFT_ERROR_LIMIT,
                     "an action is nested at most %d deep; use a weft_call() to run the inner part",
                     MAX_DEPTH);
}

static void read_bytes(scope *from, void *bytes, size_t size)
{
    memcpy(bytes, from->next, size);
    from->next += size;
}

/* A group's children must have their durations already. */
static double duration_of(const weft_action_part *part)
{
    double seconds = (double)part->seconds;
    const weft_action_part *end = part + weft_part_span(part);
    for (const weft_action_part *child = part + 1; child < end; child += weft_part_span(child))
        seconds = part->kind == WEFT_PART_TOGETHER ? fmax(seconds, child->duration)
                                                   : seconds + child->duration;
    if (part->kind != WEFT_PART_REPEAT)
        return seconds;
    return part->times == WEFT_FOREVER ? (double)INFINITY : seconds * part->times;
}

/* Appends the reverse of a subtree to `mirrored`, last part first. Children that started together
 * must end together, so a `delay` above 0 puts the subtree in a sequence after a wait. */
static bool mirror(weft_action_compiler *compiler, const weft_action_part *part, double delay,
                   int depth)
{
    if (part->kind == WEFT_PART_SCALE_BY && (part->values[0] == 0 || part->values[1] == 0))
        return weft_fail(WEFT_ERROR_ARGUMENT, "scaling by 0 has no reverse; use weft_scale_to()");
    depth += (delay > 0) + weft_part_is_group(part);
    if (depth > MAX_DEPTH)
        return fail_too_deep();
    uint32_t first = compiler->mirrored.count;
    const weft_action_part *end = part + weft_part_span(part);
    for (const weft_action_part *child = part + 1; child < end; child += weft_part_span(child)) {
        double slack = part->kind == WEFT_PART_TOGETHER ? part->duration - child->duration : 0;
        if (!mirror(compiler, child, slack, depth))
            return false;
    }
    if (!weft_array_make_room(&compiler->mirrored, 3))
        return false;
    weft_action_part *added = &compiler->mirrored.items[compiler->mirrored.count];
    added[0] = *part;
    added[0].reversed = !part->reversed;
    added[0].span = ++compiler->mirrored.count - first;
    if (delay > 0) {
        added[1] = (weft_action_part){.kind = WEFT_PART_WAIT, .seconds = (float)delay};
        added[2] = (weft_action_part){.kind = WEFT_PART_SEQUENCE, .span = added[0].span + 2};
        compiler->mirrored.count += 2;
    }
    return true;
}

/* Replaces the parts of the scope, which are one subtree, with their reverse. */
static bool close_reverse(weft_action_compiler *compiler, const scope *closed)
{
    uint32_t first = closed->first_part;
    if (first == compiler->parts.count)
        return true;
    if (isinf(compiler->parts.items[first].duration))
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "an action without end has no reverse; repeat the reverse instead");
    compiler->has_reverse = true;
    compiler->mirrored.count = 0;
    if (!mirror(compiler, &compiler->parts.items[first], 0, closed->depth))
        return false;
    uint32_t count = first + compiler->mirrored.count;
    if (count > MAX_PARTS)
        return fail_too_large();
    if (!weft_array_reserve(&compiler->parts, count))
        return false;
    compiler->parts.count = count;
    for (uint32_t i = 0; i < compiler->mirrored.count; i++) {
        weft_action_part *part = &compiler->parts.items[count - 1 - i];
        *part = compiler->mirrored.items[i];
        part->duration = duration_of(part);
    }
    return true;
}

static bool close_group(weft_action_compiler *compiler, const scope *closed)
{
    weft_action_part *group = &compiler->parts.items[closed->first_part];
    group->span = compiler->parts.count - closed->first_part;
    group->duration = duration_of(group);
    if (group->kind != WEFT_PART_REPEAT)
        return true;
    bool is_empty = group->span == 1;
    if (group->times == WEFT_FOREVER &&
        (is_empty || group[1].duration < (double)WEFT_SHORTEST_PERIOD))
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "what repeats for ever must take at least 0.0001 s; add a weft_wait()");
    if (group->times == 0 || is_empty)
        compiler->parts.count = closed->first_part;
    return true;
}

static bool close_scope(weft_action_compiler *compiler)
{
    const scope *closed = &compiler->scopes.items[--compiler->scopes.count];
    if (closed->opcode == WEFT_OP_REFERENCE)
        return true;
    return closed->opcode == WEFT_OP_REVERSE ? close_reverse(compiler, closed)
                                             : close_group(compiler, closed);
}

/* Opens a scope that only carries on the work of the one around it. */
static bool open_plain_scope(weft_action_compiler *compiler, scope inner)
{
    inner.opcode = WEFT_OP_REFERENCE;
    return weft_array_push(&compiler->scopes, inner);
}

static bool open_group(weft_action_compiler *compiler, scope *outer, uint8_t opcode)
{
    int32_t argument = 0;
    if (weft_opcode_has_argument(opcode))
        read_bytes(outer, &argument, sizeof argument);
    uint8_t size = *outer->next++;
    scope inner = *outer;
    inner.end = outer->next += size;
    if (opcode == WEFT_OP_EASE && argument != WEFT_EASE_LINEAR)
        inner.easing = (uint8_t)argument;
    bool is_list = opcode == WEFT_PART_SEQUENCE || opcode == WEFT_PART_TOGETHER;
    if (opcode == WEFT_OP_EASE ||
        (is_list && opcode == inner.parent_kind && inner.depth >= MERGE_DEPTH))
        return open_plain_scope(compiler, inner);

    if (++inner.depth > MAX_DEPTH)
        return fail_too_deep();
    inner.opcode = inner.parent_kind = opcode;
    inner.first_part = compiler->parts.count;
    return weft_array_push(&compiler->scopes, inner) &&
           (opcode == WEFT_OP_REVERSE ||
            weft_array_push(&compiler->parts,
                            (weft_action_part){.kind = opcode, .times = argument}));
}

static bool open_reference(weft_action_compiler *compiler, scope *outer)
{
    uint64_t id;
    read_bytes(outer, &id, sizeof id);
    if (!compiler->holds_lock)
        weft_intern_table_lock();
    compiler->holds_lock = true;
    const weft_action_code *code = weft_interned_code(id);
    if (!code)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "this large action has expired, because about 25 MB of others were made "
                         "since it was last used; make it again just before you run it");
    scope inner = *outer;
    inner.next = code->bytes;
    inner.end = code->bytes + code->size;
    return open_plain_scope(compiler, inner);
}

static bool decode_leaf(weft_action_compiler *compiler, scope *from, uint8_t kind)
{
    if (!weft_array_push(&compiler->parts,
                         (weft_action_part){.kind = kind, .easing = from->easing}))
        return false;
    weft_action_part *part = weft_array_last(&compiler->parts);
    weft_leaf_layout layout = weft_leaf_layout_of(kind);
    read_bytes(from, &part->seconds, layout.seconds);
    read_bytes(from, part->values, layout.values);
    read_bytes(from, (void *)&part->context, layout.context);
    read_bytes(from, &part->as, layout.as);
    part->duration = (double)part->seconds;
    return true;
}

static bool decode_instruction(weft_action_compiler *compiler, scope *from)
{
    uint8_t opcode = *from->next++;
    if (opcode == WEFT_OP_REFERENCE)
        return open_reference(compiler, from);
    if (opcode == WEFT_OP_ERROR) {
        weft_error error;
        read_bytes(from, &error, sizeof error);
        return weft_fail(error.code, "%s", error.message);
    }
    if (opcode > WEFT_OP_ERROR)
        return weft_fail(WEFT_ERROR_ARGUMENT, "an action was not made by a function of actions.h");
    /* Instructions that make no part count too, since shared blocks can repeat them without end. */
    if (++compiler->instruction_count > MAX_PARTS)
        return fail_too_large();
    bool is_leaf = opcode > WEFT_PART_REPEAT && opcode < WEFT_PART_KIND_COUNT;
    return is_leaf ? decode_leaf(compiler, from, opcode) : open_group(compiler, from, opcode);
}

/* The latest part of the same kind and target that is filed in `unpaired`, which it then leaves. */
static uint32_t pop_unpaired(weft_action_compiler *compiler, const weft_action_part *part,
                             uint32_t hash)
{
    weft_hash_map_search search = weft_hash_map_find(&compiler->unpaired, hash);
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        const weft_action_part *other = &compiler->parts.items[found - 1];
        if (other->kind == part->kind && other->context == part->context) {
            weft_hash_map_remove(&compiler->unpaired, hash, found);
            return found - 1;
        }
    }
    return WEFT_NO_PART;
}

/* Gives each reversed absolute part the forward one that it undoes. They pair off as brackets do,
 * so each property has a stack, which is linked through the forward parts' own `forward_part`. */
static bool pair_reversed_parts(weft_action_compiler *compiler)
{
    weft_hash_map_clear(&compiler->unpaired);
    weft_action_part *parts = compiler->parts.items;
    for (uint32_t i = 0; i < compiler->parts.count; i++) {
        if (!weft_part_is_absolute(&parts[i]))
            continue;
        uint32_t hash = weft_hash_pair((uint32_t)(uintptr_t)parts[i].context, parts[i].kind);
        uint32_t latest = pop_unpaired(compiler, &parts[i], hash), top = i;
        parts[i].as.absolute.forward_part = latest;
        if (parts[i].reversed)
            top = latest == WEFT_NO_PART ? latest : parts[latest].as.absolute.forward_part;
        if (top != WEFT_NO_PART && !weft_hash_map_insert(&compiler->unpaired, hash, top + 1))
            return false;
    }
    return true;
}

bool weft_compile_action(weft_action_compiler *compiler, const weft_action *action)
{
    const weft_action_code *code = weft_code_of(action);
    compiler->parts.count = compiler->scopes.count = compiler->instruction_count = 0;
    compiler->has_reverse = compiler->holds_lock = false;
    bool ok =
        open_plain_scope(compiler, (scope){.next = code->bytes, .end = code->bytes + code->size});
    while (ok && compiler->scopes.count) {
        scope *top = weft_array_last(&compiler->scopes);
        ok = top->next < top->end ? decode_instruction(compiler, top) : close_scope(compiler);
    }
    if (compiler->holds_lock)
        weft_intern_table_unlock();
    if (ok && !compiler->parts.count)
        return weft_array_push(&compiler->parts,
                               (weft_action_part){.kind = WEFT_PART_SEQUENCE, .span = 1});
    return ok && (!compiler->has_reverse || pair_reversed_parts(compiler));
}

void weft_action_compiler_free(weft_action_compiler *compiler)
{
    weft_array_free(&compiler->parts);
    weft_array_free(&compiler->scopes);
    weft_array_free(&compiler->mirrored);
    weft_hash_map_free(&compiler->unpaired);
}

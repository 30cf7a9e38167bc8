/* Random arguments, tame or wild. */
#include "calls.h"

#include <limits.h>

enum {
    KEPT = 12, /* of each kind, destroyed or not */
    SLOTS = 256
};

uint32_t dice, wildness;

static struct {
    uint64_t ids[KEPT];
    uint32_t count;
} handles[HANDLE_KINDS];

#define ANY(list) (list)[random_below(&dice, COUNT_OF(list))]

bool one_in(uint32_t count)
{
    return random_below(&dice, count) == 0;
}

bool is_wild(void)
{
    return random_below(&dice, 100) < wildness;
}

void forget_handles(void)
{
    memset(handles, 0, sizeof handles);
}

bool keep_handle(handle_kind kind, uint64_t id)
{
    if (id && kind > NODES && kind < ENGINES)
        keep_handle(NODES, id);
    if (id)
        handles[kind].ids[handles[kind].count++ % KEPT] = id;
    return id;
}

static uint64_t recent_handle(handle_kind kind, uint32_t reach)
{
    uint32_t count = handles[kind].count, back = random_below(&dice, count < reach ? count : reach);
    return count ? handles[kind].ids[(count - 1 - back) % KEPT] : 0;
}

uint64_t any_handle(handle_kind kind)
{
    if (is_wild())
        return one_in(4) ? 0 : recent_handle(kind < ENGINES && BOOL ? NODES : kind, KEPT);
    if (kind == ENGINES)
        return engine.id;
    weft_node node = {recent_handle(kind, kind == NODES ? KEPT : 3)};
    return kind == NODES && (one_in(8) || !weft_node_exists(node)) ? root.id : node.id;
}

float any_number(float low, float high)
{
    static const float wild[] = {NAN,   INFINITY, -INFINITY, 3e38f,  -3e38f, 1e19f,  3e9f,
                                 -3e9f, 1e5f,     1e-44f,    1e-20f, -1,     -1e-6f, 0};
    return is_wild() ? ANY(wild) : random_between(&dice, low, high);
}

int any_integer(int low, int high)
{
    const int wild[] = {low - 1, high + 1, 100000, -100000, INT_MAX, INT_MIN};
    return is_wild() ? ANY(wild) : low + (int)random_below(&dice, (uint32_t)(high - low + 1));
}

size_t any_index(void)
{
    static const size_t wild[] = {1000, UINT32_MAX, SIZE_MAX / 2 + 1, SIZE_MAX - 1, SIZE_MAX};
    return is_wild() ? ANY(wild) : random_below(&dice, 3);
}

weft_color any_color(void)
{
    const weft_color colors[] = {RED, WHITE, CLEAR, {10, 200, 90, 128}};
    return ANY(colors);
}

/* Far more are kept than the deepest turn can use. */
#define NEXT_OF(slots) (slots)[next_slot()]

static uint32_t next_slot(void)
{
    static uint32_t count;
    return count++ % SLOTS;
}

const char *any_of(const char *choices)
{
    static char words[SLOTS][80], long_text[5000];
    const char *const wild[] = {NULL, NULL, "", "missing", "\xFF\xC3", "%s%n", "assets", long_text};
    memset(long_text, 'o', sizeof long_text - 1);
    if (is_wild())
        return ANY(wild);
    const char *start = choices + random_below(&dice, (uint32_t)strlen(choices));
    while (start > choices && start[-1] != ' ')
        start--;
    char *word = NEXT_OF(words);
    (void)snprintf(word, sizeof *words, "%.*s", (int)strcspn(start, " "), start);
    return word;
}

#define ANY_ARRAY(name, type, item)                                                                \
    const type *name(void)                                                                         \
    {                                                                                              \
        static __typeof__(type) slots[SLOTS][MOST_ITEMS];                                          \
        __typeof__(type) *items = NEXT_OF(slots);                                                  \
        for (int i = 0; i < MOST_ITEMS; i++)                                                       \
            items[i] = (item);                                                                     \
        return OR_NULL(items);                                                                     \
    }

ANY_ARRAY(any_numbers, float, SHARE)
ANY_ARRAY(any_points, weft_vec2, POINT)
ANY_ARRAY(any_vertices, weft_vertex, ((weft_vertex){POINT, {SHARE, SHARE}, COLOR}))
ANY_ARRAY(any_indices, uint32_t, UP_TO(2))
ANY_ARRAY(any_quads, weft_quad, ((weft_quad){{POINT, POINT, POINT, POINT}, RECT, COLOR}))

/* Finds the pieces of a text by their look alone, which serves JSON, XML and lines alike. */
#include "mutation.h"

#include "support.h"

#include <ctype.h>

typedef struct text {
    char *bytes;
    size_t size, room;
    uint32_t seed;
} text;

typedef struct span {
    size_t start, end;
} span;

static const char *const numbers[] = {
    "0",    "1",        "-1",         "2",           "3",          "0.5",        "-0.5",  "7",
    "90",   "360",      "255",        "256",         "1000",       "16384",      "65535", "65536",
    "1e6",  "16777217", "2147483647", "-2147483648", "2147483648", "4294967295", "1e19",  "-1e19",
    "3e38", "-3e38",    "1e39",       "1e-5",        "1e-20",      "1e-38",      "1e-45"};
static const char *const values[] = {"null", "true", "false", "[]", "{}", "\"\"", "[[]]", "0"};

#define ANY(t, list) (list)[random_below(&(t)->seed, COUNT_OF(list))]

static bool is_among(char c, const char *set)
{
    return c && strchr(set, c);
}

static bool in_number(char c)
{
    return is_among(c, "0123456789.-");
}

static bool in_word(char c)
{
    return isalpha((unsigned char)c) || c == '_';
}

static bool in_line(char c)
{
    return c != '\n';
}

/* The first run of such characters from a random place on. */
static span any_run(text *t, bool (*belongs)(char))
{
    size_t at = random_below(&t->seed, (uint32_t)t->size);
    while (at < t->size && !belongs(t->bytes[at]))
        at++;
    span run = {at, at};
    while (run.start > 0 && belongs(t->bytes[run.start - 1]))
        run.start--;
    while (run.end < t->size && belongs(t->bytes[run.end]))
        run.end++;
    return run;
}

/* From just after one of `openers` to the comma or bracket that ends what follows it. */
static span any_item(text *t, const char *openers)
{
    size_t at = random_below(&t->seed, (uint32_t)t->size);
    while (at < t->size && !is_among(t->bytes[at++], openers))
        continue;
    span item = {at, at};
    for (int depth = 0; item.end < t->size; item.end++) {
        char c = t->bytes[item.end];
        if (!depth && is_among(c, ",]}"))
            break;
        depth += is_among(c, "[{") - is_among(c, "]}");
    }
    return item;
}

static size_t replace(text *t, span old, const char *with, size_t length)
{
    size_t size = t->size - (old.end - old.start) + length;
    char *kept = size <= t->room ? malloc(length + 1) : NULL;
    if (!kept)
        return 0;
    memcpy(kept, with, length);
    memmove(t->bytes + old.start + length, t->bytes + old.end, t->size - old.end);
    memcpy(t->bytes + old.start, kept, length);
    free(kept);
    return size;
}

static size_t write_over(text *t, span old, const char *with)
{
    return replace(t, old, with, strlen(with));
}

static size_t copy_over(text *t, span old, span source)
{
    return replace(t, old, t->bytes + source.start, source.end - source.start);
}

/* Drops a piece with the separator after it, or copies it before itself or before `other`. */
static size_t rearrange(text *t, span piece, span other)
{
    piece.end += piece.end < t->size;
    uint32_t choice = random_below(&t->seed, 3);
    size_t at = choice == 1 ? piece.start : other.start;
    return choice ? copy_over(t, (span){at, at}, piece) : write_over(t, piece, "");
}

static span any_piece(text *t, uint32_t kind)
{
    return kind == 0   ? any_run(t, in_word)
           : kind == 1 ? any_run(t, in_line)
                       : any_item(t, kind == 2 ? ":" : ",[{");
}

size_t mutate_text(char *bytes, size_t size, size_t room, uint32_t seed)
{
    text t = {bytes, size, room, seed};
    if (random_below(&t.seed, 2)) {
        span number = any_run(&t, in_number);
        return write_over(&t, number, ANY(&t, numbers));
    }
    uint32_t kind = random_below(&t.seed, is_among(*bytes, "{[") ? 5 : 2);
    span piece = any_piece(&t, kind), other = any_piece(&t, kind);
    if (kind == 2 && random_below(&t.seed, 2))
        return write_over(&t, piece, ANY(&t, values));
    return kind == 0 || kind == 2 ? copy_over(&t, piece, other) : rearrange(&t, piece, other);
}

size_t mutate_float(char *bytes, size_t size, uint32_t seed)
{
    text t = {bytes, size, size, seed};
    float number = strtof(ANY(&t, numbers), NULL);
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    for (size_t at = random_below(&t.seed, (uint32_t)size); at + sizeof bits <= size; at++) {
        if (!is_among((char)(bytes[at] & 0x7F), "\x3E\x3F\x40\x41\x42"))
            continue;
        for (size_t i = 0; i < sizeof bits; i++)
            bytes[at + i] = (char)(bits >> (24 - 8 * i));
        return size;
    }
    return 0;
}

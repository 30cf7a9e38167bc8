/* Finds the maps of a Tiled world by a regular expression, through PCRE2. Its two groups capture a
 * map's column and row. */
#include "map_reader.h"

#include "engine/io/find_file.h"
#include "engine/io/path.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

enum {
    MAX_MATCH_STEPS = 10000 /* for one name */
};

typedef struct matcher {
    pcre2_code *code;
    pcre2_match_data *groups;
    pcre2_match_context *limits;
    WEFT_ARRAY(char *) names; /* that match */
} matcher;

static int match(const matcher *m, const char *name, size_t length)
{
    return pcre2_match(m->code, (PCRE2_SPTR)name, length, 0, 0, m->groups, m->limits);
}

static bool consider_name(const char *name, size_t length, void *context)
{
    matcher *m = context;
    int result = match(m, name, length);
    if (result == PCRE2_ERROR_MATCHLIMIT)
        return weft_fail(WEFT_ERROR_LIMIT, "the expression takes too long to match; simplify it");
    return result != 3 || (weft_array_make_room(&m->names, 1) &&
                           (m->names.items[m->names.count++] = weft_copy_bytes(name, length)));
}

static bool compile(matcher *m, const char *expression)
{
    int error;
    PCRE2_SIZE offset;
    uint32_t group_count = 0;
    m->code =
        pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED, 0, &error, &offset, NULL);
    if (!m->code) {
        PCRE2_UCHAR reason[128];
        pcre2_get_error_message(error, reason, sizeof reason);
        return weft_fail(WEFT_ERROR_FORMAT, "character %zu of the expression: %s", offset,
                         (const char *)reason);
    }
    pcre2_pattern_info(m->code, PCRE2_INFO_CAPTURECOUNT, &group_count);
    if (group_count != 2)
        return weft_fail(WEFT_ERROR_FORMAT, "the expression needs two groups, not %u", group_count);
    m->groups = pcre2_match_data_create(3, NULL);
    m->limits = pcre2_match_context_create(NULL);
    return weft_json_check_result(!m->groups || !m->limits) &&
           pcre2_set_match_limit(m->limits, MAX_MATCH_STEPS) == 0;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static double captured_number(const matcher *m, const char *name, size_t group)
{
    const PCRE2_SIZE *range = pcre2_get_ovector_pointer(m->groups) + 2 * group;
    char digits[16] = "";
    if (range[0] != PCRE2_UNSET && range[1] - range[0] < sizeof digits)
        memcpy(digits, name + range[0], range[1] - range[0]);
    return (double)strtoll(digits, NULL, 10);
}

/* They are added in the order of their names, which is the same on every system. */
static bool add_matches(weft_map_reader *reader, const matcher *m, const json_t *pattern)
{
    weft_vec2 multiplier = {1, 1}, offset = {0};
    bool ok = weft_field_number(pattern, "multiplierX", &multiplier.x) &&
              weft_field_number(pattern, "multiplierY", &multiplier.y) &&
              weft_field_number(pattern, "offsetX", &offset.x) &&
              weft_field_number(pattern, "offsetY", &offset.y);
    if (m->names.count)
        qsort(m->names.items, m->names.count, sizeof *m->names.items, compare_names);
    for (uint32_t i = 0; ok && i < m->names.count; i++) {
        const char *name = m->names.items[i];
        if ((i && strcmp(name, m->names.items[i - 1]) == 0) || match(m, name, strlen(name)) != 3)
            continue;
        ok = weft_world_add_member(reader, name,
                                   captured_number(m, name, 1) * multiplier.x + offset.x,
                                   captured_number(m, name, 2) * multiplier.y + offset.y);
    }
    return ok;
}

bool weft_world_match_pattern(weft_map_reader *reader, const json_t *pattern)
{
    matcher m = {0};
    const char *expression = "";
    char *folder =
        weft_copy_bytes(reader->path, (size_t)(weft_path_name(reader->path) - reader->path));
    if (folder)
        weft_file_watch(reader->mounts, folder);
    bool ok = folder && WEFT_REQUIRE(pattern, "regexp") &&
              weft_field_text(pattern, "regexp", &expression) && compile(&m, expression) &&
              weft_folder_list(reader->mounts, folder, consider_name, &m) &&
              add_matches(reader, &m, pattern);
    for (uint32_t i = 0; i < m.names.count; i++)
        weft_free(m.names.items[i]);
    weft_array_free(&m.names);
    pcre2_match_context_free(m.limits);
    pcre2_match_data_free(m.groups);
    pcre2_code_free(m.code);
    weft_free(folder);
    return ok;
}

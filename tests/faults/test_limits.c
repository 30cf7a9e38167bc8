/* What is past a limit is refused before memory is taken. The process has a cap on both its memory
 * and its time, and the parsers' own memory is watched through its resident size. */
#include "fixtures.h"

#include <sys/resource.h>
#include <unistd.h>

#define MEBIBYTE ((size_t)1 << 20)

static void cap(int resource, rlim_t most)
{
    struct rlimit limit;
    assert_int_equal(getrlimit(resource, &limit), 0);
    limit.rlim_cur = most < limit.rlim_max ? most : limit.rlim_max;
    assert_int_equal(setrlimit(resource, &limit), 0);
}

static void cap_memory(size_t bytes)
{
    if (!IS_SANITIZED) /* a sanitizer maps terabytes */
        cap(RLIMIT_DATA, bytes);
}

static size_t resident_peak(void)
{
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return (size_t)usage.ru_maxrss * 1024;
}

static void assert_refused(const char *path, weft_error_code code, const char *text)
{
    size_t resident = resident_peak(), live = heap.peak_bytes = heap.live_bytes;
    assert_fails(weft_scene_load(engine, path), code, text);
    assert_in_range(heap.peak_bytes - live, 0, MEBIBYTE);
    assert_in_range(resident_peak() - resident, 0, 32 * MEBIBYTE);
}

static const char *save(const char *name, const char *text)
{
    return save_text(&clean_habit, name, text);
}

static const char *save_nodes(const char *nodes)
{
    return save_sample(&clean_habit, &(sample){.nodes = nodes});
}

TEST(a_file_past_256_mib_is_refused_by_every_reader)
{
    static const char *const users[] = {"{'type': 'sprite', 'image': 'huge'}",
                                        "{'type': 'sprite', 'atlas': 'huge', 'frame': 'a'}",
                                        "{'type': 'tilemap', 'file': 'huge'}",
                                        "{'type': 'label', 'font': 'huge', 'text': 'a'}",
                                        "{'type': 'particles', 'file': 'huge'}",
                                        "{'type': 'rect', 'size': [1, 1], 'shader': 'huge'}"};
    const char *limit = "limit of 256 MiB";
    assert_int_equal(truncate(save("huge", ""), 256 * MEBIBYTE + 1), 0);
    assert_int_equal(truncate(save("huge.json", ""), 256 * MEBIBYTE + 1), 0);
    for (size_t i = 0; i < COUNT_OF(users); i++)
        assert_refused(save_nodes(users[i]), WEFT_ERROR_LIMIT, limit);
    const char *path = fixture("huge");
    assert_refused(path, WEFT_ERROR_LIMIT, limit);
    assert_fails(weft_replay_play(engine, path), WEFT_ERROR_LIMIT, limit);
    assert_fails(weft_sound_create(engine, &(weft_sound_desc){.path = path}).id, WEFT_ERROR_LIMIT,
                 limit);
    weft_save_desc desc = {"huge", .folder = fixture("")};
    assert_fails(weft_save_open(engine, &desc).id, WEFT_ERROR_LIMIT, limit);
    assert_in_range(heap.peak_bytes, 0, 4 * MEBIBYTE);
}

TEST(a_side_past_16384_pixels_is_refused)
{
    const uint8_t tga[18] = {[2] = 2, [12] = 1, 64, 0, 64, 32};
    assert_refused(write_scratch("wide.tga", tga, sizeof tga), WEFT_ERROR_LIMIT, "16384");
    assert_refused(save("wide.json", "{'weft': 1, 'size': [16385, 16384]}"), WEFT_ERROR_FORMAT,
                   "16384");
    weft_texture_desc desc = {.width = 16385, .height = 16384};
    assert_fails(weft_texture_create(engine, &desc).id, WEFT_ERROR_LIMIT, "16384");
    assert_fails(weft_engine_resize(engine, 16384, 16385), WEFT_ERROR_LIMIT, "16384");
}

/* Saves a copy of a fixture with some bytes replaced. */
static const char *save_patched(const char *name, size_t offset, const char *patch, size_t length)
{
    char path[64];
    size_t size;
    (void)snprintf(path, sizeof path, "tests/faults/assets/%s", name);
    char *bytes = read_whole_file(source_path(path), &size);
    memcpy(bytes + offset, patch, length);
    const char *saved = write_scratch(name, bytes, size);
    free(bytes);
    return saved;
}

TEST(a_header_cannot_ask_for_more_than_the_limits_or_its_file_allow)
{
    assert_refused(save_patched("hero.aseprite", 8, "\1\100\0\100", 4), WEFT_ERROR_LIMIT, "16384");
    assert_refused(save_patched("hero.aseprite", 8, "\0\100\0\100", 4), WEFT_ERROR_LIMIT,
                   "268435456");
    assert_refused(save_patched("flash.gif", 6, "\1\100\0\100", 4), WEFT_ERROR_LIMIT, "16384");
    assert_refused(save_patched("dot.pvr", 24, "\1\100\0\0\0\100", 6), WEFT_ERROR_LIMIT, "16384");
    assert_refused(save_patched("dot.pvr", 24, "\0\100\0\0\0\100", 6), WEFT_ERROR_FORMAT,
                   "cut short");
    assert_refused(save_patched("pvrtc.pvr", 24, "\0\100\0\0\0\100", 6), WEFT_ERROR_FORMAT,
                   "cut short");
    if (HAS_WEBP)
        assert_refused(save_patched("flash.webp", 24, "\377\77\0\377\77", 5), WEFT_ERROR_LIMIT,
                       "268435456");
    assert_refused(save("vast.ldtk",
                        "{'jsonVersion': '1.5.3', 'defs': {}, 'levels': [{'pxWid': 9000, 'pxHei': "
                        "9000, 'layerInstances': [{'__type': 'IntGrid', '__gridSize': 1}]}]}"),
                   WEFT_ERROR_LIMIT, "cells");
}

TEST(a_map_past_64_mi_tiles_is_refused)
{
    assert_refused(save("vast.tmx",
                        "<map orientation='orthogonal' width='8193' height='8192' "
                        "tilewidth='1' tileheight='1'><layer width='8193' height='8192'>"
                        "<data encoding='csv'>0</data></layer></map>"),
                   WEFT_ERROR_LIMIT, "67108864");
}

/* Each array holds the next one twice. The last holds the object `last` twice, and object `arrays`
 * is `true`. */
static const char *save_arrays(uint8_t arrays, uint8_t last)
{
    uint8_t bytes[512] = "bplist00", *end = bytes + 8;
    for (uint8_t i = 1; i <= arrays; i++, end += 3) {
        end[0] = 0xA2;
        end[1] = end[2] = i < arrays ? i : last;
    }
    *end++ = 0x09;
    uint8_t table = (uint8_t)(end - bytes);
    for (int i = 0; i <= arrays; i++)
        *end++ = (uint8_t)(8 + 3 * i);
    const uint8_t trailer[32] = {[6] = 1, 1, [15] = (uint8_t)(arrays + 1), [31] = table};
    memcpy(end, trailer, sizeof trailer);
    return write_scratch("arrays.plist", bytes, (size_t)(end - bytes) + sizeof trailer);
}

TEST(a_binary_property_list_cannot_multiply_itself)
{
    assert_refused(save_arrays(3, 3), WEFT_ERROR_UNSUPPORTED, "not a sprite sheet");
    assert_refused(save_arrays(60, 60), WEFT_ERROR_LIMIT, "expands past 64 times");
    assert_refused(save_arrays(60, 0), WEFT_ERROR_LIMIT, "holds itself");
    assert_refused(save_arrays(3, 200), WEFT_ERROR_FORMAT, "malformed");
}

static const char *save_repeated(const char *head, const char *unit, int count, const char *tail)
{
    char *text = malloc(strlen(head) + strlen(unit) * (size_t)count + strlen(tail) + 1);
    assert_non_null(text);
    char *end = stpcpy(text, head);
    while (count--)
        end = stpcpy(end, unit);
    stpcpy(end, tail);
    const char *path = save("repeated", text);
    free(text);
    return path;
}

TEST(xml_cannot_multiply_itself)
{
    static char head[50000];
    (void)snprintf(head, sizeof head, "<!DOCTYPE map [<!ENTITY a '%040000d'>]><map>", 0);
    assert_refused(save_repeated(head, "&a;", 40000, "</map>"), WEFT_ERROR_UNSUPPORTED, "entities");
}

TEST(nesting_without_end_is_refused)
{
    assert_refused(save_repeated("{'weft': 1, 'nodes': [", "{'children': [", 20000, ""),
                   WEFT_ERROR_FORMAT, "depth");
    assert_refused(save_repeated("<map>", "<group>", 20000, ""), WEFT_ERROR_FORMAT,
                   "not valid XML");
    assert_refused(save_repeated("<plist>", "<array>", 20000, ""), WEFT_ERROR_FORMAT,
                   "not valid XML");
}

#define MAP_OF(contents)                                                                           \
    "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>" contents    \
    "</map>"
#define USING(template) "<objectgroup><object template='" template "'/></objectgroup>"

TEST(files_that_include_each_other_are_refused)
{
    save("a.tsx", "<tileset source='b.tsx'/>");
    save("b.tsx", "<tileset source='a.tsx'/>");
    save("a.tx", "<template><object template='b.tx'/></template>");
    save("b.tx", "<template><object template='a.tx'/></template>");
    save("c.tx", "<template><tileset firstgid='1' source='c.tx'/><object gid='1'/></template>");
    assert_refused(save("a.tmx", MAP_OF("<tileset firstgid='1' source='a.tmx'/>")),
                   WEFT_ERROR_FORMAT, "not a tileset");
    assert_refused(save("a.tmx", MAP_OF(USING("c.tx"))), WEFT_ERROR_FORMAT, "not a tileset");
    assert_refused(save("a.tmx", MAP_OF("<tileset firstgid='1' source='a.tsx'/>")),
                   WEFT_ERROR_FORMAT, "another");
    assert_refused(save("a.tmx", MAP_OF(USING("a.tx"))), WEFT_ERROR_FORMAT, "another");
    assert_refused(save("a.world", "{'type': 'world', 'maps': [{'fileName': 'a.world'}]}"),
                   WEFT_ERROR_FORMAT, "world");
    assert_refused(save("a.json", "{'meta': {'image': 'a.json'}, 'frames': {}}"),
                   WEFT_ERROR_UNSUPPORTED, "image");
}

/* A fallback must exist before its font does, so the nearest thing to a cycle is a long chain. */
TEST(a_chain_of_fallbacks_ends)
{
    weft_font font = {0};
    int length = 0;
    do
        font = weft_font_create(engine, &(weft_font_desc){.weight = 100, .fallback = font});
    while (font.id && ++length < 100);
    assert_fails(font.id, WEFT_ERROR_LIMIT, "chain");
    assert_int_equal(length, 15);
}

TEST(the_node_past_4_million_is_refused)
{
    cap_memory(2048 * MEBIBYTE);
    weft_node last = {0};
    size_t count = 0;
    for (weft_node node; (node = weft_node_create(root, NULL)).id; count++)
        last = node;
    assert_fails(false, WEFT_ERROR_LIMIT, "4194304");
    assert_in_range(count, (1 << 22) - 2, 1 << 22);
    size_t calls = heap.calls;
    assert_fails(weft_node_create(root, NULL).id, WEFT_ERROR_LIMIT, "4194304");
    assert_int_equal(heap.calls, calls);
    assert_true(weft_node_destroy(last) && weft_node_create(root, NULL).id);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_file_past_256_mib_is_refused_by_every_reader),
        ENGINE_TEST(a_side_past_16384_pixels_is_refused),
        ENGINE_TEST(a_header_cannot_ask_for_more_than_the_limits_or_its_file_allow),
        ENGINE_TEST(a_map_past_64_mi_tiles_is_refused),
        ENGINE_TEST(a_binary_property_list_cannot_multiply_itself),
        ENGINE_TEST(xml_cannot_multiply_itself),
        ENGINE_TEST(nesting_without_end_is_refused),
        ENGINE_TEST(files_that_include_each_other_are_refused),
        ENGINE_TEST(a_chain_of_fallbacks_ends),
        ENGINE_TEST(the_node_past_4_million_is_refused),
    };
    setenv("LP_NUM_THREADS", "1", 1); /* the stacks of llvmpipe's threads count as memory */
    cap_memory(512 * MEBIBYTE);
    cap(RLIMIT_CPU, 60);
    return cmocka_run_group_tests(tests, NULL, NULL);
}

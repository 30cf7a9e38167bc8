/* Ten times the input takes about ten times the memory. To see that of time too, set
 * WEFT_TEST_GROWTH to a factor for all the sizes: each case then prints its processor time. */
#include "fixtures.h"

#include <time.h>

typedef struct input {
    const char *name;
    bool (*use)(const char *path);
    /* In `item`, # stands for its number. The parts before and after | are each repeated in turn,
     * with `middle` between. */
    const char *head, *item, *tail, *middle;
} input;

static bool show(const char *path)
{
    return weft_scene_load(engine, path) && weft_director_step(engine, 0.1f);
}

static bool show_nodes(const char *nodes)
{
    return show(save_sample(&clean_habit, &(sample){.nodes = nodes}));
}

static bool load_sheet(const char *path)
{
    return weft_sheet_create(engine, &(weft_sheet_desc){.path = path}).id;
}

static bool load_font(const char *path)
{
    return weft_font_create(engine, &(weft_font_desc){.path = path}).id;
}

static bool show_map(const char *path)
{
    (void)path;
    return show_nodes("{'type': 'tilemap', 'file': 'grown.json'}");
}

#if HAS_SKELETONS
static bool show_skeleton(const char *path)
{
    (void)path;
    return show_nodes("{'type': 'skeleton', 'file': 'grown.json', 'atlas': 'sheet.atlas'}");
}
#endif

static bool replay(const char *path)
{
    bool ok = weft_replay_play(engine, path);
    while (ok && weft_replay_remaining(engine))
        ok = weft_director_update(engine, 0);
    return ok;
}

static bool rewrite_save(const char *path)
{
    (void)path;
    weft_save_desc desc = {"grown", .folder = fixture("")};
    return weft_save_write(weft_save_open(engine, &desc));
}

#define SCENE "{'weft': 1, 'nodes': ["
#define LAST_NODE "{'type': 'group'}]}"
#define NODES(name, node)                                                                          \
    {                                                                                              \
        name, show, SCENE, node ",", LAST_NODE, NULL                                               \
    }
#define MAP "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'"
#define TILES "><tileset firstgid='1' source='tiles.tsx'/>"
#define PLIST_SHEET                                                                                \
    "<plist><dict><key>metadata</key><dict><key>format</key><integer>2</integer>"                  \
    "<key>textureFileName</key><string>ball.png</string></dict><key>frames</key><dict>"
#define PLIST_FRAME "<dict><key>frame</key><string>{{0,0},{1,1}}</string></dict>"
#define JSON_FRAME "{'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}"
#define LDTK                                                                                       \
    "{'jsonVersion': '1.5.3', 'defs': {'tilesets': [{'uid': 1, 'relPath': 'map_tiles.png', "       \
    "'pxWid': 64, 'pxHei': 16, 'tileGridSize': 16}]}, 'levels': ["
#define LDTK_LEVEL "{'identifier': 'a', 'pxWid': 400000, 'pxHei': 16, 'layerInstances': ["
#define LDTK_LAYER "{'__identifier': 'a', '__gridSize': 16, '__tilesetDefUid': 1, '__type': "
#define SPINE "{'skeleton': {'spine': '4.2.00'}, 'bones': [{'name': 'root'}"

/* clang-format off */
static const input inputs[] = {
    NODES("sprites", "{'type': 'sprite', 'name': 'n#', 'image': 'ball.png', 'scale': 0.1, 'z': -#}"),
    NODES("animations", "{'type': 'sprite', 'atlas': 'sheet.json', 'animation': 'walk', 'global_z': #}"),
    NODES("labels", "{'type': 'label', 'text': '#', 'position': [0, #]}"),
    NODES("shapes", "{'type': 'shape', 'figure': 'circle', 'radius': 3, 'position': [0, #]}"),
    NODES("clips", "{'type': 'clip', 'size': [2, 2], 'children': [{'type': 'rect', 'size': [3, 3]}]}"),
    NODES("emitters", "{'type': 'particles', 'file': 'sparks.pex', 'position': [#, 0]}"),
    NODES("uniforms", "{'type': 'rect', 'size': [1, 1], 'shader': 'tint.frag', 'uniforms': {'tint': [#, 0, 0]}}"),
    {"widgets", show, SCENE "{'type': 'list', 'size': [60, 60], 'children': [",
     "{'type': 'button', 'text': '#'},", LAST_NODE "]}", NULL},
    {"words", show, SCENE "{'type': 'label', 'width': 60, 'text': '", "word # ", "'}]}", NULL},
    {"spans", show, SCENE "{'type': 'label', 'text': [", "{'text': '#'},", "'']}]}", NULL},
    {"triangles", show, SCENE "{'type': 'mesh', 'vertices': [", "#,0, #,1, 0,0,", "0,0, 0,1, 1,0]}]}", NULL},
    {"strokes", show, SCENE "{'type': 'shape', 'stroke': '#ffffff', 'path': 'M0 0", " L# 0 L# 9", "'}]}", NULL},
    {"crossings of a fill", show, SCENE "{'type': 'shape', 'path': 'M0 0", " L#0 0 l-15 9", "'}]}", NULL},
    {"JSON frames", show, "{'meta': {'image': 'ball.png'}, 'frames': {", "'#': " JSON_FRAME ",",
     "'a': " JSON_FRAME "}}", NULL},
    {"property list frames", load_sheet, PLIST_SHEET, "<key>#</key>" PLIST_FRAME, "</dict></dict></plist>", NULL},
    {"property list steps", load_sheet, PLIST_SHEET "<key>a</key>" PLIST_FRAME "</dict><key>animations</key>"
     "<dict><key>a</key><dict><key>frames</key><array>", "<string>a</string>",
     "</array></dict></dict></dict></plist>", NULL},
    {"Starling frames", load_sheet, "<TextureAtlas imagePath='ball.png'>",
     "<SubTexture name='#' x='0' y='0' width='1' height='1'/>", "</TextureAtlas>", NULL},
    {"libGDX frames", load_sheet, "ball.png\n", "a\nbounds: 0, 0, 1, 1\nindex: #\nb#\nbounds: 0, 0, 1, 1\n", "", NULL},
    {"glyphs", load_font, "info size=16\ncommon lineHeight=16 base=14 pages=1\npage id=0 file='field.png'\n",
     "char id=# x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\nkerning first=# second=1 amount=1\n", "", NULL},
    {"map objects", show_map, MAP TILES "<objectgroup>", "<object id='#' template='door.tx' x='#'/>",
     "</objectgroup></map>", NULL},
    {"map layers", show_map, MAP TILES, "<layer name='#' width='1' height='1'><data encoding='csv'>1</data></layer>",
     "</map>", NULL},
    {"map chunks", show_map, MAP " infinite='1'" TILES "<layer width='1' height='1'><data encoding='csv'>",
     "<chunk x='#' y='0' width='1' height='4'>1,2,3,4</chunk>", "</data></layer></map>", NULL},
    {"tiles", show_map, MAP "><tileset firstgid='1' tilewidth='16' tileheight='16'>",
     "<tile id='#'><image source='dot.bmp'/></tile>", "</tileset></map>", NULL},
    {"map properties", show_map, MAP "><properties>", "<property name='#' value='a'/>", "</properties></map>", NULL},
    {"maps of a world", show_map, "{'type': 'world', 'maps': [", "{'fileName': 'map.tmj', 'x': #00},",
     "{'fileName': 'map.tmj'}]}", NULL},
    {"LDtk levels", show_map, LDTK, "{'identifier': '#', 'worldX': #0, 'pxWid': 9, 'pxHei': 9, 'layerInstances': "
     "[" LDTK_LAYER "'Tiles', 'gridTiles': [{'px': [0, 0], 'src': [0, 0]}]}]},", LDTK_LEVEL "]}]}", NULL},
    {"LDtk tiles", show_map, LDTK LDTK_LEVEL LDTK_LAYER "'Tiles', 'gridTiles': [", "{'px': [#, 0], 'src': [0, 0]},",
     "{'px': [0, 0], 'src': [0, 0]}]}]}]}", NULL},
    {"LDtk entities", show_map, LDTK LDTK_LEVEL LDTK_LAYER "'Entities', 'entityInstances': [",
     "{'__identifier': 'a', 'iid': '#', 'px': [#, 0], 'fieldInstances': [{'__identifier': 'b', '__value': #}]},",
     "{'__identifier': 'a', 'px': [0, 0]}]}]}]}", NULL},
    {"recorded steps", replay, "weft-input 1\n", "move # 0\nstep 1/60\n", "", NULL},
    {"saved values", rewrite_save, "{'weft_save': 1, 'version': 1, 'values': {", "'#': #,", "'a': 0}}", NULL},
#if HAS_SKELETONS
    {"bones and slots", show_skeleton, SPINE, ", {'name': '#', 'parent': 'root'}|{'name': '#', 'bone': '#'},",
     "{'name': 'a', 'bone': 'root'}]}", "], 'slots': ["},
    {"attachments", show_skeleton, SPINE "], 'slots': [{'name': 's', 'bone': 'root'}], 'skins': [{'name': "
     "'default', 'attachments': {'s': {", "'#': {'path': 'a', 'width': 1, 'height': 1},|'#': {'slots': {'s': "
     "{'attachment': [{'name': '#'}]}}},", "'a': {}}}", "'a': {'width': 1, 'height': 1}}}}], 'animations': {"},
    {"keys", show_skeleton, SPINE "], 'animations': {'a': {'bones': {'root': {'rotate': [{}",
     ", {'time': #, 'value': #}", "]}}}}}", NULL},
#endif
};
/* clang-format on */

static void repeat(FILE *text, const char *item, int count)
{
    for (int number = 1; number <= count; number++) {
        for (const char *next = item; *next && *next != '|'; next++)
            (void)(*next == '#' ? fprintf(text, "%d", number) : fputc(*next, text));
    }
}

static const char *save_grown(const input *which, int count)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    assert_non_null(stream);
    (void)fputs(which->head, stream);
    repeat(stream, which->item, count);
    if (which->middle) {
        (void)fputs(which->middle, stream);
        repeat(stream, strchr(which->item, '|') + 1, count);
    }
    (void)fputs(which->tail, stream);
    assert_int_equal(fclose(stream), 0);
    const char *path = save_text(&clean_habit, "grown.json", text);
    free(text);
    return path;
}

typedef struct cost {
    size_t bytes, calls;
    double seconds;
} cost;

static cost measure_use(const char *name, bool (*use)(const char *path), const char *file)
{
    char path[FILENAME_MAX];
    (void)snprintf(path, sizeof path, "%s", file);
    renew_engine();
    heap.peak_bytes = heap.live_bytes;
    heap_usage before = heap;
    clock_t start = clock();
    if (!use(path))
        print_error("%s: %s\n", name, weft_last_error().message);
    return (cost){heap.peak_bytes - before.live_bytes, heap.calls - before.calls,
                  (double)(clock() - start) / CLOCKS_PER_SEC};
}

static int usual_count(void)
{
    const char *factor = getenv("WEFT_TEST_GROWTH");
    return 300 * (factor ? (int)strtol(factor, NULL, 10) : 1);
}

/* An array that doubles can be sixteen times as large for ten times the items. */
static void check_growth(const char *name, cost small, cost large)
{
    const bool prints = getenv("WEFT_TEST_GROWTH");
    if (prints && forgive_failures())
        return; /* past a limit, as it has said */
    if (prints)
        print_message("# %-22s %6.3f s, then %6.3f s; %9zu bytes, then %9zu\n", name, small.seconds,
                      large.seconds, small.bytes, large.bytes);
    if (large.bytes > 16 * small.bytes || large.calls > 11 * small.calls)
        fail_msg("%s: %zu bytes in %zu allocations, and then %zu in %zu", name, small.bytes,
                 small.calls, large.bytes, large.calls);
}

TEST(ten_times_the_input_takes_memory_in_proportion)
{
    save_fixtures(&clean_habit);
    for (const input *which = inputs; which < inputs + COUNT_OF(inputs); which++) {
        const cost small = measure_use(which->name, which->use, save_grown(which, usual_count()));
        check_growth(which->name, small,
                     measure_use(which->name, which->use, save_grown(which, 10 * usual_count())));
    }
    assert_string_equal(warnings(), "");
}

/* Repeats the frames of a fixture after the first `head` bytes, and mends the counts in its header.
 */
static cost measure_animation(const char *name, size_t head, size_t tail, uint32_t copies)
{
    size_t size;
    char *bytes = read_whole_file(fixture(name), &size);
    const size_t body = size - head - tail;
    const uint32_t whole = (uint32_t)(head + body * copies + tail), riff = whole - 8;
    const uint16_t frames = (uint16_t)(1 + 2 * copies);
    char *grown = malloc(whole);
    assert_non_null(grown);
    memcpy(grown, bytes, head);
    for (size_t i = 0; i < copies; i++)
        memcpy(grown + head + i * body, bytes + head, body);
    memcpy(grown + whole - tail, bytes + size - tail, tail);
    if (strstr(name, ".webp"))
        memcpy(grown + 4, &riff, sizeof riff);
    if (strstr(name, ".aseprite")) {
        memcpy(grown, &whole, sizeof whole);
        memcpy(grown + 6, &frames, sizeof frames);
    }
    const char *path = write_scratch("grown", grown, whole);
    free(bytes);
    free(grown);
    return measure_use(name, load_sheet, path);
}

TEST(so_do_ten_times_the_frames_of_an_animation)
{
    size_t size;
    uint32_t first_frame;
    char *hero = read_whole_file(fixture("hero.aseprite"), &size);
    memcpy(&first_frame, hero + 128, sizeof first_frame);
    free(hero);
    const struct {
        const char *name;
        size_t head, tail;
    } files[] = {
        {"hero.aseprite", 128 + first_frame, 0}, {"flash.gif", 25, 1}, {"flash.webp", 44, 0}};
    for (size_t i = 0; i < COUNT_OF(files) - !HAS_WEBP; i++) {
        const uint32_t copies = (uint32_t)usual_count();
        const cost small = measure_animation(files[i].name, files[i].head, files[i].tail, copies);
        check_growth(files[i].name, small,
                     measure_animation(files[i].name, files[i].head, files[i].tail, 10 * copies));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {ENGINE_TEST(ten_times_the_input_takes_memory_in_proportion),
                                       ENGINE_TEST(so_do_ten_times_the_frames_of_an_animation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The files that the samples name, and saving them by a habit. */
#include "fixtures.h"

#include <sys/stat.h>

const habit clean_habit = {"clean", .folder = "clean"};

static const char *const binary_files[] = {"scenes/assets/ball.png",
                                           "scenes/assets/map_tiles.png",
                                           "scene/nodes/text/assets/field.png",
                                           "scene/nodes/text/assets/bars.ttf",
                                           "engine/audio/tone.ogg",
                                           "faults/assets/dot.jpg",
                                           "faults/assets/dot.bmp",
                                           "faults/assets/dot.tga",
                                           "faults/assets/dot.gif",
                                           "faults/assets/dot.webp",
                                           "faults/assets/dot.pvr",
                                           "faults/assets/dot.pvr.ccz",
                                           "faults/assets/pvrtc.pvr",
                                           "faults/assets/flash.gif",
                                           "faults/assets/flash.webp",
                                           "faults/assets/hero.aseprite",
                                           "scene/nodes/text/assets/layers.ttf",
                                           "scene/nodes/text/assets/images.ttf",
                                           "faults/assets/sheet.bplist",
                                           "fuzz/seeds/font/binary.fnt",
                                           "fuzz/seeds/spine_binary/4.2.skel"};

static const char *const text_files[] = {"faults/assets/sheet.json",
                                         "faults/assets/sheet.plist",
                                         "faults/assets/sheet.xml",
                                         "faults/assets/sheet.atlas",
                                         "faults/assets/text.fnt",
                                         "faults/assets/xml.fnt",
                                         "faults/assets/map.tmx",
                                         "faults/assets/map.tmj",
                                         "faults/assets/new.tmx",
                                         "faults/assets/part_1_2.tmj",
                                         "faults/assets/land.world",
                                         "faults/assets/level.ldtk",
                                         "faults/assets/cave.ldtkl",
                                         "faults/assets/packed.fnt",
                                         "faults/assets/tiles.tsx",
                                         "faults/assets/tiles.tsj",
                                         "faults/assets/door.tx",
                                         "faults/assets/sparks.pex",
                                         "faults/assets/figure.json",
                                         "faults/assets/game.json",
                                         "faults/assets/crate.json",
                                         "faults/assets/game.replay",
                                         "scenes/assets/tint.frag",
                                         "scene/nodes/particles/assets/fountain.pex",
                                         "scene/nodes/particles/assets/fountain.plist"};

static const char *path_within(const habit *way, const char *name)
{
    char path[256];
    (void)snprintf(path, sizeof path, "%s/%s", way->folder, name);
    return scratch_path(path);
}

const char *fixture_path(const habit *way, const char *name)
{
    static char path[FILENAME_MAX];
    (void)snprintf(path, sizeof path, "%s", path_within(way, name));
    for (char *slash = path; way->backslashes && (slash = strchr(slash, '/'));)
        *slash = '\\';
    return path;
}

static FILE *create(const habit *way, const char *name)
{
    (void)mkdir(scratch_path(way->folder), 0700);
    FILE *file = fopen(path_within(way, name), "wb");
    assert_non_null(file);
    return file;
}

const char *save_text(const habit *way, const char *name, const char *text)
{
    FILE *file = create(way, name);
    const char *slash = !way->backslashes ? "/" : *text == '{' ? "\\\\" : "\\";
    (void)fputs(way->byte_order_mark ? "\xEF\xBB\xBF" : "", file);
    for (; *text; text++) {
        if (*text == '$')
            (void)fprintf(file, "..%s%s%s", slash, way->folder, slash);
        else if (*text == '\n' && way->crlf)
            (void)fputs("\r\n", file);
        else
            (void)fputc(*text == '\'' ? '"' : *text, file);
    }
    assert_int_equal(fclose(file), 0);
    return fixture_path(way, name);
}

const char *save_sample(const habit *way, const sample *which)
{
    char text[2048];
    assert_in_range(snprintf(text, sizeof text, "{'weft': 1,\n'nodes': [%s]}\n", which->nodes), 1,
                    sizeof text - 1);
    return save_text(way, "sample.scene.json", text);
}

static void copy(const habit *way, const char *source, bool is_text)
{
    char path[256];
    size_t size;
    (void)snprintf(path, sizeof path, "tests/%s", source);
    char *bytes = read_whole_file(source_path(path), &size);
    const char *name = strrchr(source, '/') + 1;
    if (is_text) {
        save_text(way, name, bytes);
    } else {
        FILE *file = create(way, name);
        assert_int_equal(fwrite(bytes, 1, size, file), size);
        assert_int_equal(fclose(file), 0);
    }
    free(bytes);
}

void save_fixtures(const habit *way)
{
    for (size_t i = 0; i < COUNT_OF(binary_files); i++)
        copy(way, binary_files[i], false);
    for (size_t i = 0; i < COUNT_OF(text_files); i++)
        copy(way, text_files[i], true);
}

int save_clean_fixtures(void **state)
{
    (void)state;
    save_fixtures(&clean_habit);
    return 0;
}

const char *fixture(const char *name)
{
    return fixture_path(&clean_habit, name);
}

static weft_engine lender;
static weft_engine_desc borrowed;

static void *lend_function(const char *name)
{
    return weft_engine_gl_function(lender, name);
}

static uint32_t lend_framebuffer(void)
{
    const unsigned draw_framebuffer_binding = 0x8CA6;
    void (*get_integer)(unsigned name, int *value);
    void *address = lend_function("glGetIntegerv");
    int framebuffer = 0;
    memcpy(&get_integer, &address, sizeof address);
    /* A turned clip has it take a stencil buffer. */
    weft_node clip = weft_clip_create(root, &(weft_clip_desc){.size = {9, 9}});
    weft_node_set_rotation(clip, 30);
    add_rect(clip, (weft_rect){0, 0, 9, 9}, RED);
    assert_true(weft_director_step(lender, 0));
    get_integer(draw_framebuffer_binding, &framebuffer);
    return (uint32_t)framebuffer;
}

int open_borrower(void **state)
{
    int result = open_engine(state);
    lender = engine;
    borrowed = (weft_engine_desc){
        .width = 64, .height = 64, .gl_loader = lend_function, .framebuffer = lend_framebuffer()};
    engine = weft_engine_create(&borrowed);
    root = weft_scene_root(engine);
    return result;
}

int close_borrower(void **state)
{
    weft_engine_destroy(engine);
    engine = lender;
    lender = (weft_engine){0};
    return close_engine(state);
}

void renew_engine(void)
{
    const weft_engine_desc own = {.width = 64, .height = 64, .headless = true};
    assert_true(weft_engine_destroy(engine));
    engine = weft_engine_create(lender.id ? &borrowed : &own);
    root = weft_scene_root(engine);
    assert_true(root.id);
}

bool is_blank(weft_image image)
{
    size_t size = (size_t)image.width * (size_t)image.height * sizeof *image.pixels;
    return memcmp(image.pixels, image.pixels + 1, size - sizeof *image.pixels) == 0;
}

/* Each kind of asset is saved under a running engine. The picture must then be the one that a new
 * engine draws from the same files, and after a broken save it must stay as it was. */
#include "sweep.h"

#include <weft/test.h>

typedef struct edit {
    const char *nodes, *file;
    const char *old, *new; /* text to replace; or with no `old`, the file to copy over it */
} edit;

#define SPRITE(keys) "{'type': 'sprite', 'position': [20, 20], " keys "}"
#define MAP(file) "{'type': 'tilemap', 'file': '" file "'}"
#define LABEL(font) "{'type': 'label', 'text': 'oxA', 'font': " font "}"
#define SKELETON                                                                                   \
    "{'type': 'skeleton', 'file': 'figure.json', 'atlas': 'sheet.atlas', 'position': [32, 32], "   \
    "'scale': 2}"

/* clang-format off */
static const edit edits[] = {
    {SPRITE("'image': 'dot.bmp'"), "dot.bmp", NULL, "ball.png"},
    {SPRITE("'image': 'ball.png', 'size': [30, 30], 'insets': [2, 2, 2, 2]"), "ball.png", NULL, "map_tiles.png"},
    {SPRITE("'image': 'hero.aseprite'"), "hero.aseprite", NULL, "flash.gif"},
    {SPRITE("'atlas': 'flash.gif', 'frame': '0'"), "flash.gif", NULL, "hero.aseprite"},
    {SPRITE("'atlas': 'sheet.atlas', 'frame': 'a'"), "sheet.atlas", "2, 2, 9, 9", "12, 0, 20, 14"},
    {SPRITE("'atlas': 'sheet.atlas', 'frame': 'a'"), "map_tiles.png", NULL, "wide.png"},
    {SPRITE("'image': 'ball.png', 'shader': 'tint.frag', 'uniforms': {'tint': [1, 0.5, 1]}"),
     "tint.frag", "return ", "return 0.5 * "},
    {"{'type': 'mesh', 'image': 'ball.png', 'vertices': [20, 0, 0, 52, 42, 47]}", "ball.png", NULL, "dot.pvr"},
    {MAP("map.tmx"), "map.tmx", "1,2,", "3,1,"},
    {MAP("map.tmx"), "map.tmx", "<imagelayer", "<imagelayer><image source='ball.png'/></imagelayer><imagelayer"},
    {MAP("map.tmx"), "tiles.tsx", "<tile id", "<tileoffset x='5' y='0'/><tile id"},
    {MAP("map.tmx"), "map_tiles.png", NULL, "wide.png"},
    {MAP("level.ldtk"), "level.ldtk", "[12, 40]", "[22, 10]"},
    {MAP("level.ldtk"), "cave.ldtkl", "[16, 0]", "[32, 0]"},
    {MAP("land.world"), "land.world", "20,", "30,"},
    {MAP("land.world"), "new.tmx", ">1,2<", ">4,4<"},
    {LABEL("'text.fnt'"), "text.fnt", "xadvance=16.5", "xadvance=30"},
    {LABEL("'text.fnt'"), "field.png", NULL, "wide.png"},
    {"{'type': 'column', 'style': {'font': 'text.fnt'}, 'children': [{'type': 'button', 'text': 'o'}]}",
     "text.fnt", "xadvance=16.5", "xadvance=30"},
#if HAS_TRUETYPE
    {LABEL("'bars.ttf'"), "bars.ttf", NULL, "layers.ttf"},
#endif
#if HAS_SKELETONS
    {SKELETON, "figure.json", "12.5", "4"},
    {SKELETON, "sheet.atlas", "2, 2, 9, 9", "34, 2, 9, 9"},
    {SKELETON, "map_tiles.png", NULL, "wide.png"},
#endif
};
/* clang-format on */

static void save_bytes(const char *name, const char *bytes, size_t size)
{
    char path[64];
    (void)snprintf(path, sizeof path, "clean/%s", name);
    write_scratch(path, bytes, size);
}

static void restore_files(void)
{
    weft_color pixels[70 * 20];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = rgba((int)(i % 70 * 3), 200, (int)(i / 70 * 9), 255);
    save_fixtures(&clean_habit);
    assert_true(weft_image_save((weft_image){70, 20, pixels}, fixture("wide.png")));
}

/* The caller frees it. */
static char *edited(const edit *e, size_t *size)
{
    char *text = read_whole_file(fixture(e->old ? e->file : e->new), size);
    if (!e->old)
        return text;
    const char *at = strstr(text, e->old);
    char *result = malloc(*size + strlen(e->new) + 1);
    assert_true(at && result);
    *size =
        (size_t)sprintf(result, "%.*s%s%s", (int)(at - text), text, e->new, at + strlen(e->old));
    free(text);
    return result;
}

static void start(const char *nodes)
{
    renew_engine();
    assert_true(weft_scene_load(engine, save_sample(&clean_habit, &(sample){.nodes = nodes})));
    assert_true(weft_director_set_live_reload(engine, true));
}

static weft_image look(void)
{
    assert_true(weft_director_step(engine, 0));
    return weft_renderer_read_pixels(engine);
}

/* The error on the screen is hidden by turning live reload off. */
static bool keeps_picture_and_shows_error(const edit *e, weft_image before)
{
    const weft_image with_error = look();
    const bool is_named = forgive_failures() > 0 && strstr(weft_last_error().message, e->file);
    weft_director_set_live_reload(engine, false);
    const weft_image without = look();
    weft_director_set_live_reload(engine, true);
    const bool ok = is_named && !same_bytes(with_error, before) && same_bytes(without, before);
    weft_image_destroy(with_error);
    weft_image_destroy(without);
    return ok;
}

static bool follows(const edit *e)
{
    size_t size;
    restore_files();
    char *bytes = edited(e, &size);
    start(e->nodes);
    const weft_image before = look();
    save_bytes(e->file, bytes, size < 60 ? size / 2 : 30);
    const bool survives = keeps_picture_and_shows_error(e, before);
    save_bytes(e->file, bytes, size);
    const weft_image reloaded = look();
    start(e->nodes);
    const weft_image fresh = look();
    const bool ok = survives && !same_bytes(before, fresh) && same_bytes(reloaded, fresh);
    if (!ok)
        print_error("%s under %s: %s\n", e->file, e->nodes,
                    !survives                   ? "a broken save"
                    : same_bytes(before, fresh) ? "no change"
                                                : "a wrong picture");
    weft_image_destroy(before);
    weft_image_destroy(reloaded);
    weft_image_destroy(fresh);
    free(bytes);
    return ok;
}

TEST(every_kind_of_asset_follows_its_file_and_survives_a_broken_save)
{
    int faults = 0;
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        faults += !follows(&edits[i]);
    assert_int_equal(faults, 0);
}

static void apply(edit e)
{
    size_t size;
    char *bytes = edited(&e, &size);
    save_bytes(e.file, bytes, size);
    free(bytes);
}

TEST(nothing_is_reloaded_while_the_switch_is_off)
{
    restore_files();
    start(edits[0].nodes);
    weft_director_set_live_reload(engine, false);
    const weft_vec2 size = weft_sprite_size(weft_node_first_child(root));
    apply(edits[0]);
    draw();
    assert_near(weft_sprite_size(weft_node_first_child(root)).x, size.x);
}

TEST(a_map_keeps_its_nodes_and_what_the_game_changed)
{
    restore_files();
    start(MAP("map.tmx"));
    const weft_node map = weft_node_first_child(root), layer = weft_node_find(map, "listed");
    const weft_node hero = add_rect(layer, (weft_rect){0, 0, 2, 2}, RED);
    const weft_map_object *door = weft_tilemap_object_at(map, 0);
    assert_true(weft_tilemap_set_tile(layer, (weft_cell){1, 1}, 2) &&
                weft_node_destroy(door->sprite) &&
                weft_tilemap_set_solidity(map, 3, WEFT_TILE_ONE_WAY));
    apply((edit){NULL, "map.tmx", "1,2,", "3,1,"});
    draw();
    assert_true(weft_node_exists(hero) && weft_node_parent(hero).id == layer.id);
    assert_int_equal(weft_tilemap_tile(layer, (weft_cell){0, 0}), 3);
    assert_int_equal(weft_tilemap_tile(layer, (weft_cell){1, 1}), 2);
    assert_int_equal(weft_tilemap_solidity(map, 3), WEFT_TILE_ONE_WAY);
    assert_false(weft_node_exists(weft_tilemap_object_at(map, 0)->sprite));
    assert_int_equal(door->id, 1);
}

TEST(an_animation_goes_on_from_where_it_was)
{
    restore_files();
    start(SPRITE("'atlas': 'flash.gif', 'animation': ''"));
    const weft_node sprite = weft_node_first_child(root);
    assert_true(weft_director_update(engine, 0.15f));
    apply((edit){NULL, "flash.gif", NULL, "hero.aseprite"});
    draw();
    assert_string_equal(weft_frame_name(weft_sprite_frame(sprite)), "1");
    assert_true(weft_director_update(engine, 0.2f));
    assert_string_equal(weft_frame_name(weft_sprite_frame(sprite)), "2");
}

static int count_pixels(bool is_red)
{
    int count = 0;
    draw();
    for (int i = 0; i < 64 * 64; i++)
        count += (is_red ? picture().pixels[i].r : picture().pixels[i].g) > 128;
    return count;
}

#define EMITTER(color)                                                                             \
    "<particleEmitterConfig><maxParticles value='50'/><particleLifeSpan value='0.5'/><duration "   \
    "value='-1'/><startParticleSize value='9'/><finishParticleSize value='9'/><startColor " color  \
    " blue='0' alpha='1'/><finishColor " color " blue='0' alpha='1'/></particleEmitterConfig>"

TEST(an_emitter_starts_again_with_the_new_numbers)
{
    save_text(&clean_habit, "e.pex", EMITTER("red='1' green='0'"));
    start("{'type': 'particles', 'file': 'e.pex', 'position': [32, 32], 'prewarm': 1}");
    assert_in_range(count_pixels(true), 10, 200);
    save_text(&clean_habit, "e.pex", "<particleEmitterConfig><maxPart");
    assert_fails(!weft_director_update(engine, 0), WEFT_ERROR_FORMAT, "e.pex");
    assert_in_range(weft_particles_count(weft_node_first_child(root)), 10, 50);
    save_text(&clean_habit, "e.pex", EMITTER("red='0.0' green='1'"));
    for (int i = 0; i < 10; i++)
        assert_true(weft_director_update(engine, 0.1f));
    assert_true(count_pixels(true) == 0 && count_pixels(false) > 9);
}

static void save_wave(uint8_t tenths)
{
    char bytes[44 + 800 * 9] =
        "RIFF\0\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\100\37\0\0\100\37\0\0\1\0\10\0data";
    const uint32_t size = 800u * tenths, whole = size + 36;
    memcpy(bytes + 4, &whole, sizeof whole);
    memcpy(bytes + 40, &size, sizeof size);
    save_bytes("beep.wav", bytes, 44 + size);
}

static bool plays_for_over_half_a_second(weft_sound sound)
{
    const weft_voice voice = weft_sound_play(sound, 1, 0);
    assert_true(weft_director_update(engine, 0.5f));
    return weft_voice_is_active(voice);
}

TEST(a_sound_follows_its_file)
{
    if (!HAS_AUDIO)
        skip();
    save_wave(2);
    start("");
    const weft_sound sound =
        weft_sound_create(engine, &(weft_sound_desc){.path = fixture("beep.wav")});
    assert_false(plays_for_over_half_a_second(sound));
    save_bytes("beep.wav", "RIFF", 4);
    assert_true(weft_director_update(engine, 0) && forgive_failures() == 1);
    assert_false(plays_for_over_half_a_second(sound));
    save_wave(9);
    assert_true(weft_director_update(engine, 0));
    assert_true(plays_for_over_half_a_second(sound));
}

static const edit *swept;

/* A reload that runs out of memory keeps what it had, and the next save is followed. */
static void reload_and_draw(void)
{
    size_t size, old_size;
    char *old = read_whole_file(fixture(swept->file), &old_size), *bytes = edited(swept, &size);
    PERSIST(weft_scene_load(engine, save_sample(&clean_habit, &(sample){.nodes = swept->nodes})));
    PERSIST(weft_director_set_live_reload(engine, true));
    save_bytes(swept->file, bytes, size);
    for (int i = 0; i < 2; i++) {
        (void)weft_director_step(engine, 0);
        (void)take_reports();
    }
    save_bytes(swept->file, old, old_size);
    free(bytes);
    free(old);
}

TEST(running_out_of_memory_in_a_reload_leaks_nothing)
{
    static const size_t chosen[] = {0, 3, 4, 6, 9, 12, 16, COUNT_OF(edits) - 3};
    restore_files();
    for (size_t i = 0; i < COUNT_OF(chosen); i++) {
        swept = &edits[chosen[i]];
        assert_int_equal(sweep(swept->file, reload_and_draw), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BORROWER_TEST(every_kind_of_asset_follows_its_file_and_survives_a_broken_save),
        BORROWER_TEST(nothing_is_reloaded_while_the_switch_is_off),
        BORROWER_TEST(a_map_keeps_its_nodes_and_what_the_game_changed),
        BORROWER_TEST(an_animation_goes_on_from_where_it_was),
        BORROWER_TEST(an_emitter_starts_again_with_the_new_numbers),
        ENGINE_TEST(a_sound_follows_its_file),
        BORROWER_TEST(running_out_of_memory_in_a_reload_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Aseprite's files and animated images. In hero.aseprite, three frames of 8 x 8 last 100, 200 and
 * 300 ms. The group "body" has "skin", which is red, green, and then the red again two pixels
 * lower, under "hat", which multiplies a corner by blue at half opacity. "ground" has tiles, and
 * "sketch" is hidden. What no export shows is tested on files that are built here. */
#include "support.h"

#define SHEET(file, ...)                                                                           \
    weft_sheet_create(engine,                                                                      \
                      &(weft_sheet_desc){source_path("tests/faults/assets/" file), __VA_ARGS__})
#define HERO(...) SHEET("hero.aseprite", .filter = WEFT_FILTER_NEAREST, __VA_ARGS__)

static weft_image show(weft_frame frame)
{
    weft_node sprite = weft_sprite_create(root, &(weft_sprite_desc){.frame = frame});
    weft_sprite_set_anchor(sprite, (weft_vec2){0});
    const weft_image image = picture_of_size((weft_vec2){16, 16});
    weft_node_destroy(sprite);
    return image;
}

/* The frame's name at every tenth of a second, from the middle of the first. */
static const char *played(weft_sheet sheet, const char *name)
{
    static char names[13];
    weft_node sprite =
        weft_sprite_create(root, &(weft_sprite_desc){.frame = weft_sheet_frame_at(sheet, 0)});
    assert_true(weft_sprite_play(sprite, &(weft_animation_desc){sheet, .name = name}));
    for (int i = 0; i < 12; i++) {
        weft_director_update(engine, i ? 0.1f : 0.05f);
        names[i] = *weft_frame_name(weft_sprite_frame(sprite));
    }
    return names;
}

TEST(layers_tiles_and_linked_cels_are_flattened)
{
    const weft_sheet sheet = HERO(.density = 1);
    weft_image first = show(weft_sheet_frame(sheet, "0"));
    assert_pixel(first, 0, 0, rgba(127, 0, 0, 255));
    assert_pixel(first, 5, 0, RED);
    assert_pixel(first, 1, 7, WHITE);
    assert_pixel(first, 2, 6, CLEAR);
    assert_pixel(first, 3, 6, GREEN);
    assert_pixel(show(weft_sheet_frame(sheet, "2")), 0, 1, CLEAR);
    assert_pixel(picture(), 0, 7, RED);
}

TEST(layers_are_chosen_by_name_or_path_even_if_hidden)
{
    assert_pixel(show(weft_sheet_frame_at(HERO(.layers = (const char *[]){"body/skin", NULL}), 0)),
                 0, 0, RED);
    assert_pixel(picture(), 1, 7, CLEAR);
    assert_pixel(show(weft_sheet_frame_at(HERO(.layers = (const char *[]){"sketch", NULL}), 0)), 7,
                 7, BLUE);
    assert_fails(HERO(.layers = (const char *[]){"skim", NULL}).id, WEFT_ERROR_NOT_FOUND,
                 "did you mean \"skin\"");
    assert_fails(SHEET("flash.gif", .layers = (const char *[]){"a", NULL}).id, WEFT_ERROR_ARGUMENT,
                 "Aseprite");
}

TEST(tags_are_animations_with_their_durations_directions_and_repeats)
{
    assert_string_equal(played(HERO(.density = 1), ""), "011222011222");
    assert_string_equal(played(HERO(.density = 1), "walk"), "011011011011");
    assert_string_equal(played(HERO(.density = 1), "nod"), "011222110000");
    assert_string_equal(played(SHEET("flash.gif", .density = 1), ""), "011222011222");
    if (HAS_WEBP)
        assert_string_equal(played(SHEET("flash.webp", .density = 1), ""), "011222011222");
}

TEST(a_slice_is_a_frame_and_moves_with_its_keys)
{
    const weft_sheet sheet = HERO(.density = 2);
    const weft_rect early = weft_frame_slice(weft_sheet_frame(sheet, "1"), "a"),
                    late = weft_frame_slice(weft_sheet_frame(sheet, "2"), "a");
    assert_true(early.x == 0 && early.width == 3 && late.x == 0.5f && late.width == 2);
    const weft_node sprite =
        weft_sprite_create(root, &(weft_sprite_desc){.frame = weft_sheet_frame(sheet, "a")});
    assert_true(weft_sprite_size(sprite).x == 3 && weft_sprite_anchor(sprite).x == 0.5f &&
                weft_sprite_anchor(sprite).y == 1);
    assert_fails(weft_frame_slice(weft_sheet_frame(sheet, "0"), "b").width != 0,
                 WEFT_ERROR_NOT_FOUND, "slice");
}

TEST(user_data_is_found_by_its_owners_name)
{
    const weft_sheet sheet = HERO(.density = 1);
    assert_near(weft_property_number(weft_sheet_properties(sheet, NULL), "speed", 0), 3);
    assert_string_equal(weft_property_text(weft_sheet_properties(sheet, "walk"), "text", ""),
                        "two steps");
    assert_string_equal(weft_property_text(weft_sheet_properties(sheet, "hat"), "text", ""),
                        "felt");
    assert_string_equal(weft_property_text(weft_sheet_properties(sheet, "a"), "text", ""), "a box");
    assert_string_equal(
        weft_property_text(weft_frame_properties(weft_sheet_frame(sheet, "0")), "text", ""),
        "step");
    assert_string_equal(
        weft_property_text(weft_frame_properties(weft_sheet_frame(sheet, "1")), "text", ""), "");
}

/* A file of one pixel. */
static struct {
    uint8_t bytes[1024];
    size_t size, frame;
} built;

static void put(size_t at, size_t value, size_t length)
{
    for (size_t i = 0; i < length; i++)
        built.bytes[at + i] = (uint8_t)(value >> 8 * i);
}

static void begin_frame(void)
{
    built.frame = built.size;
    built.size += 16;
    built.bytes[6]++;
    put(built.frame + 4, 0xF1FA, 2);
}

static void begin_file(size_t depth, size_t flags)
{
    memset(&built, 0, sizeof built);
    put(4, 0xA5E0, 2);
    put(8, 0x10001, 4);
    put(12, depth | flags << 16, 4);
    built.size = 128;
    begin_frame();
}

static void add_chunk(size_t type, const uint8_t *body, size_t size)
{
    put(built.size, size + 6, 4);
    put(built.size + 4, type, 2);
    memcpy(built.bytes + built.size + 6, body, size);
    built.size += size + 6;
    built.bytes[built.frame + 6]++;
    put(built.frame, built.size - built.frame, 4);
    put(0, built.size, 4);
}

/* It has room for a UUID. */
static void add_layer(uint8_t flags, bool is_group, uint8_t depth, uint8_t opacity)
{
    add_chunk(0x2004, (const uint8_t[34]){flags, [2] = is_group, [4] = depth, [12] = opacity}, 34);
}

static void add_cel(uint8_t layer, uint8_t z, weft_color c)
{
    add_chunk(0x2005,
              (const uint8_t[24]){layer, [6] = 255, [9] = z, [16] = 1, 0, 1, 0, c.r, c.g, c.b, c.a},
              24);
}

static weft_image show_built(size_t frame)
{
    assert_true(weft_engine_mount(engine, "built.ase", built.bytes, built.size));
    const weft_sheet sheet = weft_sheet_create(engine, &(weft_sheet_desc){.path = "built.ase"});
    const weft_image image = show(weft_sheet_frame_at(sheet, frame));
    weft_sheet_destroy(sheet);
    return image;
}

TEST(a_groups_opacity_counts_only_if_the_file_composes_groups)
{
    for (size_t flags = 5; flags <= 7; flags += 2) {
        begin_file(32, flags);
        add_layer(1, true, 0, 51);
        add_layer(1, false, 1, 255);
        add_layer(1, false, 1, 255);
        add_cel(1, 0, RED);
        add_cel(2, 0, GREEN);
        assert_pixel(show_built(0), 0, 0, rgba(0, 255, 0, flags & 2 ? 51 : 255));
    }
}

TEST(z_index_lifts_a_cel_and_reference_layers_are_left_out)
{
    begin_file(32, 1);
    add_layer(1, false, 0, 255);
    add_layer(1, false, 0, 255);
    add_layer(65, false, 0, 255);
    add_cel(0, 1, RED);
    add_cel(1, 0, GREEN);
    add_cel(2, 0, BLUE);
    assert_pixel(show_built(0), 0, 0, RED);
}

TEST(a_palette_can_change_between_frames)
{
    begin_file(8, 1);
    add_chunk(4, (const uint8_t[]){1, 0, 1, 1, 255, 0, 0}, 7);
    add_layer(1, false, 0, 255);
    add_cel(0, 0, (weft_color){.r = 1});
    begin_frame();
    add_chunk(11, (const uint8_t[]){1, 0, 1, 1, 0, 0, 63}, 7);
    add_cel(0, 0, (weft_color){.r = 1});
    assert_pixel(show_built(0), 0, 0, RED);
    assert_pixel(show_built(1), 0, 0, BLUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(layers_tiles_and_linked_cels_are_flattened),
        ENGINE_TEST(layers_are_chosen_by_name_or_path_even_if_hidden),
        ENGINE_TEST(tags_are_animations_with_their_durations_directions_and_repeats),
        ENGINE_TEST(a_slice_is_a_frame_and_moves_with_its_keys),
        ENGINE_TEST(user_data_is_found_by_its_owners_name),
        ENGINE_TEST(a_groups_opacity_counts_only_if_the_file_composes_groups),
        ENGINE_TEST(z_index_lifts_a_cel_and_reference_layers_are_left_out),
        ENGINE_TEST(a_palette_can_change_between_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

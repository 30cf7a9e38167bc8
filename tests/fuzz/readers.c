/* Loads an input with one reader, and puts the result to use. */
#include "readers.h"

#include <weft/test.h>

enum {
    MOST_ITEMS = 8, /* of frames, animations or objects to try */
    MOST_SIDE = 256
};

/* It may fail, as when a layer is too large, and it reports each node that ran out of memory. */
static void step(float seconds)
{
    forget_failures();
    if (weft_director_step(engine, seconds))
        return;
    note_failures(forget_failures() > 0);
    check_outcome(false, "a step");
}

static void show(void)
{
    step(0);
    step(0.1f);
    (void)weft_node_bounds(root);
    weft_node first = weft_node_first_child(root);
    if (first.id) {
        weft_node_set_rotation(first, 30);
        weft_node_set_scale(first, (weft_vec2){2, -2});
    }
    step(0.25f);
}

static void keep_screen_small(void)
{
    weft_vec2 size = weft_engine_size(engine);
    if (size.x > MOST_SIDE || size.y > MOST_SIDE)
        judge(weft_engine_resize(engine, MOST_SIDE, MOST_SIDE));
}

static bool read_scene(const input *in)
{
    if (!judge(weft_scene_load(engine, in->path)))
        return false;
    keep_screen_small();
    show();
    return true;
}

static void show_frame(weft_sheet sheet, weft_frame frame, size_t index)
{
    weft_sprite_desc desc = {.frame = frame, .position = {32, 32}};
    if (index % 2)
        desc.size = (weft_vec2){40, 30};
    desc.tiled = index % 4 == 3;
    desc.reveal = index % 3 == 2 ? WEFT_REVEAL_CLOCKWISE : WEFT_REVEAL_ALL;
    desc.progress = 0.6f;
    weft_node sprite;
    if (judge((sprite = weft_sprite_create(root, &desc)).id) && index < 3)
        judge(weft_sprite_play(sprite, &(weft_animation_desc){sheet, .name = index ? "walk" : ""}));
}

static bool read_sheet(const input *in)
{
    weft_sheet sheet;
    if (!judge((sheet = weft_sheet_create(engine, &(weft_sheet_desc){.path = in->path})).id))
        return false;
    size_t count = weft_sheet_frame_count(sheet);
    for (size_t i = 0; count && i < MOST_ITEMS; i++)
        show_frame(sheet, weft_sheet_frame_at(sheet, i % count), i);
    show();
    return judge(weft_sheet_destroy(sheet));
}

static bool read_image(const input *in)
{
    weft_texture texture;
    if (judge((texture = weft_texture_create(engine, &(weft_texture_desc){.path = in->path})).id))
        judge(weft_texture_destroy(texture));
    return texture.id;
}

/* An Aseprite file or an animated image, as a texture and as a sheet. */
static bool read_animation(const input *in)
{
    const weft_sheet_desc chosen = {in->path,
                                    .layers = (const char *[]){"body/hat", "ground", NULL}};
    weft_sheet sheet;
    if (in->size % 4 == 0 && judge((sheet = weft_sheet_create(engine, &chosen)).id))
        judge(weft_sheet_destroy(sheet));
    return read_image(in) && read_sheet(in);
}

static bool show_label(weft_label_desc desc)
{
    weft_node label;
    if (!judge((label = weft_label_create(root, &desc)).id))
        return false;
    size_t middle = weft_label_nearest_offset(label, (weft_vec2){20, 20});
    (void)weft_label_caret(label, weft_label_step(label, middle, -3));
    (void)weft_label_caret(label, weft_label_step(label, middle + 1, 2));
    judge(weft_label_set_range_color(label, 1, middle + 2, RED));
    return true;
}

static bool read_font(const input *in)
{
    weft_font font;
    if (!judge((font = weft_font_create(engine, &(weft_font_desc){.path = in->path})).id))
        return false;
    const char *text = "ox xo\n\xC3\xA9 oxo?";
    show_label((weft_label_desc){.text = text, .font = font});
    show_label((weft_label_desc){.text = text,
                                 .font = font,
                                 .font_size = 12,
                                 .width = 40,
                                 .align = WEFT_TEXT_JUSTIFY,
                                 .outline = 1,
                                 .shadow = {1, 1},
                                 .shadow_blur = 1});
    show();
    return judge(weft_font_destroy(font));
}

/* In the built-in font, a BMFont and, where it is built, TrueType. */
static bool read_text(const input *in)
{
    const char *const fonts[] = {NULL, "field.fnt", "bars.ttf"};
    bool shown = false;
    for (size_t i = 0; i < COUNT_OF(fonts); i++)
        shown |= show_label((weft_label_desc){.text = in->text,
                                              .font_file = fonts[i],
                                              .width = (float)(in->size % 4 * 20),
                                              .align = (weft_text_align)(in->size % 5)});
    step(0);
    return shown;
}

static bool read_markup(const input *in)
{
    weft_node label;
    if (!judge((label = weft_label_create(root,
                                          &(weft_label_desc){.width = (float)(in->size % 4 * 20)}))
                   .id) ||
        !judge(weft_label_set_markup(label, in->text)))
        return false;
    judge(weft_label_set_revealed(label, weft_label_character_count(label) / 2));
    (void)weft_label_caret(label, weft_label_nearest_offset(label, (weft_vec2){20, 20}));
    show();
    return true;
}

static bool read_path(const input *in)
{
    static const weft_gradient_stop stops[] = {{0, {255, 0, 0, 255}}, {1, {0, 0, 255, 255}}};
    weft_shape_desc desc = {.figure = WEFT_FIGURE_PATH,
                            .path = in->text,
                            .fill = RED,
                            .stroke = BLUE,
                            .stroke_width = 3,
                            .join = (weft_join)(in->size % 3),
                            .cap = (weft_cap)(in->size / 3 % 3)};
    if (in->size % 2)
        desc.fill_gradient = (weft_gradient){.to = {30, 30}, .stops = stops, .stop_count = 2};
    if (!judge(weft_shape_create(root, &desc).id))
        return false;
    show();
    return true;
}

static void query_map(weft_node map)
{
    weft_cell cell = weft_tilemap_to_cell(map, (weft_vec2){20, 20});
    (void)weft_tilemap_cell_center(map, cell);
    (void)weft_property_number(weft_tilemap_properties(map), "stats.speed", 0);
    const weft_map_object *object;
    for (size_t i = 0; i < MOST_ITEMS && (object = weft_tilemap_object_at(map, i)); i++)
        (void)weft_property_text(object->properties, "class", "");
    for (weft_tile tile = 1; tile < MOST_ITEMS; tile++) {
        (void)weft_property_color(weft_tilemap_tile_properties(map, tile), "tint", RED);
        judge(weft_tilemap_create_sprite(map, root, tile, (weft_vec2){8, 8}).id);
    }
    weft_node layer = weft_node_first_child(map);
    if (layer.id)
        judge(weft_tilemap_set_tile(layer, cell, 1));
}

/* As a map, or else as a tileset. */
static bool read_map(const input *in)
{
    weft_tilemap_desc whole = {.file = in->path};
    weft_tilemap_desc bare = {
        .tileset = in->path, .columns = 2, .rows = 2, .cell_width = 16, .cell_height = 16};
    weft_node map;
    if (!judge((map = weft_tilemap_create(root, &whole)).id)) {
        if (!judge((map = weft_tilemap_create(root, &bare)).id))
            return false;
        judge(weft_tilemap_add_layer(map, "", (weft_tile[]){1, 2, 3, 4 | WEFT_TILE_FLIP_X}).id);
    }
    step(0);
    query_map(map);
    show();
    return true;
}

/* An LDtk project or a Tiled world. */
static bool read_world(const input *in)
{
    weft_node map;
    if (!judge((map = weft_tilemap_create(root, &(weft_tilemap_desc){.file = in->path})).id))
        return false;
    step(0);
    for (weft_node level = weft_node_first_child(map); level.id;
         level = weft_node_next_sibling(level))
        query_map(level);
    show();
    return true;
}

static bool read_emitter(const input *in)
{
    weft_node emitter;
    if (!judge(
            (emitter = weft_particles_create(root, &(weft_particles_desc){.file = in->path})).id))
        return false;
    judge(weft_particles_burst(emitter, &(weft_burst_desc){.count = 5}));
    show();
    return true;
}

static void play_skeleton(weft_node node)
{
    const char *name;
    for (size_t i = 0; i < 3 && (name = weft_skeleton_name_at(node, WEFT_SKELETON_ANIMATIONS, i));
         i++) {
        weft_skeleton_play_desc play = {name, .track = (int)i / 2, .loop = true, .fade = 0.3f};
        judge(weft_skeleton_play(node, &play));
        step(0.2f);
        step(0.55f);
        name = weft_skeleton_name_at(node, WEFT_SKELETON_SKINS, i + 1);
        judge(weft_skeleton_set_skins(node, &name, name != NULL));
    }
    (void)weft_skeleton_hit(node, (weft_vec2){32, 32});
    judge(weft_skeleton_create_follower(node, weft_skeleton_name_at(node, WEFT_SKELETON_BONES, 0))
              .id);
}

static bool read_skeleton(const input *in)
{
    weft_skeleton_data_desc files = {in->path, .atlas = "figure.atlas"};
    weft_skeleton_desc desc = {.position = {32, 32}};
    if (!judge((desc.data = weft_skeleton_data_create(engine, &files)).id))
        return false;
    weft_node node;
    if (judge((node = weft_skeleton_create(root, &desc)).id)) {
        play_skeleton(node);
        show();
        judge(weft_skeleton_describe(node));
    }
    return judge(weft_skeleton_data_destroy(desc.data));
}

/* The file is compared with a reference of the same size as the seeds. */
static bool read_reference(const input *in)
{
    const char *path = write_scratch("reference.png", in->text, in->size);
    weft_image diff;
    const bool is_read = judge((weft_image_compare_files(path, source_path("tests/scenes/rect.png"),
                                                         (weft_tolerance){.portable = true}, &diff),
                                diff.pixels));
    weft_image_destroy(diff);
    return is_read;
}

/* It is played to a scene of widgets. */
static bool read_recording(const input *in)
{
    if (!judge(weft_replay_play(engine, in->path)))
        return false;
    judge(weft_node_load(root, "widgets.scene.json"));
    for (int i = 0; i < 4 * MOST_ITEMS && weft_replay_remaining(engine); i++)
        judge(weft_director_update(engine, 0));
    judge(weft_replay_stop(engine));
    keep_screen_small();
    step(0);
    return true;
}

/* A save is never mounted. One that is damaged opens too, and is set aside. */
static bool read_save(const input *in)
{
    weft_save_desc desc = {in->path, .version = 2, .folder = scratch_path("")};
    char name[64], aside[96];
    (void)snprintf(name, sizeof name, "%s.json", in->path);
    (void)snprintf(aside, sizeof aside, "%s.damaged-1", name);
    write_scratch(name, in->text, in->size);
    weft_save save;
    bool opened = judge((save = weft_save_open(engine, &desc)).id);
    if (opened) {
        (void)weft_save_text(save, "name", "");
        judge(weft_save_set_number(save, "best", weft_save_number(save, "best", 0)));
        judge(weft_save_write(save));
    }
    (void)remove(scratch_path(name));
    return remove(scratch_path(aside)) != 0 && opened;
}

static bool read_sound(const input *in)
{
    weft_sound_desc desc = {in->path, .music = in->size % 2};
    weft_sound sound;
    if (!judge((sound = weft_sound_create(engine, &desc)).id))
        return false;
    judge(weft_sound_play(sound, 1, 0).id);
    step(0.1f);
    return judge(weft_sound_destroy(sound));
}

const reader readers[] = {
    {"scene", "tests/scenes", read_scene},
    {"sheet", "tests/scenes/assets", read_sheet},
    {"image", "tests/scenes/assets", read_image},
    {"aseprite", "tests/scenes/assets", read_animation},
    {"animated_image", "tests/scenes/assets", read_animation},
    {"font", "tests/scene/nodes/text/assets", read_font},
    {"text", "tests/scene/nodes/text/assets", read_text},
    {"markup", "tests/scene/nodes/text/assets", read_markup},
    {"path", "tests/scenes", read_path},
    {"map", "tests/scenes/assets", read_map},
    {"ldtk", "tests/scenes/assets", read_world},
    {"world", "tests/scenes/assets", read_world},
    {"emitter", "tests/scenes/assets", read_emitter},
    {"spine_json", "tests/fuzz/assets", read_skeleton},
    {"spine_binary", "tests/fuzz/assets", read_skeleton},
    {"recording", "tests/scenes", read_recording},
    {"reference", "tests/scenes", read_reference},
    {"save", "tests/scenes", read_save},
    {"sound", "tests/scenes", read_sound},
    {0},
};

bool feed(const reader *to, const void *bytes, size_t size)
{
    /* An engine reads some kinds of file only once for each path. */
    static unsigned count;
    char path[32], *text = calloc(size + 1, 1);
    if (!text)
        abort();
    memcpy(text, bytes, size);
    (void)snprintf(path, sizeof path, "input%u", count++);
    judge(weft_assets_set_folder(engine, source_path(to->folder)));
    judge(weft_engine_mount(engine, path, bytes, size));
    bool accepted = to->read(&(input){path, text, size});
    free(text);
    for (weft_node child; (child = weft_node_first_child(root)).id;)
        judge(weft_node_destroy(child));
    return accepted;
}

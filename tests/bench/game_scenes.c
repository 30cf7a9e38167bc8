/* Scenes built as a game would build them, with no hints to the renderer. */
#include "game_scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static weft_engine engine;
static weft_node root, group, *nodes;
static weft_vec2 *places, *speeds;
static weft_shader *shaders;
static weft_texture texture, textures[200];
static weft_random generator;
static int count, frame;

/* One for each item of the scene. */
static void *allocate(size_t size)
{
    void *items = calloc((size_t)count, size);
    if (!items)
        abort();
    return items;
}

static float between(float low, float high)
{
    return weft_random_float(&generator, low, high);
}

static weft_vec2 somewhere(float screens)
{
    float x = between(0, WIDTH * screens);
    return (weft_vec2){x, between(0, HEIGHT * screens)};
}

static weft_texture make_texture(int width, int height)
{
    static weft_color white[128 * 128];
    memset(white, 255, sizeof white);
    return weft_texture_create(
        engine, &(weft_texture_desc){.width = width, .height = height, .pixels = white});
}

static void make_loose_textures(void)
{
    for (int i = 0; i < 200; i++)
        textures[i] = make_texture(8 + i % 20, 8 + i / 20);
}

static weft_node sprite(weft_node parent, weft_vec2 at, weft_texture picture)
{
    return weft_sprite_create(parent, &(weft_sprite_desc){.position = at, .texture = picture});
}

static void scatter(weft_node parent, float screens)
{
    for (int i = 0; i < count; i++)
        nodes[i] = sprite(parent, places[i] = somewhere(screens), texture);
}

/* Each sways about its home, so the scene is the same however long it runs. */
static void move_first(int some)
{
    float way = frame / 32 % 2 ? -1.0f : 1.0f;
    for (int i = 0; i < some; i++) {
        places[i] = weft_vec2_add(places[i], weft_vec2_scale(speeds[i], way));
        weft_node_set_position(nodes[i], places[i]);
    }
}

static void rest(void)
{
}
static void move(void)
{
    move_first(count);
}
static void move_parents(void)
{
    move_first(count / 6);
}
static void move_one(void)
{
    move_first(1);
}
static void move_hundredth(void)
{
    move_first(count / 100);
}
static void build_screen(void)
{
    scatter(group, 1);
}
static void build_world(void)
{
    scatter(group, 10);
}

static void build_characters(void)
{
    for (int i = 0; i < count / 6; i++) {
        nodes[i] = sprite(group, places[i] = somewhere(1), texture);
        for (int k = 0; k < 5; k++)
            sprite(nodes[i], (weft_vec2){(float)k * 3, 4}, texture);
    }
}

/* A body, a health bar and a name: three materials that overlap. */
static void build_units(void)
{
    for (int i = 0; i < count; i++) {
        nodes[i] = sprite(group, places[i] = somewhere(1), texture);
        weft_rect_create(nodes[i], &(weft_rect_desc){.position = {-8, -12}, .size = {16, 2}});
        weft_label_create(nodes[i], &(weft_label_desc){.text = "Orc", .font_size = 10});
    }
}

/* Sorted characters over 3 x 3 screens, each with a shadow, a body of its own image and a name. */
static void build_town(void)
{
    make_loose_textures();
    weft_node_set_sorting_by_y(group, true);
    for (int i = 0; i < count; i++) {
        nodes[i] = sprite(group, places[i] = somewhere(3), textures[i % 200]);
        weft_node_set_z(weft_shape_create(nodes[i], &(weft_shape_desc){.figure = WEFT_FIGURE_CIRCLE,
                                                                       .radius = 8}),
                        -1);
        weft_label_create(nodes[i], &(weft_label_desc){.text = "Orc", .font_size = 10});
    }
}

static void scroll_parent(void)
{
    weft_node_set_position(group, (weft_vec2){-4.0f * (float)frame, 0});
}

static void pan(void)
{
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){640 + 4.0f * (float)frame, 360});
}

static void walk_and_pan(void)
{
    move();
    pan();
}

static void build_sorted(void)
{
    build_screen();
    weft_node_set_sorting_by_y(group, true);
}

static void build_sorted_world(void)
{
    build_world();
    weft_node_set_sorting_by_y(group, true);
}

static void build_sorted_characters(void)
{
    build_characters();
    weft_node_set_sorting_by_y(group, true);
}

static void hero_walks(void)
{
    weft_node_set_position(nodes[0], (weft_vec2){640, 100 + (float)(frame % 500)});
}

static void z_from_y(void)
{
    move();
    for (int i = 0; i < count; i++)
        weft_node_set_z(nodes[i], (int)places[i].y);
}

static void global_z_from_y(void)
{
    move();
    for (int i = 0; i < count; i++)
        weft_node_set_global_z(nodes[i], places[i].y);
}

static void z_of_one(void)
{
    weft_node_set_z(nodes[0], frame % 700);
}

static void build_z_world(void)
{
    build_world();
    for (int i = 0; i < count; i++)
        weft_node_set_z(nodes[i], (int)places[i].y);
}

static void build_loose(void)
{
    make_loose_textures();
    for (int i = 0; i < count; i++)
        nodes[i] =
            sprite(group, places[i] = somewhere(1), textures[weft_random_int(&generator, 0, 199)]);
}

static void build_uniforms(void)
{
    build_screen();
    for (int i = 0; i < count; i++) {
        shaders[i] = weft_shader_create(
            engine, &(weft_shader_desc){.source = "uniform float k; vec4 shade(vec2 uv, vec4 c) { "
                                                  "return texture(weft_texture, uv) * c * k; }"});
        weft_node_set_shader(nodes[i], shaders[i]);
    }
}

static void set_uniforms(void)
{
    for (int i = 0; i < count; i++)
        weft_shader_set_uniform(shaders[i], "k", &(float){between(0, 1)}, 1);
}

static void build_animated_over(float screens)
{
    weft_sheet sheet = weft_sheet_create(
        engine, &(weft_sheet_desc){.texture = make_texture(128, 16), .cell = {16, 16}});
    scatter(group, screens);
    for (int i = 0; i < count; i++)
        weft_sprite_play(nodes[i],
                         &(weft_animation_desc){.sheet = sheet, .speed = between(0.8f, 1.2f)});
}

static void build_animated(void)
{
    build_animated_over(1);
}
static void build_animated_world(void)
{
    build_animated_over(10);
}

static void build_tweens(void)
{
    build_screen();
    for (int i = 0; i < count; i++) {
        float seconds = between(0.5f, 1);
        weft_action both = weft_together(weft_fade_to(0.2f, seconds),
                                         weft_tint_to((weft_color){255, 0, 0, 255}, seconds));
        weft_node_run(nodes[i], weft_repeat(WEFT_FOREVER, weft_there_and_back(both)));
    }
}

static void set_opacities(void)
{
    for (int i = 0; i < count; i++)
        weft_node_set_opacity(nodes[i], (float)((i + frame) % 64) / 64);
}

/* Still scenery under and over the bullets. */
static void build_bullets(void)
{
    weft_node under = weft_node_create(root, NULL), over = weft_node_create(root, NULL);
    weft_node_set_z(under, -1);
    for (int i = 0; i < 20000; i++)
        sprite(i % 2 ? under : over, somewhere(1), texture);
    build_screen();
}

static void renew_bullets(void)
{
    for (int k = 0; k < count / 10; k++) {
        int i = weft_random_int(&generator, 0, count - 1);
        weft_node_destroy(nodes[i]);
        nodes[i] = sprite(group, places[i] = somewhere(1), texture);
    }
    move();
}

static void zoom(void)
{
    weft_camera camera = weft_scene_camera(engine);
    weft_camera_set_center(camera, (weft_vec2){WIDTH * 5, HEIGHT * 5});
    weft_camera_set_zoom(camera, expf(1.1f * (cosf((float)frame * 0.04f) - 1))); /* 1 to 0.11 */
}

static void build_split_screen(void)
{
    build_world();
    weft_camera_set_viewport(weft_scene_camera(engine), (weft_rect){0, 0, 640, 720});
    weft_camera other =
        weft_camera_create(engine, &(weft_camera_desc){.viewport = {640, 0, 640, 720}});
    weft_camera_set_center(other, (weft_vec2){WIDTH * 9, HEIGHT * 9});
}

/* A still world, and one small clip node that comes and goes. */
static void toggle_popup(void)
{
    static weft_node popup;
    if (frame % 10)
        return;
    if (weft_node_exists(popup)) {
        weft_node_destroy(popup);
        return;
    }
    popup = weft_clip_create(root, &(weft_clip_desc){.size = {200, 100}});
    sprite(popup, (weft_vec2){20, 20}, texture);
}

static void build_list(void)
{
    group = weft_list_create(root, &(weft_widget_desc){.size = {300, 700}});
    for (int i = 0; i < count; i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "Item %d", i);
        weft_button_create(group, &(weft_widget_desc){.text = text});
    }
}

static void scroll_list(void)
{
    weft_widget_set_value(group, 5.0f * (float)frame);
}

static void build_clips_over(float screens)
{
    for (int i = 0; i < count; i++) {
        places[i] = somewhere(screens);
        nodes[i] =
            weft_clip_create(group, &(weft_clip_desc){.position = places[i], .size = {12, 12}});
        sprite(nodes[i], (weft_vec2){6, 6}, texture);
    }
}

static void build_clips(void)
{
    build_clips_over(1);
}
static void build_clips_world(void)
{
    build_clips_over(10);
}

static void build_labels(void)
{
    for (int i = 0; i < count; i++)
        nodes[i] = weft_label_create(group, &(weft_label_desc){.position = places[i] = somewhere(1),
                                                               .text = "12345",
                                                               .outline = 1});
}

static void print_labels(void)
{
    for (int i = 0; i < count; i++)
        weft_label_printf(nodes[i], "%d", 10000 + i + frame);
}

static void grow_label(void)
{
    weft_label_set_font_size(nodes[0], 40 + 0.25f * (float)frame);
}

static const char chat_line[] = "Player42: the quick brown fox jumps over the lazy dog again\n";

/* One label of `count` lines, with its end in view. */
static void build_chat(void)
{
    char *text = allocate(sizeof chat_line);
    for (int i = 0; i < count; i++)
        memcpy(text + (size_t)i * (sizeof chat_line - 1), chat_line, sizeof chat_line);
    nodes[0] = weft_label_create(
        group,
        &(weft_label_desc){.text = text, .width = 600, .position = {0, HEIGHT}, .anchor = {0, 1}});
    free(text);
}

static void append_chat(void)
{
    weft_label_append(nodes[0], chat_line, (weft_color){255, 200, 0, 255});
}

static void build_shapes(void)
{
    for (int i = 0; i < count; i++)
        nodes[i] = weft_shape_create(group, &(weft_shape_desc){.position = places[i] = somewhere(1),
                                                               .figure = WEFT_FIGURE_CIRCLE,
                                                               .radius = 8});
}

static void spin(void)
{
    move();
    for (int i = 0; i < count; i++)
        weft_node_set_rotation(nodes[i], (float)(i + frame));
}

static void build_mixed(void)
{
    for (int i = 0; i < 8; i++)
        textures[i] = make_texture(16, 16);
    for (int i = 0; i < count; i++)
        nodes[i] = sprite(group, places[i] = somewhere(1), textures[i % 8]);
}

static void churn(void)
{
    for (int k = 0; k < count / 100; k++) {
        int i = weft_random_int(&generator, 0, count - 1);
        weft_node_destroy(nodes[i]);
        nodes[i] = sprite(group, somewhere(1), texture);
    }
}

const game_scene game_scenes[] = {
    {"moving", 100000, 60, build_screen, move},
    {"moving-20k", 20000, 100, build_screen, move},
    {"spinning", 100000, 60, build_screen, spin},
    {"mixed", 20000, 100, build_mixed, move},
    {"still", 100000, 200, build_screen, rest},
    {"churn", 100000, 100, build_screen, churn},
    {"characters", 60000, 60, build_characters, move_parents},
    {"units-bar-name", 5000, 60, build_units, move},
    {"scroll-camera", 200000, 400, build_world, pan},
    {"scroll-parent", 200000, 40, build_world, scroll_parent},
    {"y-sort", 20000, 100, build_sorted, move},
    {"y-sort-characters", 60000, 40, build_sorted_characters, move_parents},
    {"y-sort-one-hero", 200000, 30, build_sorted_world, hero_walks},
    {"unsorted-one-hero", 200000, 100, build_world, hero_walks},
    {"z-from-y", 20000, 60, build_screen, z_from_y},
    {"global-z-from-y", 20000, 60, build_screen, global_z_from_y},
    {"z-one-hero", 200000, 30, build_z_world, z_of_one},
    {"loose-textures", 20000, 40, build_loose, move},
    {"loose-textures-one-moves", 20000, 60, build_loose, move_one},
    {"own-uniforms", 5000, 30, build_uniforms, set_uniforms},
    {"animations", 100000, 40, build_animated, rest},
    {"animations-world", 100000, 40, build_animated_world, rest},
    {"tweens", 50000, 30, build_tweens, rest},
    {"set-opacity", 100000, 40, build_screen, set_opacities},
    {"bullets", 20000, 60, build_bullets, renew_bullets},
    {"zoom-world", 1000000, 160, build_world, zoom},
    {"million-moving", 1000000, 20, build_world, move},
    {"million-1%-moving", 1000000, 60, build_world, move_hundredth},
    {"split-screen", 200000, 40, build_split_screen, pan},
    {"popup-over-world", 200000, 60, build_world, toggle_popup},
    {"list-at-rest", 10000, 40, build_list, rest},
    {"list-scroll", 10000, 30, build_list, scroll_list},
    {"clips-still", 2000, 40, build_clips, rest},
    {"clips-moving", 2000, 40, build_clips, move},
    {"clips-world", 20000, 30, build_clips_world, rest},
    {"labels-moving", 5000, 40, build_labels, move},
    {"labels-changing", 5000, 30, build_labels, print_labels},
    {"label-size-tween", 1000, 200, build_labels, grow_label},
    {"chat-append", 2000, 30, build_chat, append_chat},
    {"chat-scroll", 2000, 30, build_chat, move_one},
    {"circles-moving", 10000, 30, build_shapes, move},
    {"town", 5000, 60, build_town, walk_and_pan},
    {0},
};

void game_begin(const game_scene *scene, weft_engine in)
{
    engine = in;
    count = scene->count;
    frame = 0;
    generator = (weft_random){1};
    nodes = allocate(sizeof *nodes);
    places = allocate(sizeof *places);
    speeds = allocate(sizeof *speeds);
    shaders = allocate(sizeof *shaders);
    for (int i = 0; i < count; i++) {
        speeds[i].x = between(-0.5f, 0.5f);
        speeds[i].y = between(-0.5f, 0.5f);
    }
    root = weft_scene_root(engine);
    group = weft_node_create(root, NULL);
    texture = make_texture(16, 16);
    scene->build();
}

bool game_play_frame(const game_scene *scene)
{
    scene->step();
    frame++;
    return weft_director_step(engine, 1 / 60.0f);
}

void game_end(void)
{
    free(nodes);
    free(places);
    free(speeds);
    free(shaders);
}

/* The random scene. Random numbers are drawn in separate statements, since C leaves the order of
 * arguments open. */
#include "random_scene.h"

uint32_t random_pick(random_scene *s, uint32_t bound)
{
    return random_below(&s->seed, bound);
}

weft_vec2 random_pair(random_scene *s, float low, float high)
{
    float x = random_between(&s->seed, low, high);
    return (weft_vec2){x, random_between(&s->seed, low, high)};
}

weft_color random_color(random_scene *s)
{
    uint32_t bits = random_pick(s, UINT32_MAX);
    return (weft_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                        (uint8_t)(bits >> 24 | 0x60)};
}

/* Often on a grid of the sprites' own size, shifted by a fraction, so that neighbours touch
 * along edges inside pixels; sometimes far out of view. */
static weft_vec2 place(random_scene *s)
{
    uint32_t style = random_pick(s, 8);
    weft_vec2 p = style == 0 ? random_pair(s, -400, 500) : random_pair(s, -10, 100);
    float shift = style == 1 ? 0.5f : style == 2 ? 0.4999f : 0.37f;
    return style < 1 || style > 4
               ? p
               : (weft_vec2){8 * floorf(p.x / 8) + shift, 8 * floorf(p.y / 8) + shift};
}

static void paint(random_scene *s, weft_texture texture)
{
    weft_color pixels[16 * 16];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = random_color(s);
    assert_true(weft_texture_update(texture, &(weft_texture_update_desc){.pixels = pixels}));
}

static void make_resources(random_scene *s)
{
    static const char *const source =
        "uniform float mix_in; uniform sampler2D other; vec4 shade(vec2 uv, vec4 color)"
        "{ return mix(texture(weft_texture, uv), texture(other, uv).bgra, mix_in) * color; }";
    static const char atlas[] =
        "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 5, \"h\": 7}, \"rotated\": "
        "true},"
        "\"b\": {\"frame\": {\"x\": 8, \"y\": 8, \"w\": 6, \"h\": 6}, \"sourceSize\": {\"w\": 9, "
        "\"h\": 9}},"
        "\"c\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 16, \"h\": 16}, \"triangles\": [[0, 1, 2]],"
        "\"vertices\": [[0, 0], [16, 3], [5, 16]], \"verticesUV\": [[0, 0], [16, 3], [5, 16]]}}}";
    for (int i = 0; i < RANDOM_TEXTURES; i++) {
        int side = i < 6 ? 8 : i;
        s->textures[i] = weft_texture_create(
            s->engine,
            &(weft_texture_desc){.width = side,
                                 .height = side,
                                 .mipmaps = i % 4 == 3,
                                 .filter = i == 8 ? WEFT_FILTER_NEAREST : WEFT_FILTER_LINEAR});
        paint(s, s->textures[i]);
    }
    for (int i = 0; i < RANDOM_SHADERS; i++) {
        s->shaders[i] = weft_shader_create(s->engine, &(weft_shader_desc){.source = source});
        assert_true(weft_shader_set_texture(s->shaders[i], "other", s->textures[1]));
    }
    weft_color pixels[16 * 16];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = random_color(s);
    assert_true(weft_image_save((weft_image){16, 16, pixels}, scratch_path("random.png")));
    s->sheet = weft_sheet_create(
        s->engine,
        &(weft_sheet_desc){.path = write_scratch("random.json", atlas, sizeof atlas - 1)});
}

/* The user's own GL: clears a patch whose place follows the node. */
static void clear_patch(weft_affine to_clip, void *context)
{
    const random_scene *s = context;
    void (*enable)(unsigned), (*scissor)(int, int, int, int),
        (*clear)(unsigned, int, const float *);
    void *addresses[] = {weft_engine_gl_function(s->engine, "glEnable"),
                         weft_engine_gl_function(s->engine, "glScissor"),
                         weft_engine_gl_function(s->engine, "glClearBufferfv")};
    memcpy(&enable, &addresses[0], sizeof enable);
    memcpy(&scissor, &addresses[1], sizeof scissor);
    memcpy(&clear, &addresses[2], sizeof clear);
    enable(0x0C11); /* GL_SCISSOR_TEST */
    scissor((int)(40 * fminf(fabsf(to_clip.tx), 2)), (int)(40 * fminf(fabsf(to_clip.ty), 2)), 9, 9);
    clear(0x1800, 0, (const float[]){0.2f, 0.4f, 0.1f, 1}); /* GL_COLOR */
}

static void draw_quads(weft_node node, void *user_data)
{
    const random_scene *s = user_data;
    weft_quad quads[] = {weft_quad_of_rect((weft_rect){0, 0, 8, 8}, WHITE),
                         weft_quad_of_rect((weft_rect){8, 4, 8, 8}, GREEN)};
    weft_material material = weft_node_material(node);
    material.texture = s->textures[2];
    assert_true(weft_draw_quads(s->engine, &(weft_quads_desc){material, quads, .count = 2}));
}

static void draw_specials(weft_node node, void *user_data)
{
    const random_scene *s = user_data;
    assert_true(weft_draw_begin_group(s->engine,
                                      &(weft_group_desc){.clipped = true, .clip = {2, 2, 11, 7}}));
    draw_quads(node, user_data);
    assert_true(weft_draw_end_group(s->engine));
    assert_true(weft_draw_custom(s->engine,
                                 &(weft_custom_desc){.draw = clear_patch, .context = user_data}));
}

static weft_node make_mesh(random_scene *s, weft_node parent)
{
    weft_vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        vertices[i].position = random_pair(s, -12, 12);
        vertices[i].uv = random_pair(s, 0, 1);
        vertices[i].color = random_color(s);
    }
    return weft_mesh_create(
        parent, &(weft_mesh_desc){.vertices = vertices,
                                  .vertex_count = 4,
                                  .indices = (const uint32_t[]){0, 1, 2, 2, 3, 0},
                                  .index_count = 6,
                                  .texture = s->textures[random_pick(s, RANDOM_TEXTURES)]});
}

static weft_node make_node(random_scene *s, weft_node parent)
{
    weft_frame frame = weft_sheet_frame_at(s->sheet, random_pick(s, RANDOM_FRAMES));
    uint32_t kind = random_pick(s, 64);
    if (s->retainable && kind >= 58 && kind < 60)
        kind = 0;
    if (kind >= 24 && kind < 36 && random_kind_count) {
        const random_kind *added = random_kinds[random_pick(s, random_kind_count)];
        if (!(s->retainable && added->is_volatile))
            return added->make(s, parent);
    }
    if (kind < 36)
        return weft_sprite_create(
            parent, &(weft_sprite_desc){.texture = s->textures[kind % RANDOM_TEXTURES]});
    if (kind < 46)
        return weft_sprite_create(parent, &(weft_sprite_desc){.frame = frame});
    if (kind < 50)
        return weft_rect_create(
            parent,
            &(weft_rect_desc){.size = kind == 46 ? random_pair(s, 0, 300) : random_pair(s, 0, 16)});
    if (kind < 54)
        return make_mesh(s, parent);
    if (kind < 58)
        return weft_node_create(parent, NULL);
    if (kind < 60) {
        weft_node batch =
            weft_batch_create(parent, &(weft_batch_desc){.texture = weft_frame_texture(frame)});
        for (size_t i = 0; batch.id && i < 4; i++)
            weft_sprite_create(batch, &(weft_sprite_desc){.position = random_pair(s, -20, 20),
                                                          .frame = weft_sheet_frame_at(
                                                              s->sheet, i % RANDOM_FRAMES)});
        return batch;
    }
    bool special = !s->retainable && kind == 63 && s->seed % 2 == 0;
    return weft_node_create(
        parent, &(weft_node_desc){.user_data = s,
                                  .draw = special ? draw_specials : draw_quads,
                                  .bounds = special ? (weft_rect){0} : (weft_rect){0, 0, 16, 12},
                                  .retained = s->retainable || (!special && s->seed % 4 != 1)});
}

static weft_node any_node(random_scene *s)
{
    weft_node node = s->nodes[random_pick(s, s->count)];
    if (s->crowd_count && random_pick(s, 8) == 0)
        node = s->crowd[random_pick(s, s->crowd_count)];
    if (weft_node_exists(node) && weft_node_first_child(node).id && random_pick(s, 3) == 0)
        node = weft_node_first_child(node);
    return weft_node_exists(node) ? node : (weft_node){0};
}

static weft_node any_parent(random_scene *s)
{
    weft_node node = any_node(s);
    bool is_mask = node.id && strcmp(weft_node_type(node), "mask") == 0;
    if (node.id && !is_mask && random_pick(s, 3) == 0)
        return node;
    return s->stages[0].id ? s->stages[random_pick(s, RANDOM_STAGES)] : s->root;
}

static void change_transform(random_scene *s, weft_node node)
{
    uint32_t what = random_pick(s, 8);
    if (what < 4)
        weft_node_set_position(node, place(s));
    else if (what == 4)
        weft_node_set_rotation(node, 15 * (float)random_pick(s, 24));
    else if (what == 5)
        weft_node_set_scale(node, random_pair(s, -2, 2));
    else if (what == 6)
        weft_node_set_skew(node, random_pair(s, -40, 40));
    else
        weft_node_set_scale(node, (weft_vec2){-1, 1});
}

static void change_looks(random_scene *s, weft_node node)
{
    uint32_t what = random_pick(s, 12), choice = random_pick(s, 12);
    /* A material is often given to the parent, for its descendants to inherit. */
    if (what >= 8 && what <= 10 && random_pick(s, 3) == 0 &&
        weft_node_parent(node).id != s->root.id)
        node = weft_node_parent(node);
    if (what < 2)
        weft_node_set_color(node, random_color(s));
    else if (what == 2)
        weft_node_set_opacity(node, (float)choice / 10);
    else if (what < 6)
        weft_node_set_visible(node, choice > 3);
    else if (what < 9)
        weft_node_set_blend(node, choice < 2   ? WEFT_BLEND_INHERIT
                                  : choice < 8 ? choice % 2
                                               : choice % 4);
    else if (what == 9)
        weft_node_set_shader(node,
                             choice < 8 ? s->shaders[choice % RANDOM_SHADERS] : (weft_shader){0});
    else if (what == 10)
        weft_node_set_filter(node, (weft_filter)(choice % 3));
    else
        weft_node_set_batched(node, choice > 2);
}

static void change_picture(random_scene *s, weft_node node)
{
    uint32_t what = random_pick(s, 5), choice = random_pick(s, RANDOM_TEXTURES);
    weft_vertex vertex = {random_pair(s, -20, 20), .color = WHITE};
    for (uint32_t i = 0; i < random_kind_count; i++) {
        if (strcmp(weft_node_type(node), random_kinds[i]->type) == 0)
            random_kinds[i]->change(s, node);
    }
    if (strcmp(weft_node_type(node), "mesh") == 0)
        weft_mesh_set_vertices(node, choice % 4, &vertex, 1);
    else if (strcmp(weft_node_type(node), "sprite") != 0)
        return;
    else if (what == 0)
        weft_sprite_set_frame(node, weft_sheet_frame_at(s->sheet, choice % RANDOM_FRAMES));
    else if (what == 1)
        weft_sprite_set_texture(node, s->textures[choice], (weft_rect){1, 1, 4, 5});
    else if (what == 2)
        weft_sprite_set_flip(node, choice & 1, choice & 2);
    else if (what == 3)
        weft_sprite_set_anchor(node, random_pair(s, -0.5f, 1.5f));
    else
        weft_sprite_play(
            node, &(weft_animation_desc){.sheet = s->sheet, .frame_seconds = 0.05f, .loops = 1});
}

static void change_place(random_scene *s, weft_node node)
{
    uint32_t what = random_pick(s, 6);
    if (what == 0)
        weft_node_set_parent(node, any_parent(s));
    else if (what == 4)
        weft_node_set_sorting_by_y(weft_node_parent(node), random_pick(s, 3));
    else if (what == 5)
        weft_node_set_layers(node, s->retainable ? 0 : random_pick(s, 4));
    else if (what == 1)
        weft_node_set_global_z(node, (float)random_pick(s, 3) - 1);
    else
        weft_node_set_z(node, (int)random_pick(s, 5) - 2);
}

static void replace_node(random_scene *s, uint32_t index)
{
    if (weft_node_exists(s->nodes[index]))
        weft_node_destroy(s->nodes[index]);
    weft_node node = s->nodes[index] = make_node(s, any_parent(s));
    if (!node.id)
        return;
    bool is_free = weft_node_parent(node).id == s->root.id || s->stages[0].id;
    weft_node_set_position(node, is_free ? place(s) : random_pair(s, -12, 12));
    for (uint32_t i = random_pick(s, 4); i > 1; i--)
        (random_pick(s, 2)   ? change_looks
         : random_pick(s, 2) ? change_place
                             : change_transform)(s, node);
}

static void change_screen(random_scene *s)
{
    uint32_t what = random_pick(s, 4), choice = random_pick(s, 10);
    weft_vec2 place = random_pair(s, -20, 60);
    if (what == 0) {
        weft_screen_configure(s->engine,
                              &(weft_screen_desc){choice < 5 ? (weft_vec2){70, 50} : (weft_vec2){0},
                                                  (weft_fit)(choice % 5), .snap = choice % 3 == 0,
                                                  .pixel_art = place.x < 30 ? 0 : 1 + choice % 2});
        weft_camera_set_filters(
            weft_scene_camera(s->engine),
            &(weft_layer_filter){.bloom = 1, .bloom_radius = 4, .vignette = 0.5f}, place.y > 40);
    } else if (!s->second_camera.id) {
        s->second_camera = weft_camera_create(
            s->engine, &(weft_camera_desc){{place.x, place.y, 40, 30},
                                           1 + choice % 3,
                                           .background = choice < 5 ? BLUE : CLEAR});
    } else if (what == 1) {
        weft_camera_destroy(s->second_camera);
        s->second_camera = (weft_camera){0};
    } else {
        weft_camera_set_center(s->second_camera, (weft_vec2){place.x * (float)choice, place.y});
        weft_camera_set_zoom(s->second_camera, choice < 7 ? 1 : choice == 7 ? 0.1f : 4);
    }
}

static void change_world(random_scene *s)
{
    weft_camera camera = weft_scene_camera(s->engine);
    weft_vec2 center = weft_camera_center(camera), step = random_pair(s, -25, 25);
    uint32_t what = random_pick(s, 19), choice = random_pick(s, 12);
    if (what >= 16)
        change_screen(s);
    else if (what < 5)
        weft_camera_set_center(camera, (weft_vec2){center.x + step.x, center.y + step.y});
    else if (what < 8)
        weft_camera_set_center(camera,
                               choice == 0 ? random_pair(s, -300, 400) : (weft_vec2){48, 48});
    else if (what < 10)
        weft_camera_set_zoom(camera, (const float[]){1, 1, 1, 0.13f, 0.7f, 2.3f}[choice % 6]);
    else if (what == 10)
        weft_camera_set_rotation(camera, choice < 6 ? 0 : 31 * (float)choice);
    else if (what == 11)
        weft_engine_resize(s->engine, 80 + 3 * (int)choice, 96 - (int)choice);
    else if (what < 14)
        paint(s, s->textures[choice]);
    else
        weft_shader_set_uniform(s->shaders[choice % RANDOM_SHADERS], "mix_in",
                                &(float){choice < 6 ? 0 : 0.5f}, 1);
}

/* A batch node's refusals and would-be cycles are part of the exercise. */
static void forgive_refusals(void)
{
    if (forgive_failures())
        assert_int_equal(weft_last_error().code, WEFT_ERROR_ARGUMENT);
}

void random_scene_change(random_scene *scene)
{
    static void (*const changes[])(random_scene *, weft_node) = {
        change_transform, change_transform, change_looks, change_picture, change_place};
    uint32_t what = scene->count ? random_pick(scene, 8) : 7;
    weft_node node = what < 5 ? any_node(scene) : (weft_node){0};
    if (what >= 6)
        change_world(scene);
    else if (what == 5 || !node.id)
        replace_node(scene, random_pick(scene, scene->count));
    else
        changes[what](scene, node);
    forgive_refusals();
}

static weft_node make_crowd_member(random_scene *s, uint32_t index)
{
    /* Among other nodes, the last tenth alternate among textures of one size, which the back end
     * stacks. */
    weft_sprite_desc desc = {
        .texture = s->textures[!s->count || index < s->crowd_count * 9 / 10 ? 0 : index % 3],
        .rect = {0, 0, 3, 3}};
    desc.position = random_pair(s, 10 - s->spread, 80 + s->spread);
    desc.color = random_color(s);
    weft_node member = weft_sprite_create(s->crowd_parent, &desc);
    weft_node_set_scale(member, (weft_vec2){1 + s->spread / 30, 1 + s->spread / 30});
    return member;
}

void random_scene_move_crowd(random_scene *scene, uint32_t stride, bool replace)
{
    for (uint32_t i = random_pick(scene, stride); i < scene->crowd_count; i += stride) {
        bool exists = weft_node_exists(scene->crowd[i]);
        if (exists && replace)
            weft_node_destroy(scene->crowd[i]);
        if (exists && !replace)
            weft_node_set_position(scene->crowd[i],
                                   random_pair(scene, 10 - scene->spread, 80 + scene->spread));
        else
            scene->crowd[i] = make_crowd_member(scene, i);
    }
}

void random_scene_nudge(random_scene *scene)
{
    weft_node node = scene->count ? any_node(scene) : (weft_node){0};
    if (node.id)
        weft_node_set_position(node, place(scene));
}

void random_scene_vary_crowd(random_scene *scene, uint32_t way)
{
    if (!scene->crowd_count || !weft_node_exists(scene->crowd[0]))
        return;
    weft_node_set_scale(scene->crowd[0], (weft_vec2){20, 20});
    weft_node_set_blend(scene->crowd[0], way == 1 ? WEFT_BLEND_MULTIPLY : WEFT_BLEND_INHERIT);
    weft_node_set_visible(scene->crowd[0], way != 2);
    if (weft_node_first_child(scene->crowd[0]).id)
        weft_node_destroy(weft_node_first_child(scene->crowd[0]));
    if (way == 3)
        weft_sprite_create(scene->crowd[0], &(weft_sprite_desc){.texture = scene->textures[1]});
}

void random_scene_build(random_scene *scene, weft_engine in, uint32_t seed, random_options options)
{
    const uint32_t count = options.nodes, crowd_count = options.crowd;
    *scene = (random_scene){.seed = seed,
                            .engine = in,
                            .root = weft_scene_root(in),
                            .nodes = calloc(count + 1, sizeof(weft_node)),
                            .spread = options.spread,
                            .count = count,
                            .retainable = seed % 2,
                            .crowd = calloc(crowd_count + 1, sizeof(weft_node))};
    assert_true(scene->nodes && scene->crowd);
    make_resources(scene);
    weft_camera camera = weft_scene_camera(in);
    assert_true(weft_camera_set_center(camera, (weft_vec2){48, 48}) &&
                weft_camera_set_zoom(camera, 1) && weft_camera_set_rotation(camera, 0));
    weft_scene_set_background(in, seed % 4 < 2 ? CLEAR : rgba(40, 50, 60, 255));
    if (options.has_containers)
        random_containers_build(scene);
    for (uint32_t i = 0; i <= count; i++) {
        if (i == count / 2)
            scene->crowd_parent = weft_node_create(scene->root, NULL);
        if (i < count)
            replace_node(scene, i);
        forgive_refusals();
    }
    scene->crowd_count = crowd_count;
    random_scene_move_crowd(scene, 1, false);
    if (options.sorts_crowd)
        assert_true(weft_node_set_sorting_by_y(scene->crowd_parent, true) &&
                    weft_node_set_scale(scene->crowd[1], (weft_vec2){20, 20}) &&
                    weft_node_set_blend(scene->crowd[1], WEFT_BLEND_MULTIPLY));
}

void random_scene_free(random_scene *scene)
{
    while (weft_node_first_child(scene->root).id)
        weft_node_destroy(weft_node_first_child(scene->root));
    if (scene->second_camera.id)
        weft_camera_destroy(scene->second_camera);
    weft_screen_configure(scene->engine, NULL);
    weft_node_set_sorting_by_y(scene->root, false);
    for (int i = 0; i < RANDOM_TEXTURES; i++)
        weft_texture_destroy(scene->textures[i]);
    for (int i = 0; i < RANDOM_SHADERS; i++)
        weft_shader_destroy(scene->shaders[i]);
    weft_texture_destroy(weft_frame_texture(weft_sheet_frame_at(scene->sheet, 0)));
    weft_sheet_destroy(scene->sheet);
    free(scene->nodes);
    free(scene->crowd);
}

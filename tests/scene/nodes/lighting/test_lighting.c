/* Lights, shadows and surface maps, against values that are worked out here from the manual's
 * formulas and from geometry. */
#include "support.h"

static const weft_color GREY = {100, 100, 100, 255};

static weft_node lit_floor(weft_color ambient, weft_color floor)
{
    weft_node lighting = weft_lighting_create(root, &(weft_lighting_desc){.ambient = ambient});
    add_rect(lighting, (weft_rect){0, 0, 64, 64}, floor);
    return lighting;
}

static float falloff(weft_vec2 light, float radius, int x, int y)
{
    const float distance = hypotf((float)x + 0.5f - light.x, (float)y + 0.5f - light.y) / radius;
    return distance < 1 ? powf(1 - distance * distance, 2) : 0;
}

static float red_at(weft_image image, int x, int y)
{
    return image.pixels[y * image.width + x].r;
}

TEST(lights_add_to_the_ambient_colour_and_fade_with_distance)
{
    const weft_vec2 first = {20, 30}, second = {44.5f, 36};
    weft_node lighting = lit_floor(rgba(51, 0, 0, 255), GREY);
    weft_light_create(lighting,
                      &(weft_light_desc){.position = first, .radius = 30, .intensity = 1.5f});
    weft_node scaled = weft_light_create(
        lighting, &(weft_light_desc){.position = second, .radius = 10, .color = {128, 0, 0, 255}});
    weft_node_set_scale(scaled, (weft_vec2){2, 2});
    draw();
    const weft_image image = picture();
    for (int i = 0, x = 0, y = 0; i < 64 * 64; i++, x = i % 64, y = i / 64)
        assert_float_equal(red_at(image, x, y),
                           100 * (0.2f + 1.5f * falloff(first, 30, x, y) +
                                  128.0f / 255 * falloff(second, 20, x, y)),
                           1.5f);
    assert_law_holds();
}

TEST(a_spot_light_shines_along_its_axis_and_a_texture_replaces_the_falloff)
{
    weft_node lighting = lit_floor(BLACK, WHITE);
    weft_light_desc desc = {.position = {32, 32}, .radius = 30, .cone = 60};
    weft_node light = weft_light_create(lighting, &desc);
    weft_node_set_rotation(light, 90);
    draw();
    assert_float_equal(red_at(picture(), 32, 44), 255 * falloff(desc.position, 30, 32, 44), 1);
    assert_pixel(picture(), 44, 44, BLACK);
    assert_pixel(picture(), 32, 20, BLACK);
    weft_light_set(light, &(weft_light_desc){.radius = 20, .texture = solid_texture(GREEN, 4)});
    draw();
    assert_pixel(picture(), 13, 50, GREEN);
    assert_pixel(picture(), 10, 50, BLACK);
}

static bool is_hidden(weft_vec2 light, weft_vec2 point, weft_rect box, float margin)
{
    const weft_rect grown = {box.x - margin, box.y - margin, box.width + 2 * margin,
                             box.height + 2 * margin};
    weft_hit hit;
    return weft_hitbox_cast(weft_hitbox_circle(light, 0), weft_vec2_subtract(point, light),
                            weft_hitbox_rect(grown), &hit);
}

/* Every pixel outside the box whose ray clears its edges by a pixel is lit in full, or black. */
static void assert_hard_shadow(weft_vec2 light, float radius, weft_rect box)
{
    draw();
    const weft_image image = picture();
    int dark = 0;
    for (int i = 0, x = 0, y = 0; i < 64 * 64; i++, x = i % 64, y = i / 64) {
        const weft_vec2 point = {(float)x + 0.5f, (float)y + 0.5f};
        if (!is_hidden(light, point, box, 1)) {
            assert_float_equal(red_at(image, x, y), 255 * falloff(light, radius, x, y), 1);
        } else if (is_hidden(light, point, box, -1) &&
                   !weft_hitbox_overlaps(weft_hitbox_circle(point, 1), weft_hitbox_rect(box))) {
            assert_float_equal(red_at(image, x, y), 0, 0);
            dark++;
        }
    }
    assert_true(dark > 20);
}

TEST(a_hard_shadow_is_where_an_occluder_hides_the_light)
{
    weft_node lighting = lit_floor(BLACK, WHITE);
    weft_node light = weft_light_create(
        lighting, &(weft_light_desc){.radius = 120, .shadows = WEFT_SHADOWS_HARD});
    weft_node occluder = weft_occluder_create(lighting, &(weft_occluder_desc){.size = {10, 8}});
    uint32_t seed = 1;
    for (int i = 0; i < 12; i++) {
        const weft_vec2 away =
            weft_vec2_rotate((weft_vec2){i % 3 ? 20 : 60, 0}, random_between(&seed, 0, 360));
        const weft_rect box = {24 + (float)(i % 5), 26 + (float)(i % 4), 10, 8};
        weft_node_set_position(light, (weft_vec2){32 + away.x, 32 + away.y});
        weft_node_set_position(occluder, (weft_vec2){box.x, box.y});
        assert_hard_shadow(weft_node_position(light), 120, box);
    }
    assert_law_holds();
}

TEST(a_maps_solid_tiles_cast_shadows_and_its_ground_does_not)
{
    weft_node lighting = weft_lighting_create(root, NULL);
    weft_node map =
        weft_tilemap_create(lighting, &(weft_tilemap_desc){.columns = 4,
                                                           .rows = 4,
                                                           .cell_width = 16,
                                                           .cell_height = 16,
                                                           .texture = solid_texture(WHITE, 16)});
    weft_tilemap_add_layer(map, "ground",
                           (const weft_tile[]){1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1});
    weft_node walls = weft_tilemap_add_layer(map, "walls", NULL);
    const weft_vec2 at = {6, 22};
    weft_light_create(
        lighting, &(weft_light_desc){.position = at, .radius = 90, .shadows = WEFT_SHADOWS_HARD});
    draw();
    weft_tilemap_set_tile(walls, (weft_cell){2, 1}, 1);
    assert_hard_shadow(at, 90, (weft_rect){32, 16, 16, 16});
    weft_tilemap_set_casts_shadow(walls, false);
    draw();
    assert_float_equal(red_at(picture(), 56, 24), 255 * falloff(at, 90, 56, 24), 1);
}

/* A source of radius 4, 16 before an edge, has a penumbra of 2 x 8 at 32 behind it. */
TEST(a_soft_shadow_has_the_penumbra_of_its_source)
{
    const weft_vec2 at = {8, 32};
    weft_node lighting = lit_floor(BLACK, WHITE);
    weft_light_create(lighting,
                      &(weft_light_desc){.position = at, .radius = 200, .source_radius = 4});
    weft_occluder_create(lighting, &(weft_occluder_desc){.position = {23, 32}, .size = {2, 60}});
    draw();
    const weft_image image = picture();
    for (int y = 16; y < 48; y++)
        assert_float_equal(red_at(image, 56, y) / 255 / falloff(at, 200, 56, y),
                           fminf(fmaxf((39.5f - (float)y) / 16, 0), 1), 0.1f);
}

TEST(a_directional_light_casts_parallel_shadows_of_its_length)
{
    weft_node lighting = lit_floor(BLACK, WHITE);
    weft_light_create(
        lighting,
        &(weft_light_desc){.radius = 20, .directional = true, .shadows = WEFT_SHADOWS_HARD});
    weft_occluder_create(lighting, &(weft_occluder_desc){.position = {10, 20}, .size = {10, 10}});
    draw();
    const weft_image image = picture();
    for (int x = 22; x < 64; x += 3) {
        assert_pixel(image, x, 22, x < 40 ? BLACK : WHITE);
        assert_pixel(image, x + (x == 40), 18, WHITE);
    }
    assert_pixel(image, 5, 25, WHITE);
}

/* `turn` is 0 or 90. The sprite fills the screen, and `green` is the sign of its map's y. */
static void assert_shaded(weft_image colors, weft_image normals, float green, float turn)
{
    const int side = colors.width;
    const weft_light_desc desc = {.position = {0.2f * (float)side, 0.1f * (float)side},
                                  .radius = 3 * (float)side,
                                  .intensity = 0.5f,
                                  .height = 0.5f * (float)side};
    weft_node lighting = weft_lighting_create(root, NULL);
    weft_texture textures[2];
    for (int i = 0; i < 2; i++)
        textures[i] = weft_texture_create(
            engine, &(weft_texture_desc){
                        .width = side, .height = side, .pixels = (i ? normals : colors).pixels});
    assert_true(weft_texture_set_surface(
        textures[0], &(weft_surface_desc){textures[1], .green_is_down = green > 0}));
    weft_node_set_rotation(
        weft_sprite_create(lighting,
                           &(weft_sprite_desc){.position = {(float)side / 2, (float)side / 2},
                                               .texture = textures[0]}),
        turn);
    weft_light_create(lighting, &desc);
    const weft_image image = picture_of_size((weft_vec2){(float)side, (float)side});
    int checked = 0;
    for (int i = 0, x = 0, y = 0; i < side * side; i++, x = i % side, y = i / side) {
        const int texel = turn != 0 ? (side - 1 - x) * side + y : i;
        const weft_color n = normals.pixels[texel];
        const weft_vec2 slope = weft_vec2_rotate(
            (weft_vec2){(float)(n.r - 128) / 127, green * (float)(n.g - 128) / 127}, turn);
        const float z = (float)(n.b - 128) / 127;
        if (colors.pixels[texel].a < 128 || n.a < 255 || z < 0.5f ||
            fabsf(hypotf(weft_vec2_length(slope), z) - 1) > 0.01f)
            continue;
        const weft_vec2 to_light = {desc.position.x - (float)x - 0.5f,
                                    desc.position.y - (float)y - 0.5f};
        const float lambert = fminf(fmaxf(weft_vec2_dot(slope, to_light) / desc.height + z, 0), 2);
        assert_float_equal(red_at(image, x, y),
                           (float)colors.pixels[texel].r * 0.5f * lambert *
                               falloff(desc.position, desc.radius, x, y),
                           4);
        checked++;
    }
    assert_true(checked > side * side / 8);
    weft_node_destroy(lighting);
}

TEST(a_normal_map_follows_lamberts_law_and_turns_with_its_sprite)
{
    weft_color colors[32 * 32], normals[32 * 32];
    for (int i = 0, row = 0; i < 32 * 32; i++, row = i / 32) {
        const float x = (float)(i % 32 - 16) / 28, y = (float)(row - 16) / 28;
        colors[i] = WHITE;
        normals[i] = rgba(128 + (int)(127 * x), 128 + (int)(127 * y),
                          128 + (int)(127 * sqrtf(1 - x * x - y * y)), 255);
    }
    for (int i = 0; i < 4; i++)
        assert_shaded((weft_image){.width = 32, .height = 32, .pixels = colors},
                      (weft_image){.width = 32, .height = 32, .pixels = normals}, i & 1 ? 1 : -1,
                      i & 2 ? 90 : 0);
}

TEST(artists_normal_maps_are_shaded_alike)
{
    static const char *const files[][2] = {
        {"lighting/godot/godot.png", "lighting/godot/godot_normal.png"},
        {"lighting/cocos/ShinyBallColor.png", "lighting/cocos/ShinyBallNormals.png"},
        {"lighting/cocos/ShinyTorusColor.png", "lighting/cocos/ShinyTorusNormals.png"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        weft_image colors = weft_image_load(artists_path(files[i][0]));
        weft_image normals = weft_image_load(artists_path(files[i][1]));
        assert_shaded(colors, normals, i ? -1 : 1, 0);
        weft_image_destroy(colors);
        weft_image_destroy(normals);
    }
}

TEST(emission_and_glow_maps_show_in_the_dark)
{
    weft_color grey = GREY, blue = BLUE;
    mount_image("lamp.png", (weft_image){.width = 1, .height = 1, .pixels = &grey});
    mount_image("lamp_g.png", (weft_image){.width = 1, .height = 1, .pixels = &blue});
    weft_texture_set_surface_suffixes(engine, &(weft_surface_suffixes){"_n", .glow_map = "_g"});
    weft_node lighting = lit_floor(BLACK, WHITE);
    weft_node_set_emission(add_rect(lighting, (weft_rect){0, 0, 8, 8}, RED), 1);
    weft_sprite_create(
        lighting, &(weft_sprite_desc){.position = {20, 4}, .image = "lamp.png", .size = {8, 8}});
    add_rect(lighting, (weft_rect){22, 0, 8, 8}, WHITE);
    draw();
    assert_pixel(picture(), 4, 4, RED);
    assert_pixel(picture(), 18, 4, BLUE);
    assert_pixel(picture(), 23, 4, BLACK);
    assert_law_holds();
}

TEST(more_lights_take_no_more_draws_and_still_ones_upload_nothing)
{
    weft_node lighting = lit_floor(BLACK, WHITE), light = {0};
    for (int i = 0; i < 200; i++) {
        const weft_vec2 at = {(float)(i * 7 % 64), (float)(i * 13 % 64)};
        light = weft_light_create(lighting, &(weft_light_desc){.position = at, .radius = 6});
        weft_occluder_create(lighting,
                             &(weft_occluder_desc){.position = {at.y, at.x}, .size = {2, 2}});
        if (i % 199 == 0)
            assert_int_equal(draw()->draw_calls, 4);
    }
    draw();
    assert_int_equal(draw()->uploaded_bytes, 0);
    weft_node_set_position(light, (weft_vec2){30, 30});
    assert_in_range(draw()->uploaded_bytes, 1, 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(lights_add_to_the_ambient_colour_and_fade_with_distance),
        ENGINE_TEST(a_spot_light_shines_along_its_axis_and_a_texture_replaces_the_falloff),
        ENGINE_TEST(a_hard_shadow_is_where_an_occluder_hides_the_light),
        ENGINE_TEST(a_maps_solid_tiles_cast_shadows_and_its_ground_does_not),
        ENGINE_TEST(a_soft_shadow_has_the_penumbra_of_its_source),
        ENGINE_TEST(a_directional_light_casts_parallel_shadows_of_its_length),
        ENGINE_TEST(a_normal_map_follows_lamberts_law_and_turns_with_its_sprite),
        ENGINE_TEST(artists_normal_maps_are_shaded_alike),
        ENGINE_TEST(emission_and_glow_maps_show_in_the_dark),
        ENGINE_TEST(more_lights_take_no_more_draws_and_still_ones_upload_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

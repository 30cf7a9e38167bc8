/* Building small scenes, drawing them, and checking their pixels. */
#include "support.h"

static weft_image last_picture;

const weft_stats *draw(void)
{
    assert_true(weft_director_step(engine, 0));
    return weft_renderer_stats(engine);
}

const weft_draw_info *draw_info(size_t index)
{
    const weft_draw_info *info = weft_renderer_draw_at(engine, index);
    assert_non_null(info);
    return info;
}

void forget_picture(void)
{
    weft_image_destroy(last_picture);
    last_picture = (weft_image){0};
}

weft_image picture(void)
{
    forget_picture();
    last_picture = weft_renderer_read_pixels(engine);
    assert_non_null(last_picture.pixels);
    return last_picture;
}

static int color_difference(weft_color a, weft_color b)
{
    const int differences[] = {abs(a.r - b.r), abs(a.g - b.g), abs(a.b - b.b), abs(a.a - b.a)};
    int greatest = 0;
    for (int i = 0; i < 4; i++)
        greatest = differences[i] > greatest ? differences[i] : greatest;
    return greatest;
}

void check_pixel(weft_image image, int x, int y, weft_color expected, int tolerance,
                 const char *file, int line)
{
    assert_true(x >= 0 && x < image.width && y >= 0 && y < image.height);
    weft_color found = image.pixels[y * image.width + x];
    if (color_difference(found, expected) <= tolerance)
        return;
    print_error("pixel (%d, %d) is (%d, %d, %d, %d), not (%d, %d, %d, %d)\n", x, y, found.r,
                found.g, found.b, found.a, expected.r, expected.g, expected.b, expected.a);
    _fail(file, line);
}

weft_color rgba(int r, int g, int b, int a)
{
    return (weft_color){(uint8_t)r, (uint8_t)g, (uint8_t)b, (uint8_t)a};
}

static weft_color premultiplied(weft_color c)
{
    return rgba((c.r * c.a + 127) / 255, (c.g * c.a + 127) / 255, (c.b * c.a + 127) / 255, c.a);
}

int image_difference(weft_image a, weft_image b)
{
    if (!a.pixels || !b.pixels || a.width != b.width || a.height != b.height)
        return 256;
    int greatest = 0;
    for (int i = 0; i < a.width * a.height; i++) {
        int difference = color_difference(premultiplied(a.pixels[i]), premultiplied(b.pixels[i]));
        greatest = difference > greatest ? difference : greatest;
    }
    return greatest;
}

bool same_bytes(weft_image a, weft_image b)
{
    return a.pixels && b.pixels && a.width == b.width && a.height == b.height &&
           memcmp(a.pixels, b.pixels, (size_t)a.width * (size_t)a.height * sizeof *a.pixels) == 0;
}

void check_law(const char *file, int line)
{
    weft_image images[3];
    for (int level = WEFT_BATCHING_PLAIN; level >= WEFT_BATCHING_FULL; level--) {
        assert_true(weft_renderer_set_batching(engine, (weft_batching)level));
        draw();
        images[level] = weft_renderer_read_pixels(engine);
    }
    int errors[] = {image_difference(images[0], images[2]), image_difference(images[1], images[2])};
    if (errors[0] || errors[1])
        print_error("full differs from plain by %d, and consecutive by %d\n", errors[0], errors[1]);
    bool holds = same_bytes(images[0], images[2]) && same_bytes(images[1], images[2]);
    for (int i = 0; i < 3; i++)
        weft_image_destroy(images[i]);
    _assert_true(holds, "every level gives the same bytes", file, line);
}

weft_texture solid_texture(weft_color color, int side)
{
    weft_color pixels[32 * 32];
    assert_in_range(side, 1, 32);
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = color;
    return weft_texture_create(
        engine, &(weft_texture_desc){.width = side, .height = side, .pixels = pixels});
}

weft_node add_rect(weft_node parent, weft_rect area, weft_color color)
{
    weft_rect_desc desc = {
        .position = {area.x, area.y}, .size = {area.width, area.height}, .color = color};
    weft_node rect = weft_rect_create(parent, &desc);
    assert_true(rect.id);
    return rect;
}

weft_node add_sprite(weft_node parent, weft_texture texture, float x, float y)
{
    weft_node sprite =
        weft_sprite_create(parent, &(weft_sprite_desc){.position = {x, y}, .texture = texture});
    assert_true(weft_sprite_set_anchor(sprite, (weft_vec2){0, 0}));
    return sprite;
}

void set_paint(weft_shader shader, weft_color color)
{
    const float paint[] = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                           (float)color.a / 255};
    assert_true(weft_shader_set_uniform(shader, "paint", paint, 4));
}

weft_shader paint_shader(weft_color color)
{
    const char *source = "uniform vec4 paint; vec4 shade(vec2 uv, vec4 color) { return paint; }";
    weft_shader shader = weft_shader_create(engine, &(weft_shader_desc){.source = source});
    set_paint(shader, color);
    return shader;
}

uint32_t random_below(uint32_t *seed, uint32_t bound)
{
    *seed = *seed * 747796405u + 2891336453u;
    uint32_t bits = (*seed ^ *seed >> 15) * 2246822519u;
    return (uint32_t)((uint64_t)bits * bound >> 32);
}

float random_between(uint32_t *seed, float low, float high)
{
    return low + (high - low) * (float)random_below(seed, 1 << 24) / (1 << 24);
}

weft_image picture_of_size(weft_vec2 size)
{
    assert_true(weft_engine_resize(engine, (int)size.x, (int)size.y));
    assert_true(weft_scene_set_background(engine, CLEAR));
    draw();
    return picture();
}

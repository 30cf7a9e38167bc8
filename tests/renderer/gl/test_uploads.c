/* What reaches the driver when geometry and texels are uploaded, seen by wrapping the device's GL
 * functions. */
#include "renderer/gl/device.h"
#include "renderer/resources/renderer_state.h"
#include "support.h"

enum {
    QUADS = 4096 /* one for each pixel */
};

static GladGLContext driver;
static size_t bytes_given;

static void GLAD_API_PTR write_buffer(GLenum target, GLintptr offset, GLsizeiptr size,
                                      const void *data)
{
    bytes_given += (size_t)size;
    driver.BufferSubData(target, offset, size, data);
}

static void GLAD_API_PTR allocate_buffer(GLenum target, GLsizeiptr size, const void *data,
                                         GLenum usage)
{
    bytes_given += data ? (size_t)size : 0;
    driver.BufferData(target, size, data, usage);
}

static void GLAD_API_PTR write_layers(GLenum target, GLint level, GLint x, GLint y, GLint z,
                                      GLsizei width, GLsizei height, GLsizei depth, GLenum format,
                                      GLenum type, const void *texels)
{
    bytes_given += format == GL_RGBA_INTEGER ? (size_t)(16 * width * height * depth) : 0;
    driver.TexSubImage3D(target, level, x, y, z, width, height, depth, format, type, texels);
}

/* WebGL 2 cannot map a buffer, so a call that did would crash here. */
static void wrap_driver(void)
{
    GladGLContext *gl = &weft_renderer_of(engine)->device->gl;
    driver = *gl;
    gl->BufferSubData = write_buffer;
    gl->BufferData = allocate_buffer;
    gl->TexSubImage3D = write_layers;
    gl->MapBufferRange = NULL;
}

static weft_rect pixel_area(int index)
{
    int row = index / 64;
    return (weft_rect){(float)(index % 64), (float)row, 1, 1};
}

static weft_quad_buffer red_buffer(void)
{
    static weft_quad quads[QUADS];
    for (int i = 0; i < QUADS; i++)
        quads[i] = weft_quad_of_rect(pixel_area(i), RED);
    weft_quad_buffer buffer = weft_quad_buffer_create(engine);
    assert_true(weft_quad_buffer_insert(buffer, 0, quads, QUADS));
    return buffer;
}

static void paint_quad(weft_quad_buffer buffer, int index, weft_color color)
{
    weft_quad quad = weft_quad_of_rect(pixel_area(index), color);
    assert_true(weft_quad_buffer_set(buffer, (size_t)index, &quad, 1));
}

static bool draw_buffer(weft_quad_buffer buffer)
{
    bytes_given = 0;
    assert_true(weft_renderer_begin(engine, NULL) &&
                weft_draw_quad_range(engine, &(weft_quad_range_desc){.buffer = buffer}));
    return weft_renderer_end(engine);
}

TEST(changing_one_quad_of_a_buffer_gives_the_driver_that_quad_alone)
{
    wrap_driver();
    weft_quad_buffer buffer = red_buffer();
    assert_true(draw_buffer(buffer));
    assert_int_equal(weft_renderer_stats(engine)->uploaded_bytes, 128 * QUADS);
    for (int frame = 0; frame < 5; frame++) {
        paint_quad(buffer, 130, frame % 2 ? BLUE : GREEN);
        assert_true(draw_buffer(buffer));
        assert_in_range(bytes_given, 16, 128);
        assert_int_equal(weft_renderer_stats(engine)->uploaded_bytes, bytes_given);
        assert_pixel(picture(), 2, 2, frame % 2 ? BLUE : GREEN);
        assert_pixel(picture(), 3, 2, RED);
    }
}

TEST(tinting_sprites_gives_the_driver_one_cell_each)
{
    static weft_node sprites[QUADS];
    wrap_driver();
    for (int i = 0; i < QUADS; i++)
        sprites[i] = add_rect(root, pixel_area(i), RED);
    draw();
    static const int changed[] = {0, 63, 64, QUADS - 1};
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        weft_node_set_color(sprites[changed[i]], GREEN);
    bytes_given = 0;
    assert_int_equal(draw()->uploaded_bytes, 4 * 16);
    assert_int_equal(bytes_given, 4 * 16);
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        assert_pixel(picture(), changed[i] % 64, changed[i] / 64, GREEN);
    assert_law_holds();
}

TEST(scattered_changes_are_sent_together_and_counted_as_they_were_sent)
{
    static weft_node sprites[QUADS];
    wrap_driver();
    for (int i = 0; i < QUADS; i++)
        sprites[i] = add_rect(root, pixel_area(i), i % 41 ? RED : GREEN);
    draw();
    for (int i = 0; i < QUADS; i += 41)
        weft_node_set_position(sprites[i], (weft_vec2){pixel_area(i).x, 100});
    draw();
    for (int i = 0; i < QUADS; i += 41)
        assert_pixel(picture(), i % 64, i / 64, CLEAR);
    for (int i = 1; i < QUADS; i += 41)
        weft_node_set_color(sprites[i], BLUE);
    bytes_given = 0;
    assert_in_range(draw()->uploaded_bytes, 100 * 20, 150 * 20);
    assert_int_equal(weft_renderer_stats(engine)->uploaded_bytes, bytes_given);
    for (int i = 1; i < QUADS; i += 41)
        assert_pixel(picture(), i % 64, i / 64, BLUE);
}

static int draws_made, draws_before_mipmaps;

static void GLAD_API_PTR draw_elements(GLenum mode, GLsizei count, GLenum type, const void *offset)
{
    draws_made++;
    driver.DrawElements(mode, count, type, offset);
}

static void GLAD_API_PTR generate_mipmap(GLenum target)
{
    draws_before_mipmaps = draws_made;
    driver.GenerateMipmap(target);
}

/* Generating them makes softpipe round what has been blended so far. */
TEST(mipmaps_are_generated_before_the_first_draw)
{
    const weft_color texels[] = {RED, BLUE, BLUE, RED};
    wrap_driver();
    weft_renderer_of(engine)->device->gl.DrawElements = draw_elements;
    weft_renderer_of(engine)->device->gl.GenerateMipmap = generate_mipmap;
    weft_renderer_set_batching(engine, WEFT_BATCHING_PLAIN);
    weft_texture texture = weft_texture_create(
        engine, &(weft_texture_desc){.width = 2, .height = 2, .wrap = WEFT_WRAP_REPEAT});
    add_rect(root, (weft_rect){0, 0, 8, 8}, GREEN);
    weft_node_set_scale(add_sprite(root, texture, 0, 0), (weft_vec2){0.5f, 0.5f});
    for (int frame = 0; frame < 2; frame++) {
        draws_made = 0;
        draws_before_mipmaps = -1;
        draw();
        assert_int_equal(draws_before_mipmaps, 0);
        assert_pixel_near(picture(), 0, 0, frame ? rgba(128, 0, 128, 255) : GREEN);
        assert_true(weft_texture_update(texture, &(weft_texture_update_desc){.pixels = texels}));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(changing_one_quad_of_a_buffer_gives_the_driver_that_quad_alone),
        ENGINE_TEST(tinting_sprites_gives_the_driver_one_cell_each),
        ENGINE_TEST(scattered_changes_are_sent_together_and_counted_as_they_were_sent),
        ENGINE_TEST(mipmaps_are_generated_before_the_first_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

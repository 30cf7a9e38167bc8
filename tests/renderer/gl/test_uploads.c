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
static int losses_to_come;

static void *GLAD_API_PTR map_range(GLenum target, GLintptr offset, GLsizeiptr size,
                                    GLbitfield access)
{
    if (access & GL_MAP_WRITE_BIT && !(access & GL_MAP_FLUSH_EXPLICIT_BIT))
        bytes_given += (size_t)size;
    return driver.MapBufferRange(target, offset, size, access);
}

static void GLAD_API_PTR flush_range(GLenum target, GLintptr offset, GLsizeiptr size)
{
    bytes_given += (size_t)size;
    driver.FlushMappedBufferRange(target, offset, size);
}

/* A loss zeroes the whole buffer. */
static GLboolean GLAD_API_PTR unmap(GLenum target)
{
    GLboolean intact = driver.UnmapBuffer(target);
    if (!losses_to_come)
        return intact;
    losses_to_come--;
    GLint size = 0;
    driver.GetBufferParameteriv(target, GL_BUFFER_SIZE, &size);
    memset(driver.MapBufferRange(target, 0, size, GL_MAP_WRITE_BIT), 0, (size_t)size);
    driver.UnmapBuffer(target);
    return GL_FALSE;
}

static void wrap_driver(void)
{
    GladGLContext *gl = &weft_renderer_of(engine)->device->gl;
    driver = *gl;
    gl->MapBufferRange = map_range;
    gl->FlushMappedBufferRange = flush_range;
    gl->UnmapBuffer = unmap;
    losses_to_come = 0;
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

TEST(changing_one_quad_of_a_buffer_gives_the_driver_96_bytes)
{
    wrap_driver();
    weft_quad_buffer buffer = red_buffer();
    assert_true(draw_buffer(buffer));
    assert_int_equal(bytes_given, 96 * QUADS);
    for (int frame = 0; frame < 5; frame++) {
        paint_quad(buffer, 130, frame % 2 ? BLUE : GREEN);
        assert_true(draw_buffer(buffer));
        assert_int_equal(bytes_given, 96);
        assert_int_equal(weft_renderer_stats(engine)->uploaded_bytes, 96);
        assert_pixel(picture(), 2, 2, frame % 2 ? BLUE : GREEN);
        assert_pixel(picture(), 3, 2, RED);
    }
}

TEST(changing_retained_sprites_gives_the_driver_their_quads_alone)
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
    assert_int_equal(draw()->uploaded_bytes, 4 * 96);
    assert_int_equal(bytes_given, 4 * 96);
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        assert_pixel(picture(), changed[i] % 64, changed[i] / 64, GREEN);
    assert_law_holds();
}

TEST(a_quad_buffer_that_the_driver_loses_is_uploaded_again)
{
    wrap_driver();
    weft_quad_buffer buffer = red_buffer();
    for (int frame = 0; frame < 2; frame++) {
        paint_quad(buffer, frame, GREEN);
        losses_to_come = 1;
        assert_true(draw_buffer(buffer));
        assert_pixel(picture(), frame, 0, GREEN);
        assert_pixel(picture(), 63, 63, RED);
    }
    paint_quad(buffer, 2, GREEN);
    losses_to_come = 100;
    assert_fails(draw_buffer(buffer), WEFT_ERROR_PLATFORM, "lost a buffer");
    losses_to_come = 0;
    assert_true(draw_buffer(buffer));
    assert_pixel(picture(), 2, 0, GREEN);
}

TEST(vertices_and_indices_that_the_driver_loses_are_uploaded_again)
{
    wrap_driver();
    weft_node sprite = add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    weft_shape_create(
        root, &(weft_shape_desc){.figure = WEFT_FIGURE_CIRCLE, .radius = 8, .position = {32, 32}});
    for (int frame = 0; frame < 2; frame++) {
        losses_to_come = 2;
        weft_node_set_color(sprite, frame ? BLUE : GREEN);
        draw();
        assert_int_equal(losses_to_come, 0);
        assert_pixel(picture(), 4, 4, frame ? BLUE : GREEN);
        assert_pixel(picture(), 32, 32, WHITE);
    }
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
    weft_texture texture =
        weft_texture_create(engine, &(weft_texture_desc){.width = 2, .height = 2, .mipmaps = true});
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
        ENGINE_TEST(changing_one_quad_of_a_buffer_gives_the_driver_96_bytes),
        ENGINE_TEST(changing_retained_sprites_gives_the_driver_their_quads_alone),
        ENGINE_TEST(a_quad_buffer_that_the_driver_loses_is_uploaded_again),
        ENGINE_TEST(vertices_and_indices_that_the_driver_loses_are_uploaded_again),
        ENGINE_TEST(mipmaps_are_generated_before_the_first_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Weft inside a window and a GL context that the program owns. With WEFT_TEST_WINDOW set the window
 * is a real one. */
#include "gl_loader.h"
#include "support.h"

static GladGLContext gl;
static SDL_Window *window;
static SDL_GLContext context;

static void open_host_with(int desktop_profile)
{
    if (!getenv("WEFT_TEST_WINDOW") && strcmp(SDL_GetPlatform(), "Windows") != 0)
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        testing_gles() ? SDL_GL_CONTEXT_PROFILE_ES : desktop_profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, testing_gles() ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    window = SDL_CreateWindow("host", 0, 0, 64, 64, SDL_WINDOW_OPENGL);
    context = SDL_GL_CreateContext(window);
    assert_true(context &&
                (testing_gles() ? gladLoadGLES2Context : gladLoadGLContext)(&gl, load_gl_function));
}

static void open_host(void)
{
    open_host_with(SDL_GL_CONTEXT_PROFILE_CORE);
}

static void borrow(GLuint framebuffer)
{
    engine = weft_engine_create(&(weft_engine_desc){
        .width = 64, .height = 64, .gl_loader = SDL_GL_GetProcAddress, .framebuffer = framebuffer});
    root = weft_scene_root(engine);
}

static void close_host(void)
{
    forget_picture();
    assert_true(weft_engine_destroy(engine));
    assert_int_equal(gl.GetError(), GL_NO_ERROR);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
}

/* The host clears to blue, and leaves state that would spoil Weft's frame unless it is reset. */
static void draw_as_host(void)
{
    gl.Disable(GL_SCISSOR_TEST);
    gl.ColorMask(1, 1, 1, 1);
    gl.ClearColor(0, 0, 1, 1);
    gl.Clear(GL_COLOR_BUFFER_BIT);
    gl.Enable(GL_SCISSOR_TEST);
    gl.Scissor(0, 0, 1, 1);
    gl.Enable(GL_CULL_FACE);
    gl.CullFace(GL_FRONT_AND_BACK);
    gl.Enable(GL_DEPTH_TEST);
    gl.DepthFunc(GL_NEVER);
    gl.ColorMask(0, 0, 0, 0);
    gl.BlendEquation(GL_MIN);
    gl.Viewport(0, 0, 2, 2);
    gl.ActiveTexture(GL_TEXTURE3);
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 1);
    gl.PixelStorei(GL_UNPACK_SKIP_ROWS, 1);
}

static weft_color host_pixel(int x, int y)
{
    weft_color pixel;
    gl.ReadPixels(x, 63 - y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    return pixel;
}

static void assert_weft_draws_over_host(void)
{
    weft_scene_set_clear(engine, false);
    for (int frame = 0; frame < 3; frame++) {
        draw_as_host();
        add_sprite(root, solid_texture(RED, 8), 8 * (float)frame, 0);
        draw();
        weft_color covered = host_pixel(8 * frame + 1, 1), bare = host_pixel(1, 62);
        assert_memory_equal(&covered, &RED, sizeof covered);
        assert_memory_equal(&bare, &BLUE, sizeof bare);
        assert_pixel(picture(), 1, 1, RED);
    }
    static const GLenum released[] = {GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING,
                                      GL_SAMPLER_BINDING};
    for (size_t i = 0; i < COUNT_OF(released); i++) {
        GLint bound = -1;
        gl.GetIntegerv(released[i], &bound);
        assert_int_equal(bound, 0);
    }
}

TEST(draws_over_the_hosts_window_whatever_state_it_left)
{
    open_host();
    borrow(0);
    assert_weft_draws_over_host();
    close_host();
}

static void borrow_framebuffer(GLenum format, GLsizei samples)
{
    GLuint storage, framebuffer;
    gl.GenRenderbuffers(1, &storage);
    gl.BindRenderbuffer(GL_RENDERBUFFER, storage);
    gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, 64, 64);
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
    borrow(framebuffer);
}

TEST(draws_into_the_hosts_framebuffer)
{
    open_host();
    borrow_framebuffer(GL_RGBA8, 0);
    assert_weft_draws_over_host();
    close_host();
}

TEST(a_multisampled_framebuffer_does_not_read_back_as_blank)
{
    open_host();
    borrow_framebuffer(GL_RGBA8, 4);
    draw();
    assert_fails(weft_renderer_read_pixels(engine).pixels, WEFT_ERROR_PLATFORM, "multisampled");
    close_host();
}

TEST(a_transition_keeps_the_colours_of_an_srgb_framebuffer)
{
    open_host();
    borrow_framebuffer(GL_SRGB8_ALPHA8, 0);
    weft_scene_set_background(engine, rgba(128, 128, 128, 255));
    draw();
    weft_color before = host_pixel(1, 1);
    if (!testing_gles())
        gl.Enable(GL_FRAMEBUFFER_SRGB);
    weft_scene_set_background(engine, BLACK);
    assert_true(weft_stage_push(engine, &(weft_stage_desc){.transition = WEFT_TRANSITION_FADE}).id);
    draw();
    assert_pixel_near(picture(), 1, 1, before);
    close_host();
}

/* An alpha test would drop additive sprites only where they share a draw with normal ones. */
TEST(the_fixed_functions_of_an_old_host_are_switched_off)
{
    enum {
        ALPHA_TEST = 0x0BC0,
        POLYGON_STIPPLE = 0x0B42
    };
    static const GLenum unwanted[] = {
        ALPHA_TEST,        POLYGON_STIPPLE, GL_POLYGON_SMOOTH,     GL_CLIP_DISTANCE0,
        GL_CLIP_DISTANCE7, GL_SAMPLE_MASK,  GL_SAMPLE_ALPHA_TO_ONE};
    if (testing_gles())
        return; /* GLES has no fixed-function state */
    open_host_with(SDL_GL_CONTEXT_PROFILE_COMPATIBILITY);
    borrow(0);
    ((void (*)(GLenum, GLfloat))load_gl_function("glAlphaFunc"))(GL_GREATER, 0);
    for (size_t i = 0; i < COUNT_OF(unwanted); i++)
        gl.Enable(unwanted[i]);
    weft_scene_set_background(engine, BLACK);
    weft_node_set_blend(add_rect(root, (weft_rect){0, 0, 8, 8}, RED), WEFT_BLEND_ADD);
    assert_law_holds();
    assert_pixel(picture(), 4, 4, RED);
    for (size_t i = 0; i < COUNT_OF(unwanted); i++)
        assert_false(gl.IsEnabled(unwanted[i]));
    close_host();
}

/* Drawn straight into a window, llvmpipe has a shortcut for lone quads that rounds differently. */
TEST(the_law_holds_in_the_hosts_window)
{
    open_host();
    borrow(0);
    weft_scene_set_background(engine, BLACK);
    weft_texture texture = weft_texture_create(
        engine, &(weft_texture_desc){.path = source_path("demos/assets/bunny.png")});
    for (int i = 0; i < 6; i++)
        weft_node_set_scale(add_sprite(root, texture, 6.3f * (float)i, 4.7f * (float)i),
                            (weft_vec2){1.37f, 1.37f});
    assert_law_holds();
    close_host();
}

TEST(a_new_context_of_the_hosts_draws_the_same_image)
{
    open_host();
    borrow(0);
    add_sprite(root, solid_texture(GREEN, 8), 0, 0);
    draw();
    SDL_GL_DeleteContext(context);
    context = SDL_GL_CreateContext(window);
    GLuint own;
    gl.GenTextures(1, &own); /* probably reuses the name of one of Weft's old textures */
    gl.BindTexture(GL_TEXTURE_2D, own);
    assert_true(weft_renderer_restore(engine));
    draw();
    assert_pixel(picture(), 4, 4, GREEN);
    assert_true(gl.IsTexture(own));
    close_host();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(a_new_context_of_the_hosts_draws_the_same_image),
        PLAIN_TEST(draws_over_the_hosts_window_whatever_state_it_left),
        PLAIN_TEST(draws_into_the_hosts_framebuffer),
        PLAIN_TEST(a_multisampled_framebuffer_does_not_read_back_as_blank),
        PLAIN_TEST(a_transition_keeps_the_colours_of_an_srgb_framebuffer),
        PLAIN_TEST(the_fixed_functions_of_an_old_host_are_switched_off),
        PLAIN_TEST(the_law_holds_in_the_hosts_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

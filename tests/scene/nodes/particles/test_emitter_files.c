/* Emitters from .plist and .pex files: our own, and the corpus's. */
#include "centroid.h"

/* Two texels square: red and green over blue and half-transparent white. */
#define TIFF_DATA                                                                                  \
    "SUkqABgAAAD/AAD/AP8A/wAA//////"                                                               \
    "+ACgAAAQMAAQAAAAIAAAABAQMAAQAAAAIAAAACAQMAAQAAAAgAAAADAQMAAQAAAAEAAAAGAQMAAQAAAAIAAAARAQQAAQ" \
    "AAAAgAAAAVAQMAAQAAAAQAAAAWAQMAAQAAAAIAAAAXAQQAAQAAABAAAABSAQMAAQAAAAIAAAAAAAAA"

static weft_node emitter;

static bool start(const char *path, weft_particles_desc desc)
{
    if (weft_node_exists(emitter))
        weft_node_destroy(emitter);
    desc.file = path;
    desc.position = (weft_vec2){32, 32};
    desc.seed = 3;
    emitter = weft_particles_create(root, &desc);
    return emitter.id != 0;
}

/* One white particle of size 8 that lives for 2 seconds, unless `settings` says otherwise. */
static bool start_pex(const char *settings)
{
    static int files;
    char path[32], text[2048];
    (void)snprintf(path, sizeof path, "%d.pex", files++);
    (void)snprintf(text, sizeof text,
                   "<particleEmitterConfig><maxParticles value='1'/><particleLifeSpan value='2'/>"
                   "<startParticleSize value='8'/><finishParticleSize value='-1'/>"
                   "<startColor red='1' green='1' blue='1' alpha='1'/>"
                   "<finishColor red='1' green='1' blue='1' alpha='1'/>%s</particleEmitterConfig>",
                   settings);
    mount_text(path, text);
    return start(path,
                 (weft_particles_desc){.filter = WEFT_FILTER_NEAREST, .burst = 1, .stopped = true});
}

TEST(y_runs_up_only_where_the_file_says_so)
{
    assert_true(start_pex("<angle value='90'/><speed value='20'/><gravity x='8' y='4'/>"));
    run_for(1, 1);
    assert_centroid(36, 54);
    assert_true(start_pex(
        "<yCoordFlipped value='1'/><angle value='90'/><speed value='20'/><gravity x='8' y='4'/>"));
    run_for(1, 1);
    assert_centroid(36, 10);
}

TEST(a_radius_emitter_starts_at_the_maximum_and_opposite_its_angle)
{
    assert_true(
        start_pex("<yCoordFlipped value='1'/><emitterType value='1'/><maxRadius value='24'/>"
                  "<minRadius value='8'/><rotatePerSecond value='90'/>"));
    draw();
    assert_centroid(8, 32);
    run_for(1, 1);
    assert_centroid(32, 48);
}

TEST(an_embedded_tiff_is_upright_and_yields_to_a_named_image)
{
    assert_true(start_pex("<texture name='dot.png' data='" TIFF_DATA "'/>"));
    draw();
    assert_pixel(picture(), 29, 29, RED);
    assert_pixel(picture(), 34, 29, GREEN);
    assert_pixel(picture(), 29, 34, BLUE);
    assert_pixel(picture(), 34, 34, rgba(255, 255, 255, 128));
    mount_image("dot.png", (weft_image){1, 1, &GREEN});
    assert_true(start_pex("<texture name='C:\\art\\dot.png' data='" TIFF_DATA "'/>"));
    draw();
    assert_pixel(picture(), 29, 29, GREEN);
}

TEST(blend_factors_give_what_gl_would_on_an_opaque_screen)
{
    static const struct {
        int source, destination, expected;
    } blends[] = {{770, 771, 80 + 50},  {1, 771, 80 + 50},    {770, 1, 80 + 100},
                  {770, 772, 80 + 100}, {772, 771, 160 + 50}, {1, 0, 160}};
    mount_image("white.png", (weft_image){1, 1, &WHITE});
    assert_true(weft_scene_set_background(engine, rgba(100, 0, 0, 255)));
    for (size_t i = 0; i < COUNT_OF(blends); i++) {
        char text[256];
        (void)snprintf(
            text, sizeof text,
            "<texture name='white.png'/><startColor red='0.627' green='0' blue='0' alpha='0.5'/>"
            "<blendFuncSource value='%d'/><blendFuncDestination value='%d'/>",
            blends[i].source, blends[i].destination);
        assert_true(start_pex(text));
        draw();
        assert_pixel_near(picture(), 32, 32, rgba(blends[i].expected, 0, 0, 255));
    }
}

static void assert_alike(const char *first_path, const char *second_path)
{
    assert_true(start(first_path, (weft_particles_desc){.prewarm = 0.6f}));
    draw();
    weft_image first = copy_frame();
    assert_true(start(second_path, (weft_particles_desc){.prewarm = 0.6f}));
    draw();
    assert_true(find_centroid().y < 30);
    assert_in_range(image_difference(first, picture()), 0, 2);
    weft_image_destroy(first);
}

TEST(a_plist_and_a_pex_of_one_emitter_give_one_image)
{
    assert_alike(source_path("tests/scene/nodes/particles/assets/fountain.plist"),
                 source_path("tests/scene/nodes/particles/assets/fountain.pex"));
    assert_in_range(weft_particles_count(emitter), 23, 24);
}

TEST(a_file_is_read_once_and_its_emitters_share_a_texture)
{
    const char *path = source_path("tests/scene/nodes/particles/assets/fountain.plist");
    assert_true(start(path, (weft_particles_desc){0}));
    weft_node other = weft_particles_create(root, &(weft_particles_desc){.file = path});
    assert_int_equal(weft_node_material(other).texture.id, weft_node_material(emitter).texture.id);
    assert_int_equal(weft_node_material(other).blend, WEFT_BLEND_ADD);
}

TEST(a_scene_file_keeps_the_emitters_blend)
{
    mount_text("a.pex", "<particleEmitterConfig><maxParticles value='1'/><blendFuncDestination "
                        "value='1'/></particleEmitterConfig>");
    mount_text("a.json",
               "{\"weft\": 1, \"nodes\": [{\"type\": \"particles\", \"file\": \"a.pex\"}]}");
    assert_true(weft_scene_load(engine, "a.json"));
    assert_int_equal(weft_node_material(weft_node_first_child(root)).blend, WEFT_BLEND_ADD);
}

TEST(a_broken_file_is_refused_with_its_place)
{
    assert_fails(start_pex("<speed value='1,5'/>"), WEFT_ERROR_FORMAT, "speed.value");
    assert_fails(start_pex("<maxParticles value='4e9'/>"), WEFT_ERROR_LIMIT, "maxParticles");
    assert_fails(start_pex("<emitterType value='2'/>"), WEFT_ERROR_FORMAT, "emitterType");
    assert_fails(start_pex("<blendFuncSource value='5'/>"), WEFT_ERROR_FORMAT, "blend factor 5");
    assert_fails(start_pex("<texture name='gone.png'/>"), WEFT_ERROR_NOT_FOUND, "gone.png");
    assert_fails(start_pex("<texture data='H4sIAAAAAAAA'/>"), WEFT_ERROR_FORMAT, "embedded image");
    mount_text("sheet.xml", "<TextureAtlas/>");
    assert_fails(start("sheet.xml", (weft_particles_desc){0}), WEFT_ERROR_UNSUPPORTED,
                 "not an emitter");
    for (int length = 4; length < (int)strlen(TIFF_DATA) - 12; length += 4) {
        char text[512];
        (void)snprintf(text, sizeof text, "<texture data='%.*s'/>", length, TIFF_DATA);
        assert_fails(start_pex(text), WEFT_ERROR_FORMAT, "TIFF");
    }
}

TEST(the_corpus_butterflies_rise_alike_flipped_or_not)
{
    assert_true(weft_camera_set_zoom(weft_scene_camera(engine), 0.2f));
    assert_alike(corpus_path("particles/cocos/ButterFly.plist"),
                 corpus_path("particles/cocos/ButterFlyYFlipped.plist"));
}

TEST(every_corpus_emitter_shows_in_its_preview)
{
    static const struct {
        const char *name;
        bool rises;
    } files[] = {{"cocos/BoilingFoam.plist", true},
                 {"cocos/ButterFly.plist", true},
                 {"cocos/ButterFlyYFlipped.plist", true},
                 {"cocos/ExplodingRing.plist", false},
                 {"cocos/Flower.plist", false},
                 {"cocos/Galaxy.plist", false},
                 {"cocos/Phoenix.plist", false},
                 {"cocos/SmallSun.plist", false},
                 {"cocos/Spiral.plist", false},
                 {"cocos/SpookyPeas.plist", false},
                 {"cocos/TestPremultipliedAlpha.plist", false},
                 {"cocos/Upsidedown.plist", false},
                 {"cocos/lines.plist", true},
                 {"embedded-tiff/LavaFlow.plist", false},
                 {"embedded-tiff/SpookyPeas.plist", false},
                 {"pex-starling/fire.pex", true},
                 {"pex-starling/jellyfish.pex", true},
                 {"pex-starling/sun.pex", false},
                 {"pex-designer/Blue Flame.pex", true},
                 {"pex-designer/Shooting Fireball.pex", true},
                 {"pex-designer/Winner Stars.pex", false}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char path[128];
        (void)snprintf(path, sizeof path, "particles/%s", files[i].name);
        assert_true(weft_scene_load(engine, corpus_path(path)));
        run_for(0.2f, 1);
        weft_image image = picture();
        int above = 0, below = 0;
        for (int j = 0; j < image.width * image.height; j++) {
            assert_int_equal(image.pixels[j].a, 255);
            bool is_lit = image.pixels[j].r + image.pixels[j].g + image.pixels[j].b > 80;
            *(j < image.width * image.height / 2 ? &above : &below) += is_lit;
        }
        if (above + below < 500 || (above > 2 * below) != files[i].rises)
            fail_msg("%s lights %d pixels above its origin and %d below", path, above, below);
        weft_node_destroy(weft_node_first_child(root));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(y_runs_up_only_where_the_file_says_so),
        ENGINE_TEST(a_radius_emitter_starts_at_the_maximum_and_opposite_its_angle),
        ENGINE_TEST(an_embedded_tiff_is_upright_and_yields_to_a_named_image),
        ENGINE_TEST(blend_factors_give_what_gl_would_on_an_opaque_screen),
        ENGINE_TEST(a_plist_and_a_pex_of_one_emitter_give_one_image),
        ENGINE_TEST(a_file_is_read_once_and_its_emitters_share_a_texture),
        ENGINE_TEST(a_scene_file_keeps_the_emitters_blend),
        ENGINE_TEST(a_broken_file_is_refused_with_its_place),
        ENGINE_TEST(the_corpus_butterflies_rise_alike_flipped_or_not),
        ENGINE_TEST(every_corpus_emitter_shows_in_its_preview),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A Weft without TIFF, WebP and Zstandard: this program links the files that take their place. */
#include "support.h"

#include <weft/particles.h>
#include <weft/tilemap.h>

static weft_node load_map(const char *compression, const char *data)
{
    char text[512];
    (void)snprintf(text, sizeof text,
                   "<map width='2' height='2' tilewidth='1' tileheight='1'>"
                   "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='t.png'/>"
                   "</tileset><layer width='2' height='2'>"
                   "<data encoding='base64' compression='%s'>%s</data></layer></map>",
                   compression, data);
    mount_text("map.tmx", text);
    return weft_tilemap_create(root, &(weft_tilemap_desc){.file = "map.tmx"});
}

TEST(a_zstandard_map_names_the_option_and_a_zlib_one_loads)
{
    mount_image("t.png", (weft_image){2, 2, (weft_color[]){RED, GREEN, BLUE, WHITE}});
    assert_fails(load_map("zstd", "KLUv/SAQgQAAAQAAAAAAAAADAACABAAAAA==").id,
                 WEFT_ERROR_UNSUPPORTED, "-Dzstd=enabled");
    assert_true(load_map("zlib", "eJxjZIAAZgaGBhYgDQACyACJ").id);
}

TEST(an_embedded_tiff_names_the_option)
{
    const char *file = source_path("tests/scene/nodes/particles/assets/fountain.pex");
    assert_fails(weft_particles_create(root, &(weft_particles_desc){.file = file}).id,
                 WEFT_ERROR_UNSUPPORTED, "-Dtiff=enabled");
}

TEST(a_webp_names_the_option)
{
    assert_fails(weft_image_load(source_path("tests/faults/assets/dot.webp")).pixels,
                 WEFT_ERROR_UNSUPPORTED, "-Dwebp=enabled");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_zstandard_map_names_the_option_and_a_zlib_one_loads),
        ENGINE_TEST(an_embedded_tiff_names_the_option),
        ENGINE_TEST(a_webp_names_the_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Other people's maps, against Tiled's own renders of them. */
#include "support.h"

#include <weft/tilemap.h>

/* How far from Tiled a map may be. Any that is not listed must be exact. */
typedef struct allowance {
    const char *image; /* a part of its path */
    int levels;        /* in any channel, once premultiplied */
    double outside;    /* the fraction of pixels that may differ by more */
} allowance;

static const allowance allowances[] = {
    /* Objects that are rotated, scaled or between pixels. */
    {".objects.png", 2, 0.003},

    /* Texels with soft edges: Qt rounds a blend, and alpha on saving, in its own way. */
    {"grass_and_water", 2, 0},
    {"flame/iso_staggered", 1, 0},
    {"_hex_", 1, 0},
    {"cocos/test-staggered", 1, 0},
    /* Translucent or tinted layers. */
    {"orthogonal-complex", 1, 0},
    {"libtmx/", 2, 0},
    {"flame/test_shifted", 2, 0},
    {"flame/map.", 2, 0},
    {"iso-test-zorder", 1, 0},
    {"sandbox2", 2, 0},
    {"excalibur/example/isometric", 2, 0.003},
    /* Rotated or scaled images, where a pixel on the edge between two texels may take either. */
    {"hexagonal_tile_60x60x30", 1, 0.0001},
    {"sticker-knight", 2, 0.001},
    {"map2_level_1", 2, 0.02},
};

static allowance allowance_for(const char *image)
{
    for (size_t i = 0; i < COUNT_OF(allowances); i++) {
        if (strstr(image, allowances[i].image))
            return allowances[i];
    }
    return (allowance){image, 0, 0};
}

static void hide_layer(weft_node parent, const char *name)
{
    for (weft_node n = weft_node_first_child(parent); n.id; n = weft_node_next_sibling(n)) {
        if (strcmp(weft_node_name(n), name) == 0)
            assert_true(weft_node_set_visible(n, false));
        hide_layer(n, name);
    }
}

/* Does what these flags of tmxrasterizer's do. */
static void apply_flags(weft_node map, const char *flags)
{
    const char *advance = strstr(flags, "--advance-animations"), *scale = strstr(flags, "--scale");
    for (const char *flag = flags; (flag = strstr(flag, "--hide-layer "));) {
        char name[64];
        flag += strlen("--hide-layer ");
        assert_int_equal(sscanf(flag, *flag == '"' ? "\"%63[^\"]" : "%63s", name), 1);
        hide_layer(map, name);
    }
    if (advance)
        assert_true(weft_director_update(engine, strtof(strchr(advance, ' '), NULL) / 1000));
    if (scale) {
        float factor = strtof(strchr(scale, ' '), NULL);
        weft_vec2 size = weft_tilemap_details(map)->size;
        assert_true(weft_node_set_scale(map, (weft_vec2){factor, factor}));
        assert_true(weft_engine_resize(engine, (int)(size.x * factor), (int)(size.y * factor)));
    }
}

static double fraction_outside(weft_image actual, weft_image expected, int levels)
{
    size_t count = (size_t)actual.width * (size_t)actual.height, outside = 0;
    if (actual.width != expected.width || actual.height != expected.height)
        return 1;
    for (size_t i = 0; i < count; i++) {
        if (memcmp(&actual.pixels[i], &expected.pixels[i], sizeof(weft_color)) != 0)
            outside += image_difference((weft_image){1, 1, &actual.pixels[i]},
                                        (weft_image){1, 1, &expected.pixels[i]}) > levels;
    }
    return (double)outside / (double)count;
}

/* The editor paints its shapes and texts, and a pin over each point. Their bounds are left out. */
static void mask_outlines(weft_node map, weft_image actual, weft_image expected)
{
    const weft_map_object *object;
    assert_true(actual.width == expected.width && actual.height == expected.height);
    for (size_t i = 0; (object = weft_tilemap_object_at(map, i)); i++) {
        if (object->shape == WEFT_OBJECT_TILE || !object->visible)
            continue;
        const weft_rect b = object->bounds;
        const weft_vec2 at = weft_node_to_world(object->layer, (weft_vec2){b.x, b.y});
        const float side = b.width > 0 ? 6 : 12, above = b.width > 0 ? 6 : 32;
        for (int y = (int)fmaxf(at.y - above, 0);
             y < actual.height && (float)y < at.y + b.height + side; y++) {
            for (int x = (int)fmaxf(at.x - side, 0);
                 x < actual.width && (float)x < at.x + b.width + side; x++)
                expected.pixels[y * actual.width + x] = actual.pixels[y * actual.width + x];
        }
    }
}

static bool matches(const char *path, const char *image, const char *flags)
{
    assert_true(weft_scene_load(engine, corpus_path(path)));
    weft_node map = weft_node_first_child(root);
    apply_flags(map, flags);
    draw();
    weft_image actual = picture(), expected = weft_image_load(corpus_path(image));
    if (strstr(image, ".objects.png"))
        mask_outlines(map, actual, expected);
    allowance allowed = allowance_for(image);
    double outside = fraction_outside(actual, expected, allowed.levels);
    if (outside > allowed.outside)
        print_error("%s: %.4f%% of the pixels are over %d levels from %s\n", path, 100 * outside,
                    allowed.levels, image);
    weft_image_destroy(expected);
    assert_true(weft_node_destroy(map));
    return outside <= allowed.outside;
}

TEST(every_map_matches_the_render_that_tiled_made)
{
    size_t size;
    char *table = read_whole_file(corpus_path("maps/expected.tsv"), &size);
    int compared = 0, wrong = 0;
    for (char *line = strchr(table, '\n'); line && line[1]; line = strchr(line + 1, '\n')) {
        char map[200], image[200], flags[200];
        assert_int_equal(
            sscanf(line + 1, "%199[^\t]\t%199[^\t]\t%*s\t%199[^\t]", map, image, flags), 3);

        wrong += !matches(map, image, flags);
        compared++;
    }
    free(table);
    assert_int_equal(wrong, 0);
    assert_true(compared >= 66);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(every_map_matches_the_render_that_tiled_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

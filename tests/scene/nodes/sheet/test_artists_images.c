/* Real Aseprite files and images, against their editors' own exports. */
#include "engine/io/aseprite.h"
#include "support.h"

#include <weft/sheet.h>

static weft_sheet load(const char *path, const char *const *layers)
{
    return weft_sheet_create(
        engine, &(weft_sheet_desc){path, .filter = WEFT_FILTER_NEAREST, .layers = layers});
}

static int number_after(const char *text, const char *word)
{
    return strstr(text, word) ? (int)strtol(strstr(text, word) + strlen(word), NULL, 10) : 0;
}

static weft_image load_reference(const expected_row *row, weft_vec2 size)
{
    if (!strstr(row->reference, ".rgba"))
        return weft_image_load(artists_path(row->reference));
    size_t bytes;
    char *raw = read_whole_file(artists_path(row->reference), &bytes);
    weft_image image = weft_image_allocate((int)size.x, (int)size.y);
    assert_int_equal(bytes, weft_image_area(image) * sizeof *image.pixels);
    memcpy(image.pixels, raw, bytes);
    free(raw);
    return image;
}

/* Draws the frames from `first` on from left to right, as many as fill the reference. */
static bool frames_match(weft_sheet sheet, size_t first, const expected_row *row, int tolerance)
{
    const weft_vec2 size = weft_frame_size(weft_sheet_frame_at(sheet, first));
    const weft_image reference = load_reference(row, size);
    const char *crop = strstr(row->which, "cropped");
    const weft_vec2 at = {crop ? (float)-number_after(crop, "at ") : 0,
                          crop ? (float)-number_after(crop, ",") : 0};
    for (int i = 0; i == 0 || (i + 1) * (int)size.x <= reference.width; i++) {
        const weft_sprite_desc desc = {.position = {at.x + (float)i * size.x, at.y},
                                       .frame = weft_sheet_frame_at(sheet, first + (size_t)i)};
        weft_sprite_set_anchor(weft_sprite_create(root, &desc), (weft_vec2){0});
    }
    const int difference = image_difference(
        picture_of_size((weft_vec2){(float)reference.width, (float)reference.height}), reference);
    weft_image_destroy(reference);
    return difference <= tolerance;
}

/* The names of the frames that an animation shows, every 10 ms for 4 s, as numbers of its sheet. */
static void record(weft_sheet sheet, const char *name, size_t shown[400])
{
    weft_node sprite =
        weft_sprite_create(root, &(weft_sprite_desc){.frame = weft_sheet_frame_at(sheet, 0)});
    assert_true(weft_sprite_play(sprite, &(weft_animation_desc){sheet, .name = name}));
    for (size_t i = 0; i < 400; i++) {
        assert_true(weft_director_update(engine, i ? 0.01f : 0.005f));
        for (shown[i] = 0; weft_sheet_frame_at(sheet, shown[i]).id != weft_sprite_frame(sprite).id;)
            shown[i]++;
    }
    weft_node_destroy(sprite);
}

static float member(const json_t *object, const char *key)
{
    return (float)json_number_value(json_object_get(object, key));
}

static bool details_match(weft_sheet sheet, const expected_row *row)
{
    json_t *export = json_load_file(artists_path(row->reference), 0, NULL),
           *meta = json_object_get(export, "meta");
    const json_t *tags = json_object_get(meta, "frameTags"),
                 *slices = json_object_get(meta, "slices");
    const weft_sheet exported = load(row->reference, NULL);
    bool ok = json_array_size(tags) + json_array_size(slices) > 0;
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(tags, i), "name"));
        size_t ours[400], theirs[400];
        record(sheet, name, ours);
        record(exported, name, theirs);
        ok &= memcmp(ours, theirs, sizeof ours) == 0;
    }
    for (size_t i = 0; i < json_array_size(slices); i++) {
        const json_t *slice = json_array_get(slices, i),
                     *key = json_array_get(json_object_get(slice, "keys"), 0);
        const json_t *bounds = json_object_get(key, "bounds");
        const weft_rect rect =
            weft_frame_slice(weft_sheet_frame_at(sheet, (size_t)member(key, "frame")),
                             json_string_value(json_object_get(slice, "name")));
        ok &= rect.x == member(bounds, "x") && rect.y == member(bounds, "y") &&
              rect.width == member(bounds, "w") && rect.height == member(bounds, "h");
    }
    json_decref(export);
    return ok;
}

/* No public function gives a tileset, so this flattens a frame to expand it. */
static bool ignore_frame(weft_frame_sink *sink, weft_image canvas, int milliseconds)
{
    (void)sink, (void)canvas, (void)milliseconds;
    return true;
}

static bool tileset_matches(const expected_row *row)
{
    size_t size;
    char *bytes = read_whole_file(artists_path(row->input), &size);
    weft_aseprite file;
    assert_true(weft_aseprite_read(&file, bytes, size) &&
                weft_aseprite_choose_layers(&file, NULL) &&
                weft_aseprite_flatten(&file, &(weft_frame_sink){.add = ignore_frame}));
    const weft_aseprite_tileset *set = weft_aseprite_find_tileset(&file, 0);
    const weft_image reference = weft_image_load(artists_path(row->reference));
    const bool ok =
        image_difference(reference,
                         (weft_image){set->tile_width, set->tile_height * (int)set->tile_count,
                                      (weft_color *)set->expanded.data}) == 0;
    weft_image_destroy(reference);
    weft_aseprite_free(&file);
    free(bytes);
    return ok;
}

static bool aseprite_matches(const expected_row *row)
{
    char layer[64] = "";
    (void)sscanf(row->notes, "layer \"%63[^\"]", layer);
    const weft_sheet sheet = load(row->input, *layer ? (const char *[]){layer, NULL} : NULL);
    /* That export is of an older Aseprite, whose saturation was wrong. */
    if (!sheet.id || !row->reference || strstr(row->input, "blend_saturation_bug"))
        return sheet.id;
    if (strstr(row->which, "durations"))
        return details_match(sheet, row);
    return strstr(row->which, "tileset")
               ? tileset_matches(row)
               : frames_match(sheet, (size_t)number_after(row->which, "frame "), row, 0);
}

TEST(every_aseprite_file_matches_its_export)
{
    check_expected_rows("aseprite/expected.tsv", aseprite_matches);
}

/* Of the channels that the format has. The packer put the picture's red in a mask. */
static double mean_error(weft_image image, weft_image reference, const char *notes)
{
    const bool is_mask = strstr(notes, " a8"),
               is_grey = strstr(notes, " l8") || strstr(notes, " la88");
    const bool has_alpha =
        !is_mask && !strstr(notes, " l8") && !strstr(notes, "rgb565") && !strstr(notes, "rgb888");
    double sum = 0, count = 0;
    for (size_t i = 0; i < weft_image_area(reference); i++) {
        const weft_color a = image.pixels[i], b = reference.pixels[i];
        const int colors = is_mask   ? 3 * abs(a.a - b.r)
                           : is_grey ? abs(3 * a.r - b.r - b.g - b.b)
                                     : abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
        sum += (has_alpha ? abs(a.a - b.a) : 0) + (b.a < 255 ? 0 : colors);
        count += has_alpha + (b.a < 255 ? 0 : 3);
    }
    return sum / count;
}

static bool image_matches(const expected_row *row)
{
    if (!HAS_WEBP && strstr(row->input, ".webp"))
        return true;
    if (!row->reference)
        return weft_scene_load(engine, row->input);
    if (strstr(row->which, "frame"))
        return frames_match(load(row->input, NULL), (size_t)number_after(row->which, "frame "), row,
                            strstr(row->notes, "by up to 1") != NULL);
    const weft_image image = weft_image_load(artists_path(row->input)),
                     reference = weft_image_load(artists_path(row->reference));
    const bool is_exact = strstr(row->notes, "exact");
    bool ok = image.width == reference.width && image.height == reference.height;
    /* A loose comparison allows one level of a channel of four bits. */
    ok = ok && (is_exact ? image_difference(image, reference) == 0
                         : mean_error(image, reference, row->notes) < 17);
    weft_image_destroy(image);
    weft_image_destroy(reference);
    return ok;
}

TEST(every_image_matches_its_reference)
{
    check_expected_rows("images/expected.tsv", image_matches);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(every_aseprite_file_matches_its_export),
        ENGINE_TEST(every_image_matches_its_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

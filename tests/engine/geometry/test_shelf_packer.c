/* The shelf packer that images, glyphs and tiles share. */
#include "engine/geometry/shelf_packer.h"

#include "support.h"

enum {
    MAX_SIDE = 96
};

/* Fails if the rectangle leaves the page or overlaps an earlier one. */
static void occupy(bool used[MAX_SIDE][MAX_SIDE], int page_width, int page_height,
                   weft_pack_position at, int width, int height)
{
    assert_true(at.x >= 0 && at.x + width <= page_width);
    assert_true(at.y >= 0 && at.y + height <= page_height);
    for (int y = at.y; y < at.y + height; y++) {
        for (int x = at.x; x < at.x + width; x++) {
            assert_false(used[y][x]);
            used[y][x] = true;
        }
    }
}

/* Offers a page more random rectangles than it can hold, and returns how many it took. */
static int fill_random_page(weft_shelf_packer *packer, uint32_t *seed)
{
    bool used[MAX_SIDE][MAX_SIDE] = {{false}};
    const int page_width = 1 + (int)random_below(seed, MAX_SIDE);
    const int page_height = 1 + (int)random_below(seed, MAX_SIDE);
    const uint32_t max_size = 1 + random_below(seed, 30);
    assert_true(weft_shelf_packer_begin_page(packer, page_width, page_height));
    int packed = 0, height = (int)max_size;
    for (int i = 0; i < 300; i++) {
        int width = 1 + (int)random_below(seed, max_size);
        height = packer->is_sorted ? height - (height > 1 && random_below(seed, 4) == 0)
                                   : 1 + (int)random_below(seed, max_size);
        weft_pack_position at;
        if (weft_shelf_packer_add(packer, width, height, &at)) {
            occupy(used, page_width, page_height, at, width, height);
            packed++;
        }
    }
    return packed;
}

TEST(random_rectangles_stay_within_the_page_and_never_overlap)
{
    uint32_t seed = 13;
    for (int is_sorted = 0; is_sorted < 2; is_sorted++) {
        weft_shelf_packer packer = {.is_sorted = is_sorted};
        int packed = 0;
        for (int page = 0; page < 200; page++)
            packed += fill_random_page(&packer, &seed);
        assert_true(packed > 5000);
        weft_shelf_packer_free(&packer);
    }
}

static void assert_packs_at(weft_shelf_packer *packer, int width, int height, int x, int y)
{
    weft_pack_position at = {-1, -1};
    assert_true(weft_shelf_packer_add(packer, width, height, &at));
    assert_int_equal(at.x, x);
    assert_int_equal(at.y, y);
}

TEST(sorted_rectangles_fill_a_page_to_its_last_texel)
{
    weft_shelf_packer packer = {.is_sorted = true};
    weft_pack_position at;
    assert_false(weft_shelf_packer_add(&packer, 1, 1, &at));
    assert_true(weft_shelf_packer_begin_page(&packer, 15, 9));
    for (int i = 0; i < 9; i++)
        assert_packs_at(&packer, 5, 3, i % 3 * 5, i / 3 * 3);
    assert_false(weft_shelf_packer_add(&packer, 1, 1, &at));
    weft_shelf_packer_free(&packer);
}

TEST(unsorted_rectangles_share_shelves_with_those_of_similar_height)
{
    weft_shelf_packer packer = {0};
    assert_true(weft_shelf_packer_begin_page(&packer, 32, 32));
    assert_packs_at(&packer, 10, 18, 0, 0);
    assert_packs_at(&packer, 10, 3, 0, 20);
    assert_packs_at(&packer, 10, 20, 10, 0);
    assert_packs_at(&packer, 10, 4, 10, 20);
    weft_shelf_packer_free(&packer);
}

TEST(removed_rectangles_give_their_room_back)
{
    struct {
        weft_pack_position at;
        int width, height;
    } held[24] = {0};
    bool used[MAX_SIDE][MAX_SIDE] = {{false}};
    weft_shelf_packer packer = {0};
    assert_true(weft_shelf_packer_begin_page(&packer, MAX_SIDE, MAX_SIDE));
    uint32_t seed = 14;
    const size_t rounds = 3000;
    for (size_t round = 0; round < rounds + COUNT_OF(held); round++) {
        size_t i = round < rounds ? random_below(&seed, COUNT_OF(held)) : round - rounds;
        if (held[i].width)
            weft_shelf_packer_remove(&packer, held[i].at, held[i].width);
        for (int y = 0; y < held[i].height; y++)
            memset(&used[held[i].at.y + y][held[i].at.x], 0, (size_t)held[i].width);
        int width = 1 + (int)random_below(&seed, 20), height = 1 + (int)random_below(&seed, 20);
        if (round < rounds && weft_shelf_packer_add(&packer, width, height, &held[i].at))
            occupy(used, MAX_SIDE, MAX_SIDE, held[i].at, width, height);
        else
            width = height = 0;
        held[i].width = width;
        held[i].height = height;
    }
    assert_packs_at(&packer, MAX_SIDE, MAX_SIDE, 0, 0);
    weft_shelf_packer_free(&packer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(removed_rectangles_give_their_room_back),
        PLAIN_TEST(random_rectangles_stay_within_the_page_and_never_overlap),
        PLAIN_TEST(sorted_rectangles_fill_a_page_to_its_last_texel),
        PLAIN_TEST(unsorted_rectangles_share_shelves_with_those_of_similar_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

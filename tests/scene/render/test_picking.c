/* Picking agrees with the order in which nodes are drawn. */
#include "support.h"

enum {
    NODES = 24
};

static weft_node add_random_node(weft_node parent, uint32_t *seed, uint8_t number)
{
    weft_node node;
    if (random_below(seed, 6) == 0) {
        node = weft_clip_create(parent, &(weft_clip_desc){.size = {64, 64}});
    } else {
        node = add_rect(parent, (weft_rect){0, 0, 64, 64}, WHITE);
        /* A shader paints it, since a colour would multiply down the tree. */
        assert_true(weft_node_set_shader(node, paint_shader(rgba(number, 0, 0, 255))) &&
                    weft_node_listen(node, &(weft_pointer_desc){.area = {0, 0, 64, 64}}));
    }
    return node;
}

static void change_order(weft_node node, uint32_t *seed)
{
    /* During a walk, a change of z takes effect only when the children are next sorted. */
    if (random_below(seed, 2))
        weft_node_first_child(weft_node_parent(node));
    assert_true(weft_node_set_z(node, (int)random_below(seed, 3) - 1) &&
                weft_node_set_global_z(node, random_below(seed, 5) ? 0 : 1) &&
                weft_node_set_sorting_by_y(node, random_below(seed, 2)) &&
                weft_node_set_position(node, (weft_vec2){0, random_between(seed, 0, 1)}));
}

/* Makes each picked node in turn too small to cover the point. */
static void peel(const weft_node *nodes)
{
    const weft_vec2 point = {40.5f, 40.5f};
    for (weft_node top; (top = weft_pointer_pick(engine, point)).id;) {
        draw();
        uint8_t drawn = picture().pixels[40 * 64 + 40].r;
        assert_int_equal(top.id, nodes[drawn].id);
        assert_true(weft_rect_set_size(top, (weft_vec2){1, 1}) && weft_node_stop_listening(top));
    }
    draw();
    assert_pixel(picture(), 40, 40, CLEAR);
}

TEST(the_picked_node_is_the_one_on_top_even_before_it_is_drawn)
{
    for (uint32_t trial = 1; trial <= 8; trial++) {
        uint32_t seed = trial;
        weft_node nodes[NODES] = {weft_node_create(root, NULL)};
        for (int i = 1; i < NODES; i++)
            nodes[i] = add_random_node(nodes[random_below(&seed, (uint32_t)i)], &seed, (uint8_t)i);
        draw();
        for (int i = 0; i < NODES; i++)
            change_order(nodes[i], &seed);
        peel(nodes);
        weft_node_destroy(nodes[0]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(the_picked_node_is_the_one_on_top_even_before_it_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Walks over a node's children that change those children. */
#include "support.h"

#define EACH_CHILD(child, parent)                                                                  \
    for (weft_node child = weft_node_first_child(parent); (child).id;                              \
         (child) = weft_node_next_sibling(child))

/* A group with one child for each letter, named by it. */
static weft_node family(const char *letters)
{
    weft_node parent = weft_node_create(root, NULL);
    for (; *letters; letters++)
        weft_node_set_name(add_rect(parent, (weft_rect){0, 0, 8, 8}, rgba(*letters, 0, 0, 255)),
                           (char[]){*letters, 0});
    return parent;
}

/* The names of the children that a walk meets, if it calls `change` on each. */
static const char *walk(weft_node parent, void (*change)(weft_node child))
{
    static char met[16];
    size_t count = 0;
    EACH_CHILD(child, parent)
    {
        assert_true(count + 1 < sizeof met);
        met[count++] = weft_node_name(child)[0];
        if (change)
            change(child);
    }
    met[count] = 0;
    return met;
}

static void raise_by_one(weft_node child)
{
    assert_true(weft_node_set_z(child, weft_node_z(child) + 1));
}

static void reverse(weft_node child)
{
    assert_true(weft_node_set_z(child, -weft_node_name(child)[0]));
}

TEST(changing_each_z_meets_every_child_once)
{
    weft_node parent = family("abc");
    draw();
    assert_string_equal(walk(parent, raise_by_one), "abc");
    assert_string_equal(walk(parent, reverse), "abc");
    draw();
    assert_pixel(picture(), 4, 4, rgba('a', 0, 0, 255));
    assert_string_equal(walk(parent, NULL), "cba");
    assert_law_holds();
}

TEST(children_changed_in_a_walk_are_ordered_by_when_they_changed)
{
    weft_node parent = family("abcd");
    draw();
    weft_node first = weft_node_first_child(parent);
    weft_node_set_z(weft_node_find(parent, "c"), 1);
    weft_node_set_z(weft_node_find(parent, "d"), 1);
    weft_node_set_z(weft_node_find(parent, "b"), 1);
    weft_node_set_z(weft_node_create(parent, &(weft_node_desc){.name = "e"}), 1);
    weft_node_set_z(first, 1);
    draw();
    assert_pixel(picture(), 4, 4, rgba('a', 0, 0, 255));
    assert_string_equal(walk(parent, NULL), "cdbea");
}

/* The new node takes the destroyed one's place in memory. */
static void replace_elsewhere(weft_node child)
{
    assert_true(weft_node_destroy(child));
    weft_node_create(root, &(weft_node_desc){.name = "x"});
}

static void destroy_with_next(weft_node child)
{
    weft_node parent = weft_node_parent(child);
    char next[] = {(char)(weft_node_name(child)[0] + 1), 0};
    assert_true(weft_node_destroy(child) && weft_node_destroy(weft_node_find(parent, next)));
}

TEST(destroying_the_current_child_or_the_next_goes_on)
{
    weft_node parent = family("abc");
    assert_string_equal(walk(parent, replace_elsewhere), "abc");
    assert_string_equal(walk(parent, NULL), "");
    assert_string_equal(walk(family("abcdef"), destroy_with_next), "ace");
}

static void move_to_other(weft_node child)
{
    assert_true(weft_node_set_parent(child, weft_node_find(root, "other")));
}

TEST(reparenting_the_current_child_stays_among_its_old_siblings)
{
    weft_node other = family("xy");
    weft_node_set_name(other, "other");
    assert_string_equal(walk(family("abc"), move_to_other), "abc");
    assert_string_equal(walk(other, move_to_other), "xyabc");
    assert_string_equal(walk(other, NULL), "xyabc");
}

static void destroy_and_clear_another(weft_node child)
{
    assert_true(weft_node_destroy(child));
    weft_node other = family("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    for (int i = 0; i < 26; i++)
        assert_true(weft_node_destroy(weft_node_first_child(other)));
    EACH_CHILD(inner, other)
    assert_true(weft_node_destroy(inner));
}

TEST(a_walk_survives_other_walks_within_it)
{
    assert_string_equal(walk(family("abc"), destroy_and_clear_another), "abc");
}

TEST(a_child_destroyed_in_a_walk_is_stale_in_the_next_frame)
{
    weft_node child = weft_node_first_child(family("ab"));
    assert_true(weft_node_destroy(child));
    draw();
    assert_fails(weft_node_next_sibling(child).id, WEFT_ERROR_HANDLE, "stale");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(changing_each_z_meets_every_child_once),
        ENGINE_TEST(children_changed_in_a_walk_are_ordered_by_when_they_changed),
        ENGINE_TEST(destroying_the_current_child_or_the_next_goes_on),
        ENGINE_TEST(reparenting_the_current_child_stays_among_its_old_siblings),
        ENGINE_TEST(a_walk_survives_other_walks_within_it),
        ENGINE_TEST(a_child_destroyed_in_a_walk_is_stale_in_the_next_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

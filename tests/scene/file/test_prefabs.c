/* Scene files that are instanced many times. */
#include "support.h"

static const char crate[] =
    "{'weft': 1, 'nodes': [{'type': 'rect', 'name': 'crate', 'size': [4, 4], 'color': '#ff0000',"
    " 'properties': {'weight': 3, 'loot': ['gem']}}]}";

TEST(a_prefab_is_read_once_and_returns_its_root)
{
    write_scratch("crate.json",
                  "{\"weft\": 1, \"nodes\": [{\"type\": \"group\", \"name\": \"a\"}]}", 54);
    weft_assets_set_folder(engine, scratch_path(""));
    weft_node first = weft_prefab_instantiate(root, "crate.json");
    assert_int_equal(remove(scratch_path("crate.json")), 0);
    weft_node second = weft_prefab_instantiate(root, "crate.json");
    assert_int_equal(weft_node_next_sibling(first).id, second.id);
    assert_string_equal(weft_node_name(second), "a");
}

TEST(a_prefab_in_another_keeps_what_that_does_not_replace)
{
    mount_json("things/crate.json", crate);
    mount_json("things/pile.json", "{'weft': 1, 'nodes': [{'type': 'prefab', 'file': 'crate.json'},"
                                   " {'type': 'prefab', 'file': 'crate.json', 'name': 'top', "
                                   "'position': [10, 0], 'properties': {'weight': 5}}]}");
    weft_node pile = weft_prefab_instantiate(root, "things/pile.json");
    assert_string_equal(weft_node_type(pile), "group");
    const weft_properties top = weft_node_properties(weft_node_find(pile, "top"));
    assert_near(weft_property_number(top, "weight", 0), 5);
    assert_string_equal(weft_property_text(top, "loot.0", ""), "gem");
    assert_near(
        weft_property_number(weft_node_properties(weft_node_find(pile, "crate")), "weight", 0), 3);
    assert_near(weft_property_number(weft_node_properties(pile), "weight", 7), 7);
    draw();
    assert_pixel(picture(), 11, 1, RED);
}

TEST(a_prefab_that_names_itself_is_refused)
{
    mount_json("loop.json", "{'weft': 1, 'nodes': [{'type': 'group', 'children': [{'type': "
                            "'prefab', 'file': 'loop.json'}]}]}");
    assert_int_equal(weft_prefab_instantiate(root, "loop.json").id, 0);
    assert_int_equal(forgive_failures(), 1);
    assert_int_equal(weft_node_first_child(root).id, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_prefab_is_read_once_and_returns_its_root),
        ENGINE_TEST(a_prefab_in_another_keeps_what_that_does_not_replace),
        ENGINE_TEST(a_prefab_that_names_itself_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

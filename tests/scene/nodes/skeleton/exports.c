/* Mounts the tests' exports. */
#include "exports.h"

static void mount_atlas(void)
{
    const weft_color grey = {64, 64, 64, 255}, veil = {64, 64, 64, 128};
    weft_color pixels[] = {WHITE, grey, veil, RED, GREEN, WHITE, grey, veil, BLUE, WHITE};
    mount_image("a.png", (weft_image){.width = 5, .height = 2, .pixels = pixels});
    mount_text("a.atlas", "a.png\nfilter: Nearest, Nearest\nwhite\nbounds: 0, 0, 1, 2\n"
                          "grey\nbounds: 1, 0, 1, 2\nveil\nbounds: 2, 0, 1, 2\n"
                          "quarters\nbounds: 3, 0, 2, 2\n");
}

void mount_export(const char *members)
{
    char text[8192];
    assert_in_range(snprintf(text, sizeof text, "{%s}", members), 2, sizeof text - 1);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    mount_text("a.json", text);
    mount_atlas();
}

weft_node make_skeleton(const char *members)
{
    mount_export(members);
    weft_skeleton_data data =
        weft_skeleton_data_create(engine, &(weft_skeleton_data_desc){.path = "a.json"});
    if (!data.id)
        return (weft_node){0};
    weft_node node =
        weft_skeleton_create(root, &(weft_skeleton_desc){.data = data, .position = {32, 32}});
    assert_true(node.id && weft_skeleton_data_destroy(data));
    return node;
}

void pass(float seconds)
{
    assert_true(weft_director_update(engine, seconds));
}

/* Skeletons for the random scene: clipped, two-coloured, and in every blend. */
#include <weft/skeleton.h>

#include "tests/scene/render/random_scene.h"

static void change(random_scene *s, weft_node node)
{
    static const char *const animations[] = {"wave", "squash", NULL}, *const skins[] = {"default",
                                                                                        "checked"};
    uint32_t what = random_pick(s, 6), choice = random_pick(s, 12);
    weft_skeleton_play_desc play = {animations[choice % 3], (int)choice / 6, .loop = choice % 2};
    play.start = (float)random_pick(s, 10) / 10;
    play.fade = (float)random_pick(s, 2) / 10;
    if (what == 0)
        weft_skeleton_set_skins(node, &skins[choice % 2], 1);
    else if (what == 1)
        weft_skeleton_set_flip(node, choice & 1, choice & 2);
    else if (what == 2)
        weft_skeleton_set_hidden_kinds(node, choice);
    else if (what == 3)
        weft_skeleton_set_bone(node, "arm", choice % 8,
                               (weft_bone_pose){random_pair(s, -40, 40), 30, {1, -1}});
    else
        weft_skeleton_play(node, &play);
}

static weft_node make(random_scene *s, weft_node parent)
{
    weft_skeleton_desc desc = {
        .file = source_path("tests/scene/nodes/skeleton/scenes/assets/figure.json")};
    weft_node node = weft_skeleton_create(parent, &desc);
    if (node.id)
        change(s, node);
    return node;
}

const random_kind random_skeleton = {"skeleton", make, change, false};

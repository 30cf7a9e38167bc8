/* weft pose. */
#include "commands.h"

#include <weft/assets.h>
#include <weft/skeleton.h>

#include <stdio.h>

static bool print_names(weft_node skeleton)
{
    static const char *const lists[] = {"animation", "skin", "bone", "slot"};
    for (int list = 0; list < 4; list++) {
        const char *name;
        for (size_t i = 0; (name = weft_skeleton_name_at(skeleton, (weft_skeleton_list)list, i));
             i++)
            printf("%s %zu %s\n", lists[list], i, name);
    }
    return true;
}

static bool print_pose(weft_node skeleton, const options *given)
{
    const char *pose = start_skeleton_at(skeleton, given, (float)given->time, false)
                           ? weft_skeleton_describe(skeleton)
                           : NULL;
    return pose && fputs(pose, stdout) != EOF;
}

int run_pose(const options *given)
{
    weft_engine engine = weft_engine_create(&(weft_engine_desc){.headless = true});
    if (!engine.id)
        return EXIT_BAD_INPUT;
    weft_node skeleton =
        weft_assets_set_folder(engine, NULL) ? open_skeleton(engine, given) : (weft_node){0};
    bool ok = skeleton.id && (given->list ? print_names(skeleton) : print_pose(skeleton, given));
    weft_engine_destroy(engine);
    return ok ? 0 : EXIT_BAD_INPUT;
}

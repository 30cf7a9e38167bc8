/* Whether following the camera pays. Calling nodes in runs up a debt, and each frame pays off what
 * culling every node would have cost. Too deep in debt, the list stops until the camera calms. */
#include "render_state.h"

enum {
    CALL_IN_COST = 60, /* of calling a node in and parking another, in nodes culled */
    REBUILD_COST = 16, /* of giving up, likewise, for each node */
    COOLDOWN_FRAMES = 240
};

bool weft_list_can_follow(weft_scene *scene, weft_box view)
{
    weft_draw_list *list = scene->render->list;
    const uint64_t culling = scene->node_count + 4096u;
    /* However much one cut calls in, it is no reason to give up. */
    uint64_t cost = (uint64_t)list->called_in * CALL_IN_COST, most = REBUILD_COST * culling / 3;
    list->parking_debt += cost < most ? cost : most;
    list->parking_debt = list->parking_debt > culling ? list->parking_debt - culling : 0;
    bool leapt = weft_list_view_leaps(list, view);
    if (list->parking_debt > REBUILD_COST * culling || (list->camera_cooldown && leapt)) {
        list->camera_cooldown = COOLDOWN_FRAMES;
        list->parking_debt = 0;
    }
    list->camera_cooldown -= list->camera_cooldown > 0;
    return !list->camera_cooldown;
}

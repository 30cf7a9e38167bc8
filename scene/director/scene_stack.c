/* The stack of scenes. Each is a group under the root, and saves the cameras of the one below. */
#include "director.h"
#include "transition.h"

#include "scene/render/overlay.h"

#include <weft/clock.h>

typedef struct entry {
    weft_node node;
    bool is_overlay;
    /* Those of the scene below, unless this is an overlay. They hold their targets. */
    weft_cameras cameras;
    weft_color background;
} entry;

typedef WEFT_ARRAY(entry) stack;

static void restore(weft_scene *scene, const entry *popped)
{
    if (popped->is_overlay)
        return;
    weft_cameras_clear(scene);
    scene->render->cameras = popped->cameras;
    scene->render->background = popped->background;
}

static void release(weft_scene *scene, void *state)
{
    stack *scenes = state;
    while (scenes->count)
        restore(scene, &scenes->items[--scenes->count]);
    weft_array_free(scenes);
}

static const weft_feature scene_stack_feature = {WEFT_FEATURE_SCENE_STACK,
                                                 .state_size = sizeof(stack), .release = release};

/* Runs the top scene, and shows it with all that it is an overlay on. */
static void arrange(const stack *scenes)
{
    bool shows = true;
    for (uint32_t i = scenes->count; i-- > 0;) {
        weft_node node = scenes->items[i].node;
        if (weft_node_exists(node)) {
            weft_node_set_visible(node, shows);
            weft_node_set_paused(node, i + 1 < scenes->count);
        }
        shows &= scenes->items[i].is_overlay;
    }
}

static void pop(weft_scene *scene, stack *scenes)
{
    const entry *top = &scenes->items[--scenes->count];
    restore(scene, top);
    if (weft_node_exists(top->node))
        weft_node_remove(scene, weft_node_index(top->node));
}

static void push(weft_scene *scene, stack *scenes, entry pushed)
{
    if (!pushed.is_overlay) {
        pushed.cameras = scene->render->cameras;
        pushed.background = scene->render->background;
        scene->render->cameras = (weft_cameras){{weft_camera_make(scene)}, 1};
        scene->render->cameras.items[0].handle = pushed.cameras.items[0].handle;
    }
    scenes->items[scenes->count++] = pushed;
}

/* Does all that can fail, so that a failure leaves the stack as it was. None after a report. */
static weft_node prepare(weft_scene *scene, stack *scenes, const weft_stage_desc *desc)
{
    weft_node_init init = {desc->overlay ? &weft_overlay_class : &weft_group_class,
                           .name = desc->name};
    weft_node node = weft_node_handle(
        scene, weft_array_make_room(scenes, 1) ? weft_node_add(scene, WEFT_ROOT, &init) : 0);
    /* An overlay counts as seen by every camera. Setting the layers also gives the node its extras,
     * so that pausing it later cannot fail. */
    if (!node.id || (weft_node_set_layers(node, desc->overlay ? UINT32_MAX : 0) &&
                     weft_transition_begin(scene, desc)))
        return node;
    weft_node_destroy(node);
    return (weft_node){0};
}

static weft_node enter(weft_engine engine, const weft_stage_desc *desc, bool replaces)
{
    desc = desc ? desc : &(const weft_stage_desc){0};
    weft_scene *scene = weft_scene_of(engine);
    stack *scenes = scene && weft_check_transition(desc)
                        ? weft_feature_need(scene, &scene_stack_feature)
                        : NULL;
    weft_node node = scenes ? prepare(scene, scenes, desc) : (weft_node){0};
    if (!node.id)
        return node;
    weft_color background = scene->render->background;
    while (replaces && scenes->count) {
        replaces = weft_array_last(scenes)->is_overlay && !desc->overlay;
        pop(scene, scenes);
    }
    push(scene, scenes, (entry){node, .is_overlay = desc->overlay});
    if (!desc->overlay)
        scene->render->background = background;
    scene->director->scene_entered = scene->core->input.update;
    arrange(scenes);
    weft_scene_run_finalizers(scene);
    return node;
}

weft_node weft_stage_push(weft_engine engine, const weft_stage_desc *desc)
{
    return enter(engine, desc, false);
}

weft_node weft_stage_replace(weft_engine engine, const weft_stage_desc *desc)
{
    return enter(engine, desc, true);
}

bool weft_stage_pop(weft_engine engine, const weft_stage_desc *desc)
{
    desc = desc ? desc : &(const weft_stage_desc){0};
    weft_scene *scene = weft_scene_of(engine);
    stack *scenes = scene ? weft_feature_state(scene, &scene_stack_feature) : NULL;
    if (scene && !(scenes && scenes->count))
        return weft_fail(WEFT_ERROR_STATE, "there is no scene to pop");
    if (!scene || !weft_check_transition(desc) || !weft_transition_begin(scene, desc))
        return false;
    pop(scene, scenes);
    arrange(scenes);
    weft_scene_run_finalizers(scene);
    return true;
}

weft_node weft_stage_top(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    const stack *scenes = scene ? weft_feature_state(scene, &scene_stack_feature) : NULL;
    return scenes && scenes->count ? weft_array_last(scenes)->node : (weft_node){0};
}

/* Nested containers and sorted groups that hold a whole random scene. Left to chance, few nodes
 * would lie in a layer that is otherwise static enough to be cached from frame to frame. */
#include "random_scene.h"

enum {
    OUTER_LAYER,
    GROUP,
    CLIP,
    INNER_LAYER,
    PROPS = 3 /* overlapping sprites on each */
};

static void add_props(random_scene *s, weft_node parent)
{
    for (int i = 0; i < PROPS; i++) {
        weft_sprite_desc desc = {.texture = s->textures[0], .position = random_pair(s, 35, 55)};
        desc.color = random_color(s);
        assert_true(weft_node_set_scale(weft_sprite_create(parent, &desc), (weft_vec2){3, 3}));
    }
}

void random_containers_build(random_scene *scene)
{
    const weft_layer_desc layer = {.size = {90, 90}};
    weft_node *stages = scene->stages;
    stages[OUTER_LAYER] = weft_layer_create(scene->root, &layer);
    stages[GROUP] = weft_node_create(stages[OUTER_LAYER], NULL);
    stages[CLIP] = weft_clip_create(stages[OUTER_LAYER], &(weft_clip_desc){.invert = true});
    stages[INNER_LAYER] = weft_layer_create(stages[GROUP], &layer);
    for (int i = 0; i < RANDOM_STAGES; i++)
        add_props(scene, stages[i]);
    add_rect(weft_clip_mask(stages[CLIP]), (weft_rect){40, 40, 8, 8}, WHITE);
    /* Outside, since a layer that holds a batch node is painted in every frame. */
    scene->stage_batch = weft_batch_create(
        scene->root, &(weft_batch_desc){.position = {-30, -30}, .texture = scene->textures[0]});
    add_props(scene, scene->stage_batch);
}

/* Sometimes out of view, so that it is culled. */
static void move_a_child(random_scene *s, weft_node parent)
{
    weft_node node = weft_node_first_child(parent);
    for (uint32_t i = random_pick(s, PROPS); i && weft_node_next_sibling(node).id; i--)
        node = weft_node_next_sibling(node);
    weft_vec2 position = random_pick(s, 8) ? random_pair(s, 35, 55) : (weft_vec2){300, 300};
    if (strcmp(weft_node_type(node), "sprite") == 0)
        weft_node_set_position(node, position);
}

void random_containers_change(random_scene *scene)
{
    uint32_t what = random_pick(scene, 12), choice = random_pick(scene, 6),
             which = random_pick(scene, RANDOM_STAGES + 1);
    weft_node stage = which < RANDOM_STAGES ? scene->stages[which] : scene->stage_batch;
    if (what < 4) {
        move_a_child(scene, stage);
    } else if (what < 7) {
        weft_node_set_sorting_by_y(stage, choice % 2);
    } else if (what == 7) {
        weft_node_set_z(stage, (int)choice - 2);
    } else if (what == 8) {
        weft_node_set_position(weft_clip_mask(scene->stages[CLIP]), random_pair(scene, -6, 6));
    } else if (what == 9) {
        weft_node_set_opacity(stage, 1 - (float)choice / 20);
    } else if (what == 10) {
        weft_node_set_visible(stage, false);
        weft_node_set_color(weft_node_first_child(stage), random_color(scene));
        assert_true(weft_director_step(scene->engine, 0));
        weft_node_set_visible(stage, true);
    } else {
        random_scene_change(scene);
    }
}

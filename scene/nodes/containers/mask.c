/* The mask node: what it covers, and the pool of scratch textures that masks share. */
#include "mask.h"

#include "scene/render/built_in_shader.h"
#include "scene/render/pick.h"

enum {
    KEEP_FRAMES = 60 /* for which scratch textures stay in the pool unused */
};

typedef struct scratch_set {
    uint32_t target; /* that it stands in for; only compared, so it holds no reference */
    weft_vec2 size;
    uint64_t last_used_frame;
    uint32_t content, mask;
    uint32_t
        materials[WEFT_SCRATCH_WHOLE + 1]; /* by weft_scratch_part; each is made on first use */
} scratch_set;

typedef struct scratch_pool {
    uint32_t references;
    WEFT_ARRAY(scratch_set) sets;
} scratch_pool;

typedef struct mask_state {
    scratch_pool *pool; /* NULL until it is needed */
} mask_state;

static void free_set(weft_renderer *renderer, scratch_set *set)
{
    for (size_t i = 0; i < WEFT_COUNT_OF(set->materials); i++)
        weft_material_drop(renderer, &set->materials[i]);
    if (set->mask)
        weft_texture_release(renderer, set->mask);
    if (set->content)
        weft_texture_release(renderer, set->content);
}

static void release(weft_scene *scene, uint32_t mask)
{
    scratch_pool *pool = ((mask_state *)weft_node_kind_state(scene, mask))->pool;
    if (!pool || --pool->references)
        return;
    for (uint32_t i = 0; i < pool->sets.count; i++)
        free_set(weft_scene_renderer(scene), &pool->sets.items[i]);
    weft_array_free(&pool->sets);
    weft_free(pool);
}

static void enter(const weft_scene *scene, uint32_t mask, weft_view_context *view_context)
{
    (void)scene, (void)mask, (void)view_context;
}

static bool shows_nothing(const weft_scene *scene, uint32_t mask, weft_vec2 point)
{
    (void)scene, (void)mask, (void)point;
    return false;
}

static const weft_node_class mask_class = {
    "mask", .release = release,
    .render_group = &(const weft_render_group_class){enter, shows_nothing, .stops_tint = true}};

uint32_t weft_mask_add(weft_scene *scene, uint32_t clip)
{
    return weft_node_add(scene, clip,
                         &(weft_node_init){&mask_class, .state_size = sizeof(mask_state)});
}

uint32_t weft_mask_around(const weft_scene *scene, uint32_t node)
{
    while (node && weft_class_of(scene, node) != &mask_class)
        node = weft_parent_of(scene, node);
    return node;
}

/* A render group within the mask covers only what its descendants do, and where it shows them. */
bool weft_mask_covers(const weft_scene *scene, uint32_t mask, weft_vec2 point)
{
    uint32_t clip = weft_parent_of(scene, mask);
    for (uint32_t node = mask; node;) {
        const weft_render_group_class *group = weft_class_of(scene, node)->render_group;
        weft_affine inverse = WEFT_IDENTITY;
        bool is_shown = !weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN) &&
                        weft_try_invert(weft_node_to_ancestor(scene, node, clip), &inverse);
        weft_vec2 local = weft_affine_apply(inverse, point);
        if (is_shown && !group && weft_node_contains(scene, node, local))
            return true;
        if (is_shown && group && group->shows && node != mask)
            is_shown = group->shows(scene, node, local);
        node = weft_tree_next(scene, node, mask, is_shown);
    }
    return false;
}

weft_box weft_mask_pixels(const weft_scene *scene, uint32_t mask, weft_affine view)
{
    const float margin = 5; /* pixels, for anti-aliasing and snapping */
    uint32_t clip = weft_parent_of(scene, mask);
    weft_box pixels = WEFT_EMPTY_BOX;
    for (uint32_t node = mask; node;) {
        bool is_shown = !weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN);
        if (is_shown && weft_node_has_flag(scene, node, WEFT_NODE_DRAWS)) {
            if (weft_node_has_flag(scene, node, WEFT_NODE_UNBOUNDED))
                return WEFT_INFINITE_BOX;
            weft_affine to_pixels =
                weft_affine_multiply(view, weft_node_to_ancestor(scene, node, clip));
            weft_box box = weft_box_of_rect(to_pixels, weft_extent_of(scene, node));
            pixels = weft_box_union(pixels, weft_box_pad(box, margin));
        }
        bool is_group = node != mask && weft_class_of(scene, node)->render_group;
        node = weft_tree_next(scene, node, mask, is_shown && !is_group);
    }
    return pixels;
}

/* Finding the pool scans all nodes, so every mask that lacks it is given it at once. Returns NULL
 * after a report. */
static scratch_pool *need_pool(const weft_scene *scene, uint32_t mask)
{
    scratch_pool *pool = ((mask_state *)weft_node_kind_state(scene, mask))->pool;
    if (pool)
        return pool;
    for (uint32_t node = 0; !pool && (node = weft_next_of_class(scene, &mask_class, node));)
        pool = ((mask_state *)weft_node_kind_state(scene, node))->pool;
    if (!pool)
        pool = weft_allocate(1, sizeof *pool);
    for (uint32_t node = 0; pool && (node = weft_next_of_class(scene, &mask_class, node));) {
        mask_state *state = weft_node_kind_state(scene, node);
        pool->references += !state->pool;
        state->pool = pool;
    }
    return pool;
}

/* Also frees the sets that are no longer of use. Returns NULL after a report. */
static scratch_set *need_set(weft_scene *scene, scratch_pool *pool)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    const weft_scope *scope = weft_renderer_scope(renderer);
    scratch_set wanted = {scope->target, weft_scope_size(renderer, scope),
                          .last_used_frame = weft_scene_frame_number(scene)};
    scratch_set *found = NULL;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pool->sets.count; i++) {
        scratch_set *set = &pool->sets.items[i];
        bool has_target = set->target == wanted.target;
        if (has_target && set->size.x == wanted.size.x && set->size.y == wanted.size.y) {
            set->last_used_frame = wanted.last_used_frame;
            found = &pool->sets.items[kept];
        } else if (has_target || set->last_used_frame + KEEP_FRAMES < wanted.last_used_frame) {
            free_set(renderer, set);
            continue;
        }
        pool->sets.items[kept++] = *set;
    }
    pool->sets.count = kept;
    if (found)
        return found;
    return weft_array_push(&pool->sets, wanted) ? weft_array_last(&pool->sets) : NULL;
}

static bool need_texture(weft_renderer *renderer, uint32_t *texture, weft_vec2 size)
{
    weft_texture_desc desc = {
        .width = (int)size.x, .height = (int)size.y, .filter = WEFT_FILTER_NEAREST};
    if (!*texture)
        *texture = weft_texture_label(renderer, weft_texture_acquire(renderer, &desc),
                                      "a mask or what it masks", NULL);
    return *texture != 0;
}

/* Returns a new reference, or 0 after a report. */
static uint32_t mask_shader(weft_renderer *renderer, scratch_set *set, bool invert)
{
    uint32_t shader = need_texture(renderer, &set->mask, set->size)
                          ? weft_built_in_shader(renderer, "mask.frag")
                          : 0;
    if (!shader)
        return 0;
    weft_shader handle = weft_shader_handle(renderer, shader);
    if (weft_shader_set_texture(handle, "mask", weft_texture_handle(renderer, set->mask)) &&
        weft_shader_set_uniform(handle, "invert", &(float){invert ? 1.0f : 0.0f}, 1))
        return shader;
    weft_shader_release(renderer, shader);
    return 0;
}

static bool make_material(weft_renderer *renderer, scratch_set *set, weft_scratch_part part)
{
    if (!need_texture(renderer, &set->content, set->size))
        return false;
    weft_material_key key = {.texture = set->content};
    if (part == WEFT_SCRATCH_WHOLE)
        return weft_material_hold(renderer, &set->materials[part], key);
    key.shader = mask_shader(renderer, set, part == WEFT_SCRATCH_OUTSIDE_MASK);
    if (!key.shader)
        return false;
    bool ok = weft_material_hold(renderer, &set->materials[part], key);
    weft_shader_release(renderer, key.shader);
    return ok;
}

/* The material keeps its textures alive, and no material is freed during a frame. */
bool weft_scratch_acquire(weft_scene *scene, uint32_t mask, weft_scratch_part part,
                          weft_scratch *scratch)
{
    scratch_pool *pool = need_pool(scene, mask);
    scratch_set *set = pool ? need_set(scene, pool) : NULL;
    if (!set || !(set->materials[part] || make_material(weft_scene_renderer(scene), set, part)))
        return false;
    *scratch = (weft_scratch){set->content, set->mask, set->materials[part]};
    return true;
}

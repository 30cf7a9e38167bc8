/* Sprites. */
#include "sprites.h"

#include "batch.h"
#include "blend.h"

bool weft_sprite_draw_polygon(weft_scene *scene, uint32_t sprite, uint32_t material)
{
    weft_renderer *renderer = scene->renderer;
    const weft_node_pose *pose = &scene->poses[sprite];
    weft_triangles_desc polygon = weft_frame_polygon(&scene->sheets, pose->frame);
    polygon.unbatched = weft_node_is(scene, sprite, WEFT_NODE_UNBATCHED);
    weft_pen pen = renderer->pen;
    pen.transform = weft_affine_multiply(pen.transform, weft_sprite_placement(pose));
    return weft_pen_triangles(&pen, material, &polygon, &renderer->split_scratch);
}

static bool draw(weft_scene *scene, uint32_t sprite)
{
    return weft_sprite_draw_polygon(scene, sprite, scene->pictures[sprite].material);
}

static void release(weft_scene *scene, uint32_t sprite)
{
    weft_animation_stop(scene, sprite);
    weft_frame_release(scene, scene->poses[sprite].frame);
}

const weft_node_class weft_sprite_class = {"sprite", .draw = draw,
                                           .advance = weft_animation_advance, .release = release};

weft_sprite_source weft_sprite_source_of(const weft_scene *scene, uint32_t sprite)
{
    const weft_node_pose *pose = &scene->poses[sprite];
    uint32_t texture = weft_node_key(scene, sprite).texture;
    weft_vec2 extent = weft_texture_extent(scene->renderer, texture);
    const float *uv = scene->pictures[sprite].uv;
    return (weft_sprite_source){
        pose->frame, texture, {uv[0] * extent.x, uv[1] * extent.y, pose->size.x, pose->size.y}};
}

static uint32_t texture_of(const weft_scene *scene, weft_sprite_source source)
{
    return source.frame ? weft_frame_at(&scene->sheets, source.frame)->texture : source.texture;
}

static weft_frame_entry frame_of_rect(const weft_scene *scene, uint32_t texture, weft_rect rect)
{
    weft_vec2 extent = weft_texture_extent(scene->renderer, texture);
    if (weft_rect_is_zero(rect))
        rect = (weft_rect){0, 0, extent.x, extent.y};
    return (weft_frame_entry){.uv = {rect.x / extent.x, rect.y / extent.y,
                                     (rect.x + rect.width) / extent.x,
                                     (rect.y + rect.height) / extent.y},
                              .size = {rect.width, rect.height},
                              .pivot = {0.5f, 0.5f}};
}

/* Everything but the material. */
static void take_shape(weft_scene *scene, uint32_t sprite, weft_sprite_source source)
{
    weft_frame_entry frame = source.frame ? *weft_frame_at(&scene->sheets, source.frame)
                                          : frame_of_rect(scene, source.texture, source.rect);
    weft_node_pose *pose = &scene->poses[sprite];
    weft_frame_retain(scene, source.frame);
    weft_frame_release(scene, pose->frame);
    pose->frame = source.frame & WEFT_MAX_FRAME;
    pose->size = frame.size;

    if (!(pose->options & WEFT_POSE_ANCHORED))
        pose->anchor = frame.pivot;
    memcpy(scene->pictures[sprite].uv, frame.uv, sizeof frame.uv);
    if (weft_node_is(scene, sprite, WEFT_NODE_QUAD) == frame.is_polygon) {
        weft_batch_outdate(scene, weft_batch_around(scene, sprite));
        weft_list_doubt(scene, sprite);
    }
    weft_node_flag(scene, sprite, WEFT_NODE_QUAD, !frame.is_polygon);
    weft_node_reshape(scene, sprite);
}

bool weft_sprite_show(weft_scene *scene, uint32_t sprite, weft_sprite_source source)
{
    weft_material_key key = weft_node_key(scene, sprite);
    key.texture = texture_of(scene, source);
    if (!weft_node_set_key(scene, sprite, key))
        return false;
    take_shape(scene, sprite, source);
    return true;
}

static bool check_cut(const weft_scene *scene, uint32_t texture, weft_rect rect)
{
    if (weft_rect_is_zero(rect))
        return true;
    if (!weft_check_rect(rect, "a sprite's rect"))
        return false;
    weft_vec2 extent = weft_texture_extent(scene->renderer, texture);
    bool wraps = weft_texture_at(scene->renderer, texture)->sampler >> WEFT_SAMPLER_WRAP_SHIFT;
    if (wraps || (rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= extent.x &&
                  rect.y + rect.height <= extent.y))
        return true;
    return weft_fail(
        WEFT_ERROR_ARGUMENT,
        "the rect [%g, %g, %g, %g] passes the edge of a texture of %g x %g; to tile the "
        "texture, make it wrap",
        (double)rect.x, (double)rect.y, (double)rect.width, (double)rect.height, (double)extent.x,
        (double)extent.y);
}

static uint32_t choose_frame(weft_scene *scene, const weft_sprite_desc *desc)
{
    weft_frame frame = desc->frame;
    if (desc->image || desc->texture.id || !weft_rect_is_zero(desc->rect)) {
        weft_report(WEFT_ERROR_ARGUMENT, "a sprite shows a frame or an image, not both");
        return 0;
    }
    if (frame.id)
        return weft_pool_resolve(&scene->sheets.frames, frame.id);
    if (!desc->atlas)
        return weft_id_index(weft_frame_find(scene->core->handle, desc->frame_name).id);
    weft_sheet sheet =
        weft_sheet_create(scene->core->handle, &(weft_sheet_desc){.path = desc->atlas});
    return sheet.id ? weft_id_index(weft_sheet_frame(sheet, desc->frame_name).id) : 0;
}

static bool choose_source(weft_scene *scene, uint32_t parent, const weft_sprite_desc *desc,
                          weft_sprite_source *source)
{
    if (desc->frame.id || desc->atlas || desc->frame_name) {
        *source = (weft_sprite_source){.frame = choose_frame(scene, desc)};
        return source->frame != 0;
    }
    uint32_t batch = scene->links[parent].branch ? weft_branch_of(scene, parent)->batch
                                                 : weft_batch_around(scene, parent);
    uint32_t texture = weft_scene_texture(scene, desc->image, desc->texture,
                                          batch ? weft_node_key(scene, batch).texture : 0);
    *source = (weft_sprite_source){0, texture, desc->rect};
    return texture && check_cut(scene, texture, desc->rect);
}

weft_node weft_sprite_create_sized(weft_node parent, const weft_sprite_desc *desc, size_t desc_size)
{
    weft_sprite_desc whole;
    weft_read_desc(&whole, sizeof whole, desc, desc_size);
    weft_scene *scene = weft_node_scene(parent);
    weft_sprite_source source;
    if (!scene || !weft_check_blend(whole.blend) || !weft_check_filter(whole.filter) ||
        !choose_source(scene, weft_node_index(parent), &whole, &source))
        return (weft_node){0};

    weft_node_birth birth = {&weft_sprite_class, WEFT_NODE_DRAWS | WEFT_NODE_QUAD, whole.name,
                             whole.position,
                             .material = {texture_of(scene, source), 0, whole.blend, whole.filter}};
    uint32_t sprite = weft_node_add(scene, weft_node_index(parent), &birth);
    if (sprite) {
        scene->links[sprite].color = weft_color_or_white(whole.color);
        take_shape(scene, sprite, source);
    }
    return weft_node_handle(scene, sprite);
}

static bool show_instead(weft_scene *scene, weft_node sprite, weft_sprite_source source)
{
    if (!weft_sprite_show(scene, weft_node_index(sprite), source))
        return false;
    weft_animation_stop(scene, weft_node_index(sprite));
    return true;
}

bool weft_sprite_set_texture(weft_node sprite, weft_texture texture, weft_rect rect)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    uint32_t index = scene ? weft_pool_resolve(&scene->renderer->textures.pool, texture.id) : 0;
    return index && check_cut(scene, index, rect) &&
           show_instead(scene, sprite, (weft_sprite_source){0, index, rect});
}

bool weft_sprite_set_frame(weft_node sprite, weft_frame frame)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    uint32_t index = scene ? weft_pool_resolve(&scene->sheets.frames, frame.id) : 0;
    return index && show_instead(scene, sprite, (weft_sprite_source){.frame = index});
}

weft_frame weft_sprite_frame(weft_node sprite)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (!scene)
        return (weft_frame){0};
    return (weft_frame){
        weft_pool_id(&scene->sheets.frames, scene->poses[weft_node_index(sprite)].frame)};
}

weft_vec2 weft_sprite_size(weft_node sprite)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    return scene ? scene->poses[weft_node_index(sprite)].size : (weft_vec2){0};
}

bool weft_sprite_set_anchor(weft_node sprite, weft_vec2 anchor)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (!scene || !weft_check_vec2(anchor, "an anchor"))
        return false;
    weft_node_pose *pose = &scene->poses[weft_node_index(sprite)];
    pose->anchor = anchor;
    pose->options |= WEFT_POSE_ANCHORED;
    weft_node_reshape(scene, weft_node_index(sprite));
    return true;
}

weft_vec2 weft_sprite_anchor(weft_node sprite)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    return scene ? scene->poses[weft_node_index(sprite)].anchor : (weft_vec2){0};
}

bool weft_sprite_set_flip(weft_node sprite, bool x, bool y)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (!scene)
        return false;
    weft_node_pose *pose = &scene->poses[weft_node_index(sprite)];
    unsigned flips = (x ? WEFT_POSE_FLIP_X : 0) | (y ? WEFT_POSE_FLIP_Y : 0);
    pose->options = ((pose->options & ~(unsigned)WEFT_POSE_FLIPS) | flips) & 15;
    weft_node_reshape(scene, weft_node_index(sprite));
    return true;
}

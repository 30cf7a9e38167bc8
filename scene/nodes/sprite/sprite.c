/* The sprite node: its class, its creation, and the choice of the frame or texture that it
 * shows. */
#include "sprites.h"

#include "renderer/resources/blend.h"

/* The sprite's state if it has a layout, and otherwise NULL. */
static weft_sprite_state *layout_state(const weft_scene *scene, uint32_t sprite)
{
    weft_sprite_state *state = weft_sprite_state_of(scene, sprite);
    return state && state->has_layout ? state : NULL;
}

static uint32_t frame_of(const weft_scene *scene, uint32_t sprite)
{
    const weft_sprite_state *state = layout_state(scene, sprite);
    return state ? state->source.frame : weft_image_of(scene, sprite).frame;
}

static bool draw(weft_scene *scene, uint32_t sprite, const weft_geometry_writer *writer)
{
    const weft_node_image image = weft_image_of(scene, sprite);
    uint32_t material = weft_material_of(scene, sprite);
    weft_geometry_writer placed = *writer;
    placed.transform = weft_affine_multiply(writer->transform, weft_node_placement(scene, sprite));
    uint32_t frame = frame_of(scene, sprite);
    placed.frame = frame && weft_frame_at(scene, frame)->is_polygon ? NULL : image.uv;
    if (layout_state(scene, sprite))
        return weft_sprite_layout_draw(scene, sprite, &placed, material);
    weft_triangles_desc polygon = weft_frame_polygon(scene, frame);
    return weft_writer_triangles(&placed, material, &polygon);
}

static void release(weft_scene *scene, uint32_t sprite)
{
    weft_sprite_stop_animation(scene, sprite);
    weft_frame_release(scene, frame_of(scene, sprite));
}

/* A rectangle keeps its texels, and a whole texture stays whole. */
static void assets_changed(weft_scene *scene, uint32_t sprite)
{
    if (!weft_sprite_refresh_animation(scene, sprite))
        weft_sprite_show(scene, sprite, weft_sprite_source_of(scene, sprite));
}

const weft_node_class weft_sprite_class = {"sprite",
                                           .draw = draw,
                                           .advance = weft_sprite_advance_animation,
                                           .release = release,
                                           .catch_up = weft_sprite_catch_up,
                                           .assets_changed = assets_changed,
                                           .has_anchor = true};

/* The texel at which a rectangle starts. The texture's size is worked out from the rectangle's,
 * since a reload may have changed it. */
static float start_of(float low, float high, float length)
{
    return high > low ? low * roundf(length / (high - low)) : 0;
}

weft_sprite_source weft_sprite_source_of(const weft_scene *scene, uint32_t sprite)
{
    const weft_sprite_state *state = layout_state(scene, sprite);
    if (state)
        return state->source;
    const weft_node_image image = weft_image_of(scene, sprite);
    const float *uv = image.uv;
    weft_sprite_source source = {image.frame,
                                 .texture = weft_material_key_of(scene, sprite).texture};
    if (image.frame || (uv[0] == 0 && uv[1] == 0 && uv[2] == 1 && uv[3] == 1))
        return source;
    weft_vec2 size = weft_vec2_scale(
        image.size, weft_texture_density_of(weft_scene_renderer(scene), source.texture));
    source.rect =
        (weft_rect){start_of(uv[0], uv[2], size.x), start_of(uv[1], uv[3], size.y), size.x, size.y};
    return source;
}

static uint32_t texture_of(const weft_scene *scene, weft_sprite_source source)
{
    return source.frame ? weft_frame_at(scene, source.frame)->texture : source.texture;
}

weft_frame_entry weft_sprite_source_frame(const weft_scene *scene, weft_sprite_source source)
{
    if (source.frame)
        return *weft_frame_at(scene, source.frame);
    weft_vec2 texture_size = weft_texture_size_of(weft_scene_renderer(scene), source.texture);
    weft_rect rect = weft_rect_is_zero(source.rect) ? weft_rect_of_size(texture_size) : source.rect;
    float density = weft_texture_density_of(weft_scene_renderer(scene), source.texture);
    weft_vec2 size = {rect.width / density, rect.height / density};
    return (weft_frame_entry){.corners = {0, 0, 0, size.y, size.x, 0, size.x, size.y},
                              .uv = {rect.x / texture_size.x, rect.y / texture_size.y,
                                     (rect.x + rect.width) / texture_size.x,
                                     (rect.y + rect.height) / texture_size.y},
                              .size = size,
                              .pivot = {0.5f, 0.5f},
                              .density = density,
                              .texture = source.texture};
}

/* Gives the node the source's size, pivot and UVs, and moves its frame reference. The material is
 * left to the caller. */
static weft_node_image image_of_frame(uint32_t index, const weft_frame_entry *frame)
{
    weft_node_image image = {index, frame->size, frame->pivot, .is_quad = !frame->is_polygon};
    memcpy(image.uv, frame->uv, sizeof frame->uv);
    return image;
}

/* A new sprite has no layout, and no frame to release. */
static void init_geometry(weft_scene *scene, uint32_t sprite, weft_sprite_source source)
{
    weft_frame_entry frame = weft_sprite_source_frame(scene, source);
    weft_node_image image = image_of_frame(source.frame, &frame);
    weft_frame_retain(scene, source.frame);
    weft_node_set_image(scene, sprite, &image);
}

static void set_geometry(weft_scene *scene, uint32_t sprite, weft_sprite_source source)
{
    weft_frame_entry frame = weft_sprite_source_frame(scene, source);
    weft_sprite_state *state = layout_state(scene, sprite);
    weft_frame_retain(scene, source.frame);
    weft_frame_release(scene, frame_of(scene, sprite));
    weft_node_image image = image_of_frame(source.frame, &frame);
    if (state) {
        state->source = (weft_sprite_source){source.frame, frame.texture, source.rect};
        image.frame = 0;
        image.size = weft_sprite_layout_size(&state->layout, &frame);
        image.is_quad = weft_sprite_layout_is_quad(&state->layout, &frame);
    }
    weft_node_set_image(scene, sprite, &image);
}

bool weft_sprite_show(weft_scene *scene, uint32_t sprite, weft_sprite_source source)
{
    const weft_sprite_state *state = layout_state(scene, sprite);
    weft_material_key key = weft_material_key_of(scene, sprite);
    key.texture = texture_of(scene, source);
    if ((state && !weft_sprite_layout_check(scene, &state->layout, source)) ||
        !weft_node_set_material_key(scene, sprite, key))
        return false;
    set_geometry(scene, sprite, source);
    return true;
}

static bool check_rect_in_texture(const weft_scene *scene, uint32_t texture, weft_rect rect)
{
    if (weft_rect_is_zero(rect))
        return true;
    if (!weft_check_rect(rect, "a sprite's rect"))
        return false;
    weft_vec2 texture_size = weft_texture_size_of(weft_scene_renderer(scene), texture);
    bool wraps = weft_texture_wrap_of(weft_scene_renderer(scene), texture) != WEFT_WRAP_CLAMP;
    if (wraps || (rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= texture_size.x &&
                  rect.y + rect.height <= texture_size.y))
        return true;
    return weft_fail(
        WEFT_ERROR_ARGUMENT,
        "the rect [%g, %g, %g, %g] passes the edge of a texture of %g x %g; to tile the "
        "texture, make it wrap",
        (double)rect.x, (double)rect.y, (double)rect.width, (double)rect.height,
        (double)texture_size.x, (double)texture_size.y);
}

/* A null handle, after a report, if there is no such sheet. */
static weft_sheet sheet_of(const weft_scene *scene, const weft_sprite_desc *desc)
{
    return desc->sheet.id ? desc->sheet
                          : weft_sheet_create(
                                weft_scene_engine(scene),
                                &(weft_sheet_desc){.path = desc->atlas, .density = desc->density});
}

static weft_frame find_frame(const weft_scene *scene, const weft_sprite_desc *desc)
{
    if (!desc->sheet.id && !desc->atlas)
        return weft_frame_find(weft_scene_engine(scene), desc->frame_name);
    weft_sheet sheet = sheet_of(scene, desc);
    return sheet.id ? weft_sheet_frame(sheet, desc->frame_name) : (weft_frame){0};
}

static uint32_t choose_frame(weft_scene *scene, const weft_sprite_desc *desc)
{
    if (desc->image || desc->texture.id || !weft_rect_is_zero(desc->rect)) {
        weft_report(WEFT_ERROR_ARGUMENT, "a sprite shows a frame or an image, not both");
        return 0;
    }
    weft_frame frame = desc->frame.id ? desc->frame : find_frame(scene, desc);
    return frame.id ? weft_pool_resolve(weft_scene_frames(scene), frame.id) : 0;
}

bool weft_sprite_choose_source(weft_scene *scene, const weft_sprite_desc *desc, uint32_t fallback,
                               weft_sprite_source *source)
{
    if (desc->frame.id || desc->atlas || desc->frame_name) {
        *source = (weft_sprite_source){.frame = choose_frame(scene, desc)};
        return source->frame != 0;
    }
    uint32_t texture = desc->density != 0 && desc->image && !desc->texture.id
                           ? weft_texture_load_for_nodes(
                                 weft_scene_renderer(scene),
                                 &(weft_texture_desc){desc->image, .density = desc->density})
                           : weft_scene_texture(scene, desc->image, desc->texture, fallback);
    *source = (weft_sprite_source){0, texture, desc->rect};
    return texture && check_rect_in_texture(scene, texture, desc->rect);
}

/* The texture of the batch node that a child of `parent` would be in, or 0. */
static uint32_t batch_texture(const weft_scene *scene, uint32_t parent)
{
    uint32_t batch = weft_batch_within(scene, parent);
    return batch ? weft_material_key_of(scene, batch).texture : 0;
}

/* Sets the descriptor's sheet, and its frame to the animation's first. */
static bool resolve_animation(weft_scene *scene, weft_sprite_desc *desc)
{
    if (!desc->sheet.id && !desc->atlas)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a sprite's animation needs a sheet or an atlas");
    desc->sheet = sheet_of(scene, desc);
    weft_frame_sequence sequence = {0};
    bool ok = desc->sheet.id && weft_sheet_sequence(scene, desc->sheet, desc->animation, &sequence);
    if (ok)
        desc->frame.id = weft_pool_id(weft_scene_frames(scene), sequence.steps.items[0].frame);
    weft_array_free(&sequence.steps);
    return ok;
}

static weft_node create(weft_scene *scene, uint32_t parent, const weft_sprite_desc *desc)
{
    weft_sprite_source source;
    if (!weft_check_blend(desc->blend) || !weft_check_filter(desc->filter) ||
        !weft_sprite_choose_source(scene, desc, batch_texture(scene, parent), &source))
        return (weft_node){0};

    weft_node_init init = {&weft_sprite_class,
                           WEFT_NODE_DRAWS | WEFT_NODE_QUAD,
                           desc->name,
                           desc->position,
                           .material = {texture_of(scene, source), 0, desc->blend, desc->filter},
                           .color = desc->color};
    uint32_t sprite = weft_node_add(scene, parent, &init);
    if (!sprite)
        return (weft_node){0};
    init_geometry(scene, sprite, source);
    weft_node handle = weft_node_handle(scene, sprite);
    weft_animation_desc animation = {desc->sheet, .name = desc->animation};
    if (weft_sprite_init_layout(scene, sprite, desc) &&
        (!desc->animation || weft_sprite_play(handle, &animation)))
        return handle;
    weft_node_remove(scene, sprite);
    return (weft_node){0};
}

weft_node weft_sprite_create(weft_node parent, const weft_sprite_desc *desc)
{
    static const weft_sprite_desc defaults = {0};
    desc = desc ? desc : &defaults;
    weft_scene *scene = weft_node_scene(parent);
    if (!scene)
        return (weft_node){0};
    if (!desc->animation)
        return create(scene, weft_node_index(parent), desc);
    weft_sprite_desc resolved = *desc;
    return resolve_animation(scene, &resolved) ? create(scene, weft_node_index(parent), &resolved)
                                               : (weft_node){0};
}

static bool stop_and_show(weft_scene *scene, weft_node sprite, weft_sprite_source source)
{
    if (!weft_sprite_show(scene, weft_node_index(sprite), source))
        return false;
    weft_sprite_stop_animation(scene, weft_node_index(sprite));
    return true;
}

bool weft_sprite_set_texture(weft_node sprite, weft_texture texture, weft_rect rect)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    uint32_t index = scene ? weft_texture_resolve(weft_scene_renderer(scene), texture) : 0;
    return index && check_rect_in_texture(scene, index, rect) &&
           stop_and_show(scene, sprite, (weft_sprite_source){0, index, rect});
}

weft_texture weft_sprite_texture(weft_node sprite)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (!scene)
        return (weft_texture){0};
    uint32_t texture = weft_material_key_of(scene, weft_node_index(sprite)).texture;
    return weft_texture_hand_out(weft_scene_renderer(scene), texture);
}

bool weft_sprite_set_frame(weft_node sprite, weft_frame frame)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    uint32_t index = scene ? weft_pool_resolve(weft_scene_frames(scene), frame.id) : 0;
    return index && stop_and_show(scene, sprite, (weft_sprite_source){.frame = index});
}

weft_frame weft_sprite_frame(weft_node sprite)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (!scene)
        return (weft_frame){0};
    weft_sprite_catch_up(scene, weft_node_index(sprite));
    return (weft_frame){
        weft_pool_id(weft_scene_frames(scene), frame_of(scene, weft_node_index(sprite)))};
}

weft_vec2 weft_sprite_size(weft_node sprite)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    return scene ? weft_image_of(scene, weft_node_index(sprite)).size : (weft_vec2){0};
}

bool weft_sprite_set_anchor(weft_node sprite, weft_vec2 anchor)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (!scene || !weft_check_vec2(anchor, "an anchor"))
        return false;
    weft_node_set_anchor(scene, weft_node_index(sprite), anchor);
    return true;
}

weft_vec2 weft_sprite_anchor(weft_node sprite)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    return scene ? weft_image_of(scene, weft_node_index(sprite)).anchor : (weft_vec2){0};
}

bool weft_sprite_set_flip(weft_node sprite, bool x, bool y)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (!scene)
        return false;
    weft_node_set_flip(scene, weft_node_index(sprite), x, y);
    return true;
}

bool weft_sprite_flip(weft_node sprite, bool *x, bool *y)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    weft_affine placement =
        scene ? weft_node_placement(scene, weft_node_index(sprite)) : WEFT_IDENTITY;
    if (x)
        *x = placement.a < 0;
    if (y)
        *y = placement.d < 0;
    return scene != NULL;
}

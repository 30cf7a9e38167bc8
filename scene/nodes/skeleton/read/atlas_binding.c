/* Finds each attachment's regions in the atlas, and works out texture coordinates and corners. */
#include "reader.h"

#include "scene/nodes/skeleton/data/bone_matrix.h"

#include <stdio.h>
#include <string.h>

/* Converts a point of the trimmed, unrotated image to texture coordinates on its page. */
static weft_vec2 page_uv(const weft_libgdx_region *region, weft_vec2 page_size, weft_vec2 trimmed)
{
    weft_rect r = region->bounds;
    const weft_vec2 rotated[] = {trimmed,
                                 {trimmed.y, r.width - trimmed.x},
                                 {r.width - trimmed.x, r.height - trimmed.y},
                                 {r.height - trimmed.y, trimmed.x}};
    weft_vec2 offset = rotated[region->quarter_turns];
    return (weft_vec2){(r.x + offset.x) / page_size.x, (r.y + offset.y) / page_size.y};
}

static void fit_mesh(weft_attachment_image *image, const weft_attachment *mesh,
                     const weft_libgdx_region *region, weft_vec2 page_size)
{
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        weft_vec2 untrimmed = {mesh->uvs[i].x * region->size.x, mesh->uvs[i].y * region->size.y};
        image->uvs[i] = page_uv(region, page_size, weft_vec2_subtract(untrimmed, region->trim));
    }
}

static void fit_region(weft_attachment_image *image, const weft_attachment *attachment,
                       const weft_libgdx_region *region, weft_vec2 page_size)
{
    float width = region->bounds.width, height = region->bounds.height;
    const weft_vec2 corners[] = {{0, height}, {0, 0}, {width, 0}, {width, height}};
    weft_vec2 size = {attachment->region.width * attachment->region.scale_x,
                      attachment->region.height * attachment->region.scale_y};
    weft_vec2 center = {attachment->region.x, attachment->region.y};
    weft_vec2 rotation = weft_sincos(attachment->region.rotation);
    for (int i = 0; i < 4; i++) {
        weft_vec2 untrimmed = weft_vec2_add(region->trim, corners[i]);
        weft_vec2 point = {size.x * (untrimmed.x / weft_max(region->size.x, 1) - 0.5f),
                           size.y * (0.5f - untrimmed.y / weft_max(region->size.y, 1))};
        image->corners[i] = weft_vec2_add(center, vec2_rotate_by(point, rotation));
        image->uvs[i] = page_uv(region, page_size, corners[i]);
    }
}

static void fit_frame(weft_attachment_image *image, const weft_libgdx_region *region,
                      weft_vec2 page_size)
{
    weft_vec2 first = page_uv(region, page_size, (weft_vec2){0});
    weft_vec2 last =
        page_uv(region, page_size, (weft_vec2){region->bounds.width, region->bounds.height});
    memcpy(image->frame, (const float[]){first.x, first.y, last.x, last.y}, sizeof image->frame);
}

static const char *frame_name(weft_skeleton_def *def, const weft_attachment *attachment, int frame)
{
    const weft_sequence *sequence = &attachment->sequence;
    if (!sequence->count)
        return attachment->path;
    size_t size = strlen(attachment->path) + 40;
    char *name = weft_def_allocate(def, size, 1);
    if (name)
        (void)snprintf(name, size, "%s%0*lld", attachment->path, sequence->digits,
                       (long long)sequence->start + frame);
    return name;
}

static bool bind(weft_skeleton_def *def, weft_attachment *attachment,
                 const weft_libgdx_atlas *atlas)
{
    static const uint16_t quad[] = {0, 1, 2, 2, 3, 0};
    if (attachment->type == WEFT_REGION) {
        attachment->indices = quad;
        attachment->index_count = WEFT_COUNT_OF(quad);
    }
    int frames = attachment->sequence.count ? attachment->sequence.count : 1;
    attachment->images = weft_def_allocate(def, (size_t)frames, sizeof *attachment->images);
    if (!attachment->images)
        return false;
    attachment->setup_image =
        weft_attachment_image_at(attachment, (uint32_t)attachment->sequence.setup);
    for (int i = 0; i < frames; i++) {
        weft_attachment_image *image = &attachment->images[i];
        uint32_t index;
        if (!(image->region = frame_name(def, attachment, i)) ||
            !weft_def_require(def, WEFT_NAME_REGION, image->region, &index) ||
            !(image->uvs = weft_def_allocate(def, attachment->vertices.count + WEFT_POINT_PADDING,
                                             sizeof(weft_vec2))))
            return false;
        const weft_libgdx_region *region = &atlas->regions.items[index];
        image->page = region->page;
        (attachment->type == WEFT_REGION ? fit_region : fit_mesh)(
            image, attachment, region, atlas->pages.items[region->page].size);
        fit_frame(image, region, atlas->pages.items[region->page].size);
    }
    return true;
}

/* The names are looked up in a definition of their own, so that the real one is not changed. */
bool weft_atlas_has_regions(const weft_libgdx_atlas *atlas, const weft_skeleton_def *def)
{
    weft_skeleton_def names = {0};
    bool has_all = true;
    for (uint32_t i = 0; has_all && i < atlas->regions.count; i++)
        has_all = weft_def_add_name(&names, WEFT_NAME_REGION, atlas->regions.items[i].name, i);
    for (uint32_t i = 0; has_all && i < def->attachments.count; i++) {
        if (!weft_attachment_is_drawn(&def->attachments.items[i]))
            continue;
        const char *name = frame_name(&names, &def->attachments.items[i], 0);
        has_all = name && weft_def_find(&names, WEFT_NAME_REGION, name) != WEFT_NO_INDEX;
    }
    weft_def_free(&names);
    return has_all;
}

bool weft_def_bind_atlas(weft_skeleton_def *def, const weft_libgdx_atlas *atlas)
{
    for (uint32_t i = 0; i < atlas->regions.count; i++) {
        const char *name = atlas->regions.items[i].name;
        name = weft_def_copy_text(def, name, strlen(name));
        if (!name || !weft_def_add_name(def, WEFT_NAME_REGION, name, i))
            return false;
    }
    for (uint32_t i = 0; i < def->attachments.count; i++) {
        weft_attachment *attachment = &def->attachments.items[i];
        if (weft_attachment_is_drawn(attachment) && !bind(def, attachment, atlas))
            return false;
    }
    return true;
}

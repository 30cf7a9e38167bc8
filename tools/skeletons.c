/* The options for skeletons, which several commands share. */
#include "commands.h"

#include <weft/skeleton.h>

#include <SDL_stdinc.h>
#include <math.h>
#include <string.h>

enum {
    MOST_SKINS = 64,
    FRAMING_SAMPLES = 60,
    MARGIN = 16,
    LARGEST_FRAME = 4096
};

/* A list with commas. */
static bool wear(weft_node skeleton, const char *list)
{
    const char *skins[MOST_SKINS];
    size_t count = 0;
    char *copy = SDL_strdup(list), *next = copy;
    for (; next && count < MOST_SKINS; count++) {
        skins[count] = next;
        next = strchr(next, ',');
        if (next)
            *next++ = '\0';
    }
    bool ok = copy && !next ? weft_skeleton_set_skins(skeleton, skins, count)
                            : complain("--skin takes at most %d skins", MOST_SKINS);
    SDL_free(copy);
    return ok;
}

weft_node open_skeleton(weft_engine engine, const options *given)
{
    const char *file = given->operands[0], *slash = strrchr(file, '/');
    weft_node skeleton = weft_skeleton_create(
        weft_scene_root(engine),
        &(weft_skeleton_desc){slash ? slash + 1 : file, .file = file, .atlas = given->atlas});
    return skeleton.id && (!given->skin || wear(skeleton, given->skin)) ? skeleton : (weft_node){0};
}

/* As with no options, since the default skin alone may be bare. */
static bool wear_first_skin(weft_node skeleton)
{
    const char *skin;
    for (size_t i = 0; (skin = weft_skeleton_name_at(skeleton, WEFT_SKELETON_SKINS, i)); i++) {
        if (strcmp(skin, "default") != 0)
            return weft_skeleton_set_skins(skeleton, &skin, 1);
    }
    return true;
}

bool start_skeleton_at(weft_node skeleton, const options *given, float seconds, bool loop)
{
    return weft_skeleton_play(skeleton, &(weft_skeleton_play_desc){given->animation, .loop = loop,
                                                                   .start = seconds}) &&
           weft_skeleton_reset_physics(skeleton);
}

/* Sizes the frame and aims the camera so that the whole animation is in view. */
static bool frame(weft_engine engine, weft_node skeleton, const options *given)
{
    weft_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i <= FRAMING_SAMPLES; i++) {
        float seconds = weft_skeleton_track(skeleton, 0).duration * (float)i / FRAMING_SAMPLES;
        if (!start_skeleton_at(skeleton, given, seconds, false))
            return false;
        weft_rect bounds = weft_node_bounds(skeleton);
        low = (weft_vec2){fminf(low.x, bounds.x), fminf(low.y, bounds.y)};
        high = (weft_vec2){fmaxf(high.x, bounds.x + bounds.width),
                           fmaxf(high.y, bounds.y + bounds.height)};
    }
    float zoom = fminf(1, LARGEST_FRAME / fmaxf(high.x - low.x, high.y - low.y));
    weft_camera camera = weft_scene_camera(engine);
    return weft_engine_resize(engine, (int)ceilf(zoom * (high.x - low.x)) + 2 * MARGIN,
                              (int)ceilf(zoom * (high.y - low.y)) + 2 * MARGIN) &&
           weft_camera_set_center(camera,
                                  (weft_vec2){(low.x + high.x) / 2, (low.y + high.y) / 2}) &&
           weft_camera_set_zoom(camera, zoom);
}

bool load_operand(weft_engine engine, const options *given)
{
    if (!given->atlas && !given->skin && !given->animation)
        return weft_scene_load(engine, given->operands[0]);
    weft_node skeleton = open_skeleton(engine, given);
    return skeleton.id && (given->skin || wear_first_skin(skeleton)) &&
           frame(engine, skeleton, given) && start_skeleton_at(skeleton, given, 0, true) &&
           weft_scene_set_background(engine, (weft_color){0x40, 0x44, 0x4C, 0xFF});
}

bool hide_attachments(weft_engine engine, uint32_t kinds)
{
    for (weft_node node = weft_scene_root(engine); kinds && node.id;) {
        if (strcmp(weft_node_type(node), "skeleton") == 0 &&
            !weft_skeleton_set_hidden_kinds(node, kinds))
            return false;
        weft_node next = weft_node_first_child(node);
        for (; !next.id && node.id; node = weft_node_parent(node))
            next = weft_node_next_sibling(node);
        node = next;
    }
    return true;
}

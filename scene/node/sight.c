/* What the cameras can see of a node. */
#include "nodes.h"

weft_box weft_node_in_view(const weft_scene *scene, uint32_t node)
{
    weft_affine to_screen =
        weft_affine_multiply(weft_camera_view(scene), weft_node_world(scene, node));
    weft_affine inverse;
    weft_rect screen = {-1, -1, (float)scene->core->width + 2, (float)scene->core->height + 2};
    return weft_affine_invert(to_screen, &inverse) ? weft_box_of_rect(inverse, screen)
                                                   : WEFT_NO_BOX;
}

weft_vec2 weft_node_parallax_shift(const weft_scene *scene, uint32_t node, weft_vec2 factor,
                                   weft_vec2 origin)
{
    weft_affine inverse;
    if (!weft_affine_invert(weft_node_world(scene, node), &inverse))
        return (weft_vec2){0};
    weft_vec2 center = weft_affine_apply(inverse, weft_camera_center(scene->camera.handle));
    return (weft_vec2){(center.x - origin.x) * (1 - factor.x),
                       (center.y - origin.y) * (1 - factor.y)};
}

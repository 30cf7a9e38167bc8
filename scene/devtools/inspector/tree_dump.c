/* The node tree as text: one line for each node, with the properties that differ from their
 * defaults. */
#include "inspector.h"

#include "engine/io/document.h"

enum {
    MAX_INDENT_DEPTH =
        40 /* deeper nodes show their depth as a number, so the text grows linearly */
};

typedef struct dump_context {
    weft_string_builder *text;
    weft_scene *scene;
} dump_context;

static void print_pair(weft_string_builder *text, const char *key, weft_vec2 value,
                       float default_value)
{
    if (value.x != default_value || value.y != default_value)
        weft_string_printf(text, " %s=%g,%g", key, (double)value.x, (double)value.y);
}

static void print_number(weft_string_builder *text, const char *key, float value,
                         float default_value)
{
    if (value != default_value)
        weft_string_printf(text, " %s=%g", key, (double)value);
}

static void print_material(weft_string_builder *text, const weft_scene *scene, uint32_t index)
{
    weft_material_key key = weft_material_key_of(scene, index);
    if (key.texture != scene->renderer->white_texture) {
        weft_string_printf(text, " texture=");
        weft_write_texture(text, scene->renderer, key.texture);
    }
    if (key.blend != WEFT_BLEND_NORMAL) {
        weft_string_printf(text, " blend=");
        weft_write_blend(text, key.blend);
    }
    if (key.filter != WEFT_FILTER_DEFAULT)
        weft_string_printf(text, " filter=%s",
                           key.filter == WEFT_FILTER_NEAREST ? "nearest" : "linear");
    if (key.shader)
        weft_string_printf(text, " shader=#%u", key.shader);
    if (weft_node_has_flag(scene, index, WEFT_NODE_UNBATCHED))
        weft_string_printf(text, " unbatched");
}

static void print_node(weft_string_builder *text, const weft_scene *scene, uint32_t index)
{
    weft_node node = weft_node_handle(scene, index);
    weft_string_append_name(text, index == WEFT_ROOT ? "root" : weft_node_type(node));
    if (*weft_node_name(node)) {
        weft_string_printf(text, " \"");
        weft_string_append_name(text, weft_node_name(node));
        weft_string_printf(text, "\"");
    } else if (index != WEFT_ROOT) {
        weft_string_printf(text, "#%u", index - WEFT_ROOT - 1);
    }
    print_pair(text, "position", weft_node_position(node), 0);
    print_number(text, "rotation", weft_node_rotation(node), 0);
    print_pair(text, "scale", weft_node_scale(node), 1);
    print_pair(text, "skew", weft_node_skew(node), 0);
    if (weft_node_has_flag(scene, index, WEFT_NODE_DRAWS))
        print_pair(text, "size", scene->transforms[index].size, 0);
    if (weft_node_z(node))
        weft_string_printf(text, " z=%d", weft_node_z(node));
    print_number(text, "global_z", weft_node_global_z(node), 0);
    weft_color c = weft_node_color(node);
    if ((c.r & c.g & c.b & c.a) != 255)
        weft_string_printf(text, " color=#%02x%02x%02x%02x", c.r, c.g, c.b, c.a);
    print_number(text, "opacity", weft_node_opacity(node), 1);
    print_material(text, scene, index);
    weft_string_printf(text, weft_node_visible(node) ? "\n" : " hidden\n");
}

static bool print_tree(void *context)
{
    const dump_context *dump = context;
    int depth = 0;
    for (weft_walk walk = weft_walk_from(WEFT_ROOT); walk.node;
         weft_walk_step(dump->scene, &walk)) {
        depth -= walk.phase == WEFT_WALK_LEAVE;
        if (walk.phase != WEFT_WALK_ENTER)
            continue;
        weft_string_printf(dump->text, "%*s",
                           2 * (depth < MAX_INDENT_DEPTH ? depth : MAX_INDENT_DEPTH), "");
        if (depth > MAX_INDENT_DEPTH)
            weft_string_printf(dump->text, "[%d] ", depth);
        print_node(dump->text, dump->scene, walk.node);
        depth++;
    }
    return true;
}

void weft_write_tree(weft_string_builder *text, weft_scene *scene)
{
    text->failed |= !weft_with_c_locale(print_tree, &(dump_context){text, scene});
}

/* Shows a layer's objects: a sprite for each that has a tile, and a label for each text. In a
 * reload a node is given only what the file has changed, so that what the game has done to it
 * stays. */
#include "map_nodes.h"

#include "engine/math/vec2.h"

#define RULE_NAME "__rule"

enum {
    BOLD_WEIGHT = 700,
    ITALIC_DEGREES = -12,
    MAX_TEXT_SIZE = 1024
};

void weft_object_publish(const weft_map_data *map, weft_object_entry *entry)
{
    entry->object.properties.id = map->properties;
    entry->object.points =
        entry->object.point_count ? map->points.items + entry->first_point : NULL;
}

static bool is_text(const weft_object_entry *entry)
{
    return entry->object.shape == WEFT_OBJECT_TEXT;
}

static weft_vec2 shown_size(const weft_map_data *map, const weft_object_entry *entry)
{
    const weft_tile_entry *shown = &map->tiles.items[map->tiles.items[entry->tile].displayed];
    return (weft_vec2){(float)shown->width, (float)shown->height};
}

/* A tile is stretched by the node's scale. An animated one also has a size, since its frames may
 * differ in theirs. */
static bool fit_sprite(const weft_map_data *map, const weft_object_entry *entry)
{
    const weft_node sprite = entry->object.sprite;
    const weft_rect area = entry->area;
    const weft_vec2 own = shown_size(map, entry), size = {area.width, area.height};
    weft_vec2 anchor = {-area.x / area.width, -area.y / area.height};
    if (entry->object.tile & WEFT_TILE_FLIP_DIAGONAL)
        anchor = (weft_vec2){1 - (area.y + area.height) / area.width, 1 + area.x / area.height};
    if (!weft_sprite_set_anchor(sprite, anchor))
        return false;
    if (entry->is_tiled)
        return weft_sprite_set_size(sprite, size) &&
               weft_sprite_set_insets(sprite, entry->insets) &&
               weft_sprite_set_tile_offset(sprite, (weft_vec2){0});
    return (!map->tiles.items[entry->tile].frame_count || weft_sprite_set_size(sprite, own)) &&
           weft_node_set_scale(sprite, (weft_vec2){size.x / own.x, size.y / own.y});
}

/* Underlines or strikes out each line, at a fraction of its height. */
static bool add_rules(weft_node label, const weft_object_text *style, float height)
{
    const weft_rect box = weft_label_box(label);
    const size_t count = weft_label_line_count(label);
    bool ok = true;
    for (size_t line = 0; ok && line < count; line++) {
        const float y = box.y + box.height * ((float)line + 0.5f) / (float)count;
        const weft_rect left =
            weft_label_caret(label, weft_label_nearest_offset(label, (weft_vec2){-1e9f, y}));
        const weft_rect right =
            weft_label_caret(label, weft_label_nearest_offset(label, (weft_vec2){1e9f, y}));
        ok = weft_rect_create(label,
                              &(weft_rect_desc){RULE_NAME,
                                                {left.x, roundf(left.y + left.height * height)},
                                                .size = {fmaxf(right.x - left.x, 0),
                                                         ceilf((float)style->size / 16)}})
                 .id;
    }
    return ok;
}

static void remove_rules(weft_node label)
{
    for (weft_node child = weft_node_first_child(label); child.id;
         child = weft_node_next_sibling(child)) {
        if (strcmp(weft_node_name(child), RULE_NAME) == 0)
            weft_node_destroy(child);
    }
}

/* The point of the object's box that the text is aligned to, from 0 to 1. */
static weft_vec2 text_anchor(const weft_object_text *style)
{
    return (weft_vec2){style->align == WEFT_TEXT_RIGHT    ? 1
                       : style->align == WEFT_TEXT_CENTER ? 0.5f
                                                          : 0,
                       style->vertical_align};
}

static bool set_text(const weft_shared_map *shared, const weft_object_entry *entry)
{
    const weft_node label = entry->object.sprite;
    const weft_object_text *style = &entry->text;
    weft_font font = shared->desc.font;
    if (!font.id && style->is_bold &&
        !(font = weft_font_create(weft_scene_engine(shared->scene),
                                  &(weft_font_desc){.weight = BOLD_WEIGHT}))
             .id)
        return false;
    remove_rules(label);
    return weft_label_set_font(label, font) &&
           weft_label_set_font_size(label, weft_clamp((float)style->size, 0, MAX_TEXT_SIZE)) &&
           weft_label_set_width(label, style->wraps ? fmaxf(entry->object.size.x, 0) : 0) &&
           weft_label_set_align(label, style->align) &&
           weft_label_set_anchor(label, text_anchor(style)) &&
           weft_label_set_text(label, entry->object.text) &&
           weft_node_set_color(label, style->color) &&
           weft_node_set_skew(label, (weft_vec2){style->is_italic ? ITALIC_DEGREES : 0, 0}) &&
           (!style->is_underlined || add_rules(label, style, 0.88f)) &&
           (!style->is_struck_out || add_rules(label, style, 0.55f));
}

static weft_vec2 node_position(const weft_object_entry *entry)
{
    const weft_map_object *object = &entry->object;
    if (!is_text(entry))
        return object->position;
    const weft_vec2 anchor = text_anchor(&entry->text);
    return weft_vec2_add(object->position, vec2_rotate_by((weft_vec2){anchor.x * object->size.x,
                                                                      anchor.y * object->size.y},
                                                          weft_sincos(object->rotation)));
}

/* `old` is NULL for a new node. */
static bool set_pose(const weft_object_entry *entry, const weft_object_entry *old)
{
    const weft_map_object *object = &entry->object, *was = old ? &old->object : NULL;
    const weft_node node = object->sprite;
    bool is_turned =
        !was || object->rotation != was->rotation || (object->tile ^ was->tile) & ~WEFT_TILE_ID;
    return ((was && vec2_equal(node_position(entry), node_position(old))) ||
            weft_node_set_position(node, node_position(entry))) &&
           (!is_turned ||
            (is_text(entry) ? weft_node_set_rotation(node, object->rotation)
                            : weft_tile_sprite_orient(node, object->tile, object->rotation))) &&
           ((was && entry->opacity == old->opacity) ||
            weft_node_set_opacity(node, entry->opacity)) &&
           ((was && object->visible == was->visible) ||
            weft_node_set_visible(node, object->visible));
}

static bool create_node(weft_shared_map *shared, weft_object_entry *entry)
{
    weft_map_object *object = &entry->object;
    object->sprite =
        is_text(entry) ? weft_label_create(object->layer, &(weft_label_desc){.name = object->name})
                       : weft_tile_sprite_create(shared, object->layer, entry->tile,
                                                 (weft_sprite_desc){.name = object->name});
    return object->sprite.id &&
           (is_text(entry) ? set_text(shared, entry) : fit_sprite(&shared->data, entry)) &&
           set_pose(entry, NULL);
}

/* A node that the game has destroyed stays destroyed, and one that it has given another picture or
 * text keeps that. */
static bool take_over_node(weft_shared_map *shared, weft_object_entry *entry,
                           const weft_object_entry *old, const weft_old_objects *objects)
{
    const weft_node node = entry->object.sprite = old->object.sprite;
    if (!weft_node_lookup(node))
        return true;
    if (is_text(entry))
        return (strcmp(weft_label_text(node), old->object.text) != 0 || set_text(shared, entry)) &&
               set_pose(entry, old);
    bool fits = weft_same_bytes(&entry->area, &old->area, sizeof old->area) &&
                vec2_equal(shown_size(&shared->data, entry), shown_size(objects->data, old));
    return (!weft_is_on_pages(shared->scene, node, objects->pages) ||
            (weft_tile_sprite_show(shared, node, entry->tile) &&
             (fits || fit_sprite(&shared->data, entry)))) &&
           set_pose(entry, old);
}

static bool show_object(weft_shared_map *shared, weft_object_entry *entry,
                        const weft_old_objects *objects)
{
    if (!objects)
        return create_node(shared, entry);
    weft_hash_map_search search =
        weft_hash_map_find(&objects->by_key, weft_hash_number(entry->key));
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        weft_object_entry *old = &objects->data->objects.items[found - 1];
        if (old->object.sprite.id && !old->is_taken_over && is_text(old) == is_text(entry) &&
            old->object.layer.id == entry->object.layer.id) {
            old->is_taken_over = true;
            return take_over_node(shared, entry, old, objects);
        }
    }
    return create_node(shared, entry);
}

bool weft_tile_objects_show(weft_tile_node *state, const weft_old_objects *old)
{
    weft_shared_map *shared = state->shared;
    weft_object_entry *entries = shared->data.objects.items;
    weft_sort_pairs order = {0}, scratch = {0};
    weft_nodes nodes = {0};
    bool ok = true;
    for (uint32_t i = state->layer.first_object; ok && i < state->layer.end_object; i++) {
        uint32_t key =
            state->layer.sorts_objects ? weft_float_key(entries[i].object.position.y) : 0;
        entries[i].object.layer = weft_node_handle(shared->scene, state->node);
        if (entries[i].tile || is_text(&entries[i]))
            ok = weft_array_push(&order, (weft_sort_pair){key, i});
    }
    ok = ok && weft_sort(&order, &scratch);
    for (uint32_t i = 0; ok && i < order.count; i++) {
        weft_object_entry *entry = &entries[order.items[i].value];
        ok = show_object(shared, entry, old) &&
             (!old || weft_array_push(&nodes, entry->object.sprite));
    }
    ok = ok && (!old || weft_order_children(shared->scene, state->node, &nodes));
    weft_array_free(&nodes);
    weft_array_free(&order);
    weft_array_free(&scratch);
    return ok;
}

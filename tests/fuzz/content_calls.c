/* Random calls to the kinds of node that show something. */
#include "calls.h"

#define EMITTER HANDLE(node, EMITTERS)
#define MAP HANDLE(node, MAPS)
#define TILE_LAYER HANDLE(node, TILE_LAYERS)
#define INSETS ((weft_insets){SHARE, SHARE, SHARE, SHARE})
#define SPREAD(number) MAYBE(((weft_spread){number, SHARE}))
#define CELL ((weft_cell){INTEGER, INTEGER})
#define PROPERTIES any_properties()
#define PROPERTY any_of("stats.speed tint solid class")
#define SKELETON_FILE any_of("../scene/nodes/skeleton/scenes/assets/figure.json")
#define MARKUP any_of("a[size=9]b[/size] [icon=assets/ball.png][[ [weight=700][color=#ff0000]a")
#define BONE any_of("root head arm hand")
#define SLOT any_of("body lamp")

#define LABEL_DESC                                                                                 \
    DESC(label, PLACED, TEXT, NULL, MAYBE(FONT), MAYBE(LENGTH), COLOR, MAYBE(LENGTH), UP_TO(4),    \
         {SHARE, SHARE}, MAYBE(SHARE), MAYBE(SHARE), MAYBE(SHARE), COLOR, MAYBE(POINT),            \
         MAYBE(SHARE), COLOR, MAYBE(SHARE))
#define GRADIENT                                                                                   \
    MAYBE(((weft_gradient){POINT, POINT, MAYBE(LENGTH),                                            \
                           OR_NULL(((weft_gradient_stop[]){{SHARE, COLOR}, {1, COLOR}})), 2}))
#define SHAPE_DESC                                                                                 \
    DESC(shape, PLACED, UP_TO(9), SIZE, LENGTH, NUMBER, NUMBER, any_points(), COUNT,               \
         any_of("M0,0H9V9Z M0,0Q9,0,9,9"), COLOR, COLOR, GRADIENT, GRADIENT, LENGTH, UP_TO(2),     \
         UP_TO(2), BOOL)
#define WIDGET_DESC                                                                                \
    DESC(widget, PLACED, {SHARE, SHARE}, MAYBE(SIZE), TEXT, on_node, on_node, on_node, NULL,       \
         SHARE, MAYBE(-SHARE), MAYBE(LENGTH), MAYBE(SHARE), TEXT, INTEGER, MAYBE(LENGTH),          \
         MAYBE(LENGTH), UP_TO(2), BOOL, one_in(8), one_in(8), MAYBE(INTEGER), one_in(4),           \
         MAYBE(TEXT))

/* A map's set or one of its neighbours, or else one whose handle is of another kind. */
static weft_properties any_properties(void)
{
    static weft_properties last;
    weft_node map = MAP;
    if (weft_node_exists(map) && weft_node_type(map) && strcmp(weft_node_type(map), "tilemap") == 0)
        last = weft_tilemap_properties(map);
    return (weft_properties){is_wild() ? map.id : last.id, UP_TO(3)};
}

static void sprites(void)
{
    MAKES(SPRITES,
          weft_sprite_create(NODE, DESC(sprite, PLACED, IMAGE, RARELY(TEXTURE), RARELY(RECT),
                                        .color = COLOR, UP_TO(3), UP_TO(2), MAYBE(SIZE),
                                        MAYBE(INSETS), one_in(4), MAYBE(UP_TO(6)), SHARE)));
    MAKES(SPRITES, weft_sprite_create(NODE, DESC(sprite, PLACED, .texture = TEXTURE)));
    MAKES(SPRITES, weft_sprite_create(NODE, DESC(sprite, PLACED, .frame = FRAME)));
    MAKES(SPRITES, weft_sprite_create(NODE, DESC(sprite, .atlas = any_of("assets/letters.json"),
                                                 any_of("letter2"))));
    DOES(weft_sprite_set_texture(SPRITE, TEXTURE, MAYBE(RECT)));
    DOES(weft_sprite_set_frame(SPRITE, FRAME));
    DOES(weft_sprite_set_size(SPRITE, SIZE));
    DOES(weft_sprite_set_insets(SPRITE, INSETS));
    DOES(weft_sprite_set_tile_offset(SPRITE, POINT));
    DOES(weft_sprite_set_progress(SPRITE, SHARE));
    DOES(weft_sprite_set_anchor(SPRITE, POINT));
    DOES(weft_sprite_set_flip(SPRITE, BOOL, BOOL));
    DOES(weft_sprite_play(SPRITE, DESC(animation, SHEET, any_of("letter"), NULL, 0, SHARE, SHARE,
                                       any_integer(-1, 2), on_node)));
    DOES(weft_sprite_play(SPRITE, DESC(animation, .frames = OR_NULL(((weft_frame[]){FRAME, FRAME})),
                                       COUNT % 3, SHARE, .loops = 1, on_node)));
    DOES(weft_sprite_stop(SPRITE));
    ASKS(weft_sprite_frame(SPRITE));
    ASKS(weft_frame_slice(FRAME, NAME));
    ASKS(weft_frame_properties(FRAME));
    ASKS(weft_sheet_properties(SHEET, MAYBE(NAME)));
    ASKS(weft_sprite_size(SPRITE));
    ASKS(weft_sprite_progress(SPRITE));
    ASKS(weft_sprite_anchor(SPRITE));
    ASKS(weft_sprite_is_playing(SPRITE));
    MAKES(RECTS, weft_rect_create(NODE, DESC(rect, PLACED, SIZE, COLOR)));
    DOES(weft_rect_set_size(HANDLE(node, RECTS), SIZE));
    MAKES(NODES,
          weft_batch_create(NODE, DESC(batch, PLACED, IMAGE, RARELY(NAME), RARELY(TEXTURE))));
    MAKES(MESHES, weft_mesh_create(NODE, DESC(mesh, PLACED, any_vertices(), BOOL ? 6 : COUNT,
                                              MAYBE(any_indices()), MAYBE(COUNT), MAYBE(IMAGE))));
    DOES(weft_mesh_set_vertices(HANDLE(node, MESHES), INDEX, any_vertices(), COUNT));
    MAKES(SHAPES, weft_shape_create(NODE, SHAPE_DESC));
    DOES(weft_shape_set(HANDLE(node, SHAPES), SHAPE_DESC));
}

static void labels(void)
{
    DOES(weft_label_set_markup(LABEL, MARKUP));
    DOES(weft_label_append_markup(LABEL, MARKUP));
    DOES(weft_label_set_revealed(LABEL, INDEX));
    ASKS(weft_label_revealed(LABEL));
    ASKS(weft_label_character_count(LABEL));
    MAKES(FONTS,
          weft_font_create(ENGINE, DESC(font,
                                        MAYBE(any_of("../scene/nodes/text/assets/field.fnt "
                                                     "../scene/nodes/text/assets/bars.ttf")),
                                        RARELY(INTEGER), MAYBE(any_integer(100, 900)), MAYBE(FONT),
                                        UP_TO(2), RARELY(NAME), MAYBE(UP_TO(2)))));
    ASKS(weft_font_has_character(FONT, UP_TO(200)));
    DOES(weft_font_destroy(FONT));
    MAKES(LABELS, weft_label_create(NODE, LABEL_DESC));
    ASKS(weft_label_measure(ENGINE, LABEL_DESC));
    DOES(weft_label_set_text(LABEL, TEXT));
    DOES(weft_label_printf(LABEL, "%f", (double)NUMBER));
    DOES(weft_label_text(LABEL));
    DOES(weft_label_append(LABEL, TEXT, COLOR));
    DOES(weft_label_set_range_color(LABEL, INDEX, INDEX, COLOR));
    DOES(weft_label_set_font(LABEL, FONT));
    DOES(weft_label_set_font_size(LABEL, LENGTH));
    DOES(weft_label_set_width(LABEL, LENGTH));
    DOES(weft_label_set_align(LABEL, UP_TO(4)));
    DOES(weft_label_set_anchor(LABEL, POINT));
    DOES(weft_label_set_spacing(LABEL, SHARE, NUMBER));
    DOES(weft_label_set_outline(LABEL, SHARE, COLOR));
    DOES(weft_label_set_shadow(LABEL, POINT, SHARE, COLOR));
    ASKS(weft_label_size(LABEL));
    DOES(weft_label_line_count(LABEL));
    ASKS(weft_label_box(LABEL));
    ASKS(weft_label_caret(LABEL, INDEX));
    ASKS(weft_label_nearest_offset(LABEL, POINT));
    ASKS(weft_label_step(LABEL, INDEX, any_integer(-3, 3)));
}

static void widgets(void)
{
    DOES(weft_node_set_tooltip(NODE, TEXT));
    for (int i = 0; i < 3; i++)
        MAKES(WIDGETS, weft_widget_create(BOOL ? NODE : WIDGET, UP_TO(6), WIDGET_DESC));
    DOES(weft_widget_set_callbacks(WIDGET, WIDGET_DESC));
    DOES(weft_widget_set_text(WIDGET, TEXT));
    DOES(weft_widget_text(WIDGET));
    DOES(weft_widget_set_value(WIDGET, SHARE));
    ASKS(weft_widget_value(WIDGET));
    DOES(weft_widget_set_enabled(WIDGET, BOOL));
    ASKS(weft_widget_enabled(WIDGET));
    DOES(weft_widget_set_size(WIDGET, SIZE));
    ASKS(weft_widget_box(WIDGET));
    DOES(weft_widget_focus(WIDGET));
    ASKS(weft_interface_focused(ENGINE));
    DOES(weft_interface_set_style(BOOL ? NODE : WIDGET,
                                  DESC(style, MAYBE(FONT), MAYBE(LENGTH), NUMBER, COLOR, COLOR,
                                       COLOR, COLOR, MAYBE(SOUND), MAYBE(SOUND))));
}

static void particles(void)
{
    MAKES(EMITTERS,
          weft_particles_create(
              NODE,
              DESC(particles, PLACED, RARELY(NAME), MAYBE(IMAGE), RARELY(TEXTURE), RARELY(FRAME),
                   .filter = UP_TO(2), UP_TO(3), INDEX, INTEGER, SHARE, BOOL, BOOL, UP_TO(3),
                   LENGTH, MAYBE(SHARE), any_integer(1, 40), SPREAD(SHARE), SIZE, SPREAD(LENGTH),
                   SPREAD(LENGTH), BOOL, COLOR, COLOR, COLOR, COLOR, SPREAD(NUMBER), SPREAD(NUMBER),
                   BOOL, SPREAD(NUMBER), SPREAD(NUMBER), POINT, SPREAD(NUMBER), SPREAD(NUMBER),
                   SHARE, SPREAD(LENGTH), SPREAD(LENGTH), SPREAD(NUMBER))));
    DOES(weft_particles_burst(EMITTER, DESC(burst, INTEGER, POINT, NUMBER, COLOR)));
    DOES(weft_particles_set_emitting(EMITTER, BOOL));
    DOES(weft_particles_set_rate(EMITTER, LENGTH));
    ASKS(weft_particles_emitting(EMITTER));
    ASKS(weft_particles_count(EMITTER));
    MAKES(TRAILS,
          weft_trail_create(NODE, DESC(trail, PLACED, UP_TO(2), SHARE, LENGTH, LENGTH, COLOR, COLOR,
                                       SHARE, .image = MAYBE(IMAGE), RARELY(TEXTURE))));
    DOES(weft_trail_clear(HANDLE(node, TRAILS)));
}

static void maps(void)
{
    DOES(weft_tilemap_set_shape(MAP, BITS, any_points(), COUNT));
    DOES(weft_tilemap_set_casts_shadow(TILE_LAYER, BOOL));
    MAKES(MAPS, weft_tilemap_create(
                    NODE, DESC(tilemap, PLACED, UP_TO(2), BOOL, any_of("assets/map_square.tmx"))));
    MAKES(MAPS, weft_tilemap_create(NODE, DESC(tilemap, PLACED, .columns = any_integer(1, 9),
                                               any_integer(1, 9), any_integer(4, 8),
                                               any_integer(4, 8), NULL, IMAGE, RARELY(TEXTURE),
                                               INTEGER, INTEGER, MAYBE(INTEGER), MAYBE(INTEGER),
                                               MAYBE(UP_TO(3)), BOOL, BOOL, INTEGER)));
    MAKES(TILE_LAYERS, weft_tilemap_add_layer(MAP, NAME, NULL));
    DOES(weft_tilemap_details(MAP));
    ASKS(weft_tilemap_tile(TILE_LAYER, CELL));
    for (int i = 0; i < 3; i++)
        DOES(weft_tilemap_set_tile(TILE_LAYER, CELL, UP_TO(4)));
    ASKS(weft_tilemap_to_cell(MAP, POINT));
    ASKS(weft_tilemap_cell_center(MAP, CELL));
    MAKES(SPRITES, weft_tilemap_create_sprite(MAP, NODE, UP_TO(4), POINT));
    ASKS(weft_tilemap_properties(MAP));
    ASKS(weft_tilemap_tile_properties(MAP, UP_TO(4)));
    ASKS(weft_property_bool(PROPERTIES, PROPERTY, false));
    ASKS(weft_property_number(PROPERTIES, PROPERTY, 0));
    ASKS(weft_property_text(PROPERTIES, PROPERTY, NULL));
    ASKS(weft_property_color(PROPERTIES, PROPERTY, RED));
    ASKS(weft_property_count(PROPERTIES, PROPERTY));
    ASKS(weft_tilemap_tile_shape_at(MAP, UP_TO(4), INDEX));
    ASKS(weft_tilemap_object_at(MAP, INDEX));
    DOES(weft_tilemap_find_object(MAP, NAME));
    ASKS(weft_tilemap_solidity(MAP, UP_TO(4)));
    DOES(weft_tilemap_set_solidity(MAP, UP_TO(4), UP_TO(2)));
    ASKS(weft_tilemap_move_box(TILE_LAYER, RECT, POINT, UP_TO(1)));
    ASKS(weft_tilemap_cast_ray(TILE_LAYER, POINT, POINT, OR_NULL(&(weft_hit){0})));
}

static void on_cue(weft_node skeleton, const weft_skeleton_event *event, void *context)
{
    on_node(skeleton, context);
    assert_string_equal(event->name, "hello");
}

static void skeletons(void)
{
    MAKES(SKELETON_DATA, weft_skeleton_data_create(
                             ENGINE, DESC(skeleton_data, SKELETON_FILE, RARELY(NAME), BOOL)));
    DOES(weft_skeleton_data_destroy(HANDLE(skeleton_data, SKELETON_DATA)));
    MAKES(SKELETONS, weft_skeleton_create(NODE, DESC(skeleton, PLACED, SKELETON_FILE,
                                                     .skin = RARELY(NAME), any_of("wave"))));
    MAKES(SKELETONS,
          weft_skeleton_create(NODE, DESC(skeleton, .data = HANDLE(skeleton_data, SKELETON_DATA))));
    ASKS(weft_skeleton_name_at(SKELETON, UP_TO(3), INDEX));
    DOES(weft_skeleton_play(SKELETON, DESC(skeleton_play, any_of("wave squash"), INTEGER, BOOL,
                                           BOOL, SHARE, SHARE, SHARE, SHARE, on_node)));
    ASKS(weft_skeleton_track(SKELETON, INTEGER));
    DOES(weft_skeleton_set_speed(SKELETON, SHARE));
    DOES(weft_skeleton_set_listener(SKELETON, OR_NULL(on_cue), NULL));
    DOES(weft_skeleton_set_skins(SKELETON, OR_NULL((const char *[]){any_of("checked")}), BOOL));
    DOES(weft_skeleton_set_attachment(SKELETON, SLOT, any_of("body spot")));
    DOES(weft_skeleton_attachment(SKELETON, SLOT));
    DOES(weft_skeleton_set_flip(SKELETON, BOOL, BOOL));
    DOES(weft_skeleton_set_hidden_kinds(SKELETON, UP_TO(15)));
    ASKS(weft_skeleton_bone(SKELETON, BONE));
    ASKS(weft_skeleton_bone_transform(SKELETON, BONE));
    DOES(weft_skeleton_set_bone(SKELETON, BONE, UP_TO(7), (weft_bone_pose){POINT, NUMBER, SIZE}));
    DOES(weft_skeleton_place_bone(SKELETON, BONE, POINT));
    MAKES(NODES, weft_skeleton_create_follower(SKELETON, BONE));
    ASKS(weft_skeleton_hit(SKELETON, POINT));
    DOES(weft_skeleton_reset_physics(SKELETON));
    DOES(weft_skeleton_describe(SKELETON));
}

static void immediate_drawing(void)
{
    DOES(weft_immediate_sprite(NODE, INTEGER,
                               DESC(immediate_sprite, POINT, RARELY(IMAGE), TEXTURE, RARELY(FRAME),
                                    NUMBER, MAYBE(SIZE), COLOR, UP_TO(3))));
    DOES(weft_immediate_rect(NODE, INTEGER, RECT, COLOR));
    DOES(weft_immediate_line(NODE, INTEGER, POINT, POINT, LENGTH, COLOR));
    DOES(weft_immediate_circle(NODE, INTEGER, POINT, LENGTH, COLOR));
    DOES(weft_immediate_shape(NODE, INTEGER, SHAPE_DESC));
    DOES(weft_immediate_text(NODE, INTEGER, LABEL_DESC));
}

const call_list content_calls[] = {sprites, labels,    widgets,           particles,
                                   maps,    skeletons, immediate_drawing, NULL};

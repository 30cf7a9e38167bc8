/* A bot that finds its way by a breadth-first search of the level's cells. */
#include "player.h"

#include "demos.h"

enum {
    COLUMNS = 44,
    ROWS = 30,
    PATIENCE = 3000 /* frames */
};

extern const demo demo_rpg;

void launch(void)
{
    assert_true(weft_engine_destroy(engine));
    engine = weft_engine_create(&(weft_engine_desc){.width = 384, .height = 216, .headless = true});
    root = weft_scene_root(engine);
    assert_true(demo_start(&demo_rpg, engine, 0));
}

void pass_frames(int count)
{
    for (int i = 0; i < count; i++)
        assert_true(weft_director_update(engine, 1.0f / 60));
}

void tap(const char *control)
{
    for (int down = 1; down >= 0; down--) {
        assert_true(weft_input_set(engine, control, (float)down));
        pass_frames(2);
    }
}

void choose(const char *name)
{
    pass_frames(40);
    for (int i = 0; strcmp(weft_node_name(weft_interface_focused(engine)), name) != 0; i++) {
        assert_true(i < 8);
        tap("arrow_down");
    }
    tap("enter");
}

const char *screen_name(void)
{
    return weft_node_name(weft_stage_top(engine));
}

static weft_node child_named(weft_node parent, const char *name, int nth)
{
    weft_node child = weft_node_first_child(parent);
    while (child.id && (strcmp(weft_node_name(child), name) != 0 || nth-- > 0))
        child = weft_node_next_sibling(child);
    return child;
}

static weft_node find(const char *path)
{
    return weft_node_find(weft_stage_top(engine), path);
}

weft_vec2 hero_position(void)
{
    return weft_node_position(find("place/world/map/props/hero"));
}

const char *goal(void)
{
    return weft_label_text(find("place/hud/goal"));
}

static void hold(const char *control, bool held)
{
    assert_true(weft_input_set(engine, control, held));
}

static void steer(weft_vec2 way)
{
    const float least = 1.5f;
    hold("arrow_left", way.x < -least);
    hold("arrow_right", way.x > least);
    hold("arrow_up", way.y < -least);
    hold("arrow_down", way.y > least);
}

/* Towards the next cell of a shortest path. */
static weft_vec2 way_to(weft_vec2 target)
{
    const weft_node walls = find("place/world/map/walls");
    const weft_vec2 from = weft_vec2_add(hero_position(), (weft_vec2){0, -3});
    const weft_cell start = weft_tilemap_to_cell(walls, from);
    weft_cell queue[COLUMNS * ROWS + 1] = {
        weft_tilemap_to_cell(walls, (weft_vec2){target.x, target.y - 1})};
    if (queue[0].x == start.x && queue[0].y == start.y)
        return weft_vec2_subtract(target, hero_position());
    bool seen[ROWS][COLUMNS] = {0};
    for (int next = 0, end = 1; next < end; next++) {
        for (int side = 0; side < 4; side++) {
            const weft_cell cell = {queue[next].x + (side == 0) - (side == 1),
                                    queue[next].y + (side == 2) - (side == 3)};
            if (cell.x == start.x && cell.y == start.y)
                return weft_vec2_subtract(weft_tilemap_cell_center(walls, queue[next]), from);
            if (cell.x >= 0 && cell.x < COLUMNS && cell.y >= 0 && cell.y < ROWS &&
                !seen[cell.y][cell.x] && !weft_tilemap_tile(walls, cell)) {
                seen[cell.y][cell.x] = true;
                queue[end++] = cell;
            }
        }
    }
    fail_msg("no way leads to (%g, %g)", (double)target.x, (double)target.y);
    return from;
}

static bool fight(void)
{
    for (weft_node node = weft_node_first_child(find("place/world/map/props")); node.id;
         node = weft_node_next_sibling(node)) {
        const float radius = (float)weft_property_number(weft_node_properties(node), "radius", 0);
        const weft_vec2 way = weft_vec2_subtract(weft_node_position(node), hero_position());
        if (radius > 0 && weft_node_dissolve(node) == 0 && weft_vec2_length(way) < radius + 27) {
            steer(weft_vec2_scale(weft_vec2_normalize(way), 4));
            weft_input_set(engine, "space", 1);
            pass_frames(1);
            steer((weft_vec2){0});
            weft_input_set(engine, "space", 0);
            pass_frames(4);
            return true;
        }
    }
    return false;
}

static void step_towards(weft_vec2 target, int frame)
{
    if (frame == PATIENCE)
        fail_msg("stuck at (%g, %g) on the way to (%g, %g)", (double)hero_position().x,
                 (double)hero_position().y, (double)target.x, (double)target.y);
    assert_string_not_equal(screen_name(), "defeat");
    if (!fight()) {
        steer(way_to(target));
        pass_frames(1);
    }
}

static void read_dialogue(void)
{
    while (strcmp(screen_name(), "ending") != 0 &&
           child_named(find("place/hud"), "dialogue", 0).id) {
        pass_frames(45);
        tap("space");
    }
}

void visit(const char *name, int nth)
{
    const weft_node node = child_named(find("place/world/map/props"), name, nth);
    for (int frame = 0;
         weft_node_exists(node) &&
         weft_vec2_length(weft_vec2_subtract(weft_node_position(node), hero_position())) > 20;
         frame++)
        step_towards(weft_node_position(node), frame);
    steer((weft_vec2){0});
    tap("space");
    read_dialogue();
}

static void defeat_king(void)
{
    const weft_node props = find("place/world/map/props"), king = child_named(props, "king", 0);
    for (int frame = 0; weft_node_exists(king) && weft_node_dissolve(king) == 0; frame++)
        step_towards(weft_node_position(king), frame);
    read_dialogue();
}

void go_through_exit(void)
{
    const weft_node scene = weft_stage_top(engine);
    const weft_rect bounds = weft_tilemap_find_object(find("place/world/map"), "exit")->bounds;
    for (int frame = 0; weft_stage_top(engine).id == scene.id; frame++)
        step_towards(weft_hitbox_rect(bounds).center, frame);
    steer((weft_vec2){0});
    pass_frames(1);
}

void win(void)
{
    choose("New game");
    visit("elder", 0);
    visit("smith", 0);
    visit("healer", 0);
    go_through_exit();
    visit("chest", 0);
    tap("i");
    tap("arrow_right");
    pass_frames(60);
    tap("escape");
    visit("gate", 0);
    defeat_king();
    if (child_named(find("place/world/map/props"), "ember", 0).id)
        visit("ember", 0);
    go_through_exit();
    visit("hearth", 0);
    pass_frames(30);
    assert_string_equal(screen_name(), "ending");
}

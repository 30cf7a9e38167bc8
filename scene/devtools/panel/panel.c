/* Opens, lays out, updates and draws the panel. */
#include "panel.h"

#include "engine/io/document.h"

static const double refresh_seconds = 0.25;

/* Widgets */

weft_node weft_panel_add_label(weft_node parent, float width)
{
    return weft_label_create(parent,
                             &(weft_label_desc){.font_size = WEFT_PANEL_FONT_SIZE, .width = width});
}

weft_node weft_panel_add_row(weft_node parent)
{
    return weft_row_create(parent, &(weft_widget_desc){.gap = WEFT_PANEL_GAP, .padding = -1});
}

weft_node weft_panel_add_list(weft_node parent, const char *name, float gap)
{
    return weft_list_create(parent, &(weft_widget_desc){name, .size = {WEFT_PANEL_INNER_WIDTH, 100},
                                                        .gap = gap, .padding = WEFT_PANEL_GAP,
                                                        .align = WEFT_ALIGN_START});
}

weft_node weft_panel_add_control(weft_panel *panel, weft_node parent, weft_widget_kind kind,
                                 weft_widget_desc desc)
{
    desc.name = desc.name ? desc.name : desc.text;
    desc.size.y = WEFT_PANEL_CONTROL_HEIGHT;
    desc.context = panel;
    return weft_widget_create(parent, kind, &desc);
}

void weft_panel_show_text(weft_panel *panel, weft_node label)
{
    const char *shown = weft_label_text(label);
    if (shown && strcmp(shown, weft_string_text(&panel->text)) != 0)
        weft_label_set_text(label, weft_string_text(&panel->text));
    weft_string_clear(&panel->text);
}

static void take_step(weft_node button, void *context)
{
    (void)button;
    weft_panel *panel = context;
    weft_widget_set_value(panel->pause, 1);
    panel->takes_step = panel->selection.is_stale = true;
}

static void change_side(weft_node button, void *context)
{
    (void)button;
    weft_panel *panel = context;
    panel->is_on_left = !panel->is_on_left;
    panel->size = (weft_vec2){0};
}

static void choose_tab(weft_node button, void *context)
{
    weft_panel *panel = context;
    for (weft_panel_tab tab = 0; tab < WEFT_TABS; tab++)
        panel->tab = panel->tab_buttons[tab].id == button.id ? tab : panel->tab;
    panel->last_refresh = 0;
}

static void build_toolbars(weft_panel *panel)
{
    static const char *const names[WEFT_TABS] = {"Nodes", "Frame", "Memory"};
    const weft_node tools = weft_panel_add_row(panel->column),
                    tabs = weft_panel_add_row(panel->column);
    panel->pause = weft_panel_add_control(panel, tools, WEFT_WIDGET_TOGGLE,
                                          (weft_widget_desc){.text = "Pause", .size.x = 90});
    weft_panel_add_control(
        panel, tools, WEFT_WIDGET_BUTTON,
        (weft_widget_desc){.text = "Step", .size.x = 52, .activated = take_step});
    panel->pick =
        weft_panel_add_control(panel, tools, WEFT_WIDGET_TOGGLE,
                               (weft_widget_desc){.text = "Pick", .size.x = 82, .value = 1});
    weft_panel_add_control(
        panel, tools, WEFT_WIDGET_BUTTON,
        (weft_widget_desc){.text = "Side", .size.x = 52, .activated = change_side});
    for (int i = 0; i < WEFT_TABS; i++) {
        panel->tab_buttons[i] = weft_panel_add_control(
            panel, tabs, WEFT_WIDGET_BUTTON,
            (weft_widget_desc){.text = names[i], .size.x = 93, .activated = choose_tab});
        panel->pages[i] = weft_column_create(
            panel->column,
            &(weft_widget_desc){.gap = WEFT_PANEL_GAP, .padding = -1, .align = WEFT_ALIGN_START});
        weft_node_set_visible(panel->pages[i], false);
    }
}

/* Opening and closing */

static void close_panel(weft_panel *panel)
{
    weft_scene *game = panel->game;
    weft_window_make_current(&game->core->window);
    if (panel->engine.id)
        weft_engine_destroy(panel->engine);
    weft_panel_selection_free(panel);
    weft_array_free(&panel->tree.views);
    weft_array_free(&panel->tree.rows);
    weft_array_free(&panel->tree.expanded);
    weft_string_free(&panel->text);
    game->renderer->phase_seconds = NULL;
    game->core->input.panel_text.is_active = false;
    *panel = (weft_panel){game, .is_on_left = panel->is_on_left};
}

/* A widget that cannot be made has said so, and those under it fail in turn. */
static bool open_panel(weft_panel *panel)
{
    const weft_core *core = panel->game->core;
    const uint32_t failures = weft_failure_count();
    panel->engine = weft_engine_create(&(weft_engine_desc){.width = core->width,
                                                           .height = core->height,
                                                           .gl_loader = core->gl_loader,
                                                           .framebuffer = core->framebuffer});
    const weft_node root = panel->engine.id ? weft_scene_root(panel->engine) : (weft_node){0};
    if (!root.id)
        return false;
    panel->restorations = panel->game->renderer->restorations;
    weft_scene_set_clear(panel->engine, false);
    weft_interface_set_style(root,
                             &(weft_style_desc){.font_size = WEFT_PANEL_FONT_SIZE, .radius = 3});
    weft_panel_selection_build(panel, root);
    panel->column = weft_column_create(
        root, &(weft_widget_desc){"panel", .gap = WEFT_PANEL_GAP, .padding = WEFT_PANEL_PADDING,
                                  .align = WEFT_ALIGN_START, .panel = true, .pointer_only = true});
    build_toolbars(panel);
    weft_interface_set_style(panel->column, &(weft_style_desc){.panel = {30, 34, 50, 255}});
    for (int i = 0; i < WEFT_TABS; i++)
        weft_interface_set_style(panel->pages[i], &(weft_style_desc){.panel = {12, 14, 22, 255}});
    weft_panel_tree_build(panel, panel->pages[WEFT_TAB_NODES]);
    weft_panel_properties_build(panel, panel->pages[WEFT_TAB_NODES]);
    weft_panel_frame_build(panel, panel->pages[WEFT_TAB_FRAME]);
    weft_panel_memory_build(panel, panel->pages[WEFT_TAB_MEMORY]);
    return weft_failure_count() == failures;
}

/* Frames */

static void lay_out(weft_panel *panel)
{
    const weft_core *core = panel->game->core;
    const weft_vec2 size = {(float)core->width / core->density,
                            (float)core->height / core->density};
    weft_engine_resize(panel->engine, core->width, core->height);
    weft_engine_set_density(panel->engine, weft_clamp(core->density, 0.25f, 16));
    if (weft_same_bytes(&size, &panel->size, sizeof size))
        return;
    panel->size = size;
    weft_node_set_position(
        panel->column, (weft_vec2){panel->is_on_left ? 0 : floorf(size.x - WEFT_PANEL_WIDTH), 0});
    weft_widget_set_size(panel->column, (weft_vec2){WEFT_PANEL_WIDTH, ceilf(size.y)});

    const float bars = 2 * (WEFT_PANEL_CONTROL_HEIGHT + WEFT_PANEL_GAP + WEFT_PANEL_PADDING);
    const float height = floorf(fmaxf(size.y - bars, 160)), tree_height = floorf(height / 2);
    weft_panel_tree_resize(panel, tree_height);
    weft_widget_set_size(
        panel->properties.list,
        (weft_vec2){WEFT_PANEL_INNER_WIDTH, height - tree_height - WEFT_PANEL_GAP});
    weft_panel_frame_resize(panel, height);
    weft_widget_set_size(panel->memory.list, (weft_vec2){WEFT_PANEL_INNER_WIDTH, height});
}

static void show_tab(const weft_panel *panel)
{
    for (weft_panel_tab tab = 0; tab < WEFT_TABS; tab++) {
        const bool is_shown = tab == panel->tab;
        if (weft_node_visible(panel->pages[tab]) == is_shown)
            continue;
        weft_node_set_visible(panel->pages[tab], is_shown);
        weft_interface_set_style(
            panel->tab_buttons[tab],
            &(weft_style_desc){.text = is_shown ? WEFT_PANEL_ACCENT : (weft_color){0}});
    }
}

static bool refresh(void *context)
{
    weft_panel *panel = context;
    const double now = weft_clock();
    const bool is_due = now - panel->last_refresh >= refresh_seconds || panel->last_refresh == 0;
    panel->last_refresh = is_due ? now : panel->last_refresh;
    const bool was_traced = weft_panel_selection_end_frame(panel, is_due);
    lay_out(panel);
    show_tab(panel);
    weft_panel_frame_end(panel, !was_traced && panel->game->director->hold == WEFT_HOLD_NOTHING);
    if (panel->tab == WEFT_TAB_NODES) {
        weft_panel_tree_refresh(panel, is_due);
        weft_panel_properties_refresh(panel);
    } else if (panel->tab == WEFT_TAB_FRAME) {
        weft_panel_frame_refresh(panel, is_due);
    } else if (is_due) {
        weft_panel_memory_refresh(panel);
    }
    return true;
}

/* The names of the panel's GL objects may be the game's in a new context, so they are not freed. */
static bool follow_context(weft_panel *panel)
{
    weft_window_make_current(&panel->game->core->window);
    const uint32_t known = panel->restorations;
    panel->restorations = panel->game->renderer->restorations;
    return !panel->engine.id || known == panel->restorations ||
           weft_renderer_restore(panel->engine);
}

static void after_draw(weft_scene *game, void *state)
{
    (void)game;
    weft_panel *panel = state;
    if (!panel->is_wanted && !panel->engine.id)
        return;
    const bool stays_open =
        follow_context(panel) && panel->is_wanted && (panel->engine.id || open_panel(panel)) &&
        weft_with_c_locale(refresh, panel) && weft_director_redraw(panel->engine);
    if (!stays_open)
        close_panel(panel);
}

/* Whether anything has happened, while the game is paused, that only a new frame would show. */
static bool needs_frame(const weft_panel *panel)
{
    const weft_core *core = panel->game->core;
    const weft_inspector *inspector = weft_inspector_of(core->handle);
    const weft_vec2 size = weft_engine_size(panel->engine);
    return inspector->attribution || inspector->capture.page || inspector->capture.dump ||
           (inspector->key_page && core->window.function_keys) || core->window.context_lost ||
           size.x != (float)core->width || size.y != (float)core->height;
}

static weft_hold holds_update(weft_scene *game, void *state, float seconds)
{
    weft_panel *panel = state;
    if (!panel->engine.id || !follow_context(panel))
        return WEFT_HOLD_NOTHING;
    weft_panel_take_input(panel, weft_widget_value(panel->pause) != 0);
    weft_director_update(panel->engine, seconds);
    weft_panel_selection_begin_frame(panel);
    const bool is_held = weft_widget_value(panel->pause) != 0 && !panel->takes_step;
    panel->takes_step = false;
    panel->held_events = is_held ? game->core->input.pending.events.count : 0;
    return !is_held ? WEFT_HOLD_NOTHING : needs_frame(panel) ? WEFT_HOLD_UPDATE : WEFT_HOLD_PICTURE;
}

static void release(weft_scene *game, void *state)
{
    (void)game;
    follow_context(state);
    close_panel(state);
}

static const weft_feature panel_feature = {WEFT_FEATURE_INSPECTOR_PANEL, sizeof(weft_panel),
                                           holds_update, .after_draw = after_draw,
                                           .release = release};

bool weft_inspector_set_open(weft_engine engine, bool open)
{
    const weft_inspector *inspector = weft_inspector_of(engine);
    weft_panel *panel = inspector ? weft_feature_need(inspector->scene, &panel_feature) : NULL;
    if (!panel)
        return false;
    panel->game = inspector->scene;
    panel->is_wanted = open;
    return true;
}

bool weft_inspector_is_open(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    const weft_panel *panel = scene ? weft_feature_state(scene, &panel_feature) : NULL;
    return panel && panel->is_wanted;
}

/* The frame's statistics, a graph of the time that each phase takes, and the list of draws. */
#include "panel.h"

enum {
    GRAPH_HEIGHT = 64,
    TEXT_HEIGHT = 76, /* of the legend and the summary, with their gaps */
    MEAN_FRAMES = 30,
    MAX_DRAWS_LISTED = 100
};

static const weft_color phase_colors[WEFT_PHASES] = {{110, 200, 255, 255},
                                                     {120, 220, 140, 255},
                                                     {255, 196, 80, 255},
                                                     {220, 150, 255, 255},
                                                     {255, 130, 120, 255}};

/* Each frame is a column of its phases, with the latest on the right. */
static void draw_graph(weft_node node, void *context)
{
    const weft_panel_frame_tab *tab = context;
    weft_quad quads[1 + WEFT_GRAPH_FRAMES * WEFT_PHASES];
    size_t count = 0;
    quads[count++] = weft_quad_of_rect((weft_rect){0, 0, WEFT_PANEL_INNER_WIDTH, GRAPH_HEIGHT},
                                       (weft_color){12, 14, 22, 255});
    for (uint32_t column = 0; column < WEFT_GRAPH_FRAMES && tab->top > 0; column++) {
        const float *seconds = tab->history[(tab->frames + column) % WEFT_GRAPH_FRAMES];
        float bottom = GRAPH_HEIGHT;
        for (int phase = 0; phase < WEFT_PHASES; phase++) {
            const float height = fminf(seconds[phase] / tab->top * GRAPH_HEIGHT, bottom);
            bottom -= height;
            quads[count++] = weft_quad_of_rect((weft_rect){(float)(2 * column), bottom, 2, height},
                                               phase_colors[phase]);
        }
    }
    weft_draw_quads(weft_node_engine(node), &(weft_quads_desc){.quads = quads, .count = count});
}

void weft_panel_frame_build(weft_panel *panel, weft_node page)
{
    weft_panel_frame_tab *tab = &panel->frame;
    weft_node_create(page,
                     &(weft_node_desc){"graph", .user_data = tab, .draw = draw_graph,
                                       .bounds = {0, 0, WEFT_PANEL_INNER_WIDTH, GRAPH_HEIGHT}});
    const weft_node legend = weft_panel_add_row(page);
    for (int phase = 0; phase < WEFT_PHASES; phase++) {
        tab->legends[phase] = weft_panel_add_label(legend, 54);
        weft_node_set_color(tab->legends[phase], phase_colors[phase]);
    }
    tab->summary = weft_panel_add_label(page, WEFT_PANEL_INNER_WIDTH);
    tab->list = weft_panel_add_list(page, "draws", -1);
    tab->draws = weft_panel_add_label(tab->list, WEFT_PANEL_TEXT_WIDTH);
    panel->game->renderer->phase_seconds = tab->current;
}

void weft_panel_frame_resize(const weft_panel *panel, float height)
{
    weft_widget_set_size(
        panel->frame.list,
        (weft_vec2){WEFT_PANEL_INNER_WIDTH, fmaxf(height - GRAPH_HEIGHT - TEXT_HEIGHT - 12, 20)});
}

void weft_panel_frame_end(weft_panel *panel, bool is_usual)
{
    weft_panel_frame_tab *tab = &panel->frame;
    if (is_usual)
        memcpy(tab->history[tab->frames++ % WEFT_GRAPH_FRAMES], tab->current, sizeof tab->current);
    memset(tab->current, 0, sizeof tab->current);
}

/* The least of 1/4, 1/2, 1, 2... milliseconds that nine frames in ten stay under. */
static float choose_top(const weft_panel_frame_tab *tab)
{
    const uint32_t frames = tab->frames < WEFT_GRAPH_FRAMES ? tab->frames : WEFT_GRAPH_FRAMES;
    for (int doublings = 0;; doublings++) {
        const float top = ldexpf(0.00025f, doublings);
        uint32_t over = 0;
        for (uint32_t i = 0; i < frames; i++) {
            float total = 0;
            for (int phase = 0; phase < WEFT_PHASES; phase++)
                total += tab->history[i][phase];
            over += total > top;
        }
        if (over <= frames / 10)
            return top;
    }
}

static void show_times(weft_panel *panel)
{
    weft_panel_frame_tab *tab = &panel->frame;
    const uint32_t frames = tab->frames < MEAN_FRAMES ? tab->frames : MEAN_FRAMES;
    for (int phase = 0; phase < WEFT_PHASES; phase++) {
        float sum = 0;
        for (uint32_t i = 1; i <= frames; i++)
            sum += tab->history[(tab->frames - i) % WEFT_GRAPH_FRAMES][phase];
        weft_string_printf(&panel->text, "%s\n%.2f", weft_phase_name((weft_phase)phase),
                           frames ? 1000 * (double)sum / frames : 0);
        weft_panel_show_text(panel, tab->legends[phase]);
    }
    tab->top = choose_top(tab);
}

void weft_panel_frame_refresh(weft_panel *panel, bool is_due)
{
    const weft_record *record = &panel->game->renderer->record;
    const weft_stats *stats = &record->stats;
    if (!is_due)
        return;
    show_times(panel);
    weft_string_printf(&panel->text,
                       "Milliseconds of the CPU; the graph's top is %g.\n"
                       "Draws %zu, commands %zu, culled %zu\nVertices %zu, bytes uploaded %zu",
                       (double)panel->frame.top * 1000, stats->draw_calls, stats->commands,
                       stats->culled, stats->vertices, stats->uploaded_bytes);
    weft_panel_show_text(panel, panel->frame.summary);
    for (uint32_t i = 0; i < record->draws.count && i < MAX_DRAWS_LISTED; i++) {
        weft_string_printf(&panel->text, "%s%u. ", i ? "\n" : "", i + 1);
        if (record->draws.items[i].source)
            weft_write_source(&panel->text, panel->game, record->draws.items[i].source);
        else
            weft_write_place(&panel->text, panel->game, &record->draws.items[i]);
        weft_string_printf(&panel->text, ": ");
        weft_write_reason(&panel->text, panel->game, &record->draws.items[i]);
    }
    if (record->draws.count > MAX_DRAWS_LISTED)
        weft_string_printf(&panel->text, "\nand %u more", record->draws.count - MAX_DRAWS_LISTED);
    weft_panel_show_text(panel, panel->frame.draws);
}

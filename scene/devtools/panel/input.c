/* Shares the input between the game and the panel. A press goes to one of them, and its release to
 * both. The game's share stays in its queue, so a recording has nothing of the panel's. */
#include "panel.h"

typedef enum receiver {
    GAME = 1 << 0,
    PANEL = 1 << 1
} receiver;

static bool is_over_panel(const weft_panel *panel, int pointer)
{
    const float x = panel->pointers[pointer].x / panel->game->core->density;
    return panel->is_on_left ? x < WEFT_PANEL_WIDTH : x >= panel->size.x - WEFT_PANEL_WIDTH;
}

/* The panel hears every press of a pointer, since one outside a text field ends its editing. */
static unsigned route_pointer_press(weft_panel *panel, weft_control control)
{
    if (is_over_panel(panel, control.device))
        return PANEL;
    const bool is_primary =
        control.device || control.index == weft_control_from_name("mouse_left").index;
    if (!is_primary || weft_widget_value(panel->pick) == 0)
        return PANEL | GAME;
    weft_panel_pick(panel, panel->pointers[control.device]);
    return PANEL;
}

/* While the game is paused its presses wait for the next step, and what only adds up is dropped. */
static unsigned route(weft_panel *panel, const weft_queued_event *event, bool is_paused)
{
    const unsigned game_if_running = is_paused ? 0 : GAME;
    const bool is_typing = weft_input_text_active(panel->engine);
    const weft_control_source source = weft_controls[event->control.index].source;
    switch (event->type) {
    case WEFT_INPUT_MOVE:
        return PANEL | (is_over_panel(panel, event->control.device) ? 0 : game_if_running);
    case WEFT_INPUT_LEAVE:
        return PANEL | GAME;
    case WEFT_INPUT_WHEEL:
        return is_over_panel(panel, 0) ? PANEL : game_if_running;
    case WEFT_INPUT_TEXT:
    case WEFT_INPUT_REPEAT:
        return is_typing ? PANEL : game_if_running;
    case WEFT_INPUT_CHANGE:
        if (event->value == 0)
            return PANEL | GAME;
        if (source == WEFT_SOURCE_MOUSE || source == WEFT_SOURCE_TOUCH)
            return route_pointer_press(panel, event->control);
        if (source == WEFT_SOURCE_KEY && is_typing)
            return PANEL;
        return event->value < 1 ? game_if_running : GAME;
    default:
        return GAME;
    }
}

/* The game's window turns text input on and off, and takes the caret in the game's own units. */
static void request_text(const weft_panel *panel, const weft_input *own)
{
    const weft_text_request *request = weft_input_text_request(own);
    weft_input *input = &panel->game->core->input;
    const float density = panel->game->core->density;
    const weft_affine to_design =
        weft_affine_multiply(input->pixels_to_design, (weft_affine){density, 0, 0, density, 0, 0});
    input->panel_text = (weft_text_request){0};
    if (request)
        input->panel_text =
            (weft_text_request){true, weft_box_rect(weft_box_of_rect(to_design, request->caret))};
}

void weft_panel_take_input(weft_panel *panel, bool is_paused)
{
    weft_event_queue *queue = &panel->game->core->input.pending;
    weft_input *own = weft_input_of(panel->engine);
    const weft_affine to_pixels = weft_screen_layout(panel->game).to_pixels;
    request_text(panel, own);
    uint32_t kept =
        panel->held_events < queue->events.count ? panel->held_events : queue->events.count;
    for (uint32_t i = kept; i < queue->events.count; i++) {
        weft_queued_event event = queue->events.items[i];
        if (event.type == WEFT_INPUT_MOVE) {
            event.point = event.in_pixels ? event.point : weft_affine_apply(to_pixels, event.point);
            event.in_pixels = true;
            panel->pointers[event.control.device] = event.point;
        }
        const unsigned receivers = route(panel, &event, is_paused);
        if (receivers & PANEL && event.type == WEFT_INPUT_TEXT)
            weft_input_queue_text(own, queue->texts.items + event.text,
                                  strlen(queue->texts.items + event.text));
        else if (receivers & PANEL)
            weft_input_queue(own, event);
        if (receivers & GAME)
            queue->events.items[kept++] = queue->events.items[i];
    }
    queue->events.count = kept;
}

/* Turns SDL's text input on only while something takes text. While it is on, an input method keeps
 * the letter keys for itself, and a device with no keyboard shows one on the screen. */
#include "core.h"
#include "engine/math/affine.h"

#include <SDL.h>

bool weft_input_start_text(weft_engine engine, weft_rect caret)
{
    weft_input *input = weft_input_of(engine);
    if (!input || !weft_check_rect(caret, "the caret"))
        return false;
    input->game_text = (weft_text_request){true, caret};
    return true;
}

bool weft_input_stop_text(weft_engine engine)
{
    weft_input *input = weft_input_of(engine);
    if (input)
        input->game_text.is_active = false;
    return input != NULL;
}

bool weft_input_text_active(weft_engine engine)
{
    const weft_input *input = weft_input_of(engine);
    return input && weft_input_text_request(input);
}

void weft_text_input_open(void)
{
    /* Weft does not draw the text that is being composed, so the input method has to. */
    SDL_SetHintWithPriority(SDL_HINT_IME_INTERNAL_EDITING, "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_IME_SHOW_UI, "1", SDL_HINT_DEFAULT);
    if (SDL_IsTextInputActive())
        SDL_StopTextInput();
}

static int to_points(const weft_core *core, float pixels)
{
    return (int)roundf(weft_clamp(pixels / core->density, INT16_MIN, INT16_MAX));
}

/* Each call is a message to the input method, so SDL hears only of changes. */
static void send_caret(weft_core *core, weft_rect caret)
{
    weft_affine to_pixels = WEFT_IDENTITY;
    weft_try_invert(core->input.pixels_to_design, &to_pixels);
    weft_rect pixels = weft_box_rect(weft_box_of_rect(to_pixels, caret));
    SDL_Rect rect = {to_points(core, pixels.x), to_points(core, pixels.y),
                     to_points(core, pixels.width), to_points(core, pixels.height)};
    if (SDL_IsTextInputActive() && memcmp(&rect, core->devices.caret, sizeof rect) == 0)
        return;
    memcpy(core->devices.caret, &rect, sizeof rect);
    SDL_SetTextInputRect(&rect);
}

/* SDL has one state for all windows, so the one with the keyboard decides. Nothing changes while
 * none has it, since an on-screen keyboard may have taken it. */
void weft_text_input_update(weft_core *core)
{
    if (SDL_GetKeyboardFocus() != core->window.handle) {
        memset(core->devices.caret, 0, sizeof core->devices.caret);
        return;
    }
    const weft_text_request *request = weft_input_text_request(&core->input);
    if (request)
        send_caret(core, request->caret);
    if (request && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    else if (!request && SDL_IsTextInputActive())
        SDL_StopTextInput();
}

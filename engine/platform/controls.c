/* The table of controls, and lookups in it. A key is named after the key in the same position on a
 * US keyboard. */
#include "controls.h"

#include "engine/base/failure.h"

#include <SDL.h>

/* clang-format off */
#define KEY(name, code) {name, WEFT_SOURCE_KEY, SDL_SCANCODE_##code}
#define MOUSE(name, code) {name, WEFT_SOURCE_MOUSE, SDL_BUTTON_##code}
#define TOUCH(name) {name, WEFT_SOURCE_TOUCH, 0}
#define PAD(name, code) {name, WEFT_SOURCE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_##code}
#define AXIS(name, code, half) {name, WEFT_SOURCE_PAD_AXIS, 2 * SDL_CONTROLLER_AXIS_##code + (half)}

const weft_control_info weft_controls[WEFT_CONTROL_COUNT] = {
    {.name = ""},
    KEY("a", A), KEY("b", B), KEY("c", C), KEY("d", D), KEY("e", E), KEY("f", F), KEY("g", G),
    KEY("h", H), KEY("i", I), KEY("j", J), KEY("k", K), KEY("l", L), KEY("m", M), KEY("n", N),
    KEY("o", O), KEY("p", P), KEY("q", Q), KEY("r", R), KEY("s", S), KEY("t", T), KEY("u", U),
    KEY("v", V), KEY("w", W), KEY("x", X), KEY("y", Y), KEY("z", Z), KEY("0", 0), KEY("1", 1),
    KEY("2", 2), KEY("3", 3), KEY("4", 4), KEY("5", 5), KEY("6", 6), KEY("7", 7), KEY("8", 8),
    KEY("9", 9), KEY("f1", F1), KEY("f2", F2), KEY("f3", F3), KEY("f4", F4), KEY("f5", F5),
    KEY("f6", F6), KEY("f7", F7), KEY("f8", F8), KEY("f9", F9), KEY("f10", F10), KEY("f11", F11),
    KEY("f12", F12), KEY("arrow_left", LEFT), KEY("arrow_right", RIGHT), KEY("arrow_up", UP),
    KEY("arrow_down", DOWN), KEY("space", SPACE), KEY("enter", RETURN), KEY("escape", ESCAPE),
    KEY("tab", TAB), KEY("backspace", BACKSPACE), KEY("insert", INSERT), KEY("delete", DELETE),
    KEY("home", HOME), KEY("end", END), KEY("page_up", PAGEUP), KEY("page_down", PAGEDOWN),
    KEY("left_shift", LSHIFT), KEY("right_shift", RSHIFT), KEY("left_ctrl", LCTRL),
    KEY("right_ctrl", RCTRL), KEY("left_alt", LALT), KEY("right_alt", RALT),
    KEY("left_super", LGUI), KEY("right_super", RGUI), KEY("caps_lock", CAPSLOCK),
    KEY("pause_break", PAUSE), KEY("minus", MINUS), KEY("equals", EQUALS),
    KEY("left_bracket", LEFTBRACKET), KEY("right_bracket", RIGHTBRACKET),
    KEY("backslash", BACKSLASH), KEY("iso_backslash", NONUSBACKSLASH), KEY("semicolon", SEMICOLON),
    KEY("apostrophe", APOSTROPHE), KEY("grave", GRAVE), KEY("comma", COMMA), KEY("period", PERIOD),
    KEY("slash", SLASH), KEY("keypad_0", KP_0), KEY("keypad_1", KP_1), KEY("keypad_2", KP_2),
    KEY("keypad_3", KP_3), KEY("keypad_4", KP_4), KEY("keypad_5", KP_5), KEY("keypad_6", KP_6),
    KEY("keypad_7", KP_7), KEY("keypad_8", KP_8), KEY("keypad_9", KP_9),
    KEY("keypad_enter", KP_ENTER), KEY("keypad_plus", KP_PLUS), KEY("keypad_minus", KP_MINUS),
    KEY("keypad_multiply", KP_MULTIPLY), KEY("keypad_divide", KP_DIVIDE),
    KEY("keypad_period", KP_PERIOD),
    MOUSE("mouse_left", LEFT), MOUSE("mouse_middle", MIDDLE), MOUSE("mouse_right", RIGHT),
    MOUSE("mouse_back", X1), MOUSE("mouse_forward", X2),
    TOUCH("touch"),
    PAD("pad_a", A), PAD("pad_b", B), PAD("pad_x", X), PAD("pad_y", Y), PAD("pad_back", BACK),
    PAD("pad_guide", GUIDE), PAD("pad_start", START), PAD("pad_left", DPAD_LEFT),
    PAD("pad_right", DPAD_RIGHT), PAD("pad_up", DPAD_UP), PAD("pad_down", DPAD_DOWN),
    PAD("pad_left_shoulder", LEFTSHOULDER), PAD("pad_right_shoulder", RIGHTSHOULDER),
    PAD("pad_left_stick", LEFTSTICK), PAD("pad_right_stick", RIGHTSTICK),
    AXIS("stick_left", LEFTX, 0), AXIS("stick_right", LEFTX, 1), AXIS("stick_up", LEFTY, 0),
    AXIS("stick_down", LEFTY, 1), AXIS("right_stick_left", RIGHTX, 0),
    AXIS("right_stick_right", RIGHTX, 1), AXIS("right_stick_up", RIGHTY, 0),
    AXIS("right_stick_down", RIGHTY, 1), AXIS("pad_left_trigger", TRIGGERLEFT, 1),
    AXIS("pad_right_trigger", TRIGGERRIGHT, 1),
};
/* clang-format on */

static weft_control with_number(uint8_t index, const char *digits)
{
    char *end;
    long device = SDL_strtol(digits, &end, 10);
    bool valid =
        weft_control_is_numbered(index) && !*end && device >= 1 && device <= WEFT_MAX_DEVICES;
    return valid ? (weft_control){index, (uint8_t)device} : (weft_control){0};
}

weft_control weft_control_from_name(const char *name)
{
    size_t length = strcspn(name, ":");
    for (int i = 1; i < WEFT_CONTROL_COUNT; i++) {
        const char *known = weft_controls[i].name;
        if (*known == *name && strncmp(known, name, length) == 0 && !known[length])
            return name[length] ? with_number((uint8_t)i, name + length + 1)
                                : (weft_control){(uint8_t)i, 0};
    }
    return (weft_control){0};
}

weft_control weft_control_from_code(weft_control_source source, int code, int device)
{
    for (int i = 1; i < WEFT_CONTROL_COUNT; i++) {
        if (weft_controls[i].source == source && weft_controls[i].code == code)
            return (weft_control){(uint8_t)i, (uint8_t)device};
    }
    return (weft_control){0};
}

/* Finds a control by its suffix, such as "arrow_up" for "up", where edit distance would suggest
 * "p". Returns NULL if there is none. */
static const char *full_name_of(const char *ending)
{
    for (int i = 1; i < WEFT_CONTROL_COUNT; i++) {
        const char *rest = strchr(weft_controls[i].name, '_');
        if (rest && SDL_strcasecmp(rest + 1, ending) == 0)
            return weft_controls[i].name;
    }
    return NULL;
}

bool weft_fail_no_control(weft_suggestion *closest, const char *what)
{
    for (int i = 1; i < WEFT_CONTROL_COUNT; i++)
        weft_suggestion_consider(closest, weft_controls[i].name);
    const char *full_name = strlen(closest->wanted) > 1 ? full_name_of(closest->wanted) : NULL;
    closest->best = full_name ? full_name : closest->best;
    return weft_fail(WEFT_ERROR_NOT_FOUND, "no %s is named \"%.100s\"%s", what, closest->wanted,
                     closest->best ? weft_suggestion_text(closest)
                                   : "; docs/input.md lists the controls");
}

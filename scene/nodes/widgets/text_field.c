/* Editing and scrolling the single line of a text field. */
#include "widget.h"

#include "scene/render/pick.h"

#include <weft/label.h>

enum {
    MAX_BYTES = 4 * WEFT_MAX_FIELD_LENGTH
};

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static int count_code_points(const char *text, size_t size)
{
    int count = 0;
    for (size_t i = 0; i < size; i++)
        count += !is_continuation(text[i]);
    return count;
}

bool weft_field_check_text(const weft_widget *field, const char *text)
{
    size_t size = strlen(text);
    if (strpbrk(text, "\r\n"))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a text field holds one line");
    return (size <= MAX_BYTES && count_code_points(text, size) <= field->desc.max_length) ||
           weft_fail(WEFT_ERROR_LIMIT, "the text is longer than the field's max_length of %d",
                     field->desc.max_length);
}

/* The size in bytes of the longest prefix of `text` that is within both limits. */
static size_t prefix_that_fits(const char *text, int code_points, size_t bytes)
{
    size_t size = 0;
    for (; text[size] && code_points > 0; code_points--) {
        size_t next = size + 1;
        while (is_continuation(text[next]))
            next++;
        if (next > bytes)
            break;
        size = next;
    }
    return size;
}

void weft_field_insert(weft_interface *ui, weft_widget *field, const char *text)
{
    weft_node label = field->parts[WEFT_PART_LABEL];
    const char *old = weft_label_text(label);
    size_t size = strlen(old),
           start = field->caret < field->selection_base ? field->caret : field->selection_base;
    size_t end = field->caret + field->selection_base - start;
    if (end > size || size > MAX_BYTES) /* the game has set the label's text directly */
        start = end = size = 0;
    int kept = count_code_points(old, start) + count_code_points(old + end, size - end);
    size_t added =
        prefix_that_fits(text, field->desc.max_length - kept, MAX_BYTES - (size - (end - start)));
    char edited[MAX_BYTES + 1];
    memcpy(edited, old, start);
    memcpy(edited + start, text, added);
    memcpy(edited + start + added, old + end, size - end);
    edited[start + added + size - end] = '\0';
    if ((!added && start == end) || !weft_label_set_text(label, edited))
        return;
    field->caret = field->selection_base = (uint32_t)(start + added);
    field->painted.is_valid = ui->is_clean = false;
    ui->blink_time = 0;
    if (field->desc.changed)
        field->desc.changed(field->node, field->desc.context);
}

bool weft_field_on_key(weft_interface *ui, weft_widget *field, const char *key)
{
    static const struct {
        const char *key;
        int characters;
        bool erases;
    } moves[] = {{"arrow_left", -1, false}, {"arrow_right", 1, false}, {"home", -MAX_BYTES, false},
                 {"end", MAX_BYTES, false}, {"backspace", -1, true},   {"delete", 1, true}};
    size_t i = 0;
    while (i < WEFT_COUNT_OF(moves) && strcmp(key, moves[i].key) != 0)
        i++;
    if (i == WEFT_COUNT_OF(moves))
        return false;
    int characters = moves[i].characters;
    bool extends = !moves[i].erases && weft_shift_is_held(ui);
    if (field->caret == field->selection_base || extends || characters * characters > 1)
        field->caret =
            (uint32_t)weft_label_step(field->parts[WEFT_PART_LABEL], field->caret, characters);
    else if (!moves[i].erases && (characters < 0) == (field->selection_base < field->caret))
        field->caret = field->selection_base; /* an arrow goes to that end of the selection */
    ui->blink_time = 0;
    ui->is_clean = false;
    if (moves[i].erases)
        weft_field_insert(ui, field, "");
    else if (!extends)
        field->selection_base = field->caret;
    return true;
}

weft_rect weft_field_caret_on_screen(const weft_interface *ui, const weft_widget *field)
{
    weft_node caret = field->parts[WEFT_PART_KNOB];
    weft_vec2 unused;
    if (!weft_node_unproject(ui->scene, weft_node_index(caret), (weft_vec2){0}, &unused))
        return (weft_rect){0};
    weft_vec2 from = weft_node_to_screen(caret, (weft_vec2){0}),
              to = weft_node_to_screen(caret, weft_field_caret_size(field));
    return (weft_rect){fminf(from.x, to.x), fminf(from.y, to.y), fabsf(to.x - from.x),
                       fabsf(to.y - from.y)};
}

/* The offset nearest to `x` that is on the same side of it as the offset `inner`. */
static size_t offset_within(weft_node label, size_t inner, float x, float outwards)
{
    size_t offset = weft_label_nearest_offset(label, (weft_vec2){x, 0});
    if (offset == inner || (weft_label_caret(label, offset).x - x) * outwards <= 0.01f)
        return offset;
    return weft_label_step(label, offset, offset < inner ? 1 : -1);
}

/* Whole characters are made transparent, because a clip node would cost a draw call. */
bool weft_field_scroll(weft_widget *field, size_t offset, float width)
{
    weft_node label = field->parts[WEFT_PART_LABEL];
    float x = weft_label_caret(label, offset).x, excess = weft_label_size(label).x - width;
    field->text_scroll = weft_clamp(fminf(field->text_scroll, excess), fmaxf(x - width, 0), x);
    if (!weft_label_set_range_color(label, 0, SIZE_MAX, (weft_color){0}))
        return false;
    if (excess <= 0)
        return true;
    size_t left = offset_within(label, offset, field->text_scroll, -1);
    size_t right = offset_within(label, offset, field->text_scroll + width, 1);
    const weft_color hidden = {255, 255, 255, 0};
    return weft_label_set_range_color(label, 0, left < right ? left : right, hidden) &&
           weft_label_set_range_color(label, left < right ? right : left, SIZE_MAX, hidden);
}

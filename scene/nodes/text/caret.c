/* Converts between byte offsets in a label's text, counts of its characters, and points in its
 * space. A caret stands on the leading edge of a character, which is its right edge in
 * right-to-left text. */
#include "text.h"

static const weft_text_layout *layout_of(weft_node node)
{
    const weft_label *label = weft_label_of(node);
    return label ? weft_label_layout(label) : NULL;
}

/* The character that contains the byte, or its base character if it is a combining mark. */
static uint32_t character_at(const weft_text_layout *layout, size_t offset)
{
    const weft_character *characters = layout->characters.items;
    uint32_t found = 0;
    for (uint32_t count = layout->characters.count + 1; count > 1; count -= count / 2) {
        if (characters[found + count / 2].offset <= offset)
            found += count / 2;
    }
    while (characters[found].is_mark)
        found--;
    return found;
}

static float caret_x(const weft_text_layout *layout, const weft_text_line *line, uint32_t number)
{
    if (line->first == line->end)
        return 0;
    bool is_after = number >= line->end;
    const weft_character *character = &layout->characters.items[is_after ? line->end - 1 : number];
    return character->x + (weft_character_is_rtl(character) != is_after ? character->advance : 0);
}

weft_rect weft_label_caret(weft_node node, size_t offset)
{
    const weft_text_layout *layout = layout_of(node);
    if (!layout)
        return (weft_rect){0};
    uint32_t character = character_at(layout, offset), line = layout->lines.count - 1;
    while (layout->lines.items[line].first > character)
        line--;
    weft_vec2 origin = weft_line_origin(layout, line);
    const weft_text_line *found = &layout->lines.items[line];
    return (weft_rect){origin.x + caret_x(layout, found, character), origin.y - found->above, 0,
                       layout->line_height + found->above + found->below};
}

static uint32_t line_at(const weft_text_layout *layout, float y)
{
    for (uint32_t i = 0; layout->attributes; i++) {
        if (i + 1 == layout->lines.count ||
            y < weft_line_origin(layout, i + 1).y - layout->lines.items[i + 1].above)
            return i;
    }
    float line = roundf((y - layout->box.y - layout->line_height / 2) / layout->line_pitch);
    return (uint32_t)weft_clamp(line, 0, (float)(layout->lines.count - 1));
}

size_t weft_label_nearest_offset(weft_node node, weft_vec2 point)
{
    const weft_text_layout *layout = layout_of(node);
    if (!layout || !weft_check_vec2(point, "a point"))
        return 0;
    uint32_t number = line_at(layout, point.y);
    const weft_text_line *line = &layout->lines.items[number];
    /* The caret at the end of a wrapped line stands on the next. */
    bool is_wrapped = number + 1 < layout->lines.count && line[1].first == line->end;
    float x = point.x - weft_line_origin(layout, number).x, best_distance = INFINITY;
    /* or rounding would make all carets equally far from a distant point */
    x = weft_clamp(x, 0, line->width);
    uint32_t best = line->first;
    for (uint32_t i = line->first; i < line->end + !is_wrapped; i++) {
        float distance = fabsf(caret_x(layout, line, i) - x);
        if (distance < best_distance && !layout->characters.items[i].is_mark) {
            best_distance = distance;
            best = i;
        }
    }
    return layout->characters.items[best].offset;
}

size_t weft_label_step(weft_node node, size_t offset, int characters)
{
    const weft_text_layout *layout = layout_of(node);
    if (!layout)
        return 0;
    const weft_character *first = layout->characters.items, *end = first + layout->characters.count;
    const weft_character *at = first + character_at(layout, offset);
    while (characters > 0 && at < end)
        characters -= !(++at)->is_mark;
    while (characters < 0 && at > first)
        characters += !(--at)->is_mark;
    return at->offset;
}

/* A mark belongs to the character before it, and so does what follows a joiner or completes a flag.
 */
static uint32_t next_whole(const weft_text_layout *layout, uint32_t at)
{
    const uint32_t *codes = layout->codes.items, count = layout->characters.count;
    const uint32_t first_flag = 0x1F1E6, letters = 26, joiner = 0x200D, pictures = 0x2600;
    at += codes[at] - first_flag < letters && codes[at + 1] - first_flag < letters ? 2 : 1;
    while (at < count && (layout->characters.items[at].is_mark ||
                          (codes[at - 1] == joiner && codes[at] >= pictures)))
        at++;
    return at;
}

/* How many whole characters begin before the byte. */
static size_t count_before(const weft_text_layout *layout, size_t offset)
{
    size_t count = 0;
    for (uint32_t at = 0; layout->characters.items[at].offset < offset; at = next_whole(layout, at))
        count++;
    return count;
}

size_t weft_label_character_count(weft_node node)
{
    const weft_text_layout *layout = layout_of(node);
    return layout ? count_before(layout, weft_label_of(node)->text.count) : 0;
}

size_t weft_label_revealed(weft_node node)
{
    const weft_text_layout *layout = layout_of(node);
    return layout ? count_before(layout, layout->revealed) : 0;
}

bool weft_label_set_revealed(weft_node node, size_t characters)
{
    const weft_text_layout *layout = layout_of(node);
    if (!layout)
        return false;
    uint32_t at = 0;
    for (; characters && at < layout->characters.count; characters--)
        at = next_whole(layout, at);
    weft_label *label = weft_label_of(node);
    weft_label_content content = weft_label_content_of(label);
    content.hidden = content.length - layout->characters.items[at].offset;
    return content.hidden == label->hidden || weft_label_rebuild(label, content);
}

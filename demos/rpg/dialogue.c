/* A box of rich text that is typed out, a page at a time. */
#include "place.h"

static const weft_rect BOX = {42, 160, 300, 48};
static const float CHARACTERS_PER_SECOND = 55;

static void show_page(rpg_dialogue *dialogue)
{
    dialogue->typed = 0;
    weft_label_set_markup(dialogue->text, *dialogue->page);
    weft_label_set_revealed(dialogue->text, 0);
}

void rpg_say(rpg_place *place, const char *const *pages)
{
    weft_node box =
        weft_shape_create(place->hud, &(weft_shape_desc){.name = "dialogue",
                                                         .position = {BOX.x, BOX.y},
                                                         .size = {BOX.width, BOX.height},
                                                         .radius = 4,
                                                         .fill = {30, 22, 44, 235},
                                                         .stroke = {201, 138, 44, 255},
                                                         .stroke_width = 1});
    weft_node text = weft_label_create(
        box, &(weft_label_desc){
                 "text", {10, 6}, .font_size = 9, .color = CREAM, .width = BOX.width - 20});
    place->dialogue = (rpg_dialogue){box, text, .page = pages};
    show_page(&place->dialogue);
}

static void turn_page(rpg_place *place)
{
    rpg_dialogue *dialogue = &place->dialogue;
    if (*++dialogue->page) {
        show_page(dialogue);
        return;
    }
    weft_node_destroy(dialogue->box);
    dialogue->page = NULL;
    if (dialogue->then)
        dialogue->then(place->game);
}

/* A press shows the rest of the page, and the next one turns it. */
void rpg_update_dialogue(rpg_place *place, float seconds)
{
    rpg_dialogue *dialogue = &place->dialogue;
    const size_t count = weft_label_character_count(dialogue->text);
    const size_t shown = weft_label_revealed(dialogue->text);
    const bool pressed = weft_input_pressed(place->game->engine, "act");
    if (shown < count) {
        dialogue->typed =
            pressed ? (float)count : dialogue->typed + CHARACTERS_PER_SECOND * seconds;
        weft_label_set_revealed(dialogue->text, (size_t)dialogue->typed);
        if ((size_t)dialogue->typed / 5 != shown / 5)
            rpg_play(place->game, SOUND_BLIP, 0.7f);
    } else if (pressed) {
        turn_page(place);
    } else {
        weft_immediate_circle(dialogue->box, 0, (weft_vec2){BOX.width - 8, BOX.height - 7}, 2,
                              GOLD);
    }
}

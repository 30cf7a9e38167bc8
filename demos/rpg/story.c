/* Who says what, and what each thing does when the hero uses it. */
#include "place.h"

#include <string.h>

#define NAMED(name) "[color=#ffd35a][weight=700]" name "[/weight][/color]\n"
#define ITEM(name) "[size=10][icon=rpg/" name ".png][/size] [color=#ffb070]" name "[/color]"
#define SAY(...)                                                                                   \
    do {                                                                                           \
        static const char *const pages[] = {__VA_ARGS__, NULL};                                    \
        rpg_say(place, pages);                                                                     \
    } while (0)

static bool has_done(const rpg_game *game, rpg_deed deed)
{
    return game->progress.deeds & deed;
}

/* Takes `given` from the bag, and puts `gained` in its place. Either may be none. */
static bool trade(rpg_game *game, rpg_item given, rpg_item gained, rpg_deed deed)
{
    rpg_item *slot = rpg_slot_of(game, given);
    if (slot) {
        *slot = gained;
        game->progress.deeds |= deed;
        rpg_play(game, SOUND_CHIME, 1);
    }
    return slot != NULL;
}

static void talk_to_elder(rpg_place *place, rpg_actor *elder)
{
    (void)elder;
    if (has_done(place->game, LIT_HEARTH))
        SAY(NAMED("Maud") "Sit down and warm your hands. You have earned it.");
    else if (has_done(place->game, TOOK_EMBER))
        SAY(NAMED("Maud") "You have it! Quick, into the hearth, before your bag catches.");
    else
        SAY(NAMED("Maud") "Three hundred years this hearth has burned, and last night a slime in a "
                          "crown made off with its " ITEM("ember") ".",
            NAMED("Maud") "The trail leads north, to the cave. Ask Odo for a " ITEM(
                "sword") " first. He lives just east of here.");
    place->game->progress.deeds |= MET_ELDER;
}

static void talk_to_smith(rpg_place *place, rpg_actor *smith)
{
    (void)smith;
    if (!rpg_slot_of(place->game, ITEM_SWORD) &&
        trade(place->game, ITEM_NONE, ITEM_SWORD, MET_ELDER))
        SAY(NAMED("Odo") "No fire, no forge. Take this " ITEM("sword") ", and get my living back.",
            NAMED("Odo") "And call on Wren in the south-west. You will want what she brews.");
    else
        SAY(NAMED("Odo") "They say the king glows gold just before he leaps. Be somewhere else.");
}

static void talk_to_healer(rpg_place *place, rpg_actor *healer)
{
    (void)healer;
    place->game->progress.hearts = MAX_HEARTS;
    if (!has_done(place->game, MET_HEALER) &&
        trade(place->game, ITEM_NONE, ITEM_POTION, MET_HEALER))
        SAY(NAMED("Wren") "The cave? Then have a " ITEM("potion") ". Drink it from your bag when "
                                                                  "your " ITEM(
                                                                      "heart") "s run low.");
    else
        SAY(NAMED("Wren") "Hold still. There, as good as new.");
}

static rpg_deed deed_of(const rpg_actor *chest)
{
    return chest->item == ITEM_KEY ? FOUND_KEY : FOUND_POTION;
}

static void show_open(rpg_place *place, rpg_actor *chest)
{
    weft_sprite_set_texture(chest->body,
                            weft_texture_create(place->game->engine,
                                                &(weft_texture_desc){.path = "rpg/chest_open.png"}),
                            (weft_rect){0});
    chest->use = NULL;
}

static void open_chest(rpg_place *place, rpg_actor *chest)
{
    trade(place->game, ITEM_NONE, chest->item, deed_of(chest));
    show_open(place, chest);
    if (chest->item == ITEM_KEY)
        SAY("Under a layer of slime, you find a " ITEM("key") ".");
    else
        SAY("You find a " ITEM("potion") ". It is probably still good.");
}

/* It is two cells wide, and stands on their bottom edge. */
static void block_way(rpg_place *place, const rpg_actor *gate, bool blocks)
{
    const weft_vec2 foot = weft_node_position(gate->node);
    const weft_cell left = weft_tilemap_to_cell(place->walls, (weft_vec2){foot.x - 1, foot.y - 1});
    weft_tilemap_set_tile(place->walls, left, blocks);
    weft_tilemap_set_tile(place->walls, (weft_cell){left.x + 1, left.y}, blocks);
}

static void open_gate(rpg_place *place, rpg_actor *gate)
{
    if (!trade(place->game, ITEM_KEY, ITEM_NONE, OPENED_GATE)) {
        SAY("Locked. Something large squelches behind it. There must be a " ITEM("key") " nearby.");
        return;
    }
    block_way(place, gate, false);
    rpg_dissolve(gate);
}

static void take_ember(rpg_place *place, rpg_actor *ember)
{
    trade(place->game, ITEM_NONE, ITEM_EMBER, TOOK_EMBER);
    rpg_dissolve(ember);
    SAY("The " ITEM("ember") " is still warm. Time to go home.");
}

static void show_fire(rpg_actor *hearth)
{
    weft_node_set_outline(hearth->body, 0, CREAM);
    weft_node_set_visible(weft_node_find(hearth->node, "fire"), true);
    rpg_flicker(weft_node_find(hearth->node, "fire/light"));
    hearth->use = NULL;
}

static void light_hearth(rpg_place *place, rpg_actor *hearth)
{
    if (!trade(place->game, ITEM_EMBER, ITEM_NONE, LIT_HEARTH)) {
        SAY("Cold ashes. Nothing will burn here without the " ITEM("ember") ".");
        return;
    }
    show_fire(hearth);
    SAY("The " ITEM("ember") " settles among the logs, and the flames leap up.");
    place->dialogue.then = rpg_show_ending;
}

static const struct role {
    const char *name, *verb;
    rpg_use_fn use;
    rpg_deed gone_after;
} roles[] = {
    {"elder", "talk", talk_to_elder, 0},        {"smith", "talk", talk_to_smith, 0},
    {"healer", "talk", talk_to_healer, 0},      {"chest", "open", open_chest, 0},
    {"gate", "unlock", open_gate, OPENED_GATE}, {"ember", "take", take_ember, 0},
    {"hearth", "light", light_hearth, 0},       {"king", NULL, NULL, TOOK_EMBER},
};

void rpg_cast(rpg_place *place, rpg_actor *actor)
{
    for (const struct role *role = roles; role < roles + sizeof roles / sizeof *roles; role++) {
        if (strcmp(role->name, weft_node_name(actor->node)) != 0)
            continue;
        actor->use = role->use;
        actor->verb = role->verb;
        if (has_done(place->game, role->gone_after)) {
            weft_node_destroy(actor->node);
            *actor = (rpg_actor){.health = 0};
            return;
        }
    }
    if (actor->use == open_gate)
        block_way(place, actor, true);
    else if (actor->use == open_chest && has_done(place->game, deed_of(actor)))
        show_open(place, actor);
    else if (actor->use == light_hearth && has_done(place->game, LIT_HEARTH))
        show_fire(actor);
}

const char *rpg_goal(rpg_game *game)
{
    return has_done(game, LIT_HEARTH)       ? ""
           : has_done(game, TOOK_EMBER)     ? "Bring the ember to the hearth"
           : has_done(game, OPENED_GATE)    ? "Take the ember from the king"
           : has_done(game, FOUND_KEY)      ? "Unlock the gate"
           : !has_done(game, MET_ELDER)     ? "Talk to Maud, by the hearth"
           : !rpg_slot_of(game, ITEM_SWORD) ? "Ask Odo for a sword"
           : game->progress.in_cave         ? "Find the key to the gate"
                                            : "Go north, to the cave";
}

/* Growing: with enough pearls the game stops, and the player picks one of three cards. */
#include "game.h"

enum {
    CARDS = 3,
    CARD_WIDTH = 270,
    CARD_HEIGHT = 310,
    HEALTH_PER_HEART = 20,
    HEALING = 8 /* with every level */
};

static const struct {
    const char *icon, *name, *effect;
} table[UPGRADES] = {
    [FAN] = {"icon_fan", "Fan", "Two more bolts,\nand sooner"},
    [LANCE] = {"icon_lance", "Lance", "Every shot bites\nharder and deeper"},
    [SPIRAL] = {"icon_spiral", "Spiral", "Streams of light\nwheel around you"},
    [NOVA] = {"icon_nova", "Nova", "A ring of stars\nbursts from you"},
    [BLADES] = {"icon_blades", "Blades", "Two more blades\nguard you"},
    [HEART] = {"icon_heart", "Heart", "Heal in full; grow\ntougher and faster"},
};

const char *swarm_upgrade_icon(swarm_upgrade upgrade)
{
    return table[upgrade].icon;
}

int swarm_pearls_needed(const swarm_hero *hero)
{
    int level = hero->level;
    return 6 + 3 * level * level + level * level * level / 10;
}

void swarm_grant(swarm_game *game, swarm_upgrade upgrade)
{
    swarm_hero *hero = &game->hero;
    hero->ranks[upgrade]++;
    hero->level++;
    hero->max_health += upgrade == HEART ? HEALTH_PER_HEART : 0;
    hero->health += HEALING;
    if (upgrade == HEART || hero->health > hero->max_health)
        hero->health = hero->max_health;
}

/* A card's user data is the rank that it raises. */
static void choose(weft_node card, void *context)
{
    swarm_game *game = context;
    const int *rank = weft_node_user_data(card);
    swarm_grant(game, (swarm_upgrade)(rank - game->hero.ranks));
    game->hero.safe_until = game->step + SECOND / 2;
    swarm_shockwave(game, game->hero.position, MINT, 320);
    weft_stage_pop(game->engine, NULL);
}

static void add_card(swarm_game *game, weft_node row, swarm_upgrade upgrade)
{
    int *rank = &game->hero.ranks[upgrade];
    float middle = CARD_WIDTH / 2.0f;
    weft_node card = weft_button_create(row, &(weft_widget_desc){.name = table[upgrade].name,
                                                                 .size = {CARD_WIDTH, CARD_HEIGHT},
                                                                 .activated = choose,
                                                                 .context = game});
    weft_node_set_user_data(card, rank);
    weft_sprite_create(
        card, &(weft_sprite_desc){.frame_name = table[upgrade].icon, .position = {middle, 78}});
    swarm_add_text(card, (weft_vec2){middle, 156}, 34, INK, table[upgrade].name);
    swarm_add_text(card, (weft_vec2){middle, 216}, 20, INK, table[upgrade].effect);
    for (int i = 0; i < MAX_RANK; i++) {
        weft_color color = i < *rank ? CYAN : i == *rank ? GOLD : (weft_color){4, 8, 20, 200};
        weft_rect_create(card, &(weft_rect_desc){.position = {middle - 69 + 36 * (float)i, 272},
                                                 .size = {30, 8},
                                                 .color = color});
    }
}

void swarm_offer_upgrades(swarm_game *game)
{
    swarm_hero *hero = &game->hero;
    if (hero->pearls < swarm_pearls_needed(hero) || hero->level > UPGRADES * MAX_RANK)
        return;
    hero->pearls -= swarm_pearls_needed(hero);
    swarm_upgrade deck[UPGRADES];
    int left = 0;
    for (int i = 0; i < UPGRADES; i++) {
        if (hero->ranks[i] < MAX_RANK)
            deck[left++] = (swarm_upgrade)i;
    }
    weft_node panel = swarm_open_overlay(game->engine, "grow", "YOU GROW", MINT);
    weft_node row = swarm_add_menu(panel, WEFT_WIDGET_ROW, -120, NULL);
    weft_interface_set_style(
        row, &(weft_style_desc){.surface = {12, 24, 46, 245}, .accent = {22, 92, 150, 255}});
    for (int dealt = 0; dealt < CARDS && left > 0; dealt++) {
        int pick = weft_random_int(&game->dice, 0, --left);
        add_card(game, row, deck[pick]);
        deck[pick] = deck[left];
    }
    swarm_delay_menu(row);
    weft_sound_play(swarm_sound(game->engine, "swarm/level.ogg"), 0.6f, 0);
}

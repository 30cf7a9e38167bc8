/* The inventory: a grid of slots that the player can rearrange. */
#include "game.h"

static struct item {
    const char *image, *tooltip;
} items[ITEM_COUNT] = {
    [ITEM_SWORD] = {"rpg/sword.png", "Sword: Odo's second best"},
    [ITEM_POTION] = {"rpg/potion.png", "Potion: choose it to restore every heart"},
    [ITEM_KEY] = {"rpg/key.png", "Key: cold, and a little sticky"},
    [ITEM_EMBER] = {"rpg/ember.png", "The ember: it belongs in the hearth"},
};

rpg_item *rpg_slot_of(rpg_game *game, rpg_item item)
{
    for (int i = 0; i < BAG_SLOTS; i++) {
        if (game->progress.bag[i] == item)
            return &game->progress.bag[i];
    }
    return NULL;
}

/* A slot's user data is its row of the table. */
static void store_order(weft_node grid, void *context)
{
    rpg_item *next = ((rpg_game *)context)->progress.bag;
    for (weft_node slot = weft_node_first_child(grid); slot.id;
         slot = weft_node_next_sibling(slot)) {
        const struct item *shown = weft_node_user_data(slot);
        if (shown)
            *next++ = (rpg_item)(shown - items);
    }
}

static void use(weft_node slot, void *context)
{
    rpg_game *game = context;
    if (weft_node_user_data(slot) != &items[ITEM_POTION] || game->progress.hearts == MAX_HEARTS)
        return;
    weft_node_set_user_data(slot, &items[ITEM_NONE]);
    store_order(weft_node_parent(slot), game);
    game->progress.hearts = MAX_HEARTS;
    rpg_play(game, SOUND_CHIME, 1.5f);
    rpg_close_panel(slot, game);
}

static void add_slot(rpg_game *game, weft_node grid, rpg_item item)
{
    weft_node slot = weft_button_create(grid, &(weft_widget_desc){.size = {30, 30},
                                                                  .activated = use,
                                                                  .context = game,
                                                                  .tooltip = items[item].tooltip});
    weft_node_set_user_data(slot, &items[item]);
    if (item)
        weft_sprite_create(slot, &(weft_sprite_desc){.image = items[item].image,
                                                     .position = {15, 15},
                                                     .size = {24, 24}});
}

static void close_on_key(weft_node panel, float seconds, void *game)
{
    (void)seconds;
    if (weft_input_released(weft_node_engine(panel), "bag"))
        rpg_close_panel(panel, game);
}

void rpg_show_bag(rpg_game *game)
{
    weft_node panel = rpg_open_panel(game, "bag", "Bag");
    weft_node grid = weft_column_create(
        panel, &(weft_widget_desc){"slots", .changed = store_order, .context = game, .gap = 3,
                                   .columns = BAG_SLOTS / 2, .rearrangeable = true});
    for (int i = 0; i < BAG_SLOTS; i++)
        add_slot(game, grid, game->progress.bag[i]);
    weft_label_create(panel,
                      &(weft_label_desc){.text = "Drag things to sort them", .font_size = 7});
    weft_node_set_user_data(panel, game);
    weft_node_set_update(panel, close_on_key);
}

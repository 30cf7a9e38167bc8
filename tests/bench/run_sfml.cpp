/* SFML: one sf::Sprite, moved and drawn for each body. It needs an X server. */
#include "contestant.h"

#include <SFML/Graphics.hpp>

#include <array>

namespace
{
struct Stage {
    sf::RenderTexture target;
    std::array<sf::Texture, MAX_TEXTURES> textures;
    std::array<sf::Sprite, MAX_TEXTURES> sprites;
};

Stage *stage;
} // namespace

bool contestant_start(const char * /*name*/, game *g)
{
    stage = new Stage;
    for (uint32_t i = 0; i < g->load->textures; i++) {
        std::array<uint8_t, size_t{SPRITE_SIDE} * SPRITE_SIDE * 4> pixels{};
        paint_texture(i, pixels.data());
        stage->textures[i].create(SPRITE_SIDE, SPRITE_SIDE);
        stage->textures[i].update(pixels.data());
        stage->textures[i].setSmooth(true);
        stage->sprites[i].setTexture(stage->textures[i]);
        stage->sprites[i].setOrigin(SPRITE_SIDE / 2.0F, SPRITE_SIDE / 2.0F);
    }
    return stage->target.create(SCREEN_WIDTH, SCREEN_HEIGHT) && stage->target.setActive();
}

void contestant_frame(game *g)
{
    game_reorder(g);
    stage->target.clear();
    for (uint32_t i = 0; i < g->load->count; i++) {
        const body b = game_sprite(g, g->order[i]);
        sf::Sprite &sprite = stage->sprites[i & (g->load->textures - 1)];
        sprite.setPosition(b.x, b.y);
        if (g->load->doing == ALL_SPIN)
            sprite.setRotation(b.dx);
        stage->target.draw(sprite);
    }
}

void *contestant_gl_function(const char *name)
{
    return reinterpret_cast<void *>(sf::Context::getFunction(name));
}

bool contestant_describe(result * /*out*/)
{
    return false;
}

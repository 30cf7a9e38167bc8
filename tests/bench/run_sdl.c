/* SDL's renderer: SDL_RenderGeometry on arrays that the caller fills, and SDL_RenderCopyExF. */
#include "contestant.h"

#include <SDL.h>

static SDL_Renderer *renderer;
static SDL_Texture *textures[MAX_TEXTURES];
static SDL_Vertex *vertices; /* NULL for SDL_RenderCopyExF */
static int *indices;
static bool filled;

static void make_textures(uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint8_t pixels[SPRITE_SIDE * SPRITE_SIDE * 4];
        paint_texture(i, pixels);
        textures[i] = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                        SPRITE_SIDE, SPRITE_SIDE);
        SDL_UpdateTexture(textures[i], NULL, pixels, SPRITE_SIDE * 4);
        SDL_SetTextureBlendMode(textures[i], SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(textures[i], SDL_ScaleModeLinear);
    }
}

/* Colours, texture coordinates and indices never change, so they are written once. */
static bool make_arrays(uint32_t count)
{
    vertices = SDL_calloc(count, sizeof(SDL_Vertex[4]));
    indices = SDL_calloc(count, sizeof(int[6]));
    if (!vertices || !indices)
        return false;
    for (uint32_t i = 0; i < 4 * count; i++)
        vertices[i] =
            (SDL_Vertex){{0, 0}, {255, 255, 255, 255}, {(float)(i >> 1 & 1), (float)(i & 1)}};
    for (uint32_t i = 0; i < 6 * count; i++)
        indices[i] = (int)(i / 6 * 4) + (const int[]){0, 1, 2, 3, 2, 1}[i % 6];
    return true;
}

bool contestant_start(const char *name, game *g)
{
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, SDL_WINDOW_OPENGL);
    renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    if (!renderer)
        return false;
    make_textures(g->load->textures);
    return SDL_strcmp(name, "sdl_geometry") != 0 || make_arrays(g->load->count);
}

static void place_quad(SDL_Vertex *out, body b)
{
    float c = SPRITE_SIDE / 2.0f, s = 0;
    if (b.dx != 0) {
        s = c * sinf(b.dx * 0.017453292f);
        c = c * cosf(b.dx * 0.017453292f);
    }
    out[0].position = (SDL_FPoint){b.x - c + s, b.y - s - c};
    out[1].position = (SDL_FPoint){b.x - c - s, b.y - s + c};
    out[2].position = (SDL_FPoint){b.x + c + s, b.y + s - c};
    out[3].position = (SDL_FPoint){b.x + c - s, b.y + s + c};
}

static void draw_geometry(const game *g)
{
    const uint32_t count = g->load->count;
    if (filled && g->load->doing == FEW_MOVE) {
        for (uint32_t i = 0; i < g->chosen_count; i++)
            place_quad(vertices + (size_t)4 * g->chosen[i], game_sprite(g, g->chosen[i]));
    } else if (!filled || g->load->doing != NONE_MOVE) {
        for (size_t i = 0; i < count; i++)
            place_quad(vertices + 4 * i, game_sprite(g, g->order[i]));
    }
    filled = true;
    if (g->load->textures == 1)
        SDL_RenderGeometry(renderer, textures[0], vertices, (int)(4 * count), indices,
                           (int)(6 * count));
    for (size_t i = 0; g->load->textures > 1 && i < count; i++)
        SDL_RenderGeometry(renderer, textures[i % MAX_TEXTURES], vertices + 4 * i, 4, indices, 6);
}

static void draw_copies(const game *g)
{
    const float half = SPRITE_SIDE / 2.0f;
    for (uint32_t i = 0; i < g->load->count; i++) {
        body b = game_sprite(g, g->order[i]);
        SDL_RenderCopyExF(renderer, textures[i & (g->load->textures - 1)], NULL,
                          &(SDL_FRect){b.x - half, b.y - half, SPRITE_SIDE, SPRITE_SIDE}, b.dx,
                          NULL, SDL_FLIP_NONE);
    }
}

void contestant_frame(game *g)
{
    game_reorder(g);
    SDL_RenderClear(renderer);
    (vertices ? draw_geometry : draw_copies)(g);
    SDL_RenderFlush(renderer);
}

void *contestant_gl_function(const char *name)
{
    return SDL_GL_GetProcAddress(name);
}

bool contestant_describe(result *out)
{
    (void)out;
    return false;
}

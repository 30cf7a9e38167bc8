/* The floor: a plain loop that updates positions and writes four 24-byte vertices a sprite, with no
 * scene at all. It uploads as Weft does: three buffers in turn, mapped unsynchronised a page at a
 * time, behind a fence. */
#include "contestant.h"

#include "../support/gl_loader.h"

enum {
    PAGE_QUADS = 16383,
    BUFFERS = 3
};

typedef struct vertex {
    float x, y, u, v;
    uint32_t color, layer;
} vertex;

static GladGLContext gl;
static GLuint buffers[BUFFERS];
static GLsync fences[BUFFERS];
static uint32_t frames, draws;

static const char *const sources[] = {
    "#version 330 core\n"
    "layout(location = 0) in vec4 place; layout(location = 1) in vec4 color;\n"
    "layout(location = 2) in float layer; out vec3 uv; out vec4 tint;\n"
    "void main() { uv = vec3(place.zw, layer); tint = color;\n"
    "  gl_Position = vec4(place.x / 640.0 - 1.0, 1.0 - place.y / 360.0, 0.0, 1.0); }",
    "#version 330 core\n"
    "in vec3 uv; in vec4 tint; uniform sampler2DArray images; out vec4 fragment;\n"
    "void main() { fragment = texture(images, uv) * tint; }"};

static void make_program(void)
{
    GLuint program = gl.CreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = gl.CreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        gl.ShaderSource(shader, 1, &sources[i], NULL);
        gl.CompileShader(shader);
        gl.AttachShader(program, shader);
    }
    gl.LinkProgram(program);
    gl.UseProgram(program);
}

static void make_textures(void)
{
    static uint8_t pixels[MAX_TEXTURES][SPRITE_SIDE * SPRITE_SIDE * 4];
    for (uint32_t i = 0; i < MAX_TEXTURES; i++)
        paint_texture(i, pixels[i]);
    gl.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, SPRITE_SIDE, SPRITE_SIDE, MAX_TEXTURES, 0,
                  GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void make_buffers(uint32_t count)
{
    static uint16_t indices[PAGE_QUADS * 6];
    for (int i = 0; i < PAGE_QUADS * 6; i++)
        indices[i] = (uint16_t)(i / 6 * 4 + (const int[]){0, 1, 2, 3, 2, 1}[i % 6]);
    GLuint array, index_buffer;
    gl.GenVertexArrays(1, &array);
    gl.BindVertexArray(array);
    gl.GenBuffers(1, &index_buffer);
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer);
    gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    gl.GenBuffers(BUFFERS, buffers);
    for (GLuint i = 0; i < BUFFERS; i++) {
        gl.EnableVertexAttribArray(i);
        gl.BindBuffer(GL_ARRAY_BUFFER, buffers[i]);
        gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(vertex[4])), NULL,
                      GL_DYNAMIC_DRAW);
    }
}

bool contestant_start(const char *name, game *g)
{
    (void)name;
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window) || !gladLoadGLContext(&gl, load_gl_function))
        return false;
    make_program();
    make_textures();
    make_buffers(g->load->count);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return true;
}

/* (c, s) is the sprite's half side, turned. */
static inline void write_quad(vertex *out, const body *b, float c, float s, uint32_t layer)
{
    out[0] = (vertex){b->x - c + s, b->y - s - c, 0, 0, UINT32_MAX, layer};
    out[1] = (vertex){b->x - c - s, b->y - s + c, 0, 1, UINT32_MAX, layer};
    out[2] = (vertex){b->x + c + s, b->y + s - c, 1, 0, UINT32_MAX, layer};
    out[3] = (vertex){b->x + c - s, b->y + s + c, 1, 1, UINT32_MAX, layer};
}

static void fill_page(const game *g, vertex *out, uint32_t first, uint32_t end)
{
    const float half = SPRITE_SIDE / 2.0f;
    const uint32_t layers = g->load->textures - 1;
    body *bodies = g->bodies;
    if (g->load->doing == ALL_SPIN) {
        for (uint32_t i = first; i < end; i++, out += 4) {
            body_move(&bodies[i]);
            float radians = angle_turn(&g->angles[i]) * 0.017453292f;
            write_quad(out, &bodies[i], half * cosf(radians), half * sinf(radians), 0);
        }
        return;
    }
    for (uint32_t i = first, moves = g->load->doing == ALL_MOVE; i < end; i++, out += 4) {
        if (moves)
            body_move(&bodies[i]);
        body b = bodies[i];
        out[0] = (vertex){b.x - half, b.y - half, 0, 0, UINT32_MAX, i & layers};
        out[1] = (vertex){b.x - half, b.y + half, 0, 1, UINT32_MAX, i & layers};
        out[2] = (vertex){b.x + half, b.y - half, 1, 0, UINT32_MAX, i & layers};
        out[3] = (vertex){b.x + half, b.y + half, 1, 1, UINT32_MAX, i & layers};
    }
}

static void draw_page(size_t offset, uint32_t quads)
{
    /* NOLINTBEGIN(performance-no-int-to-ptr): GL takes offsets as pointers */
    gl.VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(vertex), (void *)offset);
    gl.VertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(vertex), (void *)(offset + 16));
    gl.VertexAttribPointer(2, 1, GL_UNSIGNED_BYTE, GL_FALSE, sizeof(vertex), (void *)(offset + 20));
    /* NOLINTEND(performance-no-int-to-ptr) */
    gl.DrawElements(GL_TRIANGLES, (GLsizei)(6 * quads), GL_UNSIGNED_SHORT, NULL);
}

void contestant_frame(game *g)
{
    bool uploads = g->load->doing != NONE_MOVE || !frames;
    uint32_t turn = uploads ? frames++ % BUFFERS : 0;
    if (uploads && fences[turn]) {
        gl.ClientWaitSync(fences[turn], GL_SYNC_FLUSH_COMMANDS_BIT, UINT32_MAX);
        gl.DeleteSync(fences[turn]);
    }
    gl.BindBuffer(GL_ARRAY_BUFFER, buffers[turn]);
    gl.Clear(GL_COLOR_BUFFER_BIT);
    draws = 0;
    for (uint32_t first = 0; first < g->load->count; first += PAGE_QUADS, draws++) {
        uint32_t quads = SDL_min(g->load->count - first, PAGE_QUADS);
        size_t offset = first * sizeof(vertex[4]);
        if (uploads) {
            GLbitfield access =
                GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT;
            fill_page(g,
                      gl.MapBufferRange(GL_ARRAY_BUFFER, (GLintptr)offset,
                                        (GLsizeiptr)(quads * sizeof(vertex[4])), access),
                      first, first + quads);
            gl.UnmapBuffer(GL_ARRAY_BUFFER);
        }
        draw_page(offset, quads);
    }
    if (uploads)
        fences[turn] = gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

void *contestant_gl_function(const char *name)
{
    return SDL_GL_GetProcAddress(name);
}

bool contestant_describe(result *out)
{
    out->draws = draws;
    return false;
}

/* The workload `moving` of docs/performance.md, for bench_web.js, which has the same for PixiJS. */
#include <weft/weft.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    COUNT = 100000,
    SIDE = 16
};

static struct body {
    weft_node sprite;
    weft_vec2 position, velocity;
} bodies[COUNT];

static void move_all(weft_node root, float seconds, void *user_data)
{
    (void)root, (void)seconds, (void)user_data;
    for (struct body *body = bodies; body < bodies + COUNT; body++) {
        body->position.x += body->velocity.x;
        body->position.y += body->velocity.y;
        if (body->position.x < 0 || body->position.x > WIDTH)
            body->velocity.x = -body->velocity.x;
        if (body->position.y < 0 || body->position.y > HEIGHT)
            body->velocity.y = -body->velocity.y;
        weft_node_set_position(body->sprite, body->position);
    }
}

int main(void)
{
    weft_engine engine = weft_engine_create(&(weft_engine_desc){.width = WIDTH, .height = HEIGHT});
    weft_node root = weft_scene_root(engine);
    weft_color pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = weft_rgb(255, 255, 255);
    weft_texture texture = weft_texture_create(
        engine, &(weft_texture_desc){.width = SIDE, .height = SIDE, .pixels = pixels});
    for (struct body *body = bodies; body < bodies + COUNT; body++) {
        body->position.x = WIDTH * weft_director_random(engine);
        body->position.y = HEIGHT * weft_director_random(engine);
        body->velocity.x = 4 * weft_director_random(engine) - 2;
        body->velocity.y = 4 * weft_director_random(engine) - 2;
        body->sprite = weft_sprite_create(
            root, &(weft_sprite_desc){.texture = texture, .position = body->position});
    }
    bool ok = weft_node_set_update(root, move_all) && weft_director_run(engine);
    weft_engine_destroy(engine);
    return ok ? 0 : 1;
}

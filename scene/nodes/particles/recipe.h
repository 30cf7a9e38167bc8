/* An emitter as plain data, in Weft's conventions. Descriptors and files both become this. */
#ifndef SCENE_NODES_PARTICLES_RECIPE_H
#define SCENE_NODES_PARTICLES_RECIPE_H

#include "engine/io/document.h"

#include <weft/particles.h>

enum {
    WEFT_MAX_PARTICLES = 1 << 20
};

/* The rate of an emitter that replaces its dead at once. */
#define WEFT_FLOOD 1e9f

typedef struct weft_recipe_numbers {
    float rate, duration; /* a duration below zero is for ever */
    weft_spread life, area[2];
    weft_spread size, end_size;
    weft_spread color[4], end_color[4]; /* from 0 to 1 */
    weft_spread rotation, end_rotation, spin;
    weft_spread angle, speed, radial, tangential;
    weft_vec2 gravity;
    float drag;
    weft_spread radius, end_radius, orbit;
} weft_recipe_numbers;

typedef struct weft_recipe {
    weft_recipe_numbers numbers;
    uint32_t max_count;
    weft_particle_space space;
    weft_blend blend;
    bool orbits;
    bool constant_size, constant_radius, fades_out;
    bool turns_to_end; /* has an end rotation in place of a spin */
    bool faces_heading;
    bool is_square;   /* whatever its picture's shape */
    bool is_straight; /* its blend wants colours that are not premultiplied */
} weft_recipe;

/* recipe.c */

bool weft_recipe_of_desc(const weft_particles_desc *desc, weft_recipe *recipe);
bool weft_check_recipe(const weft_recipe *recipe);

static inline float weft_spread_reach(weft_spread spread)
{
    return fabsf(spread.value) + fabsf(spread.variance);
}

/* designer.c: the files of Particle Designer and its kin. */

typedef struct weft_designer_file {
    weft_recipe recipe;
    const char *image, *image_data; /* in the document; either may be empty */
} weft_designer_file;

bool weft_is_designer_file(const weft_document *document);
bool weft_read_designer_file(const weft_document *document, weft_designer_file *file);

/* embedded_image.c: base64, of gzip or not, of a TIFF or of an ordinary image. */
weft_image weft_decode_embedded_image(const char *text, weft_pixel_format *format);

#endif

/* An emitter's configuration as plain data, in Weft's units and axes. Descriptors and emitter files
 * are both converted to it. */
#ifndef SCENE_NODES_PARTICLES_EMITTER_CONFIG_H
#define SCENE_NODES_PARTICLES_EMITTER_CONFIG_H

#include "engine/io/document.h"

#include <weft/particles.h>

enum {
    WEFT_MAX_PARTICLES = 1 << 20
};

/* The greatest rate. An emitter with it replaces dead particles at once. */
#define WEFT_MAX_EMISSION_RATE 1e9f

/* Every member is made of floats, so that they can all be validated as one array. */
typedef struct weft_emitter_numbers {
    float rate, duration; /* a negative duration means for ever */
    weft_spread life, area[2];
    weft_spread size, end_size;
    weft_spread color[4], end_color[4]; /* from 0 to 1 */
    weft_spread rotation, end_rotation, spin;
    weft_spread angle, speed, radial, tangential;
    weft_vec2 gravity;
    float drag;
    weft_spread radius, end_radius, orbit;
} weft_emitter_numbers;

typedef struct weft_emitter_config {
    weft_emitter_numbers numbers;
    uint32_t max_count;
    weft_particle_space space;
    weft_blend blend;
    bool orbits;
    bool constant_size, constant_radius, fades_out;
    bool has_end_rotation; /* has an end rotation in place of a spin */
    bool faces_heading;
    bool is_square;          /* whatever the shape of its image */
    bool has_straight_alpha; /* its blend mode needs colours that are not premultiplied */
} weft_emitter_config;

/* emitter_config.c */

bool weft_emitter_config_from_desc(const weft_particles_desc *desc, weft_emitter_config *config);
bool weft_check_emitter_config(const weft_emitter_config *config);

/* The greatest magnitude that a sample of the spread can have. */
static inline float weft_spread_max(weft_spread spread)
{
    return fabsf(spread.value) + fabsf(spread.variance);
}

/* designer_file.c reads the files of Particle Designer and similar tools. */

typedef struct weft_designer_file {
    weft_emitter_config config;
    const char *image, *image_data; /* owned by the document; either may be empty */
} weft_designer_file;

bool weft_is_designer_file(const weft_document *document);
bool weft_read_designer_file(const weft_document *document, weft_designer_file *file);

/* embedded_image.c. The text is base64 of a TIFF or an ordinary image, which may be gzipped. */
weft_image weft_decode_embedded_image(const char *text, weft_pixel_format *format);

#endif

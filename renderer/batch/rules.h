/* Everything that batching decisions depend on. The driver is not part of it, so a test can assert
 * an exact number of draws. */
#ifndef RENDERER_BATCH_RULES_H
#define RENDERER_BATCH_RULES_H

#include "renderer/backend/backend.h"
#include "renderer/resources/materials.h"

#include <weft/renderer.h>

typedef struct weft_rules {
    const weft_material_entry *materials;
    uint32_t material_count;
    bool plain;
    uint32_t optimizations; /* the WEFT_OPTIMIZE_ flags in force */
    weft_scope scope;       /* the outermost */
} weft_rules;

/* The blend that the back end is given. Only the built-in program draws additive geometry with the
 * normal blend, because a user's shader could observe the difference. */
static inline weft_blend weft_rules_blend(const weft_rules *rules,
                                          const weft_material_entry *material)
{
    bool shared = rules->optimizations & WEFT_OPTIMIZE_BLENDS && !material->program &&
                  material->key.blend == WEFT_BLEND_ADD;
    return shared ? WEFT_BLEND_NORMAL : material->key.blend;
}

/* Whether two materials can be in one draw. */
static inline bool weft_rules_can_share(const weft_rules *rules, const weft_material_entry *a,
                                        const weft_material_entry *b)
{
    return !a->program && !b->program && weft_rules_blend(rules, a) == weft_rules_blend(rules, b) &&
           (a->binding == b->binding ||
            (a->is_in_atlas && b->is_in_atlas && rules->optimizations & WEFT_OPTIMIZE_TEXTURES));
}

#endif

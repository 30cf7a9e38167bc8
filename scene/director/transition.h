/* Transitions between scenes. */
#ifndef SCENE_DIRECTOR_TRANSITION_H
#define SCENE_DIRECTOR_TRANSITION_H

#include "director.h"

#include <weft/stage.h>

bool weft_check_transition(const weft_stage_desc *desc);

/* Ends any transition that is under way. Before the first frame there is nothing to copy, so none
 * starts. */
bool weft_transition_begin(weft_scene *scene, const weft_stage_desc *desc);

#endif

/* What input tells the widgets. Both do nothing in a scene that has none. */
#ifndef WEFT_INTERFACE_H
#define WEFT_INTERFACE_H

#include "scene_state.h"

/* Lays them out, whether or not the last update was drawn. */
void weft_interface_begin_update(weft_scene *scene);

/* Comes before the pointers hear of the event, and says whether a widget took it. */
bool weft_interface_hear(weft_scene *scene, const weft_input_event *event);

#endif

/* All of Weft but test.h. base.h states the rules that hold throughout. */
#ifndef WEFT_WEFT_H
#define WEFT_WEFT_H

#include <weft/camera.h>
#include <weft/director.h>
#include <weft/inspector.h>
#include <weft/mesh.h>
#include <weft/node.h>
#include <weft/renderer.h>
#include <weft/scene_file.h>
#include <weft/sheet.h>
#include <weft/sprite.h>

#endif

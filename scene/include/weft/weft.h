/* All of Weft but test.h. base.h states the rules that hold throughout. */
#ifndef WEFT_WEFT_H
#define WEFT_WEFT_H

#include <weft/actions.h>
#include <weft/assets.h>
#include <weft/base.h>
#include <weft/camera.h>
#include <weft/clip.h>
#include <weft/clock.h>
#include <weft/collision.h>
#include <weft/debug.h>
#include <weft/director.h>
#include <weft/draw.h>
#include <weft/engine.h>
#include <weft/font.h>
#include <weft/geometry.h>
#include <weft/image.h>
#include <weft/input.h>
#include <weft/inspector.h>
#include <weft/label.h>
#include <weft/layer.h>
#include <weft/material.h>
#include <weft/mesh.h>
#include <weft/node.h>
#include <weft/parallax.h>
#include <weft/particles.h>
#include <weft/pointer.h>
#include <weft/quad_buffer.h>
#include <weft/random.h>
#include <weft/record.h>
#include <weft/renderer.h>
#include <weft/replay.h>
#include <weft/save.h>
#include <weft/scene_file.h>
#include <weft/screen.h>
#include <weft/shader.h>
#include <weft/shape.h>
#include <weft/sheet.h>
#include <weft/skeleton.h>
#include <weft/sound.h>
#include <weft/sprite.h>
#include <weft/stage.h>
#include <weft/texture.h>
#include <weft/tilemap.h>
#include <weft/widgets.h>

#endif

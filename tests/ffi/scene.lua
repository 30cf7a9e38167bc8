-- A sprite with an update callback and a large action, checked by position and by pixel.
local ffi = require "ffi"
local C = require "weft"
jit.off() -- compiled code may not call C that calls back

local engine = C.weft_engine_create(ffi.new("weft_engine_desc", {headless = true, width = 64, height = 64}))
assert(engine.id ~= 0, ffi.string(C.weft_last_error().message))
local texel = ffi.new("uint8_t[4]", 255, 0, 0, 255)
local texture = C.weft_texture_create(engine, ffi.new("weft_texture_desc", {width = 1, height = 1, pixels = texel}))
local sprite = C.weft_sprite_create(C.weft_scene_root(engine),
    ffi.new("weft_sprite_desc", {texture = texture, size = {4, 4}, position = {4, 4}}))

local updated, calls = 0, 0
local update = ffi.cast("void (*)(uint64_t, float, void *)", function(id, seconds)
    if id == sprite.id then updated = updated + seconds end
end)
local call = ffi.cast("void (*)(uint64_t, void *)", function() calls = calls + 1 end)
assert(C.weft_node_set_update(sprite, ffi.cast("weft_update_fn", update)))

local function sequence(list)
    return C.weft_sequence_of(ffi.new("weft_action[?]", #list, list), #list)
end

local list = {
    C.weft_ease(C.WEFT_EASE_IN_QUAD, C.weft_move_by({0, 16}, 1)),
    C.weft_repeat(4, sequence{C.weft_move_by({0, 2}, 0.25), C.weft_call(ffi.cast("weft_call_fn", call), nil)}),
}
for _ = 1, 40 do
    table.insert(list, C.weft_move_by({1, 0}, 0.125))
end
local run = C.weft_node_run(sprite, sequence(list))

local function step_and_expect(seconds, x, y)
    assert(C.weft_director_step(engine, seconds))
    local position = C.weft_node_position(sprite)
    assert(position.x == x and position.y == y, ("the sprite is at %g, %g"):format(position.x, position.y))
end

step_and_expect(0.5, 4, 8)
step_and_expect(1, 4, 24)
step_and_expect(3, 24, 28)
assert(C.weft_run_is_active(run))
step_and_expect(3, 44, 28)
assert(not C.weft_run_is_active(run))
assert(updated == 7.5 and calls == 4)

local image = C.weft_renderer_read_pixels(engine)
local inside, outside = image.pixels[28 * image.width + 44], image.pixels[4 * image.width + 4]
assert(inside.r == 255 and inside.g == 0 and inside.b == 0 and inside.a == 255)
assert(outside.r < 255)
C.weft_image_destroy(image)
assert(C.weft_engine_destroy(engine))

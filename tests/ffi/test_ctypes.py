"""Passes actions by value through ctypes. The argument is the shared library."""
import ctypes as c
import os
import sys


class Action(c.Structure):
    _fields_ = [("opaque", c.c_uint64 * 25)]


class Vec2(c.Structure):
    _fields_ = [("x", c.c_float), ("y", c.c_float)]


class EngineDesc(c.Structure):
    _fields_ = [("title", c.c_char_p), ("width", c.c_int), ("height", c.c_int),
                ("headless", c.c_bool), ("defaults", c.c_char * 256)]


library = c.CDLL(os.path.abspath(sys.argv[1]))
Handle = c.c_uint64


def call(name, result, *arguments):
    function = getattr(library, "weft_" + name)
    function.restype = result
    return function(*arguments)


engine = Handle(call("engine_create", Handle, c.byref(EngineDesc(headless=True))))
node = Handle(call("node_create", Handle, Handle(call("scene_root", Handle, engine)), None))
moves = (Action * 40)(*(call("move_by", Action, Vec2(i, 1), c.c_float(1)) for i in range(40)))
twice = call("repeat", Action, 2, call("sequence_of", Action, moves, c.c_size_t(len(moves))))
assert call("node_run", Handle, node, twice)
assert call("director_update", c.c_bool, engine, c.c_float(80))
position = call("node_position", Vec2, node)
assert (position.x, position.y) == (2 * sum(range(40)), 80)
assert call("engine_destroy", c.c_bool, engine)

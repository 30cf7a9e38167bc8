/* One small scene for each format and kind of node. Most hold a fraction, for a locale to spoil. */
#include "fixtures.h"

#define SHEET(file) "{'type': 'sprite', 'atlas': '$" file "', 'frame': 'a', 'position': [9, 9]}"
#define ANIMATED(file) "{'type': 'sprite', 'atlas': '$" file "', 'animation': ''}"
#define LABEL(file) "{'type': 'label', 'font': '$" file "', 'text': 'ox', 'outline': 0.5}"
#define MAP(file) "{'type': 'tilemap', 'file': '$" file "'}"
#define EMITTER(file)                                                                              \
    "{'type': 'particles', 'file': '$" file "', 'position': [9, 50], 'prewarm': 1}"
#define IMAGE(file, x) "{'type': 'sprite', 'image': '$" file "', 'position': [" #x ", 9]}"
#define RECT "{'type': 'rect', 'position': [2.5, 2], 'size': [9, 9], 'color': '#e5484d'}"

/* clang-format off */
sample samples[] = {
    {"images", IMAGE("ball.png", 9.5) ",\n" IMAGE("dot.jpg", 24) ",\n" IMAGE("dot.bmp", 34) ",\n"
               IMAGE("dot.tga", 44) ",\n" IMAGE("dot.gif", 54)},
    {"PVR images", IMAGE("dot.pvr", 9.5) ",\n" IMAGE("dot.pvr.ccz", 24) ",\n" IMAGE("pvrtc.pvr", 34)},
    {"Aseprite image", "{'type': 'sprite', 'image': '$hero.aseprite', 'image_layers': ['body'],\n"
                       " 'density': 0.5}"},
    {"Aseprite sheet", SHEET("hero.aseprite")},
    {"animated GIF", ANIMATED("flash.gif")},
#if HAS_WEBP
    {"WebP", IMAGE("dot.webp", 24) ",\n" ANIMATED("flash.webp")},
#endif
    {"JSON sheet", SHEET("sheet.json")},
    {"property list sheet", SHEET("sheet.plist")},
    {"binary property list sheet", SHEET("sheet.bplist")},
    {"Starling sheet", SHEET("sheet.xml")},
    {"libGDX sheet", SHEET("sheet.atlas")},
    {"text BMFont", LABEL("text.fnt")},
    {"XML BMFont", LABEL("xml.fnt")},
    {"binary BMFont", LABEL("binary.fnt")},
    {"BMFont in a sheet", "{'type': 'label', 'text': 'ox',\n"
                          " 'font': {'file': '$packed.fnt', 'atlas': '$sheet.atlas'}}"},
    {"LDtk project", MAP("level.ldtk")},
    {"Tiled world", MAP("land.world")},
    {"TMX map", MAP("map.tmx")},
    {"JSON map", MAP("map.tmj")},
    {"property list emitter", EMITTER("fountain.plist")},
    {"pex emitter", EMITTER("fountain.pex")},
    {"emitter with an image", EMITTER("sparks.pex")},
    {"shader", "{'type': 'sprite', 'image': '$ball.png', 'position': [9, 9],\n"
               " 'shader': '$tint.frag', 'uniforms': {'tint': [0.5, 0.25, 1]}}"},
#if HAS_SKELETONS
    /* This export shows nothing, and is here for what it takes to read it. */
    {"Spine binary", "{'type': 'skeleton', 'file': '$4.2.skel', 'atlas': '$sheet.atlas',\n"
                     " 'animation': 'go'},\n" RECT},
    {"Spine JSON", "{'type': 'skeleton', 'file': '$figure.json', 'atlas': '$sheet.atlas',\n"
                   " 'position': [32, 32], 'scale': 2, 'animation': 'wave', 'start': 0.5}"},
#endif
#if HAS_TRUETYPE
    {"TrueType", "{'type': 'label', 'font': '$bars.ttf', 'text': 'AV fi', 'width': 30}"},
    {"colour fonts", "{'type': 'label', 'font': '$layers.ttf', 'text': '❤', 'outline': 0.5},\n"
                     "{'type': 'label', 'font': '$images.ttf', 'text': 'o', 'position': [20, 0]}"},
#endif
    {"sprites", "{'type': 'batch', 'atlas': '$sheet.json', 'children': [\n"
                " {'type': 'sprite', 'animation': 'walk', 'position': [9, 9]}]},\n"
                "{'type': 'sprite', 'image': '$ball.png', 'position': [40, 40], 'size': [30, 30],\n"
                " 'insets': [4, 4, 4, 4], 'progress': 0.7, 'reveal': 'clockwise', 'mipmaps': true},\n"
                "{'type': 'mesh', 'vertices': [20, 0, 0, 52, 42, 47], 'global_z': -1}"},
    {"groups", "{'type': 'group', 'name': 'crowd', 'sort_by_y': true, 'children': [" RECT "]},\n"
               "{'type': 'parallax', 'factor': [0.5, 1], 'children': [" RECT "]},\n"
               "{'type': 'hud', 'children': [{'type': 'rect', 'pin': [0.5, 0.5], 'size': [8, 4]}]}"},
    {"clips", "{'type': 'clip', 'size': [8, 8], 'children': [" RECT "]},\n"
              "{'type': 'clip', 'position': [20, 20], 'children': [" RECT "],\n"
              " 'mask': {'type': 'shape', 'figure': 'circle', 'radius': 9}}"},
    {"filters", "{'type': 'layer', 'size': [16, 16], 'children': [" RECT "], 'filters': [{'blur': 2},\n"
                " {'color_matrix': [0,1,0,0,0, 1,0,0,0,0, 0,0,1,0,0, 0,0,0,1,0]}]},\n"
                "{'type': 'grid', 'effect': 'twirl', 'position': [20, 20], 'size': [16, 16],\n"
                " 'children': [" RECT "]}"},
    {"shapes", "{'type': 'shape', 'size': [30, 20], 'radius': 5, 'stroke': '#ffffff',\n"
               " 'fill': {'to': [0, 20], 'stops': [[0, '#60a0ff'], [1, '#2040a0']]}},\n"
               "{'type': 'shape', 'figure': 'path', 'path': 'M4.5 30 L40 34 20 40.5 Q40 60 4 60Z'}"},
    {"built-in font", "{'type': 'label', 'text': ['a ', {'text': 'é', 'color': '#ff8060'}],\n"
                      " 'width': 40, 'shadow': [1, 1], 'shadow_blur': 1}"},
    {"particles", "{'type': 'particles', 'position': [30, 30], 'rate': 20, 'prewarm': 1, 'life': 2},\n"
                  "{'type': 'trail'}"},
    {"lighting", "{'type': 'lighting', 'ambient': '#404040', 'children': [" RECT ",\n"
                 " {'type': 'sprite', 'image': '$dot.bmp', 'normal_map': '$dot.tga', 'position': [30, 30]},\n"
                 " {'type': 'light', 'radius': 40.5}, {'type': 'occluder', 'points': [4, 4, 8, 4, 4, 8.5]}]}"},
    {"effects", "{'type': 'y_sort', 'flash': '#ffffff80', 'children': [{'type': 'rect', 'size': [9, 9],\n"
                " 'outline': 1.5, 'palette': [['#ffffff', '#ff0000']], 'tooltip': 'a'}]},\n"
                "{'type': 'label', 'markup': '[size=9.5]a[/size][icon=$ball.png]', 'position': [9, 30]}"},
    {"prefab", "{'type': 'prefab', 'file': '$crate.json', 'properties': {'weight': 0.5}}"},
    {"widgets", "{'type': 'row', 'style': {'font_size': 6}, 'children': [\n"
                " {'type': 'column', 'children': [{'type': 'button', 'text': 'a'},\n"
                "  {'type': 'toggle', 'on': true}, {'type': 'slider', 'value': 0.5}]},\n"
                " {'type': 'list', 'size': [20, 40], 'children': [{'type': 'text_field', 'text': 'a'}]}]}"},
    {0}};
/* clang-format on */

/* Tile maps, from the files of Tiled and LDtk, or from code.
 *
 * A map is a node whose origin is the top left of its bounds. Its layers are its children, under
 * the names that they have in the editor: find one with weft_node_find(), then hide, tint or move
 * it. A child of a layer is drawn over that layer and under the next. In a world, the layers are
 * the children of a node for each level.
 *
 * In a tile layer that sorts by y, the tiles that are taller than their cells are sorted with its
 * children, and so are those with a number "foot": how far below its own cell a tile stands.
 *
 * Where a function takes a `map`, any of its levels or layers will do too. */
#ifndef WEFT_TILEMAP_H
#define WEFT_TILEMAP_H

#include <weft/font.h>
#include <weft/node.h>
#include <weft/properties.h>

/* Tiled's global tile id, from 1, with the flips in its top bits. 0 is an empty cell. In an
 * IntGrid layer of LDtk's, a tile is the cell's value. */
typedef uint32_t weft_tile;

#define WEFT_TILE_FLIP_X 0x80000000u
#define WEFT_TILE_FLIP_Y 0x40000000u
/* Swaps x and y before the other flips. On a hexagonal map it instead rotates by 60 degrees after
 * them. */
#define WEFT_TILE_FLIP_DIAGONAL 0x20000000u
#define WEFT_TILE_TURN_120 0x10000000u /* on hexagonal maps only */
#define WEFT_TILE_ID 0x0FFFFFFFu       /* the mask that leaves the id */

typedef enum weft_orientation {
    WEFT_ORIENTATION_ORTHOGONAL,
    WEFT_ORIENTATION_ISOMETRIC,
    WEFT_ORIENTATION_STAGGERED,
    WEFT_ORIENTATION_HEXAGONAL,
    WEFT_ORIENTATION_OBLIQUE /* only from a file */
} weft_orientation;

typedef struct weft_tilemap_desc {
    const char *name;
    weft_vec2 position;
    weft_filter filter;
    bool no_parallax; /* leaves every layer in place, wherever the camera is */

    /* A map or a world that Tiled saved, or an LDtk project... */
    const char *file;

    /* ...or a map with no layers yet. Its tiles come from a Tiled tileset file, or are sliced from
     * an image or a texture and numbered from 1, row by row. */
    int columns, rows;
    int cell_width, cell_height; /* of the box around a cell */
    const char *tileset, *image;
    weft_texture texture;
    int tile_width, tile_height; /* default: the cell's */
    int margin, spacing;         /* texels around all the tiles, and between them */
    weft_orientation orientation;
    bool stagger_x, stagger_even; /* by default the odd rows are shifted */
    int hex_side;                 /* the length of a hexagon's two sides that run along an axis */

    bool mipmaps; /* as for a texture: with the nearest filter too */

    /* The name or iid of the one level to load from an LDtk project, or the name of one of its
     * worlds. By default the whole of the first world is loaded. */
    const char *level;
    bool no_entities; /* lists LDtk's entities as objects, but makes no sprites for them */
    weft_font font;   /* of Tiled's text objects; default: the built-in font */
} weft_tilemap_desc;

WEFT_API weft_node weft_tilemap_create(weft_node parent, const weft_tilemap_desc *desc);

/* Adds a tile layer as the last child of `map`. `tiles` is NULL for an empty layer, or has a tile
 * for each of the map's cells, row by row. */
WEFT_API weft_node weft_tilemap_add_layer(weft_node map, const char *name, const weft_tile *tiles);

typedef struct weft_tilemap_info {
    weft_orientation orientation;
    bool infinite;
    weft_cell first; /* the top left cell, which is (0, 0) unless the map is infinite */
    int columns, rows;
    weft_vec2 cell_size, size;
    weft_color background; /* as set in the editor; only an LDtk level draws it */
} weft_tilemap_info;

/* Describes the map, level or layer, whose grids may differ in LDtk. The result is valid as long as
 * the node exists. */
WEFT_API const weft_tilemap_info *weft_tilemap_details(weft_node map);

/* These read and write a cell of a tile layer. A cell outside the map reads as 0, and can be
 * written only if the map is infinite. */
WEFT_API weft_tile weft_tilemap_tile(weft_node layer, weft_cell cell);
WEFT_API bool weft_tilemap_set_tile(weft_node layer, weft_cell cell, weft_tile tile);

/* Under a lighting node, a tile layer's solid tiles cast shadows, but for those whose property
 * "casts_shadow" is false. In a layer with no empty cell, tiles that are solid only by default cast
 * none. This, or the layer's own "casts_shadow", says that all its solid tiles do, or none. */
WEFT_API bool weft_tilemap_set_casts_shadow(weft_node layer, bool casts);

/* These convert between cells and points in the space of a map or of its layers. The cell may be
 * outside the map. */
WEFT_API weft_cell weft_tilemap_to_cell(weft_node map, weft_vec2 point);
WEFT_API weft_vec2 weft_tilemap_cell_center(weft_node map, weft_cell cell);

/* Creates a sprite that shows a tile at its own size, with its centre at `position`. If the tile is
 * animated, so is the sprite, for as long as the map's node exists. */
WEFT_API weft_node weft_tilemap_create_sprite(weft_node map, weft_node parent, weft_tile tile,
                                              weft_vec2 position);

/* The properties of the map, level or layer itself, and those of a tile. Tiled's class is the
 * property "class". */
WEFT_API weft_properties weft_tilemap_properties(weft_node map_or_layer);
WEFT_API weft_properties weft_tilemap_tile_properties(weft_node map, weft_tile tile);

typedef enum weft_object_shape {
    WEFT_OBJECT_RECTANGLE,
    WEFT_OBJECT_ELLIPSE,
    WEFT_OBJECT_POINT,
    WEFT_OBJECT_POLYGON,
    WEFT_OBJECT_POLYLINE,
    WEFT_OBJECT_TEXT,
    WEFT_OBJECT_TILE,
    WEFT_OBJECT_CAPSULE
} weft_object_shape;

/* An object of Tiled's, with its template applied, or an entity of LDtk's, whose name and type are
 * both its identifier. Positions are in its layer's space. */
typedef struct weft_map_object {
    int id;
    const char *name, *type, *text; /* never NULL; the type is Tiled's class, or else its tile's */
    weft_object_shape shape;
    weft_vec2 position; /* the point that it rotates about */
    weft_vec2 size;
    float rotation;
    weft_rect bounds;        /* around all of it, after rotation */
    const weft_vec2 *points; /* of a polygon or a polyline, after rotation */
    size_t point_count;
    bool visible;
    weft_tile tile;
    weft_node layer;
    weft_node sprite;           /* the ordinary sprite or label that shows it, to move or destroy */
    weft_properties properties; /* its own, then its template's, then its tile's */
} weft_map_object;

/* The objects of a map, a level, a group or an object layer, in the file's order, or NULL past the
 * last. They are valid as long as the node exists. */
WEFT_API const weft_map_object *weft_tilemap_object_at(weft_node map_or_layer, size_t index);

/* The first of those objects with this name, or iid. If there is none, it fails and returns NULL.
 */
WEFT_API const weft_map_object *weft_tilemap_find_object(weft_node map_or_layer, const char *name);

/* The collision shapes that a tile has in Tiled, or NULL past the last. Their positions are from
 * the top left of the box around its cell, before any flip. */
WEFT_API const weft_map_object *weft_tilemap_tile_shape_at(weft_node map, weft_tile tile,
                                                           size_t index);

#endif

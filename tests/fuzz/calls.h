/* Random calls to the public API. A list names one call to a line, and each turn makes one of them.
 * In some turns the arguments are wild: stale, none, another engine's, NULL, NaN or huge. */
#ifndef WEFT_FUZZ_CALLS_H
#define WEFT_FUZZ_CALLS_H

#include "rules.h"

typedef enum handle_kind {
    NODES, /* of every kind; those up to ENGINES are nodes too */
    SPRITES,
    RECTS,
    MESHES,
    LABELS,
    SHAPES,
    EMITTERS,
    TRAILS,
    MAPS,
    TILE_LAYERS,
    SKELETONS,
    WIDGETS,
    CLIPS,
    LAYERS,
    GRIDS,
    LIGHTINGS,
    LIGHTS,
    CUSTOM_NODES,
    ENGINES,
    TEXTURES,
    SHADERS,
    BUFFERS,
    SHEETS,
    FRAMES,
    FONTS,
    SKELETON_DATA,
    CAMERAS,
    RUNS,
    COLLIDERS,
    SOUNDS,
    VOICES,
    SAVES,
    HANDLE_KINDS
} handle_kind;

/* arguments.c */

extern uint32_t dice;
extern uint32_t wildness; /* the percentage of arguments that are wild */

void forget_handles(void);
bool keep_handle(handle_kind kind, uint64_t id);
uint64_t any_handle(handle_kind kind);

bool one_in(uint32_t count);
float any_number(float low, float high);
int any_integer(int low, int high);
size_t any_index(void);
weft_color any_color(void);

/* One of the words of `choices`, which spaces separate. Valid for the rest of the turn. */
const char *any_of(const char *choices);

/* Arrays of MOST_ITEMS, or NULL. COUNT is always one that they have. */
enum {
    MOST_ITEMS = 7
};
const float *any_numbers(void);
const weft_vec2 *any_points(void);
const weft_vertex *any_vertices(void);
const uint32_t *any_indices(void);
const weft_quad *any_quads(void);
bool is_wild(void);

#define BOOL one_in(2)
#define NUMBER any_number(-20, 70)
#define LENGTH any_number(0, 40)
#define SHARE any_number(0, 1)
#define POINT ((weft_vec2){NUMBER, NUMBER})
#define SIZE ((weft_vec2){LENGTH, LENGTH})
#define RECT ((weft_rect){NUMBER, NUMBER, LENGTH, LENGTH})
#define AFFINE ((weft_affine){SHARE, SHARE, SHARE, SHARE, NUMBER, NUMBER})
#define COLOR any_color()
#define INTEGER any_integer(0, 4)
#define BITS ((uint32_t)any_integer(0, 3))
#define INDEX any_index()
#define COUNT ((size_t)random_below(&dice, MOST_ITEMS + 1))
#define UP_TO(last) ((unsigned)any_integer(0, last))
#define NAME any_of("a b a/b ../a sprite#1")
#define TEXT any_of("ox Hello,\tworld\n \xD7\xA9\xD7\x9C-e\xCC\x81")
#define UNIFORM any_of("amounts steps other")
#define IMAGE any_of("assets/ball.png assets/panel.png")

/* For the fields of descriptors, which are mostly left at their defaults. */
#define MAYBE(value) (one_in(3) ? (value) : (__typeof__(value)){0})
#define RARELY(value) (is_wild() ? (value) : (__typeof__(value)){0})
#define OR_NULL(pointer) (is_wild() ? NULL : (pointer))
#define DESC(type, ...) OR_NULL((&(weft_##type##_desc){__VA_ARGS__}))

#define HANDLE(type, kind) ((weft_##type){any_handle(kind)})
#define ENGINE HANDLE(engine, ENGINES)
#define NODE HANDLE(node, NODES)
#define SPRITE HANDLE(node, SPRITES)
#define LABEL HANDLE(node, LABELS)
#define SKELETON HANDLE(node, SKELETONS)
#define WIDGET HANDLE(node, WIDGETS)
#define CAMERA HANDLE(camera, CAMERAS)
#define VOICE HANDLE(voice, VOICES)
#define TEXTURE HANDLE(texture, TEXTURES)
#define SHADER HANDLE(shader, SHADERS)
#define SHEET HANDLE(sheet, SHEETS)
#define FRAME HANDLE(frame, FRAMES)
#define FONT HANDLE(font, FONTS)
#define SOUND HANDLE(sound, SOUNDS)
#define PLACED .name = MAYBE(NAME), .position = POINT

/* test_calls.c */

bool is_due(const char *call);
void conclude(bool succeeded, const char *call);
void conclude_step(bool succeeded, const char *call);
void conclude_question(const char *call);

/* It succeeds in silence, or fails with one message. */
#define DOES(call) (is_due(#call) ? conclude((call) != 0, #call) : (void)0)
#define MAKES(kind, call) (is_due(#call) ? conclude(keep_handle(kind, (call).id), #call) : (void)0)

/* Its result does not tell whether it failed, but there is at most one message. */
#define ASKS(call) (is_due(#call) ? (void)(call), conclude_question(#call) : (void)0)

/* It does the work of many nodes, captures and loads, and each may report a failure of its own. */
#define STEPS(call) (is_due(#call) ? conclude_step(call, #call) : (void)0)

typedef void (*call_list)(void);

/* Makes one of the calls of `lists`, which ends with NULL. */
void take_turn(const call_list *lists);

/* What every callback does: more turns, often on the node that it was called for. */
void call_back(weft_node node);
void on_node(weft_node node, void *context);
void on_update(weft_node node, float seconds, void *context);

extern const call_list engine_calls[], node_calls[], content_calls[], getter_calls[];

/* engine_calls.c. One of the commands of draw.h. */
void command_calls(void);

#endif

/* What the tests of widgets share. */
#ifndef WEFT_TEST_MENUS_H
#define WEFT_TEST_MENUS_H

#include "gestures.h"

static inline int open_screen(void **state)
{
    return open_engine(state) || !weft_engine_resize(engine, 400, 300);
}

#define MENU_TEST(function) cmocka_unit_test_setup_teardown(function, open_screen, close_engine)

/* A callback whose context is an int. */
static inline void count(weft_node widget, void *context)
{
    (void)widget;
    ++*(int *)context;
}

static inline weft_node add_button(weft_node parent, const char *name, int *presses)
{
    return weft_button_create(parent, &(weft_widget_desc){name, .text = name,
                                                          .activated = presses ? count : NULL,
                                                          .context = presses});
}

static inline weft_rect box_of(weft_node widget)
{
    weft_rect box = weft_widget_box(widget);
    weft_vec2 corner = weft_node_to_world(widget, (weft_vec2){box.x, box.y});
    return (weft_rect){corner.x, corner.y, box.width, box.height};
}

static inline void move_over(weft_node widget)
{
    weft_rect box = box_of(widget);
    move_to(box.x + box.width / 2, box.y + box.height / 2);
}

static inline void click_on(weft_node widget)
{
    move_over(widget);
    tap("mouse_left");
}

static inline const char *focused(void)
{
    weft_node focus = weft_interface_focused(engine);
    return focus.id ? weft_node_name(focus) : "nothing";
}

#define assert_tap_focuses(control, name)                                                          \
    do {                                                                                           \
        tap(control);                                                                              \
        assert_string_equal(focused(), name);                                                      \
    } while (0)

#define assert_box(widget, left, top, across, down)                                                \
    do {                                                                                           \
        assert_near(box_of(widget).x, left);                                                       \
        assert_near(box_of(widget).y, top);                                                        \
        assert_near(box_of(widget).width, across);                                                 \
        assert_near(box_of(widget).height, down);                                                  \
    } while (0)

#endif

/* What a player does, for tests. Each takes effect with the next tick(). */
#ifndef WEFT_TEST_GESTURES_H
#define WEFT_TEST_GESTURES_H

#include "support.h"

static inline void tick(void)
{
    assert_true(weft_director_step(engine, 1.0f / 60));
}

static inline void send(weft_input_event event)
{
    assert_true(weft_input_send(engine, &event));
}

static inline void press(const char *name)
{
    assert_true(weft_input_set(engine, name, 1));
}

static inline void release(const char *name)
{
    assert_true(weft_input_set(engine, name, 0));
}

static inline void move_to(float x, float y)
{
    send((weft_input_event){WEFT_INPUT_MOVE, .position = {x, y}});
}

/* These three tick. */

static inline void tap(const char *name)
{
    press(name);
    release(name);
    tick();
}

static inline void click(float x, float y)
{
    move_to(x, y);
    tap("mouse_left");
}

static inline void type(const char *text)
{
    send((weft_input_event){WEFT_INPUT_TEXT, .text = text});
    tick();
}

#endif

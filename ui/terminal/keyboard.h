/* Keys and mouse events from the open terminal. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A Unicode character, a control character, or one of these. */
typedef uint32_t Key;

#define CONTROL(letter) ((Key)(letter)&0x1F)

enum {
    K_NONE = 0,
    K_TAB = '\t',
    K_ENTER = '\r',
    K_ESCAPE = 0x1B,
    K_BACKSPACE = 0x7F,
    K_UP = 0x110000,
    K_DOWN,
    K_LEFT,
    K_RIGHT,
    K_HOME,
    K_END,
    K_PAGE_UP,
    K_PAGE_DOWN,
    K_DELETE,
    K_BACK_TAB,
    K_CLICK,
    K_WHEEL_UP,
    K_WHEEL_DOWN,
    K_PASTE,
    K_F1, /* and the eleven after it */
};

typedef struct {
    Key key;
    int32_t x, y; /* of the mouse, from 0 */
    char *pasted; /* with K_PASTE: valid UTF-8, which the event owns */
} KeyEvent;

static inline void key_event_clear(void *event)
{
    g_clear_pointer(&((KeyEvent *)event)->pasted, g_free);
}

/* False when nothing is left to read. It waits only for the rest of what has begun to arrive. */
bool keyboard_read(KeyEvent *event);

/* "j", "Enter", "Ctrl-D", "F1". Free with g_free. */
char *key_label(Key key);

/* The reverse, in any case but for single letters; K_NONE if it names no key. */
Key key_from_label(const char *name);

/* What a piece of text is, and how that looks. The commands and the explorer share the table. */
#pragma once

#include <stdint.h>

typedef enum {
#define STYLE(id, ...) STYLE_##id,
#include "present/text/styles.def"
#undef STYLE
    STYLE_COUNT
} Style;

#define HOP_STYLES 6

/* In the order of their terminal codes. */
typedef enum {
    HUE_DEFAULT = -1,
    HUE_BLACK,
    HUE_RED,
    HUE_GREEN,
    HUE_YELLOW,
    HUE_BLUE,
    HUE_MAGENTA,
    HUE_CYAN,
    HUE_WHITE,
} Hue;

enum { LOOK_BOLD = 1, LOOK_DIM = 2, LOOK_UNDERLINE = 4, LOOK_REVERSE = 8 };

typedef struct {
    const char *name;
    Hue hue;
    int16_t shade; /* where there are 256 colours; -1 is the default colour */
    uint8_t attributes;
} Look;

extern const Look LOOKS[STYLE_COUNT];

/* The arrows beside a list of rows. Jumps that reach one row from the same side share an arrow,
 * and each arrow runs in a lane, the short ones innermost. */
#pragma once

#include "present/text/text.h"

#define GUTTER_LANES 12

typedef enum {
    JUMP_PLAIN,
    JUMP_LOOP,  /* drawn double */
    JUMP_QUIET, /* drawn only while the cursor is at one of its ends */
} JumpKind;

typedef struct {
    uint32_t from, to; /* rows; no two jumps start at the same one */
    JumpKind kind;
} Jump;

typedef struct Gutter Gutter;

Gutter *gutter_new(const Jump *jumps, uint32_t count, uint32_t rows);
void gutter_free(Gutter *gutter);

/* Adds one row's cells, in no more than `lanes` lanes; a jump that finds no lane shows only its
 * ends. The jump from row `cursor`, or else those to it, are drawn heavy, and always in full. */
void gutter_draw(const Gutter *gutter, Text *text, uint32_t row, uint32_t cursor, uint32_t lanes);

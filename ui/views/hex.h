/* The Bytes panel's rows of hex, lit by the selection; its bar of sections; and typed hex. */
#pragma once

#include "ui/core/scene.h"

#define HEX_HOPS 32

/* How rows are laid out and lit, worked out once a frame. */
typedef struct {
    const Scene *scene;
    Slice bytes;
    uint32_t columns; /* bytes in a row */
    uint32_t digits;  /* of an offset */
    uint32_t gap;     /* spare cells before the characters */
    bool has_cursor;
    const Node *parent; /* to underline, or NULL */
    const Node *target; /* what the selection points at or, while stepping, came from; or NULL */
    const Node *hops[HEX_HOPS]; /* the latest of a trail; hop N is at N % HEX_HOPS */
    Style hop_styles[HEX_HOPS];
} Hex;

/* How many more digits than the usual four an offset in the scene's document takes. */
int32_t hex_extra_digits(const Scene *scene);

/* `width` is the cells that a row may take. */
Hex hex_plan(const Scene *scene, int32_t width);

void hex_row(Text *text, const Hex *hex, uint32_t row);

/* The byte of a row that is drawn at cell `x`, counted from the row's first. */
uint32_t hex_column_at(const Hex *hex, int32_t x);

/* The class's sections in proportion, `width` cells in all, with the selection's place. */
void hex_section_bar(Text *text, const Scene *scene, int32_t width);

/* Appends the bytes that "CA FE" or "cafe" spells. False if that is not pairs of hex digits. */
bool hex_read(const char *typed, GString *bytes);

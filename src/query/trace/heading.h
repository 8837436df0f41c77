/* Recognises the lines of a trace that are no frames, behind whatever a logger put before them. */
#pragma once

#include "query/trace/log.h"

typedef struct {
    StackRole role;
    Slice text;            /* without the logger's prefix */
    Slice thrown, message; /* no data for a thread */
} Heading;

/* One that is sure: a thread's, or a throwable's by its name or by what leads up to it. */
bool heading_find(Slice line, Heading *heading);

/* One that counts only because frames follow it: the line starts with any class's name. */
bool heading_guess(Slice line, Heading *heading);

/* "... 12 more" or "- locked <0x12> (a a.B)"; no data if the line has neither. */
Slice remark_find(Slice line);

/* A byte of a dotted Java name. */
static inline bool is_name_byte(uint8_t byte)
{
    return g_ascii_isalnum(byte) || byte >= 0x80 || byte == '.' || byte == '_' || byte == '$';
}

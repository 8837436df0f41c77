/* A node as it lies in the file: a table of offsets and raw bytes, with a line for each of its
 * parts, and one for each structure that it is part of. */
#pragma once

#include "classfile/node.h"
#include "present/text/text.h"

typedef struct {
    uint32_t lines;   /* at most */
    uint32_t bytes;   /* that a line shows */
    bool has_context; /* the structures around it may have the lines that its parts leave */
} AnatomyRoom;

/* Whole lines, or nothing if too few would fit. The parts of a number are its bytes. */
void anatomy_table(Text *text, const ClassFile *cls, const Node *node, AnatomyRoom room);

/* A node's first bytes, padded to the width that `most` of them and a "…" take. */
void anatomy_bytes(Text *text, const ClassFile *cls, const Node *node, uint32_t most);

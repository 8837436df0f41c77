/* What a node is, why it is there, and what its bytes come to. Every function writes whole lines,
 * of any length: the caller wraps them. */
#pragma once

#include "classfile/node.h"
#include "present/text/text.h"

/* Its name, type, place and bytes. */
void explain_heading(Text *text, const ClassFile *cls, const Node *node, bool with_origin);

/* Its JVMS section, and the release that brought it. This alone does not end its line. */
void explain_origin(Text *text, const ClassFile *cls, const Node *node);

void explain_problem(Text *text, const Node *node, bool is_note, const char *message);

/* The rest. In a text, the character at the file's offset `byte` is taken apart. */
void explain_body(Text *text, const ClassFile *cls, const Node *node, uint32_t byte);

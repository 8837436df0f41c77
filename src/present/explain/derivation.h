/* The arithmetic shown: how a node's bytes come to mean what they do. */
#pragma once

#include "classfile/node.h"
#include "present/text/text.h"

/* One line with the sum or the reading, such as "9 + 22 = 31"; nothing if there is none to show. */
void derivation_line(Text *text, const ClassFile *cls, const Node *node, uint32_t byte);

/* Lines that take it apart: flags bit by bit, a descriptor type by type. May be none. */
void derivation_details(Text *text, const ClassFile *cls, const Node *node);

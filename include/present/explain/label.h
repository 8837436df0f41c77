/* Any node in one line. Nothing here includes the node's problem. */
#pragma once

#include "classfile/node.h"
#include "present/text/text.h"

/* What to call it among its siblings: "magic", "Code", "#12", "[0]", "17:". */
void label_name(Text *text, const ClassFile *cls, const Node *node);

/* What it holds, raw and resolved: "61 = Java 17", "→ #2 java/lang/Object". May be empty. */
void label_value(Text *text, const ClassFile *cls, const Node *node);

/* The same with, for a pool entry, the indexes that it is made of: "Methodref #30.#31 Foo.bar:()V".
 * `is_aligned` pads them to one width. */
void label_value_with_indexes(Text *text, const ClassFile *cls, const Node *node, bool is_aligned);

/* Only what that amounts to: "Java 17", "java/lang/Object". */
void label_meaning(Text *text, const ClassFile *cls, const Node *node);

/* Where it is in the class, for a list of places: "#12.class_index", "main@17",
 * "main › Code › exception_table[0].catch_type". */
void label_place(Text *text, const ClassFile *cls, const Node *node);

/* The style of the section of the file that it is in. */
Style label_section(const Node *node);

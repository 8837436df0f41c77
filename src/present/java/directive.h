/* A Module attribute as module-info.java declares it. */
#pragma once

#include "classfile/node.h"
#include "present/text/text.h"

/* The Module attribute, if the class is a module; else NULL. */
const Node *module_attribute(const ClassFile *cls);

/* "open module a.b@1.0". */
void text_module_header(Text *text, const ClassFile *cls, const Node *module);

/* The directive after `after` (NULL to start): a requires, exports, opens, uses or provides row.
 * NULL at the end. */
const Node *directive_next(const ClassFile *cls, const Node *module, const Node *after);

/* The table of the modules after "to" or the classes after "with"; NULL if it lists none. */
const Node *directive_targets(const ClassFile *cls, const Node *directive);

/* "requires static a.b;", or, where targets follow, "exports a.b to". */
void text_directive(Text *text, const ClassFile *cls, const Node *directive);

/* "a.b,", or "a.b;" for the last. */
void text_directive_target(Text *text, const ClassFile *cls, const Node *target);

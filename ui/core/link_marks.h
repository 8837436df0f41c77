/* Marks the references of a document that will not link. Another thread does the work. */
#pragma once

#include "link/finding.h"
#include "ui/core/state.h"

/* Queues the document, and returns at once. For the table in checks.c. */
bool link_marks_check_document(Explorer *explorer, Document *document);

/* Whether the class on the screen is still being checked. If so it says that, and asks for the list
 * of problems again when it is done, unless the user has gone on by then. */
bool link_marks_defer_problems(Explorer *explorer);

/* Why links cannot be checked, or NULL. */
const char *link_marks_trouble(Explorer *explorer);

/* What a row shows for that place: a whole instruction, handler or method, or else one number. */
const Node *link_marks_place(const ClassFile *cls, const LinkFinding *finding);

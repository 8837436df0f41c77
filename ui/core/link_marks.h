/* Marks the references of a document that will not link. A job does the work. */
#pragma once

#include "link/finding.h"
#include "ui/core/state.h"

/* Starts the document's `link_check`, and returns at once. For the table in checks.c. */
bool link_marks_check_document(Explorer *explorer, Document *document);

/* Whether its marks are still to come, after waiting for a turn of an errand. */
bool link_marks_are_awaited(Document *document);

/* What a row shows for that byte: a whole instruction, or else one number. */
const Node *link_marks_node(const ClassFile *cls, uint32_t offset);

/* The same, or the whole handler or method if the finding is about that. */
const Node *link_marks_place(const ClassFile *cls, const LinkFinding *finding);

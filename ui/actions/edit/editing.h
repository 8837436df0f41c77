/* What the keys that edit share. */
#pragma once

#include "edit/draft/draft.h"
#include "ui/core/state.h"

/* values.c: gives a pool entry another value, as it is typed without quotes. */
GBytes *edit_constant(const ClassFile *cls, const Node *entry, const char *typed, GError **error);

/* instructions.c: the e key, if the selection is an instruction that it can take; else false. */
bool edit_instruction(Explorer *explorer);

/* A Draft of a document's class that takes code which does not verify. */
Draft *edit_draft_new(Explorer *explorer, const Document *document);

/* Says what a JVM would make of a Draft that has just become the class, if that is news. */
void edit_say_verdict(Explorer *explorer, const Draft *draft);

/* completion.c: the list of what may be typed at an instruction's prompt. */
typedef struct Completion Completion;

/* Opens the list. `instruction` is a node of the document on the screen. With `replaces`, it first
 * has those that could take its place. */
Completion *completion_open(Explorer *explorer, const Node *instruction, bool replaces);
void completion_free(Completion *self);
void completion_update(Completion *self, const char *typed);
/* Shows a mistake above the rows, until the next update. */
void completion_blame(Completion *self, const char *message);
/* Puts the row at the cursor into the prompt. */
void completion_take(Completion *self);

/* java_method.c: a method as Java, within the text of its top-level class. */
typedef struct JavaMethod JavaMethod;

/* That of the method around the selection; NULL with the reason if there is none. */
JavaMethod *java_method_new(Explorer *explorer, GError **error);
void java_method_free(JavaMethod *self);
/* For the user: the imports that it needs, and the method. */
const char *java_method_text(const JavaMethod *self);

/* On any thread. False with a FAIL_MISTAKE that starts "FILE:LINE:" where it can tell. */
bool java_method_compile(JavaMethod *self, const char *file, const char *text,
                         const atomic_bool *cancel, GError **error);
/* Makes what was compiled a revision. */
bool java_method_apply(Explorer *explorer, JavaMethod *self, GError **error);

/* Compiles the .java inputs again when they are saved. While they have errors, the explorer keeps
 * the last classes that compiled. */
#pragma once

#include "input/java_build.h"
#include "ui/core/state.h"

typedef struct Recompiler Recompiler;

/* For the explorer's `inputs` or `old_inputs`; NULL if those have no .java file. */
Recompiler *recompiler_new(Explorer *explorer, Inputs **place);
/* Takes NULL. */
void recompiler_free(Recompiler *recompiler);

/* The release of the latest try, or of that under way; 0 is the JDK's own. */
unsigned recompiler_release(const Recompiler *recompiler);
/* That before the last switch, or else the same. */
unsigned recompiler_former_release(const Recompiler *recompiler);
void recompiler_switch(Recompiler *recompiler, unsigned release);

/* Lists the errors of the latest try. False if it has none, or they are on the screen already. */
bool recompile_list_errors(Explorer *explorer);

/* For a new document's `changes`: what the last good build altered; or NULL. */
ChangeMarks *recompile_marks(const Explorer *explorer, const Document *document);

/* For the title line: whether javac is at work, or has refused the source. */
void recompile_add_state(Text *text, const Explorer *explorer);

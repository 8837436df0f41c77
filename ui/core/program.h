/* The whole program as it is now, edits included: one loader, and the checker, index and catalog
 * that go with it. Nothing is opened or started before it is asked for; a reload drops all of it.
 */
#pragma once

#include "link/check.h"
#include "program/index.h"
#include "program/resolve.h"
#include "query/catalog.h"
#include "ui/core/state.h"

typedef struct Program Program;

Program *program_new(Inputs *inputs);
/* All jobs must have been stopped. */
void program_free(Program *program);

Loader *program_loader(Explorer *explorer);

/* For a request that looks classes up: if the class path is not open yet, has that done and the
 * request made again, and gives true. */
bool program_defer(Explorer *explorer, Request request);

/* Stops all jobs, and makes `bytes` what the entry holds, or with NULL what it held at first.
 * Summaries that were handed out stay readable. */
void program_edit(Explorer *explorer, const Entry *entry, GBytes *bytes);

/* How often that has happened. */
uint32_t program_edit_count(Explorer *explorer);

/* Where a view keeps, under a name of its own, what it has worked out from the program. It is
 * emptied by an edit and by a reload, once all jobs have stopped. */
GData **program_derived(Explorer *explorer);

/* For jobs; it lasts until an edit. NULL if there is no JDK. */
Checker *program_checker(Program *program, GError **error);

/* The index, or NULL while it is incomplete. */
const UsageIndex *program_index(Explorer *explorer);

/* Starts indexing unless that is done or under way, then waits a little for it to end. */
void program_want_index(Explorer *explorer, uint32_t patience_us);
bool program_is_indexing(Explorer *explorer);

/* The work done so far is kept for the next start. */
void program_stop_indexing(Explorer *explorer);

/* Has the catalog made, and waits a little for that; NULL if it is not ready. */
const Catalog *program_catalog(Explorer *explorer, uint32_t patience_us);

/* NULL unless the document is a class with a readable name. */
const Summary *program_summary(Explorer *explorer, const Document *document);

/* The node that a request asks about: the selection, or what the cursor's row stands for where that
 * is more. NULL if no class is open, which it says, and if the request has been deferred. */
const Node *program_subject(Explorer *explorer, Request request);

/* Resolves a symbol (program/symbol.h) of a document, whose class stands for its own name even if
 * another copy shadows it. For a class, the result is in `start`. */
Resolution program_resolve(Explorer *explorer, const Document *from, const Reference *symbol);

/* Previews a member, or with NULL the class; with `jumps`, as a move that Back undoes. */
void program_show(Explorer *explorer, const Summary *summary, const SummaryMember *member,
                  bool jumps);

/* For the right edge of a row: the archive or module that a class is in. */
void program_add_origin(Text *text, const Entry *entry);

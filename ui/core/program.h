/* What the explorer knows across classes: the loader, the index, and the threads that search.
 * Nothing is opened or started before it is asked for, and a reload drops all of it. */
#pragma once

#include "program/index.h"
#include "ui/core/state.h"

/* It lasts until the inputs are reloaded. */
Loader *program_loader(Explorer *explorer);

/* NULL unless the document is a class with a readable name. */
const Summary *program_summary(Explorer *explorer, const Document *document);

/* The node that a key asks about: the selection, or what the cursor's row stands for where that is
 * more. NULL, having said so, if no class is open. */
const Node *program_subject(Explorer *explorer);

/* Resolves a symbol (program/symbol.h) of a document, whose class stands for its own name even if
 * another copy shadows it. For a class, the result is in `start`. */
Resolution program_resolve(Explorer *explorer, const Document *from, const Reference *symbol);

/* The index, or NULL while it is incomplete. */
const UsageIndex *program_index(Explorer *explorer);

/* Starts indexing unless that is done or under way, then waits a little for it to end. */
void program_want_index(Explorer *explorer, uint32_t patience_ms);
bool program_is_indexing(Explorer *explorer);

/* The work done so far is kept for the next start. */
void program_stop_indexing(Explorer *explorer);

/* Work on a thread of its own. Its progress shows in the title line, and while it runs the open
 * list is prepared and drawn afresh several times a second. */
typedef struct Job Job;

/* `activity` is a constant such as "searching". `progress` is the job's, and says when to stop. */
Job *job_start(Explorer *explorer, const char *activity,
               bool (*work)(void *data, Progress *progress), void *data);

typedef enum { JOB_RUNNING, JOB_DONE, JOB_STOPPED } JobState;

/* Waits for the end, but no longer than that. `work` says whether it got done. */
JobState job_wait(Job *job, uint32_t microseconds);

/* Each waits for the thread. A job may be freed after a reload, which has stopped it. */
void job_stop(Job *job);
void job_free(Job *job);

/* Previews a member, or with NULL the class; with `jumps`, as a step that Back undoes. */
void program_show(Explorer *explorer, const Summary *summary, const SummaryMember *member,
                  bool jumps);

/* For the right edge of a row: the archive or module that a class is in. */
void program_add_origin(Text *text, const Entry *entry);

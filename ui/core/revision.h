/* The edits made in the explorer. Each is a whole new version of one class, kept by the class's
 * source, so that it outlives a reload. The latest is its entry's overlay, which all readers see.
 */
#pragma once

#include "ui/core/state.h"

typedef struct {
    const Entry *entry;
    char *source;
    GBytes *bytes;
    GBytes *original;     /* what the entry held before its first edit */
    ChangeMarks *changed; /* by this edit or an earlier one */
    uint32_t offset;      /* where the edit was made */
    bool is_sequel;       /* one key made it and the one before, and so one undoes both */
    bool saved;
    bool is_outdated; /* the entry holds something else by now */
} Revision;

void revision_free(void *data);

/* Whether what is on the screen can be edited and saved; if not, it says why. */
bool revision_is_possible(Explorer *explorer);

/* Makes `bytes` the class on the screen, keeping the place. False if it has those already. */
bool revision_add(Explorer *explorer, GBytes *bytes);

/* The same for any class. A sequel is part of the edit that has just been added. */
void revision_add_to(Explorer *explorer, const Entry *entry, GBytes *bytes, bool is_sequel);

/* The latest Revision of each edited class. */
GPtrArray *revision_list(Explorer *explorer);

/* Notes that a copy holds these. */
void revision_mark_saved(Explorer *explorer, const GPtrArray *revisions);

/* How many classes have edits that no copy holds. */
uint32_t revision_count_unsaved(Explorer *explorer);

/* Puts the edits over inputs that have just been opened. */
void revision_lay_over(Explorer *explorer);

/* For a new document's `changes`. */
ChangeMarks *revision_marks(Explorer *explorer, const Document *document);

/* For the title line: whether there are edits, and whether they are saved. */
void revision_add_state(Text *text, Explorer *explorer);

/* Before the inputs give way to `fresh`: forgets the edits if all are saved. False, having said
 * why, if an edited class would be lost. */
bool revision_allow_reload(Explorer *explorer, Inputs *fresh);

/* save.c: carries out "w PATH" or "w! PATH" as typed at the : prompt; false for anything else. */
bool explorer_write(Explorer *explorer, const char *typed);

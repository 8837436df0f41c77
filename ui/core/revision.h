/* The edits made in the explorer. Each is a whole new version of one class, kept by the class's
 * source, so that it outlives the class's document and a reload. */
#pragma once

#include "ui/core/state.h"

typedef struct {
    char *source;
    GBytes *bytes;
    uint8_t *changed; /* nonzero for each byte that this edit or an earlier one wrote */
    uint32_t offset;  /* where the edit was made */
    bool saved;
} Revision;

/* Whether what is on the screen can be edited and saved; if not, it says why. */
bool revision_is_possible(Explorer *explorer);

/* Makes `bytes` the class on the screen, keeping the place. */
void revision_add(Explorer *explorer, GBytes *bytes);

/* The latest Revision of each edited class. */
GPtrArray *revision_list(Explorer *explorer);

/* How many classes have edits that no copy holds. */
uint32_t revision_count_unsaved(Explorer *explorer);

/* Reads an entry as its edits have left it. */
Document *revision_open(Explorer *explorer, const Entry *entry);

/* Nonzero for each of its bytes that an edit wrote; NULL if it has had none. */
const uint8_t *revision_marks(Document *document);

/* For the title line: whether there are edits, and whether they are saved. */
void revision_add_state(Text *text, Explorer *explorer);

/* Before the inputs give way to `fresh`: forgets the edits if all are saved. False, having said
 * why, if an edited class would be lost. */
bool revision_allow_reload(Explorer *explorer, Inputs *fresh);

/* save.c: carries out "w PATH" or "w! PATH" as typed at the : prompt; false for anything else. */
bool explorer_write(Explorer *explorer, const char *typed);

/* A changed copy of a class or an archive. */
#pragma once

#include "base/slice.h"
#include "input/inputs.h"

typedef enum {
#define EDIT(id, ...) EDIT_##id,
#include "edit/edits.def"
#undef EDIT
    EDIT_KIND_COUNT
} EditKind;

typedef struct {
    EditKind kind;
    const char *values[2]; /* as typed */
    /* What it changed, once it has run: */
    uint32_t classes, resources;
    uint32_t added, removed;                 /* among those classes */
    uint32_t methods_changed, methods_added; /* counted by the edits that write only methods */
} Edit;

typedef struct {
    Inputs *inputs;
    const Input *input;          /* what is copied; with `edits`, the only one of `inputs` */
    const InputOptions *options; /* needed only with `edits` */
    GHashTable *contents;        /* in place of `edits`: new GBytes by Entry; or NULL */
    Edit *edits;                 /* applied in order, each to the result of the one before */
    size_t count;
    const char *output;
    bool force, drop_signature;
    bool ignore_lookups; /* what may be found by its name is renamed, with a note */
    unsigned threads;

    /* Results: */
    size_t refused;     /* the edit that was; `count` if the reason lies elsewhere */
    GPtrArray *notes;   /* char *: what the user may want to see to */
    GHashTable *names;  /* the original internal name of each renamed class, by its new one */
    GHashTable *adders; /* the Edit that added each new class, by its name */
    /* While only code has changed, no other class can be affected: the names of the entries with
     * that code. Else NULL. */
    GHashTable *recoded;
} Rewrite;

/* Writes the output whole, or refuses and leaves no file behind. */
bool rewrite_run(Rewrite *rewrite, GError **error);
/* Frees the results. */
void rewrite_clear(Rewrite *rewrite);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rewrite, rewrite_clear)

/* Adds a note, unless it has been made already. */
void rewrite_note(Rewrite *rewrite, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* What a class of the copy was called in the input. */
Slice rewrite_first_name(const Rewrite *rewrite, Slice name);

/* Whether --class lets it through, by that name or by its present one. */
bool rewrite_selects(const Rewrite *rewrite, Slice name);

/* Opens an edited copy for a release, with the libraries that the original had. */
Inputs *rewrite_open(const Rewrite *rewrite, const char *path, unsigned release, GError **error);

/* The running explorer. All of it belongs to the main thread, which runs GLib's default main loop.
 */
#pragma once

#include "input/source.h"
#include "ui/core/config.h"
#include "ui/core/errand.h"
#include "ui/core/explorer.h"
#include "ui/core/history.h"
#include "ui/core/job.h"
#include "ui/core/prompt.h"
#include "ui/core/spots.h"
#include "ui/terminal/terminal.h"

struct Explorer {
    Inputs *inputs;
    Inputs *old_inputs; /* NULL unless it is comparing (ui/views/diff/comparison.h) */
    const DiffOptions *diff_options;
    bool demo;
    const char *source_path;
    Scene scene;
    History history;
    GPtrArray *documents; /* every live Document; holds no reference */

    GPtrArray *revisions; /* Revision, oldest first */
    GPtrArray *undone;    /* Revision, the next to redo last */
    struct Rescue *rescue;
    struct Recompiler *recompiler, *old_recompiler; /* NULL unless those inputs have .java files */
    GHashTable *marks;                              /* the character, as a string -> Scene */
    struct RowSearch *search;
    char *last_trace; /* pasted text, or a path; NULL if there has been none */
    bool last_trace_is_path;
    bool may_run;           /* the user has agreed that code is run */
    GHashTable *run_memory; /* text to text: what each method was last run with, and gave */
    bool hides_source, shows_inherited, shows_made_up, diffs_java;

    /* These go when the inputs are reloaded. */
    struct Program *program;
    struct Comparison *comparison;
    SourceFinder *source_finder; /* made on first use, as is the next */
    struct JavaCache *java_cache;
    struct Replay *replay; /* owned by the program, so an edit ends it too */

    Jobs *jobs;
    Errand errand;
    GArray *keys; /* KeyEvent: typed, and not acted on yet */

    Config config;
    Prompt *prompt;   /* NULL if none is open */
    GString *message; /* marked; replaces the hints until the next key */

    Terminal *terminal;
    Canvas *canvas;
    GMainLoop *loop;
    guint frame_source, checks_source, sweep_source;
    Rect panels[PANEL_COUNT]; /* as last drawn; zero for a hidden one */
    Spots spots;
    KeyEvent last_click;
    int64_t last_click_time;
};

/* Asks for a frame. Keys do that by themselves. */
void explorer_redraw(Explorer *explorer);

/* Shows a message until the next key. It is escaped, so it may quote anything. */
void explorer_say(Explorer *explorer, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A new reference to the entry's document, which is read unless it is open already. */
Document *explorer_document(Explorer *explorer, const Entry *entry);

/* NULL if an archive on the source path has gone since the start. */
SourceFinder *explorer_source_finder(Explorer *explorer);

/* The class on the screen. If there is none it says so, and gives NULL. */
const ClassFile *explorer_need_class(Explorer *explorer);

/* Starts the work on the inputs, and fills an empty scene with the first thing worth seeing. */
void explorer_open_inputs(Explorer *explorer);
/* Empties the scene, and ends all work on the inputs, so that they can be freed. */
void explorer_close_inputs(Explorer *explorer);

/* dispatch.c: keeps a key or click; acts on those that need not wait for an errand, on the frame as
 * it is if that `is_current`; acts on a request, as if its key had been pressed. */
void explorer_keep_key(Explorer *explorer, const KeyEvent *event);
void explorer_take_keys(Explorer *explorer, bool is_current);
void explorer_request(Explorer *explorer, Request request);

/* ui/screen: lays out and draws a whole frame, which canvas_end then sends to the terminal. */
void explorer_compose(Explorer *explorer);

/* checks.c: goes on looking for the document's problems when idle; takes one turn at that now, and
 * gives false if there is none left to take. */
void explorer_check_later(Explorer *explorer);
bool explorer_check_some(Explorer *explorer);

/* Also there: the error for which a JVM would refuse what an edit has made of a class, or NULL. It
 * leaves out what the `original` is to blame for only by being short of libraries. */
const char *explorer_refusal(Explorer *explorer, const Entry *entry, GBytes *original);

/* go_to.c: goes to a place in this class, or to a class, as typed at the : prompt. */
void explorer_go_to(Explorer *explorer, const char *typed);

/* reload.c: reopens the inputs if they have changed, and keeps the place. */
void explorer_reload_if_changed(Explorer *explorer);
/* Puts `inputs` at `place`, the explorer's new or old ones. False if the class shown is gone. */
bool explorer_replace_inputs(Explorer *explorer, Inputs **place, Inputs *inputs);

/* search.c: its state; the pattern to highlight, or NULL. */
struct RowSearch *row_search_new(Explorer *explorer);
void row_search_free(struct RowSearch *search);
const char *search_pattern(const Explorer *explorer);

/* Stops highlighting matches, until the next search. */
void search_forget_highlight(Explorer *explorer);

/* Adds the name of the request's first key, for text that tells the user what to press. */
void text_key(Text *text, const Explorer *explorer, Request request);

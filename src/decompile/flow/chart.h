/* A method as a graph of statements: between its instructions and its nested statements. */
#pragma once

#include "decompile/work.h"

typedef struct Vertex Vertex;
typedef struct Cover Cover;
typedef ARENA_LIST(Vertex *) Vertices;

typedef struct {
    Vertex *to;
    uint32_t origin; /* of the goto that it stands for, or 0 */
    bool is_written; /* that goto is all that an `if` guards, as a break or a continue is */
} Link;

typedef enum { CATCHER_PLAIN, CATCHER_FINALLY, CATCHER_RESOURCE } CatcherKind;

/* The rows of the exception table that make one catch clause. */
typedef struct {
    Types types;     /* none for any exception */
    Vertex *landing; /* only exceptions lead there; NULL for a resource */
    Variable *caught;
    CatcherKind kind;
    Variable *resource;
    uint32_t pc;

    /* As of chart_refresh: */
    uint32_t covered; /* vertices */
    Cover *cover;     /* the one that it is in; NULL if there are several */
    uint32_t stamp, tries;
} Catcher;

/* The catchers around some code, from the inside out. Equal ones are the same. */
struct Cover {
    Catcher *catcher;
    Cover *outer;
    uint32_t depth;
    ARENA_LIST(Cover *) inner;
    uint32_t stamp;
    uint32_t covered; /* vertices, with those of the inner ones */
};

/* A run of statements. It ends in a RETURN or THROW, with no link; in an IF that has only its
 * condition, with links for true and for false; in a SWITCH of a selector and keys, with a link for
 * each and one for the default, which a last pattern may stand for; or else with one link, or none
 * at the end of a finally. */
struct Vertex {
    Tree *code;
    ARENA_LIST(Link) next;
    Cover *cover; /* never NULL: the outermost has no catcher */
    uint32_t pc;
    bool is_landing;
    bool is_gate;  /* it is empty, and stays: all ways into a statement with a clean-up go by it */
    bool is_apart; /* it ends where a statement of the source did, with a goto */
    Catcher *ends; /* the finally that it is the end of, or NULL */

    /* As of chart_refresh: */
    uint32_t entries; /* links to it; the method's start and a landing have one more */
    uint32_t number;  /* in reverse postorder */
    uint32_t stamp;
    void *data; /* for the pass at hand */
};

typedef struct {
    Unit *unit;
    Vertex *entry;
    Vertices vertices; /* those that can be reached, in reverse postorder */
    ARENA_LIST(Catcher *) catchers;
    Cover uncovered;
    bool has_misfit; /* a clean-up that was found would run at another time */
} Chart;

/* chart.c */

Vertex *vertex_new(Chart *chart, Cover *cover, uint32_t pc);
void vertex_link(Chart *chart, Vertex *from, Vertex *to);

/* Gives a vertex that has the statements from `position` on, and to which the rest then leads. */
Vertex *vertex_split(Chart *chart, Vertex *vertex, uint32_t position);

static inline Tree *vertex_test(const Vertex *vertex)
{
    return vertex->next.count == 2 && tree_is(tree_last(vertex->code), TREE_IF)
               ? tree_last(vertex->code)
               : NULL;
}

/* Whether it just goes on to one other. */
static inline bool vertex_is_plain(const Vertex *vertex)
{
    return vertex->next.count == 1 && !tree_is(tree_last(vertex->code), TREE_SWITCH);
}

Cover *cover_within(Chart *chart, Cover *outer, Catcher *catcher);
bool cover_is_within(const Cover *cover, const Cover *outer);
Cover *cover_common(Cover *a, Cover *b);

/* Passes over empty vertices, drops those that nothing reaches, and brings all counts up to date.
 */
void chart_refresh(Chart *chart);

/* covers.c */

/* Takes away the catchers that nothing can throw to. */
void chart_prune_covers(Chart *chart);

/* The same for a handler that covers its own start, where that cannot throw. */
void chart_uncover_handlers(Chart *chart);

/* Takes away one that only throws again. */
void chart_drop_catcher(Chart *chart, const Catcher *catcher);

/* Compilers leave a return or a jump out of the range that it is written in; this puts it back. */
void chart_widen_covers(Chart *chart);

/* cleanups.c, resources.c: each finds the copies that a compiler made of a clean-up, and leaves
 * one. */
void chart_find_cleanups(Chart *chart, bool only_locks);
bool chart_find_resource(Chart *chart, Catcher *catcher);

/* For those two: the links that leave a catcher's cover. False if some code returns from within. */
typedef ARENA_LIST(Link *) Exits;
bool chart_find_exits(Chart *chart, const Catcher *catcher, Exits *exits);

/* Once the links have been led past the copies: a way out that leads straight back in must still
 * be one. */
void chart_add_gates(Chart *chart, const Catcher *catcher, Exits exits);

/* string_switch.c, pattern_switch.c: give a SWITCH the labels that the source had. */
void chart_find_string_switches(Chart *chart);
void chart_find_pattern_switches(Chart *chart);

/* record_patterns.c: takes away the handlers around the accessors that record patterns call, and
 * makes those patterns. Any call that is still IS_COMPONENT then lacks its handler. */
void chart_find_record_patterns(Chart *chart);

/* conditions.c: makes &&, || and ?: of the branches that are those. */
void chart_fold_conditions(Chart *chart);

/* Makes one vertex of each run that nothing else leads into. */
void chart_straighten(Chart *chart);

/* inline.c: puts the values of temporaries where they are used, in a list of statements. */
void block_inline(Unit *unit, Tree *block);

/* structure.c: the nested statements, in which every jump is still explicit. NULL if a finally or a
 * resource that was found does not fit in one statement. */
Tree *chart_structure(Chart *chart);

/* Whether a statement reads as the update of a for loop with that test, which may be NULL. */
bool is_loop_update(const Unit *unit, const Tree *statement, const Tree *test);

/* jumps.c: takes away the jumps and labels that nesting makes needless, and gives loops their
 * tests. */
void body_tidy(Unit *unit, Tree *body);

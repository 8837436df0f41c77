/* Where in the nested statements each vertex goes. A vertex goes in the innermost scope that holds
 * all the jumps to it, so each of those can be a break out of a block that ends just before it. */
#pragma once

#include "decompile/flow/order.h"

typedef struct Scope Scope;

typedef enum {
    SCOPE_METHOD,
    SCOPE_LOOP,
    SCOPE_TRY, /* its body. The clauses are its `parts`, but lie beside it */
    SCOPE_CLAUSE,
    SCOPE_SWITCH, /* has nothing but its `parts`, the cases */
    SCOPE_CASE,
} ScopeKind;

/* A vertex's own code or, with `scope`, a statement that starts with the vertex. */
typedef struct {
    Vertex *vertex;
    Scope *scope;
} Item;

struct Scope {
    ScopeKind kind;
    Scope *parent;
    uint32_t depth;
    Cover *cover;
    uint32_t limit; /* code from this pc on is better placed after it */
    ARENA_LIST(Item) items;
    ARENA_LIST(Scope *) parts;
    Loop *loop;
    Catcher *catcher; /* of a clause */
    Vertex *exit;     /* where it is to go on when its statement ends; may be NULL */
    uint32_t exit_distance;
    bool has_set_exit, has_patterns;

    Tree *statement;  /* what a break or continue of it names */
    Tree *out;        /* its statements so far */
    Vertices awaited; /* those of its items that have been jumped to */
};

/* emit.c */
Tree *scope_emit(Chart *chart, Scope *method);

/* The places where a class's code finds a member, a class or a resource by its name. */
#pragma once

#include "classfile/node.h"
#include "edit/names/finders.h"
#include "program/loader.h"

/* One name that reaches one call. */
typedef struct {
    Finder finder;        /* what is known of the search; its texts may be NULL */
    Slice caller, callee; /* the methods' names; a constructor that is called has its class's */

    Slice name;          /* no data if it is computed or passed in */
    const Node *literal; /* the operand of the ldc that gives it */
    bool is_passed_in;   /* it is a parameter of the caller */
    bool is_certain;     /* the literal is surely such a name, and has no other use */

    Slice owner;        /* the class that is searched; no data if that is unknown */
    bool or_subclass;   /* it comes from getClass() */
    int64_t parameters; /* of a sought method; negative if unknown */
} Lookup;

typedef struct {
    Loader *loader;
    uint8_t seeks; /* the finders that matter */
    /* The strings to follow into other methods, which may pass them on to a finder. */
    bool (*is_wanted)(Slice string, void *data);
    /* The texts of a lookup last as long as the call. */
    void (*visit)(const Lookup *lookup, void *data);
    void *data;
} LookupSearch;

void lookups_search(const LookupSearch *search, const ClassFile *cls);

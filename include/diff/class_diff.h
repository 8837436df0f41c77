/* What differs between two versions of a class. The order of members, attributes, annotations,
 * interfaces and bootstrap methods is no change, nor are the numbers in the names of lambdas. */
#pragma once

#include "diff/code_diff.h"

/* What a change is a change of. */
typedef enum {
#define ASPECT(id, name) ASPECT_##id,
#include "diff/aspects.def"
#undef ASPECT
} Aspect;

const char *aspect_name(Aspect aspect);

typedef enum {
    IMPACT_NONE,
    IMPACT_NOTE, /* existing binaries link, but may misbehave or no longer compile */
    IMPACT_BREAKING,
} Impact;

typedef struct {
    Impact impact;
    bool in_api;       /* code outside the library can see what changed */
    const char *error; /* what a client gets, such as "NoSuchMethodError"; may be NULL */
    char *reason;      /* may be NULL with IMPACT_NONE; quotes names as the file has them */
} Verdict;

typedef struct {
    Aspect aspect;
    const Node *members[SIDES]; /* the field or method that it is in; both NULL for the class */
    const Node *nodes[SIDES];   /* NULL on the old side if added, on the new side if removed */
    CodeDiff *code;             /* for ASPECT_CODE */
    Verdict verdict;            /* set by diff_judge */
    char *values[SIDES];        /* of what no one node holds, such as its place; not escaped */
    GPtrArray *places;          /* ClientPlace, if the diff is for one client; else NULL */
} Change;

/* The side to take a change's name from: the new one, unless it was removed. */
static inline Side change_side(const Change *change)
{
    return change->nodes[NEW] ? NEW : OLD;
}

/* The same for the member that it is in. */
static inline Side change_member_side(const Change *change)
{
    return change->members[NEW] ? NEW : OLD;
}

typedef struct {
    const ClassFile *classes[SIDES];
    /* The class's own first, then those of fields, then of methods, by name. The changes of one
     * member are together. An added or removed class or member is a single change. */
    Change *changes;
    uint32_t count;
    bool concealed; /* it is public, but its module does not export it; set by diff_judge */
} ClassDiff;

/* Either class may be NULL. They must outlive the result. With `debug`, debug information counts.
 * What damage hides on one side is not reported as added or removed. */
ClassDiff *class_diff_new(const ClassFile *old, const ClassFile *new, bool debug);
void class_diff_free(ClassDiff *diff);

/* Takes over a change of the class itself. */
void class_diff_add(ClassDiff *diff, Change change);

/* Drops the changes that are not `wanted`. */
void class_diff_keep(ClassDiff *diff, bool (*wanted)(const Change *, const void *),
                     const void *data);

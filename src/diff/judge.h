/* Whether a change breaks the binaries that were compiled against the old version (JLS 13). */
#pragma once

#include "diff/api.h"
#include "diff/diff.h"
#include "input/open_class.h"

/* Gives each change of the pair, which has some, its verdict. `release` is that of the clients'
 * JVM, or 0. */
void diff_judge(Api *const apis[SIDES], PairDiff *result, unsigned release);

/* The rest is private to the diff. */

typedef struct {
    Api *const *apis;
    const ClassDiff *diff;
    const Summary *summaries[SIDES];
    bool shown; /* clients can name the old class, or the new if there is no old */

    GPtrArray *heirs; /* of the old class, once needed */

    /* The supertype that was last opened to look for a constant. */
    const Summary *opened;
    OpenClass opened_class;
} Judge;

/* A class through which clients reach the one being judged: itself, or a subtype. */
typedef struct {
    const Summary *sides[SIDES];
} Route;

/* Replaces a verdict that has less impact, or no reason. In `format`, each % stands for a Slice,
 * the internal name of a class or the name of a member. */
void verdict_raise(Verdict *verdict, Impact impact, const char *error, const char *format,
                   const Slice *names);

/* Calls `rule` for each route, until one finds that the change breaks it. */
void judge_routes(Judge *judge, Change *change, void (*rule)(Judge *, const Route *, Change *));

/* What becomes of a client's use of one member along a route. */
void judge_use(Judge *judge, const Route *route, const SummaryMember *member, Verdict *verdict);

/* For any change in a field or method. */
void judge_member(Judge *judge, Change *change);

/* Whether a change breaks the binaries that were compiled against the old version (JLS 13). */
#pragma once

#include "diff/api/api.h"
#include "diff/diff.h"
#include "input/open_class.h"

/* Gives each change of a pair of classes its verdict, and adds those that show in no declaration:
 * a place where it does not load, bytes that a JVM refuses, another serialVersionUID. */
void diff_judge(Api *const apis[SIDES], PairDiff *result, const DiffOptions *options);

/* The verdict on a pair that is no class; it has no reason unless it is breaking. */
Verdict diff_judge_resource(const DiffPair *pair);

/* Whether fewer loaders get the new one of two classes, which both have that name. */
bool diff_is_displaced(Api *const apis[SIDES], const DiffPair *pair, Slice name);

/* The rest is private to the diff. */

/* A class through which clients reach the one being judged: itself, or a subtype. */
typedef struct {
    const Summary *sides[SIDES];
    Sight sight; /* of the old one */
    bool is_extensible;
} Route;

typedef enum {
    ROUTES_NEAREST, /* along which clients use members; no subtype if they can extend the class */
    ROUTES_ALL,     /* with subtypes in any case, as these may inherit from elsewhere too */
    ROUTES_HELD,    /* and the hidden classes that the API hands out */
} Routes;

typedef struct {
    Api *const *apis;
    PairDiff *result;
    const ClassDiff *diff;
    const Summary *summaries[SIDES];
    Route own; /* SIGHT_NONE in place of SIGHT_HELD, which is dear to find out */

    GArray *heirs[2]; /* Route, once needed: for ROUTES_ALL, and for ROUTES_HELD */

    /* The supertype that was last opened to look for a constant. */
    const Summary *opened;
    OpenClass opened_class;
} Judge;

/* Replaces a verdict that has less impact, or no reason. In `format`, each % stands for a Slice,
 * the internal name of a class or the name of a member, and each $ for one that is kept as it is.
 */
void verdict_raise(Verdict *verdict, Impact impact, const char *error, const char *format,
                   const Slice *names);

/* Calls `rule` for each route, until one finds that the change breaks it. */
void judge_routes(Judge *judge, Change *change, Routes routes,
                  void (*rule)(Judge *, const Route *, Change *));

/* Whether a class that the new version seems to lack may only have gone unread. Nothing may then be
 * concluded from its absence, and the pair gets a problem that says so. */
bool judge_is_unread(Judge *judge, Slice name);

/* judge_members.c: what becomes of a client's use of one member along a route. */
void judge_use(Judge *judge, const Route *route, const SummaryMember *member, Verdict *verdict);

/* Whether that use leads to the same class in both versions, or to none in both. */
bool judge_resolves_alike(const Judge *judge, const Route *route, const SummaryMember *member);

/* For any change in a field or method. */
void judge_member(Judge *judge, Change *change);

/* judge_types.c: for a change of the class's supertypes, flags or permitted subtypes. */
void judge_type(Judge *judge, Change *change);

/* For a class that is replaced as a whole, by `other` or, if that is NULL, by nothing. */
void judge_replacement(Judge *judge, const Summary *other, Change *change);

/* judge_places.c: for a class that its entry no longer supplies. */
void judge_presence(Judge *judge, Change *change);

/* Adds the change for a class that is displaced, or whose new variant is dormant. */
void judge_place(Judge *judge);

/* judge_files.c: for a change of version. `release` is that of the clients' JVM, or 0. */
void judge_version(const Judge *judge, Verdict *verdict, unsigned release);

/* Judges the damage, and adds a change if a JVM refuses a class that seems sound. */
void judge_soundness(Judge *judge, unsigned release);

/* Adds a change, or marks that of a field, if serialized instances no longer fit. */
void judge_serial_version(Judge *judge);

/* judge_modules.c: for any change of a module-info, its arrival and its removal included. */
void judge_module(const Judge *judge, Change *change);

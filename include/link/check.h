/* The link check: resolves what the code and the declarations of a class really use, as a JVM with
 * the same JDK and class path would, and finds what it would throw. */
#pragma once

#include "classfile/class.h"
#include "input/scan.h"
#include "link/report.h"
#include "program/loader.h"
#include "program/reach.h"

/* The most classes in a chain of supertypes outside the JDK. Each member is sought all the way up.
 */
#define CHECK_DEPTH_LIMIT 256

typedef struct Checker Checker;

/* Opens the JDK and the class path, and fails if there is no JDK. The loader, of LOAD_AS_RUN, must
 * outlive the checker and not change. The functions that take a checker are thread-safe. */
Checker *checker_new(Loader *loader, GError **error);
void checker_free(Checker *checker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checker, checker_free)

/* Fails if `java` would not start with these --add-exports and --add-modules. */
bool checker_test_options(Checker *checker, GError **error);

/* Also warns of each use of something deprecated. Call it before any check. */
void checker_find_deprecated(Checker *checker);

/* Finds only what can strike in what is reached, the nearest first. Call it before any check. */
void checker_limit_to(Checker *checker, const Reach *reach);

/* Whether it has the API of its release. If not, the JDK's own stands in. */
bool checker_knows_release(const Checker *checker);

/* The release whose JVM is assumed; 0 if unknown. */
unsigned checker_release(const Checker *checker);

/* The findings of one class, as LinkFinding, repeats included. `cls` holds the bytes of `entry`.
 * A copy that a JVM would never load has none, or a warning that says so. */
GPtrArray *checker_check_class(Checker *checker, const Entry *entry, const ClassFile *cls);

typedef struct {
    unsigned threads;
    Progress *progress; /* or NULL. A cancelled check has not set what only a CheckReport sets */
    /* Optional: gets each of the report's findings as soon as it is made, on the calling thread. */
    void (*found)(const LinkFinding *finding, void *data);
    void *data;
    const GPtrArray *entries; /* the only classes to check, in input order; or NULL */
} CheckOptions;

/* Checks every input class that --class lets through, and then what no one class is to blame for:
 * duplicates, main classes, service files, and the sealing and signers of packages. The entry of
 * such a finding may be a resource. */
CheckReport *checker_check_inputs(Checker *checker, const CheckOptions *options);

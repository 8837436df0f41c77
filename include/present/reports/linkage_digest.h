/* Where a check stands: its findings in groups, in the order to read them, and by archive. */
#pragma once

#include "link/finding.h"
#include "present/java/type.h"
#include "program/reach.h"

/* Errors go by their FindingKind, and all warnings together. */
enum { STANDING_WARNING = FINDING_KIND_COUNT, STANDING_COUNT };

/* Findings with one cause, which count as one error or warning. A missing library is one. */
typedef struct {
    GPtrArray *findings; /* LinkFinding; never empty */
    uint32_t standing;
    uint32_t kin; /* how many groups the same two archives have, if this is the first of them */
} LinkageGroup;

static inline const LinkFinding *linkage_group_first(const LinkageGroup *group)
{
    return group->findings->pdata[0];
}

/* For a missing library: the package that all its missing classes are in or under. */
Slice linkage_group_package(const LinkageGroup *group);

/* An archive or folder that makes findings. Lone class files share one. */
typedef struct {
    const Entry *entry;              /* one of its own */
    GPtrArray *groups;               /* LinkageGroup, with only its own findings */
    uint32_t counts[STANDING_COUNT]; /* of those */
} LinkageArchive;

typedef struct {
    GPtrArray *groups;   /* LinkageGroup */
    GPtrArray *archives; /* LinkageArchive, the worst first */
    uint32_t counts[STANDING_COUNT];
    uint32_t errors, warnings;
} LinkageDigest;

/* Borrows the findings. Within a standing, the errors of `own`, which may be NULL, come first. */
LinkageDigest *linkage_digest_new(const GPtrArray *findings, const Container *own);
void linkage_digest_free(LinkageDigest *digest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LinkageDigest, linkage_digest_free)

/* Whether the groups are too many, or too scattered, to take in without an overview. */
bool linkage_digest_is_large(const LinkageDigest *digest);

/* report.c: every group, with an empty line after each. Unless `all` is set, a group shows only
 * its first few places, and if `reach` is not NULL, the path to only the first. */
void linkage_groups(Text *text, const LinkageDigest *digest, bool all, const Reach *reach);

/* overview.c. All but the last add no newline. */

/* "conflict". */
const char *linkage_standing_name(uint32_t standing);

/* "12 conflict  two archives are both present, and disagree". */
void linkage_standing(Text *text, const LinkageDigest *digest, uint32_t standing);

/* "NoSuchMethodError: void Cart.clear()", "library org.slf4j". */
void linkage_group_title(Text *text, const LinkageGroup *group);

/* "app.jar → shop-2.jar", or only the first. */
void linkage_group_parties(Text *text, const LinkageGroup *group);

/* The headings of the table of archives, and a row of it. */
void linkage_column_names(Text *text);
void linkage_archive(Text *text, const LinkageArchive *archive);

/* The counts, the errors to read first, and a row each for up to `most_archives`. */
void linkage_overview(Text *text, const LinkageDigest *digest, uint32_t most_archives);

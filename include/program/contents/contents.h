/* The inputs as a whole: their archives, and what those are and hold.
 *
 * It is worked out in steps, each of which may be cancelled and then run again to go on. One thread
 * runs them, while any other reads what `is_surveyed` and `is_read` say is ready. */
#pragma once

#include "base/parallel.h"
#include "input/inputs.h"
#include "program/contents/archive.h"

typedef struct {
    Inputs *inputs;
    GPtrArray *outermost; /* Archive: the inputs, with a directory's jars listed on their own */
    GHashTable *only;     /* see contents_limit_to; or NULL */
    atomic_bool is_surveyed;
    GPtrArray *all; /* then: every archive, each before those within it */
    atomic_bool is_read;
} Contents;

/* Whether the inputs are, or are directories of, more than one archive. Reads nothing. */
bool contents_are_several(const Inputs *inputs);

/* Reads nothing. */
Contents *contents_new(Inputs *inputs);
/* Safe after the inputs have been freed. */
void contents_free(Contents *contents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contents, contents_free)

/* Counts only the classes of those Entries, as --class would. Call it before the survey. */
void contents_limit_to(Contents *contents, const GPtrArray *entries);

/* Whether an archive is worth a row: under a filter, only one that has classes left is. */
bool contents_shows(const Contents *contents, const Archive *archive);

/* Opens every archive, weighs its entries and reads what it says of itself. False if cancelled. */
bool contents_survey(Contents *contents, unsigned threads, Progress *progress);

/* After that, reads every class. False if cancelled. */
bool contents_read(Contents *contents, unsigned threads, Progress *progress);

/* Some archives in a row. */
typedef struct {
    const Archive *const *items;
    uint32_t count;
} Archives;

/* An archive and those within it, or with NULL all. None before the survey. */
Archives contents_within(const Contents *contents, const Archive *archive);

/* Adds up their censuses. False while one is not read. */
bool archives_census(Archives archives, Census *sum);

/* Pointers to the LargeMethod of those that are read, largest first: all that are too large to be
 * compiled, and enough others to make LARGEST_METHODS. */
enum { LARGEST_METHODS = 200 };
GPtrArray *archives_largest_methods(Archives archives);

/* Pointers to each KnownLibrary that they are or hold, by artifact and version. */
GPtrArray *archives_libraries(Archives archives);

static inline bool library_is_embedded(const KnownLibrary *library)
{
    return library != &library->archive->identity.own;
}

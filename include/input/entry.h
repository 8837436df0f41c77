/* What is known of one entry, and its bytes. All but entry_set_overlay is thread-safe. */
#pragma once

#include "base/slice.h"
#include "input/container.h"

typedef enum { ENTRY_RESOURCE, ENTRY_CLASS, ENTRY_ARCHIVE } EntryKind;

typedef struct {
    GBytes *bytes;
    EntryKind kind; /* by content. A cut or damaged class is a class */
    char *problem;  /* NULL, or what is wrong although the bytes were read: CRC, size */
} EntryData;

/* Reads an entry, up to its declared size as a JVM does. Fails if it is encrypted, packed by an
 * unknown method, past a limit, or if its file was rewritten since it was opened (FAIL_CHANGED). */
bool entry_read(const Entry *entry, EntryData *data, GError **error);
void entry_data_clear(EntryData *data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EntryData, entry_data_clear)

/* From now on, reads and scans give these bytes for the entry, as a class; NULL puts the stored
 * ones back. No other thread may be reading its container. */
void entry_set_overlay(const Entry *entry, GBytes *bytes);
/* Those bytes, or NULL. */
GBytes *entry_overlay(const Entry *entry);

/* The first `size` bytes or fewer, at a cost that does not depend on the entry's size. */
GBytes *entry_read_head(const Entry *entry, size_t size, GError **error);
/* The kind by content, reading only the head. Falls back on the guess if that fails. */
EntryKind entry_kind(const Entry *entry);
/* The kind that the name suggests, reading nothing: enough to lay out a tree of entries. */
EntryKind entry_guess_kind(const Entry *entry);

/* For display, and valid as an input: "outer.jar!/inner.jar!/a/B.class", "dir/a/B.class". */
char *entry_source(const Entry *entry);

/* What an entry's path implies. The texts point into its name. */
typedef struct {
    Slice name;       /* the internal class name: no root such as BOOT-INF/classes/, no ".class" */
    Slice module;     /* in an image; else no data */
    unsigned release; /* N under META-INF/versions/N/, else 0 */
} EntryPath;

/* Fills `path` for any entry, allocating nothing; returns whether the name ends in ".class". */
bool entry_path(const Entry *entry, EntryPath *path);

/* Only its `name`, which has no data unless it ends so. */
static inline Slice entry_class_name(const Entry *entry)
{
    EntryPath path;
    return entry_path(entry, &path) ? path.name : (Slice){NULL, 0};
}

/* "BOOT-INF" or "WEB-INF" if its name is that and then starts with `folder`, such as "/lib/"; else
 * NULL. Only a launcher or a server looks there. */
const char *entry_packed_under(const Entry *entry, const char *folder);

/* Whether it lies deflated in a zip. */
bool entry_is_deflated(const Entry *entry);

/* What its data takes in a zip, as declared; elsewhere its size. */
uint64_t entry_packed_size(const Entry *entry);

/* Whether both lie in zips as the very same packed bytes, so that reading them gives the same.
 * Inflates nothing. */
bool entries_are_stored_alike(const Entry *first, const Entry *second);

/* Seconds since 1970; 0 if unknown. */
int64_t entry_mtime(const Entry *entry);

typedef enum {
    ENTRY_UNIQUE,
    ENTRY_DUPLICATE_LOADED,   /* others have its name, and a JVM loads this one */
    ENTRY_DUPLICATE_SHADOWED, /* a JVM loads another of the same name */
} EntryDuplicate;

/* The first call on a container hashes its names. Names that differ by case are distinct. */
EntryDuplicate entry_duplicate(const Entry *entry);
/* Whether a JVM of `release` (0: the newest) takes this entry, not a duplicate or another
 * multi-release variant, for the name that its path implies. */
bool entry_is_loaded(const Entry *entry, unsigned release);

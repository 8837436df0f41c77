/* The entries of one input, through nested archives. */
#pragma once

#include "input/entry.h"
#include "input/inputs.h"

#define NO_HOLDER UINT32_MAX

typedef struct {
    const Entry *entry;
    EntryKind kind;
    const char *archive; /* as in DiffPair */
    const char *path;    /* below the input; NULL for a class, of which there are too many */
    Slice implied;       /* the name that its path implies */
    unsigned release;
    uint32_t holder;   /* the item of the archive that it lies in, or NO_HOLDER */
    Container *nested; /* of an archive, if it opens */
    bool is_dormant;   /* a variant that no JVM looks at, for want of Multi-Release */
    bool is_folder;    /* one that cannot be listed, as no other has an entry */
} Item;

typedef struct {
    Container *container;
    GArray *items;       /* Item */
    GArray *unread;      /* the numbers of the archives and folders that would not open */
    GHashTable *folders; /* the paths of those folders, as Slice */
    GPtrArray *errors;   /* a message for each thing that is unread; for the caller to take over */
} Listing;

/* Keeps its texts in `texts`. */
Listing listing_of(const Input *input, GStringChunk *texts);
void listing_clear(Listing *listing);

/* The Entry of each class. */
GPtrArray *listing_classes(const Listing *listing);

/* Whether an item of the other side would here lie in a folder that cannot be listed. */
bool listing_hides(const Listing *listing, const Item *item);

/* Whether any item lies in the folder, whose path ends in a slash. */
bool listing_has_folder(const Listing *listing, const char *folder);

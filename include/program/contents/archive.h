/* What is known of one archive, or of the loose files in a directory. It is filled in by the steps
 * of contents.h, and is read-only elsewhere. */
#pragma once

#include "input/entry.h"

typedef enum {
    CONTENT_CLASS,
    CONTENT_NATIVE,
    CONTENT_RESOURCE,
    CONTENT_ARCHIVE,
    CONTENT_KIND_COUNT,
    CONTENT_LEFT_OUT = CONTENT_KIND_COUNT, /* by --class, or as it is listed on its own */
} ContentKind;

typedef struct {
    uint64_t files, packed, inflated;
} Amount;

typedef struct {
    Amount of[CONTENT_KIND_COUNT];
} Weight;

void weight_add(Weight *sum, const Weight *more);
Amount weight_total(const Weight *weight);

typedef enum { KNOWN_BY_POM, KNOWN_BY_FILE_NAME, KNOWN_BY_MANIFEST, KNOWN_BY_PACKAGE } Evidence;

typedef struct Archive Archive;

typedef struct {
    const char *group, *artifact, *version; /* only the artifact is never NULL */
    const char *relocated_to;               /* the dotted package that it was shaded to, or NULL */
    Evidence evidence;
    const Archive *archive; /* that holds its classes */
    const Entry *record;    /* the file that tells of it, or NULL */
} KnownLibrary;

typedef struct {
    const char *service, *provider; /* dotted */
    const Entry *record;
} Provider;

typedef enum {
    SIGNATURE_NONE,
    SIGNATURE_SOUND,
    SIGNATURE_IGNORED,
    SIGNATURE_BROKEN
} SignatureState;

/* What an archive says of itself. A text or an entry that it lacks is NULL. */
typedef struct {
    KnownLibrary own;  /* with no artifact if that is unknown */
    GArray *libraries; /* KnownLibrary: the others whose classes are mixed in with its own */
    const char *module;
    bool is_automatic;
    const Entry *module_record;
    const char *main_class, *start_class; /* the second is what Spring Boot's launcher runs */
    SignatureState signature;
    const char *signature_flaw;
    const Entry *signature_file;
    GArray *providers; /* Provider */
    GStringChunk *texts;
} Identity;

typedef enum {
    LANGUAGE_JAVA,
    LANGUAGE_KOTLIN,
    LANGUAGE_SCALA,
    LANGUAGE_GROOVY,
    LANGUAGE_CLOJURE,
    LANGUAGE_COUNT
} Language;

const char *language_name(Language language);

/* What HotSpot makes of a method for the length of its code, with default flags. */
enum { MAX_INLINE_SIZE = 35, FREQ_INLINE_SIZE = 325, HUGE_METHOD_LIMIT = 8000 };

typedef struct {
    const Entry *entry;
    char *owner, *name, *descriptor;
    uint32_t position; /* among the methods of its class */
    uint32_t code_length;
} LargeMethod;

/* What reading the classes tells. */
typedef struct {
    int32_t release;                    /* that they need, variants and module-info aside */
    const Entry *newest;                /* the first class that needs it; NULL if none counts */
    bool is_preview;                    /* some class needs --enable-preview */
    uint64_t languages[LANGUAGE_COUNT]; /* classes */
    const Entry *examples[LANGUAGE_COUNT];
    uint64_t not_inlined, not_compiled; /* methods past FREQ_INLINE_SIZE, and HUGE_METHOD_LIMIT */
} Census;

/* The language that most classes are in. */
Language census_commonest(const Census *census);

struct Archive {
    /* From the start. */
    char *source;
    const Entry *entry; /* that it lies in; NULL for an input */
    uint64_t bytes;     /* of its file, or of the loose files */
    bool is_loose;      /* it is a directory or a lone class */

    /* Once the contents are surveyed. */
    Container *container; /* NULL if it cannot be opened */
    const Entry *entries;
    size_t count;
    uint8_t *kinds; /* a ContentKind for each of the entries */
    Weight own;
    Weight deep;          /* with what its nested archives hold, in place of themselves */
    GPtrArray *nested;    /* Archive, in the order of their entries */
    uint32_t place, span; /* it and all within it are this range of Contents.all */
    Identity identity;
    char *error; /* why it cannot be opened; names the source */

    /* Once `is_read`. */
    atomic_bool is_read;
    Census census;
    GArray *methods;     /* LargeMethod: see archives_largest_methods */
    GPtrArray *problems; /* char *: about unreadable and damaged classes; each names the source */

    /* How far a survey has come. */
    size_t sorted;
    bool is_surveyed;
};

/* The last part of its source. */
Slice archive_name(const Archive *archive);

/* The archive that one of its entries is; NULL if that is none. */
const Archive *archive_nested(const Archive *archive, const Entry *entry);

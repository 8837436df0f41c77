#include "diff/other_version.h"

#include "input/entry.h"

/* The answer for a place on the class path and an archive of the other version. */
typedef struct {
    const Container *library, *archive;
    bool is_version;
} Answer;

struct OtherVersion {
    Inputs *own_inputs, *other_inputs;
    pthread_mutex_t lock; /* guards the rest */
    Loader *own, *other;  /* with no filter; made on first use */
    GHashTable *answers;
};

static guint answer_hash(const void *key)
{
    const Answer *const answer = key;
    return g_direct_hash(answer->library) * 31 + g_direct_hash(answer->archive);
}

static gboolean answer_equal(const void *first, const void *second)
{
    const Answer *const a = first, *const b = second;
    return a->library == b->library && a->archive == b->archive;
}

OtherVersion *other_version_new(Inputs *own, Inputs *other)
{
    OtherVersion *const version = g_new(OtherVersion, 1);
    *version = (OtherVersion){
        own, other, .answers = g_hash_table_new_full(answer_hash, answer_equal, g_free, NULL)};
    pthread_mutex_init(&version->lock, NULL);
    return version;
}

void other_version_free(OtherVersion *version)
{
    g_clear_pointer(&version->own, loader_free);
    g_clear_pointer(&version->other, loader_free);
    g_hash_table_unref(version->answers);
    pthread_mutex_destroy(&version->lock);
    g_free(version);
}

static const Entry *find_input(Loader *loader, const char *name)
{
    const Entry *const entry = loader_find_file(loader, name);
    return entry && loader_is_input(loader, entry) ? entry : NULL;
}

/* Only in a zip does the path tell the name. NULL for a resource, a variant or a descriptor. */
static char *name_of(Loader *loader, const Entry *entry)
{
    EntryPath path;
    if (!entry_path(entry, &path) || path.release > 0)
        return NULL;
    const Summary *const summary =
        entry->container->kind == CONTAINER_ZIP ? NULL : loader_summarize(loader, entry, NULL);
    const Slice name = summary ? summary->name : path.name;
    const Slice simple = slice_tail(name, '/');
    return slice_is(simple, "module-info") || slice_is(simple, "package-info") ? NULL
                                                                               : slice_dup(name);
}

static bool is_version(const OtherVersion *version, Container *library, const Container *archive)
{
    size_t lacked = 0, shared = 0, shared_and_held = 0;
    for (size_t i = 0; i < archive->count; i++) {
        g_autofree char *name = name_of(version->other, &archive->entries[i]);
        if (!name)
            continue;
        const bool is_held = container_find_class(library, name, 0) != NULL;
        const bool is_shared = find_input(version->own, name) != NULL;
        lacked += !is_held;
        shared += is_shared;
        shared_and_held += is_shared && is_held;
    }
    return lacked == 0 || shared_and_held * 2 > shared;
}

static bool leaves_out(const Entry *entry, const char *name, void *data)
{
    OtherVersion *const version = data;
    LOCK_SCOPE(&version->lock);
    if (!version->own) {
        version->own = loader_new(version->own_inputs, LOAD_INPUTS_FIRST);
        version->other = loader_new(version->other_inputs, LOAD_INPUTS_FIRST);
    }
    const Entry *const theirs = find_input(version->other, name);
    if (!theirs || theirs->container->kind == CONTAINER_FILE)
        return false;
    Answer answer = {entry->container, theirs->container};
    const Answer *const known = g_hash_table_lookup(version->answers, &answer);
    if (known)
        return known->is_version;
    answer.is_version = is_version(version, entry->container, theirs->container);
    g_hash_table_add(version->answers, g_memdup2(&answer, sizeof answer));
    return answer.is_version;
}

LoadFilter other_version_filter(OtherVersion *version)
{
    return (LoadFilter){leaves_out, version};
}

#include "query/class_lookup.h"

#include "base/error.h"
#include "base/suggest.h"
#include "classfile/names.h"
#include "input/class_name.h"

enum { LISTED_CANDIDATES = 6 };

typedef enum {
    RANK_OWN_LANG, /* the inputs are a JDK */
    RANK_INPUT,
    RANK_LIBRARY,
    RANK_LANG,
    RANK_NESTED_INPUT,
    RANK_JDK,
    RANK_NESTED_LIBRARY,
    RANK_NONE
} Rank;

/* The candidates of the best rank so far, each name once. */
typedef struct {
    Loader *loader;
    const char *glob;
    Among among;
    Rank rank;
    uint32_t count;
    Slice names[LISTED_CANDIDATES + 1];
    const Entry *first;
} Candidates;

static Rank rank_of(const Candidates *candidates, Slice name, const Entry *entry)
{
    const bool is_top = class_name_matches(candidates->glob, name);
    if (!is_top && !class_name_matches_nested(candidates->glob, name))
        return RANK_NONE;
    const bool in_lang = slice_is(name_package(name), "java/lang");
    if (loader_is_input(candidates->loader, entry))
        return !is_top ? RANK_NESTED_INPUT : in_lang ? RANK_OWN_LANG : RANK_INPUT;
    if (candidates->among == AMONG_INPUTS)
        return RANK_NONE;
    if (!loader_is_in_jdk(candidates->loader, entry))
        return is_top ? RANK_LIBRARY : RANK_NESTED_LIBRARY;
    if (!is_top || candidates->among == AMONG_APPLICATION)
        return RANK_NONE;
    return in_lang ? RANK_LANG : RANK_JDK;
}

static void offer(Slice name, const Entry *entry, void *data)
{
    Candidates *const candidates = data;
    const Rank rank = rank_of(candidates, name, entry);
    if (rank == RANK_NONE || rank > candidates->rank ||
        (rank == candidates->rank && candidates->count > LISTED_CANDIDATES))
        return;
    /* A directory may lie above the root of its packages, so the class itself has the last word. */
    const Summary *const summary = loader_summarize(candidates->loader, entry, NULL);
    if (candidates->among == AMONG_ANNOTATIONS && !(summary && (summary->flags & ACC_ANNOTATION)))
        return;
    name = summary ? summary->name : name;
    if (rank < candidates->rank) {
        candidates->rank = rank;
        candidates->count = 0;
        candidates->first = entry;
    }
    for (uint32_t i = 0; i < candidates->count; i++) {
        if (slice_equal(candidates->names[i], name))
            return;
    }
    candidates->names[candidates->count++] = name;
}

char *class_lookup_exact(Loader *loader, const char *typed, const Entry **entry)
{
    g_autofree char *name = class_name_normalize(typed);
    const Entry *found = loader_find_file(loader, name);
    while (!found && class_name_next_reading(name))
        found = loader_find_file(loader, name);
    if (entry)
        *entry = found;
    return found ? g_steal_pointer(&name) : NULL;
}

static void refuse_ambiguous(const Candidates *candidates, const char *typed, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < candidates->count; i++) {
        g_autofree char *dotted = name_dotted(candidates->names[i]);
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "",
                               i < LISTED_CANDIDATES ? dotted : "...");
    }
    fail(error, FAIL_NOT_FOUND, "%s: several classes have that name: %s", typed, list->str);
}

char *class_lookup(Loader *loader, const char *typed, Among among, const Entry **entry,
                   GError **error)
{
    char *const exact = class_lookup_exact(loader, typed, entry);
    if (exact)
        return exact;
    g_autofree char *glob = class_name_normalize(typed);
    Candidates candidates = {loader, glob, among, RANK_NONE};
    loader_each_name(loader, offer, &candidates);
    if (candidates.count > 1)
        refuse_ambiguous(&candidates, typed, error);
    if (candidates.count != 1)
        return NULL;
    char *const name = slice_dup(candidates.names[0]);
    const Entry *const loaded = loader_find_file(loader, name);
    if (entry)
        *entry = loaded ? loaded : candidates.first;
    return name;
}

typedef struct {
    Loader *loader;
    Among among;
    NameHints *hints;
} Hinting;

static void offer_hint(Slice name, const Entry *entry, void *data)
{
    const Hinting *const hinting = data;
    if (hinting->among != AMONG_INPUTS || loader_is_input(hinting->loader, entry))
        name_hints_offer(hinting->hints, name);
}

const Entry *class_lookup_input(Loader *loader, const char *typed, GError **error)
{
    const Entry *entry = NULL;
    g_free(class_lookup(loader, typed, AMONG_INPUTS, &entry, error));
    if (entry && loader_is_input(loader, entry))
        return entry;
    g_autofree char *hint =
        entry || *error ? g_strdup("") : class_lookup_hint(loader, typed, AMONG_INPUTS);
    fail(error, FAIL_NOT_FOUND, "no class %s in the input%s", typed, hint);
    return NULL;
}

char *class_lookup_hint(Loader *loader, const char *typed, Among among)
{
    g_autofree char *name = class_name_normalize(typed);
    Hinting hinting = {loader, among, name_hints_new(name)};
    loader_each_name(loader, offer_hint, &hinting);
    return name_hints_finish(hinting.hints);
}

#include "program/contents/shading.h"

#include "classfile/names.h"

enum { DEEPEST = 24, MOST_WORDS = 16, MOST_CANDIDATES = 1000 };

static const char *const DOMAINS[] = {"com", "org",   "net",     "io", "it",
                                      "de",  "javax", "jakarta", NULL};
static const char *const SHADES[] = {"shaded",     "shade",      "shadow",   "relocated",
                                     "repackaged", "thirdparty", "vendored", NULL};
/* These publish many libraries, whose packages have one more part. */
static const char *const UMBRELLAS[] = {"google",    "apache", "eclipse",  "codehaus", "fasterxml",
                                        "sun",       "github", "squareup", "jboss",    "glassfish",
                                        "objectweb", "yaml",   NULL};
/* These name no library. */
static const char *const COMMON[] = {"core",   "api",  "common", "util",
                                     "client", "java", "lib",    NULL};
/* The packages of these are not named after their coordinates. */
static const char *const ALIASES[][2] = {
    {"guava", "common"}, {"httpcomponents", "http"}, {"woodstox", "wstx"}, {"dnsjava", "dns"}};

/* A package, or the start of the names of some. */
typedef struct {
    char *name;   /* dotted */
    char **parts; /* of the name that it had, as far as a relocation tells */
    uint32_t depth;
    uint64_t classes;
    bool is_declared; /* a relocation leads to it */
    bool is_taken, holds_taken;
} Folder;

struct Shading {
    GHashTable *folders;     /* name -> Folder */
    GHashTable *relocations; /* the new package -> the old */
    GHashTable *by_word;     /* the stem of the last part -> Folder array; made on first use */
};

static void folder_free(void *data)
{
    Folder *const folder = data;
    g_free(folder->name);
    g_strfreev(folder->parts);
    g_free(folder);
}

static Folder *folder_above(const Shading *shading, const Folder *folder)
{
    const char *const dot = strrchr(folder->name, '.');
    g_autofree char *name = dot ? g_strndup(folder->name, (size_t)(dot - folder->name)) : NULL;
    return name ? g_hash_table_lookup(shading->folders, name) : NULL;
}

static void count_classes(Shading *shading, Slice package, uint64_t classes)
{
    for (uint32_t depth = 1, length = 0; length < package.length && depth <= DEEPEST; depth++) {
        const Slice start = name_first_parts(package, depth);
        g_autofree char *name = name_dotted(start);
        Folder *folder = g_hash_table_lookup(shading->folders, name);
        if (!folder) {
            folder = g_new0(Folder, 1);
            folder->name = g_steal_pointer(&name);
            g_hash_table_insert(shading->folders, folder->name, folder);
        }
        folder->classes += classes;
        length = start.length;
    }
}

Shading *shading_new(const Archive *archive)
{
    Shading *const shading = g_new0(Shading, 1);
    shading->folders = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, folder_free);
    shading->relocations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Slice run = {NULL, 0};
    uint64_t classes = 0;
    for (size_t i = 0; i < archive->count; i++) {
        const Slice name = entry_class_name(&archive->entries[i]);
        if (!name.data)
            continue;
        if (!slice_equal(name_package(name), run)) {
            count_classes(shading, run, classes);
            run = name_package(name);
            classes = 0;
        }
        classes++;
    }
    count_classes(shading, run, classes);
    return shading;
}

void shading_free(Shading *shading)
{
    g_clear_pointer(&shading->by_word, g_hash_table_unref);
    g_hash_table_unref(shading->relocations);
    g_hash_table_unref(shading->folders);
    g_free(shading);
}

void shading_read_pom(Shading *shading, const char *pom)
{
    relocations_read(shading->relocations, pom);
}

/* So that "annotations" finds "annotation", and "jline" finds "jline_embedded". */
static char *stem_of(const char *word)
{
    const size_t length = strcspn(word, "_");
    return g_ascii_strdown(word, (gssize)length -
                                     (length > 0 && g_ascii_tolower(word[length - 1]) == 's'));
}

static void index_folder(Shading *shading, Folder *folder)
{
    g_autofree char *start = g_strdup(folder->name);
    const char *old = g_hash_table_lookup(shading->relocations, start);
    for (char *dot = NULL; !old && (dot = strrchr(start, '.'));) {
        *dot = '\0';
        old = g_hash_table_lookup(shading->relocations, start);
    }
    g_autofree char *name =
        old ? g_strconcat(old, folder->name + strlen(start), NULL) : g_strdup(folder->name);
    folder->is_declared = old != NULL;
    folder->parts = g_strsplit(name, ".", DEEPEST);
    folder->depth = g_strv_length(folder->parts);
    char *const stem = stem_of(folder->depth ? folder->parts[folder->depth - 1] : "");
    GPtrArray *const known = g_hash_table_lookup(shading->by_word, stem);
    GPtrArray *const folders = known ? g_ptr_array_ref(known) : g_ptr_array_new();
    if (folders->len < MOST_CANDIDATES)
        g_ptr_array_add(folders, folder);
    g_hash_table_insert(shading->by_word, stem, folders);
}

static void index_folders(Shading *shading)
{
    shading->by_word =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    GHashTableIter each;
    g_hash_table_iter_init(&each, shading->folders);
    for (void *folder = NULL; g_hash_table_iter_next(&each, NULL, &folder);)
        index_folder(shading, folder);
}

enum { LIGHT = 4, HEAVY = 6 };

/* The words of some coordinates, as stems. */
typedef struct {
    char *stems[2 * MOST_WORDS + 1];
    uint8_t weights[2 * MOST_WORDS];
    bool names_it[2 * MOST_WORDS];
    uint32_t count;
} Words;

static uint32_t find_word(const Words *words, const char *word)
{
    g_autofree char *stem = stem_of(word);
    uint32_t i = 0;
    while (i < words->count && !g_str_equal(words->stems[i], stem))
        i++;
    return i;
}

static void add_word(Words *words, const char *word, uint8_t weight, bool names_it)
{
    const uint32_t i = find_word(words, word);
    if (i == G_N_ELEMENTS(words->weights))
        return;
    if (i == words->count)
        words->stems[words->count++] = stem_of(word);
    words->weights[i] = MAX(words->weights[i], weight);
    words->names_it[i] |= names_it;
}

/* The artifact's words count for more, as they tell apart the libraries of one group. */
static void add_words(Words *words, const char *name, bool is_artifact)
{
    g_auto(GStrv) parts = g_strsplit_set(name ? name : "", ".-_", MOST_WORDS);
    for (uint32_t i = 0; parts[i]; i++) {
        const bool is_telling =
            !g_strv_contains(COMMON, parts[i]) && !g_strv_contains(DOMAINS, parts[i]);
        add_word(words, parts[i], is_artifact && is_telling ? HEAVY : LIGHT,
                 is_telling && (is_artifact ? i == 0 : !parts[i + 1]));
        for (size_t k = 0; k < G_N_ELEMENTS(ALIASES); k++) {
            if (g_str_equal(parts[i], ALIASES[k][0]))
                add_word(words, ALIASES[k][1], HEAVY, !g_strv_contains(COMMON, ALIASES[k][1]));
        }
    }
}

/* How well the end of a folder's name fits the words; 0 if it does not. The end starts at `start`.
 */
static uint32_t fit(const Words *words, const Folder *folder, uint32_t *start)
{
    uint32_t score = 0;
    uint32_t used = 0;
    bool is_named = false;
    for (*start = folder->depth; *start > 0; --*start) {
        const uint32_t i = find_word(words, folder->parts[*start - 1]);
        if (i == words->count || (used >> i & 1))
            break;
        used |= 1U << i;
        score += words->weights[i];
        is_named |= words->names_it[i];
    }
    /* The first two words of the group, with one of the artifact, will do as well. */
    const bool has_vendor =
        (used & 3) == 3 && folder->depth - *start > 2 &&
        words->weights[find_word(words, folder->parts[folder->depth - 1])] == HEAVY;
    return is_named || has_vendor ? score : 0;
}

static bool starts_afresh(const Folder *folder, uint32_t i)
{
    const char *const part = folder->parts[i];
    return i > 0 && (g_str_equal(part, "com") || g_str_equal(part, "org"));
}

/* Whether what comes before the library's own words shows that it was put there. */
static bool is_moved(const Folder *folder, uint32_t start, const char *group, const char *host)
{
    enum { SHORTEST_HOST = 3 };
    if (folder->is_declared || start == 0)
        return folder->is_declared;
    g_autofree char *domain = g_strconcat(folder->parts[start], ".", NULL);
    if (group && g_str_has_prefix(group, domain) && folder->depth - start > 1)
        return true;
    g_autofree char *name = g_ascii_strdown(host, (gssize)strcspn(host, ".-_"));
    const bool is_foreign = strlen(name) >= SHORTEST_HOST && !(group && strstr(group, name));
    for (uint32_t i = 0; i < start; i++) {
        if (starts_afresh(folder, i) || g_strv_contains(SHADES, folder->parts[i]) ||
            g_str_equal(folder->parts[i], "internal") ||
            (is_foreign && g_str_has_prefix(folder->parts[i], name)))
            return true;
    }
    return false;
}

static bool is_larger(const Folder *a, const Folder *b)
{
    return a->classes != b->classes ? a->classes > b->classes : strcmp(a->name, b->name) < 0;
}

Whereabouts shading_locate(Shading *shading, const KnownLibrary *library, const char *host)
{
    if (!shading->by_word)
        index_folders(shading);
    Words words = {0};
    add_words(&words, library->group, false);
    add_words(&words, library->artifact, true);
    Folder *best = NULL;
    uint32_t best_score = 0;
    uint32_t best_start = 0;
    for (uint32_t i = 0; i < words.count; i++) {
        const GPtrArray *const folders = g_hash_table_lookup(shading->by_word, words.stems[i]);
        for (uint32_t k = 0; folders && k < folders->len; k++) {
            uint32_t start = 0;
            Folder *const folder = folders->pdata[k];
            uint32_t score = fit(&words, folder, &start);
            if (score == 0)
                continue;
            /* Stems do not tell jetty-servlets from jetty-servlet. */
            score +=
                g_str_has_suffix(library->artifact, "s") && g_str_has_suffix(folder->name, "s");
            if (best && (score == best_score ? !is_larger(folder, best) : score < best_score))
                continue;
            best = folder;
            best_score = score;
            best_start = start;
        }
    }
    for (uint32_t i = 0; i < words.count; i++)
        g_free(words.stems[i]);
    if (!best)
        return (Whereabouts){0};
    const bool is_relocated = is_moved(best, best_start, library->group, host);
    best->is_taken |= is_relocated;
    for (Folder *above = best; above && is_relocated; above = folder_above(shading, above))
        above->holds_taken = true;
    return (Whereabouts){best->name, best->classes, is_relocated};
}

const char *shading_original(const char *package)
{
    g_auto(GStrv) parts = g_strsplit(package, ".", DEEPEST);
    const uint32_t depth = g_strv_length(parts);
    bool is_shaded = false;
    for (uint32_t i = 1; i < depth; i++) {
        package += strlen(parts[i - 1]) + 1;
        is_shaded |= g_strv_contains(SHADES, parts[i - 1]);
        const bool is_plain = g_str_equal(parts[i], "com") || g_str_equal(parts[i], "org");
        if (is_shaded ? g_strv_contains(DOMAINS, parts[i]) : is_plain && i > 1)
            return i + 1 < depth && depth - i == 2U + g_strv_contains(UMBRELLAS, parts[i + 1])
                       ? package
                       : NULL;
    }
    return NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *shading_strays(const Shading *shading)
{
    GPtrArray *const strays = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, shading->folders);
    for (void *value = NULL; g_hash_table_iter_next(&each, NULL, &value);) {
        const Folder *const folder = value;
        if (folder->holds_taken || !shading_original(folder->name))
            continue;
        const Folder *above = folder;
        while (above && !above->is_taken)
            above = folder_above(shading, above);
        if (!above)
            g_ptr_array_add(strays, folder->name);
    }
    g_ptr_array_sort(strays, compare_names);
    return strays;
}

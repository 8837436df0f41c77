#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "input/entry.h"
#include "link/loading.h"

enum { TEXT_CHUNK_BYTES = 1024 };

struct Defining {
    pthread_mutex_t lock;
    GStringChunk *texts;
    GHashTable *signings; /* Container -> Signing */
};

Defining *defining_new(void)
{
    Defining *const defining = g_new(Defining, 1);
    pthread_mutex_init(&defining->lock, NULL);
    defining->texts = g_string_chunk_new(TEXT_CHUNK_BYTES);
    defining->signings = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)signing_free);
    return defining;
}

void defining_free(Defining *defining)
{
    pthread_mutex_destroy(&defining->lock);
    g_string_chunk_free(defining->texts);
    g_hash_table_unref(defining->signings);
    g_free(defining);
}

Slice check_keep_text(Checker *checker, char *text)
{
    LOCK_SCOPE(&checker->defining->lock);
    const Slice kept = slice_of(g_string_chunk_insert_const(checker->defining->texts, text));
    g_free(text);
    return kept;
}

const Signing *check_signing(Checker *checker, Container *container)
{
    Defining *const defining = checker->defining;
    LOCK_SCOPE(&defining->lock);
    Signing *signing = g_hash_table_lookup(defining->signings, container);
    if (!signing) {
        signing = signing_read(container);
        g_hash_table_insert(defining->signings, container, signing);
    }
    return signing;
}

Fault check_obstacle(Checker *checker, const Summary *summary)
{
    const Obstacle obstacle = loader_obstacle(checker->loader, summary->entry);
    if (!obstacle.kind)
        return (Fault){0};
    Fault fault = fault_in_class(
        obstacle_is_damage(obstacle) ? CAUSE_REFUSED_JAR : CAUSE_OUT_OF_REACH, summary);
    fault.note = check_keep_text(checker, obstacle_reason(obstacle));
    return fault_advise(fault, check_keep_text(checker, obstacle_advice(obstacle)));
}

static Fault advised(Cause cause, const Summary *summary, const char *advice)
{
    return fault_advise(fault_in_class(cause, summary), slice_of(advice));
}

Fault check_definition(Checker *checker, const Summary *summary)
{
    const Entry *const entry = summary->entry;
    const ContainerKind kind = entry->container->kind;
    if (summary->in_jdk)
        return (Fault){0};
    if (summary->is_short)
        return advised(CAUSE_SHORT_ENTRY, summary, "build or download the jar again");
    const Signing *const signing = check_signing(checker, entry->container);
    if (signing->flaw) {
        Fault fault = advised(CAUSE_STALE_SIGNATURE, summary,
                              "a merged jar has to leave out META-INF/*.SF, *.RSA, *.DSA and *.EC");
        fault.note = slice_of(signing->flaw);
        return fault;
    }
    if (signing_is_altered(signing, entry))
        return advised(CAUSE_ALTERED, summary, "sign the jar again, or take its signature out");
    /* A jmod or an image is part of some JDK. */
    if (slice_has_prefix(summary->name, "java/") && !checker->is_platform &&
        kind != CONTAINER_JMOD && kind != CONTAINER_IMAGE)
        return advised(CAUSE_PROHIBITED, summary, "move it to a package of your own");
    return (Fault){0};
}

/* Whether `path` is `name` with folders before it. */
static bool lies_deeper(Slice path, Slice name)
{
    return path.length > name.length && path.data[path.length - name.length - 1] == '/' &&
           slice_equal(slice_after(path, path.length - name.length), name);
}

Fault check_bad_file(Checker *checker, Slice name, const Entry *entry)
{
    Fault fault = {.cause = CAUSE_BAD_FILE, .target = {name}, .target_entry = entry};
    const Summary *const held = loader_summarize(checker->loader, entry, NULL);
    g_auto(EntryData) data = {0};
    g_autoptr(GError) error = NULL;
    if (held) {
        fault.cause = CAUSE_WRONG_NAME;
        fault.other.owner = held->name;
    } else if (!entry_read(entry, &data, &error)) {
        fault.note = check_keep_text(checker, g_strdup(error->message));
    } else if (g_bytes_get_size(data.bytes) < entry->size) {
        fault.cause = CAUSE_SHORT_ENTRY;
    } else {
        fault.cause = CAUSE_NO_CLASS_FILE;
        fault.note = data.problem ? check_keep_text(checker, g_steal_pointer(&data.problem))
                                  : slice_of("not even its name can be read");
    }
    return fault;
}

Fault check_file_name(const Summary *summary)
{
    EntryPath implied;
    const bool is_class = entry_path(summary->entry, &implied);
    const Slice path = implied.name;
    const ContainerKind kind = summary->entry->container->kind;
    if (!is_class || slice_equal(path, summary->name))
        return (Fault){0};
    g_autoptr(GString) decoded = g_string_new(NULL);
    mutf8_decode(decoded, summary->name);
    const Slice name = slice_of_string(decoded);
    /* A folder may be named above or below the root of its packages. */
    const bool is_loose = kind == CONTAINER_FILE || kind == CONTAINER_DIRECTORY;
    if (slice_equal(path, name) ||
        (is_loose && (lies_deeper(path, name) || lies_deeper(name, path))))
        return (Fault){0};
    Fault fault = advised(CAUSE_WRONG_NAME, summary,
                          "a class's path has to be its name: move the file, or compile it again");
    fault.target.owner = path;
    fault.other.owner = summary->name;
    /* People rename a copy to look at it, jars carry classes in folders of their own as data, and
     * shading leaves variants behind that nothing names. Whatever uses such a class gets an error.
     */
    fault.is_warning = kind == CONTAINER_FILE || lies_deeper(path, name) || implied.release != 0;
    if (lies_deeper(path, name)) {
        fault.cause = CAUSE_WRONG_FOLDER;
        fault.note = (Slice){path.data, path.length - name.length};
    }
    return fault;
}

#include "input/source.h"

#include "input/entry.h"
#include "input/jdk.h"

#include <glib/gstdio.h>
#include <pthread.h>
#include <string.h>

/* A directory or an archive of sources. */
typedef struct {
    char *directory;
    Container *archive;
    GPtrArray *modules; /* an archive's folders that hold a module each, as in src.zip */
} Root;

struct SourceFinder {
    GPtrArray *roots; /* of the search path */
    pthread_mutex_t lock;
    GHashTable
        *companions; /* the path of a jar or JDK image -> the Root that goes with it, or NULL */
};

static void root_free(void *data)
{
    Root *const root = data;
    if (!root)
        return;
    g_free(root->directory);
    g_clear_pointer(&root->archive, container_free);
    g_ptr_array_unref(root->modules);
    g_free(root);
}

static Root *root_open(const char *path, GError **error)
{
    const bool is_directory = g_file_test(path, G_FILE_TEST_IS_DIR);
    Container *const archive = is_directory ? NULL : container_open(path, error);
    if (!is_directory && !archive)
        return NULL;
    Root *const root = g_new(Root, 1);
    *root = (Root){is_directory ? g_strdup(path) : NULL, archive,
                   g_ptr_array_new_with_free_func(g_free)};
    for (size_t i = 0; archive && i < archive->count; i++) {
        const char *const name = archive->entries[i].name;
        const char *const slash = strchr(name, '/');
        if (slash && g_str_equal(slash, "/module-info.java"))
            g_ptr_array_add(root->modules, g_strndup(name, (size_t)(slash - name)));
    }
    return root;
}

SourceFinder *source_finder_new(const char *search_path, GError **error)
{
    g_autoptr(SourceFinder) finder = g_new(SourceFinder, 1);
    finder->roots = g_ptr_array_new_with_free_func(root_free);
    finder->companions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, root_free);
    pthread_mutex_init(&finder->lock, NULL);
    g_auto(GStrv) paths = g_strsplit(search_path ? search_path : "", ":", -1);
    for (char **path = paths; *path; path++) {
        Root *const root = root_open(**path ? *path : ".", error);
        if (!root)
            return NULL;
        g_ptr_array_add(finder->roots, root);
    }
    return g_steal_pointer(&finder);
}

void source_finder_free(SourceFinder *finder)
{
    if (!finder)
        return;
    g_ptr_array_unref(finder->roots);
    g_hash_table_unref(finder->companions);
    pthread_mutex_destroy(&finder->lock);
    g_free(finder);
}

/* Takes over `place`. As in Java, a line ends in LF, CR or both. */
static Source *source_new(char *place, const char *bytes, size_t size)
{
    Source *const source = g_new(Source, 1);
    *source = (Source){place, g_malloc(size + 1), g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    bool at_start = true;
    for (uint32_t i = 0; i < size; i++) {
        const char byte = bytes[i];
        if (at_start)
            g_array_append_val(source->lines, i);
        at_start = byte == '\n' || (byte == '\r' && (i + 1 == size || bytes[i + 1] != '\n'));
        source->text[i] = byte == '\n' || byte == '\r' ? '\0' : byte == '\t' ? ' ' : byte;
    }
    source->text[size] = '\0';
    return source;
}

void source_free(Source *source)
{
    g_free(source->place);
    g_free(source->text);
    g_array_unref(source->lines);
    g_free(source);
}

const char *source_line(const Source *source, uint32_t number)
{
    if (!source || number == 0 || number > source->lines->len)
        return NULL;
    const char *const line = source->text + g_array_index(source->lines, uint32_t, number - 1);
    return line + strspn(line, " ");
}

static Source *read_file(const char *directory, const char *name)
{
    g_autofree char *path = g_build_filename(directory, name, NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    GStatBuf status;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (uint64_t)status.st_size > SOURCE_BYTES_LIMIT ||
        !g_file_get_contents(path, &bytes, &size, NULL))
        return NULL;
    return source_new(g_steal_pointer(&path), bytes, size);
}

static Source *read_entry(Container *archive, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(g_str_equal(folder, ".") ? "" : folder, name, NULL);
    const Entry *const entry = container_find(archive, path);
    g_auto(EntryData) data = {0};
    if (!entry || entry->size > SOURCE_BYTES_LIMIT || !entry_read(entry, &data, NULL))
        return NULL;
    gsize size = 0;
    const char *const bytes = g_bytes_get_data(data.bytes, &size);
    return source_new(entry_source(entry), bytes, size);
}

static Source *root_read(const Root *root, const char *path)
{
    if (root->directory)
        return read_file(root->directory, path);
    Source *source = read_entry(root->archive, ".", path);
    for (guint i = 0; !source && i < root->modules->len; i++)
        source = read_entry(root->archive, root->modules->pdata[i], path);
    return source;
}

static Source *read_beside(const Entry *entry, const char *name)
{
    const ContainerKind kind = entry->container->kind;
    const char *const place = entry->container->path;
    g_autofree char *folder =
        g_path_get_dirname(kind == CONTAINER_FILE && place ? place : entry->name);
    if (kind == CONTAINER_FILE)
        return place ? read_file(folder, name) : NULL;
    return read_entry(entry->container, folder, name);
}

/* Only the JDK that a class came out of has the sources that fit its line numbers. */
static char *companion_path(const Container *container, const char *path)
{
    if (container->kind != CONTAINER_ZIP || g_str_has_suffix(path, "/rt.jar")) {
        g_autofree char *home = g_canonicalize_filename("../..", path);
        g_autoptr(Jdk) jdk = jdk_find(home, NULL);
        return jdk ? g_strdup(jdk->sources) : NULL;
    }
    const char *const ending = strrchr(path, '.');
    return ending ? g_strdup_printf("%.*s-sources.jar", (int)(ending - path), path) : NULL;
}

static const Root *companion(SourceFinder *finder, const Container *container)
{
    const ContainerKind kind = container->kind;
    if (!container->path || kind == CONTAINER_FILE || kind == CONTAINER_DIRECTORY)
        return NULL;
    char *const path = g_canonicalize_filename(container->path, NULL);
    pthread_mutex_lock(&finder->lock);
    void *root = NULL;
    if (g_hash_table_lookup_extended(finder->companions, path, NULL, &root)) {
        g_free(path);
    } else {
        g_autofree char *other = companion_path(container, path);
        root = other && g_file_test(other, G_FILE_TEST_IS_REGULAR) ? root_open(other, NULL) : NULL;
        g_hash_table_insert(finder->companions, path, root);
    }
    pthread_mutex_unlock(&finder->lock);
    return root;
}

/* The path comes from the class, so it must not be able to name any file that it likes. */
static bool stays_inside(const char *path)
{
    g_autofree char *fenced = g_strconcat("/", path, "/", NULL);
    return !strstr(fenced, "//") && !strstr(fenced, "/.");
}

Source *source_find(SourceFinder *finder, const Entry *entry, const char *path)
{
    if (!stays_inside(path))
        return NULL;
    g_autofree char *name = g_path_get_basename(path);
    Source *source = NULL;
    for (guint i = 0; !source && i < finder->roots->len; i++)
        source = root_read(finder->roots->pdata[i], path);
    if (!source)
        source = read_beside(entry, name);
    /* The sources of a war or a fat jar go with the outermost archive. */
    while (entry->container->parent)
        entry = entry->container->parent;
    const Root *const root = source ? NULL : companion(finder, entry->container);
    return root ? root_read(root, path) : source;
}

#include "input/source.h"

#include "input/entry.h"
#include "input/java/java_text.h"
#include "input/java/source_layouts.h"
#include "input/java_build.h"
#include "input/jdk.h"

#include <pthread.h>
#include <string.h>

/* A directory or an archive of sources. */
typedef struct {
    char *directory;
    Container *archive;
    GHashTable *names; /* a file's name -> the paths of those that have it; made on first need */
} Root;

struct SourceFinder {
    GPtrArray *roots; /* of the search path */
    pthread_mutex_t lock;
    GHashTable *known; /* the path of any other place that has been tried -> its Root, or NULL */
};

static void root_free(void *data)
{
    Root *const root = data;
    if (!root)
        return;
    g_free(root->directory);
    g_clear_pointer(&root->archive, container_free);
    g_clear_pointer(&root->names, g_hash_table_unref);
    g_free(root);
}

static Root *root_open(const char *path, GError **error)
{
    const bool is_directory = g_file_test(path, G_FILE_TEST_IS_DIR);
    Container *const archive = is_directory ? NULL : container_open(path, error);
    if (!is_directory && !archive)
        return NULL;
    Root *const root = g_new(Root, 1);
    *root = (Root){is_directory ? g_strdup(path) : NULL, archive};
    return root;
}

SourceFinder *source_finder_new(const char *search_path, GError **error)
{
    g_autoptr(SourceFinder) finder = g_new(SourceFinder, 1);
    finder->roots = g_ptr_array_new_with_free_func(root_free);
    finder->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, root_free);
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
    g_hash_table_unref(finder->known);
    pthread_mutex_destroy(&finder->lock);
    g_free(finder);
}

/* Takes over `place`. As in Java, a line ends in LF, CR or both. */
static Source *source_new(char *place, GBytes *utf8)
{
    enum { TAB_WIDTH = 4 };
    const Slice bytes = slice_of_bytes(utf8);
    GString *const text = g_string_sized_new(bytes.length);
    GArray *const lines = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t start = 0;
    for (uint32_t i = 0; i < bytes.length; i++) {
        const char byte = (char)bytes.data[i];
        if (text->len == start)
            g_array_append_val(lines, start);
        if (byte == '\t') {
            g_string_append_len(text, "    ", TAB_WIDTH - (gssize)(text->len - start) % TAB_WIDTH);
        } else if (byte == '\n' || byte == '\r') {
            i += byte == '\r' && i + 1 < bytes.length && bytes.data[i + 1] == '\n';
            start = (uint32_t)g_string_append_c(text, '\0')->len;
        } else {
            g_string_append_c(text, byte);
        }
    }
    Source *const source = g_new(Source, 1);
    *source = (Source){place, g_string_free(text, FALSE), lines};
    return source;
}

void source_free(Source *source)
{
    g_free(source->place);
    g_free(source->text);
    g_array_unref(source->lines);
    g_free(source);
}

const char *source_indented_line(const Source *source, uint32_t number)
{
    if (!source || number == 0 || number > source->lines->len)
        return NULL;
    return source->text + g_array_index(source->lines, uint32_t, number - 1);
}

const char *source_line(const Source *source, uint32_t number)
{
    const char *const line = source_indented_line(source, number);
    return line ? line + strspn(line, " ") : NULL;
}

static Source *read_file(const char *directory, const char *name)
{
    g_autofree char *path = g_build_filename(directory, name, NULL);
    g_autoptr(GBytes) text = java_text_read(path, NULL);
    return text ? source_new(g_steal_pointer(&path), text) : NULL;
}

static Source *read_entry(Container *archive, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(g_str_equal(folder, ".") ? "" : folder, name, NULL);
    const Entry *const entry = container_find(archive, path);
    g_auto(EntryData) data = {0};
    if (!entry || entry->size > SOURCE_BYTES_LIMIT || !entry_read(entry, &data, NULL))
        return NULL;
    g_autoptr(GBytes) text = java_text_decode(slice_of_bytes(data.bytes));
    return source_new(entry_source(entry), text);
}

static Source *root_read(const Root *root, const char *path)
{
    return root->directory ? read_file(root->directory, path)
                           : read_entry(root->archive, ".", path);
}

static bool is_in_package(const Source *source, Slice package)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 1; i <= source->lines->len; i++)
        g_string_append_c(g_string_append(text, source_line(source, i)), '\n');
    g_autofree char *declared = java_text_package(slice_of_string(text));
    return slice_is(package, declared);
}

/* Under a module's folder, as in src.zip; or anywhere, as Kotlin and Scala allow. */
static Source *root_search(SourceFinder *finder, Root *root, const char *path)
{
    const Slice name = slice_tail(slice_of(path), '/');
    pthread_mutex_lock(&finder->lock);
    if (!root->names)
        root->names = root->archive ? source_names_in_archive(root->archive)
                                    : source_names_in_folder(root->directory);
    pthread_mutex_unlock(&finder->lock);
    const GPtrArray *const paths = g_hash_table_lookup(root->names, name.data);
    for (guint i = 0; paths && i < paths->len; i++) {
        g_autoptr(Source) source = root_read(root, paths->pdata[i]);
        if (source && is_in_package(source, slice_of_chars(path, strlen(path) - name.length)))
            return g_steal_pointer(&source);
    }
    return NULL;
}

static Source *read_among(SourceFinder *finder, const GPtrArray *roots, const char *path)
{
    Source *source = NULL;
    for (guint i = 0; !source && i < roots->len; i++)
        source = root_read(roots->pdata[i], path);
    for (guint i = 0; !source && i < roots->len; i++)
        source = root_search(finder, roots->pdata[i], path);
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

/* The finder's root at a path, or NULL if there is nothing to open. */
static Root *known_root(SourceFinder *finder, const char *path)
{
    LOCK_SCOPE(&finder->lock);
    void *root = NULL;
    if (!g_hash_table_lookup_extended(finder->known, path, NULL, &root)) {
        const bool is_there = g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
        root = is_there ? root_open(path, NULL) : NULL;
        g_hash_table_insert(finder->known, g_strdup(path), root);
    }
    return root;
}

/* The archive of sources that goes with a container, then the folders of its project. */
static GPtrArray *roots_around(SourceFinder *finder, const Entry *entry, const char *path)
{
    const Container *const container = entry->container;
    GPtrArray *const roots = g_ptr_array_new();
    const ContainerKind kind = container->kind;
    if (!container->path)
        return roots;
    g_autofree char *file =
        kind == CONTAINER_DIRECTORY ? entry_source(entry) : g_strdup(container->path);
    g_autofree char *place = g_canonicalize_filename(file, NULL);
    g_autoptr(GPtrArray) places = source_layout_folders(place, path);
    char *const companion = kind == CONTAINER_FILE || kind == CONTAINER_DIRECTORY
                                ? NULL
                                : companion_path(container, place);
    if (companion)
        g_ptr_array_insert(places, 0, companion);
    for (guint i = 0; i < places->len; i++) {
        Root *const root = known_root(finder, places->pdata[i]);
        if (root)
            g_ptr_array_add(roots, root);
    }
    return roots;
}

/* As it was when it was compiled, whatever has been saved since. */
static Source *read_carried(const Container *container, const char *path)
{
    if (container->source_text)
        return source_new(g_strdup(path), container->source_text);
    const Compilation *const compilation =
        container->build ? java_build_compilation(container->build) : NULL;
    for (guint i = 0; compilation && i < compilation->sources->len; i++) {
        const JavacSource *const source = compilation->sources->pdata[i];
        if (g_str_equal(source->name, path))
            return source_new(g_strdup(source->path), source->text);
    }
    return NULL;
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
    Source *source = read_carried(entry->container, path);
    if (!source)
        source = read_among(finder, finder->roots, path);
    if (!source)
        source = read_beside(entry, name);
    if (source)
        return source;
    /* The sources of a war or a fat jar go with the outermost archive. */
    while (entry->container->parent &&
           entry->container->parent->container->kind != CONTAINER_DIRECTORY)
        entry = entry->container->parent;
    g_autoptr(GPtrArray) roots = roots_around(finder, entry, path);
    return read_among(finder, roots, path);
}

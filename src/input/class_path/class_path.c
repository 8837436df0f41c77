#include "input/class_path/class_path.h"

#include "base/error.h"
#include "input/class_path/place.h"
#include "input/entry.h"
#include "input/sniff.h"

#include <string.h>

enum { TEXT_CHUNK_BYTES = 256 };

ClassPathBuilder *class_path_new(unsigned release, unsigned threads)
{
    ClassPathBuilder *builder = g_new(ClassPathBuilder, 1);
    *builder = (ClassPathBuilder){
        .path = {g_array_new(FALSE, FALSE, sizeof(ClassPathItem)),
                 g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)},
        .owned = g_ptr_array_new_with_free_func((GDestroyNotify)container_free),
        .known = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL),
        .inputs = g_hash_table_new(NULL, NULL),
        .placed = g_hash_table_new(NULL, NULL),
        .nested = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .followed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .texts = g_string_chunk_new(TEXT_CHUNK_BYTES),
        .release = release,
        .threads = threads,
    };
    return builder;
}

void class_path_free(ClassPathBuilder *builder)
{
    if (!builder)
        return;
    g_array_unref(builder->path.items);
    g_ptr_array_unref(builder->path.warnings);
    g_ptr_array_unref(builder->path.unopened);
    g_ptr_array_unref(builder->owned);
    g_hash_table_unref(builder->known);
    g_hash_table_unref(builder->inputs);
    g_hash_table_unref(builder->placed);
    g_hash_table_unref(builder->nested);
    g_hash_table_unref(builder->followed);
    g_string_chunk_free(builder->texts);
    g_free(builder);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The paths of the files that have either ending, or NULL if the folder cannot be listed. A JVM
 * leaves the order open; sorting makes results repeatable. */
static GPtrArray *list_files(const char *prefix, const char *ending, const char *other_ending)
{
    g_autoptr(GDir) directory = g_dir_open(*prefix ? prefix : ".", 0, NULL);
    if (!directory)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = g_dir_read_name(directory); name; name = g_dir_read_name(directory))
        if (g_str_has_suffix(name, ending) || g_str_has_suffix(name, other_ending))
            g_ptr_array_add(paths, g_strconcat(prefix, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

static void add_jars_in(GPtrArray *elements, const char *wildcard)
{
    g_autofree char *prefix = g_strndup(wildcard, strlen(wildcard) - 1);
    GPtrArray *jars = list_files(prefix, ".jar", ".JAR");
    if (jars)
        g_ptr_array_extend_and_steal(elements, jars);
    else
        g_ptr_array_add(elements, g_steal_pointer(&prefix));
}

/* The "!/" at which an element leads into an archive; NULL if it is a plain path. */
static const char *find_mark(const char *element)
{
    if (g_file_test(element, G_FILE_TEST_EXISTS))
        return NULL;
    for (const char *mark = strstr(element, "!/"); mark; mark = strstr(mark + 1, "!/")) {
        g_autofree char *outer = g_strndup(element, (size_t)(mark - element));
        if (g_file_test(outer, G_FILE_TEST_EXISTS))
            return mark;
    }
    return NULL;
}

static bool is_wildcard(const char *element)
{
    return strcmp(element, "*") == 0 || g_str_has_suffix(element, "/*");
}

static void expand(GPtrArray *elements, const char *part)
{
    if (is_wildcard(part) && !find_mark(part))
        add_jars_in(elements, part);
    else
        g_ptr_array_add(elements, g_strdup(*part ? part : "."));
}

GPtrArray *class_path_split(const char *text)
{
    GPtrArray *elements = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) parts = g_strsplit(text, G_SEARCHPATH_SEPARATOR_S, -1);
    for (char **part = parts; *part; part++)
        expand(elements, *part);
    return elements;
}

GPtrArray *inputs_expand(const char *typed, GError **error)
{
    const char *const glob = (const char *)slice_tail(slice_of(typed), '/').data;
    const bool is_all = is_wildcard(typed);
    const bool is_some = strchr(glob, '*') && sniff_name(glob) != ENTRY_RESOURCE;
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    if ((!is_all && !is_some) || find_mark(typed) || g_file_test(typed, G_FILE_TEST_EXISTS)) {
        g_ptr_array_add(found, g_strdup(typed));
        return g_steal_pointer(&found);
    }
    g_autofree char *folder = g_strndup(typed, (size_t)(glob - typed));
    g_autoptr(GPtrArray) files = list_files(folder, is_all ? ".jar" : "", ".JAR");
    if (!files) {
        fail_errno(error);
        g_prefix_error(error, "%s: ", typed);
        return NULL;
    }
    for (unsigned i = 0; i < files->len; i++) {
        if (g_pattern_match_simple(glob, (char *)files->pdata[i] + strlen(folder)))
            g_ptr_array_add(found, g_steal_pointer(&files->pdata[i]));
    }
    if (found->len > 0)
        return g_steal_pointer(&found);
    fail(error, FAIL_NOT_FOUND, "%s: %s", typed,
         is_all ? "no jar in that folder" : "no file matches");
    return NULL;
}

/* All are known before any is placed, so that an input counts as one when an earlier input's
 * manifest names it. */
void class_path_add_inputs(ClassPathBuilder *builder, const Input *inputs, size_t count,
                           const Container *jdk)
{
    const Way way = {.opens_classes = true, .opens_jars = true};
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        if (!inputs[i].entry || inputs[i].container->kind == CONTAINER_FILE) {
            class_place_know_input(builder, inputs[i].container);
            g_ptr_array_add(found, inputs[i].container);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (inputs[i].entry && inputs[i].container != jdk) {
            class_place_remember(builder, inputs[i].container);
            g_ptr_array_add(found, inputs[i].container);
        }
    }
    for (unsigned i = 0; i < found->len; i++)
        class_place(builder, found->pdata[i], way);
}

static void add_inside(ClassPathBuilder *builder, Container *container, const char *path);

static void add_nested(ClassPathBuilder *builder, const Entry *entry, const char *path)
{
    g_autoptr(GError) error = NULL;
    Container *const nested = container_open_nested(entry, &error);
    if (!nested)
        class_place_warn(builder, "%s", error->message);
    else if (path)
        add_inside(builder, nested, path);
    else
        class_place(builder, nested, (Way){0});
}

/* In the archive's own order, as launchers take them. False if there is none. */
static bool add_nested_jars(ClassPathBuilder *builder, const Container *container,
                            const char *wildcard)
{
    const size_t length = strlen(wildcard) - 1;
    bool found = false;
    for (size_t i = 0; i < container->count; i++) {
        const Entry *const entry = &container->entries[i];
        if (strncmp(entry->name, wildcard, length) == 0 && !strchr(entry->name + length, '/') &&
            (g_str_has_suffix(entry->name, ".jar") || g_str_has_suffix(entry->name, ".JAR"))) {
            add_nested(builder, entry, NULL);
            found = true;
        }
    }
    return found;
}

/* Whether some class's path starts at this folder. */
static bool is_class_root(const Container *container, const char *folder)
{
    const size_t length = strlen(folder) - g_str_has_suffix(folder, "/");
    for (size_t i = 0; i < container->count; i++) {
        const char *const name = container->entries[i].name;
        EntryPath path;
        if (strncmp(name, folder, length) == 0 && entry_path(&container->entries[i], &path) &&
            path.release == 0 && (size_t)((const char *)path.name.data - name) == length + 1)
            return true;
    }
    return false;
}

static void add_inside(ClassPathBuilder *builder, Container *container, const char *path)
{
    const char *const mark = strstr(path, "!/");
    g_autofree char *first = mark ? g_strndup(path, (size_t)(mark - path)) : g_strdup(path);
    const Entry *const entry = *path ? container_find(container, first) : NULL;
    if (entry)
        add_nested(builder, entry, mark ? mark + 2 : NULL);
    else if (!*path || is_class_root(container, path))
        class_place(builder, container, (Way){.opens_classes = true, .opens_jars = !*path});
    else if (!is_wildcard(path) || !add_nested_jars(builder, container, path))
        class_place_warn(builder, "%s: %s names no jar in it, and not its folder of classes",
                         container->source, path);
}

static bool holds_only_jars(const Container *directory)
{
    bool has_jar = false;
    for (size_t i = 0; i < directory->count; i++) {
        const Entry *entry = &directory->entries[i];
        if (entry_guess_kind(entry) == ENTRY_CLASS)
            return false;
        has_jar |= g_str_has_suffix(entry->name, ".jar") && !strchr(entry->name, '/');
    }
    return has_jar;
}

static void add_element(ClassPathBuilder *builder, const char *element, uint32_t wildcard)
{
    const char *const mark = find_mark(element);
    g_autofree char *path = mark ? g_strndup(element, (size_t)(mark - element)) : g_strdup(element);
    const unsigned opened = builder->owned->len;
    Container *const container = class_place_open(builder, path);
    if (!container)
        return;
    if (mark) {
        add_inside(builder, container, mark + 2);
        return;
    }
    if (builder->owned->len > opened && container->kind == CONTAINER_DIRECTORY &&
        holds_only_jars(container)) {
        g_autofree char *meant = g_build_filename(path, "*", NULL);
        class_place_warn(builder,
                         "%s: as for java, a directory's jars count only if it is written '%s'",
                         path, meant);
    }
    class_place(builder, container, (Way){.wildcard = wildcard});
}

void class_path_add_library(ClassPathBuilder *builder, const char *path)
{
    add_element(builder, path, 0);
}

void class_path_add_libraries(ClassPathBuilder *builder, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, G_SEARCHPATH_SEPARATOR_S, -1);
    for (char **part = parts; *part; part++) {
        g_autoptr(GPtrArray) elements = g_ptr_array_new_with_free_func(g_free);
        expand(elements, *part);
        const uint32_t wildcard = elements->len > 1 ? ++builder->wildcards : 0;
        for (unsigned i = 0; i < elements->len; i++)
            add_element(builder, elements->pdata[i], wildcard);
    }
}

char *class_path_libraries(const ClassPath *path)
{
    GString *const text = g_string_new(NULL);
    for (unsigned i = 0; i < path->items->len; i++) {
        const ClassPathItem *const item = &g_array_index(path->items, ClassPathItem, i);
        if (!item->is_input && !item->in_jdk && !obstacle_hides(item->obstacle))
            g_string_append_printf(text, "%s%s%s", text->len > 0 ? G_SEARCHPATH_SEPARATOR_S : "",
                                   item->container->source, item->opens_classes ? "!/" : "");
    }
    return g_string_free(text, FALSE);
}

void class_path_add_neighbours(ClassPathBuilder *builder, const Container *lone)
{
    /* Each one keeps a file open. */
    const unsigned most = 100;
    const char *path = lone->kind == CONTAINER_FILE ? lone->path : NULL;
    if (!path)
        return;
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const size_t outer = (size_t)(name - path) + strcspn(name, "$.");
    g_autofree char *folder = g_strndup(path, (size_t)(name - path));
    g_autoptr(GPtrArray) files = list_files(folder, ".class", ".CLASS");
    for (unsigned i = 0, added = 0; files && i < files->len && added < most; i++) {
        const char *file = files->pdata[i];
        const bool is_kin = strncmp(file, path, outer) == 0 && strchr("$.", file[outer]);
        if ((!is_kin && files->len > most) || !g_file_test(file, G_FILE_TEST_IS_REGULAR))
            continue;
        Container *const neighbour = class_place_open(builder, file);
        if (neighbour && neighbour != lone) {
            class_place(builder, neighbour, (Way){.opens_classes = true});
            added++;
        }
    }
}

void class_path_add_runtime(ClassPathBuilder *builder, const Container *jdk)
{
    static const char *const names[] = {"jsse.jar", "jce.jar", "charsets.jar", "jfr.jar", "ext/*"};
    if (jdk->kind != CONTAINER_ZIP)
        return;
    g_autofree char *directory = g_path_get_dirname(jdk->path);
    g_autoptr(GPtrArray) jars = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(directory, names[i], NULL);
        if (g_str_has_suffix(path, "*"))
            add_jars_in(jars, path);
        else if (g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(jars, g_steal_pointer(&path));
    }
    GArray *items = builder->path.items;
    unsigned first = items->len;
    for (unsigned i = 0; i < jars->len; i++)
        class_path_add_library(builder, jars->pdata[i]);
    for (unsigned i = first; i < items->len; i++)
        g_array_index(items, ClassPathItem, i).in_jdk = true;
}

#include "input/class_path.h"

#include "input/entry.h"

#include <stdlib.h>
#include <string.h>

ClassPathBuilder *class_path_new(void)
{
    ClassPathBuilder *builder = g_new(ClassPathBuilder, 1);
    *builder = (ClassPathBuilder){
        .path = {g_array_new(FALSE, FALSE, sizeof(ClassPathItem)),
                 g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)},
        .owned = g_ptr_array_new_with_free_func((GDestroyNotify)container_free),
        .known = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL),
        .inputs = g_hash_table_new(NULL, NULL),
        .placed = g_hash_table_new(NULL, NULL),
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

GPtrArray *class_path_split(const char *text)
{
    GPtrArray *elements = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) parts = g_strsplit(text, G_SEARCHPATH_SEPARATOR_S, -1);
    for (char **part = parts; *part; part++) {
        if (strcmp(*part, "*") == 0 || g_str_has_suffix(*part, "/*"))
            add_jars_in(elements, *part);
        else
            g_ptr_array_add(elements, g_strdup(**part ? *part : "."));
    }
    return elements;
}

static void warn(ClassPathBuilder *builder, const GError *error)
{
    g_ptr_array_add(builder->path.warnings, g_strdup(error->message));
}

static void remember(ClassPathBuilder *builder, Container *container)
{
    const char *path = container->path;
    char *real = path ? realpath(path, NULL) : NULL;
    if (real && !g_hash_table_contains(builder->known, real))
        g_hash_table_insert(builder->known, real, container);
    else
        free(real);
}

static bool is_packed_library(const Entry *entry)
{
    return g_str_has_prefix(entry->name, "BOOT-INF/lib/") ||
           g_str_has_prefix(entry->name, "WEB-INF/lib/");
}

/* Lists a container and the archives in it: for an input all of them, as a scan finds them. */
static void gather(ClassPathBuilder *builder, Container *container, bool is_input, GPtrArray *found)
{
    g_ptr_array_add(found, container);
    remember(builder, container);
    if (is_input)
        g_hash_table_add(builder->inputs, container);
    for (size_t i = 0; i < container->count; i++) {
        const Entry *entry = &container->entries[i];
        if (!(is_input || is_packed_library(entry)) || entry_guess_kind(entry) == ENTRY_CLASS ||
            entry_kind(entry) != ENTRY_ARCHIVE)
            continue;
        g_autoptr(GError) error = NULL;
        Container *nested = container_open_nested(entry, &error);
        if (nested)
            gather(builder, nested, is_input, found);
        else if (is_input)
            g_ptr_array_add(builder->path.unopened, g_strdup(error->message));
        else
            warn(builder, error);
    }
}

static const Container *add_library(ClassPathBuilder *builder, const char *path);

/* Class-Path holds URLs relative to the jar. A JVM passes over those that lead nowhere. */
static void follow_manifest(ClassPathBuilder *builder, Container *container)
{
    const char *path = container->kind == CONTAINER_ZIP ? container->path : NULL;
    const char *value = path ? container_manifest(container, "Class-Path") : NULL;
    g_autofree char *real = value ? realpath(path, NULL) : NULL;
    if (!real)
        return;
    g_autofree char *folder = g_path_get_dirname(real);
    g_auto(GStrv) urls = g_strsplit_set(value, " \t", -1);
    for (char **url = urls; *url; url++) {
        size_t scheme = g_str_has_prefix(*url, "file:") ? strlen("file:") : 0;
        g_autofree char *relative = g_uri_unescape_string(*url + scheme, NULL);
        if (!relative || !*relative)
            continue;
        g_autofree char *target = g_canonicalize_filename(relative, folder);
        bool is_folder = g_str_has_suffix(relative, "/") || strcmp(relative, ".") == 0;
        if (g_file_test(target, is_folder ? G_FILE_TEST_IS_DIR : G_FILE_TEST_IS_REGULAR))
            add_library(builder, target);
    }
}

static void place(ClassPathBuilder *builder, Container *container)
{
    if (!g_hash_table_add(builder->placed, container))
        return;
    ClassPathItem item = {container, g_hash_table_contains(builder->inputs, container)};
    g_array_append_val(builder->path.items, item);
    follow_manifest(builder, container);
}

static void place_all(ClassPathBuilder *builder, const GPtrArray *containers)
{
    for (unsigned i = 0; i < containers->len; i++)
        place(builder, containers->pdata[i]);
}

/* All are gathered before any is placed, so that an input is known as one when an earlier input's
 * manifest names it. */
void class_path_add_inputs(ClassPathBuilder *builder, const Input *inputs, size_t count,
                           const Container *jdk)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        if (!inputs[i].entry || inputs[i].container->kind == CONTAINER_FILE)
            gather(builder, inputs[i].container, true, found);
    for (size_t i = 0; i < count; i++)
        if (inputs[i].entry && inputs[i].container != jdk)
            gather(builder, inputs[i].container, false, found);
    place_all(builder, found);
}

/* Gives the container if it is a new one. */
static const Container *add_library(ClassPathBuilder *builder, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    Container *container = real ? g_hash_table_lookup(builder->known, real) : NULL;
    if (container) {
        place(builder, container);
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    container = container_open(strcmp(path, "-") == 0 ? "./-" : path, &error);
    if (!container) {
        warn(builder, error);
        return NULL;
    }
    g_ptr_array_add(builder->owned, container);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    gather(builder, container, false, found);
    place_all(builder, found);
    return container;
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

void class_path_add_library(ClassPathBuilder *builder, const char *path)
{
    const Container *container = add_library(builder, path);
    if (!container || container->kind != CONTAINER_DIRECTORY || !holds_only_jars(container))
        return;
    g_autofree char *wildcard = g_build_filename(path, "*", NULL);
    g_ptr_array_add(
        builder->path.warnings,
        g_strdup_printf("%s: as for java, a directory's jars count only if it is written '%s'",
                        path, wildcard));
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
        if ((is_kin || files->len <= most) && g_file_test(file, G_FILE_TEST_IS_REGULAR))
            added += add_library(builder, file) != NULL;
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

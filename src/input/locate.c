/* What an input as typed means: a path, a path into archives, or the name of a class. */
#include "base/error.h"
#include "base/suggest.h"
#include "input/class_name.h"
#include "input/entry.h"
#include "input/inputs_private.h"
#include "input/sniff.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static const Entry *find_typed(Inputs *inputs, Container *container, const char *typed)
{
    g_autofree char *name = class_name_normalize(typed);
    unsigned release = container_is_multi_release(container) ? inputs_release(inputs) : 0;
    const Entry *entry = container_find_class(container, name, release);
    while (!entry && class_name_next_reading(name))
        entry = container_find_class(container, name, release);
    return entry;
}

static void offer_classes(NameHints *hints, const Container *container)
{
    for (size_t i = 0; i < container->count; i++) {
        EntryPath path;
        if (entry_path(&container->entries[i], &path))
            name_hints_offer(hints, path.name);
    }
}

const Entry *locate_entry(Inputs *inputs, Container *container, const char *path, GError **error)
{
    const Entry *entry = container_find(container, path);
    /* A name may itself hold "!/", so each place is tried. */
    for (const char *mark = strstr(path, "!/"); mark && !entry; mark = strstr(mark + 1, "!/")) {
        g_autofree char *outer = g_strndup(path, (size_t)(mark - path));
        const Entry *archive = container_find(container, outer);
        if (archive && !mark[2])
            return archive;
        if (archive) {
            Container *nested = container_open_nested(archive, error);
            return nested ? locate_entry(inputs, nested, mark + 2, error) : NULL;
        }
    }
    if (!entry)
        entry = find_typed(inputs, container, path);
    if (!entry && error) {
        g_autofree char *name = class_name_normalize(path);
        NameHints *hints = name_hints_new(name);
        offer_classes(hints, container);
        g_autofree char *hint = name_hints_finish(hints);
        fail(error, FAIL_NOT_FOUND, "%s: no entry or class %s%s", container->source, path, hint);
    }
    return entry;
}

bool locate_in_container(Inputs *inputs, Container *container, const char *path, Input *input,
                         GError **error)
{
    if (!container)
        return false;
    g_ptr_array_add(inputs->owned, container);
    input->container = container;
    if (container->kind == CONTAINER_FILE)
        input->entry = container->entries;
    if (!*path)
        return true;
    const Entry *entry = locate_entry(inputs, container, path, error);
    if (!entry)
        return false;
    bool is_archive = entry_kind(entry) == ENTRY_ARCHIVE;
    input->entry = is_archive ? NULL : entry;
    input->container = is_archive ? container_open_nested(entry, error) : entry->container;
    return input->container != NULL;
}

static bool open_path(Inputs *inputs, const char *path, Input *input, GError **error)
{
    return locate_in_container(inputs, container_open(path, error), "", input, error);
}

/* A directory is probed, not listed: "." may be somebody's home. */
static char *probe_directory(const char *directory, const char *typed)
{
    g_autofree char *name = class_name_normalize(typed);
    do {
        g_autofree char *file = g_strconcat(name, ".class", NULL);
        char *path = g_build_filename(directory, file, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return path;
        g_free(path);
    } while (class_name_next_reading(name));
    return NULL;
}

static const ClassPath *library_at(Inputs *inputs, const char *element)
{
    ClassPathBuilder *builder = g_hash_table_lookup(inputs->lookups, element);
    if (!builder) {
        builder = class_path_new(inputs->release, inputs->threads);
        class_path_add_library(builder, element);
        g_hash_table_insert(inputs->lookups, g_strdup(element), builder);
    }
    return &builder->path;
}

/* Searches one element of the class path with the libraries that it brings along. */
static bool find_in_library(Inputs *inputs, const char *element, Input *input)
{
    const GArray *items = library_at(inputs, element)->items;
    for (unsigned i = 0; i < items->len && !input->entry; i++) {
        input->container = g_array_index(items, ClassPathItem, i).container;
        input->entry = find_typed(inputs, input->container, input->typed);
    }
    return input->entry != NULL;
}

static bool fail_lookup(Inputs *inputs, const GPtrArray *elements, const char *typed,
                        const GError *no_jdk, GError **error)
{
    g_autofree char *name = class_name_normalize(typed);
    NameHints *hints = name_hints_new(name);
    const char *obstacle = no_jdk ? no_jdk->message : NULL;
    for (unsigned i = 0; inputs->class_path_text && i < elements->len; i++) {
        const ClassPath *path = library_at(inputs, elements->pdata[i]);
        for (unsigned j = 0; j < path->items->len; j++)
            offer_classes(hints, g_array_index(path->items, ClassPathItem, j).container);
        if (!obstacle && path->warnings->len > 0)
            obstacle = path->warnings->pdata[0];
    }
    if (!no_jdk)
        offer_classes(hints, inputs->jdk_classes);
    g_autofree char *hint = name_hints_finish(hints);
    g_autofree char *aside = obstacle ? g_strdup_printf(" (%s)", obstacle) : g_strdup("");
    return fail(error, FAIL_NOT_FOUND,
                "%s: no such file, and no such class on the class path%s%s%s", typed,
                no_jdk ? "" : " or in the JDK", aside, hint);
}

static bool look_up_class(Inputs *inputs, Input *input, GError **error)
{
    g_autoptr(GPtrArray) elements =
        class_path_split(inputs->class_path_text ? inputs->class_path_text : ".");
    for (unsigned i = 0; i < elements->len; i++) {
        const char *element = elements->pdata[i];
        if (g_file_test(element, G_FILE_TEST_IS_DIR)) {
            g_autofree char *path = probe_directory(element, input->typed);
            if (path)
                return open_path(inputs, path, input, error);
            continue;
        }
        if (find_in_library(inputs, element, input))
            return true;
    }
    g_autoptr(GError) no_jdk = NULL;
    input->container = inputs_jdk_classes(inputs, &no_jdk);
    if (input->container)
        input->entry = find_typed(inputs, input->container, input->typed);
    return input->entry || fail_lookup(inputs, elements, input->typed, no_jdk, error);
}

/* app.jar is a file, but org.apache.tools.ant.taskdefs.Jar is a class. */
static bool may_be_class_name(const char *typed)
{
    const char *ending = strrchr(typed, '.');
    return *typed && !strchr("./~", *typed) && !g_str_has_suffix(typed, "/") &&
           !g_str_has_suffix(typed, ".java") &&
           (sniff_name(typed) != ENTRY_ARCHIVE || g_ascii_isupper(ending[1]));
}

bool locate_input(Inputs *inputs, Input *input, GError **error)
{
    const char *typed = input->typed;
    struct stat status;
    if (strcmp(typed, "-") == 0 || lstat(typed, &status) == 0 || errno == EACCES)
        return open_path(inputs, typed, input, error);
    const char *first_mark = strstr(typed, "!/");
    for (const char *mark = first_mark; mark; mark = strstr(mark + 1, "!/")) {
        g_autofree char *outer = g_strndup(typed, (size_t)(mark - typed));
        if (strcmp(outer, "-") == 0 || g_file_test(outer, G_FILE_TEST_EXISTS))
            return locate_in_container(inputs, container_open(outer, error), mark + 2, input,
                                       error);
    }
    if (first_mark) {
        g_autofree char *missing = g_strndup(typed, (size_t)(first_mark - typed));
        return open_path(inputs, missing, input, error);
    }
    if (may_be_class_name(typed))
        return look_up_class(inputs, input, error);
    return open_path(inputs, typed, input, error);
}

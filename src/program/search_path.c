#include "program/search_path.h"

#include "base/bisect.h"
#include "classfile/names.h"
#include "input/entry.h"
#include "input/open_class.h"

#include <stdlib.h>

typedef struct {
    Container *container;
    char *lone_name;        /* of a lone class, which goes by its content and not by its path */
    GHashTable *file_names; /* of an input directory, made on first use: name -> entries */
    gsize has_file_names;
} Root;

static const Entry *find_in(const SearchPath *path, Root *root, const char *name);

static char *read_class_name(const Entry *entry)
{
    g_auto(OpenClass) open = {0};
    const Slice name = open_class(entry, &open) ? class_name(open.cls) : (Slice){NULL, 0};
    return slice_dup(name);
}

static void add_root(SearchPath *path, Container *container)
{
    Root root = {.container = container};
    if (container->kind == CONTAINER_FILE)
        root.lone_name = read_class_name(container->entries);
    g_array_append_val(path->roots, root);
}

static bool is_same_file(const Container *a, const Container *b)
{
    if (a->kind != b->kind || !a->path || !b->path)
        return false;
    char *const first = realpath(a->path, NULL);
    char *const second = realpath(b->path, NULL);
    const bool same = first && g_strcmp0(first, second) == 0;
    free(first);
    free(second);
    return same;
}

/* Fewer archives than this are asked one by one, which spares a pass over their entries. */
enum { MANY_ROOTS = 8 };

/* Its package. So many jars have a module-info that it is listed apart from the unnamed package. */
static Slice listed_under(Slice name)
{
    return slice_is(name, "module-info") ? name : (Slice){name.data, name_package(name).length};
}

static void list_packages(SearchPath *path, const Container *container, uint32_t number)
{
    Slice last = {NULL, 0};
    for (size_t i = 0; i < container->count; i++) {
        const Slice name = entry_class_name(&container->entries[i]);
        if (!name.data)
            continue;
        const Slice package = listed_under(name);
        if (last.data && slice_equal(package, last))
            continue;
        last = package;
        GArray *numbers = g_hash_table_lookup(path->packages, &package);
        if (!numbers) {
            numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
            g_hash_table_insert(path->packages, g_memdup2(&package, sizeof package), numbers);
        }
        if (numbers->len == 0 || g_array_index(numbers, uint32_t, numbers->len - 1) != number)
            g_array_append_val(numbers, number);
    }
}

static void list_roots(SearchPath *path)
{
    path->packages = slice_table_new(g_free, (GDestroyNotify)g_array_unref);
    path->unlisted = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < path->roots->len; i++) {
        const Container *const container = g_array_index(path->roots, Root, i).container;
        if (container->kind == CONTAINER_ZIP && path->roots->len >= MANY_ROOTS)
            list_packages(path, container, i);
        else
            g_array_append_val(path->unlisted, i);
    }
}

/* The JDK's own container, then the other jars of one before Java 9. */
static void insert_jdk(SearchPath *path, const GArray *items, uint32_t at)
{
    path->jdk_start = at;
    g_array_insert_vals(path->roots, at++, &(Root){.container = path->jdk}, 1);
    for (uint32_t i = 0; i < items->len; i++) {
        const ClassPathItem *const item = &g_array_index(items, ClassPathItem, i);
        if (item->in_jdk)
            g_array_insert_vals(path->roots, at++, &(Root){.container = item->container}, 1);
    }
    path->jdk_end = at;
}

SearchPath *search_path_new(Inputs *inputs, LoadOrder order, LoadFilter filter)
{
    SearchPath *const path = g_new0(SearchPath, 1);
    g_autoptr(GError) error = NULL;
    path->roots = g_array_new(FALSE, FALSE, sizeof(Root));
    path->filter = filter;
    path->items = g_hash_table_new(NULL, NULL);
    path->defers_hidden = order != LOAD_INPUTS_FIRST;
    path->inputs = g_hash_table_new(NULL, NULL);
    path->runtime = g_hash_table_new(NULL, NULL);
    path->jdk = inputs_jdk_classes(inputs, &error);
    path->jdk_problem = error ? g_strdup(error->message) : NULL;
    path->release = inputs_release(inputs);
    path->api = order == LOAD_AS_RELEASE ? inputs_release_api(inputs) : NULL;
    for (size_t i = 0; i < inputs_count(inputs); i++) {
        const Input *const input = inputs_get(inputs, i);
        if (input->entry)
            g_hash_table_add(path->inputs, (void *)input->entry);
    }

    const GArray *const items = inputs_class_path(inputs)->items;
    for (uint32_t i = 0; i < items->len; i++) {
        const ClassPathItem *const item = &g_array_index(items, ClassPathItem, i);
        path->entry_count += item->container->count;
        if (item->is_input)
            g_hash_table_add(path->inputs, item->container);
        /* The JDK may itself be an input; its classes are then not their own duplicates. */
        if (path->jdk && is_same_file(item->container, path->jdk)) {
            path->jdk = item->container;
        } else if (item->in_jdk) {
            g_hash_table_add(path->runtime, item->container);
        } else {
            g_hash_table_insert(path->items, item->container, (void *)item);
            add_root(path, item->container);
        }
    }
    const bool jdk_is_input = g_hash_table_contains(path->inputs, path->jdk);
    path->is_platform = jdk_is_input;
    for (uint32_t i = 0; order == LOAD_AS_RUN && i < path->roots->len && !path->is_platform; i++) {
        Root *const root = &g_array_index(path->roots, Root, i);
        const ClassPathItem *const item = g_hash_table_lookup(path->items, root->container);
        path->is_platform = item->is_input && !obstacle_hides(item->obstacle) &&
                            find_in(path, root, "java/lang/Object");
    }
    if (path->jdk) {
        const bool last = !jdk_is_input && (order == LOAD_INPUTS_FIRST || path->is_platform);
        insert_jdk(path, items, last ? path->roots->len : 0);
    }
    list_roots(path);
    return path;
}

void search_path_free(SearchPath *path)
{
    for (uint32_t i = 0; i < path->roots->len; i++) {
        Root *const root = &g_array_index(path->roots, Root, i);
        g_free(root->lone_name);
        g_clear_pointer(&root->file_names, g_hash_table_unref);
    }
    g_array_unref(path->roots);
    g_hash_table_unref(path->inputs);
    g_hash_table_unref(path->runtime);
    g_hash_table_unref(path->items);
    g_hash_table_unref(path->packages);
    g_array_unref(path->unlisted);
    g_free(path->jdk_problem);
    g_free(path);
}

static GHashTable *index_file_names(const Container *container)
{
    GHashTable *const table = slice_lists_new();
    for (size_t i = 0; i < container->count; i++) {
        const Entry *const entry = &container->entries[i];
        EntryPath path;
        if (entry_path(entry, &path) && path.release == 0)
            slice_lists_add(table, slice_tail(path.name, '/'), entry);
    }
    return table;
}

/* Whether one of two paths ends with the whole of the other. */
static bool paths_overlap(Slice a, Slice b)
{
    if (!a.data || !b.data)
        return false;
    if (a.length < b.length)
        return paths_overlap(b, a);
    const uint32_t extra = a.length - b.length;
    return slice_equal(slice_after(a, extra), b) && (extra == 0 || a.data[extra - 1] == '/');
}

/* People name directories above the root of the packages, and below it. */
static const Entry *find_off_root(Root *root, const char *name)
{
    if (g_once_init_enter(&root->has_file_names)) {
        g_atomic_pointer_set(&root->file_names, index_file_names(root->container));
        g_once_init_leave(&root->has_file_names, 1);
    }
    const Slice key = slice_tail(slice_of(name), '/');
    const GPtrArray *const entries =
        g_hash_table_lookup(g_atomic_pointer_get(&root->file_names), &key);
    for (uint32_t i = 0; entries && i < entries->len; i++) {
        if (!paths_overlap(entry_class_name(entries->pdata[i]), slice_of(name)))
            continue;
        g_autofree char *found = read_class_name(entries->pdata[i]);
        if (g_strcmp0(found, name) == 0)
            return entries->pdata[i];
    }
    return NULL;
}

static const Entry *find_in_release(const SearchPath *path, const char *name)
{
    const Entry *const stub = release_api_stub(path->api, slice_of(name));
    const Entry *const newest = stub ? NULL : container_find_class(path->jdk, name, 0);
    return newest && !release_api_lacks(path->api, newest) ? newest : stub;
}

static const Entry *find_in(const SearchPath *path, Root *root, const char *name)
{
    if (path->api && root->container == path->jdk)
        return find_in_release(path, name);
    const ContainerKind kind = root->container->kind;
    if (kind == CONTAINER_FILE)
        return g_strcmp0(root->lone_name, name) == 0 ? root->container->entries : NULL;
    const Entry *const entry = container_find_class(root->container, name, path->release);
    if (entry || kind != CONTAINER_DIRECTORY ||
        !g_hash_table_contains(path->inputs, root->container))
        return entry;
    return find_off_root(root, name);
}

bool search_path_jdk_has(SearchPath *path, const char *name)
{
    for (uint32_t i = path->jdk_start; i < path->jdk_end; i++) {
        if (find_in(path, &g_array_index(path->roots, Root, i), name))
            return true;
    }
    return false;
}

Obstacle search_path_obstacle(const SearchPath *path, const Entry *entry)
{
    const ClassPathItem *const item = g_hash_table_lookup(path->items, entry->container);
    return item ? class_path_obstacle(item, entry) : (Obstacle){0};
}

/* The least of the sorted numbers that is `least` or more; UINT32_MAX if there is none. */
static uint32_t first_from(const GArray *numbers, uint32_t least)
{
    const uint32_t count = numbers ? numbers->len : 0;
    uint32_t at = 0;
    BISECT(at, count, g_array_index(numbers, uint32_t, at) < least);
    return at < count ? g_array_index(numbers, uint32_t, at) : UINT32_MAX;
}

static bool is_left_out(const SearchPath *path, const Entry *entry, const char *name)
{
    const ClassPathItem *const item =
        path->filter.leaves_out ? g_hash_table_lookup(path->items, entry->container) : NULL;
    return item && !item->is_input && !g_hash_table_contains(path->inputs, entry) &&
           path->filter.leaves_out(entry, name, path->filter.data);
}

/* A cursor is the number of the next root, and these. Hidden classes take a second round. */
enum { CURSOR_SAW_HIDDEN = 1 << 29, CURSOR_IN_HIDDEN = 1 << 30, CURSOR_ROOT = (1 << 29) - 1 };

const Entry *search_path_next(SearchPath *path, const char *name, uint32_t *cursor)
{
    const Slice package = listed_under(slice_of(name));
    const GArray *const listed = g_hash_table_lookup(path->packages, &package);
    for (;;) {
        const uint32_t from = *cursor & CURSOR_ROOT;
        const uint32_t round = *cursor - from;
        const uint32_t number = MIN(first_from(listed, from), first_from(path->unlisted, from));
        if (number == UINT32_MAX && round != CURSOR_SAW_HIDDEN)
            return NULL;
        if (number == UINT32_MAX) {
            *cursor = CURSOR_IN_HIDDEN;
            continue;
        }
        *cursor = round + number + 1;
        const Entry *const entry = find_in(path, &g_array_index(path->roots, Root, number), name);
        if (!entry || is_left_out(path, entry, name))
            continue;
        const bool is_hidden =
            path->defers_hidden && obstacle_hides(search_path_obstacle(path, entry));
        if (is_hidden == (round == CURSOR_IN_HIDDEN))
            return entry;
        *cursor |= is_hidden ? CURSOR_SAW_HIDDEN : 0;
    }
}

void search_path_each_name(const SearchPath *path, NameVisitor visit, void *data)
{
    for (uint32_t i = 0; i < path->roots->len; i++) {
        const Root *const root = &g_array_index(path->roots, Root, i);
        for (size_t k = 0; k < root->container->count; k++) {
            const Entry *const entry = &root->container->entries[k];
            const Slice name =
                root->lone_name ? slice_of(root->lone_name) : entry_class_name(entry);
            if (name.data)
                visit(name, entry, data);
        }
    }
}

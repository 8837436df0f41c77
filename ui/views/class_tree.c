#include "ui/views/class_tree.h"

#include "classfile/class.h"
#include "classfile/names.h"
#include "input/open_class.h"

static Slice path_of(const Branch *branch)
{
    return slice_of_chars(branch->path, branch->path_length);
}

static Slice name_of(const Branch *branch)
{
    return slice_after(path_of(branch), branch->name_start);
}

void class_tree_free(Branch *branch)
{
    g_clear_pointer(&branch->children, g_ptr_array_unref);
    g_clear_pointer(&branch->members, g_ptr_array_unref);
    g_free(branch->real_name);
    g_free(branch->error);
    g_free(branch);
}

static void branch_free(void *branch)
{
    class_tree_free(branch);
}

/* The length of an entry's folder, with no slash at its end. */
static uint32_t folder_length(const char *name)
{
    size_t length = strlen(name);
    length -= length > 0 && name[length - 1] == '/';
    while (length > 0 && name[length - 1] != '/')
        length--;
    return (uint32_t)MAX(length, 1) - 1;
}

static Branch *entry_branch(const Entry *entry)
{
    const uint32_t folder = folder_length(entry->name);
    const EntryKind kind = entry_guess_kind(entry);
    const Branch branch = {.kind = kind == ENTRY_ARCHIVE ? BRANCH_CONTAINER : BRANCH_ENTRY,
                           .entry = entry,
                           .path = entry->name,
                           .path_length = (uint32_t)strlen(entry->name),
                           .name_start = folder > 0 ? folder + 1 : 0,
                           .is_class = kind == ENTRY_CLASS};
    return g_memdup2(&branch, sizeof branch);
}

Branch *class_tree_new(Inputs *inputs)
{
    Branch *const root = g_new0(Branch, 1);
    root->children = g_ptr_array_new_with_free_func(branch_free);
    for (size_t i = 0; i < inputs_count(inputs); i++) {
        const Input *const input = inputs_get(inputs, i);
        const char *const source = input->container->source;
        const Slice file = slice_tail(slice_of(source), '/');
        const Branch whole = {.kind = BRANCH_CONTAINER,
                              .container = input->container,
                              .path = source,
                              .path_length = (uint32_t)strlen(source),
                              .name_start =
                                  file.length ? (uint32_t)strlen(source) - file.length : 0};
        g_ptr_array_add(root->children, input->entry ? entry_branch(input->entry)
                                                     : g_memdup2(&whole, sizeof whole));
    }
    return root;
}

/* Byte order, but with a name before its longer forms: Map, Map$Entry, MapTest; a/b, a/b/c, a/b2.
 */
static int compare_names(Slice a, Slice b)
{
    for (uint32_t i = 0; i < MIN(a.length, b.length); i++) {
        const int first = a.data[i] == '.' || a.data[i] == '/' ? 1 : a.data[i];
        const int second = b.data[i] == '.' || b.data[i] == '/' ? 1 : b.data[i];
        if (first != second)
            return first - second;
    }
    return (a.length > b.length) - (a.length < b.length);
}

/* Packages, then classes, then folders of other things, then archives, then resources. */
static int rank(const Branch *branch)
{
    if (branch->is_class)
        return branch->kind == BRANCH_ENTRY;
    return branch->kind == BRANCH_FOLDER ? 2 : 3 + (branch->kind == BRANCH_ENTRY);
}

static int compare_branches(const void *a, const void *b)
{
    const Branch *const first = *(Branch *const *)a;
    const Branch *const second = *(Branch *const *)b;
    if (rank(first) != rank(second))
        return rank(first) - rank(second);
    const int order = compare_names(name_of(first), name_of(second));
    return order ? order : (int)first->path_length - (int)second->path_length;
}

static Branch *folder_for(Branch *parent, GHashTable *folders, const char *path, uint32_t length)
{
    char *const key = g_strndup(path, length);
    Branch *folder = g_hash_table_lookup(folders, key);
    if (!folder) {
        folder = g_new0(Branch, 1);
        *folder = (Branch){.kind = BRANCH_FOLDER,
                           .parent = parent,
                           .path = path,
                           .path_length = length,
                           .members = g_ptr_array_new()};
        g_ptr_array_add(parent->children, folder);
    }
    g_hash_table_insert(folders, key, folder);
    return folder;
}

/* Takes the package from the class that is cheapest to read. */
static void offer_class(Branch *folder, const Entry *entry)
{
    EntryPath path;
    if ((folder->entry && entry->size >= folder->entry->size) || !entry_path(entry, &path))
        return;
    /* A module's descriptor makes its folder no package. */
    if (slice_is(slice_tail(slice_of(entry->name), '/'), "module-info.class"))
        return;
    folder->entry = entry;
    folder->is_class = true;
    folder->name_start =
        MIN((uint32_t)((const char *)path.name.data - entry->name), folder->path_length);
}

static bool is_wanted(const Inputs *inputs, const Entry *entry)
{
    EntryPath path;
    if (entry_path(entry, &path))
        return inputs_selects(inputs, path.name);
    return entry_guess_kind(entry) == ENTRY_ARCHIVE;
}

static void fill_container(const Inputs *inputs, Branch *branch)
{
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Entry *const entries = branch->container->entries;
    const size_t count = branch->container->count;
    const bool is_filtered = inputs_has_filter(inputs);
    Branch *folder = NULL;
    for (size_t i = 0; i < count; i++) {
        const Entry *const entry = &entries[i];
        if (is_filtered && !is_wanted(inputs, entry))
            continue;
        const uint32_t length = folder_length(entry->name);
        if (length == 0) {
            g_ptr_array_add(branch->children, entry_branch(entry));
            continue;
        }
        if (!folder || !slice_equal(path_of(folder), slice_of_chars(entry->name, length)))
            folder = folder_for(branch, folders, entry->name, length);
        g_ptr_array_add(folder->members, (void *)entry);
        offer_class(folder, entry);
    }
}

static void fill_folder(Branch *folder)
{
    for (uint32_t i = 0; i < folder->members->len; i++)
        g_ptr_array_add(folder->children, entry_branch(folder->members->pdata[i]));
}

const GPtrArray *class_tree_children(Inputs *inputs, Branch *branch)
{
    if (branch->children)
        return branch->children;
    branch->children = g_ptr_array_new_with_free_func(branch_free);
    if (branch->kind == BRANCH_CONTAINER && !branch->container) {
        g_autoptr(GError) error = NULL;
        branch->container = container_open_nested(branch->entry, &error);
        branch->error = error ? g_strdup(error->message) : NULL;
    }
    if (branch->container)
        fill_container(inputs, branch);
    else if (branch->kind == BRANCH_FOLDER)
        fill_folder(branch);
    g_ptr_array_sort(branch->children, compare_branches);
    for (uint32_t i = 1; i < branch->children->len; i++) {
        Branch *const before = branch->children->pdata[i - 1];
        Branch *const child = branch->children->pdata[i];
        if (child->kind == BRANCH_ENTRY && slice_equal(path_of(before), path_of(child)))
            before->is_repeated = child->is_repeated = true;
    }
    return branch->children;
}

static void name_folder(Branch *folder, Slice name)
{
    const Slice package = name_package(name);
    const Slice path = path_of(folder);
    const uint32_t start = path.length - package.length;
    const bool ends_path = package.length <= path.length &&
                           slice_equal(slice_after(path, start), package) &&
                           (start == 0 || start == path.length || path.data[start - 1] == '/');
    if (ends_path)
        folder->name_start = start;
    else
        folder->real_name = slice_dup(package);
}

void class_tree_name(Branch *branch)
{
    if (branch->is_named || !branch->is_class)
        return;
    branch->is_named = true;
    g_auto(OpenClass) open = {0};
    if (!open_class(branch->entry, &open))
        return;
    const Slice name = class_name(open.cls);
    EntryPath path;
    entry_path(branch->entry, &path);

    if (name.data && branch->kind == BRANCH_FOLDER)
        name_folder(branch, name);
    else if (name.data && !slice_equal(slice_tail(name, '/'), slice_tail(path.name, '/')))
        branch->real_name = slice_dup(name);
}

bool class_tree_holds(const Branch *branch, const Entry *entry)
{
    for (; entry; entry = entry->container->parent) {
        if (branch->kind != BRANCH_FOLDER && branch->entry == entry)
            return true;
        if (branch->container == entry->container)
            return true;
        if (branch->kind == BRANCH_FOLDER &&
            ((const Entry *)branch->members->pdata[0])->container == entry->container &&
            slice_equal(path_of(branch), slice_of_chars(entry->name, folder_length(entry->name))))
            return true;
    }
    return false;
}

/* Classes that are named in text: in a string, or in a file that a string or a service names. */
#include "base/cut.h"
#include "classfile/names.h"
#include "input/entry.h"
#include "input/resource.h"
#include "program/reach/graph.h"

enum { LONGEST_NAME = 400, LARGEST_RESOURCE = 4 << 20 };

struct Resources {
    Loader *loader;
    GHashTable *by_name;     /* a Slice that code may spell -> the Entries that it may mean */
    GHashTable *by_service;  /* a class's name -> those that list its providers */
    GPtrArray *jdk_services; /* the Summaries among those, until their module is used */
};

static void add_service(Resources *resources, const Entry *entry)
{
    g_autofree char *name = g_strdelimit(slice_dup(resource_service(entry)), ".", '/');
    const Summary *const service = loader_find(resources->loader, slice_of(name));
    if (service && service->in_jdk && !g_hash_table_contains(resources->by_service, &service->name))
        g_ptr_array_add(resources->jdk_services, (void *)service);
    if (service)
        slice_lists_add(resources->by_service, service->name, entry);
}

/* A manifest and a pom name classes that nothing loads by them. */
static bool may_be_read(const Entry *entry, EntryPath *path)
{
    return !entry_path(entry, path) && entry_guess_kind(entry) == ENTRY_RESOURCE &&
           !slice_is(path->name, "META-INF/MANIFEST.MF") &&
           !slice_has_prefix(slice_tail(path->name, '/'), "pom.");
}

/* Code may have a file's path, its name alone, or a folder that it adds the name to. */
static void add_entry(Resources *resources, const Entry *entry)
{
    EntryPath path;
    if (!may_be_read(entry, &path))
        return;
    const Slice folder = name_package(path.name), name = slice_tail(path.name, '/');
    const bool has_ending = memchr(name.data, '.', name.length);
    if (folder.length > 0 || has_ending)
        slice_lists_add(resources->by_name, path.name, entry);
    if (resource_service(entry).data) {
        add_service(resources, entry);
        return;
    }
    if (folder.length > 0 && has_ending)
        slice_lists_add(resources->by_name, name, entry);
    if (folder.length > 0 && memchr(folder.data, '/', folder.length))
        slice_lists_add(resources->by_name, folder, entry);
}

Resources *resources_new(Loader *loader)
{
    Resources *const resources = g_new(Resources, 1);
    *resources = (Resources){loader, slice_lists_new(), slice_lists_new(), g_ptr_array_new()};
    const GArray *const items = inputs_class_path(loader_inputs(loader))->items;
    for (uint32_t i = 0; i < items->len; i++) {
        const ClassPathItem *const item = &g_array_index(items, ClassPathItem, i);
        for (size_t k = 0; !item->in_jdk && k < item->container->count; k++)
            add_entry(resources, &item->container->entries[k]);
    }
    return resources;
}

void resources_free(Resources *resources)
{
    g_hash_table_unref(resources->by_name);
    g_hash_table_unref(resources->by_service);
    g_ptr_array_unref(resources->jdk_services);
    g_free(resources);
}

static void visit_files(GHashTable *table, Slice key, AimVisitor visit, void *data)
{
    const GPtrArray *const entries = g_hash_table_lookup(table, &key);
    for (uint32_t i = 0; entries && i < entries->len; i++)
        visit((Aim){entries->pdata[i], NULL, FACT_RESOURCE, HOP_REFLECTION}, data);
}

void resources_each_service(Resources *resources, const Summary *cls, AimVisitor visit, void *data)
{
    if (!cls->in_jdk)
        visit_files(resources->by_service, cls->name, visit, data);
    for (uint32_t i = resources->jdk_services->len; cls->in_jdk && i-- > 0;) {
        const Summary *const service = resources->jdk_services->pdata[i];
        if (slice_equal(service->module, cls->module)) {
            g_ptr_array_remove_index(resources->jdk_services, i);
            visit_files(resources->by_service, service->name, visit, data);
        }
    }
}

/* The loader would remember each miss, and most words are no class. */
static bool visit_class(const Resources *resources, const char *name, AimVisitor visit, void *data)
{
    const Summary *const cls = loader_locate(resources->loader, name)
                                   ? loader_find(resources->loader, slice_of(name))
                                   : NULL;
    if (cls && !cls->in_jdk)
        visit((Aim){cls, NULL, FACT_NAMED, HOP_REFLECTION}, data);
    return cls != NULL;
}

/* The word may end in a member's name, or mean the class of a Scala object. */
static bool visit_word(const Resources *resources, Slice word, AimVisitor visit, void *data)
{
    char name[LONGEST_NAME + 2] = "";
    for (uint32_t i = 0; i < word.length; i++)
        name[i] = (char)(word.data[i] == '.' ? '/' : word.data[i]);
    if (visit_class(resources, name, visit, data)) {
        name[word.length] = '$';
        visit_class(resources, name, visit, data);
        return true;
    }
    char *const last = strrchr(name, '/');
    if (!last)
        return false;
    *last = '\0';
    return g_ascii_isupper(*slice_tail(slice_of(name), '/').data) &&
           visit_class(resources, name, visit, data);
}

static bool is_in_word(uint8_t byte)
{
    return g_ascii_isalnum(byte) || byte == '.' || byte == '/' || byte == '$' || byte == '_' ||
           byte == '-' || byte >= 0x80;
}

void resources_each_named(const Resources *resources, Slice text, AimVisitor visit, void *data)
{
    for (uint32_t start = 0, end = 0; start < text.length; start = ++end) {
        while (end < text.length && is_in_word(text.data[end]))
            end++;
        const Slice word =
            without_trailing(without_leading((Slice){text.data + start, end - start}, "/."), "/.");
        if (word.length == 0 || word.length > LONGEST_NAME)
            continue;
        const bool is_qualified =
            memchr(word.data, '.', word.length) || memchr(word.data, '/', word.length);
        const bool is_a_line = (start == 0 || text.data[start - 1] == '\n') &&
                               (end == text.length || text.data[end] < ' ');
        if (is_qualified)
            visit_files(resources->by_name, word, visit, data);
        /* In a descriptor it has an L before it, and in a binary file its length. */
        if ((is_qualified || is_a_line) && !visit_word(resources, word, visit, data) &&
            is_qualified && !g_ascii_islower(text.data[start]))
            visit_word(resources, (Slice){text.data + start + 1, end - start - 1}, visit, data);
    }
}

void resources_each_in_file(const Resources *resources, const Entry *entry, AimVisitor visit,
                            void *data)
{
    g_autoptr(GBytes) bytes = entry_read_head(entry, MIN(entry->size, LARGEST_RESOURCE), NULL);
    if (bytes)
        resources_each_named(resources, slice_of_bytes(bytes), visit, data);
}

typedef struct {
    const Entry *resource;
    NamedClassVisitor visit;
    void *data;
} Passing;

static void pass_class(Aim aim, void *data)
{
    const Passing *const passing = data;
    passing->visit(passing->resource, aim.subject, passing->data);
}

void resources_each_class(Loader *loader, const Container *container, NamedClassVisitor visit,
                          void *data)
{
    g_autoptr(GHashTable) no_files = slice_table_new(NULL, NULL);
    for (size_t i = 0; i < container->count; i++) {
        const Entry *const entry = &container->entries[i];
        EntryPath path;
        if (may_be_read(entry, &path) && !resource_is_native(entry))
            resources_each_in_file(&(Resources){loader, no_files}, entry, pass_class,
                                   &(Passing){entry, visit, data});
    }
}

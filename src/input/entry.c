#include "input/entry.h"

#include "base/error.h"
#include "input/backend.h"
#include "input/limits.h"
#include "input/sniff.h"

void reader_clear(Reader *reader)
{
    buffer_clear(&reader->bytes);
    buffer_clear(&reader->raw);
    buffer_clear(&reader->scratch);
    g_clear_pointer(&reader->problem, g_free);
}

struct libdeflate_decompressor *thread_inflater(void)
{
    static GPrivate inflater = G_PRIVATE_INIT((GDestroyNotify)libdeflate_free_decompressor);
    if (!g_private_get(&inflater))
        g_private_set(&inflater, libdeflate_alloc_decompressor());
    if (!g_private_get(&inflater))
        g_error("out of memory");
    return g_private_get(&inflater);
}

uint64_t load_limit(const Load *load)
{
    return load->as_class ? LIMIT_CLASS_BYTES : LIMIT_ENTRY_BYTES;
}

bool load_check_size(const Load *load, uint64_t size, GError **error)
{
    return check_size(size, load_limit(load), load->as_class ? "a class" : "an entry", error);
}

bool entry_blame(const Entry *entry, GError **error)
{
    if (error && g_error_matches(*error, FAILURE, FAIL_CHANGED))
        container_root(entry->container)->stale = true;
    g_autofree char *source = entry_source(entry);
    g_prefix_error(error, "%s: ", source);
    return false;
}

void loads_fetch(Load *loads, size_t count, Reader *reader)
{
    reader->raw.size = 0;
    for (size_t start = 0, end = 0; start < count; start = end) {
        const Container *container = loads[start].entry->container;
        while (end < count && loads[end].entry->container == container)
            end++;
        if (container->backend->fetch)
            container->backend->fetch(loads + start, end - start, &reader->raw);
    }
}

static bool load_through_blob(const Load *load, Reader *reader, GError **error)
{
    g_autoptr(Blob) blob = load->entry->container->backend->open(load->entry, error);
    return blob && load_check_size(load, blob_size(blob), error) &&
           blob_read_into(blob, 0, blob_size(blob), &reader->bytes, error);
}

bool load_finish(Load *load, Reader *reader)
{
    const Backend *backend = load->entry->container->backend;
    reader->bytes.size = 0;
    g_clear_pointer(&reader->problem, g_free);
    if (!load->error &&
        (backend->load ? backend->load : load_through_blob)(load, reader, &load->error))
        return true;
    return entry_blame(load->entry, &load->error);
}

void entry_set_overlay(const Entry *entry, GBytes *bytes)
{
    Container *const container = entry->container;
    if (!container->overlay)
        container->overlay = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    g_hash_table_insert(container->overlay, (void *)entry, bytes ? g_bytes_ref(bytes) : NULL);
}

GBytes *entry_overlay(const Entry *entry)
{
    GHashTable *const overlay = entry->container->overlay;
    return overlay ? g_hash_table_lookup(overlay, entry) : NULL;
}

bool entry_read(const Entry *entry, EntryData *data, GError **error)
{
    *data = (EntryData){0};
    if (entry_overlay(entry)) {
        *data = (EntryData){g_bytes_ref(entry_overlay(entry)), ENTRY_CLASS};
        return true;
    }
    EntryKind expected =
        entry->size > LIMIT_CLASS_BYTES ? entry_kind(entry) : entry_guess_kind(entry);
    Load load = {.entry = entry, .as_class = expected == ENTRY_CLASS};
    g_auto(Reader) reader = {0};
    loads_fetch(&load, 1, &reader);
    if (!load_finish(&load, &reader)) {
        g_propagate_error(error, load.error);
        return false;
    }
    data->kind = sniff_entry(entry, reader.bytes.data, reader.bytes.size);
    load.as_class = data->kind == ENTRY_CLASS;
    if (!load_check_size(&load, reader.bytes.size, error))
        return entry_blame(entry, error);
    data->bytes = buffer_steal(&reader.bytes);
    data->problem = g_steal_pointer(&reader.problem);
    return true;
}

void entry_data_clear(EntryData *data)
{
    g_clear_pointer(&data->bytes, g_bytes_unref);
    g_clear_pointer(&data->problem, g_free);
}

static bool head_through_blob(const Entry *entry, size_t size, Buffer *to, GError **error)
{
    g_autoptr(Blob) blob = entry->container->backend->open(entry, error);
    return blob && blob_read_into(blob, 0, MIN(size, blob_size(blob)), to, error);
}

GBytes *entry_read_head(const Entry *entry, size_t size, GError **error)
{
    const Backend *backend = entry->container->backend;
    g_auto(Buffer) head = {0};
    if ((backend->head ? backend->head : head_through_blob)(entry, size, &head, error))
        return buffer_steal(&head);
    entry_blame(entry, error);
    return NULL;
}

EntryKind entry_kind(const Entry *entry)
{
    g_autoptr(GBytes) head = entry_read_head(entry, SNIFF_BYTES, NULL);
    return head ? sniff_entry(entry, g_bytes_get_data(head, NULL), g_bytes_get_size(head))
                : entry_guess_kind(entry);
}

EntryKind entry_guess_kind(const Entry *entry)
{
    return entry->container->kind == CONTAINER_FILE ? ENTRY_CLASS : sniff_name(entry->name);
}

char *entry_source(const Entry *entry)
{
    const Container *container = entry->container;
    if (container->kind == CONTAINER_FILE)
        return g_strdup(container->source);
    const char *const slash = g_str_has_suffix(container->source, "/") ? "" : "/";
    return g_strconcat(container->source, container->kind == CONTAINER_DIRECTORY ? slash : "!/",
                       entry->name, NULL);
}

int64_t entry_mtime(const Entry *entry)
{
    const Container *container = entry->container;
    if (container->backend->mtime)
        return container->backend->mtime(entry);
    return container->parent ? entry_mtime(container->parent) : container->stamp.modified.tv_sec;
}

/* The main section of a jar's manifest. */
#include "input/backend.h"
#include "input/entry.h"
#include "input/limits.h"

#include <string.h>

/* A JVM finds the manifest whatever the case of its name. */
static const Entry *find_manifest(const Container *container)
{
    if (container->kind != CONTAINER_ZIP && container->kind != CONTAINER_DIRECTORY)
        return NULL;
    for (size_t i = container->count; i-- > 0;)
        if (g_ascii_strcasecmp(container->entries[i].name, "META-INF/MANIFEST.MF") == 0)
            return &container->entries[i];
    return NULL;
}

static void add_attribute(GHashTable *attributes, GString *line)
{
    const char *colon = strstr(line->str, ": ");
    if (colon)
        g_hash_table_insert(attributes, g_ascii_strdown(line->str, colon - line->str),
                            g_strdup(colon + 2));
    g_string_truncate(line, 0);
}

/* A line that starts with a space continues the one before; an empty line ends the section. */
static void parse(GHashTable *attributes, const char *text, size_t size)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t start = 0; start < size;) {
        size_t end = start;
        while (end < size && text[end] != '\r' && text[end] != '\n')
            end++;
        if (end == start)
            break;
        if (text[start] == ' ')
            start++;
        else
            add_attribute(attributes, line);
        g_string_append_len(line, text + start, (gssize)(end - start));
        bool two_bytes = end + 1 < size && text[end] == '\r' && text[end + 1] == '\n';
        start = end + 1 + two_bytes;
    }
    add_attribute(attributes, line);
}

static GHashTable *read_manifest(const Container *container)
{
    GHashTable *attributes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const Entry *entry = find_manifest(container);
    g_autoptr(GBytes) bytes =
        entry ? entry_read_head(entry, MIN(entry->size, LIMIT_MANIFEST_BYTES), NULL) : NULL;
    if (bytes)
        parse(attributes, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return attributes;
}

static GHashTable *manifest_of(Container *container)
{
    if (!container->manifest) {
        LOCK_SCOPE(&container->lock);
        if (!container->manifest) {
            GHashTable *manifest = read_manifest(container);
            const char *value = g_hash_table_lookup(manifest, "multi-release");
            container->is_multi_release =
                container->kind == CONTAINER_ZIP && value && g_ascii_strcasecmp(value, "true") == 0;
            container->manifest = manifest;
        }
    }
    return container->manifest;
}

const char *container_manifest(Container *container, const char *attribute)
{
    g_autofree char *key = g_ascii_strdown(attribute, -1);
    return g_hash_table_lookup(manifest_of(container), key);
}

bool container_is_multi_release(Container *container)
{
    manifest_of(container);
    return container->is_multi_release;
}

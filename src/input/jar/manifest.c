#include "input/manifest.h"

#include "base/suggest.h"
#include "input/backend.h"
#include "input/entry.h"
#include "input/limits.h"

#include <string.h>

enum { LONGEST_LINE = 512, LONGEST_NAME = 70, TEXT_CHUNK_BYTES = 1024 };

typedef struct {
    Manifest *manifest;
    Slice rest;
    uint32_t line;
    bool is_unended; /* the last line had no end */
    bool is_ragged;  /* and was no whole header */
    GString *header; /* with its continuations */
} Parser;

static bool set_flaw(Parser *parser, const char *what)
{
    parser->manifest->flaw = g_strdup_printf("line %u %s", parser->line, what);
    return false;
}

/* False at the end or on a flaw. The limit counts the line's end. */
static bool next_line(Parser *parser, Slice *line)
{
    const Slice rest = parser->rest;
    if (rest.length == 0)
        return false;
    parser->line++;
    uint32_t end = 0;
    while (end < rest.length && rest.data[end] != '\r' && rest.data[end] != '\n')
        end++;
    if (end >= LONGEST_LINE)
        return set_flaw(parser, "is longer than 511 bytes");
    *line = (Slice){rest.data, end};
    parser->is_unended = end == rest.length;
    const bool two_bytes =
        end + 1 < LONGEST_LINE && slice_has_prefix(slice_after(rest, end), "\r\n");
    parser->rest = slice_after(rest, MIN(end + 1 + two_bytes, rest.length));
    return true;
}

/* The length of the name before ": ", or 0 after a flaw. */
static uint32_t measure_name(Parser *parser, Slice line)
{
    const uint8_t *const colon = memchr(line.data, ':', line.length);
    const uint32_t length = colon ? (uint32_t)(colon - line.data) : 0;
    if (slice_has_prefix(line, "\xEF\xBB\xBF"))
        return set_flaw(parser, "starts with a byte-order mark; save the file without one");
    if (line.data[0] == ' ')
        return set_flaw(parser, "starts with a space, but continues no header");
    if (!colon || !slice_has_prefix(slice_after(line, length), ": "))
        return set_flaw(parser, "is no header: it has no colon and space after a name, nor a space "
                                "first to go on with the line before");
    bool is_legal = length > 0 && length <= LONGEST_NAME;
    for (uint32_t i = 0; i < length; i++)
        is_legal &= g_ascii_isalnum(line.data[i]) || line.data[i] == '-' || line.data[i] == '_';
    if (!is_legal)
        return set_flaw(parser, "has a name that is not 1 to 70 letters, digits, - and _");
    return length;
}

/* False at the end of a section. A header whose last line has no end is filled in, but false. */
static bool next_header(Parser *parser, ManifestHeader *header)
{
    *header = (ManifestHeader){0};
    Slice line;
    if (!next_line(parser, &line) || line.length == 0)
        return false;
    const uint32_t length = measure_name(parser, line);
    if (length == 0) {
        /* A class loader never looks at a line with no end. */
        parser->is_ragged = parser->is_unended;
        if (parser->is_unended)
            g_clear_pointer(&parser->manifest->flaw, g_free);
        return false;
    }
    GString *const text = g_string_truncate(parser->header, 0);
    g_string_append_len(text, (const char *)line.data, line.length);
    while (slice_has_prefix(parser->rest, " ")) {
        if (!next_line(parser, &line))
            return false;
        g_string_append_len(text, (const char *)line.data + 1, line.length - 1);
        parser->is_ragged = parser->is_unended;
    }
    char *const kept =
        g_string_chunk_insert_len(parser->manifest->texts, text->str, (gssize)text->len);
    kept[length] = '\0';
    *header = (ManifestHeader){kept, kept + length + 2};
    return !parser->is_unended;
}

static ManifestSection section_new(void)
{
    return (ManifestSection){g_array_new(FALSE, FALSE, sizeof(ManifestHeader)), g_string_new(NULL)};
}

static void section_clear(ManifestSection *section)
{
    g_array_unref(section->headers);
    g_string_free(section->bytes, TRUE);
}

static void section_free(void *section)
{
    section_clear(section);
    g_free(section);
}

/* Gives the header that was dropped, if any. */
static ManifestHeader read_section(Parser *parser, const uint8_t *start, ManifestSection *section)
{
    ManifestHeader header;
    while (next_header(parser, &header))
        g_array_append_val(section->headers, header);
    g_string_append_len(section->bytes, (const char *)start, parser->rest.data - start);
    return header;
}

static void read_named_section(Parser *parser)
{
    const uint8_t *const start = parser->rest.data;
    ManifestHeader header;
    if (!next_header(parser, &header))
        return;
    if (g_ascii_strcasecmp(header.name, "Name") != 0) {
        set_flaw(parser, "follows an empty line, so it has to be a Name header");
        return;
    }
    GHashTable *const sections = parser->manifest->sections;
    ManifestSection *section = g_hash_table_lookup(sections, header.value);
    if (!section) {
        section = g_new(ManifestSection, 1);
        *section = section_new();
        g_hash_table_insert(sections, (char *)header.value, section);
    }
    read_section(parser, start, section);
}

static void parse(Manifest *manifest)
{
    g_autoptr(GString) header = g_string_new(NULL);
    Parser parser = {manifest, slice_of_bytes(manifest->bytes), .header = header};
    manifest->unended = read_section(&parser, parser.rest.data, &manifest->main);
    manifest->stops_launcher = parser.is_ragged;
    manifest->flaw_is_in_main = manifest->flaw != NULL;
    while (!manifest->flaw && parser.rest.length > 0)
        read_named_section(&parser);
}

/* Of these files, unlike classes, a JVM wants exactly the declared size. */
static GBytes *read_exactly(const Entry *entry)
{
    g_autoptr(GBytes) bytes =
        entry->size <= LIMIT_MANIFEST_BYTES ? entry_read_head(entry, entry->size + 1, NULL) : NULL;
    return bytes && g_bytes_get_size(bytes) == entry->size ? g_steal_pointer(&bytes) : NULL;
}

Manifest *manifest_read(const Entry *entry)
{
    Manifest *const manifest = g_new(Manifest, 1);
    *manifest = (Manifest){
        .entry = entry,
        .bytes = entry ? read_exactly(entry) : NULL,
        .main = section_new(),
        .sections = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, section_free),
        .texts = g_string_chunk_new(TEXT_CHUNK_BYTES),
    };
    if (manifest->bytes)
        parse(manifest);
    else if (entry)
        manifest->flaw = g_strdup("its bytes are damaged, too many, or not of the declared size");
    return manifest;
}

void manifest_free(Manifest *manifest)
{
    g_clear_pointer(&manifest->bytes, g_bytes_unref);
    section_clear(&manifest->main);
    g_hash_table_unref(manifest->sections);
    g_string_chunk_free(manifest->texts);
    g_free(manifest->flaw);
    g_free(manifest);
}

const char *manifest_value(const ManifestSection *section, const char *name)
{
    for (uint32_t i = section ? section->headers->len : 0; i-- > 0;) {
        const ManifestHeader *const header = &g_array_index(section->headers, ManifestHeader, i);
        if (g_ascii_strcasecmp(header->name, name) == 0)
            return header->value;
    }
    return NULL;
}

const char *manifest_unended(const Manifest *manifest, const char *name)
{
    const ManifestHeader header = manifest->unended;
    return header.name && g_ascii_strcasecmp(header.name, name) == 0 ? header.value : NULL;
}

static gboolean has_header(void *name G_GNUC_UNUSED, void *section, void *header)
{
    return manifest_value(section, header) != NULL;
}

char *manifest_near_miss(const Manifest *manifest, const char *name)
{
    g_autofree char *indented = g_strconcat("\n ", name, ": ", NULL);
    for (uint32_t i = 0; i < manifest->main.headers->len; i++) {
        const ManifestHeader header = g_array_index(manifest->main.headers, ManifestHeader, i);
        if (name_distance(slice_of(header.name), slice_of(name), 1) <= 1)
            return g_strdup_printf("it is spelt %s", header.name);
    }
    if (slice_contains(slice_of_string(manifest->main.bytes), slice_of(indented)))
        return g_strdup("its line starts with a space, and so goes on with the header before");
    return g_hash_table_find(manifest->sections, has_header, (void *)name)
               ? g_strdup("it is in a named section; move it above the first empty line")
               : NULL;
}

static bool mentions(const Manifest *manifest, const char *lower_case)
{
    const Slice text = slice_of_bytes(manifest->bytes);
    g_autoptr(GString) lowered =
        g_string_ascii_down(g_string_new_len((const char *)text.data, text.length));
    return slice_contains(slice_of_string(lowered), slice_of(lower_case));
}

/* On opening a jar, a JVM parses the manifest only if a search of its bytes finds a reason to. */
bool manifest_spoils_jar(const Manifest *manifest)
{
    return manifest->flaw &&
           (!manifest->bytes || mentions(manifest, "class-path: ") ||
            (manifest->flaw_is_in_main && mentions(manifest, "multi-release: true")));
}

static bool is_true(const char *value)
{
    return value && g_ascii_strcasecmp(value, "true") == 0;
}

bool manifest_seals(const Manifest *manifest, Slice package)
{
    g_autofree char *name = g_strdup_printf("%.*s/", SLICE_ARGS(package));
    const char *const own = manifest_value(g_hash_table_lookup(manifest->sections, name), "Sealed");
    return package.length > 0 && is_true(own ? own : manifest_value(&manifest->main, "Sealed"));
}

static gboolean is_sealed(void *name G_GNUC_UNUSED, void *section, void *data G_GNUC_UNUSED)
{
    return is_true(manifest_value(section, "Sealed"));
}

bool manifest_seals_any(const Manifest *manifest)
{
    return is_true(manifest_value(&manifest->main, "Sealed")) ||
           g_hash_table_find(manifest->sections, is_sealed, NULL);
}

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

const Manifest *manifest_of(Container *container)
{
    if (!container->manifest) {
        LOCK_SCOPE(&container->lock);
        if (!container->manifest) {
            Manifest *const manifest = manifest_read(find_manifest(container));
            container->is_multi_release = container->kind == CONTAINER_ZIP &&
                                          is_true(manifest_value(&manifest->main, "Multi-Release"));
            container->manifest = manifest;
        }
    }
    return container->manifest;
}

const char *container_manifest(Container *container, const char *attribute)
{
    return manifest_value(&manifest_of(container)->main, attribute);
}

bool container_is_multi_release(Container *container)
{
    manifest_of(container);
    return container->is_multi_release;
}

#include "edit/resources.h"

#include "input/entry.h"

enum { MANIFEST_LINE_BYTES = 72 };

typedef struct {
    NameMap map;
    const void *data;
} Mapper;

bool resources_unsign(Container *zip, const Rewrite *rewrite, GHashTable *replacements,
                      GError **error)
{
    g_autoptr(GRegex) signature = g_regex_new("^META-INF/([^/]*\\.(SF|RSA|DSA|EC)|SIG-[^/]*)$",
                                              G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    for (size_t i = 0; i < zip->count; i++) {
        const Entry *const entry = &zip->entries[i];
        if (g_ascii_toupper(entry->name[0]) != 'M' ||
            !g_regex_match(signature, entry->name, 0, NULL))
            continue;
        if (!rewrite->drop_signature) {
            return fail(error, FAIL_SIGNED,
                        "%s is signed (%s), and a JVM would refuse the changed classes; "
                        "--drop-signature makes an unsigned copy",
                        zip->source, entry->name);
        }
        g_hash_table_insert(replacements, (void *)entry, replacement_new(entry, NULL, NULL, NULL));
    }
    return true;
}

bool resources_unsign_nested(const Container *top, const Rewrite *rewrite, GHashTable *replacements,
                             GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GList) entries = g_hash_table_get_keys(replacements);
    for (const GList *link = entries; link; link = link->next) {
        Container *zip = ((const Entry *)link->data)->container;
        for (; zip != top; zip = zip->parent->container) {
            if (g_hash_table_add(seen, zip) && !resources_unsign(zip, rewrite, replacements, error))
                return false;
        }
    }
    return true;
}

static Slice match_group(const GMatchInfo *match, int group)
{
    int start = 0;
    int end = 0;
    g_match_info_fetch_pos(match, group, &start, &end);
    return (Slice){(const uint8_t *)g_match_info_get_string(match) + start,
                   (uint32_t)(end - start)};
}

static gboolean remap_provider(const GMatchInfo *match, GString *out, void *data)
{
    const Mapper *const mapper = data;
    g_autoptr(GString) name = g_string_new(NULL);
    const bool mapped = remap_dotted(match_group(match, 2), mapper->map, mapper->data, name);
    put_slice(out, match_group(match, 1));
    put_slice(out, mapped ? slice_of_string(name) : match_group(match, 2));
    return FALSE;
}

/* A line that starts with a space continues the one before. */
static gboolean remap_header(const GMatchInfo *match, GString *out, void *data)
{
    const Mapper *const mapper = data;
    g_autoptr(GString) value = g_string_new(NULL);
    const Slice folded = match_group(match, 2);
    for (uint32_t i = 0; i < folded.length; i++) {
        if (!g_ascii_isspace(folded.data[i]))
            g_string_append_c(value, (char)folded.data[i]);
    }
    g_autoptr(GString) line = g_string_new(NULL);
    if (!remap_dotted(slice_of_string(value), mapper->map, mapper->data, line)) {
        put_slice(out, match_group(match, 0));
        return FALSE;
    }
    const Slice key = match_group(match, 1);
    g_string_prepend_len(line, (const char *)key.data, key.length);
    for (size_t i = 0, column = 0; i < line->len; i++, column++) {
        /* Early enough that no character need be split. */
        if (column + 4 > MANIFEST_LINE_BYTES && (line->str[i] & 0xC0) != 0x80) {
            g_string_append(out, "\r\n ");
            column = 1;
        }
        g_string_append_c(out, line->str[i]);
    }
    return FALSE;
}

static bool remap_entry(Pass *pass, const Entry *entry, Mapper *mapper, GError **error)
{
    static const char SERVICES[] = "META-INF/services/";
    static const char HEADER[] = "(?i)^((?:Main|Start|Premain|Agent|Launcher-Agent)-Class: )"
                                 "([^\r\n]*(?:(?:\r\n?|\n) [^\r\n]*)*)";
    const char *service = strstr(entry->name, SERVICES);
    if (!service && g_ascii_strcasecmp(entry->name, "META-INF/MANIFEST.MF") != 0)
        return true;
    g_auto(EntryData) data = {0};
    if (!entry_read(entry, &data, error))
        return false;
    const Slice old = slice_of_bytes(data.bytes);
    g_autoptr(GRegex) pattern = g_regex_new(service ? "^([ \t]*)([^\\s#]+)" : HEADER,
                                            G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *text =
        g_regex_replace_eval(pattern, (const char *)old.data, old.length, 0, 0,
                             service ? remap_provider : remap_header, mapper, error);
    if (!text)
        return false;

    g_autoptr(GString) name = g_string_new(NULL);
    service = service ? service + strlen(SERVICES) : NULL;
    const bool renamed =
        service && remap_dotted(slice_of(service), mapper->map, mapper->data, name);
    const bool changed = !slice_equal(old, slice_of(text)) && !memchr(old.data, 0, old.length);
    if (!renamed && !changed)
        return true;
    if (renamed)
        g_string_prepend_len(name, entry->name, service - entry->name);
    if (renamed && container_find(entry->container, name->str))
        return refuse(error, "the input already has %s", name->str);
    g_autoptr(GBytes) content = changed ? g_bytes_new(text, strlen(text)) : NULL;
    g_autoptr(Packer) packer = packer_new();
    g_hash_table_insert(
        pass->replacements, (void *)entry,
        replacement_new(entry, renamed ? g_strdup(name->str) : NULL, content, packer));
    pass->edit->resources++;
    return true;
}

bool resources_remap(Pass *pass, NameMap map, const void *data, GError **error)
{
    Mapper mapper = {map, data};
    const GArray *const items = inputs_class_path(pass->inputs)->items;
    for (guint i = 0; i < items->len; i++) {
        const ClassPathItem *const item = &g_array_index(items, ClassPathItem, i);
        const bool is_archive = item->is_input && item->container->kind != CONTAINER_FILE;
        for (size_t k = 0; is_archive && k < item->container->count; k++) {
            if (!remap_entry(pass, &item->container->entries[k], &mapper, error))
                return false;
        }
    }
    return true;
}

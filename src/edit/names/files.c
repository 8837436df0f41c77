#include "edit/names/files.h"

#include "edit/resources.h"
#include "input/entry.h"

static const char SERVICES[] = "META-INF/services/";
static const char SPRING[] = "META-INF/spring/";

FileKind file_kind(const Entry *entry)
{
    static const char *const DESCRIPTORS[] = {"xml", "fxml", "tld", "properties",
                                              "yml", "yaml", NULL};
    static const char *const STORED[] = {"ser", "dat", "idx", NULL};
    const char *const ending = (const char *)slice_tail(slice_of(entry->name), '.').data;
    if (g_ascii_strcasecmp(entry->name, "META-INF/MANIFEST.MF") == 0)
        return FILE_MANIFEST;
    if (strstr(entry->name, SERVICES) ||
        (strstr(entry->name, SPRING) && g_str_equal(ending, "imports")))
        return FILE_LIST;
    if (resources_is_for_people(entry) || entry_guess_kind(entry) == ENTRY_ARCHIVE)
        return FILE_IGNORED;
    if (g_str_has_suffix(entry->name, "/Log4j2Plugins.dat"))
        return FILE_PLUGINS;
    if (g_strv_contains(STORED, ending))
        return FILE_STORED;
    return g_strv_contains(DESCRIPTORS, ending) || g_str_has_prefix(entry->name, "META-INF/")
               ? FILE_DESCRIPTOR
               : FILE_OTHER;
}

static bool is_binary(Slice bytes)
{
    return memchr(bytes.data, 0, bytes.length) != NULL;
}

GBytes *file_read(const Entry *entry, FileKind kind)
{
    enum { HEAD_BYTES = 4096 };
    if (kind == FILE_IGNORED)
        return NULL;
    const bool is_text = kind != FILE_STORED && kind != FILE_PLUGINS;
    if (is_text && entry->size > HEAD_BYTES) {
        g_autoptr(GBytes) head = entry_read_head(entry, HEAD_BYTES, NULL);
        if (!head || is_binary(slice_of_bytes(head)))
            return NULL;
    }
    g_auto(EntryData) data = {0};
    if (!entry_read(entry, &data, NULL) || (is_text && is_binary(slice_of_bytes(data.bytes))))
        return NULL;
    return g_bytes_ref(data.bytes);
}

static bool is_in_word(uint8_t byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || byte == '.' || byte >= 0x80;
}

Slice file_next_word(Slice *text)
{
    uint32_t length = 1;
    while (is_in_word(text->data[0]) && length < text->length && is_in_word(text->data[length]))
        length++;
    const Slice word = {text->data, length};
    *text = slice_after(*text, length);
    return word;
}

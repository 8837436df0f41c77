#include "input/resource.h"

#include "classfile/class.h"

enum { LARGEST_LIST = 1 << 20, SMALLEST_NATIVE = 256, NATIVE_HEAD = 68 };

Slice resource_service(const Entry *entry)
{
    static const char FOLDER[] = "META-INF/services/";
    EntryPath path;
    if (entry_path(entry, &path) || path.release != 0 || !slice_has_prefix(path.name, FOLDER))
        return (Slice){NULL, 0};
    const Slice name = slice_after(path.name, sizeof FOLDER - 1);
    return name.length == 0 || memchr(name.data, '/', name.length) ? (Slice){NULL, 0} : name;
}

GStrv resource_provider_lines(const Entry *entry)
{
    g_autoptr(GBytes) bytes =
        entry->size <= LARGEST_LIST ? entry_read_head(entry, entry->size, NULL) : NULL;
    if (!bytes)
        return NULL;
    g_autofree char *text = slice_dup(slice_of_bytes(bytes));
    char **const lines = g_regex_split_simple("\r\n|\r|\n", text, G_REGEX_RAW, 0);
    for (char **line = lines; *line; line++) {
        (*line)[strcspn(*line, "#")] = '\0';
        g_strstrip(*line);
    }
    return lines;
}

bool resource_is_native(const Entry *entry)
{
    static const char *const ENDINGS[] = {".so", ".dll", ".dylib", ".jnilib"};
    static const uint32_t MAGICS[] = {0x7F454C46, 0xFEEDFACE, 0xFEEDFACF,
                                      0xCEFAEDFE, 0xCFFAEDFE, CLASS_MAGIC};
    const char *const ending = strrchr(entry->name, '.');
    for (size_t i = 0; ending && i < G_N_ELEMENTS(ENDINGS); i++) {
        if (g_ascii_strcasecmp(ending, ENDINGS[i]) == 0)
            return true;
    }
    g_autoptr(GBytes) bytes =
        entry->size >= SMALLEST_NATIVE ? entry_read_head(entry, NATIVE_HEAD, NULL) : NULL;
    const Slice head = bytes ? slice_of_bytes(bytes) : slice_of("");
    if (head.length < NATIVE_HEAD)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(MAGICS); i++) {
        if (read_u4(head.data) == MAGICS[i])
            return true;
    }
    return slice_has_prefix(head, "MZ") && memchr(head.data, 0, head.length);
}

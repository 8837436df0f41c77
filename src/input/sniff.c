#include "input/sniff.h"

#include "input/buffer.h"

#include <string.h>

enum { MAGIC_BYTES = 4, OLDEST_CLASS_VERSION = 45, MACH_O_CPU_TYPES = 32 };

static const uint8_t class_magic[MAGIC_BYTES] = {0xCA, 0xFE, 0xBA, 0xBE};

static const struct {
    uint8_t magic[MAGIC_BYTES];
    Magic signature;
} signatures[] = {
    {{'P', 'K', 3, 4}, MAGIC_ZIP},           {{'P', 'K', 5, 6}, MAGIC_ZIP},
    {{'J', 'M', 1, 0}, MAGIC_JMOD},          {{0xDA, 0xDA, 0xFE, 0xCA}, MAGIC_IMAGE},
    {{0xCA, 0xFE, 0xDA, 0xDA}, MAGIC_IMAGE}, {{0, 5, 0x16, 7}, MAGIC_FOREIGN},
};

/* A universal binary has a small count of architectures where a class has its version, and then
 * a CPU type: a small number under a byte of ABI flags. */
static bool is_mach_o(const uint8_t *head, size_t size)
{
    return size >= 12 && number_at(head + 4, 4, true) < OLDEST_CLASS_VERSION && head[8] <= 2 &&
           number_at(head + 9, 3, true) < MACH_O_CPU_TYPES;
}

Magic sniff_magic(const uint8_t *head, size_t size)
{
    if (size < MAGIC_BYTES)
        return MAGIC_NONE;
    if (memcmp(head, class_magic, MAGIC_BYTES) == 0)
        return is_mach_o(head, size) ? MAGIC_FOREIGN : MAGIC_CLASS;
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (memcmp(head, signatures[i].magic, MAGIC_BYTES) == 0)
            return signatures[i].signature;
    return head[0] == '#' && head[1] == '!' ? MAGIC_SCRIPT : MAGIC_NONE;
}

bool sniff_is_nearly_class(const uint8_t *head, size_t size)
{
    if (size < MAGIC_BYTES)
        return size > 0 && memcmp(head, class_magic, size) == 0;
    unsigned wrong = 0;
    for (size_t i = 0; i < MAGIC_BYTES; i++)
        wrong += head[i] != class_magic[i];
    return wrong == 1;
}

/* macOS keeps a file's metadata in a twin called "._" and the same name. */
static bool is_apple_double(const char *name)
{
    const char *slash = strrchr(name, '/');
    const char *base = slash ? slash + 1 : name;
    return (base[0] == '.' && base[1] == '_') ||
           (name[0] == '_' && g_str_has_prefix(name, "__MACOSX/"));
}

EntryKind sniff_name(const char *name)
{
    static const char *const archives[] = {".jar", ".war", ".ear", ".aar", ".jmod", ".zip"};
    const char *ending = strrchr(name, '.');
    if (!ending || is_apple_double(name))
        return ENTRY_RESOURCE;
    if (strcmp(ending, ".class") == 0 || strcmp(ending, ".class/") == 0)
        return ENTRY_CLASS;
    for (size_t i = 0; i < G_N_ELEMENTS(archives); i++)
        if (g_ascii_strcasecmp(ending, archives[i]) == 0)
            return ENTRY_ARCHIVE;
    return ENTRY_RESOURCE;
}

EntryKind sniff_entry(const Entry *entry, const uint8_t *head, size_t size)
{
    if (entry->container->kind == CONTAINER_FILE)
        return ENTRY_CLASS;
    switch (sniff_magic(head, size)) {
    case MAGIC_CLASS:
        return ENTRY_CLASS;
    case MAGIC_ZIP:
    case MAGIC_JMOD:
    case MAGIC_IMAGE:
        return ENTRY_ARCHIVE;
    case MAGIC_FOREIGN:
        return ENTRY_RESOURCE;
    case MAGIC_SCRIPT:
        if (container_open_nested(entry, NULL))
            return ENTRY_ARCHIVE;
        break;
    case MAGIC_NONE:
        break;
    }
    /* A JVM would try to load it by its name, so what is wrong with it is worth reporting. */
    return sniff_name(entry->name);
}

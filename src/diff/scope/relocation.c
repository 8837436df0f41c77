/* Going back, and not forth, leaves alone what the shading tool left alone. */
#include "diff/relocation.h"

#include "base/error.h"
#include "classfile/pool.h"
#include "input/entry.h"
#include "input/zip/pack.h"

#define MOST_COPIED_BYTES (UINT64_C(1) << 30)

typedef enum { WITH_SLASHES, WITH_DOTS, SPELLINGS } Spelling;

typedef struct {
    char *original[SPELLINGS], *shaded[SPELLINGS];
    bool has_class;
} Relocation;

struct Relocations {
    GArray *items; /* the longest shaded name first */
    uint64_t copied;
};

static void relocation_clear(void *data)
{
    Relocation *const relocation = data;
    for (size_t i = 0; i < SPELLINGS; i++) {
        g_free(relocation->original[i]);
        g_free(relocation->shaded[i]);
    }
}

/* Takes a.b, a/b, a.b. and a.b.**, as the shading tools' own settings have them. */
static bool read_package(const char *typed, size_t length, char *spellings[SPELLINGS])
{
    char *const name = g_strstrip(g_strndup(typed, length));
    for (length = strlen(name); length > 0 && strchr("./*", name[length - 1]); length--)
        name[length - 1] = '\0';
    spellings[WITH_SLASHES] = g_strdelimit(name, ".", '/');
    spellings[WITH_DOTS] = g_strdelimit(g_strdup(name), "/", '.');
    return *name && !strpbrk(name, "*=; ");
}

static int by_length(const void *a, const void *b)
{
    return (int)strlen(((const Relocation *)b)->shaded[0]) -
           (int)strlen(((const Relocation *)a)->shaded[0]);
}

Relocations *relocations_new(const char *const *typed, GError **error)
{
    g_autoptr(Relocations) relocations = g_new0(Relocations, 1);
    relocations->items = g_array_new(FALSE, FALSE, sizeof(Relocation));
    g_array_set_clear_func(relocations->items, relocation_clear);
    for (; *typed; typed++) {
        const char *const sign = strchr(*typed, '=');
        Relocation item = {0};
        const bool is_sound = sign &&
                              read_package(*typed, (size_t)(sign - *typed), item.original) &&
                              read_package(sign + 1, strlen(sign + 1), item.shaded);
        g_array_append_val(relocations->items, item);
        if (!is_sound) {
            fail(error, FAIL_FORMAT,
                 "--relocate %s: expected two packages, as in com.google=shaded.com.google",
                 *typed);
            return NULL;
        }
    }
    g_array_sort(relocations->items, by_length);
    return g_steal_pointer(&relocations);
}

void relocations_free(Relocations *relocations)
{
    g_array_unref(relocations->items);
    g_free(relocations);
}

static bool is_in_word(uint8_t byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte >= 0x80;
}

/* Whether a name can start here: after no other's part, or after a descriptor's L. */
static bool starts_name(Slice text, uint32_t at, bool is_path)
{
    const uint8_t before = at > 0 ? text.data[at - 1] : ' ';
    if (before == '/')
        return is_path || at == 1 || slice_has_prefix(text, "META-INF/");
    if (before != 'L')
        return before != '.' && !is_in_word(before);
    for (at--; at > 0 && text.data[at - 1] && strchr("BCDFIJSZ", text.data[at - 1]);)
        at--;
    return at == 0 || !is_in_word(text.data[at - 1]);
}

/* A package of one word, alone, is more likely some member's name. */
static bool starts_with_package(Slice text, const char *package, char separator)
{
    if (!slice_has_prefix(text, package))
        return false;
    const size_t length = strlen(package);
    const uint8_t next = length < text.length ? text.data[length] : ' ';
    return next == (uint8_t)separator || (strchr(package, separator) && !is_in_word(next));
}

/* Appends the old name of the package that starts `text`, and says how long its new one is. */
static uint32_t restore_package(Relocations *relocations, GString *out, Slice text,
                                bool names_class)
{
    for (guint i = 0; i < relocations->items->len; i++) {
        Relocation *const item = &g_array_index(relocations->items, Relocation, i);
        for (size_t s = 0; s < SPELLINGS; s++) {
            if (text.data[0] != (uint8_t)item->shaded[s][0] ||
                !starts_with_package(text, item->shaded[s], "/."[s]))
                continue;
            item->has_class |= names_class;
            g_string_append(out, item->original[s]);
            return (uint32_t)strlen(item->shaded[s]);
        }
    }
    return 0;
}

typedef enum { TEXT_ANY, TEXT_PATH, TEXT_OWN_NAME } TextKind;

static void restore(Relocations *relocations, GString *out, Slice text, TextKind kind)
{
    for (uint32_t at = 0; at < text.length;) {
        const uint32_t length =
            starts_name(text, at, kind == TEXT_PATH)
                ? restore_package(relocations, out, slice_after(text, at), kind == TEXT_OWN_NAME)
                : 0;
        if (length == 0)
            g_string_append_c(out, (char)text.data[at]);
        at += MAX(length, 1);
    }
}

/* Nothing in a class depends on how long its texts are. */
static GBytes *restore_class(Relocations *relocations, GBytes *bytes)
{
    g_autoptr(ClassFile) cls = class_open_bytes(bytes);
    GString *const out = g_string_sized_new(cls->size);
    g_autoptr(GString) text = g_string_new(NULL);
    const uint8_t *copied = cls->data;
    for (uint32_t i = 1; i < cls->pool_readable; i++) {
        const Slice old = pool_utf8(cls, i);
        if (!old.data)
            continue;
        restore(relocations, g_string_truncate(text, 0), old,
                old.data == class_name(cls).data ? TEXT_OWN_NAME : TEXT_ANY);
        if (text->len > UINT16_MAX)
            continue;
        g_string_append_len(out, (const char *)copied, old.data - 2 - copied);
        g_string_append_c(out, (char)(text->len >> 8));
        g_string_append_c(out, (char)text->len);
        g_string_append_len(out, text->str, (gssize)text->len);
        copied = old.data + old.length;
    }
    g_string_append_len(out, (const char *)copied, cls->data + cls->size - copied);
    return g_string_free_to_bytes(out);
}

static GBytes *restore_archive(Relocations *relocations, const Container *container,
                               GError **error);

static GBytes *restore_entry(Relocations *relocations, const Entry *entry, GError **error)
{
    const Container *const nested =
        entry_guess_kind(entry) == ENTRY_ARCHIVE ? container_open_nested(entry, NULL) : NULL;
    if (nested)
        return restore_archive(relocations, nested, error);
    g_auto(EntryData) data = {0};
    relocations->copied += entry->size;
    if (!check_size(relocations->copied, MOST_COPIED_BYTES, "an input of --relocate", error) ||
        !entry_read(entry, &data, error))
        return NULL;
    if (data.kind == ENTRY_CLASS)
        return restore_class(relocations, data.bytes);
    if (!g_str_has_prefix(entry->name, "META-INF/services/"))
        return g_steal_pointer(&data.bytes);
    GString *const out = g_string_new(NULL);
    restore(relocations, out, slice_of_bytes(data.bytes), TEXT_ANY);
    return g_string_free_to_bytes(out);
}

static GBytes *restore_archive(Relocations *relocations, const Container *container, GError **error)
{
    g_autoptr(GArray) stayed = packed_files_new();
    g_autoptr(GArray) moved = g_array_new(FALSE, FALSE, sizeof(PackedFile));
    bool is_read = true;
    for (size_t i = 0; is_read && i < container->count; i++) {
        const Entry *const entry = &container->entries[i];
        GString *const name = g_string_new(NULL);
        restore(relocations, name, slice_of(entry->name), TEXT_PATH);
        const PackedFile file = {g_string_free(name, FALSE),
                                 restore_entry(relocations, entry, error)};
        g_array_append_val(g_str_equal(file.name, entry->name) ? stayed : moved, file);
        is_read = file.bytes != NULL;
    }
    /* Where it has the original too, the shaded copy is the one that was asked about. */
    GArray *const all = g_array_append_vals(stayed, moved->data, moved->len);
    return is_read ? zip_pack(all, error) : NULL;
}

bool relocations_undo(Relocations *relocations, const Input *shaded, Inputs *inputs, GError **error)
{
    g_autoptr(GBytes) bytes = shaded->entry
                                  ? restore_entry(relocations, shaded->entry, error)
                                  : restore_archive(relocations, shaded->container, error);
    for (guint i = 0; bytes && i < relocations->items->len; i++) {
        const Relocation *const item = &g_array_index(relocations->items, Relocation, i);
        if (!item->has_class)
            return fail(error, FAIL_NOT_FOUND,
                        "%s: no class is under %s; --relocate takes the first input's package, "
                        "then the second's",
                        shaded->typed, item->shaded[WITH_DOTS]);
    }
    return bytes && inputs_add_bytes(inputs, shaded->typed, bytes, error);
}

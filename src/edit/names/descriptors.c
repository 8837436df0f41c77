/* Files other than classes that name a class or a package. */
#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "edit/names/class_rename.h"
#include "edit/names/files.h"
#include "edit/names/remap.h"
#include "edit/resources.h"
#include "input/entry.h"

enum { MANIFEST_LINE_BYTES = 72, LONGEST_WORD = 4096 };

/* The class may be followed by more, as in a.B.CONSTANT. Appends the new word. */
static bool map_word(const Pass *pass, Slice word, GString *out)
{
    const ClassRename *const rename = pass->plan;
    if (word.length > LONGEST_WORD || !slice_contains(word, rename->clue))
        return false;
    g_autoptr(GString) name = g_string_new(NULL);
    for (uint32_t end = word.length; end > 0; end--) {
        if (end < word.length && word.data[end] != '.')
            continue;
        if (remap_dotted((Slice){word.data, end}, class_rename_map, rename, name)) {
            mutf8_decode(out, slice_of_string(name));
            put_slice(out, slice_after(word, end));
            return true;
        }
        g_autofree char *other = g_strdelimit(slice_dup((Slice){word.data, end}), ".", '/');
        if (loader_find(pass->loader, slice_of(other)))
            return false;
    }
    return false;
}

static void map_text(const Pass *pass, Slice text, bool has_comments, GString *out)
{
    const ClassRename *const rename = pass->plan;
    if (rename->is_package) {
        package_words_map(rename, text, out);
        return;
    }
    bool in_comment = false;
    while (text.length > 0) {
        const Slice word = file_next_word(&text);
        in_comment = has_comments && *word.data != '\n' && *word.data != '\r' &&
                     (in_comment || *word.data == '#');
        if (in_comment || !map_word(pass, word, out))
            put_slice(out, word);
    }
}

/* A line that starts with a space continues the one before. */
static gboolean map_header(const GMatchInfo *match, GString *out, void *pass)
{
    g_autofree char *whole = g_match_info_fetch(match, 0);
    g_autofree char *key = g_match_info_fetch(match, 1);
    g_autoptr(GString) value = g_string_new(NULL);
    for (const char *at = whole + strlen(key); *at; at++) {
        if (*at != '\r' && *at != '\n' && at[-1] != '\r' && at[-1] != '\n')
            g_string_append_c(value, *at);
    }
    g_autoptr(GString) line = g_string_new(key);
    map_text(pass, slice_of_string(value), false, line);
    if (g_str_equal(line->str + strlen(key), value->str)) {
        g_string_append(out, whole);
        return FALSE;
    }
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

static void map_manifest(Pass *pass, Slice text, GString *out)
{
    const bool is_package = ((const ClassRename *)pass->plan)->is_package;
    /* Not the names of modules and bundles, which only look like packages. */
    g_autofree char *pattern =
        g_strconcat("^((?:[\\w-]*(?:Class|Activator)",
                    is_package ? "|[\\w-]*-(?:Package|Capability|Service)|Name" : "",
                    "): )[^\r\n]*+(?:(?:\r\n?|\n) [^\r\n]*+)*+", NULL);
    g_autoptr(GRegex) header =
        g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    g_autofree char *mapped = g_regex_replace_eval(header, (const char *)text.data, text.length, 0,
                                                   0, map_header, pass, NULL);
    put_slice(out, mapped ? slice_of(mapped) : text);
}

/* Its texts follow their length in two bytes, and nothing else in it depends on their size. */
static void map_plugins(const Pass *pass, Slice bytes, GString *out)
{
    g_autoptr(GString) name = g_string_new(NULL);
    while (bytes.length > 0) {
        const uint32_t length = bytes.length > 2 ? read_u2(bytes.data) : 0;
        const bool is_name =
            length > 0 && length <= MIN(bytes.length - 2, LONGEST_WORD) &&
            remap_dotted((Slice){bytes.data + 2, length}, class_rename_map, pass->plan, name);
        put_number(out, is_name ? name->len : *bytes.data, is_name ? 2 : 1);
        if (is_name)
            put_slice(out, slice_of_string(name));
        bytes = slice_after(bytes, is_name ? 2 + length : 1);
    }
}

/* NULL if the list keeps its name. */
static char *map_list_name(const Pass *pass, const Entry *entry)
{
    const char *const base = strrchr(entry->name, '/') + 1;
    g_autoptr(GString) name = g_string_new_len(entry->name, base - entry->name);
    map_text(pass, slice_of(base), false, name);
    return g_str_equal(name->str, entry->name) ? NULL : g_strdup(name->str);
}

/* NULL if the file stays where it is. */
static char *map_path(const Pass *pass, const Entry *entry, FileKind kind)
{
    const ClassRename *const rename = pass->plan;
    if (kind == FILE_LIST)
        return map_list_name(pass, entry);
    if (!g_hash_table_contains(rename->moving, entry))
        return NULL;
    const Slice path = resources_path(entry, "");
    return g_strdup_printf("%.*s%.*s%s", (int)((const char *)path.data - entry->name), entry->name,
                           SLICE_ARGS(rename->new), (const char *)path.data + rename->old.length);
}

static void replace_file(Pass *pass, const Entry *entry, char *name, const GString *text)
{
    g_autoptr(GBytes) content = text ? g_bytes_new(text->str, text->len) : NULL;
    g_autoptr(Packer) packer = text ? packer_new() : NULL;
    g_hash_table_insert(pass->replacements, (void *)entry,
                        replacement_new(entry, name, content, packer));
    pass->edit->resources++;
}

/* Whether the file names what is renamed. Unless it is binary, `new` then has its new text. */
static bool map_file(Pass *pass, const Entry *entry, FileKind kind, GString *new)
{
    const ClassRename *const rename = pass->plan;
    /* A name without a package is too likely to be a mere word. */
    const bool is_telling = rename->is_package || name_package(rename->old).length > 0;
    g_autoptr(GBytes) bytes = is_telling || kind <= FILE_DESCRIPTOR ? file_read(entry, kind) : NULL;
    const Slice old = bytes ? slice_of_bytes(bytes) : slice_of("");
    if (kind > FILE_LIST && !slice_contains(old, rename->clue))
        return false;
    if (kind == FILE_STORED) {
        g_autofree char *dotted = name_dotted(rename->old);
        g_autofree char *start = g_strconcat(dotted, rename->is_package ? "." : "", NULL);
        return slice_contains(old, slice_of(start));
    }
    if (kind == FILE_MANIFEST)
        map_manifest(pass, old, new);
    else if (kind == FILE_PLUGINS)
        map_plugins(pass, old, new);
    else
        map_text(pass, old, kind == FILE_LIST, new);
    return !slice_equal(old, slice_of_string(new));
}

static bool carry_into(Pass *pass, const Entry *entry, GError **error)
{
    const ClassRename *const rename = pass->plan;
    const FileKind kind = file_kind(entry);
    g_autoptr(GString) new = g_string_new(NULL);
    const bool changed = map_file(pass, entry, kind, new);
    /* A descriptor's encoding is not known. */
    const bool is_sure = kind <= FILE_LIST || kind == FILE_PLUGINS ||
                         (kind == FILE_DESCRIPTOR && mutf8_is_ascii(rename->new) &&
                          (rename->is_package || name_package(rename->old).length > 0));
    g_autofree char *dotted = name_dotted(rename->old);
    if (changed && !is_sure &&
        !pass_doubt(pass, error, "%s names %s, and would have to be changed by hand", entry->name,
                    dotted))
        return false;
    g_autofree char *name = map_path(pass, entry, kind);
    if (name && !class_rename_check_path(rename, entry, name, error))
        return false;
    if (name || (changed && is_sure))
        replace_file(pass, entry, g_steal_pointer(&name), changed && is_sure ? new : NULL);
    return true;
}

/* Appends the lines that stay; false if none of them names a class. */
static bool drop_lines(Pass *pass, Slice text, GString *out)
{
    g_autoptr(GString) mapped = g_string_new(NULL);
    bool has_class = false;
    while (text.length > 0) {
        Slice line = {text.data, (uint32_t)strcspn((const char *)text.data, "\r\n")};
        line.length += slice_has_prefix(slice_after(text, line.length), "\r\n")
                           ? 2
                           : line.length < text.length;
        text = slice_after(text, line.length);
        map_text(pass, line, true, g_string_truncate(mapped, 0));
        if (!slice_equal(line, slice_of_string(mapped)))
            continue;
        put_slice(out, line);
        has_class |= !strchr("#", mapped->str[strspn(mapped->str, " \t\r\n")]);
    }
    return has_class;
}

static void drop_from(Pass *pass, const Entry *entry)
{
    const FileKind kind = file_kind(entry);
    g_autoptr(GString) new = g_string_new(NULL);
    g_autofree char *is_for_class = map_path(pass, entry, kind);
    if (!map_file(pass, entry, kind, new) && !is_for_class)
        return;
    if (kind != FILE_LIST) {
        g_autofree char *dotted = name_dotted(((const ClassRename *)pass->plan)->old);
        rewrite_note(pass->rewrite, "%s still names %s", entry->name, dotted);
        return;
    }
    g_autoptr(GBytes) bytes = file_read(entry, kind);
    g_autofree char *old = slice_dup(bytes ? slice_of_bytes(bytes) : slice_of(""));
    const bool stays = drop_lines(pass, slice_of(old), g_string_truncate(new, 0)) && !is_for_class;
    replace_file(pass, entry, NULL, stays ? new : NULL);
}

void descriptors_drop_class(Pass *pass)
{
    g_autoptr(GPtrArray) resources = resources_list(pass->inputs);
    for (guint i = 0; i < resources->len; i++)
        drop_from(pass, resources->pdata[i]);
}

bool descriptors_carry_class(Pass *pass, GError **error)
{
    g_autoptr(GPtrArray) resources = resources_list(pass->inputs);
    for (guint i = 0; i < resources->len; i++) {
        if (!carry_into(pass, resources->pdata[i], error))
            return false;
    }
    return true;
}

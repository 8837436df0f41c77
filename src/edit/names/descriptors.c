/* Files other than classes that name a class or a member. */
#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "edit/names/class_rename.h"
#include "edit/names/member_rename.h"
#include "edit/operations/remap.h"
#include "edit/resources.h"
#include "input/entry.h"

enum { MANIFEST_LINE_BYTES = 72, LONGEST_WORD = 4096 };

typedef enum {
    FILE_IGNORED,
    FILE_MANIFEST,
    FILE_LIST,       /* of classes, named after one: a service file, or Spring's imports */
    FILE_DESCRIPTOR, /* configuration, where a class's full name means the class */
    FILE_STORED,     /* objects or an index, which are binary */
    FILE_OTHER,
} FileKind;

static const char SERVICES[] = "META-INF/services/";
static const char SPRING[] = "META-INF/spring/";

static FileKind kind_of(const Entry *entry)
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

/* NULL for media and the like. One that cannot be read has had its note. */
static GBytes *read_file(const Entry *entry, FileKind kind)
{
    enum { HEAD_BYTES = 4096 };
    if (kind == FILE_IGNORED)
        return NULL;
    if (kind != FILE_STORED && entry->size > HEAD_BYTES) {
        g_autoptr(GBytes) head = entry_read_head(entry, HEAD_BYTES, NULL);
        if (!head || is_binary(slice_of_bytes(head)))
            return NULL;
    }
    g_auto(EntryData) data = {0};
    if (!entry_read(entry, &data, NULL) ||
        (kind != FILE_STORED && is_binary(slice_of_bytes(data.bytes))))
        return NULL;
    return g_bytes_ref(data.bytes);
}

static bool is_in_word(uint8_t byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || byte == '.' || byte >= 0x80;
}

/* Takes the next run of a name's letters and dots off the front, or else one byte. */
static Slice next_word(Slice *text)
{
    uint32_t length = 1;
    while (is_in_word(text->data[0]) && length < text->length && is_in_word(text->data[length]))
        length++;
    const Slice word = {text->data, length};
    *text = slice_after(*text, length);
    return word;
}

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
    bool in_comment = false;
    while (text.length > 0) {
        const Slice word = next_word(&text);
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
        if (!g_ascii_isspace(*at))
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
    g_autoptr(GRegex) header =
        g_regex_new("^([\\w-]*(?:Class|Activator): )[^\r\n]*+(?:(?:\r\n?|\n) [^\r\n]*+)*+",
                    G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    g_autofree char *mapped = g_regex_replace_eval(header, (const char *)text.data, text.length, 0,
                                                   0, map_header, pass, NULL);
    put_slice(out, mapped ? slice_of(mapped) : text);
}

/* NULL if the list keeps its name. */
static char *map_list_name(const Pass *pass, const Entry *entry)
{
    const char *const base = strrchr(entry->name, '/') + 1;
    g_autoptr(GString) name = g_string_new_len(entry->name, base - entry->name);
    return map_word(pass, slice_of(base), name) ? g_strdup(name->str) : NULL;
}

static bool carry_into(Pass *pass, const Entry *entry, GError **error)
{
    const ClassRename *const rename = pass->plan;
    const FileKind kind = kind_of(entry);
    const bool has_package = name_package(rename->old).length > 0;
    /* A name without a package is too likely to be a mere word. */
    g_autoptr(GBytes) bytes =
        has_package || kind <= FILE_DESCRIPTOR ? read_file(entry, kind) : NULL;
    const Slice old = bytes ? slice_of_bytes(bytes) : slice_of("");
    if (kind > FILE_LIST && !slice_contains(old, rename->clue))
        return true;
    g_autofree char *dotted = name_dotted(rename->old);
    g_autoptr(GString) new = g_string_new(NULL);
    if (kind == FILE_MANIFEST)
        map_manifest(pass, old, new);
    else if (kind != FILE_STORED)
        map_text(pass, old, kind == FILE_LIST, new);
    const bool changed = kind == FILE_STORED ? slice_contains(old, slice_of(dotted))
                                             : !slice_equal(old, slice_of_string(new));
    /* Only the first two kinds are sure to be in UTF-8. */
    const bool is_sure = kind <= FILE_LIST ||
                         (kind == FILE_DESCRIPTOR && has_package && mutf8_is_ascii(rename->new));
    if (changed && !is_sure)
        return pass_doubt(pass, error, "%s names %s, and would have to be changed by hand",
                          entry->name, dotted);
    g_autofree char *name = kind == FILE_LIST ? map_list_name(pass, entry) : NULL;
    if (name && container_find(entry->container, name))
        return refuse(error, "the input already has %s", name);
    if (!name && !changed)
        return true;
    g_autoptr(GBytes) content = changed ? g_bytes_new(new->str, new->len) : NULL;
    g_autoptr(Packer) packer = packer_new();
    g_hash_table_insert(pass->replacements, (void *)entry,
                        replacement_new(entry, g_steal_pointer(&name), content, packer));
    pass->edit->resources++;
    return true;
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

/* `owners` holds the dotted names of the renamed members' classes. The member counts as a whole
 * value, such as "start", >start< or "#start", or after its class. */
static bool names_member(const Pass *pass, GHashTable *owners, Slice text)
{
    const char *const property = ((const MemberRename *)pass->plan)->property;
    bool has_owner = false;
    bool has_member = false;
    uint8_t before = ' ';
    while (text.length > 0) {
        const Slice word = next_word(&text);
        const Slice last = slice_tail(word, '.');
        const bool is_value =
            strchr("\"'>", before) && text.length > 0 && strchr("\"'<", *text.data);
        if (last.length < word.length && slice_equal(last, pass->member) &&
            g_hash_table_contains(owners, &(Slice){word.data, word.length - last.length - 1}))
            return true;
        has_owner = has_owner || g_hash_table_contains(owners, &word);
        has_member |= (is_value || before == '#') &&
                      (slice_equal(word, pass->member) || (property && slice_is(word, property)));
        before = word.data[word.length - 1];
    }
    return has_owner && has_member;
}

bool descriptors_check_member(Pass *pass, GError **error)
{
    const GPtrArray *const members = ((const MemberRename *)pass->plan)->family->members;
    g_autoptr(GHashTable) owners = slice_table_new(g_free, NULL);
    for (guint i = 0; i < members->len; i++) {
        g_autofree char *dotted = name_dotted(member_owner(members->pdata[i])->name);
        g_hash_table_add(owners, slice_copy(slice_of(dotted)));
    }
    g_autoptr(GPtrArray) resources = resources_list(pass->inputs);
    for (guint i = 0; i < resources->len; i++) {
        const Entry *const entry = resources->pdata[i];
        g_autoptr(GBytes) bytes =
            kind_of(entry) == FILE_DESCRIPTOR ? read_file(entry, FILE_DESCRIPTOR) : NULL;
        if (bytes && names_member(pass, owners, slice_of_bytes(bytes)) &&
            !pass_doubt(pass, error,
                        "%s names the member and its class, and would have to be changed by hand",
                        entry->name))
            return false;
    }
    return true;
}

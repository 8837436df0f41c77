/* A package's name in free text. Settings are often named like packages, as in a.b.debug, so a word
 * with dots counts only if it names something that is there or looks like a class. */
#include "classfile/names.h"
#include "edit/names/class_rename.h"

enum { LONGEST_WORD = 1024 };

typedef struct {
    const ClassRename *plan;
    char separator;
    bool is_telling; /* the package's name is unlikely to be a mere word */
    GString *path;   /* the word, with slashes */
} Word;

static bool is_letter(uint8_t byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || byte >= 0x80;
}

/* After a descriptor's L, or a slash that starts a path; or else after no part of another name. */
static bool starts_word(Slice before, char separator)
{
    const uint8_t last = before.length > 0 ? before.data[--before.length] : ' ';
    if (last == '/' && (separator == '.' || slice_has_suffix(before, "-INF/classes")))
        return !slice_has_suffix(before, "/");
    if (last != '/' && last != 'L')
        return !is_letter(last) && last != '.';
    while (last == 'L' && before.length > 0 && strchr("BCDFIJSZ", before.data[before.length - 1]))
        before.length--;
    return before.length == 0 ||
           !(is_letter(before.data[before.length - 1]) || slice_has_suffix(before, "/"));
}

static bool looks_like_class(Slice part)
{
    for (uint32_t i = 1; i < part.length; i++) {
        if (g_ascii_islower(part.data[i]))
            return g_ascii_isupper(part.data[0]);
    }
    return false;
}

static Content content_at(const ClassRename *plan, Slice path)
{
    return (Content)GPOINTER_TO_UINT(g_hash_table_lookup(plan->contents, &path));
}

/* The class at the start of the word, which may go on with a member or an ending; or no data. */
static Slice class_in(const Word *word)
{
    const Slice path = slice_of_string(word->path);
    const bool guesses = word->is_telling || word->plan->renamed->len == 0;
    for (Slice start = {path.data, word->plan->old.length + 1}; start.length <= path.length;
         start.length++) {
        if (is_letter(path.data[start.length]))
            continue;
        if (content_at(word->plan, start) == CONTENT_CLASS ||
            g_hash_table_contains(word->plan->staying, &start) ||
            (guesses && looks_like_class(slice_tail(start, '/'))))
            return start;
    }
    return (Slice){NULL, 0};
}

/* `stands_alone` if there is no other text around it. */
static bool word_moves(const Word *word, bool stands_alone)
{
    const ClassRename *const plan = word->plan;
    const Slice class = class_in(word);
    if (class.data)
        return class_rename_covers(plan, class);
    Slice path = slice_of_string(word->path);
    const bool is_open = slice_has_suffix(path, "/");
    path.length -= is_open;
    if (path.length == plan->old.length && !word->is_telling && !(is_open && stands_alone))
        return false;
    const Content content = content_at(plan, path);
    if (content == CONTENT_FOLDER && !is_open)
        g_string_append_c(word->path, '/');
    return (content != CONTENT_NONE || (word->is_telling && word->separator == '/')) &&
           class_rename_covers(plan, slice_of_string(word->path));
}

/* Reads the word at the start of `text`; false unless it starts with the package. */
static bool read_word(Word *word, Slice text)
{
    const Slice old = word->plan->old;
    const Slice first = name_first_parts(old, 1);
    if (text.length < old.length || memcmp(text.data, first.data, first.length) != 0)
        return false;
    word->separator = first.length < text.length && text.data[first.length] == '/' ? '/' : '.';
    g_string_truncate(word->path, 0);
    for (uint32_t i = 0; i < MIN(text.length, old.length + LONGEST_WORD); i++) {
        const char byte = (char)text.data[i];
        if (byte != word->separator && byte != '.' && byte != '-' && !is_letter(text.data[i]))
            break;
        g_string_append_c(word->path, byte == word->separator ? '/' : byte);
    }
    return g_str_has_prefix(word->path->str, (const char *)old.data) &&
           strchr("/", word->path->str[old.length]);
}

/* What may follow a package that is the start of a name: a value of a concatenation, or a glob. */
static bool is_open_end(Slice rest)
{
    return rest.length == 0 || rest.data[0] == '*' || rest.data[0] <= 2;
}

bool package_words_map(const ClassRename *plan, Slice text, GString *out)
{
    g_autoptr(GString) path = g_string_new(NULL);
    Word word = {plan, .is_telling = name_package(plan->old).length > 0, .path = path};
    uint32_t copied = 0;
    for (uint32_t at = 0; at < text.length; at++) {
        if (text.data[at] != plan->old.data[0] || !read_word(&word, slice_after(text, at)) ||
            !starts_word((Slice){text.data, at}, word.separator))
            continue;
        const uint32_t end = at + (uint32_t)path->len;
        if (word_moves(&word, at <= (text.data[0] == '/') && is_open_end(slice_after(text, end)))) {
            put_slice(out, (Slice){text.data + copied, at - copied});
            put_slice(out, plan->new);
            g_strdelimit(out->str + out->len - plan->new.length, "/", word.separator);
            copied = at + plan->old.length;
        }
        at = end - 1;
    }
    put_slice(out, slice_after(text, copied));
    return copied > 0;
}

#include "query/typed_name.h"

#include "classfile/names.h"
#include "classfile/signature.h"
#include "input/class_name.h"

/* Splits at the first `separator`, and gives what follows it, or NULL. */
static char *cut(char *text, const char *separator)
{
    char *const at = strstr(text, separator);
    if (at)
        *at = '\0';
    return at ? at + strlen(separator) : NULL;
}

static bool is_descriptor(const char *text)
{
    g_autofree char *whole = g_strconcat(text, g_str_has_suffix(text, ")") ? "V" : "", NULL);
    const Syntax syntax = descriptor_syntax(slice_of(text));
    return signature_walk(slice_of(whole), syntax, NULL, NULL, NULL);
}

static bool read_descriptor(Spelling *spelling, const char *text)
{
    spelling->descriptor = g_strdelimit(g_strdup(text), ".", '/');
    return is_descriptor(spelling->descriptor);
}

/* Drops what a JVM prints around a name, and takes the pc off the end. */
static char *unwrap(Spelling *spelling, char *text)
{
    char *const message = g_strrstr(text, "Error: ");
    text = g_strstrip(message ? message + strlen("Error: ") : text);
    if (*text == '\'') {
        text++;
        cut(text, "'");
    }
    char *const at = strrchr(text, '@');
    guint64 pc = 0;
    if (at && g_ascii_string_to_unsigned(at + 1, 10, 0, UINT16_MAX, &pc, NULL)) {
        spelling->pc = (int32_t)pc;
        *at = '\0';
    }
    return text;
}

static char **split_parameters(const char *list)
{
    g_autoptr(GString) erased = g_string_new(NULL);
    for (int32_t depth = 0; *list; list++) {
        depth += *list == '<';
        if (depth == 0)
            g_string_append_c(erased, *list);
        depth -= *list == '>';
    }
    g_string_replace(erased, "...", "[]", 0);
    char **const parameters = g_strsplit(g_strstrip(erased->str), ",", -1);
    for (char **parameter = parameters; *parameter; parameter++)
        cut(g_strstrip(*parameter), " ");
    return parameters;
}

/* `open` is the parenthesis after "at module/pkg.Class.method". */
static bool read_frame(Spelling *spelling, char *text, char *open)
{
    const char *const colon = strchr(open, ':');
    spelling->line = colon ? (uint32_t)g_ascii_strtoull(colon + 1, NULL, 10) : 0;
    *open = '\0';
    spelling->owner = g_strdup((const char *)slice_tail(slice_tail(slice_of(text), ' '), '/').data);
    return spelling_split(spelling);
}

static bool read_parentheses(Spelling *spelling, char *open)
{
    char *const close = strchr(open, ')');
    if (!close)
        return false;
    if (close[1])
        return read_descriptor(spelling, open);
    *close = '\0';
    spelling->parameters = split_parameters(open + 1);
    return true;
}

/* "[modifiers] [result] owner", where the owner may still hold the member. */
static void read_owner(Spelling *spelling, char *text)
{
    char *const space = strrchr(text, ' ');
    spelling->owner = g_strdup(space ? space + 1 : text);
    if (space) {
        *space = '\0';
        spelling->result = g_strdup((const char *)slice_tail(slice_of(text), ' ').data);
    }
}

static bool read_parts(Spelling *spelling, char *text)
{
    char *const open = strchr(text, '(');
    if (open && !strchr(text, '#') && (g_str_has_prefix(text, "at ") || strchr(open, ':')))
        return read_frame(spelling, text, open);
    char *member = cut(text, "#");
    const bool is_reference = !member && (member = cut(text, "::")) != NULL;
    const char *const descriptor = member ? cut(member, ":") : NULL;
    if (descriptor ? !read_descriptor(spelling, descriptor)
                   : open && !read_parentheses(spelling, open))
        return false;
    if (open)
        *open = '\0';
    read_owner(spelling, text);
    if (member)
        spelling->member = g_strdup(is_reference && g_str_equal(member, "new") ? "<init>" : member);
    return member || !(open || spelling->result) || spelling_split(spelling);
}

bool spelling_read(Spelling *spelling, const char *text)
{
    *spelling = (Spelling){.pc = -1};
    g_autofree char *copy = g_strdup(text);
    return read_parts(spelling, unwrap(spelling, copy)) && *spelling->owner &&
           !strpbrk(spelling->owner, ")*:") && (!spelling->member || *spelling->member);
}

bool spelling_read_member(Spelling *spelling, const char *text)
{
    *spelling = (Spelling){.pc = -1};
    g_autoptr(GString) copy = g_string_new(text);
    if (!strchr(text, '#') && !strstr(text, "::")) {
        /* No member's name may hold a dot. */
        char *const dot = g_strrstr_len(copy->str, (gssize)strcspn(text, ":("), ".");
        if (dot)
            *dot = '#';
        else
            g_string_prepend_c(copy, '#');
    }
    return read_parts(spelling, copy->str);
}

void spelling_clear(Spelling *spelling)
{
    g_free(spelling->owner);
    g_free(spelling->member);
    g_free(spelling->descriptor);
    g_strfreev(spelling->parameters);
    g_free(spelling->result);
}

bool spelling_split(Spelling *spelling)
{
    char *const dot = strrchr(spelling->owner, '.');
    if (dot) {
        *dot = '\0';
        spelling->member = g_strdup(dot + 1);
    }
    return dot != NULL;
}

static bool fits_type(const char *typed, Slice type)
{
    size_t length = strlen(typed);
    for (; length > 2 && memcmp(typed + length - 2, "[]", 2) == 0; length -= 2) {
        if (!name_is_array(type))
            return false;
        type = slice_after(type, 1);
    }
    g_autofree char *name = g_strdelimit(g_strndup(typed, length), ".", '/');
    if (type.length == 1)
        return g_strcmp0(signature_primitive(type.data[0]), name) == 0;
    const Slice class_name = name_in_descriptor(type);
    return !name_is_array(type) && class_name.data &&
           (class_name_matches(name, (const char *)class_name.data, class_name.length) ||
            slice_is(slice_tail(class_name, '$'), name));
}

bool spelling_is_descriptor(Slice wanted, Slice descriptor)
{
    if (wanted.length > 0 && wanted.data[wanted.length - 1] == ')')
        descriptor.length = MIN(descriptor.length, wanted.length);
    return slice_equal(descriptor, wanted);
}

bool spelling_fits(const Spelling *spelling, Slice descriptor)
{
    if (!spelling->parameters && !spelling->result)
        return true;
    Signature signature;
    if (!signature_split(descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature))
        return !spelling->parameters && fits_type(spelling->result, descriptor);
    Slice type;
    for (char **typed = spelling->parameters; typed && *typed; typed++) {
        if (!signature_next_type(&signature.types, &type) || !fits_type(*typed, type))
            return false;
    }
    return (!spelling->parameters || signature.types.length == 0) &&
           (!spelling->result || fits_type(spelling->result, signature.result));
}

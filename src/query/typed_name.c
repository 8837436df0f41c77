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

static bool read_descriptor(TypedName *typed_name, const char *text)
{
    typed_name->descriptor = g_strdelimit(g_strdup(text), ".", '/');
    return is_descriptor(typed_name->descriptor);
}

/* Drops what a JVM prints around a name, and takes the pc off the end. */
static char *unwrap(TypedName *typed_name, char *text)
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
        typed_name->pc = (int32_t)pc;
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
static bool read_frame(TypedName *typed_name, char *text, char *open)
{
    const char *const colon = strchr(open, ':');
    typed_name->line = colon ? (uint32_t)g_ascii_strtoull(colon + 1, NULL, 10) : 0;
    *open = '\0';
    typed_name->owner =
        g_strdup((const char *)slice_tail(slice_tail(slice_of(text), ' '), '/').data);
    return typed_name_split(typed_name);
}

static bool read_parentheses(TypedName *typed_name, char *open)
{
    char *const close = strchr(open, ')');
    if (!close)
        return false;
    if (close[1])
        return read_descriptor(typed_name, open);
    *close = '\0';
    typed_name->parameters = split_parameters(open + 1);
    return true;
}

/* "[modifiers] [result] owner", where the owner may still hold the member. */
static void read_owner(TypedName *typed_name, char *text)
{
    char *const space = strrchr(text, ' ');
    typed_name->owner = g_strdup(space ? space + 1 : text);
    if (space) {
        *space = '\0';
        typed_name->result = g_strdup((const char *)slice_tail(slice_of(text), ' ').data);
    }
}

static bool read_parts(TypedName *typed_name, char *text)
{
    char *const open = strchr(text, '(');
    if (open && !strchr(text, '#') && (g_str_has_prefix(text, "at ") || strchr(open, ':')))
        return read_frame(typed_name, text, open);
    char *member = cut(text, "#");
    const bool is_reference = !member && (member = cut(text, "::")) != NULL;
    const char *const descriptor = member ? cut(member, ":") : NULL;
    if (descriptor ? !read_descriptor(typed_name, descriptor)
                   : open && !read_parentheses(typed_name, open))
        return false;
    if (open)
        *open = '\0';
    read_owner(typed_name, text);
    if (member)
        typed_name->member =
            g_strdup(is_reference && g_str_equal(member, "new") ? "<init>" : member);
    return member || !(open || typed_name->result) || typed_name_split(typed_name);
}

bool typed_name_read(TypedName *typed_name, const char *text)
{
    *typed_name = (TypedName){.pc = -1};
    g_autofree char *copy = g_strdup(text);
    return read_parts(typed_name, unwrap(typed_name, copy)) && *typed_name->owner &&
           !strpbrk(typed_name->owner, ")*:") && (!typed_name->member || *typed_name->member);
}

bool typed_name_read_member(TypedName *typed_name, const char *text)
{
    *typed_name = (TypedName){.pc = -1};
    g_autoptr(GString) copy = g_string_new(text);
    if (!strchr(text, '#') && !strstr(text, "::")) {
        /* No member's name may hold a dot. */
        char *const dot = g_strrstr_len(copy->str, (gssize)strcspn(text, ":("), ".");
        if (dot)
            *dot = '#';
        else
            g_string_prepend_c(copy, '#');
    }
    return read_parts(typed_name, copy->str);
}

void typed_name_clear(TypedName *typed_name)
{
    g_free(typed_name->owner);
    g_free(typed_name->member);
    g_free(typed_name->descriptor);
    g_strfreev(typed_name->parameters);
    g_free(typed_name->result);
}

bool typed_name_split(TypedName *typed_name)
{
    char *const dot = strrchr(typed_name->owner, '.');
    if (dot) {
        *dot = '\0';
        typed_name->member = g_strdup(dot + 1);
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

bool typed_name_is_descriptor(Slice wanted, Slice descriptor)
{
    if (wanted.length > 0 && wanted.data[wanted.length - 1] == ')')
        descriptor.length = MIN(descriptor.length, wanted.length);
    return slice_equal(descriptor, wanted);
}

bool typed_name_fits(const TypedName *typed_name, Slice descriptor)
{
    if (!typed_name->parameters && !typed_name->result)
        return true;
    Signature signature;
    if (!signature_split(descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature))
        return !typed_name->parameters && fits_type(typed_name->result, descriptor);
    Slice type;
    for (char **typed = typed_name->parameters; typed && *typed; typed++) {
        if (!signature_next_type(&signature.types, &type) || !fits_type(*typed, type))
            return false;
    }
    return (!typed_name->parameters || signature.types.length == 0) &&
           (!typed_name->result || fits_type(typed_name->result, signature.result));
}

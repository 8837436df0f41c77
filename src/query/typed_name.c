#include "query/typed_name.h"

#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "classfile/signature.h"
#include "input/class_name.h"
#include "query/trace/frame.h"

/* Splits at the first `separator`, and gives what follows it, or NULL. */
static char *cut(char *text, const char *separator)
{
    char *const at = strstr(text, separator);
    if (at)
        *at = '\0';
    return at ? at + strlen(separator) : NULL;
}

static bool read_descriptor(TypedName *typed, const char *text)
{
    g_autofree char *descriptor = g_strdelimit(g_strdup(text), ".", '/');
    g_autofree char *whole = g_strconcat(descriptor, g_str_has_suffix(text, ")") ? "V" : "", NULL);
    if (strpbrk(text, "*?") ||
        signature_walk(slice_of(whole), descriptor_syntax(slice_of(text)), NULL, NULL, NULL))
        typed->descriptor = g_steal_pointer(&descriptor);
    return typed->descriptor != NULL;
}

/* A verifier's message has the instruction after the pc: "@0: aload_0". */
static void take_pc(TypedName *typed, char *text)
{
    char *const at = strrchr(text, '@');
    if (!at)
        return;
    g_autofree char *digits = g_strstrip(g_strndup(at + 1, strcspn(at + 1, ":")));
    const bool is_hex = g_ascii_strncasecmp(digits, "0x", 2) == 0;
    guint64 pc = 0;
    if (g_ascii_string_to_unsigned(digits + (is_hex ? 2 : 0), is_hex ? 16 : 10, 0, INT32_MAX, &pc,
                                   NULL)) {
        typed->pc = (int32_t)pc;
        *at = '\0';
    }
}

/* Drops what a JVM prints around a name. */
static char *unwrap(TypedName *typed, char *text)
{
    static const char *const LEADS[] = {"Error: ", "Exception: ", "Location:"};
    for (size_t i = 0; i < G_N_ELEMENTS(LEADS); i++) {
        char *const lead = g_strrstr(text, LEADS[i]);
        text = lead ? lead + strlen(LEADS[i]) : text;
    }
    if (*g_strstrip(text) == '\'')
        cut(++text, "'");
    take_pc(typed, text);
    return g_strchomp(text);
}

/* Respells what only Java's declarations have, as javap prints them. */
static void simplify(GString *text)
{
    static const char *const RULES[][2] = {
        {"\"(<(cl)?init>)\"", "\\1"},
        {"(?!<(?:cl)?init>)(<(?:[^<>]++|(?1))*>)", ""},
        {"^ *static \\{\\};?$", "<clinit>"},
        {"^ *(?:(?:public|protected|private) +)?((?:\\S*\\.)?[A-Z][^\\s.#:]*)(\\(.*\\))(?: throws "
         ".*)?;$",
         "\\1#<init>\\2"},
        {"^([^:(]*\\S +[^:( ]+);$", "\\1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(RULES) && strpbrk(text->str, "<;{"); i++) {
        g_autoptr(GRegex) rule = g_regex_new(RULES[i][0], G_REGEX_RAW, 0, NULL);
        g_autofree char *respelt = g_regex_replace(rule, text->str, -1, 0, RULES[i][1], 0, NULL);
        if (respelt)
            g_string_assign(text, respelt);
    }
    g_string_replace(text, "...", "[]", 0);
}

static char **split_parameters(char *list)
{
    char **const parameters = g_strsplit(g_strstrip(list), ",", -1);
    for (char **parameter = parameters; *parameter; parameter++) {
        g_strstrip(*parameter);
        if (g_str_has_prefix(*parameter, "final "))
            g_strchug(memset(*parameter, ' ', strlen("final")));
        cut(*parameter, " ");
    }
    return parameters;
}

static bool take_frame(TypedName *typed, TracedFrame frame)
{
    typed->line = frame.line;
    typed->owner = slice_dup(frame.class_name);
    typed->member = slice_dup(frame.method);
    return typed->owner != NULL;
}

/* Typed by hand, a frame may lack what frame_find needs to tell it from the rest of a log. */
static bool is_frame(const char *text, const char *open)
{
    return !strchr(text, '#') &&
           (g_str_has_prefix(text, "at ") || strchr(open, ':') || strstr(open, ".java)") ||
            strstr(open, "(Native Method)") || strstr(open, "(Unknown Source)"));
}

/* ":descriptor", "(descriptor)result" or "(Java, types)". "(I)" can be either of the last two. */
static bool read_types(TypedName *typed, char *types)
{
    if (*types == ':')
        return read_descriptor(typed, types + 1);
    char *const close = strchr(types, ')');
    const bool is_descriptor = read_descriptor(typed, types);
    if (!close || (close[1] && close[1] != ';' && close[1] != ' '))
        return is_descriptor;
    *close = '\0';
    typed->parameters = split_parameters(types + 1);
    return true;
}

static bool read_parts(TypedName *typed, char *text)
{
    char *const open = strchr(text, '(');
    if (open && is_frame(text, open))
        return take_frame(typed,
                          frame_of(slice_tail(slice_of_chars(text, (size_t)(open - text)), ' '),
                                   slice_of_chars(open + 1, strcspn(open + 1, ")"))));
    char *member = cut(text, "#");
    const bool is_reference = !member && (member = cut(text, "::")) != NULL;
    char *const types = strpbrk(member ? member : text, "(:");
    if (types && !read_types(typed, types))
        return false;
    if (types)
        *types = '\0';
    /* "[modifiers] [result] owner"; javap's comments have the kind of entry there. */
    char *const space = strrchr(g_strchomp(text), ' ');
    const char *const owner = space ? space + 1 : text;
    typed->owner = *owner ? g_strdup(owner) : NULL;
    if (space && (!typed->descriptor || typed->parameters))
        typed->result = slice_dup(slice_tail(slice_of_chars(text, (size_t)(space - text)), ' '));
    if (member)
        typed->member = g_strdup(is_reference && g_str_equal(member, "new") ? "<init>" : member);
    if (types || space || typed->pc >= 0)
        typed_name_split(typed);
    return true;
}

bool typed_name_read(TypedName *typed, const char *text)
{
    g_autoptr(GString) stored = g_string_new(NULL);
    mutf8_encode(stored, slice_of(text));
    *typed = (TypedName){g_strdup(stored->str), .pc = -1};
    TracedFrame frame;
    Slice before;
    if (frame_find(slice_of_string(stored), &frame, &before) && !strstr(text, "Error: ") &&
        (frame.line || frame.is_native))
        return take_frame(typed, frame);
    simplify(stored);
    return read_parts(typed, unwrap(typed, stored->str));
}

bool typed_name_read_member(TypedName *typed, const char *text)
{
    const bool is_read = typed_name_read(typed, text);
    if (is_read)
        typed_name_split(typed);
    return is_read;
}

void typed_name_clear(TypedName *typed)
{
    g_free(typed->text);
    g_free(typed->owner);
    g_free(typed->member);
    g_free(typed->descriptor);
    g_strfreev(typed->parameters);
    g_free(typed->result);
}

void typed_name_split(TypedName *typed)
{
    if (typed->member)
        return;
    char *const dot = typed->owner ? strrchr(typed->owner, '.') : NULL;
    if (dot) {
        *dot = '\0';
        typed->member = g_strdup(dot + 1);
    } else {
        typed->member = typed->owner ? g_steal_pointer(&typed->owner) : g_strdup("");
    }
}

/* The package may be left out, and so may the classes around a nested one. */
static bool can_mean(const char *typed, Slice class_name)
{
    g_autofree char *name = class_name_normalize(typed);
    return class_name_matches(name, class_name) || class_name_matches_nested(name, class_name);
}

static bool fits_type(const char *typed, Slice type)
{
    size_t length = strlen(typed);
    for (; length > 2 && memcmp(typed + length - 2, "[]", 2) == 0; length -= 2) {
        if (!name_is_array(type))
            return false;
        type = slice_after(type, 1);
    }
    g_autofree char *name = g_strndup(typed, length);
    if (type.length == 1)
        return g_strcmp0(signature_primitive(type.data[0]), name) == 0;
    const Slice class_name = name_in_descriptor(type);
    return !name_is_array(type) && class_name.data && can_mean(name, class_name);
}

static bool fits_descriptor(const char *wanted, Slice descriptor)
{
    if (g_str_has_suffix(wanted, ")"))
        descriptor.length -= slice_tail(descriptor, ')').length;
    return glob_matches(wanted, descriptor);
}

static bool fits_parameters(char *const *parameters, Slice descriptor)
{
    Signature signature;
    Slice type;
    bool fits = signature_split(descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature);
    for (; fits && *parameters; parameters++)
        fits = signature_next_type(&signature.types, &type) && fits_type(*parameters, type);
    return fits && signature.types.length == 0;
}

bool typed_name_fits(const TypedName *typed, Slice descriptor)
{
    if (typed->result && !fits_type(typed->result, slice_tail(descriptor, ')')))
        return false;
    return (!typed->descriptor && !typed->parameters) ||
           (typed->descriptor && fits_descriptor(typed->descriptor, descriptor)) ||
           (typed->parameters && fits_parameters(typed->parameters, descriptor));
}

bool typed_name_matches(const TypedName *typed, Slice name, Slice descriptor)
{
    return glob_matches(typed->text, name) || (typed->member && glob_matches(typed->member, name) &&
                                               typed_name_fits(typed, descriptor));
}

bool typed_name_allows_class(const TypedName *typed, Slice name)
{
    return !typed->owner || can_mean(typed->owner, name);
}

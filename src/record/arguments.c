#include "record/arguments.h"

#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "classfile/signature.h"
#include "edit/draft/literal.h"
#include "program/ancestry.h"
#include "query/class_lookup.h"

enum { COST_WIDER = 1, COST_BOXED = 8, COST_UNQUOTED = 32, MOST_DEPTH = 32 };

static const char PRIMITIVES[] = "ZBSCIJFD";

static const char *end_of_word(const char *at)
{
    bool is_new = g_str_has_prefix(at, "new ");
    for (at += is_new ? strlen("new") + strspn(at + strlen("new"), " ") : 0; *at && *at != ',';) {
        uint32_t depth = 0;
        if (g_ascii_isspace(*at) && !(is_new && strspn(at + strspn(at, " "), "([{") > 0))
            break;
        char quote = 0;
        do {
            if (quote && *at == '\\' && at[1])
                at++;
            else if (quote ? *at == quote : *at == '"' || *at == '\'')
                quote = (char)(quote ? 0 : *at);
            else if (!quote && strchr("([{", *at))
                depth++;
            else if (!quote && depth > 0 && strchr(")]}", *at) && --depth == 0)
                is_new = is_new && *at == ']';
            at++;
        } while (*at && (quote || depth > 0));
    }
    return at;
}

char **run_split_arguments(const char *line)
{
    g_autofree char *copy = g_strstrip(g_strdup(line));
    const size_t length = strlen(copy);
    const bool is_wrapped = *copy == '(' && copy[length - 1] == ')' && !*end_of_word(copy);
    if (is_wrapped)
        copy[length - 1] = '\0';
    GPtrArray *const words = g_ptr_array_new();
    for (const char *at = copy + is_wrapped; *(at += strspn(at, ", \t\n\v\f\r"));) {
        const char *const end = end_of_word(at);
        g_ptr_array_add(words, g_strndup(at, (size_t)(end - at)));
        at = end;
    }
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, FALSE);
}

char *argument_type_name(Slice descriptor)
{
    const Slice name = name_in_descriptor(descriptor);
    GString *const words = g_string_new(NULL);
    if (name.data)
        mutf8_decode(words, slice_tail(name, '/'));
    else
        g_string_append(words, signature_primitive(descriptor.data[descriptor.length - 1]));
    for (uint32_t i = 0; descriptor.data[i] == '['; i++)
        g_string_append(words, "[]");
    return g_string_free(words, FALSE);
}

static bool mismatch(const ArgumentEncoder *encoder, const char *word, Slice type, const char *form)
{
    g_autofree char *wanted = argument_type_name(type);
    return fail(encoder->error, FAIL_FORMAT, "%s is no %s%s%s", *word ? word : "\"\"", wanted,
                form ? "; write it as " : "", form ? form : "");
}

/* Whether a class is of the type with that descriptor. */
static bool is_a(const ArgumentEncoder *encoder, Slice name, Slice type)
{
    const Summary *const given = loader_find(encoder->loader, name);
    return given && type.data[0] == 'L' &&
           ancestry_is_subtype(encoder->loader, given, name_in_descriptor(type));
}

static bool takes_box(const ArgumentEncoder *encoder, char primitive, Slice type)
{
    return is_a(encoder, slice_of(signature_box((uint8_t)primitive)), type);
}

/* The primitive type that a type is or boxes; or 0. */
static char primitive_of(Slice type)
{
    return (char)(type.length == 1    ? *type.data
                  : *type.data == 'L' ? signature_unboxed(name_in_descriptor(type))
                                      : 0);
}

/* A shell leaves the comma in `1, 2` on the first word. */
static Slice without_comma(const char *word)
{
    return slice_of_chars(word, strlen(word) - g_str_has_suffix(word, ","));
}

static bool encode_primitive(ArgumentEncoder *encoder, const char *word, Slice type, char primitive)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Literal literal = {0};
    Slice rest = slice_of(word);
    const uint32_t first = rest.length > 0 ? mutf8_next(&rest) : UINT32_MAX;
    g_autoptr(GError) cause = NULL;
    if (primitive == 'C' && rest.length == 0 && first <= UINT16_MAX) {
        literal = (Literal){'C', first};
        encoder->cost += COST_UNQUOTED - 1;
    } else if (!literal_read(without_comma(word), &literal, text, &cause)) {
        return g_ascii_isdigit(word[*word == '-'])
                   ? fail(encoder->error, FAIL_FORMAT, "%s", cause->message)
                   : mismatch(encoder, word, type, NULL);
    }
    const char *const given = literal.type ? strchr(PRIMITIVES, literal.type) : NULL;
    if (!given || !literal_convert(&literal, primitive, &cause))
        return mismatch(encoder, word, type, NULL);
    const ptrdiff_t widening = strchr(PRIMITIVES, primitive) - given;
    encoder->cost += (type.length > 1 ? COST_BOXED : 0) +
                     (uint32_t)(widening >= 0 ? COST_WIDER * widening : 2 * COST_BOXED - widening);
    put_number(encoder->out, (uint8_t)primitive, 1);
    put_number(encoder->out, literal.bits, 8);
    return true;
}

static bool encode_string(ArgumentEncoder *encoder, const char *word)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Literal literal;
    if (*word != '"') {
        mutf8_encode(text, slice_of(word));
        encoder->cost += COST_UNQUOTED;
    } else if (!literal_read(slice_of(word), &literal, text, encoder->error)) {
        return false;
    }
    if (text->len > UINT16_MAX)
        return fail(encoder->error, FAIL_LIMIT, "a string may have 65,535 bytes at most");
    put_number(encoder->out, 'L', 1);
    encode_text(encoder, slice_of_string(text));
    return true;
}

static bool encode_list(ArgumentEncoder *encoder, const char *const *words, Slice element)
{
    put_number(encoder->out, g_strv_length((char **)words), 4);
    while (*words && encode_value(encoder, *words, element))
        words++;
    return !*words;
}

static void encode_array_head(ArgumentEncoder *encoder, Slice element, uint64_t length)
{
    put_number(encoder->out, '[', 1);
    encode_text(encoder, element);
    put_number(encoder->out, length, 4);
}

bool encode_elements(ArgumentEncoder *encoder, const char *const *words, Slice element)
{
    encode_array_head(encoder, element, g_strv_length((char **)words));
    return encode_list(encoder, words, element);
}

static bool is_braced(const char *word)
{
    return (*word == '{' && g_str_has_suffix(word, "}")) ||
           (*word == '[' && g_str_has_suffix(word, "]"));
}

static bool encode_braced(ArgumentEncoder *encoder, const char *word, Slice type)
{
    g_autofree char *inside = g_strndup(word + 1, strlen(word) - 2);
    g_auto(GStrv) words = run_split_arguments(inside);
    if (name_is_array(type))
        return encode_elements(encoder, (const char *const *)words, slice_after(type, 1));
    encoder->cost += COST_BOXED;
    put_number(encoder->out, 'l', 1);
    return encode_list(encoder, (const char *const *)words, slice_of("Ljava/lang/Object;"));
}

static const Summary *find_class(const ArgumentEncoder *encoder, const char *typed, Slice type)
{
    const Slice expected = name_in_descriptor(type);
    if (expected.data && slice_is(name_last_word(expected), typed))
        return loader_find(encoder->loader, expected);
    g_autofree char *name = class_lookup(encoder->loader, typed, AMONG_ALL, NULL, encoder->error);
    const Summary *const found = name ? loader_find(encoder->loader, slice_of(name)) : NULL;
    if (!found)
        fail(encoder->error, FAIL_NOT_FOUND, "there is no class %s", typed);
    return found;
}

/* `rest` follows the name of the element type: "[3]", "[2][]" or "[]{1, 2}". */
static bool encode_new_array(ArgumentEncoder *encoder, const char *word, const char *name,
                             const char *rest, Slice type)
{
    char *end = NULL;
    const uint64_t length = g_ascii_strtoull(rest + 1, &end, 10);
    const bool has_length = end > rest + 1;
    g_autoptr(GString) own = g_string_new("[");
    for (rest = end + (*end == ']'); g_str_has_prefix(rest, "[]"); rest += 2)
        g_string_append_c(own, '[');
    rest += strspn(rest, " ");
    const uint8_t letter = signature_primitive_named(slice_of(name));
    const Summary *const element = letter ? NULL : find_class(encoder, name, type);
    if (letter)
        put_number(own, letter, 1);
    else if (element)
        g_string_append_printf(own, "L%.*s;", SLICE_ARGS(element->name));
    else
        return false;
    if (*end != ']' || length > INT32_MAX || (has_length ? *rest : !is_braced(rest)) ||
        (!slice_equal(slice_of_string(own), type) && !slice_contains(type, slice_of("/Object;"))))
        return mismatch(encoder, word, type, name_is_array(type) ? "{a, b, c}" : NULL);
    if (!has_length)
        return encode_braced(encoder, rest, slice_of_string(own));
    encode_array_head(encoder, slice_after(slice_of_string(own), 1), length);
    put_number(encoder->out, 0, 4);
    return true;
}

static bool encode_creation(ArgumentEncoder *encoder, const char *word, Slice type)
{
    const char *const start = word + strlen("new ");
    g_autofree char *name = g_strstrip(g_strndup(start, strcspn(start, "([<")));
    const char *const rest = start + strcspn(start, "([");
    if (*rest == '[')
        return encode_new_array(encoder, word, name, rest, type);
    const Summary *const of = find_class(encoder, name, type);
    return of && (is_a(encoder, of->name, type) ? encode_new(encoder, of, rest)
                                                : mismatch(encoder, word, type, NULL));
}

void encode_constant(ArgumentEncoder *encoder, const SummaryMember *field)
{
    put_number(encoder->out, 'f', 1);
    encode_text(encoder, member_owner(field)->name);
    encode_text(encoder, member_name(field));
    encode_text(encoder, member_descriptor(field));
    put_number(encoder->out, 0, 4);
}

static bool encode_object(ArgumentEncoder *encoder, const char *word, Slice type)
{
    const bool takes_list = is_a(encoder, slice_of("java/util/ArrayList"), type);
    if (is_braced(word) && (name_is_array(type) || takes_list))
        return encode_braced(encoder, word, type);
    if (takes_list &&
        g_regex_match_simple("^(List\\.of|Arrays\\.asList)\\(.*\\)$", word, G_REGEX_RAW, 0))
        return encode_braced(encoder, strchr(word, '('), type);
    if (name_is_array(type))
        return mismatch(encoder, word, type, "{a, b, c}");
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GError) ignored = NULL;
    Literal literal = {0};
    if (literal_read(slice_of(word), &literal, text, &ignored) && literal.type != 'L' &&
        literal.type && takes_box(encoder, literal.type, type))
        return encode_primitive(encoder, word, type, literal.type);
    if (is_a(encoder, slice_of("java/lang/String"), type)) {
        encoder->cost += !slice_is(type, "Ljava/lang/String;");
        return encode_string(encoder, word);
    }
    const Summary *const of = loader_find(encoder->loader, name_in_descriptor(type));
    const SummaryMember *const constant =
        of ? summary_member(of, false, slice_tail(slice_of(word), '.'), type) : NULL;
    if (!constant || !(constant->flags & ACC_STATIC))
        return mismatch(encoder, word, type,
                        takes_list                   ? "{a, b, c}"
                        : of && of->flags & ACC_ENUM ? "one of its constants"
                                                     : "new Name(...), or null");
    encode_constant(encoder, constant);
    return true;
}

bool encode_value(ArgumentEncoder *encoder, const char *word, Slice type)
{
    const char primitive = primitive_of(type);
    if (type.length > 1 && g_str_equal(word, "null")) {
        put_number(encoder->out, '0', 1);
        return true;
    }
    if (primitive)
        return encode_primitive(encoder, word, type, primitive);
    if (encoder->depth == MOST_DEPTH)
        return fail(encoder->error, FAIL_LIMIT, "the arguments nest too deeply");
    encoder->depth++;
    const bool is_creation = g_str_has_prefix(word, "new ") && strpbrk(word, "([");
    const bool fits =
        is_creation ? encode_creation(encoder, word, type) : encode_object(encoder, word, type);
    encoder->depth--;
    return fits;
}

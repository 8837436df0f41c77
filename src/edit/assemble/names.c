/* Classes and types. A name with slashes, or in quotes, is taken as it is. */
#include "classfile/names.h"
#include "classfile/signature.h"
#include "edit/assemble/parser.h"
#include "input/class_name.h"

static const Slice NO_NAME = {NULL, 0};

const Summary *summary_named(const Parser *parser, Slice name)
{
    if (parser->draft && slice_equal(name, class_name(parser->draft->cls)))
        return draft_summary(parser->draft);
    return loader_find(parser->loader, name_is_array(name) ? slice_of("java/lang/Object") : name);
}

static bool has_byte(Slice text, char byte)
{
    return memchr(text.data, byte, text.length) != NULL;
}

/* A class that is nowhere may lie outside the class path. One that is nearly a class of its own
 * package is mistyped. */
static bool check_class(Parser *parser, const char *at, Slice name)
{
    if (parser->demand == DEMAND_NOTHING || !parser->draft || summary_named(parser, name))
        return true;
    g_autofree char *typed = slice_dup(name);
    g_autofree char *hint = class_lookup_hint(parser->loader, typed, AMONG_ALL);
    g_autofree char *package = name_dotted(name_package(name));
    const bool is_platform = slice_has_prefix(name, "java/") && !loader_jdk_problem(parser->loader);
    if (!is_platform && (parser->demand != DEMAND_ALL || !strstr(hint, package)))
        return true;
    return mistake(parser, at, "there is no class %s%s", typed,
                   *hint ? hint : "; put its name in quotes if that is meant");
}

char *input_class_hint(Loader *loader, const char *typed)
{
    g_autofree char *hint = class_lookup_hint(loader, typed, AMONG_INPUTS);
    return g_strdup(*hint ? hint : "; --add-class makes one");
}

/* The search for a short name goes through all classes, so a script keeps what it has found. */
static char *find_class(Parser *parser, const char *typed, Among among, GError **ambiguity)
{
    Script *const script = parser->script;
    if (!script)
        return class_lookup(parser->loader, typed, among, NULL, ambiguity);
    GHashTable *const known = script->short_names[among == AMONG_INPUTS];
    const Slice key = slice_of(typed);
    LOCK_SCOPE(&script->mutex);
    if (!g_hash_table_contains(known, &key)) {
        char *const found = class_lookup(parser->loader, typed, among, NULL, ambiguity);
        if (!*ambiguity)
            g_hash_table_insert(known, slice_copy(key), found);
    }
    return g_strdup(g_hash_table_lookup(known, &key));
}

static Slice look_up(Parser *parser, const char *at, Slice typed, Among among)
{
    g_autofree char *text = slice_dup(typed);
    g_autoptr(GError) ambiguity = NULL;
    g_autofree char *found = find_class(parser, text, among, &ambiguity);
    g_autofree char *whole = class_name_normalize(text);
    if (found)
        return arena_keep_slice(parser->arena, slice_of(found));
    if (ambiguity) {
        mistake(parser, at, "%s", ambiguity->message);
    } else if (strchr(whole, '/') && among != AMONG_INPUTS && !g_ascii_isupper(*whole)) {
        const Slice name = arena_keep_slice(parser->arena, slice_of(whole));
        return check_class(parser, at, name) ? name : NO_NAME;
    } else {
        g_autofree char *hint = among == AMONG_INPUTS
                                    ? input_class_hint(parser->loader, text)
                                    : class_lookup_hint(parser->loader, text, among);
        mistake(parser, at, "%s no class %s%s",
                among == AMONG_INPUTS ? "the input has" : "there is", text,
                *hint ? hint : "; give its package, or --class-path");
    }
    return NO_NAME;
}

static Slice check_syntax(Parser *parser, const char *at, Slice text, Syntax syntax)
{
    SyntaxError fault;
    if (!text.data || signature_walk(text, syntax, NULL, NULL, &fault))
        return text;
    mistake(parser, at + (*at == '"' ? 0 : fault.position), "%.*s is malformed: expected %s",
            SLICE_ARGS(text),
            fault.position < text.length && text.data[fault.position] == '.' &&
                    syntax < SYNTAX_CLASS_SIGNATURE
                ? "a / between packages"
                : fault.expected);
    return NO_NAME;
}

Slice read_in_syntax(Parser *parser, Syntax syntax, const char *what)
{
    const Slice word = peek_word(parser);
    const char *const at = parser->at;
    const Slice text = read_text(parser, word, what);
    return !text.data || syntax == SYNTAX_ANY ||
                   draft_utf8(parser->draft, text) < parser->draft->cls->pool_count
               ? text
               : check_syntax(parser, at, text, syntax);
}

/* From Java's name of it. */
static Slice type_named(Parser *parser, const char *at, Slice typed)
{
    g_autoptr(GString) descriptor = g_string_new(NULL);
    for (; slice_has_suffix(typed, "[]") || slice_has_suffix(typed, "...");
         g_string_append_c(descriptor, '['))
        typed.length -= slice_has_suffix(typed, "[]") ? 2 : 3;
    if (has_byte(typed, '<')) {
        mistake(parser, at, "bytecode has no type arguments; write the class alone");
        return NO_NAME;
    }
    const char letter = (char)signature_primitive_named(typed);
    const Slice name = letter ? typed : class_meant(parser, at, typed, AMONG_ALL);
    if (!name.data)
        return NO_NAME;
    if (letter)
        g_string_append_c(descriptor, letter);
    else
        g_string_append_printf(descriptor, "L%.*s;", SLICE_ARGS(name));
    return arena_keep_slice(parser->arena, slice_of_string(descriptor));
}

Slice class_meant(Parser *parser, const char *at, Slice typed, Among among)
{
    if (*at == '"' || name_is_array(typed))
        return check_syntax(parser, at, typed, SYNTAX_CLASS_NAME);
    if (parser->draft && draft_find_named(parser->draft, TAG_CLASS, typed))
        return typed;
    if (slice_has_suffix(typed, "[]"))
        return check_syntax(parser, at, type_named(parser, at, typed), SYNTAX_CLASS_NAME);
    if (signature_primitive_named(typed)) {
        mistake(parser, at, "expected a class, found the primitive type %.*s", SLICE_ARGS(typed));
        return NO_NAME;
    }
    if (!has_byte(typed, '/') || has_byte(typed, '.') || has_byte(typed, ';'))
        return look_up(parser, at, typed, among);
    const Slice name = check_syntax(parser, at, typed, SYNTAX_CLASS_NAME);
    return name.data && check_class(parser, at, name) ? name : NO_NAME;
}

Slice read_class(Parser *parser)
{
    const Slice word = peek_word(parser);
    const char *const at = parser->at;
    const Slice typed = read_text(parser, word, "a class, such as java/lang/String");
    return typed.data ? class_meant(parser, at, typed, AMONG_ALL) : NO_NAME;
}

Slice read_result_type(Parser *parser)
{
    const Slice word = peek_name(parser);
    const char *const at = parser->at;
    const Slice typed = read_text(parser, word, "a type, such as int or Ljava/lang/String;");
    if (!typed.data)
        return NO_NAME;
    const bool is_descriptor = *at == '"' || name_is_array(typed) || slice_has_suffix(typed, ";") ||
                               (typed.length == 1 && signature_primitive(*typed.data)) ||
                               (*typed.data == 'L' && has_byte(typed, '/'));
    return is_descriptor ? check_syntax(parser, at, typed, SYNTAX_RETURN_DESCRIPTOR)
                         : type_named(parser, at, typed);
}

Slice read_type(Parser *parser)
{
    peek(parser);
    const char *const at = parser->at;
    const Slice type = read_result_type(parser);
    if (!type.data || type.data[type.length - 1] != 'V')
        return type;
    mistake(parser, at, "only a method's result can be void");
    return NO_NAME;
}

Slice read_method_descriptor(Parser *parser)
{
    const Slice word = peek_word(parser);
    const char *const at = parser->at;
    return check_syntax(parser, at, read_text(parser, word, "a descriptor, such as (II)I"),
                        SYNTAX_METHOD_DESCRIPTOR);
}

/* What ldc loads, and what bootstrap methods are given. */
#include "classfile/signature.h"
#include "classfile/version.h"
#include "edit/assemble/parser.h"

static bool check_version(Parser *parser, const char *at, Tag tag)
{
    const ClassFile *const cls = parser->draft->cls;
    const int32_t since = FIELDS[TAGS[tag].field].since;
    return since <= version_release(cls->major, cls->minor) ||
           mistake(parser, at, "%s constants came with Java %d, and this class is for Java %d",
                   TAGS[tag].name, since, version_release(cls->major, cls->minor));
}

/* 0 if none is next. */
static ReferenceKind take_reference_kind(Parser *parser)
{
    for (const Choice *kind = FIELDS[F_REFERENCE_KIND].choices; kind->name; kind++) {
        if (take_keyword(parser, kind->name))
            return kind->first;
    }
    return 0;
}

static uint16_t read_handle(Parser *parser, ReferenceKind kind)
{
    Reference member;
    const uint16_t index = read_member(parser, opcode_of_handle(kind), &member);
    return index ? draft_handle(parser->draft, kind, index) : 0;
}

uint16_t read_dynamic(Parser *parser, Tag tag, Slice *descriptor)
{
    const Slice word = peek_name(parser);
    if (!check_version(parser, parser->at, tag))
        return 0;
    Reference site = {tag, .name = read_text(parser, word, "a name and a descriptor")};
    if (!site.name.data || !read_descriptor(parser, tag == TAG_DYNAMIC, &site.descriptor))
        return 0;
    if (!site.descriptor.data)
        return expected(parser, "a colon and a descriptor, and then the bootstrap method");
    *descriptor = site.descriptor;
    const ReferenceKind kind = take_reference_kind(parser);
    g_autoptr(GString) bytes = g_string_new(NULL);
    put_number(bytes, (uint32_t)read_handle(parser, kind ? kind : REF_INVOKE_STATIC) << 16, 4);
    bool is_wide = false;
    for (bool more = peek(parser) == '{' && open_list(parser); more; more = next_in_list(parser))
        put_number(bytes, read_constant(parser, 0, &is_wide), 2);
    if (bytes->len / 2 - 2 > UINT16_MAX)
        mistake(parser, parser->at, "a bootstrap method takes at most 65,535 arguments");
    if (*parser->error)
        return 0;
    set_number(bytes, 2, bytes->len / 2 - 2, 2);
    site.bootstrap = draft_bootstrap(parser->draft, slice_of_string(bytes));
    return draft_reference(parser->draft, &site);
}

static uint16_t entry_named(Parser *parser, Tag tag, Slice text)
{
    return text.data ? draft_named(parser->draft, tag, text) : 0;
}

/* A String, or the name of a class before ".class". */
static uint16_t read_quoted(Parser *parser)
{
    const char *const at = parser->at;
    const Slice text = read_text(parser, (Slice){NULL, 0}, "");
    if (text.data && *parser->at == '.' && take_keyword(parser, ".class"))
        return entry_named(parser, TAG_CLASS, class_meant(parser, at, text, AMONG_ALL));
    return entry_named(parser, TAG_STRING, text);
}

static uint16_t read_number(Parser *parser, char type, bool *is_wide)
{
    const char *const at = parser->at;
    const Slice word = peek_word(parser);
    Literal literal;
    g_autoptr(GError) error = NULL;
    if (g_ascii_isalpha(*at) && !literal_read(word, &literal, parser->scratch, NULL))
        return mistake(parser, at,
                       "expected a constant; a text is \"%.*s\", and a class %.*s.class",
                       SLICE_ARGS(word), SLICE_ARGS(word));
    if (!read_literal(parser, &literal))
        return 0;
    if (!literal.type)
        return mistake(parser, at, "the pool cannot hold null; aconst_null pushes it");
    /* ldc2_w asks for two slots, of whichever kind. */
    if (type == '2')
        type = literal.type == 'F' || literal.type == 'D' ? 'D' : 'J';
    if (type && literal.type != 'Z' && !literal_convert(&literal, type, &error))
        return mistake(parser, at, "%s", error->message);
    *is_wide = literal.type == 'J' || literal.type == 'D';
    return draft_number(parser->draft, literal_tag(&literal), literal.bits);
}

uint16_t read_constant(Parser *parser, char type, bool *is_wide)
{
    Slice word = peek_word(parser);
    const char *const at = parser->at;
    *is_wide = false;
    if (*at == '"' && (!type || type == '2'))
        return read_quoted(parser);
    if (type && type != '2')
        return read_number(parser, type, is_wide);
    if (slice_has_suffix(word, ".class")) {
        word.length -= (uint32_t)strlen(".class");
        const Slice typed = read_text(parser, word, "a class before .class");
        if (!typed.data || !take_keyword(parser, ".class"))
            return 0;
        return entry_named(parser, TAG_CLASS, class_meant(parser, at, typed, AMONG_ALL));
    }
    if (*at == '(' || take_keyword(parser, "MethodType"))
        return check_version(parser, at, TAG_METHOD_TYPE)
                   ? entry_named(parser, TAG_METHOD_TYPE, read_method_descriptor(parser))
                   : 0;
    const ReferenceKind kind = *at == 'R' ? take_reference_kind(parser) : 0;
    if (kind)
        return check_version(parser, at, TAG_METHOD_HANDLE) ? read_handle(parser, kind) : 0;
    if (!take_keyword(parser, "dynamic"))
        return read_number(parser, type, is_wide);
    Slice descriptor = {NULL, 0};
    const uint16_t index = read_dynamic(parser, TAG_DYNAMIC, &descriptor);
    *is_wide = signature_slots(descriptor) == 2;
    return index;
}

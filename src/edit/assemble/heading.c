/* A method's first line: .method [MODIFIERS] CLASS.NAME:DESCRIPTOR, or as Java would declare it. */
#include "base/suggest.h"
#include "classfile/signature.h"
#include "edit/assemble/parser.h"

static const char EXAMPLE[] = "CLASS.NAME:DESCRIPTOR, such as app/Calc.add:(II)I";

/* Whether another word of the heading comes after this one, and before any types. */
static bool is_before_member(Parser *parser)
{
    const Slice word = peek_name(parser);
    Parser ahead = *parser;
    ahead.at += word.length;
    return word.length > 0 && *ahead.at == ' ' && !strchr(":(\n", peek(&ahead)) &&
           !take_keyword(&ahead, "release");
}

static bool take_flag(Parser *parser, Heading *heading)
{
    const Slice word = peek_name(parser);
    g_autofree char *text = slice_dup(word);
    const Flag *const flag = literal_find_flag(FLAGS_METHOD, text);
    int32_t bits = flag ? flag->bit : 0;
    if (flag)
        parser->at += word.length;
    else if (!g_ascii_isdigit(*text) || !read_integer(parser, "flags", 0, UINT16_MAX, &bits))
        return false;
    heading->flags = MAX(heading->flags, 0) | bits;
    return true;
}

static bool no_flag(Parser *parser, const char *at)
{
    parser->at = at;
    g_autofree char *typed = slice_dup(peek_name(parser));
    NameHints *const hints = name_hints_new(typed);
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if ((flag->sets & FLAGS_METHOD) && flag->keyword)
            name_hints_offer(hints, slice_of(flag->keyword));
    }
    g_autofree char *hint = name_hints_finish(hints);
    return mistake(parser, at, "%s is not a modifier of a method%s", typed, hint);
}

static bool read_parameters(Parser *parser, Heading *heading, Slice result)
{
    g_autoptr(GString) descriptor = g_string_new("(");
    int32_t slot = 0;
    if (!take_char(parser, '('))
        return expected(parser, "the parameters, such as (int a, String b)");
    for (bool more = peek(parser) != ')'; more; more = take_char(parser, ',')) {
        take_keyword(parser, "final");
        Variable one = {F_LOCAL_VARIABLE_TABLE, .type = read_type(parser), slot, LABEL_START};
        if (!one.type.data)
            return false;
        if (peek_name(parser).length > 0) {
            one.name = read_text(parser, peek_name(parser), "");
            ARENA_ADD(parser->arena, heading->parameters, one);
        }
        put_slice(descriptor, one.type);
        slot += (int32_t)signature_slots(one.type);
    }
    put_slice(g_string_append_c(descriptor, ')'), result);
    heading->descriptor = arena_keep_slice(parser->arena, slice_of_string(descriptor));
    return take_char(parser, ')') || expected(parser, "a comma or )");
}

bool read_heading(Parser *parser, Heading *heading)
{
    heading->flags = -1;
    while (is_before_member(parser) && take_flag(parser, heading))
        continue;
    /* The result is read last, as it may turn out to be a mistyped modifier. */
    Parser result = *parser;
    const bool has_result = is_before_member(parser);
    parser->at += has_result ? peek_name(parser).length : 0;
    if (is_before_member(parser))
        return no_flag(parser, result.at);
    if (at_line_end(parser))
        return expected(parser, EXAMPLE);
    const char *const at = parser->at;
    Reference method = {TAG_METHODREF};
    if (!read_member_name(parser, AMONG_INPUTS, &method))
        return false;
    if (!method.owner.data)
        return mistake(parser, at, "the method's class is missing; expected %s", EXAMPLE);
    if (!read_descriptor(parser, false, &heading->descriptor))
        return false;
    heading->owner = method.owner;
    heading->name = method.name;
    if (heading->descriptor.data && has_result)
        return no_flag(parser, result.at);
    const bool is_initializer = slice_has_prefix(method.name, "<") && peek(parser) == '(';
    if (!heading->descriptor.data && (has_result || is_initializer))
        read_parameters(parser, heading, has_result ? read_type(&result) : slice_of("V"));
    else if (!heading->descriptor.data && complete_member(parser, at, true, &method))
        heading->descriptor = method.descriptor;
    int32_t release = 0;
    if (take_keyword(parser, "release"))
        read_integer(parser, "a release", 1, UINT8_MAX, &release);
    heading->release = (unsigned)release;
    return !*parser->error && (at_line_end(parser) || expected(parser, "the end of the heading"));
}

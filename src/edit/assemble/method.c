/* The lines of one method, and its directives. */
#include "base/suggest.h"
#include "classfile/member.h"
#include "edit/assemble/parser.h"
#include "program/ancestry.h"

/* The attributes of the method, other than Code. */
typedef struct {
    GString *bytes;
    uint32_t count;
    bool is_named[FIELD_COUNT]; /* so that the old one goes */
} Attributes;

static bool read_line_number(Parser *parser)
{
    Assembly *const code = parser->code;
    int32_t line = 0;
    if (!read_integer(parser, "a line number", 0, UINT16_MAX, &line))
        return false;
    const bool is_elsewhere = take_keyword(parser, "at");
    const Label label = is_elsewhere ? read_label(parser) : assembly_new_label(code);
    if (!is_elsewhere)
        assembly_place(code, label);
    const uint32_t first = code->pieces.count;
    assembly_add_piece(code, PIECE_START, 2, label);
    assembly_add_piece(code, PIECE_NUMBER, 2, (uint32_t)line);
    assembly_add_row(code, F_LINE_NUMBER_TABLE, first, 0);
    return label != LABEL_NONE;
}

/* As far as its superclasses load. */
static bool can_be_thrown(const Parser *parser, Slice name)
{
    const Summary *const summary =
        parser->demand == DEMAND_NOTHING ? NULL : summary_named(parser, name);
    g_auto(Ancestry) ancestry = summary ? ancestry_of(parser->loader, summary) : (Ancestry){0};
    for (uint32_t i = 0; i < ancestry.count; i++) {
        if (!ancestry.items[i].summary || slice_is(ancestry.items[i].name, "java/lang/Throwable"))
            return true;
    }
    return !summary;
}

static bool read_catch(Parser *parser)
{
    static const char EXAMPLE[] = ".catch java/io/IOException from start to end using handler";
    const bool is_any = take_keyword(parser, "any") || take_keyword(parser, "all");
    const Slice type = is_any ? slice_of("") : read_class(parser);
    if (!type.data)
        return false;
    if (!is_any && !can_be_thrown(parser, type))
        return mistake(parser, parser->line, "%.*s is not a Throwable", SLICE_ARGS(type));
    Catch one = {.type = is_any ? 0 : draft_named(parser->draft, TAG_CLASS, type)};
    one.start = need_keyword(parser, "from", EXAMPLE) ? read_label(parser) : LABEL_NONE;
    one.end = need_keyword(parser, "to", EXAMPLE) ? read_label(parser) : LABEL_NONE;
    one.handler = need_keyword(parser, "using", EXAMPLE) ? read_label(parser) : LABEL_NONE;
    one.origin = parser_offset(parser, parser->line);
    ARENA_ADD(parser->arena, parser->code->catches, one);
    return !*parser->error;
}

static FieldId read_attribute_name(Parser *parser, Places place)
{
    const Slice name = peek_word(parser);
    const FieldId attribute = field_of_attribute(name);
    if (attribute_is_spelt(attribute, place)) {
        parser->at += name.length;
        return attribute;
    }
    g_autofree char *typed = slice_dup(name);
    NameHints *const hints = name_hints_new(typed);
    for (uint32_t id = 0; id < FIELD_COUNT; id++) {
        if (attribute_is_spelt(id, place))
            name_hints_offer(hints, FIELDS[id].name);
    }
    g_autofree char *hint = name_hints_finish(hints);
    mistake(parser, parser->at, "'%s' is no attribute that can be written here%s", typed, hint);
    return F_NONE;
}

static bool add_attribute(Parser *parser, Attributes *attributes, FieldId attribute)
{
    if (attribute && attributes->is_named[attribute])
        return mistake(parser, parser->line, "the method has a line for its %s already",
                       field_name(attribute));
    attributes->is_named[attribute] = true;
    attributes->count++;
    return attribute && read_attribute(parser, attribute, attributes->bytes);
}

static bool no_directive(Parser *parser)
{
    static const char *const ALL[] = {"method",         "line",   "var",       "vartype",
                                      "catch",          "throws", "signature", "attribute",
                                      "code-attribute", "remove"};
    const Slice word = slice_after(peek_word(parser), 1);
    g_autofree char *typed = slice_dup(word);
    NameHints *const hints = name_hints_new(typed);
    for (size_t i = 0; i < G_N_ELEMENTS(ALL); i++)
        name_hints_offer(hints, slice_of(ALL[i]));
    g_autofree char *hint = name_hints_finish(hints);
    return mistake(parser, parser->at, "there is no directive .%s%s", typed,
                   slice_is(word, "stack")   ? "; stack maps are worked out"
                   : slice_is(word, "field") ? "; --add-field adds a field"
                                             : hint);
}

static bool read_directive(Parser *parser, Attributes *attributes)
{
    /* Other assemblers need these. */
    if (take_keyword(parser, ".limit") || take_keyword(parser, ".end")) {
        parser->at += strcspn(parser->at, "\n");
        return true;
    }
    if (take_keyword(parser, ".line"))
        return read_line_number(parser);
    if (take_keyword(parser, ".var"))
        return read_variable(parser, F_LOCAL_VARIABLE_TABLE);
    if (take_keyword(parser, ".vartype"))
        return read_variable(parser, F_LOCAL_VARIABLE_TYPE_TABLE);
    if (take_keyword(parser, ".catch"))
        return read_catch(parser);
    if (take_keyword(parser, directive_of_attribute(F_SIGNATURE)))
        return add_attribute(parser, attributes, F_SIGNATURE);
    if (take_keyword(parser, directive_of_attribute(F_EXCEPTIONS)))
        return add_attribute(parser, attributes, F_EXCEPTIONS);
    if (take_keyword(parser, ".attribute"))
        return add_attribute(parser, attributes, read_attribute_name(parser, IN_METHOD));
    if (take_keyword(parser, ".remove")) {
        attributes->is_named[read_attribute_name(parser, IN_METHOD)] = true;
        return !*parser->error;
    }
    if (!take_keyword(parser, ".code-attribute"))
        return no_directive(parser);
    const FieldId attribute = read_attribute_name(parser, IN_CODE);
    return attribute && read_code_attribute(parser, attribute);
}

static void read_directive_line(Parser *parser, Attributes *attributes)
{
    if (read_directive(parser, attributes) && !at_line_end(parser))
        expected(parser, "the end of the line");
}

static void read_lines(Parser *parser, Attributes *attributes)
{
    while (!*parser->error && peek(parser) && !at_heading(parser)) {
        parser->line = parser->at;
        if (*parser->at == '\n')
            parser->at++;
        else if (*parser->at == '.')
            read_directive_line(parser, attributes);
        else if (!take_label(parser) && !*parser->error)
            read_instruction(parser);
    }
}

static const Node *find_old(const Parser *parser, const Heading *heading)
{
    const SummaryMember *const old =
        summary_member(draft_summary(parser->draft), true, heading->name, heading->descriptor);
    return old ? &class_members(parser->draft->cls, F_METHODS).items[summary_member_position(old)]
               : NULL;
}

/* A method keeps the attributes that the text does not name. */
static void keep_attributes(const ClassFile *cls, const Node *old, Attributes *attributes)
{
    NODE_FOR_EACH (attribute, cls, node_child(cls, old, F_ATTRIBUTES)) {
        if (attribute->field == F_CODE || attributes->is_named[attribute->field])
            continue;
        put_slice(attributes->bytes, node_bytes(cls, attribute));
        attributes->count++;
    }
}

static bool has_instructions(const Assembly *code)
{
    for (uint32_t i = 0; i < code->items.count; i++) {
        if (code->items.items[i].opcode != OP_LABEL)
            return true;
    }
    return false;
}

static uint16_t kept_flags(const Parser *parser, const Heading *heading, const Node *old)
{
    if (old)
        return node_u2(parser->draft->cls, old, F_METHOD_FLAGS);
    return slice_is(heading->name, "<clinit>") ? ACC_STATIC : 0;
}

/* With no modifiers written, a method keeps its own; but one that gets code is not abstract. */
static uint16_t settle_flags(Parser *parser, const Heading *heading, const Node *old)
{
    enum { NO_CODE = ACC_ABSTRACT | ACC_NATIVE };
    const ClassFile *const cls = parser->draft->cls;
    const bool has_code = has_instructions(parser->code);
    const uint16_t kept = kept_flags(parser, heading, old);
    const uint16_t flags = (uint16_t)(heading->flags >= 0 ? heading->flags
                                      : has_code          ? kept & ~NO_CODE
                                                          : kept);
    g_autoptr(GError) error = NULL;
    if (has_code == ((flags & NO_CODE) != 0))
        mistake(parser, heading->start,
                has_code ? "an abstract or native method cannot have instructions"
                         : "this method has no instructions; the least is a return");
    else if (flags != kept && !literal_check_member_flags(cls, heading->name, flags, &error))
        mistake(parser, heading->start, "%s", error->message);
    if (!has_code)
        assembly_take_items(parser->code);
    return flags;
}

void read_method(Parser *parser, const Heading *heading)
{
    Draft *const draft = parser->draft;
    const Node *const old = find_old(parser, heading);
    const bool is_static =
        (heading->flags >= 0 ? heading->flags : kept_flags(parser, heading, old)) & ACC_STATIC;
    parser->at = heading->body;
    parser->code = assembly_new(draft);
    parser->code->source = parser->source;
    parser->code->origin = parser_offset(parser, heading->start);
    parser->is_static = is_static;
    g_hash_table_remove_all(parser->labels);
    for (uint32_t i = 0; i < heading->parameters.count; i++) {
        Variable parameter = heading->parameters.items[i];
        parameter.slot += !is_static;
        ARENA_ADD(parser->arena, parser->variables, parameter);
    }
    g_autoptr(GString) bytes = g_string_new(NULL);
    Attributes attributes = {bytes};
    read_lines(parser, &attributes);
    if (*parser->error || !check_labels(parser))
        return;
    const uint16_t flags = settle_flags(parser, heading, old);
    settle_variables(parser, assembly_argument_slots(heading->descriptor) + !is_static);
    keep_attributes(draft->cls, old, &attributes);
    draft_put_method(draft, old,
                     &(MethodHead){flags, heading->name, heading->descriptor,
                                   slice_of_string(bytes), attributes.count},
                     parser->code);
}

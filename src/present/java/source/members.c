/* Fields and methods. */
#include "present/java/declaration.h"
#include "present/java/parameters.h"
#include "present/java/source/writer.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

static bool is_wanted(const Writer *writer, const Feature *feature)
{
    return feature->is_method && writer->options.wants(feature->owner->name, feature->name,
                                                       feature->descriptor, writer->options.data);
}

static bool holds_wanted(Writer *writer, const Tree *tree)
{
    const Declaration *const declared = tree_declared(tree);
    bool holds = (declared && declaration_is_shown(writer, declared)) ||
                 (tree->kind == TREE_CLOSURE && tree->closure->is_lambda &&
                  is_wanted(writer, tree->closure->target));
    for (uint32_t i = 0; !holds && i < tree->count; i++)
        holds = holds_wanted(writer, tree->kids[i]);
    return holds;
}

bool member_is_shown(Writer *writer, const Definition *member)
{
    if (!writer->options.wants || writer->is_inside_wanted)
        return !member->is_hidden;

    if (member->is_hidden)
        return false;
    return is_wanted(writer, member->feature) ||
           (member->body && holds_wanted(writer, member->body));
}

static void write_comment(Writer *writer, Style style, Text *content)
{
    text_style(&writer->text, style);
    put(writer, "// ");
    write_in_comment(writer, content->out);
    text_style(&writer->text, STYLE_PLAIN);
    g_string_truncate(content->out, 0);
    content->line_start = 0;
}

static void write_instructions(Writer *writer, const Definition *method)
{
    enum { MNEMONIC_WIDTH = 14, PC_WIDTH = 5, LONGEST_TEXT = 200 };
    const ClassFile *const file = method->owner->cls->file;
    g_auto(Text) line = text_new(TEXT_PLAIN);
    line.longest = LONGEST_TEXT;
    Code code;
    code_read(file, method->feature->node, &code);
    for (uint32_t i = 0; i < method->instruction_count && !text_is_full(&writer->text); i++) {
        Instruction at;
        const bool is_sound = instruction_decode(code.bytes, method->pcs[i], &at) == INSTRUCTION_OK;
        text_number_right(&line, method->pcs[i], PC_WIDTH);
        text_add(&line, ": ");
        if (is_sound)
            text_instruction_resolved(&line, file, &at, MNEMONIC_WIDTH);
        else
            text_add(&line, "no instruction");
        for (uint32_t k = 0;
             is_sound && OPCODES[at.opcode].flow == FLOW_SWITCH && k <= (uint32_t)at.extra; k++) {
            if (k == (uint32_t)at.extra)
                text_printf(&line, "; default: %d }", at.operand);
            else
                text_printf(&line, "; %d: %d", instruction_case(&at, k).key,
                            instruction_case(&at, k).target);
        }
        start_line(writer);
        span_open(writer, SPAN_STATEMENT);
        span_take(writer, &(Tree){.origin = method->first_origin + i});
        write_comment(writer, STYLE_DIM, &line);
        span_close(writer);
    }
    for (uint32_t i = 0; i < code.handler_count && !text_is_full(&writer->text); i++) {
        const Handler handler = code_handler(&code, i);
        text_printf(&line, "from %u to %u, at %u catch ", handler.start_pc, handler.end_pc,
                    handler.handler_pc);
        if (handler.catch_type)
            text_constant(&line, file, handler.catch_type, NOTATION_BRIEF);
        else
            text_add(&line, "any");
        start_line(writer);
        write_comment(writer, STYLE_DIM, &line);
    }
}

/* It compiles, so that the rest of the class does, but nobody could take it to work. */
static void write_fallback(Writer *writer, const Definition *method)
{
    JavaPart *const part = &g_array_index(writer->java->parts, JavaPart, method->number);
    part->problem = arena_keep(&writer->java->arena, method->problem);
    g_auto(Text) line = text_new(TEXT_PLAIN);
    text_add(&line, "NOT DECOMPILED: ");
    text_untrusted(&line, method->problem);
    put(writer, "{");
    writer->indent += INDENT;
    start_line(writer);
    write_comment(writer, STYLE_PROBLEM, &line);
    write_instructions(writer, method);
    start_line(writer);
    put_keyword(writer, "throw new ");
    write_class(writer, unit_class(writer->unit, slice_of("java/lang/LinkageError")));
    put(writer, "(");
    text_quoted(&writer->text, slice_of("this method was not decompiled"));
    put(writer, ");");
    writer->indent -= INDENT;
    start_line(writer);
    put(writer, "}");
}

static void write_body(Writer *writer, const Definition *method)
{
    if (method->body)
        write_block(writer, method->body);
    else
        write_fallback(writer, method);
}

static uint32_t parameter_width(const Variable *parameter)
{
    const Type *const type = parameter->type;
    return parameter->name.length + 3 +
           (type->cls ? class_written_name(type->cls).length + 6 * type->arguments.count : 6);
}

static void write_parameters(Writer *writer, const Definition *method)
{
    const Feature *const feature = method->feature;
    const ClassFile *const file = feature->owner->file;
    const Member member = {feature->node, feature->flags, feature->name, feature->descriptor};
    const uint32_t end = method->parameters.count - method->added_last;
    put(writer, "(");
    for (uint32_t i = method->added_first; i < end; i++) {
        const Variable *const parameter = method->parameters.items[i];
        const Type *const type = feature->parameters.items[i];
        const bool spreads =
            i + 1 == end && (feature->flags & ACC_VARARGS) && type->kind == TYPE_ARRAY;
        put(writer, i > method->added_first ? "," : "");
        if (text_column(&writer->text) + parameter_width(parameter) > WIDEST_LINE)
            start_line_at(writer, writer->indent + 2 * INDENT);
        else
            put(writer, i > method->added_first ? " " : "");
        write_annotations(writer, file, annotations_of_parameter(file, &member, i), false);
        write_type(writer, spreads ? type->inner : type);
        put(writer, spreads ? "... " : " ");
        write_identifier(writer, STYLE_PLAIN, parameter->name);
    }
    put(writer, ")");
}

static void write_modifiers(Writer *writer, const Definition *member)
{
    const Feature *const feature = member->feature;
    const ClassForm form = member->owner->form;
    const bool in_interface = form == FORM_INTERFACE || form == FORM_ANNOTATION;
    uint16_t implied = form == FORM_ENUM && definition_is_constructor(member) ? ACC_PRIVATE : 0;
    if (in_interface)
        implied =
            feature->is_method ? ACC_PUBLIC | ACC_ABSTRACT : ACC_PUBLIC | ACC_STATIC | ACC_FINAL;
    if (feature->flags & ACC_SYNTHETIC)
        text_styled(&writer->text, STYLE_DIM,
                    feature->is_method && (feature->flags & ACC_BRIDGE) ? "/* bridge */ "
                                                                        : "/* synthetic */ ");
    text_modifiers(&writer->text, feature->owner->file,
                   feature->is_method ? FLAGS_METHOD : FLAGS_FIELD, feature->flags & ~implied);
    if (in_interface && feature->is_method &&
        !(feature->flags & (ACC_ABSTRACT | ACC_STATIC | ACC_PRIVATE)))
        put_keyword(writer, "default ");
}

static void write_method(Writer *writer, const Definition *method)
{
    const Feature *const feature = method->feature;
    const ClassFile *const file = feature->owner->file;
    write_type_parameters(writer, feature->type_parameters);
    put(writer, feature->type_parameters.count > 0 ? " " : "");
    if (definition_is_constructor(method)) {
        write_waiting_annotations(writer);
    } else {
        write_type(writer, feature->type);
        put(writer, " ");
    }
    write_identifier(writer, STYLE_MEMBER,
                     definition_is_constructor(method) ? method->owner->name : feature->name);
    if (!method->is_compact)
        write_parameters(writer, method);
    put_keyword(writer, feature->thrown.count > 0 ? " throws " : "");
    write_types(writer, feature->thrown, ", ");
    const Node *const value =
        node_nth(file, node_attribute(file, feature->node, F_ANNOTATION_DEFAULT), 2);
    if (value) {
        put_keyword(writer, " default ");
        write_element_value(writer, file, value);
    }
    put(writer, method->body || method->problem ? " " : ";");
    if (method->body || method->problem)
        write_body(writer, method);
}

static void write_field(Writer *writer, const Definition *field)
{
    write_type(writer, field->feature->type);
    put(writer, " ");
    write_identifier(writer, STYLE_MEMBER, field->feature->name);
    if (field->body) {
        put(writer, " = ");
        write_assigned(writer, field->body, field->feature->type);
    }
    put(writer, ";");
}

static void write_own_annotations(Writer *writer, const Definition *member)
{
    const Feature *const feature = member->feature;
    if (feature->is_method && definition_overrides(member)) {
        text_styled(&writer->text, STYLE_TYPE, "@");
        write_class(writer, unit_class(writer->unit, slice_of("java/lang/Override")));
        start_line(writer);
    }
    write_annotations(writer, feature->owner->file,
                      annotations_of(feature->owner->file, feature->node), true);
}

void write_member(Writer *writer, const Definition *member)
{
    const Feature *const feature = member->feature;
    const NameScope outside = writer->scope;
    const bool was_inside = writer->is_inside_wanted;
    if (feature->type_parameters.count > 0)
        writer->scope = unit_enter(writer->unit, outside.body, NULL, feature);
    writer->is_inside_wanted = true;
    span_open_part(writer, SPAN_MEMBER, member->number);
    if (definition_is_initializer(member)) {
        put_keyword(writer, feature->flags & ACC_STATIC ? "static " : "");
        write_body(writer, member);
    } else {
        write_own_annotations(writer, member);
        write_modifiers(writer, member);
        (feature->is_method ? write_method : write_field)(writer, member);
    }
    span_close(writer);
    writer->is_inside_wanted = was_inside;
    writer->scope = outside;
}

void write_enum_constant(Writer *writer, const Definition *constant)
{
    const Tree *const made = constant->body;
    const Declaration *const body = tree_declared(made);
    const bool was_inside = writer->is_inside_wanted;
    span_open_part(writer, SPAN_MEMBER, constant->number);
    write_own_annotations(writer, constant);
    span_open(writer, SPAN_EXPRESSION);
    span_take(writer, made);
    write_identifier(writer, STYLE_MEMBER, constant->feature->name);
    writer->is_inside_wanted = true;
    if (made->count > 0)
        write_arguments(writer, made);
    if (body) {
        put(writer, " ");
        span_open_part(writer, SPAN_CLASS, body->number);
        write_class_body(writer, body);
        span_close(writer);
    }
    writer->is_inside_wanted = was_inside;
    span_close(writer);
    span_close(writer);
}

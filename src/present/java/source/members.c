/* Fields and methods. */
#include "present/java/declaration.h"
#include "present/java/parameters.h"
#include "present/java/source/writer.h"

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

static void write_body(Writer *writer, const Definition *method)
{
    if (method->problem)
        write_fallback(writer, method);
    else
        write_block(writer, method->body);
}

static void write_parameters(Writer *writer, const Definition *method)
{
    const Feature *const feature = method->feature;
    const ClassFile *const file = feature->owner->file;
    const Member member = {feature->node, feature->flags, feature->name, feature->descriptor};
    const uint32_t end = method->parameters.count - method->added_last;
    put(writer, "(");
    for (uint32_t i = method->added_first; i < end; i++) {
        Variable *const parameter = method->parameters.items[i];
        const Type *const type = feature->parameters.items[i];
        const bool spreads =
            i + 1 == end && (feature->flags & ACC_VARARGS) && type->kind == TYPE_ARRAY;
        put(writer, i > method->added_first ? "," : "");
        enum { ANNOTATION_WIDTH = 10 };
        GPtrArray *const annotations = annotations_of_parameter(file, &member, i);
        break_before_type(writer, type,
                          parameter->name.length + 4 +
                              (annotations ? annotations->len * ANNOTATION_WIDTH : 0),
                          i > method->added_first ? " " : "");
        write_annotations(writer, file, annotations, false);
        write_type(writer, spreads ? type->inner : type);
        put(writer, spreads ? "... " : " ");
        write_declared_name(writer, parameter);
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
    write_type_clause(writer, "throws ", feature->thrown);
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
    if (definition_is_initializer(member) && (member->body || member->problem)) {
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

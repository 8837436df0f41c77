#include "classfile/pool.h"
#include "present/java/declaration.h"
#include "present/java/outline.h"
#include "present/java/parameters.h"
#include "present/java/source/writer.h"
#include "present/text/escape.h"

/* In the order in which they are written. */
typedef enum { GROUP_CONSTANTS, GROUP_FIELDS, GROUP_INITIALIZERS, GROUP_METHODS } Group;

static Group group_of(const Definition *member)
{
    if (member->feature->is_method)
        return definition_is_initializer(member) ? GROUP_INITIALIZERS : GROUP_METHODS;
    return member->owner->form == FORM_ENUM && (member->feature->flags & ACC_ENUM) &&
                   tree_is(member->body, TREE_NEW)
               ? GROUP_CONSTANTS
               : GROUP_FIELDS;
}

bool declaration_is_shown(Writer *writer, const Declaration *declaration)
{
    bool is_shown = !writer->options.wants || writer->is_inside_wanted;
    for (uint32_t i = 0; !is_shown && i < declaration->members.count; i++)
        is_shown = member_is_shown(writer, declaration->members.items[i]);
    for (uint32_t i = 0; !is_shown && i < declaration->classes.count; i++)
        is_shown = declaration->classes.items[i]->nested == NESTED_MEMBER &&
                   declaration_is_shown(writer, declaration->classes.items[i]);
    return is_shown && !declaration->is_hidden;
}

static void start_member(Writer *writer, bool is_apart)
{
    if (is_apart)
        text_newline(&writer->text);
    start_line(writer);
}

/* Gives how many it wrote. */
static uint32_t write_constants(Writer *writer, const Declaration *declaration)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        const Definition *const member = declaration->members.items[i];
        if (group_of(member) != GROUP_CONSTANTS || !member_is_shown(writer, member))
            continue;
        put(writer, count++ > 0 ? "," : "");
        start_line(writer);
        write_enum_constant(writer, member);
    }
    if (count == 0)
        start_line(writer);
    put(writer, ";");
    return count;
}

static uint32_t first_line(const Declaration *declaration)
{
    uint32_t first = UINT32_MAX;
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        const Definition *const member = declaration->members.items[i];
        if (member->lines && member->instruction_count > 0 && member->lines[0] > 0)
            first = MIN(first, member->lines[0]);
    }
    return first;
}

typedef struct {
    const Declaration *declaration;
    uint32_t line;
} Placed;

static gint by_line(gconstpointer a, gconstpointer b)
{
    const uint32_t first = ((const Placed *)a)->line, second = ((const Placed *)b)->line;
    return (first > second) - (first < second);
}

/* In the order of the source, as far as line numbers tell it. */
static void write_member_classes(Writer *writer, const Declaration *declaration, uint32_t count)
{
    if (declaration->classes.count == 0)
        return;
    g_autoptr(GArray) classes = g_array_new(FALSE, FALSE, sizeof(Placed));
    for (uint32_t i = 0; i < declaration->classes.count; i++) {
        const Declaration *const inner = declaration->classes.items[i];
        if (inner->nested == NESTED_MEMBER && declaration_is_shown(writer, inner))
            g_array_append_val(classes, ((Placed){inner, first_line(inner)}));
    }
    g_array_sort(classes, by_line);
    for (guint i = 0; i < classes->len; i++) {
        start_member(writer, count++ > 0);
        write_declaration(writer, g_array_index(classes, Placed, i).declaration);
    }
}

static void write_damage(Writer *writer, const Declaration *declaration)
{
    g_auto(Text) line = text_new(TEXT_PLAIN);
    text_untrusted(&line, declaration->problem);
    g_array_index(writer->java->parts, JavaPart, declaration->number).problem =
        arena_keep(&writer->java->arena, declaration->problem);
    start_line(writer);
    text_style(&writer->text, STYLE_PROBLEM);
    put(writer, "// A JVM REFUSES THIS CLASS: ");
    write_in_comment(writer, line.out);
    text_style(&writer->text, STYLE_PLAIN);
}

void write_class_body(Writer *writer, const Declaration *declaration)
{
    const NameScope outside = writer->scope;
    writer->scope = unit_enter(writer->unit, declaration, NULL, NULL);
    put(writer, "{");
    const size_t start = writer->text.out->len;
    writer->indent += INDENT;
    if (declaration->problem)
        write_damage(writer, declaration);
    uint32_t count = declaration->form == FORM_ENUM && declaration->nested != NESTED_ANONYMOUS
                         ? write_constants(writer, declaration)
                         : 0;
    for (Group group = GROUP_FIELDS; group <= GROUP_METHODS; group++) {
        for (uint32_t i = 0, before = count;
             i < declaration->members.count && !text_is_full(&writer->text); i++) {
            const Definition *const member = declaration->members.items[i];
            if (group_of(member) != group || !member_is_shown(writer, member))
                continue;
            start_member(writer, count > 0 && (group != GROUP_FIELDS || count == before));
            write_member(writer, member);
            count++;
        }
    }
    write_member_classes(writer, declaration, count);
    for (uint32_t i = 0; i < declaration->missing.count && !writer->options.wants; i++) {
        start_member(writer, i == 0 && writer->text.out->len > start);
        text_styled(&writer->text, STYLE_DIM, "// Not found, and so not shown: ");
        write_identifier(writer, STYLE_DIM, slice_tail(declaration->missing.items[i]->name, '/'));
    }
    writer->indent -= INDENT;
    if (writer->text.out->len > start)
        start_line(writer);
    put(writer, "}");
    writer->scope = outside;
}

static bool has_sealed_supertype(const Class *cls)
{
    for (uint32_t i = 0; i < cls->supertypes.count; i++) {
        const Summary *const super = class_summary(cls->supertypes.items[i]->cls);
        if (super && super->is_sealed)
            return true;
    }
    return false;
}

static void write_kind(Writer *writer, const Declaration *declaration)
{
    static const struct {
        const char *keyword;
        uint16_t implied;
    } FORMS[] = {[FORM_CLASS] = {"class ", 0},
                 [FORM_INTERFACE] = {"interface ", ACC_STATIC | ACC_ABSTRACT},
                 [FORM_ANNOTATION] = {"@interface ", ACC_STATIC | ACC_ABSTRACT},
                 [FORM_ENUM] = {"enum ", ACC_STATIC | ACC_ABSTRACT | ACC_FINAL},
                 [FORM_RECORD] = {"record ", ACC_STATIC | ACC_FINAL}};
    const Class *const cls = declaration->cls;
    uint16_t flags = cls->flags | (declaration->is_flat ? ACC_STATIC : 0);
    if (declaration->nested != NESTED_MEMBER)
        flags &= ACC_FINAL | ACC_ABSTRACT | (declaration->nested ? 0 : ACC_PUBLIC);
    else if (declaration->outer->form == FORM_INTERFACE ||
             declaration->outer->form == FORM_ANNOTATION)
        flags &= ACC_FINAL | ACC_ABSTRACT;
    text_modifiers(&writer->text, cls->file, FLAGS_INNER_CLASS,
                   flags & ~FORMS[declaration->form].implied);
    if (outline_permitted(cls->file))
        put_keyword(writer, "sealed ");
    else if (!(flags & ACC_FINAL) && declaration->form <= FORM_INTERFACE &&
             has_sealed_supertype(cls))
        put_keyword(writer, "non-sealed ");
    put_keyword(writer, FORMS[declaration->form].keyword);
}

static void write_components(Writer *writer, const Declaration *declaration)
{
    const ClassFile *const file = declaration->cls->file;
    const Node *const table =
        node_child(file, node_attribute(file, class_root(file), F_RECORD), F_COMPONENTS);
    bool spreads = false;
    for (uint32_t i = 0; i < declaration->members.count; i++)
        spreads |= declaration->members.items[i]->is_compact &&
                   (declaration->members.items[i]->feature->flags & ACC_VARARGS);
    put(writer, "(");
    for (uint32_t i = 0, count = 0; i < declaration->members.count; i++) {
        const Definition *const field = declaration->members.items[i];
        const Type *const type = field->feature->type;
        if (field->feature->is_method || (field->feature->flags & ACC_STATIC))
            continue;
        const Node *const component = node_nth(file, table, count);
        put(writer, count++ > 0 ? ", " : "");
        const bool is_spread = spreads && type->kind == TYPE_ARRAY && !node_nth(file, table, count);
        span_open_part(writer, SPAN_MEMBER, field->number);
        write_annotations(writer, file, component ? annotations_of(file, component) : NULL, false);
        write_type(writer, is_spread ? type->inner : type);
        put(writer, is_spread ? "... " : " ");
        write_identifier(writer, STYLE_MEMBER, field->feature->name);
        span_close(writer);
    }
    put(writer, ")");
}

static void write_supertypes(Writer *writer, const Declaration *declaration)
{
    const Types all = declaration->cls->supertypes;
    const ClassFile *const file = declaration->cls->file;
    if (declaration->form == FORM_CLASS && all.count > 0 &&
        !type_is_class(all.items[0], "java/lang/Object"))
        write_type_clause(writer, "extends ", (Types){all.items, 1});
    if (declaration->form != FORM_ANNOTATION && all.count > 1)
        write_type_clause(writer, declaration->form == FORM_INTERFACE ? "extends " : "implements ",
                          (Types){all.items + 1, all.count - 1});
    NODE_FOR_EACH (row, file, outline_permitted(file)) {
        Class *const cls = unit_class(writer->unit, pool_class_name(file, node_pool_index(row)));
        put(writer, node_position(row) > 0 ? "," : "");
        break_before_type(writer, &cls->raw, declaration->name.length + sizeof " permits {", " ");
        put_keyword(writer, node_position(row) == 0 ? "permits " : "");
        write_class(writer, cls);
    }
}

void write_declaration(Writer *writer, const Declaration *declaration)
{
    const ClassFile *const file = declaration->cls->file;
    const NameScope outside = writer->scope;
    writer->scope = unit_enter(writer->unit, outside.body, declaration, outside.method);
    span_open_part(writer, SPAN_CLASS, declaration->number);
    write_annotations(writer, file, annotations_of(file, class_root(file)), true);
    write_kind(writer, declaration);
    write_identifier(writer, STYLE_MEMBER, declaration->name);
    write_type_parameters(writer, declaration->borrowed.count > 0 ? declaration->borrowed
                                                                  : declaration->cls->parameters);
    if (declaration->form == FORM_RECORD)
        write_components(writer, declaration);
    write_supertypes(writer, declaration);
    put(writer, " ");
    write_class_body(writer, declaration);
    span_close(writer);
    writer->scope = outside;
}

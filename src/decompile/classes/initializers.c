/* Fields' initial values, and the constructors and accessors that a compiler writes unasked. */
#include "decompile/classes/classes.h"
#include "decompile/lift/lift.h"

enum { ACCESS_FLAGS = ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE };

static uint16_t constant_value_of(const Feature *field)
{
    const ClassFile *const file = field->owner->file;
    return node_u2(file, node_attribute(file, field->node, F_CONSTANT_VALUE),
                   F_CONSTANT_VALUE_INDEX);
}

static bool has_own_variable(const Tree *tree, const Definition *method)
{
    if (tree->kind == TREE_VARIABLE)
        return tree->variable->role != ROLE_PARAMETER || method->owner->nested != NESTED_ANONYMOUS;
    bool has_one = false;
    /* A switch expression declares its own. */
    for (uint32_t i = 0;
         !has_one &&
         i < (tree->kind == TREE_SWITCH && method->parameters.count == 0 ? 0 : tree->count);
         i++)
        has_one = has_own_variable(tree->kids[i], method);
    return has_one;
}

/* The field that a statement could be the initialiser of, if that comes after `previous`. */
static Definition *initialized_by(const Definition *method, const Tree *statement,
                                  const Definition *previous)
{
    const Tree *const place =
        statement->kind == TREE_ASSIGN && !statement->op ? statement->kids[0] : NULL;
    Definition *const field = tree_is(place, TREE_FIELD) ? place->feature->definition : NULL;
    if (!field || field->owner != method->owner || field->body || field->is_hidden ||
        (previous && field->feature->node < previous->feature->node) ||
        (definition_is_constructor(method) ? !tree_is(tree_last(place), TREE_THIS)
                                           : place->count > 0) ||
        has_own_variable(statement->kids[1], method))
        return NULL;
    /* That would make a constant of it, which others then no longer read. */
    const Type *const type = field->feature->type;
    return (field->feature->flags & ACC_FINAL) && tree_is_constant(statement->kids[1]) &&
                   !constant_value_of(field->feature) &&
                   (!type_is_reference(type) || type_is_class(type, "java/lang/String"))
               ? NULL
               : field;
}

static void give_value(Unit *unit, Definition *field, Tree *statement)
{
    field->body = statement->kids[1];
    tree_inherit_all(unit, field->body, statement->kids[0]);
    tree_inherit(unit, field->body, statement);
}

static void find_static_values(Unit *unit, Declaration *declaration)
{
    Definition *const initializer = declaration_find(declaration, "<clinit>");
    Tree *const body = initializer && !initializer->problem ? initializer->body : NULL;
    uint32_t count = 0;
    for (Definition *field = NULL; body && count < body->count &&
                                   (field = initialized_by(initializer, body->kids[count], field));
         count++)
        give_value(unit, field, body->kids[count]);
    if (body) {
        tree_remove(body, 0, count);
        initializer->is_hidden |= body->count == 0;
    }
}

/* Whether the line table puts a statement between the constructor's first line and its last. */
static bool is_written_within(Unit *unit, Definition *constructor, const Tree *statement)
{
    unit->method = constructor;
    const uint32_t line = tree_line(unit, statement);
    const uint32_t first = constructor->lines[0],
                   last = constructor->lines[constructor->instruction_count - 1];
    return line > first && line <= last && constructor->owner->nested != NESTED_ANONYMOUS &&
           constructor->instruction_count > 1 &&
           last != constructor->lines[constructor->instruction_count - 2];
}

static void inherit_copy(Unit *unit, Tree *kept, const Tree *copy)
{
    tree_inherit(unit, kept, copy);
    for (uint32_t i = 0; i < kept->count; i++)
        inherit_copy(unit, kept->kids[i], copy->kids[i]);
}

/* Each constructor that calls super has a copy of the initialisers right after that. */
static void find_instance_values(Unit *unit, const Declaration *declaration)
{
    Definitions constructors = {0};
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        Definition *const member = declaration->members.items[i];
        if (!definition_is_constructor(member) || member->is_hidden)
            continue;
        if (!member->body || member->problem || member->body->count == 0 ||
            member->body->kids[0]->kind != TREE_CONSTRUCT)
            return;
        if (member->body->kids[0]->feature->owner != declaration->cls)
            ADD(unit, constructors, member);
    }
    for (Definition *field = NULL;
         constructors.count > 0 && constructors.items[0]->body->count > 1;) {
        Tree *const statement = constructors.items[0]->body->kids[1];
        field = initialized_by(constructors.items[0], statement, field);
        for (uint32_t i = 0; i < constructors.count; i++) {
            const Tree *const body = constructors.items[i]->body;
            if (!field || body->count < 2 || !tree_equal(body->kids[1], statement) ||
                is_written_within(unit, constructors.items[i], body->kids[1]))
                return;
        }
        for (uint32_t i = constructors.count; i-- > 0;) {
            inherit_copy(unit, statement, constructors.items[i]->body->kids[1]);
            tree_remove(constructors.items[i]->body, 1, 1);
        }
        give_value(unit, field, statement);
    }
}

void find_initializers(Unit *unit, Declaration *declaration)
{
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        Definition *const field = declaration->members.items[i];
        if (!field->feature->is_method && (field->feature->flags & ACC_STATIC))
            field->body =
                tree_of_constant(unit, declaration->cls->file, constant_value_of(field->feature));
    }
    if (declaration->is_hidden || unit->options.shows_made_up)
        return;
    find_static_values(unit, declaration);
    if (declaration->form != FORM_RECORD)
        find_instance_values(unit, declaration);
    for (uint32_t i = 0; declaration->form == FORM_ENUM && i < declaration->members.count; i++) {
        const Definition *const field = declaration->members.items[i];
        if (!field->feature->is_method && (field->feature->flags & ACC_ENUM) &&
            !tree_is(field->body, TREE_NEW))
            demote(unit, declaration);
    }
}

static bool has_annotations(const Feature *feature)
{
    NODE_FOR_EACH (attribute, feature->owner->file,
                   node_child(feature->owner->file, feature->node, F_ATTRIBUTES)) {
        if (slice_has_prefix(FIELDS[attribute->field].name, "Runtime"))
            return true;
    }
    return false;
}

static bool only_calls_super(const Definition *constructor)
{
    const Tree *const body = constructor->body;
    return body && body->count == 1 && body->kids[0]->kind == TREE_CONSTRUCT &&
           (body->kids[0]->flags & IS_IMPLICIT) && constructor->feature->thrown.count == 0;
}

static bool has_default_access(const Declaration *declaration, const Definition *constructor)
{
    const uint16_t access = constructor->feature->flags & ACCESS_FLAGS;
    return declaration->form == FORM_ENUM || access == (declaration->cls->flags & ACCESS_FLAGS);
}

/* A record's fields are its components, which the canonical constructor sets last. */
static bool make_compact(const Declaration *declaration, Definition *constructor)
{
    Tree *const body = constructor->body;
    const uint32_t count = constructor->parameters.count;
    uint32_t position = 0;
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        const Feature *const field = declaration->members.items[i]->feature;
        if (field->is_method || (field->flags & ACC_STATIC))
            continue;
        Tree *const statement = body && position < count && body->count > count
                                    ? body->kids[body->count - count + position]
                                    : NULL;
        if (!statement || !tree_fits(statement, "(= (field this) V)") ||
            statement->kids[0]->feature != field ||
            statement->kids[1]->variable != constructor->parameters.items[position] ||
            !type_equal(field->type, constructor->feature->parameters.items[position++]))
            return false;
    }
    if (!body || position != count || tree_contains(body, TREE_RETURN) || body->count == 0 ||
        !(body->kids[0]->flags & IS_IMPLICIT))
        return false;
    for (; position > 0; position--)
        constructor->parameters.items[position - 1]->name =
            body->kids[--body->count]->kids[0]->feature->name;
    return constructor->is_compact = true;
}

/* A component's annotations go to its field and to its accessor. */
static bool is_plain_accessor(const Definition *method)
{
    return method->parameters.count == 0 && method->feature->flags == ACC_PUBLIC &&
           tree_fits(method->body, "(block (return (field this)))") &&
           slice_equal(method->body->kids[0]->kids[0]->feature->name, method->feature->name) &&
           (!has_annotations(method->feature) ||
            has_annotations(method->body->kids[0]->kids[0]->feature));
}

static bool is_annotated_itself(const Feature *method)
{
    return node_attribute(method->owner->file, method->node, F_VISIBLE_ANNOTATIONS) ||
           node_attribute(method->owner->file, method->node, F_INVISIBLE_ANNOTATIONS);
}

void hide_implied_members(Declaration *declaration)
{
    Definition *only = NULL;
    uint32_t constructors = 0;
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        Definition *const member = declaration->members.items[i];
        const bool constructs = definition_is_constructor(member) && !member->is_hidden;
        constructors += constructs;
        only = constructs ? member : only;
        if (declaration->form != FORM_RECORD || (member->feature->flags & ACC_STATIC))
            continue;
        member->is_hidden |= constructs
                                 ? make_compact(declaration, member) && only_calls_super(member) &&
                                       has_default_access(declaration, member) &&
                                       !is_annotated_itself(member->feature)
                                 : !member->feature->is_method || is_plain_accessor(member);
    }
    if (constructors == 1 && only_calls_super(only))
        only->is_hidden |=
            declaration->nested == NESTED_ANONYMOUS ||
            (declaration->form != FORM_RECORD &&
             only->parameters.count == only->added_first + only->added_last &&
             has_default_access(declaration, only) && !has_annotations(only->feature));
}

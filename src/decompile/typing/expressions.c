#include "decompile/typing/typing.h"

#include "program/resolve.h"

static const Type *type_number(const Tree *tree, const Type *target)
{
    const int64_t value = tree->number;
    if (letter_of(tree->type) != 'I' || !target || letter_of(target) != 'I')
        return tree->type;
    const bool fits = target->letter == 'Z'   ? value == 0 || value == 1
                      : target->letter == 'B' ? value == (int8_t)value
                      : target->letter == 'S' ? value == (int16_t)value
                                              : target->letter == 'I' || value == (uint16_t)value;
    return fits ? target : tree->type;
}

/* Whether the member cannot be reached by its name from a value of that class. */
static bool is_out_of_reach(Typing *typing, const Type *type, const Tree *tree)
{
    const Feature *const member = tree->feature;
    Class *const cls = type_erase(typing->library, type)->cls;
    if (!cls || (cls == member->owner && type->kind == TYPE_CLASS) || !member->node)
        return false;
    if (!(member->flags & (ACC_PUBLIC | ACC_PROTECTED)) &&
        ((member->flags & ACC_PRIVATE) ||
         (class_summary(cls) && !summary_same_package(cls->summary, member->owner->summary))))
        return true;
    const SummaryMember *const found =
        member->is_method || !class_summary(cls)
            ? NULL
            : resolve_field(typing->library->loader, cls->summary, member->name, (Slice){NULL, 0})
                  .member;
    return found && member_owner(found) != member->owner->summary;
}

const Type *type_receiver(Typing *typing, Tree *tree)
{
    Library *const library = typing->library;
    Tree **const place = &tree->kids[0];
    const Type *const type = type_expression(typing, place, NULL);
    const Type *const owner = tree->named->kind == TYPE_CLASS && tree->feature->node &&
                                      type_as_super(library, type, tree->feature->owner)
                                  ? &tree->feature->owner->raw
                                  : tree->named;
    if (tree->flags & IS_SPECIAL)
        return type;
    if (type->kind == TYPE_NULL) {
        add_cast(typing, place, owner);
    } else if (is_out_of_reach(typing, type, tree)) {
        const Type *const viewed = type_as_super(library, type, tree->feature->owner);
        add_cast(typing, place,
                 viewed ? type_written(library, viewed) : &tree->feature->owner->raw);
    } else {
        coerce(typing, place, owner);
    }
    return (*place)->type;
}

static const Type *type_field(Typing *typing, Tree *tree)
{
    Library *const library = typing->library;
    const Feature *const field = tree->feature;
    if (tree->count == 0)
        return field->type;
    const Type *const owner = type_as_super(library, type_receiver(typing, tree), field->owner);
    if (!owner || type_is_raw(owner))
        return type_erase(library, field->type);
    const Bindings bindings = bindings_of(library, type_capture(library, owner));
    return type_substitute(library, field->type, &bindings);
}

static const Type *type_array_operand(Typing *typing, Tree **place, const Type *element)
{
    Library *const library = typing->library;
    if (type_bound(library, type_expression(typing, place, NULL))->kind != TYPE_ARRAY)
        add_cast(typing, place, type_array_of(library, element ? element : &library->object->raw));
    return type_bound(library, (*place)->type)->inner;
}

/* The type of what may be assigned there, which is not captured. */
static const Type *type_place(Typing *typing, Tree *place)
{
    if (place->kind == TREE_VARIABLE)
        return place->type = place->variable->type;
    if (place->kind == TREE_FIELD)
        return place->type = type_field(typing, place);
    const Type *const element = type_array_operand(typing, &place->kids[0], place->type);
    type_as(typing, &place->kids[1], type_primitive('I'));
    return place->type = element;
}

/* Whether the variable has to keep the type of an anonymous class. */
static bool uses_own_member(const Tree *tree, const Variable *variable)
{
    bool uses = (tree->kind == TREE_FIELD || tree->kind == TREE_CALL) && tree->count > 0 &&
                tree_variable(tree->kids[0]) == variable && class_is_nameless(tree->feature->owner);
    for (uint32_t i = 0; !uses && i < tree->count; i++)
        uses = uses_own_member(tree->kids[i], variable);
    return uses;
}

/* A local that no table lists gets the type of its first value, if that will do for all. */
static void type_first_value(Typing *typing, Tree *assignment)
{
    Library *const library = typing->library;
    Variable *const variable = assignment->kids[0]->variable;
    const Type *const guess = variable->guess && variable->guess->kind != TYPE_NULL
                                  ? variable->guess
                                  : &library->object->raw;
    const bool is_sole = variable->writes == 1 && !assignment->op;
    variable->type = is_sole ? NULL : guess;
    const Type *type = type_expression(typing, &assignment->kids[1], NULL);
    const bool keeps_anonymous = is_sole && type->kind == TYPE_CLASS &&
                                 class_is_nameless(type->cls) &&
                                 uses_own_member(typing->body, variable);
    type = keeps_anonymous ? type : type_written(library, type);
    variable->type =
        is_sole || (!assignment->op && type->kind == TYPE_CLASS && type->cls == guess->cls)
            ? type
            : type_written(library, guess);
    assignment->kids[0]->type = variable->type;
    coerce(typing, &assignment->kids[1], variable->type);
    Tree *const value = assignment->kids[1];
    if (value->kind == TREE_CAST && value->kids[0]->kind == TREE_CLOSURE &&
        value->kids[0]->closure->markers.count == 0 && type_equal(value->named, variable->type))
        value->flags |= IS_IMPLICIT;
}

static void type_compound(Typing *typing, Tree *tree, const Type *type)
{
    Tree **const value = &tree->kids[1];
    const bool shifts = operator_shifts(tree->op);
    if (type_is_reference(type)) {
        (*value)->flags |=
            type_is_class(type, "java/lang/String") && (*value)->count == 1 ? IS_IMPLICIT : 0;
        type_expression(typing, value, NULL);
    } else if (type->letter == 'Z') {
        type_as(typing, value, type);
    } else {
        const Type *const plain = type_primitive(letter_of((*value)->type));
        type_expression(typing, value, plain);
        coerce(typing, value, plain);
        if ((*value)->kind != TREE_CAST || (plain == type && !shifts))
            make_conversion_implicit(typing, *value, plain);
    }
}

static const Type *type_assignment(Typing *typing, Tree *tree)
{
    Library *const library = typing->library;
    Tree *const place = tree->kids[0];
    if (place->kind == TREE_VARIABLE && !place->variable->type) {
        type_first_value(typing, tree);
        return place->type;
    }
    const Type *type = type_place(typing, place);
    if (tree->op) {
        if (tree->count > 1)
            type_compound(typing, tree, type);
        return type;
    }
    const Type *const value = type_expression(typing, &tree->kids[1], type);
    if (place->count > 0 && type_is_reference(type) && !type_is_assignable(library, value, type)) {
        if (place->kind == TREE_ELEMENT &&
            (type->kind == TYPE_CAPTURE ||
             type_cannot_be(library, type_erase(library, value), type_erase(library, type)))) {
            type = &library->object->raw;
            add_cast(typing, &place->kids[0], type_array_of(library, type));
        } else if (place->kind == TREE_FIELD && type->kind == TYPE_CAPTURE &&
                   type->inner->letter != '-') {
            type = type_erase(library, place->feature->type);
            add_cast(typing, &place->kids[0], &place->feature->owner->raw);
        }
    }
    coerce(typing, &tree->kids[1], type);
    make_conversion_implicit(typing, tree->kids[1], type);
    return type;
}

/* A sum is a concatenation only once it has a String. */
static const Type *type_concatenation(Typing *typing, Tree *tree)
{
    bool has_string = (tree->flags & IS_IMPLICIT) != 0;
    for (uint32_t i = 0; i < tree->count; i++) {
        Tree *const operand = tree->kids[i];
        const Type *const type = type_expression(typing, &tree->kids[i], NULL);
        if (tree_is_boxing(operand))
            make_conversion_implicit(typing, operand, type);
        has_string |= i < 2 && tree->count > 1 &&
                      type_is_class(type_shown(tree->kids[i]), "java/lang/String");
    }
    if (!has_string) {
        static const Slice EMPTY = {(const uint8_t *)"", 0};
        Tree *const empty = LEAF(typing->unit, TREE_STRING);
        empty->text = &EMPTY;
        empty->type = &typing->library->string->raw;
        tree_insert(typing->unit, tree, 0, empty);
    }
    return &typing->library->string->raw;
}

static const Type *type_instanceof(Typing *typing, Tree *tree)
{
    const Type *const type = type_expression(typing, &tree->kids[0], NULL);
    if (tree->count > 1) {
        type_pattern(typing, tree->kids[1], type);
        tree->named = tree->kids[1]->type;
    }
    /* Before Java 21, a pattern had to be able to fail. */
    const bool is_sure = tree_variable(tree_last(tree)) && tree->count > 1 &&
                         type_is_subtype(typing->library, type_erase(typing->library, type),
                                         type_erase(typing->library, tree->named));
    if (is_sure || !is_castable(typing, type, tree->named))
        add_cast(typing, &tree->kids[0], &typing->library->object->raw);
    return type_primitive('Z');
}

static const Type *type_class_literal(Typing *typing, const Tree *tree)
{
    Types arguments = {0};
    ADD(typing->unit, arguments, tree->named);
    return type_with_arguments(typing->library, tree->type, arguments);
}

static const Type *type_new_array(Typing *typing, Tree *tree)
{
    while (tree->kind == TREE_ARRAY && tree->count < tree->number)
        tree_add(typing->unit, tree, tree_default_value(typing->unit, tree->named->inner));
    for (uint32_t i = 0; i < tree->count; i++)
        type_as(typing, &tree->kids[i],
                tree->kind == TREE_ARRAY ? tree->named->inner : type_primitive('I'));
    return tree->named;
}

static const Type *type_node(Typing *typing, Tree **place, const Type *target)
{
    Tree *const tree = *place;
    switch (tree->kind) {
    case TREE_NUMBER:
        return type_number(tree, target);
    case TREE_THIS:
        return class_generics(tree->cls)->own;
    case TREE_VARIABLE:
        if (!tree->variable->type)
            tree->variable->type = type_written(
                typing->library, tree->variable->guess ? tree->variable->guess : &NULL_TYPE);
        return tree->variable->type;
    case TREE_CLASS:
        return type_class_literal(typing, tree);
    case TREE_FIELD:
    case TREE_ELEMENT:
        return type_place(typing, tree);
    case TREE_LENGTH:
        type_array_operand(typing, &tree->kids[0], NULL);
        return tree->type;
    case TREE_CALL:
    case TREE_CONSTRUCT:
    case TREE_NEW:
        return type_call(typing, place, target);
    case TREE_NEW_ARRAY:
    case TREE_ARRAY:
        return type_new_array(typing, tree);
    case TREE_UNARY:
    case TREE_BINARY:
        return type_operation(typing, place, target);
    case TREE_CAST:
        return type_cast(typing, tree, target);
    case TREE_INSTANCEOF:
        return type_instanceof(typing, tree);
    case TREE_CHOICE:
        return type_choice(typing, place, target);
    case TREE_ASSIGN:
    case TREE_STEP:
        return type_assignment(typing, tree);
    case TREE_CONCAT:
        return type_concatenation(typing, tree);
    case TREE_CLOSURE:
        return type_closure(typing, place, target);
    case TREE_DYNAMIC:
        for (uint32_t i = 0; i < tree->count; i++)
            type_expression(typing, &tree->kids[i], NULL);
        return tree->type;
    case TREE_SWITCH:
        return type_switch_expression(typing, tree, target);
    default:
        return tree->type;
    }
}

const Type *type_expression(Typing *typing, Tree **place, const Type *target)
{
    const Type *const type = type_capture(typing->library, type_node(typing, place, target));
    return (*place)->type = type;
}

void type_as(Typing *typing, Tree **place, const Type *target)
{
    type_expression(typing, place, target);
    coerce(typing, place, target);
    make_conversion_implicit(typing, *place, target);
}

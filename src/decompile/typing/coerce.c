/* Conversions: those that have to be written, and those that need not. */
#include "decompile/classes/classes.h"
#include "decompile/typing/typing.h"

const Type *type_shown(const Tree *tree)
{
    return (tree->flags & IS_IMPLICIT) && (tree->kind == TREE_CAST || tree->kind == TREE_CALL)
               ? type_shown(tree->kids[0])
               : tree->type;
}

static bool is_unbounded(Library *library, const Type *type)
{
    if (type->kind == TYPE_CAPTURE)
        type = type->inner;
    if (type->kind == TYPE_WILDCARD && type->letter == '-')
        return type->inner->kind == TYPE_VARIABLE || type->inner == &library->object->raw;
    return type->kind >= TYPE_VARIABLE && type_bound(library, type) == &library->object->raw;
}

/* JLS 4.5: whether no two arguments are provably distinct. */
static bool may_be_same(Library *library, const Type *a, const Type *b)
{
    for (uint32_t i = 0; a && b && i < MIN(a->arguments.count, b->arguments.count); i++) {
        const Type *const first = a->arguments.items[i], *const second = b->arguments.items[i];
        if (!type_equal(first, second) && !is_unbounded(library, first) &&
            !is_unbounded(library, second))
            return false;
    }
    return a && b && (!a->inner || !b->inner || may_be_same(library, a->inner, b->inner));
}

static bool has_generic_supertype(Class *cls)
{
    const Classes ancestors = class_ancestors(cls);
    for (uint32_t i = 0; i < ancestors.count; i++) {
        if (class_generics(ancestors.items[i])->parameters.count > 0)
            return true;
    }
    return false;
}

static bool is_open_class(const Type *type)
{
    return type->kind == TYPE_CLASS &&
           (!class_summary(type->cls) ||
            (!(type->cls->summary->flags & ACC_FINAL) && !type->cls->summary->is_sealed));
}

static bool is_interface(const Type *type)
{
    return type->kind == TYPE_CLASS &&
           (!class_summary(type->cls) || summary_is_interface(type->cls->summary));
}

bool is_castable(Typing *typing, const Type *from, const Type *to)
{
    Library *const library = typing->library;
    if (type_is_subtype(library, from, to) || type_is_subtype(library, to, from))
        return true;
    from = type_bound(library, from);
    to = type_bound(library, to);
    if (from == &library->object->raw || to == &library->object->raw)
        return true;
    if (from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY)
        return type_is_reference(from->inner) && type_is_reference(to->inner) &&
               is_castable(typing, from->inner, to->inner);
    if (from->kind != TYPE_CLASS || to->kind != TYPE_CLASS)
        return false;
    if (class_is_subclass(from->cls, to->cls))
        return may_be_same(library, type_as_super(library, from, to->cls), to);
    if (class_is_subclass(to->cls, from->cls))
        return may_be_same(library, type_as_super(library, to, from->cls), from);
    if (from->cls->lacks_ancestors || to->cls->lacks_ancestors)
        return true;
    return is_open_class(from) && is_open_class(to) && (is_interface(from) || is_interface(to)) &&
           (type_is_raw(from) || type_is_raw(to) || !has_generic_supertype(from->cls) ||
            !has_generic_supertype(to->cls));
}

/* Gives a CAST the type nearest to `target` that javac lets it have. */
static void aim_cast(Typing *typing, Tree *cast, const Type *target)
{
    Library *const library = typing->library;
    const Type *const from = cast->kids[0]->type;
    const Type *const erased = type_erase(library, target);
    if (erased->kind == TYPE_CLASS && class_is_nameless(erased->cls))
        demote(typing->unit, erased->cls->declaration);
    if (target->kind == TYPE_CAPTURE && target->inner->letter == '-')
        target = target->inner->inner;
    const Type *element = target;
    while (element->kind == TYPE_ARRAY)
        element = element->inner;
    const bool is_writable = !type_has_kind(target, 1U << TYPE_CAPTURE | 1U << TYPE_OPEN);
    if (element->kind == TYPE_CLASS && (!is_writable || !is_castable(typing, from, target)))
        target = erased;
    cast->named = type_written(library, target);
    cast->type = type_capture(library, cast->named);
    if (type_is_reference(target) && !is_castable(typing, from, cast->named)) {
        const bool is_near = is_castable(typing, from, erased) && target != erased;
        cast->kids[0] =
            tree_cast(typing->unit, is_near ? erased : &library->object->raw, cast->kids[0]);
    }
}

void add_cast(Typing *typing, Tree **place, const Type *target)
{
    Tree *const tree = *place;
    const bool is_same_check =
        tree->kind == TREE_CAST && type_is_reference(target) &&
        tree->kids[0]->kind != TREE_CLOSURE &&
        type_equal(type_erase(typing->library, tree->named), type_erase(typing->library, target));
    if (is_same_check)
        tree->flags &= ~(uint32_t)IS_IMPLICIT;
    else
        *place = tree_cast(typing->unit, target, tree);
    aim_cast(typing, *place, target);
}

const Type *type_cast(Typing *typing, Tree *tree, const Type *target)
{
    Library *const library = typing->library;
    const Type *const named = tree->named;
    if (!type_is_reference(named)) {
        const bool is_marker = tree->flags & IS_IMPLICIT;
        const Type *const from = type_expression(typing, &tree->kids[0], is_marker ? named : NULL);
        coerce(typing, &tree->kids[0], is_marker ? named : type_primitive(letter_of(from)));
        if (is_marker && tree->kids[0]->type != named &&
            !type_is_subtype(library, tree->kids[0]->type, named))
            tree->flags = 0;
        /* A char would be written as a letter. */
        if (is_marker && type_is_primitive(tree->kids[0]->type, 'C') && named->letter != 'C')
            tree->flags = 0;
        /* Narrowing goes by way of int anyway. */
        if (!is_marker && letter_of(named) == 'I' && named->letter != 'I' &&
            tree->kids[0]->kind == TREE_CAST && type_is_primitive(tree->kids[0]->named, 'I') &&
            !type_is_reference(type_shown(tree->kids[0]->kids[0])))
            tree->kids[0]->flags |= IS_IMPLICIT;
        if (tree_is_unboxing(tree->kids[0]) && (is_marker || type_is_subtype(library, from, named)))
            make_conversion_implicit(typing, tree->kids[0], from);
        return named;
    }
    /* Without its casts, it would be a constant to javac. */
    if (named == &library->string->raw && tree_is_constant(tree->kids[0])) {
        type_expression(typing, &tree->kids[0], NULL);
        tree->kids[0] = tree_cast(typing->unit, &library->object->raw, tree->kids[0]);
        return named;
    }
    const bool is_aimed = target && type_equal(type_erase(library, target), named);
    const Type *const before = type_guess(typing, tree->kids[0]);
    const bool widens =
        before && before->kind != TYPE_NULL && type_is_subtype(library, before, named);
    const Type *const from =
        type_expression(typing, &tree->kids[0], is_aimed || widens ? target : NULL);
    if (from->kind != TYPE_NULL &&
        (widens || is_aimed || type_equal(type_erase(library, from), named)) &&
        type_is_subtype(library, from, named)) {
        tree->flags |= IS_IMPLICIT;
        return from->kind == TYPE_OPEN ? named : from;
    }
    aim_cast(typing, tree, is_aimed ? target : named);
    return tree->type;
}

static Tree *as_boolean(Unit *unit, Tree *tree)
{
    Tree *const bit = tree_binary(unit, OPERATOR_BIT_AND, tree, tree_number(unit, 'I', 1));
    return tree_binary(unit, OPERATOR_NOT_EQUAL, bit, tree_number(unit, 'I', 0));
}

static void coerce_to_primitive(Typing *typing, Tree **place, const Type *target)
{
    Unit *const unit = typing->unit;
    const Type *const from = (*place)->type;
    if (type_is_reference(from)) {
        const Type *const held = type_unboxed(type_bound(typing->library, from));
        if (!held)
            add_cast(typing, place, type_boxed(typing->library, target));
    } else if (target->letter == 'Z') {
        *place = as_boolean(unit, *place);
    } else if (from->letter == 'Z') {
        *place =
            NODE(unit, TREE_CHOICE, *place, tree_number(unit, 'I', 1), tree_number(unit, 'I', 0));
        (*place)->type = type_primitive('I');
        coerce(typing, place, target);
    } else {
        *place = tree_cast(unit, target, *place);
    }
}

void coerce(Typing *typing, Tree **place, const Type *target)
{
    Library *const library = typing->library;
    const Type *from = (*place)->type;
    if (from == target || type_is_primitive(target, 'V') ||
        type_is_assignable(library, from, target))
        return;
    if (!type_is_reference(target)) {
        coerce_to_primitive(typing, place, target);
        return;
    }
    if (!type_is_reference(from)) {
        if (!type_is_assignable(library, type_boxed(library, from), target))
            *place = tree_cast(typing->unit, type_written(library, target),
                               tree_cast(typing->unit, &library->object->raw, *place));
        return;
    }
    /* The code was verified, so a class whose supertypes are missing is taken to fit. */
    const Type *const erased = type_erase(library, from);
    if (target->kind == TYPE_CLASS && erased->kind == TYPE_CLASS &&
        !class_is_subclass(erased->cls, target->cls) && erased->cls->lacks_ancestors &&
        !(class_summary(target->cls) && (target->cls->summary->flags & ACC_FINAL)))
        return;
    add_cast(typing, place, target);
}

void make_conversion_implicit(Typing *typing, Tree *tree, const Type *target)
{
    Library *const library = typing->library;
    const Tree *const operand = tree->count == 1 ? tree->kids[0] : NULL;
    /* Each of a switch's values would be converted by itself. */
    if (!operand || (tree->flags & IS_IMPLICIT) || operand->kind == TREE_SWITCH)
        return;
    const Type *const shown = type_shown(operand);
    bool is_implied = false;
    if (tree->kind == TREE_CAST && !type_is_reference(tree->named))
        is_implied = tree->named == target && type_is_subtype(library, operand->type, target);
    else if (tree_is_unboxing(tree))
        is_implied =
            !type_is_reference(target) && type_unboxed(type_bound(library, shown)) == tree->type;
    else if (tree_is_boxing(tree))
        is_implied = shown == tree->feature->parameters.items[0] && type_is_reference(target);
    tree->flags |= is_implied ? IS_IMPLICIT : 0;
}

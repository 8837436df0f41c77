#include "decompile/typing/typing.h"

static void type_result(Typing *typing, Results *results, Tree **place)
{
    Library *const library = typing->library;
    const bool is_settled = results->target && !type_has_kind(results->target, 1U << TYPE_OPEN);
    const Type *const target = is_settled ? results->target : results->erased;
    typing->inferred = results->is_inferred ? *place : NULL;
    type_expression(typing, place, results->target ? results->target : target);
    if (target && (is_settled || (*place)->type->kind != TYPE_OPEN))
        coerce(typing, place, target);
    const Type *type = (*place)->type;
    results->has_int |= type_is_primitive(type, 'I') && !tree_is_constant(*place);
    if (type_is_reference(type) && type_unboxed(type_bound(library, type))) {
        results->mixes_boxes |= results->box && !type_equal((*results->box)->type, type);
        results->box = place;
    }
    if (letter_of(type) == 'I' && !type_is_primitive(type, 'I'))
        results->narrow = place;
    /* Unless it is assigned, a switch has the type of the values as they are written. */
    if (target && (results == typing->returns || (is_settled && !type_is_reference(target))))
        make_conversion_implicit(typing, *place, target);
    if (type_shown(*place) == target)
        results->has_exact = true;
    else if (type_shown(*place) != (*place)->type)
        results->converted = *place;
    if (!type_is_reference(type) && target && type_is_reference(target))
        type = type_boxed(library, type);
    results->found = !results->found || !type_is_reference(type)
                         ? type
                         : type_common(library, results->found, type);
}

static void type_selector(Typing *typing, Tree *tree)
{
    const Tree *const label = tree->count > 1 ? tree->kids[1]->kids[0] : NULL;
    const bool is_int = letter_of(tree->kids[0]->type) == 'I';
    const Type *type = type_expression(typing, &tree->kids[0], NULL);
    const Type *const wanted = is_int                   ? type_primitive('I')
                               : tree->flags & IS_TYPED ? NULL
                               : tree->named            ? tree->named
                               : label                  ? &typing->library->string->raw
                                                        : NULL;
    if (wanted && type_is_reference(wanted) &&
        !type_equal(type_erase(typing->library, type), wanted))
        add_cast(typing, &tree->kids[0], wanted);
    else if (wanted)
        coerce(typing, &tree->kids[0], wanted);
    if (is_int && tree_is_unboxing(tree->kids[0]))
        make_conversion_implicit(typing, tree->kids[0], wanted);
    type = tree->kids[0]->type;
    const Type *const held = type_is_reference(type) ? type_unboxed(type) : type;
    bool do_all_fit = true;
    for (uint32_t i = 1; i < tree->count; i++) {
        for (uint32_t k = 0; k < tree->kids[i]->count; k++) {
            Tree **const key = &tree->kids[i]->kids[k];
            if ((*key)->kind == TREE_NUMBER)
                do_all_fit &= type_expression(typing, key, held) == held;
            else if ((*key)->kind == TREE_FIELD && (*key)->named->cls != type->cls)
                (*key)->flags |= IS_QUALIFIED;
        }
    }
    if (!do_all_fit && is_int)
        tree->kids[0] = tree_cast(typing->unit, wanted, tree->kids[0]);
}

/* Each pattern has to be able to match, and only the last may be sure to. */
static void type_labels(Typing *typing, Tree *tree)
{
    const Type *const type = tree->kids[0]->type;
    bool do_all_fit = true;
    for (uint32_t i = 1; i < tree->count; i++) {
        Tree *const label = tree->kids[i]->kids[0];
        if (label->kind != TREE_PATTERN)
            continue;
        type_pattern(typing, label->kids[0], type);
        const bool is_sure = label->count == 1 && label->kids[0]->kind == TREE_VARIABLE &&
                             type_is_subtype(typing->library, type, label->named);
        do_all_fit &= is_castable(typing, type, label->named) && (!is_sure || i + 1 == tree->count);
    }
    if (!do_all_fit)
        add_cast(typing, &tree->kids[0], &typing->library->object->raw);
}

static void type_switch(Typing *typing, Tree *tree)
{
    type_selector(typing, tree);
    type_labels(typing, tree);
    for (uint32_t i = 1; i < tree->count; i++) {
        for (uint32_t k = 0; k < tree->kids[i]->count; k++) {
            if (tree->kids[i]->kids[k]->kind >= TREE_BLOCK)
                type_statement(typing, tree->kids[i]->kids[k]);
        }
    }
}

const Type *type_switch_expression(Typing *typing, Tree *tree, const Type *target)
{
    const char letter = letter_of(tree->type);
    Results yields = {letter_of(target) == letter ? target : NULL,
                      letter == 'A' ? NULL : tree->type};
    Results *const outer = typing->yields;
    if (letter == 'A' && !target)
        yields.target = type_guess(typing, tree);
    typing->yields = &yields;
    type_switch(typing, tree);
    typing->yields = outer;
    const Type *const settled = yields.target && !type_has_kind(yields.target, 1U << TYPE_OPEN)
                                    ? yields.target
                                    : yields.erased;
    /* Boxes of different kinds would be unboxed and promoted. */
    if (yields.mixes_boxes && letter == 'A')
        *yields.box =
            tree_cast(typing->unit, type_written(typing->library, settled ? settled : yields.found),
                      *yields.box);
    /* Or else it would have the narrower type, or that of a box. */
    if (letter != 'A' && yields.converted && !yields.has_exact)
        yields.converted->flags &= ~(uint32_t)IS_IMPLICIT;
    if (type_is_primitive(settled, 'I') && yields.narrow && !yields.has_int)
        *yields.narrow = tree_cast(typing->unit, settled, *yields.narrow);
    return settled ? settled : yields.found ? yields.found : &NULL_TYPE;
}

static const Type *iterated_type(Typing *typing, Tree *loop)
{
    Library *const library = typing->library;
    const Type *const source = type_expression(typing, &loop->kids[0], NULL);
    if (!loop->named)
        return type_bound(library, source)->kind == TYPE_ARRAY ? type_bound(library, source)->inner
                                                               : &NULL_TYPE;
    coerce(typing, &loop->kids[0], loop->type);
    const Type *const iterable =
        type_as_super(library, loop->kids[0]->type, library_named(library, "java/lang/Iterable"));
    return iterable && iterable->arguments.count == 1
               ? type_capture(library, iterable)->arguments.items[0]
               : &library->object->raw;
}

static void type_each(Typing *typing, Tree *loop)
{
    Library *const library = typing->library;
    Variable *const variable = loop->kids[1]->variable;
    const Type *const element = iterated_type(typing, loop);
    if (!variable->type)
        variable->type = type_written(
            library,
            !loop->named || type_is_subtype(library, element, loop->named) ? element : loop->named);
    const Type *const needed =
        type_is_reference(variable->type) || !loop->named ? variable->type : loop->named;
    if (loop->named && !type_is_assignable(library, element, needed)) {
        Types arguments = {0};
        ADD(typing->unit, arguments, needed);
        const Type *const iterable = &library_named(library, "java/lang/Iterable")->raw;
        const Type *const exact = type_with_arguments(library, iterable, arguments);
        if (!is_castable(typing, loop->kids[0]->type, exact))
            add_cast(typing, &loop->kids[0], iterable);
        loop->kids[0] = tree_cast(typing->unit, exact, loop->kids[0]);
    } else if (!loop->named &&
               (element->kind == TYPE_NULL || !type_is_assignable(library, element, needed))) {
        add_cast(typing, &loop->kids[0], type_array_of(library, needed));
    }
    type_statement(typing, loop->kids[2]);
}

/* A method that declares a type variable may throw what only erases to it. */
static void type_throw(Typing *typing, Tree *tree)
{
    Library *const library = typing->library;
    const Type *const throwable = &library_named(library, "java/lang/Throwable")->raw;
    const Types declared = typing->scope.method ? typing->scope.method->thrown : (Types){0};
    const Type *const erased = type_guess(typing, tree->kids[0]);
    const Type *target = NULL;
    for (uint32_t i = 0; erased && i < declared.count; i++) {
        if (declared.items[i]->kind == TYPE_VARIABLE &&
            type_equal(type_erase(library, declared.items[i]), erased))
            target = declared.items[i];
    }
    const Variable *const variable = tree_variable(tree->kids[0]);
    type_expression(typing, &tree->kids[0], target);
    coerce(typing, &tree->kids[0],
           target && !(variable && variable->role == ROLE_BOUND && declared.count > 1) ? target
                                                                                       : throwable);
}

/* A cast cannot stand alone. */
static void type_effect(Typing *typing, Tree **place, bool stands_alone)
{
    const Type *const type = type_expression(typing, place, NULL);
    if (!stands_alone || (*place)->kind != TREE_CAST)
        return;
    Variable *const unused = variable_new(typing->unit, ROLE_LOCAL, letter_of(type));
    unused->type = type;
    *place = tree_assign(typing->unit, unused, *place);
}

static void type_kids(Typing *typing, Tree *tree, uint32_t first)
{
    for (uint32_t i = first; i < tree->count; i++) {
        if (tree->kids[i]->kind >= TREE_BLOCK)
            type_statement(typing, tree->kids[i]);
        else
            type_effect(typing, &tree->kids[i], tree->kind == TREE_BLOCK);
    }
}

void type_statement(Typing *typing, Tree *tree)
{
    const Type *const truth = type_primitive('Z');
    switch (tree->kind) {
    case TREE_IF:
    case TREE_GUARD:
        type_as(typing, &tree->kids[0], truth);
        type_kids(typing, tree, 1);
        break;
    case TREE_ASSERT:
        type_as(typing, &tree->kids[0], truth);
        if (tree->count > 1) {
            tree->kids[1] = tree_operand_of_type(typing->unit, tree->kids[1], tree->named);
            type_expression(typing, &tree->kids[1], tree->named);
        }
        break;
    case TREE_LOOP:
        type_statement(typing, tree->kids[0]);
        if (!(tree->flags & IS_TESTED_LAST))
            type_as(typing, &tree->kids[1], truth);
        type_statement(typing, tree->kids[3]);
        type_statement(typing, tree->kids[2]);
        if (tree->flags & IS_TESTED_LAST)
            type_as(typing, &tree->kids[1], truth);
        break;
    case TREE_PATTERN:
        type_kids(typing, tree, 1);
        break;
    case TREE_EACH:
        type_each(typing, tree);
        break;
    case TREE_SWITCH:
        type_switch(typing, tree);
        break;
    case TREE_RETURN:
    case TREE_YIELD:
        if (tree->count > 0)
            type_result(typing, tree->kind == TREE_YIELD ? typing->yields : typing->returns,
                        &tree->kids[0]);
        break;
    case TREE_THROW:
        type_throw(typing, tree);
        break;
    default:
        type_kids(typing, tree, 0);
    }
}

void type_declaration(Unit *unit, Declaration *declaration)
{
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        Definition *const member = declaration->members.items[i];
        const Feature *const feature = member->feature;
        if (!member->body || member->is_hidden)
            continue;
        Results returns = {feature->type};
        Typing typing = {unit,
                         unit->library,
                         declaration,
                         {feature->is_method ? feature : NULL, declaration->cls},
                         &returns};
        typing.body = member->body;
        arena_reset(&unit->scratch);
        type_locals(&typing, member);
        if (feature->is_method)
            type_statement(&typing, member->body);
        else
            type_as(&typing, &member->body, feature->type);
    }
}

/* Calls and creations: inference first, and a cast where that finds no way. A raw type is the last
 * resort, as an unchecked call always compiles. */
#include "decompile/classes/classes.h"
#include "decompile/typing/call.h"

static bool can_spread(const Call *call, const Tree *last, const Type *formal)
{
    return (call->method->flags & ACC_VARARGS) && formal->kind == TYPE_ARRAY &&
           (last->kind == TREE_ARRAY ? last->count == last->number
                                     : tree_fits((Tree *)last, "(new-array 0)"));
}

static void list_arguments(Call *call, const Bindings *bindings)
{
    Typing *const typing = call->typing;
    Library *const library = typing->library;
    Tree *const tree = call->tree;
    for (uint32_t i = call->first; i < tree->count; i++) {
        const Type *const declared =
            call->method->parameters.items[call->invocation.added + i - call->first];
        const Type *const erased = type_erase(library, declared);
        const Type *const formal =
            call->is_raw ? erased : type_substitute(library, declared, bindings);
        Tree *const argument = tree->kids[i];
        if (i + 1 < tree->count || !can_spread(call, argument, formal)) {
            SCRATCH_ADD(typing->unit, call->arguments,
                        ((Argument){&tree->kids[i], formal, erased}));
            continue;
        }
        if (argument->kind == TREE_NEW_ARRAY) {
            tree_inherit(typing->unit, argument, argument->kids[0]);
            argument->kind = TREE_ARRAY;
            argument->number = argument->count = 0;
        }
        call->spread = argument;
        call->array_formal = formal;
        for (uint32_t k = 0; k < argument->count; k++)
            SCRATCH_ADD(typing->unit, call->arguments,
                        ((Argument){&argument->kids[k], formal->inner, argument->named->inner}));
    }
}

/* The type of the object that a constructor is called for, before any diamond. */
static const Type *created_type(Call *call, const Type *target)
{
    Typing *const typing = call->typing;
    Library *const library = typing->library;
    const Tree *const tree = call->tree;
    Class *const cls = call->method->owner;
    const Type *outer =
        tree->flags & HAS_OUTER ? type_expression(typing, &call->tree->kids[0], NULL) : NULL;
    if (tree->kind == TREE_CONSTRUCT || tree->named->cls != cls) {
        const Type *const own =
            class_generics(tree->kind == TREE_NEW ? tree->named->cls : typing->here->cls)->own;
        const Type *const super = type_as_super(library, own, cls);
        return super ? super : &cls->raw;
    }
    const Type *const own = class_generics(cls)->own;
    for (const Declaration *at = typing->here; own->inner && !outer && at; at = at->outer)
        outer = class_is_subclass(at->cls, cls->outer) ? at->cls->own : NULL;
    outer = own->inner && outer ? type_as_super(library, outer, cls->outer) : NULL;
    if (own->inner && (!outer || type_is_raw(outer)))
        return &cls->raw;
    bool has_generic_argument = false;
    for (uint32_t i = 0; i < call->method->parameters.count; i++)
        has_generic_argument |= type_mentions(call->method->parameters.items[i], cls->parameters);
    if (cls->parameters.count > 0 && !outer &&
        (target ? type_is_raw(target) : !has_generic_argument))
        return &cls->raw;
    return type_with_arguments(library, &(Type){TYPE_CLASS, 0, cls, outer}, cls->parameters);
}

static void start_call(Call *call, const Type *target)
{
    Typing *const typing = call->typing;
    Library *const library = typing->library;
    Tree *const tree = call->tree;
    const Feature *const method = call->method;
    Types variables = method->type_parameters;
    const Type *owner = NULL;
    call->result = method->type;
    call->invocation = (Invocation){
        tree->kind == TREE_CALL && tree->named->cls ? tree->named->cls : method->owner, method};
    if (tree->kind != TREE_CALL) {
        call->first = (tree->flags & HAS_OUTER) != 0;
        call->invocation.added =
            tree->flags & IS_RESOLVED
                ? MIN(class_added_arguments(method->owner), method->parameters.count)
                : 0;
        owner = call->result = created_type(call, target);
    } else if (!(tree->flags & IS_STATIC)) {
        const Type *const receiver = type_receiver(typing, tree);
        Class *const cls = type_erase(library, receiver)->cls;
        call->first = 1;
        if (cls && !(tree->flags & IS_SPECIAL) && class_is_subclass(cls, call->invocation.site))
            call->invocation.site = cls;
        owner = type_as_super(library, receiver, method->owner);
        call->is_raw = !owner;
    }
    call->is_raw |= owner && type_is_raw(owner);
    const bool has_diamond = tree->kind == TREE_NEW && tree->named->cls == method->owner && owner &&
                             owner->arguments.count > 0;
    Bindings bindings =
        owner ? bindings_of(library, has_diamond ? owner->inner : type_capture(library, owner))
              : (Bindings){0};
    if (has_diamond) {
        tree->flags |= HAS_DIAMOND;
        variables = (Types){0};
        for (uint32_t i = 0; i < owner->arguments.count + method->type_parameters.count; i++)
            ADD(typing->unit, variables,
                i < owner->arguments.count
                    ? owner->arguments.items[i]
                    : method->type_parameters.items[i - owner->arguments.count]);
    }
    call->inference = inference_start(library, call->is_raw ? (Types){0} : variables, &bindings);
    if (tree->kind == TREE_CALL || has_diamond)
        call->result = call->is_raw ? type_erase(library, call->result)
                                    : type_substitute(library, call->result, &bindings);
    list_arguments(call, &bindings);
}

/* Those whose types depend on what is expected of them come later. */
static uint32_t turn_of(const Tree *tree)
{
    if (tree->kind == TREE_CAST)
        tree = tree->kids[0];
    if (tree->kind == TREE_CLOSURE)
        return 2;
    return tree->kind == TREE_NEW
               ? class_generics(tree->named->cls)->parameters.count > 0
               : tree->kind == TREE_CALL && tree->feature->type_parameters.count > 0;
}

static void type_arguments(Call *call, uint32_t turn, const uint8_t *turns)
{
    Inference *const inference = &call->inference;
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        const Argument *const argument = &call->arguments.items[i];
        if (turns[i] != turn)
            continue;
        const Type *formal = inference_apply(inference, argument->formal, false);
        /* The variable may yet become any supertype of what it has been given. */
        if (turn < 2 && argument->formal->kind == TYPE_VARIABLE && formal != argument->formal &&
            !inference->given[argument->formal - inference->variables.items[0]].exact &&
            !inference->wanted[argument->formal - inference->variables.items[0]].exact)
            formal = &OPEN_TYPE;
        call->typing->inferred =
            type_mentions(argument->formal, inference->variables) ? *argument->place : NULL;
        const Type *const type = type_expression(call->typing, argument->place, formal);
        inference_add(inference, inference->given, argument->formal, type, IS_BELOW);
    }
}

/* Nothing but null fits a captured wildcard. */
static void drop_wildcards(Call *call, const uint8_t *turns)
{
    Library *const library = call->typing->library;
    bool is_stuck = false;
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        const Argument *const argument = &call->arguments.items[i];
        const Type *const formal = argument->formal;
        is_stuck |= turns[i] < 2 && formal->kind == TYPE_CAPTURE && formal->inner->letter != '-' &&
                    !type_is_assignable(library, (*argument->place)->type, formal);
    }
    if (!is_stuck || call->tree->kind != TREE_CALL || call->first == 0 ||
        (call->tree->flags & IS_SPECIAL))
        return;
    add_cast(call->typing, &call->tree->kids[0], &call->invocation.site->raw);
    call->is_raw = true;
    call->inference.variables.count = 0;
    call->result = type_erase(library, call->method->type);
    call->array_formal = call->spread ? call->spread->named : NULL;
    for (uint32_t i = 0; i < call->arguments.count; i++)
        call->arguments.items[i].formal = call->arguments.items[i].erased;
}

static bool has_real_arguments(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->inner;
    for (uint32_t i = 0; type->kind == TYPE_CLASS && i < type->arguments.count; i++) {
        if (type->arguments.items[i] != &ANY_TYPE)
            return true;
    }
    return false;
}

/* Those whose choice breaks a bound, or is a capture that some argument does not have. */
static Types broken_variables(Call *call)
{
    Library *const library = call->typing->library;
    const Types variables = call->inference.variables;
    Types broken = inference_check_bounds(&call->inference);
    for (uint32_t i = 0; i < call->arguments.count && variables.count > 0; i++) {
        const Argument *const argument = &call->arguments.items[i];
        const Type *const formal = inference_apply(&call->inference, argument->formal, false);
        if (!type_has_kind(formal, 1U << TYPE_CAPTURE) ||
            type_is_assignable(library, (*argument->place)->type, formal))
            continue;
        for (uint32_t k = 0; k < variables.count; k++) {
            if (type_mentions(argument->formal, (Types){&variables.items[k], 1}))
                ADD(call->typing->unit, broken, variables.items[k]);
        }
    }
    return broken;
}

static void fit_arguments(Call *call)
{
    Typing *const typing = call->typing;
    Library *const library = typing->library;
    const Types broken = broken_variables(call);
    bool has_raw = false;
    for (uint32_t i = 0; i < call->arguments.count && broken.count > 0; i++)
        has_raw |= type_mentions(call->arguments.items[i].formal, broken) &&
                   type_has_arguments(call->arguments.items[i].formal);
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        const Argument *const argument = &call->arguments.items[i];
        const Type *const formal = inference_apply(&call->inference, argument->formal, false);
        if (type_mentions(argument->formal, broken) &&
            (*argument->place)->type->kind != TYPE_NULL) {
            const bool is_free = has_raw && argument->formal->kind == TYPE_VARIABLE &&
                                 !type_is_raw(argument->erased);
            (is_free ? coerce : add_cast)(typing, argument->place, argument->erased);
            call->is_unchecked = true;
            continue;
        }
        coerce(typing, argument->place, argument->erased);
        coerce(typing, argument->place, formal);
        call->is_unchecked |= has_real_arguments(argument->formal) &&
                              !type_is_subtype(library, (*argument->place)->type, formal);
    }
}

static const Type *special_result(const Call *call)
{
    Library *const library = call->typing->library;
    const Tree *const tree = call->tree;
    if (tree->kind == TREE_NEW && tree->named->cls != call->method->owner)
        return tree->named;
    if (tree->kind != TREE_CALL || tree->count != 1 || (tree->flags & IS_STATIC))
        return NULL;
    const Type *const receiver = tree->kids[0]->type;
    if (tree->named->kind == TYPE_ARRAY && slice_is(call->method->name, "clone"))
        return receiver;
    if (!slice_is(call->method->name, "getClass") ||
        !type_is_class(call->result, "java/lang/Class"))
        return NULL;
    Types arguments = {0};
    Type *const wildcard = NEW(call->typing->unit, Type);
    *wildcard =
        (Type){TYPE_WILDCARD, '+', .inner = type_written(library, type_erase(library, receiver))};
    ADD(call->typing->unit, arguments,
        wildcard->inner == &library->object->raw ? &ANY_TYPE : wildcard);
    return type_with_arguments(library, call->result, arguments);
}

/* Whether javac, with no target to go by, would take a capture for a variable of the result. */
static bool would_take_capture(const Call *call)
{
    const Inference *const inference = &call->inference;
    for (uint32_t i = 0; call->result->kind != TYPE_VARIABLE && i < inference->variables.count;
         i++) {
        const Limits given = inference->given[i];
        const bool has_wild_bound =
            given.lower && given.lower->kind == TYPE_CAPTURE &&
            type_has_kind(type_bound(inference->library, given.lower), 1U << TYPE_WILDCARD);
        if (!given.exact && (given.lower ? has_wild_bound : given.is_loose) &&
            type_mentions(call->result, (Types){&inference->variables.items[i], 1}))
            return true;
    }
    return false;
}

/* Writes the type arguments, so that javac has nothing to infer. False if one cannot be written. */
static bool write_type_arguments(Call *call, bool is_final)
{
    Inference *const inference = &call->inference;
    Types *const chosen = NEW(call->typing->unit, Types);
    for (uint32_t i = 0; i < inference->variables.count; i++) {
        const Type *const choice =
            inference_apply(inference, inference->variables.items[i], is_final);
        const Type *const written = type_written(inference->library, choice);
        if (written != choice &&
            (inference->given[i].exact || inference->given[i].upper || choice->kind == TYPE_OPEN))
            return false;
        ADD(call->typing->unit, *chosen, written);
    }
    if (call->tree->kind == TREE_CONSTRUCT ||
        (call->tree->kind == TREE_NEW &&
         (!(call->tree->flags & HAS_DIAMOND) || call->method->type_parameters.count > 0)))
        return false;
    for (uint32_t i = 0; i < chosen->count; i++)
        inference->given[i].exact = chosen->items[i];
    call->tree->type_arguments = chosen;
    return true;
}

static const Type *inferred_result(Call *call, const Type *target)
{
    Library *const library = call->typing->library;
    if (call->inference.variables.count > 0 &&
        (!target || call->is_nested || type_has_kind(target, 1U << TYPE_OPEN)) &&
        would_take_capture(call))
        write_type_arguments(call, !target);
    const Type *result = inference_apply(&call->inference, call->result, !target);
    if (target && result != call->result && !type_is_assignable(library, result, target)) {
        /* It will be cast, and so gets no target. */
        memset(call->inference.wanted, 0, call->inference.variables.count * sizeof(Limits));
        if (would_take_capture(call))
            write_type_arguments(call, true);
        result = inference_apply(&call->inference, call->result, true);
        if (call->tree->kind == TREE_NEW && !call->result->inner && !call->has_closure) {
            call->tree->flags &= ~(uint32_t)HAS_DIAMOND;
            call->tree->type_arguments = NULL;
            return call->tree->named;
        }
    }
    return result->kind == TYPE_WILDCARD ? type_bound(library, result) : result;
}

const Type *type_call(Typing *typing, Tree **place, const Type *target)
{
    Library *const library = typing->library;
    Tree *const tree = *place;
    Call call = {typing, tree, tree->feature, .is_nested = typing->inferred == tree};
    if (target && !type_is_reference(target))
        target = NULL;
    start_call(&call, target);
    uint8_t *const turns = SCRATCH_NEW(typing->unit, uint8_t, call.arguments.count);
    for (uint32_t i = 0; i < call.arguments.count; i++) {
        turns[i] = (uint8_t)turn_of(*call.arguments.items[i].place);
        call.has_closure |= turns[i] == 2;
    }
    if (target)
        inference_add(&call.inference, call.inference.wanted, call.result, target, IS_ABOVE);
    if (inference_drop_impossible(&call.inference))
        target = NULL;
    type_arguments(&call, 0, turns);
    type_arguments(&call, 1, turns);
    drop_wildcards(&call, turns);
    type_arguments(&call, 2, turns);
    fit_arguments(&call);
    call_choose_spelling(&call);
    const Type *const special = special_result(&call);
    if (special)
        return special;
    if (call.method->gives_any && !type_is_primitive(call.result, 'V') &&
        call.result != &library->object->raw) {
        tree->type = &library->object->raw;
        *place = tree_cast(typing->unit, call.result, tree);
    }
    if (call.is_unchecked && tree->kind != TREE_CONSTRUCT) {
        tree->flags &= ~(uint32_t)(call.result->inner ? 0 : HAS_DIAMOND);
        return type_erase(library, tree->kind == TREE_NEW ? call.result : call.method->type);
    }
    return inferred_result(&call, target);
}

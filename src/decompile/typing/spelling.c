/* How a call's arguments are written. */
#include "decompile/typing/call.h"

/* Whether javac would make an array of the same class for the arguments. */
static bool makes_same_array(const Call *call)
{
    Library *const library = call->typing->library;
    const Inference *const inference = &call->inference;
    const Type *const array = inference_apply(inference, call->array_formal, true);
    const Type *const element = call->array_formal->inner;
    if (!type_equal(type_erase(library, array), call->spread->named))
        return false;
    if (element->kind != TYPE_VARIABLE || !type_mentions(element, inference->variables))
        return true;
    /* For elements of several classes it would find more in common than type_common does. */
    const size_t position = (size_t)(element - inference->variables.items[0]);
    bool is_sure = inference->given[position].exact || call->spread->count == 0 ||
                   (inference->wanted[position].exact && !call->is_nested);
    for (uint32_t i = 0; i < call->arguments.count; i++)
        is_sure |= call->arguments.items[i].formal == element &&
                   type_equal(type_erase(library, (*call->arguments.items[i].place)->type),
                              call->spread->named->inner);
    return is_sure;
}

static void list_written(Call *call, bool is_spread)
{
    Trees *const written = &call->invocation.arguments;
    written->count = 0;
    for (uint32_t i = 0; i < (is_spread ? call->arguments.count : call->tree->count - call->first);
         i++)
        SCRATCH_ADD(call->typing->unit, *written,
                    is_spread ? *call->arguments.items[i].place
                              : call->tree->kids[call->first + i]);
}

/* Tries the shortest spelling first, and takes back what would let another method be picked. */
static bool write_plainly(Call *call, bool converts, bool is_spread)
{
    Typing *const typing = call->typing;
    Trees converted = {0};
    for (uint32_t i = 0; converts && i < call->arguments.count; i++) {
        Tree *const argument = *call->arguments.items[i].place;
        if (argument->flags & IS_IMPLICIT)
            continue;
        make_conversion_implicit(typing, argument, call->arguments.items[i].erased);
        if (argument->flags & IS_IMPLICIT)
            SCRATCH_ADD(typing->unit, converted, argument);
    }
    list_written(call, is_spread);
    if (overload_is_certain(typing, &call->invocation, is_spread))
        return true;
    for (uint32_t i = 0; i < converted.count; i++)
        converted.items[i]->flags &= ~(uint32_t)IS_IMPLICIT;
    return false;
}

static void force_overload(Call *call)
{
    Typing *const typing = call->typing;
    Library *const library = typing->library;
    const bool is_unknown = !call->method->node;
    list_written(call, false);
    for (uint32_t i = 0;
         i < call->arguments.count && i < call->tree->count - call->first - (call->spread != NULL);
         i++) {
        const Argument *const argument = &call->arguments.items[i];
        const Tree *const tree = *argument->place;
        const bool is_exact = tree->kind != TREE_CLOSURE &&
                              (is_unknown || !type_is_up_to_context(tree)) &&
                              type_equal(type_erase(library, type_shown(tree)), argument->erased) &&
                              (is_unknown || !(tree->flags & IS_IMPLICIT));
        if (is_exact ||
            (call->method->is_polymorphic && type_is_class(argument->erased, "java/lang/Void")) ||
            (is_unknown ? tree->kind == TREE_CLOSURE
                        : !overload_differs_at(typing, &call->invocation, i)))
            continue;
        const Type *const formal = tree->kind == TREE_CLOSURE
                                       ? tree->type
                                       : inference_apply(&call->inference, argument->formal, true);
        const bool is_fine = tree->kind == TREE_CLOSURE || tree->type->kind == TYPE_NULL ||
                             type_equal(type_erase(library, formal), argument->erased) ||
                             !type_is_subtype(library, formal, tree->type);
        add_cast(typing, argument->place, is_fine ? formal : argument->erased);
        call->is_unchecked |= !type_is_subtype(library, (*argument->place)->type, formal);
    }
}

void call_choose_spelling(Call *call)
{
    Typing *const typing = call->typing;
    const bool is_known = call->method->node != NULL;
    if (call->spread && makes_same_array(call) &&
        (write_plainly(call, true, true) || write_plainly(call, false, true))) {
        call->spread->flags |= IS_IMPLICIT;
        return;
    }
    if (call->spread) {
        const Type *const formal = inference_apply(&call->inference, call->array_formal, false);
        Tree **const place = &call->tree->kids[call->tree->count - 1];
        call->is_unchecked |= !type_is_subtype(typing->library, call->spread->named, formal) ||
                              type_mentions(call->array_formal, call->inference.variables);
        if (!type_mentions(call->array_formal, call->inference.variables))
            coerce(typing, place, formal);
    }
    if (!is_known || (!write_plainly(call, true, false) && !write_plainly(call, false, false)))
        force_overload(call);
}

/* A component's pattern tests nothing, and takes a null, if its type is that of the component. */
#include "decompile/typing/typing.h"

static const Type *with_wildcards(Typing *typing, const Type *raw)
{
    Types arguments = {0};
    for (uint32_t i = 0; i < class_generics(raw->cls)->parameters.count; i++)
        ADD(typing->unit, arguments, &ANY_TYPE);
    return arguments.count > 0 ? type_with_arguments(typing->library, raw, arguments) : raw;
}

static const Type *component_type(Typing *typing, const Type *record, uint32_t position)
{
    const Summary *const summary = record->cls->summary;
    uint32_t field = 0;
    for (; (summary->members[field].flags & ACC_STATIC) || position-- > 0; field++)
        continue;
    const Bindings bindings = bindings_of(typing->library, type_capture(typing->library, record));
    return type_substitute(typing->library, class_feature(record->cls, field)->type, &bindings);
}

/* Whether each component that the code tests would still be tested. */
static bool keeps_tests(Typing *typing, const Tree *record, const Type *type)
{
    for (uint32_t i = 0; i < record->count; i++) {
        const Type *const tested =
            record->kids[i]->named ? record->kids[i]->named : record->kids[i]->kids[0]->named;
        const Type *const component = component_type(typing, type, i);
        if (tested &&
            (!is_castable(typing, component, tested) ||
             (record->kids[i]->named && type_is_subtype(typing->library, component, tested))))
            return false;
    }
    return true;
}

/* The type of the value, if it is one of that class, as far as its arguments follow from the
 * value's. */
static const Type *narrowed(Typing *typing, const Type *value, Class *cls)
{
    Library *const library = typing->library;
    const Type *const known = type_as_super(library, value, cls);
    if (known && !type_is_raw(known))
        return type_written(library, known);
    Bindings fresh = {0};
    Inference inference = inference_start(library, class_generics(cls)->parameters, &fresh);
    const Type *const own = type_substitute(library, cls->own, &fresh);
    inference_add(&inference, inference.given, own, type_bound(library, value), IS_ABOVE);
    for (uint32_t i = 0; i < inference.variables.count; i++) {
        if (!inference.given[i].exact)
            return with_wildcards(typing, &cls->raw);
    }
    return type_written(library, inference_apply(&inference, own, true));
}

void type_pattern(Typing *typing, Tree *pattern, const Type *value)
{
    if (pattern->kind != TREE_RECORD) {
        pattern->type = pattern->variable->type;
        return;
    }
    const Type *type = narrowed(typing, value, pattern->named->cls);
    if (!keeps_tests(typing, pattern, type))
        type = with_wildcards(typing, &type->cls->raw);
    pattern->named = pattern->type = type;
    for (uint32_t i = 0; i < pattern->count; i++) {
        Tree *const part = pattern->kids[i]->kids[0];
        const Type *const component = component_type(typing, type, i);
        if (part->kind == TREE_VARIABLE && !pattern->kids[i]->named)
            part->variable->type = type_written(typing->library, component);
        type_pattern(typing, part, component);
    }
}

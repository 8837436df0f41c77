/* Constants, and the call sites that Java has a form for. */
#include "classfile/names.h"
#include "classfile/signature.h"
#include "code/idioms/lambda.h"
#include "code/idioms/switch_labels.h"
#include "decompile/lift/lift.h"

enum { ARGUMENT_SITE_TYPE = 2, ARGUMENT_FLAGS, FLAG_SERIALIZABLE = 1, FLAG_MARKERS = 2 };

static Tree *string_of(Unit *unit, Slice text)
{
    Tree *const tree = LEAF(unit, TREE_STRING);
    tree->text = memcpy(NEW(unit, Slice), &text, sizeof text);
    tree->type = &unit->library->string->raw;
    return tree;
}

Tree *tree_of_constant(Unit *unit, const ClassFile *file, uint16_t index)
{
    const Tag tag = pool_tag(file, index);
    if (tag == TAG_INTEGER || tag == TAG_LONG)
        return tree_number(unit, tag == TAG_LONG ? 'J' : 'I', pool_integer(file, index));
    if (tag == TAG_FLOAT || tag == TAG_DOUBLE)
        return tree_number(unit, tag == TAG_FLOAT ? 'F' : 'D', (int64_t)pool_bits(file, index));
    if (tag == TAG_STRING && pool_text(file, index).data)
        return string_of(unit, pool_text(file, index));
    if (tag != TAG_CLASS)
        return NULL;
    Tree *const tree = LEAF(unit, TREE_CLASS);
    tree->named = type_of_name(unit->library, pool_class_name(file, index));
    tree->type = &library_named(unit->library, "java/lang/Class")->raw;
    return tree;
}

static Types types_of(Unit *unit, Slice list)
{
    Types types = {0};
    for (Slice one; signature_next_type(&list, &one);)
        ADD(unit, types, type_of_descriptor(unit->library, one));
    return types;
}

static Tree *concatenation(Lifter *lifter, const CallSite *call, Types types)
{
    Unit *const unit = lifter->unit;
    Tree *const values = LEAF(unit, TREE_CONCAT), *const tree = LEAF(unit, TREE_CONCAT);
    lift_take(lifter, values, types.count);
    for (uint32_t i = 0; i < types.count; i++)
        values->kids[i] = tree_operand_of_type(unit, values->kids[i], types.items[i]);
    if (call->bootstrap.kind == BOOTSTRAP_CONCAT)
        return values;
    Slice recipe = pool_text(unit->file, bootstrap_argument(&call->bootstrap, 0));
    uint32_t used = 0, constants = 0;
    for (RecipePart part; recipe_next(&recipe, &part);) {
        if (part.text.length > 0)
            tree_add(unit, tree, string_of(unit, part.text));
        if (part.then == RECIPE_END)
            break;
        Tree *const next = part.then == RECIPE_CONSTANT
                               ? tree_of_constant(unit, unit->file,
                                                  bootstrap_argument(&call->bootstrap, ++constants))
                           : used < types.count ? values->kids[used++]
                                                : NULL;
        if (!next)
            return NULL;
        tree_add(unit, tree, next);
    }
    return used == types.count ? tree : NULL;
}

static void read_markers(Unit *unit, const Bootstrap *bootstrap, Closure *closure, Class *function)
{
    const int64_t flags = pool_integer(unit->file, bootstrap_argument(bootstrap, ARGUMENT_FLAGS));
    const int64_t count =
        flags & FLAG_MARKERS
            ? pool_integer(unit->file, bootstrap_argument(bootstrap, ARGUMENT_FLAGS + 1))
            : 0;
    Class *const serializable = library_named(unit->library, "java/io/Serializable");
    bool is_serializable = class_is_subclass(function, serializable) || function->lacks_ancestors;
    for (uint32_t i = 0; i < count && i < bootstrap->arguments.count; i++) {
        const Slice name =
            pool_class_name(unit->file, bootstrap_argument(bootstrap, ARGUMENT_FLAGS + 2 + i));
        Class *const marker = library_class(unit->library, name);
        is_serializable |= class_is_subclass(marker, serializable);
        if (name.data && !class_is_subclass(function, marker))
            ADD(unit, closure->markers, &marker->raw);
    }
    if ((flags & FLAG_SERIALIZABLE) && !is_serializable)
        ADD(unit, closure->markers, &serializable->raw);
}

static Tree *closure_of(Lifter *lifter, const Lambda *lambda, uint32_t captured)
{
    Unit *const unit = lifter->unit;
    const Bootstrap *const bootstrap = &lambda->call.bootstrap;
    const ReferenceKind kind = lambda->target.kind;
    Signature site;
    if (kind < REF_INVOKE_VIRTUAL || !slice_has_prefix(lambda->call.type.result, "L") ||
        !signature_split(pool_text(unit->file, bootstrap_argument(bootstrap, ARGUMENT_SITE_TYPE)),
                         SYNTAX_METHOD_DESCRIPTOR, &site))
        return NULL;
    Closure *const closure = NEW(unit, Closure);
    *closure =
        (Closure){library_resolve(unit->library, &lambda->target),
                  type_of_name(unit->library, lambda->target.owner), (uint8_t)kind,
                  types_of(unit, site.types), type_of_descriptor(unit->library, site.result)};
    const bool has_receiver = closure_has_receiver(closure);
    if (captured + closure->parameters.count != closure->target->parameters.count + has_receiver ||
        (type_is_primitive(closure->target->type, 'V') && kind != REF_NEW_INVOKE_SPECIAL &&
         !type_is_primitive(closure->result, 'V')))
        return NULL;
    read_markers(unit, bootstrap, closure, library_class(unit->library, lambda->implemented.owner));
    if (captured > 1 || !has_receiver || (closure->target->flags & ACC_SYNTHETIC))
        lift_pin(lifter, captured);
    Tree *const tree = LEAF(unit, TREE_CLOSURE);
    tree->closure = closure;
    lift_take(lifter, tree, captured);
    return tree;
}

static Tree *label_of(Unit *unit, const CallSite *call, uint32_t position)
{
    EnumLabel label;
    if (!enum_label_read(unit->file, call, position, &label))
        return tree_of_constant(unit, unit->file, bootstrap_argument(&call->bootstrap, position));
    g_autofree char *text =
        g_strdelimit(g_strdup_printf("L%.*s;", SLICE_ARGS(label.type)), ".", '/');
    const Slice descriptor = slice_of(arena_keep(&unit->arena, text));
    const Reference constant = {.tag = TAG_FIELDREF,
                                .owner = name_in_descriptor(descriptor),
                                .name = label.name,
                                .descriptor = descriptor};
    if (!constant.owner.data)
        return NULL;
    Tree *const tree = LEAF(unit, TREE_FIELD);
    tree->flags = IS_STATIC;
    tree->feature = library_resolve(unit->library, &constant);
    tree->type = tree->named = type_of_name(unit->library, constant.owner);
    return tree;
}

/* For a record's primitive component, javac asks which of several patterns of its own type fits. */
static bool matches_whatever(const Unit *unit, const CallSite *call, const Type *selector)
{
    for (uint32_t i = 0; i < call->bootstrap.arguments.count; i++) {
        CallSite label;
        if (!call_site_read(unit->file, bootstrap_argument(&call->bootstrap, i), &label) ||
            !slice_is(label.bootstrap.method.name, "primitiveClass") ||
            !slice_equal(label.site.name, (Slice){&selector->letter, 1}))
            return false;
    }
    return true;
}

static Tree *matching(Lifter *lifter, const CallSite *call, Types types)
{
    if (types.count == 2 && !type_is_reference(types.items[0]) &&
        slice_is(call->type.result, "I") && type_is_primitive(types.items[1], 'I') &&
        matches_whatever(lifter->unit, call, types.items[0])) {
        lift_settle(lifter);
        Tree *const first_to_try = lift_pop(lifter);
        lift_pop(lifter);
        return first_to_try;
    }
    if (types.count != 2 || !type_is_reference(types.items[0]) ||
        !type_is_primitive(types.items[1], 'I') || !slice_is(call->type.result, "I") ||
        call->bootstrap.arguments.count > DEEPEST_EXPRESSION)
        return NULL;
    Tree *const tree = LEAF(lifter->unit, TREE_MATCH);
    lift_pin(lifter, 2);
    lift_take(lifter, tree, 2);
    for (uint32_t i = 0; i < call->bootstrap.arguments.count; i++) {
        Tree *const label = label_of(lifter->unit, call, i);
        if (!label || (label->kind == TREE_NUMBER && letter_of(label->type) != 'I'))
            return NULL;
        tree_add(lifter->unit, tree, label);
    }
    return tree;
}

void lift_call_site(Lifter *lifter, uint16_t index)
{
    Unit *const unit = lifter->unit;
    Lambda lambda;
    const CallSite *const call = &lambda.call;
    const bool is_lambda = lambda_read(unit->file, index, &lambda);
    const BootstrapKind kind = call->bootstrap.kind;
    const Types types = types_of(unit, call->type.types);
    const uint32_t depth = lifter->stack.count;
    Tree *tree = NULL;
    if (is_lambda)
        tree = closure_of(lifter, &lambda, types.count);
    else if (kind == BOOTSTRAP_TYPE_SWITCH || kind == BOOTSTRAP_ENUM_SWITCH)
        tree = matching(lifter, call, types);
    else if ((kind == BOOTSTRAP_RECIPE || kind == BOOTSTRAP_CONCAT) &&
             type_is_subtype(unit->library, &unit->library->string->raw,
                             type_of_descriptor(unit->library, call->type.result)))
        tree = concatenation(lifter, call, types);
    if (!tree && lifter->stack.count + types.count == depth && types.count > 0)
        give_up(unit, "one of its invokedynamic instructions has arguments that do not fit");
    if (!tree) {
        tree = LEAF(unit, TREE_DYNAMIC);
        tree->number = index;
        lift_take(lifter, tree, types.count);
    }
    tree->type = type_of_descriptor(unit->library, call->type.result);
    (type_is_primitive(tree->type, 'V') ? lift_emit : lift_push)(lifter, tree);
}

void lift_constant(Lifter *lifter, uint16_t index)
{
    Unit *const unit = lifter->unit;
    Tree *tree = tree_of_constant(unit, unit->file, index);
    const Tag tag = pool_tag(unit->file, index);
    Reference dynamic;
    if (!tree) {
        tree = LEAF(unit, TREE_DYNAMIC);
        tree->number = index;
        tree->type = tag == TAG_DYNAMIC && pool_reference(unit->file, index, &dynamic)
                         ? type_of_descriptor(unit->library, dynamic.descriptor)
                         : &library_named(unit->library, tag == TAG_METHOD_TYPE
                                                             ? "java/lang/invoke/MethodType"
                                                             : "java/lang/invoke/MethodHandle")
                                ->raw;
    }
    lift_push(lifter, tree);
}

/* Fields, calls and new objects. */
#include "decompile/lift/lift.h"

/* Whether making its first instance could run code of the program. */
static bool may_have_initializer(const Unit *unit, Class *cls)
{
    if (class_is_subclass(unit->method->feature->owner, cls) ||
        (class_summary(cls) && cls->summary->in_jdk) || slice_has_prefix(cls->name, "java/"))
        return false;
    const Classes ancestors = class_ancestors(cls);
    for (uint32_t i = 0; i < ancestors.count; i++) {
        const Summary *const type = class_summary(ancestors.items[i]);
        if (type ? !type->in_jdk &&
                       summary_member(type, true, slice_of("<clinit>"), (Slice){NULL, 0})
                 : !slice_has_prefix(ancestors.items[i]->name, "java/"))
            return true;
    }
    return false;
}

void lift_new(Lifter *lifter, const Instruction *at)
{
    Unit *const unit = lifter->unit;
    Tree *const object = LEAF(unit, TREE_ALLOCATION);
    object->type = object->named =
        type_of_name(unit->library, pool_class_name(unit->file, (uint32_t)at->operand));
    if (may_have_initializer(unit, object->named->cls)) {
        Variable *const moment = variable_new(unit, ROLE_TEMPORARY, 'A');
        lift_settle(lifter);
        tree_add(unit, lifter->vertex->code, tree_assign(unit, moment, tree_copy(unit, object)));
        object->variable = moment;
    }
    lift_push(lifter, object);
    /* Its copy needs no temporary, as it is no value yet. */
    const Instruction *const next = at + 1;
    if (lifter->index + 1 < lifter->end && next->opcode == OP_DUP) {
        lifter->index++;
        lift_push(lifter, object);
        tree_inherit(unit, object, &(Tree){.origin = object->origin + 1});
    }
}

/* Every copy of the unfinished object, on the stack or in a local, becomes the finished one. */
static void finish_object(Lifter *lifter, Tree *made, const Tree *object)
{
    Unit *const unit = lifter->unit;
    Trees *const stack = &lifter->stack;
    Parking *const parking = &lifter->parking;
    uint32_t copies = 0;
    count_steps(unit, stack->count + parking->count);
    for (uint32_t i = 0; i < stack->count; i++)
        copies += stack->items[i] == object;
    for (uint32_t i = 0; i < parking->count; i++)
        copies += 2 * (parking->items[i].allocation == object);
    if (copies == 1 && stack->items[stack->count - 1] == object) {
        lift_pop(lifter);
        lift_push(lifter, made);
        return;
    }
    Variable *const temporary = variable_new(unit, ROLE_TEMPORARY, 'A');
    lift_emit(lifter, tree_assign(unit, temporary, made));
    for (uint32_t i = 0; i < stack->count; i++)
        stack->items[i] = stack->items[i] == object ? tree_read(unit, temporary) : stack->items[i];
    for (uint32_t i = parking->count; i-- > 0;) {
        if (parking->items[i].allocation != object)
            continue;
        lift_emit(lifter, tree_assign(unit, parking->items[i].local, tree_read(unit, temporary)));
        parking->items[i] = parking->items[--parking->count];
    }
}

static void construct(Lifter *lifter, Tree *call)
{
    Unit *const unit = lifter->unit;
    lift_take(lifter, call, call->feature->parameters.count);
    const Tree *const object = lift_pop(lifter);
    if (object->kind != TREE_ALLOCATION) {
        call->kind = TREE_CONSTRUCT;
        lift_emit(lifter, call);
        tree_inherit(unit, call, object);
        return;
    }
    call->kind = TREE_NEW;
    call->type = call->named;
    call->origin = lift_origin(lifter, lifter->index);
    tree_inherit(unit, call, object);
    if (object->variable) {
        call->flags = HAS_ALLOCATION;
        tree_insert(unit, call, 0, tree_read(unit, object->variable));
    }
    finish_object(lifter, call, object);
}

void lift_member(Lifter *lifter, const Instruction *at)
{
    Unit *const unit = lifter->unit;
    const Opcode opcode = at->opcode;
    Reference reference;
    pool_reference(unit->file, (uint32_t)at->operand, &reference);
    Feature *const feature = library_resolve(unit->library, &reference);
    Tree *const tree = LEAF(unit, feature->is_method ? TREE_CALL : TREE_FIELD);
    tree->feature = feature;
    tree->named = type_of_name(unit->library, reference.owner);
    tree->type = type_erase(unit->library, feature->type);
    if (slice_has_prefix(reference.name, "<") && feature->is_method) {
        construct(lifter, tree);
        return;
    }
    const bool is_static =
        opcode == OP_GETSTATIC || opcode == OP_PUTSTATIC || opcode == OP_INVOKESTATIC;
    Tree *const value = opcode == OP_PUTSTATIC || opcode == OP_PUTFIELD ? lift_pop(lifter) : NULL;
    tree->flags = is_static ? IS_STATIC : 0;
    if (opcode == OP_INVOKESPECIAL && !(feature->flags & ACC_PRIVATE))
        tree->flags = IS_SPECIAL;
    lift_take(lifter, tree, feature->parameters.count + !is_static);
    if (value) {
        Tree *const assignment = NODE(unit, TREE_ASSIGN, tree, value);
        assignment->type = tree->type;
        lift_emit(lifter, assignment);
    } else if (type_is_primitive(tree->type, 'V')) {
        lift_emit(lifter, tree);
    } else {
        lift_push(lifter, tree);
    }
}

/* What each instruction does, as a tree. */
#include "decompile/lift/lift.h"

static const Instruction *following(const Lifter *lifter)
{
    return lifter->index + 1 < lifter->end ? &lifter->graph->instructions[lifter->index + 1] : NULL;
}

static Tree *taking(Lifter *lifter, TreeKind kind, uint32_t count, const Type *type)
{
    Tree *const tree = LEAF(lifter->unit, kind);
    lift_take(lifter, tree, count);
    tree->type = type;
    return tree;
}

static Tree *constant_of(Lifter *lifter, const Instruction *at)
{
    Unit *const unit = lifter->unit;
    if (at->opcode == OP_ACONST_NULL)
        return tree_default_value(unit, &NULL_TYPE);
    const char letter = *OPCODES[at->opcode].pushes;
    const float single = (float)at->operand;
    const double real = at->operand;
    uint32_t narrow = 0;
    int64_t bits = at->operand;
    memcpy(&narrow, &single, sizeof narrow);
    if (letter == 'D')
        memcpy(&bits, &real, sizeof bits);
    return tree_number(unit, letter, letter == 'F' ? narrow : bits);
}

static Parked *parked_in(const Lifter *lifter, const Variable *local)
{
    for (uint32_t i = 0; i < lifter->parking.count; i++) {
        if (lifter->parking.items[i].local == local)
            return &lifter->parking.items[i];
    }
    return NULL;
}

static Tree *local_at(Lifter *lifter)
{
    Variable *const local = lifter->variables[lifter->index];
    const Parked *const parked = parked_in(lifter, local);
    if (parked)
        return parked->allocation;
    return local ? tree_read(lifter->unit, local)
                 : tree_this(lifter->unit, lifter->unit->method->feature->owner);
}

static void store(Lifter *lifter)
{
    Variable *const local = lifter->variables[lifter->index];
    Tree *const value = lift_pop(lifter);
    Parked *const parked = parked_in(lifter, local);
    if (parked)
        *parked = lifter->parking.items[--lifter->parking.count];
    if (value->kind == TREE_ALLOCATION)
        SCRATCH_ADD(lifter->unit, lifter->parking, ((Parked){local, value}));
    else if (local)
        lift_emit(lifter, tree_assign(lifter->unit, local, value));
}

static void increment(Lifter *lifter, const Instruction *at)
{
    Unit *const unit = lifter->unit;
    Tree *const tree = ABS(at->extra) == 1 ? NODE(unit, TREE_STEP, local_at(lifter))
                                           : NODE(unit, TREE_ASSIGN, local_at(lifter),
                                                  tree_number(unit, 'I', ABS(at->extra)));
    tree->op = at->extra < 0 ? OPERATOR_SUBTRACT : OPERATOR_ADD;
    tree->type = type_primitive('I');
    const Instruction *const next = following(lifter);
    const uint16_t *const lines =
        unit->method->lines + (lift_origin(lifter, lifter->index) - unit->method->first_origin);
    if (next && OPCODES[next->opcode].local == LOCAL_LOAD && next->operand == at->operand &&
        lines[0] == lines[1]) {
        lift_push(lifter, tree);
        tree->kids[0]->origin = tree->origin + 1;
        lifter->index++;
    } else {
        lift_emit(lifter, tree);
    }
}

static void element(Lifter *lifter, const Instruction *at)
{
    const char letter = "IJFDAICS"[at->opcode - (at->opcode < OP_IASTORE ? OP_IALOAD : OP_IASTORE)];
    Tree *const value = at->opcode >= OP_IASTORE ? lift_pop(lifter) : NULL;
    Tree *const place =
        taking(lifter, TREE_ELEMENT, 2, letter == 'A' ? NULL : type_primitive(letter));
    if (!value) {
        lift_push(lifter, place);
        return;
    }
    Tree *const assignment = NODE(lifter->unit, TREE_ASSIGN, place, value);
    assignment->type = place->type;
    lift_emit(lifter, assignment);
}

static void arithmetic(Lifter *lifter, Opcode opcode)
{
    const bool negates = opcode >= OP_INEG && opcode <= OP_DNEG;
    Tree *const tree = taking(lifter, negates ? TREE_UNARY : TREE_BINARY, negates ? 1 : 2,
                              type_primitive(*OPCODES[opcode].pushes));
    tree->op = (uint8_t)(negates            ? OPERATOR_NEGATE
                         : opcode < OP_INEG ? OPERATOR_ADD + (opcode - OP_IADD) / 4
                                            : OPERATOR_SHIFT_LEFT + (opcode - OP_ISHL) / 2);
    lift_push(lifter, tree);
}

static Tree *compare_reals(Unit *unit, Operator op, Tree *left, Tree *right)
{
    Tree *const test = tree_binary(unit, op, left, right);
    test->flags = IS_REAL;
    return test;
}

static Tree *choice(Unit *unit, Tree *test, int64_t number, Tree *otherwise)
{
    Tree *const tree = NODE(unit, TREE_CHOICE, test, tree_number(unit, 'I', number), otherwise);
    tree->type = type_primitive('I');
    return tree;
}

static void compare(Lifter *lifter, Opcode opcode)
{
    Unit *const unit = lifter->unit;
    const Instruction *const next = following(lifter);
    const int64_t for_nan = opcode == OP_LCMP                          ? 0
                            : opcode == OP_FCMPL || opcode == OP_DCMPL ? -1
                                                                       : 1;
    Tree *tree = NULL;
    if (next && next->opcode >= OP_IFEQ && next->opcode <= OP_IFLE) {
        tree = taking(lifter, TREE_COMPARE, 2, type_primitive('I'));
        tree->number = for_nan;
        tree->height = 0;
    } else if (opcode == OP_LCMP) {
        tree = tree_invoke(unit, "java/lang/Long", "compare", "(JJ)I");
        lift_take(lifter, tree, 2);
    } else {
        lift_pin(lifter, 2);
        Tree *const right = lift_pop(lifter), *const left = lift_pop(lifter);
        Tree *const same =
            compare_reals(unit, OPERATOR_EQUAL, tree_copy(unit, left), tree_copy(unit, right));
        tree = choice(
            unit, compare_reals(unit, for_nan < 0 ? OPERATOR_GREATER : OPERATOR_LESS, left, right),
            -for_nan, choice(unit, same, 0, tree_number(unit, 'I', for_nan)));
    }
    lift_push(lifter, tree);
}

/* `compared` against 0. What is true of a NaN is written as the opposite of what is false. */
static Tree *test_comparison(Unit *unit, Operator op, Tree *compared)
{
    Tree *const test = tree_binary(unit, op, compared->kids[0], compared->kids[1]);
    test->origin = compared->origin;
    if (compared->number == 0 || op <= OPERATOR_NOT_EQUAL)
        return test;
    const bool holds_for_nan =
        (compared->number < 0) == (op == OPERATOR_LESS || op == OPERATOR_AT_MOST);
    if (holds_for_nan)
        tree_negate(unit, test);
    test->flags = IS_REAL;
    return holds_for_nan ? tree_negate(unit, test) : test;
}

static void branch(Lifter *lifter, Opcode opcode)
{
    Unit *const unit = lifter->unit;
    const bool tests_null = opcode >= OP_IFNULL;
    const Operator op = OPERATOR_EQUAL + (tests_null ? opcode - OP_IFNULL : (opcode - OP_IFEQ) % 6);
    Tree *const right = tests_null          ? tree_default_value(unit, &NULL_TYPE)
                        : opcode <= OP_IFLE ? tree_number(unit, 'I', 0)
                                            : lift_pop(lifter);
    Tree *const left = lift_pop(lifter);
    if (left->kind == TREE_ALLOCATION || right->kind == TREE_ALLOCATION)
        give_up(unit, "Java cannot use an object before its constructor has run");
    Tree *const test = left->kind == TREE_COMPARE ? test_comparison(unit, op, left)
                                                  : tree_binary(unit, op, left, right);
    Tree *const statement = NODE(unit, TREE_IF, test);
    lift_emit(lifter, statement);
    tree_inherit(unit, test, statement);
    statement->origin = 0;
}

static void choose(Lifter *lifter, const Instruction *at)
{
    Tree *const statement = taking(lifter, TREE_SWITCH, 1, NULL);
    for (uint32_t i = 0; i < (uint32_t)at->extra; i++)
        tree_add(lifter->unit, statement,
                 tree_number(lifter->unit, 'I', instruction_case(at, i).key));
    lift_emit(lifter, statement);
}

/* javac casts a lambda of several interfaces to each of them. */
static bool is_own_interface(const Tree *value, const Type *type)
{
    bool is_own = value->kind == TREE_CLOSURE && value->closure->markers.count > 0 &&
                  type_equal(value->type, type);
    for (uint32_t i = 0; value->kind == TREE_CLOSURE && i < value->closure->markers.count; i++)
        is_own |= value->closure->markers.items[i] == type;
    return is_own;
}

static void with_type(Lifter *lifter, const Instruction *at)
{
    Library *const library = lifter->unit->library;
    const Opcode opcode = at->opcode;
    const Type *type =
        opcode == OP_NEWARRAY
            ? type_primitive("ZCFDBSIJ"[at->operand - 4])
            : type_of_name(library, pool_class_name(lifter->unit->file, (uint32_t)at->operand));
    if (opcode == OP_NEWARRAY || opcode == OP_ANEWARRAY)
        type = type_array_of(library, type);
    Tree *const top = lifter->stack.items[lifter->stack.count - 1];
    if (opcode == OP_CHECKCAST && is_own_interface(top, type)) {
        tree_inherit(lifter->unit, top, &(Tree){.origin = lift_origin(lifter, lifter->index)});
        return;
    }
    const TreeKind kind = opcode == OP_CHECKCAST    ? TREE_CAST
                          : opcode == OP_INSTANCEOF ? TREE_INSTANCEOF
                                                    : TREE_NEW_ARRAY;
    Tree *const tree = taking(lifter, kind, opcode == OP_MULTIANEWARRAY ? (uint32_t)at->extra : 1,
                              kind == TREE_INSTANCEOF ? type_primitive('Z') : type);
    tree->named = type;
    lift_push(lifter, tree);
}

static void lift_other(Lifter *lifter, const Instruction *at)
{
    switch (at->opcode) {
    case OP_NOP:
    case OP_GOTO:
    case OP_GOTO_W:
        break;
    case OP_NEW:
        lift_new(lifter, at);
        break;
    case OP_INVOKEDYNAMIC:
        lift_call_site(lifter, (uint16_t)at->operand);
        break;
    case OP_ARRAYLENGTH:
        lift_push(lifter, taking(lifter, TREE_LENGTH, 1, type_primitive('I')));
        break;
    case OP_ATHROW:
        lift_emit(lifter, taking(lifter, TREE_THROW, 1, NULL));
        break;
    case OP_MONITORENTER:
    case OP_MONITOREXIT:
        lift_emit(lifter,
                  taking(lifter, at->opcode == OP_MONITORENTER ? TREE_LOCK : TREE_UNLOCK, 1, NULL));
        break;
    default:
        with_type(lifter, at);
    }
}

void lift_instruction(Lifter *lifter)
{
    const Instruction *const at = &lifter->graph->instructions[lifter->index];
    const Opcode opcode = at->opcode;
    const OpcodeInfo *const info = &OPCODES[opcode];
    if (info->local == LOCAL_LOAD)
        lift_push(lifter, local_at(lifter));
    else if (opcode >= OP_GETSTATIC && opcode <= OP_INVOKEINTERFACE)
        lift_member(lifter, at);
    else if (info->local == LOCAL_STORE)
        store(lifter);
    else if (opcode >= OP_LDC && opcode <= OP_LDC2_W)
        lift_constant(lifter, (uint16_t)at->operand);
    else if (opcode >= OP_ACONST_NULL && opcode < OP_LDC)
        lift_push(lifter, constant_of(lifter, at));
    else if (opcode >= OP_IALOAD && opcode <= OP_SASTORE)
        element(lifter, at);
    else if (opcode >= OP_POP && opcode <= OP_SWAP)
        lift_shuffle(lifter, opcode);
    else if (opcode >= OP_IADD && opcode <= OP_LXOR)
        arithmetic(lifter, opcode);
    else if (opcode == OP_IINC)
        increment(lifter, at);
    else if (opcode >= OP_I2L && opcode <= OP_I2S)
        lift_push(lifter, tree_cast(lifter->unit,
                                    type_primitive(opcode < OP_I2B ? *info->pushes
                                                                   : "BCS"[opcode - OP_I2B]),
                                    lift_pop(lifter)));
    else if (opcode >= OP_LCMP && opcode <= OP_DCMPG)
        compare(lifter, opcode);
    else if (info->flow == FLOW_BRANCH)
        branch(lifter, opcode);
    else if (info->flow == FLOW_SWITCH)
        choose(lifter, at);
    else if (info->flow == FLOW_RETURN)
        lift_emit(lifter, taking(lifter, TREE_RETURN, opcode != OP_RETURN, NULL));
    else
        lift_other(lifter, at);
}

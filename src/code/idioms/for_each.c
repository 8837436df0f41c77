#include "code/idioms/for_each.h"

#include "classfile/debug.h"
#include "code/idioms/instruction.h"

/* Positions; the last is not in it. */
typedef struct {
    uint32_t first, end;
} Span;

/* In the patterns, I is the iterator or the index, A the array and N its length. */
typedef struct {
    const Sequence *code;
    Bindings bindings;
    bool is_over_array;
    Span parts[EACH_STEP]; /* a step is known by itself */
} Loop;

static bool take(Loop *loop, EachPart part, uint32_t at, const char *pattern)
{
    loop->parts[part] = (Span){at, at};
    return sequence_match(loop->code, &loop->parts[part].end, pattern, &loop->bindings);
}

/* javac tests at the top. ecj jumps to a test at the bottom, unless the loop never repeats. */
static bool take_test(Loop *loop, uint32_t *body)
{
    *body = loop->parts[EACH_START].end;
    if (sequence_match(loop->code, body, "goto:T", &loop->bindings)) {
        loop->parts[EACH_START].end++;
        return take(loop, EACH_TEST, sequence_position(loop->code, bound(&loop->bindings, 'T')),
                    loop->is_over_array ? "iload:I iload:N if_icmplt" : "aload:I .hasNext ifne");
    }
    const bool is_taken =
        take(loop, EACH_TEST, *body,
             loop->is_over_array ? "iload:I iload:N if_icmpge" : "aload:I .hasNext ifeq");
    *body = loop->parts[EACH_TEST].end;
    return is_taken;
}

static bool converts(const Sequence *code, uint32_t position)
{
    const Opcode opcode = code->items[position].opcode;
    Reference call;
    return opcode == OP_CHECKCAST || (opcode >= OP_I2L && opcode <= OP_I2S) ||
           (sequence_member(code, position, &call) && (call_boxes(&call) || call_unboxes(&call)));
}

static bool take_fetch(Loop *loop, uint32_t body)
{
    const Sequence *const code = loop->code;
    uint32_t *const end = &loop->parts[EACH_FETCH].end;
    if (!take(loop, EACH_FETCH, body, loop->is_over_array ? "aload:A iload:I" : "aload:I .next") ||
        *end == code->count)
        return false;
    const Opcode loads = code->items[*end].opcode;
    if (loop->is_over_array && (loads < OP_IALOAD || loads > OP_SALOAD))
        return false;
    for (*end += loop->is_over_array; *end < code->count && converts(code, *end);)
        ++*end;
    const Opcode keeps = *end < code->count ? code->items[(*end)++].opcode : OP_NOP;
    return OPCODES[keeps].local == LOCAL_STORE || keeps == OP_POP || keeps == OP_POP2;
}

static bool read_loop(Loop *loop, uint32_t at)
{
    const Opcode first = opcode_family(loop->code->items[at].opcode);
    loop->is_over_array = first == OP_ASTORE || first == OP_DUP;
    const char *start = ".iterator astore:I";
    if (loop->is_over_array)
        start = first == OP_DUP ? "dup astore:A arraylength istore:N iconst_0 istore:I"
                                : "astore:A aload:A arraylength istore:N iconst_0 istore:I";
    uint32_t body = 0;
    return take(loop, EACH_START, at, start) && take_test(loop, &body) && take_fetch(loop, body);
}

/* A cheap test, as it is made of every instruction. */
static bool may_start(const Sequence *code, uint32_t at)
{
    if (at + 2 >= code->count)
        return false;
    const Instruction *const run = code->items + at;
    return run[2].opcode == OP_ARRAYLENGTH ||
           (run[0].opcode >= OP_INVOKEVIRTUAL && run[0].opcode <= OP_INVOKEINTERFACE &&
            OPCODES[run[1].opcode].local == LOCAL_STORE);
}

static EachPart part_at(const Loop *loop, uint32_t position)
{
    EachPart part = EACH_START;
    while (part < EACH_STEP &&
           (position < loop->parts[part].first || position >= loop->parts[part].end))
        part++;
    return part;
}

static bool is_step(const Loop *loop, const Instruction *instruction)
{
    if (loop->is_over_array)
        return instruction->opcode == OP_IINC && instruction->extra == 1 &&
               instruction->operand == bound(&loop->bindings, 'I');
    const Span test = loop->parts[EACH_TEST];
    return instruction->opcode == OP_GOTO &&
           instruction->operand == (int32_t)loop->code->items[test.first].pc &&
           loop->code->items[test.end - 1].operand ==
               (int32_t)(instruction->pc + instruction->length);
}

/* Whether only the loop's own code uses its locals, for as long as they are its own; and whether
 * that is as far as `position`. */
static bool keeps_locals_hidden(const Loop *loop, uint32_t position)
{
    const Bindings *const locals = &loop->bindings;
    uint32_t steps = 0, at = loop->parts[EACH_FETCH].end;
    for (; at < loop->code->count; at++) {
        const Instruction *const instruction = &loop->code->items[at];
        const int32_t slot = instruction->operand;
        const LocalUse use = OPCODES[instruction->opcode].local;
        if (use == LOCAL_NONE || part_at(loop, at) != EACH_STEP ||
            (slot != bound(locals, 'I') &&
             !(loop->is_over_array && (slot == bound(locals, 'A') || slot == bound(locals, 'N')))))
            continue;
        if (use == LOCAL_STORE)
            break;
        if (!is_step(loop, instruction) || ++steps > 1)
            return false;
    }
    return position < at;
}

/* Up to version 7, javac gave the names i$, arr$ and len$. */
static bool is_named(const Loop *loop)
{
    const Sequence *const code = loop->code;
    g_autoptr(DebugInfo) debug = debug_info_new(code->cls, &code->code);
    const LocalName *const local = debug_info_local(debug, (uint32_t)bound(&loop->bindings, 'I'),
                                                    code->items[loop->parts[EACH_FETCH].first].pc);
    return local && !slice_has_suffix(local->name, "$");
}

/* Only a step, or ecj's test, lies far from its loop's start. */
static bool may_be_at_bottom(const Sequence *code, uint32_t position)
{
    enum { TEST_LENGTH = 3 };
    for (uint32_t at = position; at < MIN(position + TEST_LENGTH, code->count); at++) {
        const Instruction *const jump = &code->items[at];
        if (instruction_target_count(jump) == 1 && jump->operand < (int32_t)jump->pc)
            return true;
    }
    return code->items[position].opcode == OP_IINC;
}

bool for_each_at(const Sequence *code, uint32_t position, ForEach *found)
{
    enum { LONGEST_TOP = 20 };
    const uint32_t lowest =
        may_be_at_bottom(code, position) ? 0 : position - MIN(position, LONGEST_TOP);
    for (uint32_t at = position; at > lowest; at--) {
        if (!may_start(code, at))
            continue;
        Loop loop = {code};
        if (!read_loop(&loop, at))
            continue;
        const EachPart part = part_at(&loop, position);
        if (part == EACH_STEP && !is_step(&loop, &code->items[position]))
            continue;
        const Instruction *const keeps = &code->items[loop.parts[EACH_FETCH].end - 1];
        *found = (ForEach){part,
                           loop.is_over_array,
                           bound(&loop.bindings, 'I'),
                           bound(&loop.bindings, 'A'),
                           bound(&loop.bindings, 'N'),
                           &code->items[at - 1],
                           OPCODES[keeps->opcode].local == LOCAL_STORE ? keeps : NULL};
        return keeps_locals_hidden(&loop, position) && !is_named(&loop);
    }
    return false;
}

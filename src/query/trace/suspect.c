#include "query/trace/suspect.h"

#include "base/cut.h"
#include "classfile/mutf8.h"
#include "classfile/pool.h"
#include "code/idioms/lambda.h"
#include "program/ancestry.h"

char *traced_class_name(Slice traced)
{
    GString *const name = g_string_new(NULL);
    mutf8_encode(name, traced);
    return g_strdelimit(g_string_free(name, FALSE), ".", '/');
}

Suspicion suspicion_of(Loader *loader, const Clues *clues)
{
    const TracedFrame *const callee = clues->callee;
    return (Suspicion){clues, loader, callee ? traced_class_name(callee->class_name) : NULL,
                       callee ? traced_class_name(callee->method) : NULL,
                       clues->thrown.data ? traced_class_name(clues->thrown) : NULL};
}

void suspicion_clear(Suspicion *suspicion)
{
    g_free(suspicion->callee_class);
    g_free(suspicion->callee_method);
    g_free(suspicion->thrown);
}

static bool is_subtype(Loader *loader, Slice name, Slice supertype)
{
    const Summary *const summary = loader_find(loader, name);
    return summary && ancestry_is_subtype(loader, summary, supertype);
}

static bool is_call(Opcode opcode)
{
    return opcode >= OP_INVOKEVIRTUAL && opcode <= OP_INVOKEDYNAMIC;
}

static Match match_callee(const Suspicion *suspicion, Opcode opcode, const Reference *used)
{
    const Slice callee = slice_of(suspicion->callee_class);
    if (g_str_equal(suspicion->callee_method, "<clinit>")) {
        if (opcode != OP_NEW && opcode != OP_GETSTATIC && opcode != OP_PUTSTATIC &&
            opcode != OP_INVOKESTATIC)
            return MATCH_NONE;
        if (slice_equal(used->owner, callee))
            return MATCH_EXACT;
        return is_subtype(suspicion->loader, used->owner, callee) ? MATCH_RELATED : MATCH_NONE;
    }
    if (!is_call(opcode))
        return MATCH_NONE;
    if (opcode == OP_INVOKEDYNAMIC || !slice_is(used->name, suspicion->callee_method))
        return opcode == OP_INVOKEINTERFACE ? MATCH_HIDDEN_CALL : MATCH_ANY_CALL;
    if (slice_equal(used->owner, callee))
        return MATCH_EXACT;
    return is_subtype(suspicion->loader, callee, used->owner) ||
                   is_subtype(suspicion->loader, used->owner, callee)
               ? MATCH_RELATED
               : MATCH_NAME;
}

/* Whether the JVM itself throws that there (JVMS 6.5). The words are those of its message. */
static bool throws(const Suspicion *suspicion, Opcode opcode)
{
    static const struct {
        const char *thrown, *words;
        Opcode first, last;
    } RULES[] = {
        {"java/lang/ArithmeticException", "", OP_IDIV, OP_LDIV},
        {"java/lang/ArithmeticException", "", OP_IREM, OP_LREM},
        {"java/lang/ArrayIndexOutOfBoundsException", "", OP_IALOAD, OP_SALOAD},
        {"java/lang/ArrayIndexOutOfBoundsException", "", OP_IASTORE, OP_SASTORE},
        {"java/lang/ArrayStoreException", "", OP_AASTORE, OP_AASTORE},
        {"java/lang/ClassCastException", "", OP_CHECKCAST, OP_CHECKCAST},
        {"java/lang/NegativeArraySizeException", "", OP_NEWARRAY, OP_ANEWARRAY},
        {"java/lang/NegativeArraySizeException", "", OP_MULTIANEWARRAY, OP_MULTIANEWARRAY},
        {"java/lang/OutOfMemoryError", "", OP_NEW, OP_ANEWARRAY},
        {"java/lang/NullPointerException", "Cannot invoke", OP_INVOKEVIRTUAL, OP_INVOKESPECIAL},
        {"java/lang/NullPointerException", "Cannot invoke", OP_INVOKEINTERFACE, OP_INVOKEINTERFACE},
        {"java/lang/NullPointerException", "Cannot read field", OP_GETFIELD, OP_GETFIELD},
        {"java/lang/NullPointerException", "Cannot assign field", OP_PUTFIELD, OP_PUTFIELD},
        {"java/lang/NullPointerException", "Cannot read the array", OP_ARRAYLENGTH, OP_ARRAYLENGTH},
        {"java/lang/NullPointerException", "Cannot load from", OP_IALOAD, OP_SALOAD},
        {"java/lang/NullPointerException", "Cannot store to", OP_IASTORE, OP_SASTORE},
        {"java/lang/NullPointerException", "Cannot throw", OP_ATHROW, OP_ATHROW},
        {"java/lang/NullPointerException", "Cannot enter", OP_MONITORENTER, OP_MONITORENTER},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
        if (opcode >= RULES[i].first && opcode <= RULES[i].last &&
            g_str_equal(suspicion->thrown, RULES[i].thrown) &&
            slice_has_prefix(suspicion->clues->message, RULES[i].words))
            return true;
    }
    return false;
}

/* A throwable takes its frames while it is constructed. */
static Match match_thrown(const Suspicion *suspicion, Opcode opcode, const Reference *used)
{
    if (slice_is(used->name, "<init>") && slice_is(used->owner, suspicion->thrown))
        return MATCH_RELATED;
    if (!throws(suspicion, opcode))
        return MATCH_NONE;
    const Slice message = suspicion->clues->message;
    const Slice member = text_before(text_before(text_after(message, "\""), "\""), "(");
    const Slice cast =
        text_before(without_leading(text_after(message, " cast to class "), " "), " ");
    g_autofree char *named = traced_class_name(cast.data ? cast : slice_tail(member, '.'));
    return *named && slice_is(cast.data ? used->owner : used->name, named) ? MATCH_EXACT
                                                                           : MATCH_NAME;
}

/* 'because "a.next" is null', or 'because the return value of "a.B.next()" is null'. */
static bool gives_the_null(Slice message, const ClassFile *cls, const Instruction *instruction)
{
    const Slice null = text_before(text_after(text_after(message, " because "), "\""), "\"");
    Reference used;
    return null.data && pool_reference(cls, instruction_pool_index(instruction), &used) &&
           slice_equal(used.name, slice_tail(text_before(null, "("), '.'));
}

Match suspicion_match(const Suspicion *suspicion, const ClassFile *cls,
                      const Instruction *instruction, const Instruction *previous)
{
    if ((int32_t)instruction->pc == suspicion->clues->failed_pc)
        return MATCH_KNOWN;
    const uint16_t index = instruction_pool_index(instruction);
    Reference used = {0};
    if (!pool_reference(cls, index, &used))
        used = (Reference){.owner = pool_class_name(cls, index)};
    if (suspicion->callee_class)
        return match_callee(suspicion, instruction->opcode, &used);
    const Match match =
        suspicion->thrown ? match_thrown(suspicion, instruction->opcode, &used) : MATCH_NONE;
    if (match == MATCH_NONE || !previous->bytes ||
        !gives_the_null(suspicion->clues->message, cls, previous))
        return match;
    return match == MATCH_EXACT ? MATCH_OPERAND : MATCH_EXACT;
}

bool suspicion_makes_callee(const Suspicion *suspicion, const ClassFile *cls,
                            const Instruction *instruction)
{
    Lambda lambda;
    return suspicion->callee_method && instruction->opcode == OP_INVOKEDYNAMIC &&
           lambda_read(cls, instruction_pool_index(instruction), &lambda) &&
           slice_is(lambda.target.name, suspicion->callee_method);
}

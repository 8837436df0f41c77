/* What each instruction is held to wherever it stands, reachable or not (JVMS 4.9.1). */
#include "code/verify/verifier.h"

static bool check_entry(Verifier *verifier, uint32_t tags)
{
    const Instruction *const at = verifier->at;
    if (G_LIKELY(pool_is(verifier->cls, (uint32_t)at->operand, tags)))
        return true;
    g_autofree char *mismatch = pool_describe_mismatch(verifier->cls, (uint16_t)at->operand, tags);
    const bool is_too_old =
        (at->opcode == OP_INVOKESTATIC || at->opcode == OP_INVOKESPECIAL) &&
        pool_tag(verifier->cls, (uint32_t)at->operand) == TAG_INTERFACE_METHODREF;
    return reject(verifier, at->pc,
                  is_too_old ? "a call of an interface's static or default method needs version 52"
                             : NULL,
                  "%s for %s", mismatch, OPCODES[at->opcode].mnemonic);
}

static bool check_constant(Verifier *verifier)
{
    const ClassFile *const cls = verifier->cls;
    const Instruction *const at = verifier->at;
    const uint32_t index = (uint32_t)at->operand;
    const Tag tag = pool_tag(cls, index);
    if (tag == TAG_CLASS && cls->major < JAVA_5)
        return reject(verifier, at->pc, "raise the class's version",
                      "expected no ldc of a class before version 49");
    if (!check_entry(verifier, TAGS_LOADABLE))
        return false;
    const bool takes_two =
        tag == TAG_DYNAMIC
            ? is_wide(type_of_field(
                  verifier, read_u2(pool_payload(cls, read_u2(pool_payload(cls, index) + 2)) + 2)))
            : (TAG_BIT(tag) & TAGS_TWO_SLOTS) != 0;
    return takes_two == (at->opcode == OP_LDC2_W) ||
           reject(verifier, at->pc, "ldc2_w is for a long or double, and only for those",
                  "expected a constant of %s, found one of %s",
                  takes_two ? "one slot" : "two slots", takes_two ? "two" : "one");
}

static bool check_class(Verifier *verifier)
{
    const Instruction *const at = verifier->at;
    if (!check_entry(verifier, TAG_BIT(TAG_CLASS)))
        return false;
    const uint32_t dimensions = dimensions_of(type_of_class(verifier, (uint32_t)at->operand));
    if (at->opcode == OP_NEW && dimensions > 0)
        return reject(verifier, at->pc, "anewarray and newarray make arrays",
                      "expected a class, found an array type");
    if (at->opcode == OP_ANEWARRAY && dimensions == MOST_DIMENSIONS)
        return reject(verifier, at->pc, NULL, "expected at most 255 dimensions, found 256");
    return at->opcode != OP_MULTIANEWARRAY ||
           (at->extra > 0 && (uint32_t)at->extra <= dimensions) ||
           reject(verifier, at->pc, NULL, "expected 1 to %u dimensions, found %d", dimensions,
                  at->extra);
}

static bool is_direct_supertype(Verifier *verifier, Type type)
{
    const ClassFile *const cls = verifier->cls;
    const uint8_t *const table = cls->data + cls->pool_end + 6;
    for (uint32_t i = 0; i < read_u2(table); i++) {
        if (type_of_class(verifier, read_u2(table + 2 + 2 * (size_t)i)) == type)
            return true;
    }
    return false;
}

/* invokespecial, of anything but a constructor. */
static bool check_special(Verifier *verifier, uint32_t index)
{
    const ClassFile *const cls = verifier->cls;
    const Type owner = type_of_class(verifier, read_u2(pool_payload(cls, index)));
    if (owner == verifier->self ||
        (cls->super_class && owner == type_of_class(verifier, cls->super_class)) ||
        (!verifier->infers && is_direct_supertype(verifier, owner)))
        return true;
    /* Before Java 25, only the entry's tag gave an interface away. */
    const bool is_super = verifier->infers ? type_may_extend(verifier, verifier->self, owner)
                                           : type_fits(verifier, verifier->self, owner) &&
                                                 pool_tag(cls, index) != TAG_INTERFACE_METHODREF &&
                                                 (verifier->release < 25 ||
                                                  !type_load(verifier, owner)->is_interface);
    return is_super ||
           reject(verifier, verifier->at->pc,
                  "other methods are called by invokevirtual or invokeinterface",
                  "expected a method of this class, a superclass or a direct interface for "
                  "invokespecial, found one of %s",
                  type_words(verifier, owner));
}

static bool check_call(Verifier *verifier)
{
    const ClassFile *const cls = verifier->cls;
    const Instruction *const at = verifier->at;
    const Opcode opcode = at->opcode;
    const uint32_t tags = opcode_operand_tags(opcode);
    if (!check_entry(verifier,
                     tags == TAGS_METHOD && cls->major < JAVA_8 ? TAG_BIT(TAG_METHODREF) : tags))
        return false;
    const uint8_t *const pair =
        pool_payload(cls, read_u2(pool_payload(cls, (uint32_t)at->operand) + 2));
    const Slice name = checked_text(cls, read_u2(pair));
    if (slice_has_prefix(name, "<"))
        return (opcode == OP_INVOKESPECIAL && slice_is(name, "<init>")) ||
               reject(verifier, at->pc, NULL,
                      "expected invokespecial for a constructor, and no call of <clinit>");
    if (opcode == OP_INVOKESPECIAL)
        return check_special(verifier, (uint32_t)at->operand);
    if (opcode < OP_INVOKEINTERFACE)
        return true;
    const uint32_t slots = prototype_of(verifier, read_u2(pair + 2))->slots + 1;
    if (opcode == OP_INVOKEINTERFACE && slots != (uint32_t)at->extra)
        return reject(verifier, at->pc, "the receiver counts too, and a long or double twice",
                      "expected a count of %u argument slots, found %d", slots, at->extra);
    return (at->bytes[4] == 0 && (opcode == OP_INVOKEINTERFACE || at->bytes[3] == 0)) ||
           reject(verifier, at->pc, NULL, "expected the unused operand bytes to be zero");
}

static bool check_switch(Verifier *verifier)
{
    const Instruction *const at = verifier->at;
    for (uint32_t i = 1; (at->pc + i) % 4 != 0 && verifier->cls->major < JAVA_7; i++) {
        if (at->bytes[i] != 0)
            return reject(verifier, at->pc, NULL, "expected zeros as padding before Java 7");
    }
    for (uint32_t i = 1; at->opcode == OP_LOOKUPSWITCH && i < (uint32_t)at->extra; i++) {
        const int32_t before = instruction_case(at, i - 1).key;
        const int32_t key = instruction_case(at, i).key;
        if (key <= before)
            return reject(verifier, at->pc, "sort the cases",
                          "expected rising keys, found %d after %d", key, before);
    }
    return true;
}

static bool check_jumps(Verifier *verifier)
{
    const Instruction *const at = verifier->at;
    if (OPCODES[at->opcode].flow == FLOW_JSR && !verifier->infers)
        return reject(verifier, at->pc, "copy the subroutine to each place that calls it",
                      "expected no jsr in a class of Java 7 or later");
    for (uint32_t i = instruction_target_count(at); i-- > 0;) {
        const int32_t pc = instruction_target(at, i);
        if (!starts_instruction(verifier, pc))
            return reject(
                verifier, at->pc,
                "an offset counts from the jump's own opcode, and changes when code is inserted",
                "expected a jump to an instruction, found pc %d", pc);
        verifier->marks[pc] |= STARTS_BLOCK;
    }
    return OPCODES[at->opcode].flow != FLOW_SWITCH || check_switch(verifier);
}

bool check_operands(Verifier *verifier)
{
    const Instruction *const at = verifier->at;
    const OpcodeInfo *const info = &OPCODES[at->opcode];
    if (info->local != LOCAL_NONE) {
        const uint32_t last = (uint32_t)(at->operand + opcode_local_slots(at->opcode) - 1);
        return last < verifier->code.max_locals ||
               reject(verifier, at->pc, "raise max_locals",
                      "expected a local below max_locals %u, found %u", verifier->code.max_locals,
                      last);
    }
    switch (info->layout) {
    case F_INSTRUCTION_LDC:
    case F_INSTRUCTION_LDC_W:
    case F_INSTRUCTION_LDC2:
        return check_constant(verifier);
    case F_INSTRUCTION_FIELD:
        return check_entry(verifier, TAG_BIT(TAG_FIELDREF));
    case F_INSTRUCTION_VIRTUAL:
    case F_INSTRUCTION_METHOD:
    case F_INSTRUCTION_INTERFACE:
    case F_INSTRUCTION_DYNAMIC:
        return check_call(verifier);
    case F_INSTRUCTION_CLASS:
    case F_INSTRUCTION_MULTIARRAY:
        return check_class(verifier);
    case F_INSTRUCTION_NEWARRAY:
        return (at->operand >= FIRST_ARRAY_TYPE && at->operand <= LAST_ARRAY_TYPE) ||
               reject(verifier, at->pc, NULL, "expected an array type from 4 to 11, found %d",
                      at->operand);
    default:
        return info->flow == FLOW_NEXT || check_jumps(verifier);
    }
}

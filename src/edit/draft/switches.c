#include "edit/draft/switches.h"

#include "classfile/mutf8.h"
#include "code/idioms/string_switch.h"
#include "edit/draft/literal.h"

typedef struct {
    uint32_t entry;
    Slice old;
    int32_t old_key, new_key;
} Relabel;

static int compare_keys(const void *a, const void *b)
{
    const int32_t first = ((const SwitchCase *)a)->key;
    const int32_t second = ((const SwitchCase *)b)->key;
    return (first > second) - (first < second);
}

static bool is_changed(const ClassFile *cls, const Relabel *relabel, uint16_t string)
{
    if (relabel->entry == 0)
        return slice_equal(pool_text(cls, string), relabel->old);
    return relabel->entry == string || relabel->entry == read_u2(pool_payload(cls, string));
}

static void rekey(Draft *draft, const Relabel *relabel, const Node *node)
{
    const ClassFile *const cls = draft->cls;
    Instruction instruction;
    if (!instruction_of_node(cls, node, &instruction))
        return;
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(SwitchCase));
    bool found = false;
    bool clashes = false;
    for (uint32_t i = 0; i < (uint32_t)instruction.extra; i++) {
        SwitchCase one = instruction_case(&instruction, i);
        if (one.target == instruction.operand && instruction.opcode == OP_TABLESWITCH)
            continue;
        StringCase strings = string_case_open(cls, node_bytes(cls, node->parent), &instruction, i);
        while (one.key == relabel->old_key && string_case_next(&strings).data) {
            found |= is_changed(cls, relabel, strings.index);
            clashes |= !is_changed(cls, relabel, strings.index);
        }
        clashes |= one.key == relabel->new_key;
        one.key = one.key == relabel->old_key ? relabel->new_key : one.key;
        g_array_append_val(cases, one);
    }
    if (!found)
        return;
    if (clashes)
        refuse(&draft->error,
               "it is a case of the switch at 0x%04X, and would share or shares its hash "
               "with another case",
               node->offset);
    g_array_sort(cases, compare_keys);
    draft_set_cases(draft, node, cases);
}

bool literal_is_switch_label(const ClassFile *cls, const Node *ldc)
{
    NODE_FOR_EACH (node, cls, ldc->parent) {
        Instruction instruction;
        const bool is_switch = instruction_of_node(cls, node, &instruction) &&
                               OPCODES[instruction.opcode].flow == FLOW_SWITCH;
        for (int32_t i = 0; is_switch && i < instruction.extra; i++) {
            StringCase strings =
                string_case_open(cls, node_bytes(cls, node->parent), &instruction, (uint32_t)i);
            while (string_case_next(&strings).data) {
                if (strings.ldc_pc == ldc->value)
                    return true;
            }
        }
    }
    return false;
}

void switches_relabel(Draft *draft, uint32_t entry, Slice old, Slice new)
{
    const ClassFile *const cls = draft->cls;
    const Relabel relabel = {entry, old, mutf8_hash_code(old), mutf8_hash_code(new)};
    if (relabel.old_key == relabel.new_key || !pool_find_utf8(cls, slice_of("hashCode")))
        return;
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL)) {
        if (node->field == F_INSTRUCTION_LOOKUPSWITCH || node->field == F_INSTRUCTION_TABLESWITCH)
            rekey(draft, &relabel, node);
    }
}

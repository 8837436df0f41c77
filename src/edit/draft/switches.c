#include "edit/draft/switches.h"

#include "classfile/mutf8.h"
#include "code/idioms/string_switch.h"
#include "edit/draft/literal.h"

typedef struct {
    const ClassFile *cls;
    uint32_t entry;
    Slice old, new;
} Relabel;

static int compare_keys(const void *a, const void *b)
{
    const int32_t first = ((const SwitchCase *)a)->key;
    const int32_t second = ((const SwitchCase *)b)->key;
    return (first > second) - (first < second);
}

void switches_rekey(Draft *draft, const Node *node, LabelMap map, const void *data)
{
    const ClassFile *const cls = draft->cls;
    Instruction instruction;
    if (!instruction_of_node(cls, node, &instruction) ||
        OPCODES[instruction.opcode].flow != FLOW_SWITCH)
        return;
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(SwitchCase));
    g_autoptr(GString) text = g_string_new(NULL);
    bool changed = false;
    bool clashes = false;
    for (uint32_t i = 0; i < (uint32_t)instruction.extra; i++) {
        SwitchCase one = instruction_case(&instruction, i);
        const int32_t old_key = one.key;
        StringCase strings = string_case_open(cls, node_bytes(cls, node->parent), &instruction, i);
        Slice label;
        for (bool is_first = true; (label = string_case_next(&strings)).data; is_first = false) {
            const int32_t key = map(data, strings.index, label, g_string_truncate(text, 0))
                                    ? mutf8_hash_code(slice_of_string(text))
                                    : old_key;
            clashes |= !is_first && key != one.key;
            one.key = key;
        }
        changed |= one.key != old_key;
        if (one.target != instruction.operand)
            g_array_append_val(cases, one);
    }
    g_array_sort(cases, compare_keys);
    for (guint i = 1; changed && i < cases->len; i++)
        clashes |= compare_keys(&g_array_index(cases, SwitchCase, i - 1),
                                &g_array_index(cases, SwitchCase, i)) == 0;
    if (clashes)
        refuse(&draft->error,
               "a case of the switch at 0x%04X would share or shares its hash with another case",
               node->offset);
    else if (changed)
        draft_set_cases(draft, node, cases);
}

static bool map_label(const void *data, uint16_t index, Slice label, GString *out)
{
    const Relabel *const relabel = data;
    put_slice(out, relabel->new);
    if (relabel->entry == 0)
        return slice_equal(label, relabel->old);
    return relabel->entry == index || relabel->entry == read_u2(pool_payload(relabel->cls, index));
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
    if (!pool_find_utf8(cls, slice_of("hashCode")))
        return;
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL))
        switches_rekey(draft, node, map_label, &(Relabel){cls, entry, old, new});
}

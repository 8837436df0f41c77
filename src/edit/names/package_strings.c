/* The strings of a class, when a package is renamed. */
#include "classfile/mutf8.h"
#include "code/idioms/bootstrap.h"
#include "code/idioms/string_switch.h"
#include "edit/names/class_rename.h"

/* Protocol buffers and compilers keep binary data in strings, with lengths that must hold. */
static bool is_text(Slice string)
{
    for (uint32_t i = 0; i < string.length; i++) {
        if (string.data[i] > RECIPE_CONSTANT && string.data[i] < ' ' &&
            !g_ascii_isspace(string.data[i]))
            return false;
    }
    return !slice_contains(string, slice_of("\xC0\x80"));
}

/* Sets `out` to the new string; false if it stays. */
static bool map_string(const Pass *pass, const Work *work, Slice string, GString *out)
{
    const ClassRename *const plan = pass->plan;
    return string.data && slice_contains(string, plan->clue) && is_text(string) &&
           package_words_map(plan, string, g_string_truncate(out, 0)) &&
           !pass_replaces_later(pass, work, string);
}

static int compare_keys(const void *a, const void *b)
{
    const int32_t first = ((const SwitchCase *)a)->key;
    const int32_t second = ((const SwitchCase *)b)->key;
    return (first > second) - (first < second);
}

/* A switch on strings first switches on their hashes. */
static void rekey(const Pass *pass, Work *work, const Node *node, GString *text)
{
    Instruction instruction;
    if (!instruction_of_node(work->cls, node, &instruction))
        return;
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(SwitchCase));
    bool changed = false;
    bool clashes = false;
    for (uint32_t i = 0; i < (uint32_t)instruction.extra; i++) {
        SwitchCase one = instruction_case(&instruction, i);
        const int32_t old_key = one.key;
        StringCase strings =
            string_case_open(work->cls, node_bytes(work->cls, node->parent), &instruction, i);
        Slice label;
        for (bool is_first = true; (label = string_case_next(&strings)).data; is_first = false) {
            const int32_t key = map_string(pass, work, label, text)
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
        clashes |=
            g_array_index(cases, SwitchCase, i - 1).key == g_array_index(cases, SwitchCase, i).key;
    if (clashes)
        refuse(&work->draft->error, "cases of the switch at 0x%04X would share or share a hash",
               node->offset);
    else if (changed)
        draft_set_cases(work->draft, node, cases);
}

void package_strings_carry(const Pass *pass, Work *work, const Node *node, GString *text)
{
    const ClassFile *const cls = work->cls;
    const bool is_entry = node->parent && node->parent->field == F_POOL_STRING;
    if ((is_entry || node->field == F_STRING_CONSTANT) &&
        map_string(pass, work, pool_utf8(cls, node_pool_index(node)), text)) {
        draft_retext(work->draft, node, slice_of_string(text));
        work->matched = true;
    }
    /* The pool comes first, so by now it is known whether any string has changed. */
    if (node->field != F_CODE_ARRAY || !work->matched)
        return;
    NODE_FOR_EACH (child, cls, node) {
        if (child->field == F_INSTRUCTION_LOOKUPSWITCH || child->field == F_INSTRUCTION_TABLESWITCH)
            rekey(pass, work, child, text);
    }
}

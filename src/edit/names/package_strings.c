/* The strings of a class, when a package is renamed. */
#include "classfile/mutf8.h"
#include "code/idioms/bootstrap.h"
#include "edit/draft/switches.h"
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

typedef struct {
    const Pass *pass;
    const Work *work;
} Carrier;

static bool map_label(const void *data, uint16_t index G_GNUC_UNUSED, Slice label, GString *out)
{
    return map_string(((const Carrier *)data)->pass, ((const Carrier *)data)->work, label, out);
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
    NODE_FOR_EACH (child, cls, node)
        switches_rekey(work->draft, child, map_label, &(Carrier){pass, work});
}

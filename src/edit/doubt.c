#include "classfile/mutf8.h"
#include "edit/pass.h"

static bool refuse_doubt(GError **error, const char *doubt)
{
    return refuse(error, "%s; --ignore-lookups renames all the same", doubt);
}

void work_doubt(const Pass *pass, Work *work, const char *format, ...)
{
    FORMAT_ARGUMENTS(doubt, format);
    if (!pass->rewrite->ignore_lookups)
        refuse_doubt(&work->draft->error, doubt);
    else if (!work->note)
        work->note = g_steal_pointer(&doubt);
}

bool pass_doubt(Pass *pass, GError **error, const char *format, ...)
{
    FORMAT_ARGUMENTS(doubt, format);
    if (!pass->rewrite->ignore_lookups)
        return refuse_doubt(error, doubt);
    rewrite_note(pass->rewrite, "%s", doubt);
    return true;
}

bool pass_replaces_later(const Pass *pass, const Work *work, Slice string)
{
    const Rewrite *const rewrite = pass->rewrite;
    g_autoptr(GString) old = g_string_new(NULL);
    for (const Edit *edit = pass->edit + 1; edit < rewrite->edits + rewrite->count; edit++) {
        if (edit->kind != EDIT_REPLACE_STRING)
            continue;
        mutf8_encode(g_string_truncate(old, 0), slice_of(edit->values[0]));
        if (slice_equal(slice_of_string(old), string))
            return rewrite_selects(rewrite, class_name(work->cls));
    }
    return false;
}

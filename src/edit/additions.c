/* Classes that an edit adds beside the one that it changes. */
#include "classfile/mutf8.h"
#include "edit/pass.h"
#include "input/entry.h"

bool pass_check_archive(const Pass *pass, GError **error)
{
    return !pass->rewrite->input->entry ||
           refuse(error, "the copy is a single class file; edit a jar that holds the class");
}

static char *path_beside(const Work *work, Slice name)
{
    EntryPath own;
    entry_path(work->entry, &own);
    g_autoptr(GString) class = g_string_new(NULL);
    mutf8_decode(class, class_name(work->cls));
    /* Whatever folders lead up to the class's own path. */
    const uint32_t folders =
        slice_has_suffix(own.name, class->str) ? own.name.length - (uint32_t) class->len : 0;
    const char *const start = work->entry->name;
    GString *const path = g_string_new_len(start, (const char *)own.name.data + folders - start);
    mutf8_decode(path, name);
    return g_string_free(g_string_append(path, ".class"), FALSE);
}

bool work_can_add_class(const Work *work, Slice name)
{
    g_autofree char *path = path_beside(work, name);
    for (guint i = 0; work->additions && i < work->additions->len; i++) {
        if (g_str_equal(((const Replacement *)work->additions->pdata[i])->name, path))
            return false;
    }
    return !container_find(work->entry->container, path);
}

void work_add_class(const Pass *pass, Work *work, Slice name, GBytes *bytes)
{
    GError **const error = &work->draft->error;
    if (*error)
        return;
    if (!pass_check_archive(pass, error)) {
        g_prefix_error(error, "it needs the new class %.*s, but ", SLICE_ARGS(name));
        return;
    }
    if (!work_can_add_class(work, name)) {
        refuse(error, "there is a class %.*s already", SLICE_ARGS(name));
        return;
    }
    if (!work->additions)
        work->additions = g_ptr_array_new_with_free_func(replacement_free);
    g_ptr_array_add(work->additions,
                    replacement_new_entry(work->entry->container, path_beside(work, name), bytes));
    work->matched = true;
}

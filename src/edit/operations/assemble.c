/* --assemble. The plan is the Script. */
#include "edit/assemble.h"

#include "base/text_file.h"
#include "classfile/problem.h"
#include "edit/guard.h"
#include "edit/pass.h"
#include "input/entry.h"

static bool prepare(Pass *pass, GError **error)
{
    const char *const path = pass->edit->values[0];
    const bool is_piped = g_str_equal(path, "-");
    const bool is_last = pass->edit == &pass->rewrite->edits[pass->rewrite->count - 1];
    if (!is_piped && guard_are_one_file(path, pass->rewrite->output))
        return refuse(error, "the copy would replace this text");
    char *const text = text_file_read(is_piped ? "/dev/stdin" : path, "assembler text", error);
    Script **const script = pass->plan;
    *script =
        text ? script_new(path, text, pass->loader, is_last ? DEMAND_ALL : DEMAND_LIBRARIES, error)
             : NULL;
    return *script != NULL;
}

static void change(const Pass *pass, Work *work)
{
    Script *const script = *(Script **)pass->plan;
    if (!script_names_class(script, class_name(work->cls)))
        return;
    EntryPath path;
    entry_path(work->entry, &path);
    draft_refuse_damage(work->draft, class_layout_damage(work->cls));
    work->matched =
        script_apply(script, work->draft, pass->rewrite->input->entry ? 0 : path.release);
    if (!work->matched && !work->draft->error)
        work->note =
            g_strdup(path.release ? "this variant is left as it is; a heading that ends in "
                                    "its release would change it"
                                  : "left as it is, as the headings are for other releases");
}

static bool finish(Pass *pass, GError **error)
{
    return script_check_used(*(Script **)pass->plan, error);
}

static void plan_clear(void *plan)
{
    script_free(*(Script **)plan);
}

const Operation assemble_operation = {COVERS_ALL, sizeof(Script *),         prepare, change, finish,
                                      plan_clear, "the text has no method", true};

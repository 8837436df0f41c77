/* Each edit writes a whole copy, which the next one opens as its input. That way every edit sees
 * the classes, through the ordinary loader, as the edits before it left them. */
#include "edit/rewrite.h"

#include "classfile/names.h"
#include "edit/output.h"
#include "edit/packages.h"
#include "edit/pass.h"
#include "edit/resources.h"
#include "input/entry.h"

static bool check_input(const Input *input, GError **error)
{
    const ContainerKind kind = container_kind(input->container);
    return input->entry || kind == CONTAINER_ZIP || kind == CONTAINER_JMOD ||
           edit_refuse(error, "%s is neither a class nor a jar; name one class in it",
                       input->spelling);
}

static bool write_to_output(void *output, const void *bytes, size_t size, GError **error)
{
    return output_write(output, bytes, size, error);
}

static bool write_class(const Entry *entry, GHashTable *replacements, Output *output,
                        GError **error)
{
    const Replacement *const replacement = g_hash_table_lookup(replacements, entry);
    g_auto(EntryData) data = {0};
    if (!replacement && !entry_read(entry, &data, error))
        return false;
    GBytes *const bytes = replacement ? replacement->packed : data.bytes;
    return output_write(output, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static void add_contents(const EditJob *job, GHashTable *replacements)
{
    g_autoptr(Packer) packer = job->input->entry ? NULL : packer_new();
    g_autoptr(GList) entries = g_hash_table_get_keys(job->contents);
    for (const GList *link = entries; link; link = link->next)
        g_hash_table_insert(replacements, link->data,
                            replacement_new(link->data, NULL,
                                            g_hash_table_lookup(job->contents, link->data),
                                            packer));
}

/* `edit` is NULL for a plain copy. */
static Output *write_copy(EditJob *job, Inputs *inputs, Edit *edit, GError **error)
{
    const Input *const input = inputs == job->inputs ? job->input : inputs_get(inputs, 0);
    g_autoptr(GHashTable) replacements = g_hash_table_new_full(NULL, NULL, NULL, replacement_free);
    if (!input->entry && !resources_unsign(input->container, job, replacements, error))
        return NULL;
    if (job->contents)
        add_contents(job, replacements);
    if (edit && !step_run(job, edit, inputs, replacements, error)) {
        job->refused = (size_t)(edit - job->edits);
        return NULL;
    }
    if (!input->entry && !resources_unsign_nested(input->container, job, replacements, error))
        return NULL;
    const char *const like = input->entry ? NULL : container_path(input->container);
    g_autoptr(Output) output = output_new(job->output, like, error);
    const bool written =
        output && (input->entry ? write_class(input->entry, replacements, output, error)
                                : archive_write(input->container, replacements, write_to_output,
                                                output, error));
    return written ? g_steal_pointer(&output) : NULL;
}

void edit_job_note(EditJob *job, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    char *const note = g_strdup_vprintf(format, list);
    va_end(list);
    if (g_ptr_array_find_with_equal_func(job->notes, note, g_str_equal, NULL))
        g_free(note);
    else
        g_ptr_array_add(job->notes, note);
}

Slice edit_job_first_name(const EditJob *job, Slice name)
{
    const Slice *const first = g_hash_table_lookup(job->names, &name);
    return first ? *first : name;
}

Inputs *edit_job_open(const EditJob *job, const char *path, GError **error)
{
    /* A manifest's Class-Path is relative to the jar, and the copy may lie elsewhere. */
    g_autoptr(GString) libraries = g_string_new(NULL);
    const GArray *const items = inputs_class_path(job->inputs)->items;
    for (guint i = 0; i < items->len; i++) {
        const ClassPathItem *const item = &g_array_index(items, ClassPathItem, i);
        if (!item->is_input && container_path(item->container))
            g_string_append_printf(libraries, "%s%s", libraries->len > 0 ? ":" : "",
                                   container_path(item->container));
    }
    InputOptions options = *job->options;
    options.class_globs = NULL;
    if (libraries->len > 0)
        options.class_path = libraries->str;
    g_autoptr(Inputs) inputs = inputs_new(&options);
    return inputs_add(inputs, path, error) ? g_steal_pointer(&inputs) : NULL;
}

bool edit_job_run(EditJob *job, GError **error)
{
    job->refused = job->count;
    job->notes = g_ptr_array_new_with_free_func(g_free);
    job->names = name_table_new(g_free, g_free);
    if (!check_input(job->input, error) ||
        !output_check(job->output, job->inputs, job->force, error))
        return false;
    g_autoptr(Output) output = NULL;
    g_autoptr(Inputs) between = NULL;
    for (size_t done = 0;;) {
        Edit *const edit = job->count > 0 ? &job->edits[done++] : NULL;
        Output *const next = write_copy(job, between ? between : job->inputs, edit, error);
        g_clear_pointer(&between, inputs_free);
        output_free(output);
        output = next;
        const char *const path = output ? output_close(output, error) : NULL;
        const bool is_last = done == job->count;
        if (path && is_last && !packages_have_changed(job))
            return output_publish(output, job->force, error);
        between = path ? edit_job_open(job, path, error) : NULL;
        if (!between)
            return false;
        if (is_last)
            return packages_check_overrides(job, between, error) &&
                   output_publish(output, job->force, error);
    }
}

void edit_job_clear(EditJob *job)
{
    g_clear_pointer(&job->notes, g_ptr_array_unref);
    g_clear_pointer(&job->names, g_hash_table_unref);
}

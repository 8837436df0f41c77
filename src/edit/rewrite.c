/* Each edit writes a whole copy, which the next one opens as its input. That way every edit sees
 * the classes, through the ordinary loader, as the edits before it left them. */
#include "edit/rewrite.h"

#include "edit/guard.h"
#include "edit/output.h"
#include "edit/packages.h"
#include "edit/pass.h"
#include "edit/releases.h"
#include "edit/resources.h"
#include "input/entry.h"

static bool check_input(const Input *input, GError **error)
{
    const ContainerKind kind = input->container->kind;
    return input->entry || kind == CONTAINER_ZIP || kind == CONTAINER_JMOD ||
           refuse(error, "%s is neither a class nor a jar; name one class in it", input->typed);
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

static void add_contents(const Rewrite *rewrite, GHashTable *replacements)
{
    g_autoptr(Packer) packer = rewrite->input->entry ? NULL : packer_new();
    g_autoptr(GList) entries = g_hash_table_get_keys(rewrite->contents);
    for (const GList *link = entries; link; link = link->next)
        g_hash_table_insert(replacements, link->data,
                            replacement_new(link->data, NULL,
                                            g_hash_table_lookup(rewrite->contents, link->data),
                                            packer));
}

/* `edit` is NULL for a plain copy. */
static Output *write_copy(Rewrite *rewrite, Inputs *inputs, Edit *edit, GError **error)
{
    const Input *const input = inputs == rewrite->inputs ? rewrite->input : inputs_get(inputs, 0);
    /* First, as it starts a process, which costs more once this one has grown. */
    g_autoptr(Output) output =
        output_new(rewrite->output, guard_mode(rewrite->output, rewrite->input), error);
    if (!output)
        return NULL;
    g_autoptr(GHashTable) replacements = g_hash_table_new_full(NULL, NULL, NULL, replacement_free);
    if (!input->entry && !resources_unsign(input->container, rewrite, replacements, error))
        return NULL;
    if (rewrite->contents)
        add_contents(rewrite, replacements);
    if (edit && !pass_run(rewrite, edit, inputs, replacements, error)) {
        rewrite->refused = (size_t)(edit - rewrite->edits);
        return NULL;
    }
    if (!input->entry && !resources_unsign_nested(input->container, rewrite, replacements, error))
        return NULL;
    const bool written = input->entry ? write_class(input->entry, replacements, output, error)
                                      : archive_write(input->container, replacements,
                                                      write_to_output, output, error);
    return written ? g_steal_pointer(&output) : NULL;
}

void rewrite_note(Rewrite *rewrite, const char *format, ...)
{
    FORMAT_ARGUMENTS(note, format);
    if (!g_ptr_array_find_with_equal_func(rewrite->notes, note, g_str_equal, NULL))
        g_ptr_array_add(rewrite->notes, g_steal_pointer(&note));
}

Slice rewrite_first_name(const Rewrite *rewrite, Slice name)
{
    const Slice *const first = g_hash_table_lookup(rewrite->names, &name);
    return first ? *first : name;
}

bool rewrite_selects(const Rewrite *rewrite, Slice name)
{
    return inputs_selects(rewrite->inputs, name) ||
           inputs_selects(rewrite->inputs, rewrite_first_name(rewrite, name));
}

Inputs *rewrite_open(const Rewrite *rewrite, const char *path, unsigned release, GError **error)
{
    g_assert(rewrite->options);
    /* A manifest's Class-Path is relative to the jar, and the copy may lie elsewhere. */
    g_autofree char *libraries = class_path_libraries(inputs_class_path(rewrite->inputs));
    InputOptions options = *rewrite->options;
    options.class_globs = NULL;
    options.release = release;
    if (*libraries)
        options.class_path = libraries;
    g_autoptr(Inputs) inputs = inputs_new(&options);
    inputs_borrow_jdk(inputs, rewrite->inputs);
    return inputs_add(inputs, path, error) ? g_steal_pointer(&inputs) : NULL;
}

bool rewrite_run(Rewrite *rewrite, GError **error)
{
    rewrite->refused = rewrite->count;
    rewrite->notes = g_ptr_array_new_with_free_func(g_free);
    rewrite->names = slice_table_new(g_free, g_free);
    rewrite->adders = slice_table_new(g_free, NULL);
    rewrite->recoded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!check_input(rewrite->input, error) ||
        !guard_check(rewrite->output, rewrite->inputs, rewrite->force, error))
        return false;
    const unsigned target = rewrite->options ? rewrite->options->release : 0;
    if (target && !releases_check_target(rewrite->inputs, target, rewrite->threads, error))
        return false;
    /* In this order, so that a copy is closed before it is deleted. */
    g_autoptr(Output) output = NULL;
    g_autoptr(Inputs) between = NULL;
    /* The edits must also see the classes that only a later Java loads. */
    const unsigned release = rewrite->count > 0 ? releases_newest(rewrite->inputs) : 0;
    if (release > 0 && release != inputs_release(rewrite->inputs)) {
        between = inputs_reopen_for(rewrite->inputs, release, error);
        if (!between)
            return false;
    }
    for (size_t done = 0;;) {
        Edit *const edit = rewrite->count > 0 ? &rewrite->edits[done++] : NULL;
        Output *const next = write_copy(rewrite, between ? between : rewrite->inputs, edit, error);
        g_clear_pointer(&between, inputs_free);
        output_free(output);
        output = next;
        const char *const path = output ? output_finish(output, error) : NULL;
        const bool is_last = done == rewrite->count;
        if (path && is_last && !packages_have_changed(rewrite))
            return output_publish(output, rewrite->force, error);
        between = path ? rewrite_open(rewrite, path, release, error) : NULL;
        if (!between)
            return false;
        if (is_last)
            return packages_check_overrides(rewrite, between, error) &&
                   output_publish(output, rewrite->force, error);
    }
}

void rewrite_clear(Rewrite *rewrite)
{
    g_clear_pointer(&rewrite->notes, g_ptr_array_unref);
    g_clear_pointer(&rewrite->names, g_hash_table_unref);
    g_clear_pointer(&rewrite->adders, g_hash_table_unref);
    g_clear_pointer(&rewrite->recoded, g_hash_table_unref);
}

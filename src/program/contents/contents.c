#include "program/contents/survey.h"

bool entry_stands_alone(const Entry *entry)
{
    return entry->container->kind == CONTAINER_DIRECTORY &&
           entry_guess_kind(entry) == ENTRY_ARCHIVE;
}

static void add_input(Contents *contents, const Input *input)
{
    Container *const container = input->container;
    Archive *const archive =
        archive_new(input->entry ? entry_source(input->entry) : g_strdup(container->source), NULL);
    archive->container = container;
    archive->entries = input->entry ? input->entry : container->entries;
    archive->count = input->entry ? 1 : container->count;
    archive->is_loose = input->entry || container->kind == CONTAINER_DIRECTORY;
    const uint32_t place = contents->outermost->len;
    for (size_t i = 0; i < archive->count && (archive->is_loose || !container->extent.size); i++) {
        const Entry *const entry = &archive->entries[i];
        if (entry_stands_alone(entry))
            g_ptr_array_add(contents->outermost, archive_new(entry_source(entry), entry));
        else
            archive->bytes = size_sum(archive->bytes, entry->size);
    }
    if (!archive->is_loose)
        archive->bytes = container->kind == CONTAINER_IMAGE && container->path
                             ? container->stamp.size
                             : MAX(archive->bytes, container->extent.size);
    if (archive->count > 0 && contents->outermost->len - place == archive->count)
        archive_free(archive);
    else
        g_ptr_array_insert(contents->outermost, (int)place, archive);
}

bool contents_are_several(const Inputs *inputs)
{
    size_t archives = 0;
    for (size_t i = 0; i < inputs_count(inputs); i++) {
        const Input *const input = inputs_get(inputs, i);
        const Container *const container = input->container;
        if (input->entry)
            continue;
        archives += container->kind != CONTAINER_DIRECTORY;
        for (size_t k = 0; container->kind == CONTAINER_DIRECTORY && k < container->count; k++)
            archives += entry_stands_alone(&container->entries[k]);
    }
    return archives > 1;
}

Contents *contents_new(Inputs *inputs)
{
    Contents *const contents = g_new0(Contents, 1);
    contents->inputs = inputs;
    contents->outermost = g_ptr_array_new_with_free_func(archive_free);
    contents->all = g_ptr_array_new();
    for (size_t i = 0; i < inputs_count(inputs); i++)
        add_input(contents, inputs_get(inputs, i));
    return contents;
}

void contents_free(Contents *contents)
{
    g_clear_pointer(&contents->only, g_hash_table_unref);
    g_ptr_array_unref(contents->all);
    g_ptr_array_unref(contents->outermost);
    g_free(contents);
}

void contents_limit_to(Contents *contents, const GPtrArray *entries)
{
    contents->only = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < entries->len; i++)
        g_hash_table_add(contents->only, entries->pdata[i]);
}

bool contents_shows(const Contents *contents, const Archive *archive)
{
    return archive->deep.of[CONTENT_CLASS].files > 0 ||
           !(contents->only || inputs_has_filter(contents->inputs));
}

Archives contents_within(const Contents *contents, const Archive *archive)
{
    if (!contents->is_surveyed)
        return (Archives){NULL, 0};
    const Archive *const *const all = (const void *)contents->all->pdata;
    return archive ? (Archives){all + archive->place, archive->span}
                   : (Archives){all, contents->all->len};
}

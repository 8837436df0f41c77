/* Opening every archive, and sorting its entries into kinds. */
#include "program/contents/survey.h"

#include "input/open_class.h"
#include "input/resource.h"

enum { USUAL_CLASS_BYTES = 2000 };

/* The path of a lone file does not tell its package. */
static bool is_selected(const Inputs *inputs, const Entry *entry)
{
    g_auto(OpenClass) open = {0};
    const bool is_open = entry->container->kind == CONTAINER_FILE && open_class(entry, &open);
    return inputs_selects_class(inputs, entry, is_open ? open.cls : NULL);
}

static bool counts(const Contents *contents, const Entry *entry)
{
    return (!contents->only || g_hash_table_contains(contents->only, entry)) &&
           (!inputs_has_filter(contents->inputs) || is_selected(contents->inputs, entry));
}

static ContentKind kind_of(const Contents *contents, const Entry *entry)
{
    if (entry_stands_alone(entry))
        return CONTENT_LEFT_OUT;
    const EntryKind kind = entry_guess_kind(entry) == ENTRY_CLASS ? ENTRY_CLASS : entry_kind(entry);
    if (kind == ENTRY_CLASS)
        return counts(contents, entry) ? CONTENT_CLASS : CONTENT_LEFT_OUT;
    if (kind == ENTRY_ARCHIVE)
        return CONTENT_ARCHIVE;
    return resource_is_native(entry) ? CONTENT_NATIVE : CONTENT_RESOURCE;
}

typedef struct {
    const Contents *contents;
    const Progress *progress;
    GPtrArray *archives; /* those of this round */
} Round;

static bool open_archive(Archive *archive)
{
    if (archive->container)
        return true;
    g_autoptr(GError) error = NULL;
    archive->container = container_open_nested(archive->entry, &error);
    if (!archive->container) {
        archive->error = g_strdup(error->message);
        return false;
    }
    archive->entries = archive->container->entries;
    archive->count = archive->container->count;
    return true;
}

static void survey_archive(const Turn *turn, void *data)
{
    const Round *const round = data;
    Archive *const archive = round->archives->pdata[turn->first];
    if (round->progress->cancel)
        return;
    archive->is_surveyed = !open_archive(archive);
    if (archive->is_surveyed)
        return;
    if (!archive->kinds)
        archive->kinds = g_malloc(archive->count);
    for (; archive->sorted < archive->count; archive->sorted++) {
        if (round->progress->cancel)
            return;
        const Entry *const entry = &archive->entries[archive->sorted];
        const ContentKind kind = kind_of(round->contents, entry);
        archive->kinds[archive->sorted] = (uint8_t)kind;
        if (kind == CONTENT_ARCHIVE)
            g_ptr_array_add(archive->nested, archive_new(entry_source(entry), entry));
        if (kind != CONTENT_LEFT_OUT)
            amount_add(&archive->own.of[kind], (Amount){1, entry_packed_size(entry), entry->size});
    }
    if (archive->entries == archive->container->entries &&
        archive->count == archive->container->count)
        identity_read(archive);
    archive->is_surveyed = true;
}

static void find_unsurveyed(const GPtrArray *archives, GPtrArray *found)
{
    for (uint32_t i = 0; i < archives->len; i++) {
        Archive *const archive = archives->pdata[i];
        if (archive->is_surveyed)
            find_unsurveyed(archive->nested, found);
        else
            g_ptr_array_add(found, archive);
    }
}

static void list_and_weigh(Archive *archive, GPtrArray *all)
{
    archive->place = all->len;
    g_ptr_array_add(all, archive);
    archive->deep = archive->own;
    archive->deep.of[CONTENT_ARCHIVE] = (Amount){0};
    if (archive->error)
        archive->deep.of[CONTENT_RESOURCE] = (Amount){1, archive->bytes, archive->bytes};
    for (uint32_t i = 0; i < archive->nested->len; i++) {
        Archive *const nested = archive->nested->pdata[i];
        list_and_weigh(nested, all);
        weight_add(&archive->deep, &nested->deep);
    }
    archive->span = all->len - archive->place;
}

/* Each round opens the archives that the one before has found. */
bool contents_survey(Contents *contents, unsigned threads, Progress *progress)
{
    if (contents->is_surveyed)
        return true;
    /* The classes are still to come, so this step must not look like all of the work. */
    for (uint32_t i = 0; i < contents->outermost->len; i++)
        progress->total += ((Archive *)contents->outermost->pdata[i])->bytes / USUAL_CLASS_BYTES;
    g_autoptr(Crew) crew = crew_new(threads, progress);
    g_autoptr(GPtrArray) archives = g_ptr_array_new();
    Round round = {contents, progress, archives};
    for (find_unsurveyed(contents->outermost, archives); archives->len > 0;
         find_unsurveyed(contents->outermost, archives)) {
        progress->total += archives->len;
        if (!crew_map(crew, &(OrderedMap){archives->len, .work = survey_archive, .user = &round,
                                          .turn_items = 1}) ||
            progress->cancel)
            return false;
        g_ptr_array_set_size(archives, 0);
    }
    for (uint32_t i = 0; i < contents->outermost->len; i++)
        list_and_weigh(contents->outermost->pdata[i], contents->all);
    contents->is_surveyed = true;
    return true;
}

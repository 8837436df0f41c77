#include "program/contents/survey.h"

#include "classfile/class.h"

#include <stdlib.h>

enum { SMALLEST_NATIVE = 256, NATIVE_HEAD = 68, USUAL_CLASS_BYTES = 2000 };

/* Declared sizes are only claims, and must not wrap around or turn negative. */
static uint64_t add_sizes(uint64_t a, uint64_t b)
{
    return MIN(a + MIN(b, (uint64_t)INT64_MAX), (uint64_t)INT64_MAX);
}

static void amount_add(Amount *sum, Amount more)
{
    *sum = (Amount){sum->files + more.files, add_sizes(sum->packed, more.packed),
                    add_sizes(sum->inflated, more.inflated)};
}

void weight_add(Weight *sum, const Weight *more)
{
    for (ContentKind kind = 0; kind < CONTENT_KIND_COUNT; kind++)
        amount_add(&sum->of[kind], more->of[kind]);
}

Amount weight_total(const Weight *weight)
{
    Amount total = {0};
    for (ContentKind kind = 0; kind < CONTENT_KIND_COUNT; kind++)
        amount_add(&total, weight->of[kind]);
    return total;
}

static void archive_free(void *data)
{
    Archive *const archive = data;
    identity_clear(&archive->identity);
    g_ptr_array_unref(archive->nested);
    g_ptr_array_unref(archive->problems);
    g_array_unref(archive->methods);
    g_free(archive->kinds);
    g_free(archive->error);
    g_free(archive->source);
    g_free(archive);
}

/* Takes over `source`. */
static Archive *archive_new(char *source, const Entry *entry)
{
    Archive *const archive = g_new0(Archive, 1);
    archive->source = source;
    archive->entry = entry;
    archive->bytes = entry ? add_sizes(0, entry->size) : 0;
    archive->nested = g_ptr_array_new_with_free_func(archive_free);
    archive->problems = g_ptr_array_new_with_free_func(g_free);
    archive->methods = g_array_new(FALSE, FALSE, sizeof(LargeMethod));
    g_array_set_clear_func(archive->methods, large_method_clear);
    archive->identity = (Identity){.own.archive = archive,
                                   .libraries = g_array_new(FALSE, FALSE, sizeof(KnownLibrary)),
                                   .providers = g_array_new(FALSE, FALSE, sizeof(Provider)),
                                   .texts = g_string_chunk_new(256)};
    return archive;
}

Slice archive_name(const Archive *archive)
{
    Slice source = slice_of(archive->source);
    while (source.length > 1 && source.data[source.length - 1] == '/')
        source.length--;
    return slice_tail(source, '/');
}

static int compare_to_entry(const void *entry, const void *item)
{
    const Entry *const other = (*(Archive *const *)item)->entry;
    return ((const Entry *)entry > other) - ((const Entry *)entry < other);
}

const Archive *archive_nested(const Archive *archive, const Entry *entry)
{
    const GPtrArray *const nested = archive->nested;
    Archive *const *const found =
        nested->len ? bsearch(entry, nested->pdata, nested->len, sizeof(void *), compare_to_entry)
                    : NULL;
    return found ? *found : NULL;
}

static bool stands_alone(const Entry *entry)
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
        if (stands_alone(entry))
            g_ptr_array_add(contents->outermost, archive_new(entry_source(entry), entry));
        else
            archive->bytes = add_sizes(archive->bytes, entry->size);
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
            archives += stands_alone(&container->entries[k]);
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
    g_ptr_array_unref(contents->all);
    g_ptr_array_unref(contents->outermost);
    g_free(contents);
}

/* By name, or else by the magic of ELF, Mach-O or PE: a packed library has only its name. */
static bool is_native(const Entry *entry)
{
    static const char *const ENDINGS[] = {".so", ".dll", ".dylib", ".jnilib"};
    static const uint32_t MAGICS[] = {0x7F454C46, 0xFEEDFACE, 0xFEEDFACF,
                                      0xCEFAEDFE, 0xCFFAEDFE, CLASS_MAGIC};
    const char *const ending = strrchr(entry->name, '.');
    for (size_t i = 0; ending && i < G_N_ELEMENTS(ENDINGS); i++) {
        if (g_ascii_strcasecmp(ending, ENDINGS[i]) == 0)
            return true;
    }
    g_autoptr(GBytes) bytes =
        entry->size >= SMALLEST_NATIVE ? entry_read_head(entry, NATIVE_HEAD, NULL) : NULL;
    const Slice head = bytes ? slice_of_bytes(bytes) : slice_of("");
    if (head.length < NATIVE_HEAD)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(MAGICS); i++) {
        if (read_u4(head.data) == MAGICS[i])
            return true;
    }
    return slice_has_prefix(head, "MZ") && memchr(head.data, 0, head.length);
}

static ContentKind kind_of(const Inputs *inputs, const Entry *entry)
{
    if (stands_alone(entry))
        return CONTENT_LEFT_OUT;
    const EntryKind kind = entry_guess_kind(entry) == ENTRY_CLASS ? ENTRY_CLASS : entry_kind(entry);
    if (kind == ENTRY_CLASS)
        return !inputs_has_filter(inputs) || entry->container->kind == CONTAINER_FILE ||
                       inputs_selects_class(inputs, entry, NULL)
                   ? CONTENT_CLASS
                   : CONTENT_LEFT_OUT;
    if (kind == ENTRY_ARCHIVE)
        return CONTENT_ARCHIVE;
    return is_native(entry) ? CONTENT_NATIVE : CONTENT_RESOURCE;
}

typedef struct {
    const Inputs *inputs;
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
        const ContentKind kind = kind_of(round->inputs, entry);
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

static size_t one_a_turn(size_t first G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    return 1;
}

static bool go_on(void *result G_GNUC_UNUSED, const GString *text G_GNUC_UNUSED,
                  void *data G_GNUC_UNUSED)
{
    return true;
}

static void keep(void *result G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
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
    Round round = {contents->inputs, progress, archives};
    for (find_unsurveyed(contents->outermost, archives); archives->len > 0;
         find_unsurveyed(contents->outermost, archives)) {
        progress->total += archives->len;
        if (!crew_map(crew, &(OrderedMap){archives->len, sizeof(uint64_t), one_a_turn,
                                          survey_archive, go_on, keep, &round}) ||
            progress->cancel)
            return false;
        g_ptr_array_set_size(archives, 0);
    }
    for (uint32_t i = 0; i < contents->outermost->len; i++)
        list_and_weigh(contents->outermost->pdata[i], contents->all);
    contents->is_surveyed = true;
    return true;
}

Archives contents_within(const Contents *contents, const Archive *archive)
{
    if (!contents->is_surveyed)
        return (Archives){NULL, 0};
    const Archive *const *const all = (const void *)contents->all->pdata;
    return archive ? (Archives){all + archive->place, archive->span}
                   : (Archives){all, contents->all->len};
}

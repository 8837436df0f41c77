/* The pass over all classes: the Java that they need, their languages, their largest methods. */
#include "program/contents/survey.h"

#include "classfile/pool.h"
#include "classfile/problem.h"
#include "classfile/skim.h"
#include "classfile/version.h"
#include "input/scan.h"

/* A name may be 64 KB long, and be shared by thousands of methods. */
enum { LONGEST_KEPT = 1000 };

static const struct {
    const char *name, *ending;
    const char *mark; /* a text in the pool, for a class that does not name its source */
} LANGUAGES[LANGUAGE_COUNT] = {
    [LANGUAGE_JAVA] = {"Java", ".java", NULL},
    [LANGUAGE_KOTLIN] = {"Kotlin", ".kt", "Lkotlin/Metadata;"},
    [LANGUAGE_SCALA] = {"Scala", ".scala", "ScalaInlineInfo"},
    [LANGUAGE_GROOVY] = {"Groovy", ".groovy", "$getStaticMetaClass"},
    [LANGUAGE_CLOJURE] = {"Clojure", ".clj", "clojure/lang/AFunction"},
};

const char *language_name(Language language)
{
    return LANGUAGES[language].name;
}

static Language language_of(const ClassFile *cls, SkimList attributes)
{
    const Slice attribute = skim_attribute(cls, attributes, F_SOURCE_FILE);
    const Slice file = pool_utf8(cls, attribute.length >= 2 ? read_u2(attribute.data) : 0);
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        if (slice_has_suffix(file, LANGUAGES[language].ending))
            return language;
    }
    for (Language language = LANGUAGE_JAVA + 1; language < LANGUAGE_COUNT; language++) {
        if (pool_find_utf8(cls, slice_of(LANGUAGES[language].mark)))
            return language;
    }
    return LANGUAGE_JAVA;
}

static void census_add(Census *sum, const Census *more)
{
    if (more->newest && (!sum->newest || more->release > sum->release)) {
        sum->release = more->release;
        sum->newest = more->newest;
    }
    sum->is_preview |= more->is_preview;
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        sum->languages[language] += more->languages[language];
        if (!sum->examples[language])
            sum->examples[language] = more->examples[language];
    }
    sum->not_inlined += more->not_inlined;
    sum->not_compiled += more->not_compiled;
}

Language census_commonest(const Census *census)
{
    Language most = 0;
    for (Language language = 0; language < LANGUAGE_COUNT; language++)
        most = census->languages[language] > census->languages[most] ? language : most;
    return most;
}

bool archives_census(Archives archives, Census *sum)
{
    *sum = (Census){0};
    for (uint32_t i = 0; i < archives.count; i++) {
        if (!archives.items[i]->is_read)
            return false;
        census_add(sum, &archives.items[i]->census);
    }
    return archives.count > 0;
}

void large_method_clear(void *data)
{
    LargeMethod *const method = data;
    g_free(method->owner);
    g_free(method->name);
    g_free(method->descriptor);
}

static int compare_methods(const void *a, const void *b)
{
    const uint32_t first = ((const LargeMethod *)a)->code_length;
    const uint32_t second = ((const LargeMethod *)b)->code_length;
    return (first < second) - (first > second);
}

static int compare_method_pointers(const void *a, const void *b)
{
    return compare_methods(*(void *const *)a, *(void *const *)b);
}

static uint32_t count_to_keep(uint32_t count, uint64_t not_compiled)
{
    return (uint32_t)MIN(count, MAX(not_compiled, LARGEST_METHODS));
}

GPtrArray *archives_largest_methods(Archives archives)
{
    GPtrArray *const largest = g_ptr_array_new();
    uint64_t not_compiled = 0;
    uint32_t floor = 0;
    for (uint32_t i = 0; i < archives.count; i++) {
        const Archive *const archive = archives.items[i];
        if (!archive->is_read)
            continue;
        not_compiled += archive->census.not_compiled;
        const LargeMethod *const methods = (const LargeMethod *)archive->methods->data;
        for (uint32_t k = 0; k < archive->methods->len && methods[k].code_length > floor; k++)
            g_ptr_array_add(largest, (void *)&methods[k]);
        if (archive->methods->len >= LARGEST_METHODS)
            floor = CLAMP(methods[LARGEST_METHODS - 1].code_length, floor, HUGE_METHOD_LIMIT);
    }
    g_ptr_array_sort(largest, compare_method_pointers);
    g_ptr_array_set_size(largest, (int)count_to_keep(largest->len, not_compiled));
    return largest;
}

typedef struct {
    Archive *archive;
    atomic_uint floor; /* a method must be longer than this to be among the largest */
} Reading;

typedef struct {
    Census census;
    GArray *methods; /* or NULL */
    char *damage;
} ClassFacts;

static char *keep_name(Slice name)
{
    return g_strndup(name.data ? (const char *)name.data : "?",
                     MIN(MAX(name.length, 1), LONGEST_KEPT));
}

static void measure_methods(const ScanClass *item, const ClassFile *cls, SkimList list,
                            uint32_t floor)
{
    ClassFacts *const facts = item->result;
    SkimMember member;
    for (uint32_t position = 0; skim_next_member(cls, &list, &member); position++) {
        const Slice body = skim_attribute(cls, member.attributes, F_CODE);
        Code code;
        SkimList attributes;
        if (!body.data || !skim_code(cls, body, &code, &attributes))
            continue;
        facts->census.not_inlined += code.bytes.length > FREQ_INLINE_SIZE;
        facts->census.not_compiled += code.bytes.length > HUGE_METHOD_LIMIT;
        if (code.bytes.length <= floor)
            continue;
        const LargeMethod method = {item->entry,
                                    keep_name(class_name(cls)),
                                    keep_name(pool_utf8(cls, member.name_index)),
                                    keep_name(pool_utf8(cls, member.descriptor_index)),
                                    position,
                                    code.bytes.length};
        if (!facts->methods)
            facts->methods = g_array_new(FALSE, FALSE, sizeof method);
        g_array_append_val(facts->methods, method);
    }
}

static void visit(const ScanClass *item, void *data)
{
    const Reading *const reading = data;
    ClassFacts *const facts = item->result;
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    const Skim skim = skim_class(cls);
    facts->damage = class_layout_damage_text(cls);
    if (!class_name(cls).data || slice_is(class_name(cls), "module-info"))
        return;
    EntryPath path;
    entry_path(item->entry, &path);
    if (path.release == 0) {
        facts->census.release = version_release(cls->major, cls->minor);
        facts->census.newest = item->entry;
        facts->census.is_preview = version_is_preview(cls->major, cls->minor);
    }
    const Language language = language_of(cls, skim.attributes);
    facts->census.languages[language] = 1;
    facts->census.examples[language] = item->entry;
    measure_methods(item, cls, skim.methods, reading->floor);
}

static void class_facts_clear(void *data)
{
    ClassFacts *const facts = data;
    for (uint32_t i = 0; facts->methods && i < facts->methods->len; i++)
        large_method_clear(&g_array_index(facts->methods, LargeMethod, i));
    g_clear_pointer(&facts->methods, g_array_unref);
    g_free(facts->damage);
}

/* The sort is stable, so the result does not depend on when the threads see the floor rise. */
static void keep_largest(Reading *reading)
{
    GArray *const methods = reading->archive->methods;
    g_array_sort(methods, compare_methods);
    g_array_set_size(methods, count_to_keep(methods->len, reading->archive->census.not_compiled));
    if (methods->len >= LARGEST_METHODS)
        reading->floor = MIN(g_array_index(methods, LargeMethod, LARGEST_METHODS - 1).code_length,
                             HUGE_METHOD_LIMIT);
}

static void add_problem(Archive *archive, const Entry *entry, const char *problem)
{
    g_autofree char *source = problem ? entry_source(entry) : NULL;
    if (problem)
        g_ptr_array_add(archive->problems, g_strconcat(source, ": ", problem, NULL));
}

static bool deliver(const ScanResult *scanned, void *data)
{
    Reading *const reading = data;
    Archive *const archive = reading->archive;
    ClassFacts *const facts = scanned->result;
    if (scanned->error)
        g_ptr_array_add(archive->problems, g_strdup(scanned->error->message));
    add_problem(archive, scanned->entry, scanned->problem);
    add_problem(archive, scanned->entry, facts->damage);
    census_add(&archive->census, &facts->census);
    if (facts->methods) {
        g_array_append_vals(archive->methods, facts->methods->data, facts->methods->len);
        g_array_set_size(facts->methods, 0);
    }
    if (archive->methods->len > 2 * (LARGEST_METHODS + archive->census.not_compiled))
        keep_largest(reading);
    return true;
}

static bool read_archive(Inputs *inputs, Archive *archive, unsigned threads, Progress *progress)
{
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    for (size_t i = 0; i < archive->count; i++) {
        if (archive->kinds[i] == CONTENT_CLASS)
            g_ptr_array_add(classes, (void *)&archive->entries[i]);
    }
    archive->census = (Census){0};
    g_array_set_size(archive->methods, 0);
    g_ptr_array_set_size(archive->problems, 0);
    Reading reading = {archive};
    progress->total -= classes->len; /* the scan counts them again */
    if (!scan_inputs(inputs, &(Scan){visit, deliver, sizeof(ClassFacts), class_facts_clear,
                                     .user = &reading, .threads = threads, .progress = progress,
                                     .entries = classes, .unfiltered = true}) ||
        progress->cancel)
        return false;
    keep_largest(&reading);
    /* It had room for all the methods of the first classes. */
    gsize count = 0;
    g_autofree LargeMethod *kept = g_array_steal(archive->methods, &count);
    g_array_append_vals(archive->methods, kept, (guint)count);
    archive->is_read = true;
    return true;
}

bool contents_read(Contents *contents, unsigned threads, Progress *progress)
{
    size_t total = progress->done;
    for (uint32_t i = 0; i < contents->all->len; i++) {
        const Archive *const archive = contents->all->pdata[i];
        total += archive->is_read ? 0 : archive->own.of[CONTENT_CLASS].files;
    }
    progress->total = total;
    for (uint32_t i = 0; i < contents->all->len; i++) {
        Archive *const archive = contents->all->pdata[i];
        if (!archive->is_read && !read_archive(contents->inputs, archive, threads, progress))
            return false;
    }
    contents->is_read = true;
    return true;
}

#include "present/reports/overview/facts.h"

#include "present/java/declaration.h"
#include "present/text/escape.h"
#include "program/contents/duplicates.h"

enum { LABEL_WIDTH = 17 };

/* A subject, with what the facts need of it. */
typedef struct {
    const Subject *subject;
    Archives archives;
    const Identity *identity; /* empty for all archives, and before the survey */
    bool is_read;
    Census census;
} Known;

static Known known_of(const Subject *subject)
{
    static const Identity NONE = {0};
    Known known = {subject, contents_within(subject->contents, subject->archive), &NONE};
    if (subject->archive && known.archives.count > 0)
        known.identity = &subject->archive->identity;
    known.is_read = archives_census(known.archives, &known.census);
    return known;
}

/* Each of these adds a fact's value, or nothing if there is none. */

static void add_error(Text *text, const Known *known)
{
    const Archive *const archive = known->archives.count ? known->subject->archive : NULL;
    if (archive && archive->error)
        text_name(text, STYLE_PROBLEM, slice_of(archive->error));
}

void library_coordinates(Text *text, const KnownLibrary *library)
{
    if (library->group) {
        text_untrusted(text, library->group);
        text_char(text, ':');
    }
    text_untrusted(text, library->artifact);
    if (library->version) {
        text_char(text, library->group ? ':' : ' ');
        text_untrusted(text, library->version);
    }
}

static void add_coordinates(Text *text, const Known *known)
{
    const KnownLibrary *const own = &known->identity->own;
    if (!own->artifact)
        return;
    library_coordinates(text, own);
    if (own->evidence != KNOWN_BY_POM)
        text_styled(text, STYLE_DIM, " (no pom)");
}

static void add_name(Text *text, const char *name)
{
    if (name)
        text_name(text, STYLE_TYPE, slice_of(name));
}

static void add_module(Text *text, const Known *known)
{
    add_name(text, known->identity->module);
    if (known->identity->is_automatic)
        text_styled(text, STYLE_DIM, " (automatic)");
}

static void add_main_class(Text *text, const Known *known)
{
    add_name(text, known->identity->main_class);
}

static void add_start_class(Text *text, const Known *known)
{
    add_name(text, known->identity->start_class);
}

static void add_java(Text *text, const Known *known)
{
    if (!known->census.newest)
        return;
    text_release(text, known->census.release);
    if (known->census.is_preview)
        text_styled(text, STYLE_NOTE, " with --enable-preview");
    uint32_t needing = 0;
    for (uint32_t i = 0; i < known->archives.count; i++) {
        const Census *const census = &known->archives.items[i]->census;
        needing += census->newest && census->release == known->census.release;
    }
    if (known->archives.count == 1)
        return;
    text_style(text, STYLE_DIM);
    text_add(text, " for ");
    if (needing == 1)
        text_escaped(text, container_short_name(known->census.newest->container), ESCAPE_NAME);
    else
        text_count(text, needing, "archive", "archives");
    text_style(text, STYLE_PLAIN);
}

/* The commonest first, and with shares if there are several. */
static void add_languages(Text *text, const Known *known)
{
    Census left = known->census;
    uint64_t total = 0;
    for (Language language = 0; language < LANGUAGE_COUNT; language++)
        total += left.languages[language];
    for (uint64_t told = 0; told < total;) {
        const Language most = census_commonest(&left);
        const uint64_t classes = left.languages[most];
        text_next_item(text, told == 0);
        text_add(text, language_name(most));
        text_style(text, STYLE_DIM);
        if (classes < total)
            text_printf(text, " %d%%", (int)CLAMP((100 * classes + total / 2) / total, 1, 99));
        text_style(text, STYLE_PLAIN);
        told += classes;
        left.languages[most] = 0;
    }
}

static void add_signature(Text *text, const Known *known)
{
    const Identity *const identity = known->identity;
    if (identity->signature == SIGNATURE_BROKEN) {
        text_styled(text, STYLE_PROBLEM, "broken: ");
        text_untrusted(text, identity->signature_flaw);
    } else if (identity->signature_file) {
        text_untrusted(text, identity->signature_file->name);
        if (identity->signature == SIGNATURE_IGNORED)
            text_styled(text, STYLE_NOTE, ", which a JVM disregards");
    }
}

static void add_services(Text *text, const Known *known)
{
    uint64_t providers = 0;
    for (uint32_t i = 0; i < known->archives.count; i++)
        providers += known->archives.items[i]->identity.providers->len;
    if (providers > 0)
        text_count(text, providers, "provider", "providers");
}

static void add_libraries(Text *text, const Known *known)
{
    uint64_t jars = 0;
    uint64_t mixed = 0;
    uint64_t relocated = 0;
    for (uint32_t i = 0; i < known->archives.count; i++) {
        const Identity *const identity = &known->archives.items[i]->identity;
        jars += identity->own.artifact && identity != known->identity;
        mixed += identity->libraries->len;
        for (uint32_t k = 0; k < identity->libraries->len; k++)
            relocated += g_array_index(identity->libraries, KnownLibrary, k).relocated_to != NULL;
    }
    if (jars > 0)
        text_count(text, jars, "as a jar", "as jars");
    if (mixed > 0) {
        text_next_item(text, jars == 0);
        text_count(text, mixed, "embedded", "embedded");
    }
    if (relocated > 0) {
        text_add(text, ", of which ");
        text_count(text, relocated, "is shaded", "are shaded");
    }
}

static void add_methods(Text *text, const Known *known)
{
    const Census *const census = &known->census;
    if (census->not_compiled > 0) {
        text_count(text, census->not_compiled, "too large", "too large");
        text_add(text, " to compile, ");
    }
    if (census->not_inlined > 0)
        text_count(text, census->not_inlined, "too large to inline", "too large to inline");
    else if (census->newest)
        text_add(text, "none too large to inline");
}

static bool is_within(const Container *container, const Archive *archive)
{
    while (container && container != archive->container)
        container = container->parent ? container->parent->container : NULL;
    return container != NULL;
}

GPtrArray *subject_overlaps(const Subject *subject)
{
    GPtrArray *const found = g_ptr_array_new();
    for (uint32_t i = 0; subject->overlaps && i < subject->overlaps->len; i++) {
        Overlap *const overlap = subject->overlaps->pdata[i];
        if (!subject->archive || is_within(overlap->first, subject->archive) ||
            is_within(overlap->later, subject->archive))
            g_ptr_array_add(found, overlap);
    }
    return found;
}

static void add_duplicates(Text *text, const Known *known)
{
    g_autoptr(GPtrArray) overlaps = subject_overlaps(known->subject);
    uint64_t copies = 0;
    uint64_t differing = 0;
    for (uint32_t i = 0; i < overlaps->len; i++) {
        copies += ((const Overlap *)overlaps->pdata[i])->classes->len;
        differing += ((const Overlap *)overlaps->pdata[i])->differing;
    }
    if (copies == 0)
        return;
    text_count(text, overlaps->len, "pair of archives shares ", "pairs of archives share ");
    text_count(text, copies, "class", "classes");
    if (differing > 0) {
        text_add(text, "; ");
        TEXT_IN(text, STYLE_NOTE, text_count(text, differing, "differs", "differ"));
    }
}

static const struct {
    const char *label;
    void (*add)(Text *text, const Known *known);
    const char *brief; /* what comes before it in facts_brief; NULL to leave it out */
    bool needs_classes;
} FACTS[FACT_COUNT] = {
    [FACT_ERROR] = {"Unreadable", add_error, ""},
    [FACT_COORDINATES] = {"Coordinates", add_coordinates, ""},
    [FACT_MODULE] = {"Module", add_module, "module "},
    [FACT_MAIN_CLASS] = {"Main-Class", add_main_class, "Main-Class "},
    [FACT_START_CLASS] = {"Start-Class", add_start_class, "Start-Class "},
    [FACT_JAVA] = {"Needs", add_java, "needs ", true},
    [FACT_LANGUAGES] = {"Written in", add_languages, "written in ", true},
    [FACT_SIGNATURE] = {"Signature", add_signature, "signature "},
    [FACT_SERVICES] = {"Services", add_services, "services: "},
    [FACT_LIBRARIES] = {"Libraries", add_libraries, "libraries: "},
    [FACT_METHODS] = {"Largest methods", add_methods, NULL, true},
    [FACT_DUPLICATES] = {"Duplicates", add_duplicates, NULL},
};

static bool is_pending(Fact fact, const Known *known)
{
    const bool is_awaited =
        FACTS[fact].needs_classes || (fact == FACT_LIBRARIES && known->archives.count == 0);
    return is_awaited && !known->is_read;
}

static bool has_value(Fact fact, const Known *known)
{
    g_auto(Text) text = text_new(TEXT_PLAIN);
    if (!is_pending(fact, known))
        FACTS[fact].add(&text, known);
    return text.out->len > 0;
}

bool fact_applies(Fact fact, const Subject *subject)
{
    const Known known = known_of(subject);
    return is_pending(fact, &known) || has_value(fact, &known);
}

void fact_row(Text *text, Fact fact, const Subject *subject)
{
    const Known known = known_of(subject);
    const size_t start = text_column(text);
    text_styled(text, STYLE_KEYWORD, FACTS[fact].label);
    text_pad(text, start + LABEL_WIDTH);
    if (is_pending(fact, &known))
        text_styled(text, STYLE_DIM, "…");
    else
        FACTS[fact].add(text, &known);
}

void facts_brief(Text *text, const Subject *subject)
{
    const Known known = known_of(subject);
    const char *separator = "";
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        if (!FACTS[fact].brief || !has_value(fact, &known))
            continue;
        text_styled(text, STYLE_DIM, separator);
        text_add(text, FACTS[fact].brief);
        FACTS[fact].add(text, &known);
        separator = " · ";
    }
}

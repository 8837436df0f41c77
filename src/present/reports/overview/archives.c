#include "present/reports/overview/archives.h"

#include "present/reports/overview/facts.h"
#include "present/reports/overview/sizes.h"
#include "present/text/json.h"

enum { INDENT = 2, SHARES_SHOWN = 15 };

/* The other files beside a directory's jars are no archive, and --class leaves out whole jars. */
static bool is_listed(const Contents *contents, const Archive *archive)
{
    if (archive->is_loose)
        return archive->own.of[CONTENT_CLASS].files > 0;
    return contents_shows(contents, archive);
}

static void add_table(Text *text, GArray *shares, uint32_t most)
{
    SizeTable table = size_table(shares, ORDER_PACKED);
    table.is_wide = table.shows_sources = true;
    size_heading(text, &table);
    text_newline(text);
    for (uint32_t i = 0; i < MIN(shares->len, most); i++) {
        size_row(text, &table, &g_array_index(shares, Share, i));
        text_newline(text);
    }
    if (shares->len > most) {
        text_add(text, "and ");
        text_count(text, shares->len - most, "more", "more");
        text_newline(text);
    }
}

static void add_totals(Text *text, const Contents *contents, uint32_t listed)
{
    Weight weight = {0};
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < contents->outermost->len; i++) {
        const Archive *const archive = contents->outermost->pdata[i];
        if (!is_listed(contents, archive) && archive->nested->len == 0)
            continue;
        weight_add(&weight, &archive->deep);
        bytes += archive->bytes;
    }
    text_count(text, listed, "archive", "archives");
    text_styled(text, STYLE_DIM, " · ");
    size_summary(text, bytes, &weight);
    text_newline(text);
    size_legend(text, &weight, ORDER_PACKED);
    text_newline(text);
}

static void add_fact_list(Text *text, Fact fact, const Identity *identity)
{
    for (uint32_t i = 0; fact == FACT_SERVICES && i < identity->providers->len; i++) {
        text_spaces(text, (size_t)2 * INDENT);
        provider_row(text, &g_array_index(identity->providers, Provider, i));
        text_newline(text);
    }
    for (uint32_t i = 0; fact == FACT_LIBRARIES && i < identity->libraries->len; i++) {
        text_spaces(text, (size_t)2 * INDENT);
        library_row(text, &g_array_index(identity->libraries, KnownLibrary, i));
        text_newline(text);
    }
}

static void add_facts(Text *text, const Contents *contents, const Archive *archive)
{
    const Subject subject = {contents, archive};
    text_newline(text);
    text_name(text, STYLE_HEADING, slice_of(archive->source));
    text_newline(text);
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        if (!fact_applies(fact, &subject))
            continue;
        text_spaces(text, INDENT);
        fact_row(text, fact, &subject);
        text_newline(text);
        add_fact_list(text, fact, &archive->identity);
    }
}

void archives_text(Text *text, const Contents *contents)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Share));
    for (uint32_t i = 0; i < contents->all->len; i++) {
        const Archive *const archive = contents->all->pdata[i];
        const Share share = share_of_archive(contents, archive);
        if (is_listed(contents, archive))
            g_array_append_val(rows, share);
    }
    if (rows->len == 0)
        return;
    add_table(text, rows, UINT32_MAX);
    add_totals(text, contents, rows->len);
    for (uint32_t i = 0; i < rows->len; i++)
        add_facts(text, contents, g_array_index(rows, Share, i).archive);
    if (rows->len > 1)
        return;
    g_autoptr(GArray) shares =
        shares_of_folder(g_array_index(rows, Share, 0).archive, slice_of(""));
    if (shares->len > 0) {
        text_newline(text);
        add_table(text, shares, SHARES_SHOWN);
    }
}

static void json_library(Text *text, const KnownLibrary *library)
{
    static const char *const EVIDENCE[] = {[KNOWN_BY_POM] = "pom",
                                           [KNOWN_BY_FILE_NAME] = "file name",
                                           [KNOWN_BY_MANIFEST] = "manifest",
                                           [KNOWN_BY_PACKAGE] = "package"};
    json_open(text, NULL, '{');
    json_string(text, "group", library->group);
    json_string(text, "artifact", library->artifact);
    json_string(text, "version", library->version);
    json_string(text, "relocated_to", library->relocated_to);
    json_bool(text, "embedded", library_is_embedded(library));
    json_string(text, "known_by", EVIDENCE[library->evidence]);
    json_string(text, "source", library->archive->source);
    text_char(text, '}');
}

static void json_identity(Text *text, const Identity *identity)
{
    static const char *const SIGNATURES[] = {[SIGNATURE_NONE] = NULL,
                                             [SIGNATURE_SOUND] = "signed",
                                             [SIGNATURE_IGNORED] = "ignored",
                                             [SIGNATURE_BROKEN] = "broken"};
    json_string(text, "group", identity->own.group);
    json_string(text, "artifact", identity->own.artifact);
    json_string(text, "version", identity->own.version);
    json_string(text, "module", identity->module);
    json_bool(text, "automatic", identity->is_automatic);
    json_string(text, "main_class", identity->main_class);
    json_string(text, "start_class", identity->start_class);
    json_string(text, "signature", SIGNATURES[identity->signature]);
    json_open(text, "services", '[');
    for (uint32_t i = 0; i < identity->providers->len; i++) {
        const Provider *const provider = &g_array_index(identity->providers, Provider, i);
        json_open(text, NULL, '{');
        json_string(text, "service", provider->service);
        json_string(text, "provider", provider->provider);
        text_char(text, '}');
    }
    text_char(text, ']');
}

static void json_census(Text *text, const Census *census)
{
    json_optional(text, "release", census->newest, census->release);
    json_bool(text, "preview", census->is_preview);
    json_open(text, "languages", '{');
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        if (census->languages[language] > 0)
            json_number(text, language_name(language), (int64_t)census->languages[language]);
    }
    text_char(text, '}');
    json_number(text, "not_inlined", (int64_t)census->not_inlined);
    json_number(text, "not_compiled", (int64_t)census->not_compiled);
}

static void json_archive(Text *text, const Contents *contents, const Archive *archive)
{
    static const char *const KEYS[CONTENT_KIND_COUNT][2] = {
        [CONTENT_CLASS] = {"class_bytes", "class_packed"},
        [CONTENT_NATIVE] = {"native_bytes", "native_packed"},
        [CONTENT_RESOURCE] = {"resource_bytes", "resource_packed"},
        [CONTENT_ARCHIVE] = {"archive_bytes", "archive_packed"},
    };
    json_open(text, NULL, '{');
    json_string(text, "source", archive->source);
    json_number(text, "classes", (int64_t)archive->own.of[CONTENT_CLASS].files);
    json_census(text, &archive->census);
    json_number(text, "bytes", (int64_t)archive->bytes);
    for (ContentKind kind = 0; kind < CONTENT_KIND_COUNT; kind++) {
        json_number(text, KEYS[kind][0], (int64_t)archive->own.of[kind].inflated);
        json_number(text, KEYS[kind][1], (int64_t)archive->own.of[kind].packed);
    }
    json_identity(text, &archive->identity);
    g_autoptr(GPtrArray) libraries = archives_libraries(contents_within(contents, archive));
    json_open(text, "libraries", '[');
    for (uint32_t i = 0; i < libraries->len; i++)
        json_library(text, libraries->pdata[i]);
    text_char(text, ']');
    if (archive->error)
        json_string(text, "problem", archive->error);
    text_line(text, "}");
}

void archives_json(Text *text, const Contents *contents)
{
    for (uint32_t i = 0; i < contents->all->len; i++) {
        if (is_listed(contents, contents->all->pdata[i]))
            json_archive(text, contents, contents->all->pdata[i]);
    }
}

void libraries_text(Text *text, const Contents *contents)
{
    g_autoptr(GPtrArray) libraries = archives_libraries(contents_within(contents, NULL));
    for (uint32_t i = 0; i < libraries->len; i++) {
        library_row(text, libraries->pdata[i]);
        text_newline(text);
    }
}

void libraries_json(Text *text, const Contents *contents)
{
    g_autoptr(GPtrArray) libraries = archives_libraries(contents_within(contents, NULL));
    for (uint32_t i = 0; i < libraries->len; i++) {
        json_library(text, libraries->pdata[i]);
        text_newline(text);
    }
}

void largest_methods_text(Text *text, const Contents *contents)
{
    g_autoptr(GPtrArray) methods = archives_largest_methods(contents_within(contents, NULL));
    for (uint32_t i = 0; i < methods->len; i++) {
        large_method_row(text, methods->pdata[i]);
        text_newline(text);
    }
}

void largest_methods_json(Text *text, const Contents *contents)
{
    g_autoptr(GPtrArray) methods = archives_largest_methods(contents_within(contents, NULL));
    for (uint32_t i = 0; i < methods->len; i++) {
        const LargeMethod *const method = methods->pdata[i];
        json_open(text, NULL, '{');
        json_source(text, "source", method->entry);
        json_method(text, slice_of(method->owner), slice_of(method->name),
                    slice_of(method->descriptor));
        json_number(text, "code_bytes", method->code_length);
        json_bool(text, "not_inlined", method->code_length > FREQ_INLINE_SIZE);
        json_bool(text, "not_compiled", method->code_length > HUGE_METHOD_LIMIT);
        text_line(text, "}");
    }
}

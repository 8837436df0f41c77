#include "present/reports/linkage.h"
#include "present/reports/linkage_digest.h"
#include "present/text/escape.h"

enum { READ_FIRST = 3, COUNT_WIDTH = 5, NAME_WIDTH = 10, COLUMN_GAP = 2 };

static const struct {
    const char *name, *meaning;
    Style style;
} STANDINGS[STANDING_COUNT] = {
    [FINDING_CONFLICT] = {"conflict", "two archives are both present, and disagree", STYLE_PROBLEM},
    [FINDING_BROKEN] = {"broken", "an archive is damaged, or at odds with itself", STYLE_PROBLEM},
    [FINDING_JDK] = {"jdk", "code needs another Java, or an option for this one", STYLE_PROBLEM},
    [FINDING_MISSING] = {"missing", "a library is absent, which is harmless if it is optional",
                         STYLE_PLAIN},
    [STANDING_WARNING] = {"warning", "it links, or its error is caught", STYLE_NOTE},
};

const char *linkage_standing_name(uint32_t standing)
{
    return STANDINGS[standing].name;
}

void linkage_standing(Text *text, const LinkageDigest *digest, uint32_t standing)
{
    TEXT_IN(text, STANDINGS[standing].style,
            text_number_right(text, digest->counts[standing], COUNT_WIDTH));
    text_printf(text, " %-*s", NAME_WIDTH, STANDINGS[standing].name);
    text_styled(text, STYLE_DIM, STANDINGS[standing].meaning);
}

void linkage_group_title(Text *text, const LinkageGroup *group)
{
    const LinkFinding *const first = linkage_group_first(group);
    if (first->library_length == 0) {
        linkage_headline(text, first, NAMES_SIMPLE);
        return;
    }
    text_styled(text, first->fault.is_warning ? STYLE_NOTE : STYLE_PROBLEM, "missing library");
    text_add(text, ": ");
    text_escaped(text, linkage_group_package(group), ESCAPE_DOTTED);
}

void linkage_group_parties(Text *text, const LinkageGroup *group)
{
    const LinkFinding *const first = linkage_group_first(group);
    linkage_origin(text, first->entry, NAMES_SIMPLE);
    if (!first->rival)
        return;
    text_styled(text, STYLE_DIM, " → ");
    linkage_origin(text, first->rival, NAMES_SIMPLE);
}

void linkage_column_names(Text *text)
{
    for (uint32_t i = 0; i < STANDING_COUNT; i++) {
        text_spaces(text, i > 0 ? COLUMN_GAP : 0);
        text_styled(text, STYLE_DIM, STANDINGS[i].name);
    }
    text_styled(text, STYLE_DIM, "  archive");
}

void linkage_archive(Text *text, const LinkageArchive *archive)
{
    for (uint32_t i = 0; i < STANDING_COUNT; i++) {
        const size_t width = strlen(STANDINGS[i].name);
        text_spaces(text, i > 0 ? COLUMN_GAP : 0);
        if (archive->counts[i] > 0) {
            TEXT_IN(text, STANDINGS[i].style, text_number_right(text, archive->counts[i], width));
        } else {
            text_spaces(text, width - 1);
            text_styled(text, STYLE_DIM, "-");
        }
    }
    text_spaces(text, COLUMN_GAP);
    if (archive->entry->container->kind == CONTAINER_FILE)
        text_add(text, "(class files)");
    else if (archive->entry->container->kind == CONTAINER_IMAGE)
        text_untrusted(text, archive->entry->container->source);
    else
        linkage_origin(text, archive->entry, NAMES_SIMPLE);
}

static void add_counts(Text *text, const LinkageDigest *digest)
{
    for (uint32_t i = 0; i < STANDING_COUNT; i++) {
        if (digest->counts[i] == 0)
            continue;
        linkage_standing(text, digest, i);
        text_newline(text);
    }
}

static void add_first_errors(Text *text, const LinkageDigest *digest)
{
    for (uint32_t i = 0, shown = 0; i < digest->errors && shown < READ_FIRST; i++) {
        const LinkageGroup *const group = digest->groups->pdata[i];
        if (group->kin == 0)
            continue;
        if (shown++ == 0) {
            text_styled(text, STYLE_HEADING, "Read first");
            text_newline(text);
        }
        text_spaces(text, 2);
        linkage_group_parties(text, group);
        text_add(text, ": ");
        text_count(text, group->kin, "error", "errors");
        text_newline(text);
        text_spaces(text, 4);
        linkage_group_title(text, group);
        text_newline(text);
    }
}

static void add_archives(Text *text, const GPtrArray *archives, uint32_t most)
{
    const uint32_t shown = archives->len - 1 <= most ? archives->len : most;
    linkage_column_names(text);
    text_newline(text);
    for (uint32_t i = 0; i < shown; i++) {
        linkage_archive(text, archives->pdata[i]);
        text_newline(text);
    }
    if (shown < archives->len) {
        text_style(text, STYLE_DIM);
        text_add(text, "and ");
        text_count(text, archives->len - shown, "more archive", "more archives");
        text_line(text, ", which --all lists");
    }
}

void linkage_overview(Text *text, const LinkageDigest *digest, uint32_t most_archives)
{
    add_counts(text, digest);
    text_newline(text);
    add_first_errors(text, digest);
    if (digest->errors > 0)
        text_newline(text);
    add_archives(text, digest->archives, most_archives);
    text_newline(text);
}

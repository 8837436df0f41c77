#include "ui/views/overview/page.h"

#include "present/java/type.h"
#include "present/reports/copies.h"
#include "present/text/escape.h"
#include "ui/core/state.h"

enum { ROOM_FOR_WIDE = 110 };

static void draw_duplicate(Text *text, const Duplicate *duplicate)
{
    text_styled(text, duplicate->differs ? STYLE_NOTE : STYLE_DIM,
                duplicate->differs ? "differs    " : "identical  ");
    text_class(text, duplicate->name, NAMES_QUALIFIED);
}

void row_draw(View *view, const Row *row, Text *text)
{
    const Page *const page = page_of(view);
    const Subject subject = page_subject(page, page->address.archive);
    SizeTable table = page->table;
    table.is_wide = view->area.width >= ROOM_FOR_WIDE;
    switch ((RowKind)row->kind) {
    case ROW_FACT:
        fact_row(text, (Fact)row->number, &subject);
        break;
    case ROW_HEADING:
        size_heading(text, &table);
        break;
    case ROW_SHARE:
        size_row(text, &table, row->item);
        break;
    case ROW_LIBRARY:
        library_row(text, row->item);
        break;
    case ROW_LARGE_METHOD:
        large_method_row(text, row->item);
        break;
    case ROW_PROVIDER:
        provider_row(text, row->item);
        break;
    case ROW_OVERLAP:
        overlap_row(text, row->item);
        break;
    case ROW_DUPLICATE:
        draw_duplicate(text, row->item);
        break;
    }
}

static void add_source(Text *text, const char *label, const Entry *entry)
{
    g_autofree char *source = entry_source(entry);
    text_styled(text, STYLE_DIM, label);
    text_untrusted(text, source);
    text_newline(text);
}

static void explain_method(Text *text, Slice owner, Slice name, Slice descriptor, uint32_t length)
{
    text_member(text, owner, name, descriptor, NAMES_QUALIFIED);
    text_newline(text);
    if (length > 0)
        limit_explain(text, length);
}

static void explain_share(Text *text, const Page *page, const Share *share)
{
    if (share->kind == SHARE_METHOD) {
        explain_method(text, (Slice){NULL, 0}, share->name, share->descriptor, share->code_length);
        return;
    }
    text_name(text, STYLE_HEADING, share->path.data ? share->path : share->name);
    text_styled(text, STYLE_DIM, " · ");
    size_summary(text, share->packed, &share->weight);
    text_newline(text);
    if (share->kind <= SHARE_FOLDER) {
        size_legend(text, &share->weight, page->address.order);
        text_newline(text);
    }
    const Subject subject = page_subject(page, share->archive);
    if (share->kind == SHARE_ARCHIVE)
        facts_brief(text, &subject);
    else if (share->kind > SHARE_FOLDER && share->entry)
        add_source(text, "", share->entry);
}

static void explain_fact(View *view, const Row *row, Text *text)
{
    static const char *const WORDS[FACT_COUNT] = {
        [FACT_COORDINATES] =
            "From the archive's pom.properties, or else from its name and manifest.",
        [FACT_MODULE] = "The name that it has on the module path.",
        [FACT_MAIN_CLASS] = "The class that java -jar runs.",
        [FACT_START_CLASS] = "The class that Spring Boot's launcher runs.",
        [FACT_JAVA] = "The oldest Java that loads all classes, leaving out multi-release variants "
                      "and module-info. It leads to a class that needs it.",
        [FACT_LANGUAGES] = "Shares of the classes, going by the names of their source files. It "
                           "leads to a class in the commonest.",
        [FACT_SIGNATURE] =
            "The signature file is held against the manifest. Whose key signed it is "
            "not tested.",
        [FACT_SERVICES] = "What is offered to ServiceLoader, in META-INF/services or module-info.",
        [FACT_LIBRARIES] =
            "What is really inside, by name and version. An embedded library is "
            "mixed into another jar, and a shaded one is moved to a new package too.",
        [FACT_METHODS] =
            "HotSpot inlines no method of over 325 bytes of code, and compiles none of "
            "over 8,000.",
        [FACT_DUPLICATES] = "Of a class that two archives have, only the first copy loads.",
    };
    if (WORDS[row->number])
        text_line(text, WORDS[row->number]);
    if (!WORDS[row->number] || view->is_cut)
        row_draw(view, row, text);
}

static void explain_duplicate(Text *text, const Duplicate *duplicate)
{
    add_source(text, "first: ", duplicate->first);
    add_source(text, "later: ", duplicate->later);
}

static void explain_overlap(Text *text, const Overlap *overlap)
{
    text_name(text, STYLE_HEADING, container_short_name(overlap->first));
    text_add(text, " and ");
    text_name(text, STYLE_HEADING, container_short_name(overlap->later));
    text_line(text, overlap->is_unordered
                        ? " come by one wildcard, so a JVM may take these classes from either."
                        : " have the same classes. Those of the first load.");
    text_add(text, overlap->differing > 0 ? "Some copies differ, so the order matters."
                                          : "All copies are identical, so this only takes room.");
}

bool row_explain(View *view, Text *text)
{
    const Row row = view_current(view);
    const LargeMethod *const method = row.item;
    if (view_count(view) == 0)
        return true;
    switch ((RowKind)row.kind) {
    case ROW_FACT:
        explain_fact(view, &row, text);
        break;
    case ROW_HEADING:
        text_key(text, view->explorer, REQUEST_SORT);
        text_add(text, " sorts by the next column. The bars follow it.");
        break;
    case ROW_SHARE:
        explain_share(text, page_of(view), row.item);
        break;
    case ROW_LIBRARY:
        library_explain(text, row.item);
        break;
    case ROW_LARGE_METHOD:
        explain_method(text, slice_of(method->owner), slice_of(method->name),
                       slice_of(method->descriptor), method->code_length);
        break;
    case ROW_PROVIDER:
        provider_row(text, row.item);
        text_newline(text);
        add_source(text, "listed in ", ((const Provider *)row.item)->record);
        break;
    case ROW_OVERLAP:
        explain_overlap(text, row.item);
        break;
    case ROW_DUPLICATE:
        explain_duplicate(text, row.item);
        break;
    }
    return true;
}

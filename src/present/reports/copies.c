#include "present/reports/copies.h"

#include "classfile/names.h"
#include "input/entry.h"
#include "present/java/type.h"
#include "present/reports/overview/sizes.h"
#include "present/text/json.h"

void copy_text(Text *text, const GArray *copies, uint32_t index)
{
    const ClassCopy *const copy = &g_array_index(copies, ClassCopy, index);
    g_autofree char *source = entry_source(copy->entry);
    if (copy->obstacle.kind) {
        g_autofree char *reason = obstacle_reason(copy->obstacle);
        text_styled(text, STYLE_PROBLEM, "not from   ");
        text_untrusted(text, source);
        text_add(text, ": ");
        text_untrusted(text, reason);
        return;
    }
    const char *const later = copy->may_load ? "or from    " : "shadows    ";
    text_styled(text, STYLE_KEYWORD, index == 0 ? "loads from " : later);
    if (index > 0)
        text_styled(text, copy->differs ? STYLE_NOTE : STYLE_DIM,
                    copy->differs ? "a different copy in " : "an identical copy in ");
    text_untrusted(text, source);
    if (copy->in_jdk)
        text_styled(text, STYLE_DIM, "  (the JDK)");
    if (copy->may_load)
        text_styled(text, STYLE_DIM, "  (a wildcard has no fixed order)");
}

void copy_json(Text *text, Slice name, const GArray *copies, uint32_t index)
{
    const ClassCopy *const copy = &g_array_index(copies, ClassCopy, index);
    json_open(text, NULL, '{');
    json_class(text, "class", name);
    json_source(text, "source", copy->entry);
    json_bool(text, "loaded", index == 0 && !copy->obstacle.kind);
    json_bool(text, "differs", copy->differs);
    json_bool(text, "jdk", copy->in_jdk);
    json_bool(text, "may_load", copy->may_load);
    g_autofree char *reason = copy->obstacle.kind ? obstacle_reason(copy->obstacle) : NULL;
    json_string(text, "obstacle", reason);
    text_line(text, "}");
}

static void add_archive(Text *text, const Container *container)
{
    text_name(text, STYLE_HEADING,
              text->mode == TEXT_MARKED ? container_short_name(container)
                                        : slice_of(container->source));
}

/* A few are named, and more go by their package. As they are sorted, the ends tell that. */
static void add_shared(Text *text, const GArray *classes)
{
    enum { FEW = 3 };
    const Duplicate *const all = (const Duplicate *)classes->data;
    const Slice last = all[classes->len - 1].name;
    Slice package = name_package(all->name);
    while (package.length > 0 && !name_is_under(last, package))
        package = name_package(package);
    text_aside(text);
    if (classes->len > FEW && package.length > 0) {
        TEXT_IN(text, STYLE_TYPE, text_escaped(text, package, ESCAPE_DOTTED));
        text_add(text, ".*");
        return;
    }
    for (uint32_t i = 0; i < MIN(classes->len, FEW); i++) {
        text_next_item(text, i == 0);
        text_class(text, all[i].name, NAMES_QUALIFIED);
    }
    text_add(text, classes->len > FEW ? ", …" : "");
}

void overlap_row(Text *text, const Overlap *overlap)
{
    enum { ARCHIVE_COLUMN = 28 };
    const size_t start = text_column(text);
    text_count(text, overlap->classes->len, "class, ", "classes, ");
    if (overlap->differing > 0)
        TEXT_IN(text, STYLE_NOTE, text_count(text, overlap->differing, "differs", "differ"));
    else
        text_styled(text, STYLE_DIM, "identical");
    text_pad(text, start + ARCHIVE_COLUMN);
    if (overlap->first_is_jdk)
        text_styled(text, STYLE_HEADING, "the JDK");
    else
        add_archive(text, overlap->first);
    text_styled(text, STYLE_KEYWORD, overlap->is_unordered ? " or " : " shadows ");
    add_archive(text, overlap->later);
    add_shared(text, overlap->classes);
}

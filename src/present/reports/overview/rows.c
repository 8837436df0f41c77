/* The rows of the lists that facts lead to. */
#include "present/reports/overview/facts.h"

#include "present/java/type.h"
#include "present/reports/overview/sizes.h"
#include "present/text/escape.h"

enum { VERSION_COLUMN = 26, HOLDER_COLUMN = 36, CODE_DIGITS = 6 };

void library_row(Text *text, const KnownLibrary *library)
{
    const size_t start = text_column(text);
    text_name(text, STYLE_HEADING, slice_of(library->artifact));
    text_pad(text, start + VERSION_COLUMN);
    text_name(text, STYLE_NUMBER, slice_of(library->version ? library->version : "?"));
    text_pad(text, start + HOLDER_COLUMN);
    if (library_is_embedded(library))
        text_styled(text, STYLE_NOTE, library->relocated_to ? "shaded in " : "embedded in ");
    text_name(text, STYLE_PLAIN, archive_name(library->archive));
    if (library->relocated_to) {
        text_aside(text);
        text_styled(text, STYLE_DIM, "as ");
        text_name(text, STYLE_TYPE, slice_of(library->relocated_to));
    }
    if (library->group && !(library->relocated_to && text->mode == TEXT_MARKED)) {
        text_aside(text);
        text_name(text, STYLE_DIM, slice_of(library->group));
    }
}

void library_explain(Text *text, const KnownLibrary *library)
{
    static const char *const EVIDENCE[] = {
        [KNOWN_BY_POM] = "Known by its pom.properties.",
        [KNOWN_BY_FILE_NAME] = "It has no pom; this is from the file's name.",
        [KNOWN_BY_MANIFEST] = "It has no pom; this is from the file's name and the manifest.",
        [KNOWN_BY_PACKAGE] = "Known only by its package: the jar does not record its version.",
    };
    TEXT_IN(text, STYLE_HEADING, library_coordinates(text, library));
    text_newline(text);
    text_add(text, library_is_embedded(library) ? "Embedded in " : "The archive ");
    text_name(text, STYLE_PLAIN, archive_name(library->archive));
    if (library->relocated_to) {
        text_add(text, ", and relocated to ");
        text_name(text, STYLE_TYPE, slice_of(library->relocated_to));
    }
    text_line(text, ".");
    text_line(text, EVIDENCE[library->evidence]);
}

void large_method_heading(Text *text)
{
    text_styled(text, STYLE_DIM, "  code  in HotSpot   method");
}

void large_method_row(Text *text, const LargeMethod *method)
{
    text_number_right(text, method->code_length, CODE_DIGITS);
    text_spaces(text, 2);
    limit_remark(text, slice_of(method->name), method->code_length);
    text_member(text, slice_of(method->owner), slice_of(method->name), slice_of(method->descriptor),
                text->mode == TEXT_MARKED ? NAMES_SIMPLE : NAMES_QUALIFIED);
    text_aside(text);
    text_name(text, STYLE_DIM, container_short_name(method->entry->container));
}

void provider_row(Text *text, const Provider *provider)
{
    text_name(text, STYLE_TYPE, slice_of(provider->service));
    text_styled(text, STYLE_DIM, " by ");
    text_untrusted(text, provider->provider);
}

/* The line of source, or of decompiled Java, for each frame. */
#include "present/java/source/java_text.h"
#include "present/reports/trace/report.h"
#include "present/text/body.h"
#include "present/text/escape.h"

enum { MOST_JOINED = 2 }; /* lines, on either side */

/* The frames come by class, so it is enough to keep the last of each. */
typedef struct {
    SourceFinder *finder;
    Decompiler *decompiler;
    TextMode mode;
    Progress *progress;
    const Entry *entry;
    OpenClass open;
    Source *source;
    const Entry *top;
    JavaText *java;
} Quoter;

static void turn_to(Quoter *quoter, const Entry *entry)
{
    open_class_clear(&quoter->open);
    g_clear_pointer(&quoter->source, source_free);
    quoter->entry = entry;
    if (entry && open_class(entry, &quoter->open) && quoter->finder)
        quoter->source = source_of_class(quoter->finder, entry, quoter->open.cls);
}

static const JavaText *java_of(Quoter *quoter)
{
    const Entry *const top = decompiler_top(quoter->decompiler, quoter->entry, quoter->open.cls);
    if (top == quoter->top)
        return quoter->java;
    g_clear_pointer(&quoter->java, java_text_free);
    quoter->top = top;
    g_autoptr(Unit) unit =
        decompile(quoter->decompiler, top, (DecompileOptions){.cancel = &quoter->progress->cancel});
    if (unit)
        quoter->java = java_text_new(unit, quoter->mode, (JavaOptions){.has_spans = true});
    return quoter->java;
}

static uint32_t line_start(const char *text, uint32_t at)
{
    while (at > 0 && text[at - 1] != '\n')
        at--;
    return at;
}

static bool is_wrapped(const char *newline)
{
    return *newline && !strchr(";{}:\n", newline[-1]);
}

/* The line at that byte, with the rest of it if it was too long. It starts in `statement`. */
static char *unwrapped_line(const char *text, uint32_t statement, uint32_t at)
{
    uint32_t start = line_start(text, at);
    for (uint32_t i = 0; i < MOST_JOINED && start > statement && is_wrapped(text + start - 1); i++)
        start = line_start(text, start - 1);
    GString *const joined = g_string_new(NULL);
    const char *line = text + start;
    for (uint32_t after = 0;; line++) {
        line += strspn(line, " ");
        if (joined->len > 0 && line[0] != '.' && joined->str[joined->len - 1] != '(')
            g_string_append_c(joined, ' ');
        const size_t length = strcspn(line, "\n");
        g_string_append_len(joined, line, (gssize)length);
        line += length;
        if (!is_wrapped(line))
            return g_string_free(joined, FALSE);
        if (line > text + at && ++after > MOST_JOINED)
            return g_string_free(g_string_append(joined, " …"), FALSE);
    }
}

/* One statement may hold several lambdas, so this is only the body that the span is in. NULL if
 * that is a block, whose statements are lines. */
static char *lambda_line(const JavaText *java, uint32_t statement, uint32_t span, TextMode mode)
{
    const char *const text = java->text->str;
    const uint32_t start = java_span(java, statement)->start;
    const char *const arrow =
        g_strrstr_len(text + start, java_span(java, span)->start - start, " -> ");
    if (!arrow)
        return NULL;
    while (text + java_span(java, java_span(java, span)->parent)->start > arrow)
        span = java_span(java, span)->parent;
    const Span *const body = java_span(java, span);
    const size_t length = MIN(body->end - body->start, strcspn(text + body->start, "\n"));
    Text line = text_new(mode);
    text_add(&line, "… -> ");
    g_string_append_len(line.out, text + body->start, (gssize)length);
    text_styled(&line, STYLE_DIM, length < body->end - body->start ? " …" : "");
    text_style(&line, STYLE_PLAIN);
    return g_string_free(line.out, FALSE);
}

static char *java_line(Quoter *quoter, const FramePlace *place)
{
    const JavaText *const java = java_of(quoter);
    const Node *const method =
        node_ancestor(node_at_offset(quoter->open.cls, place->offset), F_METHOD_INFO);
    const JavaPart *const part = java && method ? java_part_of(java, place->entry, method) : NULL;
    if (!part || part->problem || part->instruction_count == 0 || java->is_cut)
        return NULL;
    const uint32_t span = java->owners[java_origin_at(part, (uint32_t)place->pc)];
    if (span == NO_SPAN || java_span(java, span)->kind == SPAN_CLASS)
        return NULL;
    uint32_t statement = span;
    while (java_span(java, statement)->kind > SPAN_STATEMENT)
        statement = java_span(java, statement)->parent;
    char *const body = place->method && (place->method->flags & ACC_SYNTHETIC)
                           ? lambda_line(java, statement, span, quoter->mode)
                           : NULL;
    return body ? body
                : unwrapped_line(java->text->str, java_span(java, statement)->start,
                                 java_span(java, span)->start);
}

static void quote(Quoter *quoter, PlacedFrame *frame)
{
    const FramePlace *const place = &frame->place;
    if (place->entry != quoter->entry)
        turn_to(quoter, place->entry);
    const char *const line = source_line(quoter->source, place->source_line);
    if (line && *line) {
        Text text = text_new(quoter->mode);
        text_name(&text, STYLE_SOURCE, slice_of(line));
        frame->code = g_string_free(text.out, FALSE);
    } else if (quoter->open.cls) {
        frame->is_decompiled = true;
        frame->code = java_line(quoter, place);
    }
}

void trace_report_add_code(TraceReport *report, Loader *loader, SourceFinder *finder, TextMode mode,
                           Progress *progress)
{
    g_autoptr(Decompiler) decompiler = decompiler_new(loader);
    Quoter quoter = {finder, decompiler, mode, progress};
    progress->done = 0;
    progress->total = report->frames->len;
    for (uint32_t i = 0; i < report->frames->len && !progress->cancel; i++, progress->done++) {
        PlacedFrame *const frame = report->frames->pdata[i];
        if (frame->place.pc >= 0)
            quote(&quoter, frame);
    }
    turn_to(&quoter, NULL);
    g_clear_pointer(&quoter.java, java_text_free);
}

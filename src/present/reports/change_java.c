#include "base/bisect.h"
#include "classfile/member.h"
#include "input/open_class.h"
#include "present/java/source/java_text.h"
#include "present/reports/change.h"

/* In a large nest a class is taken by itself, or the work would go with the square of that. */
static JavaText *decompile_around(Loader *loader, const Entry *entry)
{
    enum { LARGEST_NEST = 64 };
    g_autoptr(Decompiler) decompiler = decompiler_new(loader);
    g_auto(OpenClass) own = {0}, outer = {0};
    const Entry *const top =
        open_class(entry, &own) ? decompiler_top(decompiler, entry, own.cls) : entry;
    if (open_class(top, &outer) &&
        node_children(outer.cls, class_nesting_table(outer.cls)).count <= LARGEST_NEST)
        entry = top;
    g_autoptr(Unit) unit = decompile(decompiler, entry, (DecompileOptions){0});
    return unit ? java_text_new(unit, TEXT_PLAIN, (JavaOptions){.has_spans = true}) : NULL;
}

/* The method's own text, or that of its lambda; NULL if it has none. */
static const JavaPart *shown_part(const JavaText *java, const Entry *entry, const Node *method)
{
    const JavaPart *const part = java && method ? java_part_of(java, entry, method) : NULL;
    return part && !part->problem && part->instruction_count > 0 &&
                   java_span(java, part->span)->kind != SPAN_CLASS
               ? part
               : NULL;
}

static void place_lines(const JavaText *java, const JavaPart *part, GArray *lines,
                        const GArray *starts)
{
    for (uint32_t i = part->instruction_count; i-- > 0;) {
        const uint32_t offset = java_span(java, java->owners[part->first_origin + i])->start;
        uint32_t at = 0;
        BISECT(at, starts->len - 1, g_array_index(starts, uint32_t, at + 1) <= offset);
        g_array_index(lines, CodeLine, at).pc = part->pcs[i];
    }
    for (uint32_t i = 1; i < lines->len; i++) {
        CodeLine *const line = &g_array_index(lines, CodeLine, i);
        line->pc = line->pc ? line->pc : line[-1].pc;
    }
    g_array_index(lines, CodeLine, 0).pc = 0;
}

static GArray *lines_of(const JavaText *java, const JavaPart *part)
{
    GArray *const lines = g_array_new(FALSE, FALSE, sizeof(CodeLine));
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    const Span *const span = java_span(java, part->span);
    const char *const text = java->text->str;
    uint32_t start = span->start;
    while (start > 0 && text[start - 1] != '\n')
        start--;
    /* The change has the method's heading already. */
    const char *const body = g_strstr_len(text + start, span->end - start, "{\n");
    const bool has_heading = span->kind == SPAN_MEMBER && body;
    uint32_t end = span->end;
    start = has_heading ? (uint32_t)(body - text) + 2 : start;
    while (has_heading && text[end - 1] != '\n')
        end--;
    const size_t indent = strspn(text + start, " ");
    for (uint32_t length = 0; start < end || lines->len == 0; start += length + 1) {
        length = (uint32_t)strcspn(text + start, "\n");
        const size_t skipped = MIN(indent, strspn(text + start, " "));
        g_array_append_val(lines, ((CodeLine){CODE_JAVA, .java = g_strndup(text + start + skipped,
                                                                           length - skipped)}));
        g_array_append_val(starts, start);
    }
    place_lines(java, part, lines, starts);
    return lines;
}

void pair_diff_show_java(const Diff *diff, const PairDiff *result)
{
    const Entry *const *const entries = result->pair->entries;
    JavaText *texts[SIDES] = {NULL, NULL};
    bool is_decompiled = false;
    for (uint32_t i = 0; i < pair_diff_count(result); i++) {
        Change *const change = &result->classes->changes[i];
        const JavaPart *parts[SIDES] = {NULL, NULL};
        if (!change->code || !entries[OLD] || !entries[NEW])
            continue;
        FOR_EACH_SIDE (side) {
            texts[side] = is_decompiled ? texts[side]
                                        : decompile_around(diff_loader(diff, side), entries[side]);
            parts[side] = shown_part(texts[side], entries[side], change->members[side]);
        }
        is_decompiled = true;
        CodeDiff *const java =
            parts[OLD] && parts[NEW]
                ? code_diff_of_java((GArray *[]){lines_of(texts[OLD], parts[OLD]),
                                                 lines_of(texts[NEW], parts[NEW])})
                : NULL;
        if (java) {
            code_diff_free(change->code);
            change->code = java;
        }
    }
    FOR_EACH_SIDE (side)
        g_clear_pointer(&texts[side], java_text_free);
}

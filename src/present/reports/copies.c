#include "present/reports/copies.h"

#include "input/entry.h"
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

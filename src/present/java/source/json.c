#include "present/text/json.h"
#include "present/java/source/java_text.h"

static void add_part(Text *text, const JavaPart *part)
{
    json_method(text, slice_of(part->class_name), part->name, part->descriptor);
}

static void add_problems(Text *text, const JavaText *java)
{
    json_open(text, "problems", '[');
    for (uint32_t i = 0; i < java->parts->len; i++) {
        if (!java_part(java, i)->problem)
            continue;
        json_open(text, NULL, '{');
        add_part(text, java_part(java, i));
        json_string(text, "reason", java_part(java, i)->problem);
        text_char(text, '}');
    }
    text_char(text, ']');
}

/* By byte: how many characters come before it. NULL if that is the same. */
static uint32_t *count_characters(const GString *string)
{
    if (g_str_is_ascii(string->str))
        return NULL;
    uint32_t *const counts = g_new0(uint32_t, string->len + 1);
    for (size_t i = 0; i < string->len; i++)
        counts[i + 1] = counts[i] + ((string->str[i] & 0xC0) != 0x80);
    return counts;
}

/* A span with instructions of several methods comes once for each. */
static void add_spans(Text *text, const JavaText *java)
{
    const JavaPart *const last = java_part(java, java->parts->len - 1);
    const uint32_t origins = last->first_origin + last->instruction_count;
    g_autofree uint32_t *firsts = g_new0(uint32_t, java->spans->len);
    g_autofree uint32_t *nexts = g_new0(uint32_t, origins);
    g_autofree uint32_t *characters = count_characters(java->text);
    for (uint32_t origin = origins; origin-- > 1;) {
        if (java->owners[origin] == NO_SPAN)
            continue;
        nexts[origin] = firsts[java->owners[origin]];
        firsts[java->owners[origin]] = origin;
    }
    json_open(text, "spans", '[');
    g_auto(Text) method = text_new(TEXT_PLAIN); /* the keys of `part`, which most spans repeat */
    const JavaPart *part = NULL;
    for (uint32_t i = 0; i < java->spans->len && !text_is_full(text); i++) {
        const Span *const span = java_span(java, i);
        for (uint32_t origin = firsts[i]; origin;) {
            if (!part || origin - part->first_origin >= part->instruction_count) {
                part = java_part_at(java, origin);
                text_empty(&method);
                add_part(&method, part);
            }
            json_open(text, NULL, '{');
            json_number(text, "start", characters ? characters[span->start] : span->start);
            json_number(text, "end", characters ? characters[span->end] : span->end);
            json_key(text, NULL);
            text_bytes(text, method.out->str, method.out->len);
            json_open(text, "pcs", '[');
            for (; origin && origin - part->first_origin < part->instruction_count;
                 origin = nexts[origin])
                json_number(text, NULL, part->pcs[origin - part->first_origin]);
            text_add(text, "]}");
        }
    }
    text_char(text, ']');
}

void java_text_json(Text *text, const JavaText *java)
{
    json_slice(text, "text", slice_of_string(java->text));
    add_problems(text, java);
    add_spans(text, java);
}

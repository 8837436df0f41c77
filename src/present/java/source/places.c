/* Finding things in a finished text. */
#include "base/bisect.h"
#include "present/java/source/java_text.h"

const JavaPart *java_part_at(const JavaText *java, uint32_t origin)
{
    uint32_t at = 0;
    BISECT(at, java->parts->len - 1, java_part(java, at + 1)->first_origin <= origin);
    return java_part(java, at);
}

const JavaPart *java_part_of(const JavaText *java, const Entry *entry, const Node *member)
{
    const uint32_t position = member ? node_position(member) : 0;
    for (uint32_t i = 0; i < java->parts->len; i++) {
        const JavaPart *const part = java_part(java, i);
        if (part->entry == entry &&
            (!member || (part->name.data && part->position == position &&
                         part->is_method == (member->field == F_METHOD_INFO))))
            return part;
    }
    return NULL;
}

uint32_t java_origin_at(const JavaPart *method, uint32_t pc)
{
    uint32_t at = 0;
    BISECT(at, MAX(method->instruction_count, 1) - 1, method->pcs[at + 1] <= pc);
    return method->first_origin + at;
}

uint32_t java_span_after(const JavaText *java, uint32_t span)
{
    uint32_t at = 0;
    BISECT(at, java->spans->len,
           at <= span || java_span(java, at)->start < java_span(java, span)->end);
    return at;
}

bool java_span_is_within(const JavaText *java, uint32_t span, uint32_t outer)
{
    while (span != NO_SPAN && span > outer)
        span = java_span(java, span)->parent;
    return span == outer;
}

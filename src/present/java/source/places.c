/* Finding things in a finished text. */
#include "present/java/source/java_text.h"

const JavaPart *java_part_at(const JavaText *java, uint32_t origin)
{
    uint32_t low = 0;
    for (uint32_t high = java->parts->len; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(java_part(java, middle)->first_origin <= origin ? &low : &high) = middle;
    }
    return java_part(java, low);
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
    uint32_t low = 0;
    for (uint32_t high = method->instruction_count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(method->pcs[middle] <= pc ? &low : &high) = middle;
    }
    return method->first_origin + low;
}

uint32_t java_span_after(const JavaText *java, uint32_t span)
{
    uint32_t low = span;
    for (uint32_t high = java->spans->len; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(java_span(java, middle)->start < java_span(java, span)->end ? &low : &high) = middle;
    }
    return low + 1;
}

bool java_span_is_within(const JavaText *java, uint32_t span, uint32_t outer)
{
    while (span != NO_SPAN && span > outer)
        span = java_span(java, span)->parent;
    return span == outer;
}

/* Each instruction gets one span: that of its tree, or else one that its neighbours tell. */
#include "present/java/source/writer.h"

#include "classfile/code.h"

static JavaPart *part_at(const Writer *writer, uint32_t index)
{
    return &g_array_index(writer->java->parts, JavaPart, index);
}

static void add_member_part(Writer *writer, JavaPart part, const Definition *member)
{
    Arena *const arena = &writer->java->arena;
    const Feature *const feature = member->feature;
    part.is_method = feature->is_method;
    part.position = node_position(feature->node);
    part.problem = NULL;
    if (writer->options.has_spans || member->problem) {
        part.name = arena_keep_slice(arena, feature->name);
        part.descriptor = arena_keep_slice(arena, feature->descriptor);
    }
    part.instruction_count = member->instruction_count;
    if (writer->options.has_spans && member->instruction_count > 0)
        part.pcs = memcpy(ARENA_NEW(arena, uint16_t, part.instruction_count), member->pcs,
                          part.instruction_count * sizeof *part.pcs);
    g_array_append_val(writer->java->parts, part);
}

void spans_start(Writer *writer)
{
    JavaText *const java = writer->java;
    const Declarations classes = unit_classes(writer->unit);
    uint32_t origin = 1;
    for (uint32_t i = 0; i < classes.count; i++) {
        const Declaration *const declaration = classes.items[i];
        JavaPart part = {declaration->cls->summary->entry,
                         arena_keep(&java->arena, (const char *)declaration->cls->name.data),
                         .span = NO_SPAN, .first_origin = origin};
        g_array_append_val(java->parts, part);
        for (uint32_t k = 0; k < declaration->members.count; k++) {
            part.first_origin = origin;
            add_member_part(writer, part, declaration->members.items[k]);
            origin += declaration->members.items[k]->instruction_count;
        }
    }
    writer->span = NO_SPAN;
    if (writer->options.has_spans)
        java->owners =
            memset(ARENA_NEW(&java->arena, uint32_t, origin), 0xFF, origin * sizeof(uint32_t));
}

Span *span_open(Writer *writer, SpanKind kind)
{
    if (!writer->options.has_spans)
        return NULL;
    GArray *const spans = writer->java->spans;
    const Span span = {(uint32_t)writer->text.out->len, 0, writer->span, .kind = (uint8_t)kind};
    writer->span = spans->len;
    g_array_append_val(spans, span);
    return &g_array_index(spans, Span, writer->span);
}

void span_open_part(Writer *writer, SpanKind kind, uint32_t part)
{
    Span *const span = span_open(writer, kind);
    if (span)
        span->part = part;
    span_take_part(writer, part);
}

void span_close(Writer *writer)
{
    if (!writer->options.has_spans)
        return;
    Span *const span = &g_array_index(writer->java->spans, Span, writer->span);
    span->end = (uint32_t)writer->text.out->len;
    writer->span = span->parent;
}

void span_take(Writer *writer, const Tree *tree)
{
    if (!writer->options.has_spans || !tree->origin)
        return;
    Span *const span = &g_array_index(writer->java->spans, Span, writer->span);
    uint32_t *const owner = &writer->java->owners[unit_origin_heir(writer->unit, tree->origin)];
    if (*owner != NO_SPAN)
        return;
    *owner = writer->span;
    if (span->kind >= SPAN_STATEMENT && !span->origin)
        span->origin = tree->origin;
}

void span_take_part(Writer *writer, uint32_t part)
{
    if (part_at(writer, part)->span == NO_SPAN)
        part_at(writer, part)->span = writer->span;
}

static uint32_t common_span(const JavaText *java, uint32_t a, uint32_t b)
{
    while (a != b) {
        uint32_t *const later = a > b ? &a : &b;
        *later = java_span(java, *later)->parent;
        if (*later == NO_SPAN)
            return NO_SPAN;
    }
    return a;
}

/* What only moves a value belongs to that value; anything else to what it lies between. */
static void adopt_orphans(const Writer *writer, const Definition *method, uint32_t home)
{
    const JavaText *const java = writer->java;
    uint32_t *const owners = java->owners + method->first_origin;
    Code code;
    code_read(method->owner->cls->file, method->feature->node, &code);
    for (uint32_t i = 0, next = 0; i < method->instruction_count; i++) {
        if (owners[i] != NO_SPAN)
            continue;
        for (next = MAX(next, i); next < method->instruction_count && owners[next] == NO_SPAN;)
            next++;
        const uint8_t opcode = code.bytes.data[method->pcs[i]];
        uint32_t span = i > 0 ? owners[i - 1] : home;
        Instruction jump;
        if (opcode == OP_GOTO && i > 0 &&
            instruction_decode(code.bytes, method->pcs[i], &jump) == INSTRUCTION_OK &&
            jump.operand >= 0 && jump.operand < method->pcs[i]) {
            /* It closes a loop. */
            const uint32_t head =
                java_origin_at(part_at(writer, method->number), (uint32_t)jump.operand);
            span =
                java->owners[head] == NO_SPAN ? home : common_span(java, span, java->owners[head]);
            span = java_span_is_within(java, span, home) ? span : home;
        } else if (opcode < OP_POP || opcode > OP_SWAP) {
            span = i > 0 && next < method->instruction_count ? common_span(java, span, owners[next])
                                                             : home;
            span = java_span_is_within(java, span, home) ? span : home;
        }
        owners[i] = span;
    }
}

void spans_finish(Writer *writer)
{
    if (!writer->options.has_spans)
        return;
    uint32_t *const owners = writer->java->owners;
    for (uint32_t origin = 1; origin < unit_origin_count(writer->unit); origin++)
        owners[origin] = owners[unit_origin_heir(writer->unit, origin)];
    const Declarations classes = unit_classes(writer->unit);
    for (uint32_t i = 0; i < classes.count; i++) {
        const Declaration *const declaration = classes.items[i];
        JavaPart *const whole = part_at(writer, declaration->number);
        if (whole->span == NO_SPAN && declaration->outer && !writer->options.wants)
            whole->span = part_at(writer, declaration->outer->number)->span;
        for (uint32_t k = 0; k < declaration->members.count; k++) {
            const Definition *const member = declaration->members.items[k];
            JavaPart *const part = part_at(writer, member->number);
            if (part->span == NO_SPAN && !writer->options.wants)
                part->span = whole->span;
            if (part->span != NO_SPAN && member->instruction_count > 0)
                adopt_orphans(writer, member, part->span);
        }
    }
}

/* From spans to nodes, and back. */
#include "classfile/code.h"
#include "classfile/link.h"
#include "ui/core/state.h"
#include "ui/views/java/java_page.h"

uint32_t java_span_of(const JavaPage *page, const Document *document, const Node *node)
{
    const Node *const member = node_ancestor_meaning(node, MEANS_MEMBER);
    const Node *const code = node_ancestor(node, F_CODE_ARRAY);
    const bool is_listed =
        member && (member->field == F_METHOD_INFO || member->field == F_FIELD_INFO);
    if (!is_listed && node->parent && node->field != F_THIS_CLASS)
        return NO_SPAN;
    const JavaPart *const part =
        java_part_of(page->java, document->entry, is_listed ? member : NULL);
    if (!part)
        return NO_SPAN;
    return code && part->instruction_count > 0
               ? page->java->owners[java_origin_at(part, node->offset - code->offset)]
               : part->span;
}

/* A place, such as the `x` of `x = 1`, goes by its assignment, and an `if` by its condition. */
static uint32_t main_span(const JavaText *java, uint32_t span)
{
    const uint32_t end = java_span_after(java, span);
    for (uint32_t i = span; java_span(java, span)->kind == SPAN_STATEMENT && i < end; i++) {
        const Span *const inner = java_span(java, i);
        if ((inner->kind == SPAN_STATEMENT || inner->kind == SPAN_EXPRESSION) && inner->origin)
            return i;
    }
    for (const Span *at = java_span(java, span);
         at->kind == SPAN_TYPE || (at->kind >= SPAN_STATEMENT && !at->origin);
         at = java_span(java, span))
        span = at->parent;
    return span;
}

static const JavaPart *part_of(const JavaText *java, const Span *span)
{
    return span->kind >= SPAN_STATEMENT ? java_part_at(java, span->origin)
                                        : java_part(java, span->part);
}

static const Node *member_node(const ClassFile *cls, const JavaPart *part)
{
    const Node *const table =
        node_child(cls, class_root(cls), part->is_method ? F_METHODS : F_FIELDS);
    return part->name.data ? node_nth(cls, table, part->position)
                           : node_child(cls, class_root(cls), F_THIS_CLASS);
}

static const Node *node_of(const JavaText *java, const Span *span, const ClassFile *cls)
{
    const JavaPart *const part = part_of(java, span);
    const Node *const member = member_node(cls, part);
    const Node *const instruction =
        member && span->kind >= SPAN_STATEMENT
            ? link_instruction(cls, member, part->pcs[span->origin - part->first_origin])
            : NULL;
    return instruction ? instruction : member ? member : class_root(cls);
}

bool java_span_selects(const View *view, uint32_t span, const Node *node)
{
    const JavaText *const java = java_of(view);
    const Span *const main =
        span < java->spans->len ? java_span(java, main_span(java, span)) : NULL;
    return main && part_of(java, main)->entry == view->document->entry &&
           node_of(java, main, view->document->cls) == node;
}

/* The spans from `first` to before `end`. */
typedef struct {
    uint32_t first, end;
} Range;

static bool is_in(Range range, uint32_t span)
{
    return span >= range.first && span < range.end;
}

static void light_method(const JavaText *java, const JavaPart *part, const ClassFile *cls,
                         const Range *ranges, uint8_t *lights)
{
    Code code = {0};
    for (uint32_t i = 0; i < part->instruction_count; i++) {
        const uint32_t owner = java->owners[part->first_origin + i];
        if (!is_in(ranges[LIT_AROUND], owner) ||
            (!code.array && !code_read(cls, member_node(cls, part), &code)))
            continue;
        const uint32_t end = i + 1 < part->instruction_count ? part->pcs[i + 1] : code.bytes.length;
        memset(lights + code.array->offset + part->pcs[i],
               is_in(ranges[LIT_FULLY], owner) ? LIT_FULLY : LIT_AROUND, end - part->pcs[i]);
    }
}

void java_light(View *view, uint32_t span)
{
    Scene *const scene = &view->explorer->scene;
    const JavaText *const java = java_of(view);
    scene->span = span;
    g_clear_pointer(&scene->lights, g_bytes_unref);
    span = java_span(java, span)->kind == SPAN_TYPE ? main_span(java, span) : span;
    if (java_span(java, span)->kind < SPAN_STATEMENT)
        return;
    uint32_t statement = span;
    while (java_span(java, statement)->kind > SPAN_STATEMENT &&
           java_span(java, java_span(java, statement)->parent)->kind >= SPAN_STATEMENT)
        statement = java_span(java, statement)->parent;
    const Range ranges[] = {[LIT_AROUND] = {statement, java_span_after(java, statement)},
                            [LIT_FULLY] = {span, java_span_after(java, span)}};
    const ClassFile *const cls = view->document->cls;
    uint8_t *const lights = g_malloc0(cls->size);
    for (uint32_t i = 0; i < java->parts->len; i++) {
        if (java_part(java, i)->entry == view->document->entry)
            light_method(java, java_part(java, i), cls, ranges, lights);
    }
    scene->lights = g_bytes_new_take(lights, cls->size);
}

void java_select(View *view, uint32_t span)
{
    Explorer *const explorer = view->explorer;
    const JavaText *const java = java_of(view);
    const Span *const main = java_span(java, main_span(java, span));
    g_autoptr(Document) document = explorer_document(explorer, part_of(java, main)->entry);
    if (!document->cls)
        return;
    scene_select_across(explorer, document, node_of(java, main, document->cls), view);
    java_light(view, span);
}

/* What a framework may do for the annotations of a class. */
#include "classfile/names.h"
#include "program/reach/survey.h"
#include "program/uses.h"

static bool name_class(Slice name, void *data)
{
    aim_at_class(data, name, FACT_NAMED, HOP_REFLECTION);
    return false;
}

/* False if it has none that could matter to a framework. */
static bool read_annotations(Reading *reading, const Node *holder)
{
    const ClassFile *const cls = reading->cls;
    const Node *const attribute = node_attribute(cls, holder, F_VISIBLE_ANNOTATIONS);
    bool has_any = false;
    for (const Node *node = attribute; node; node = node_next(cls, node, attribute)) {
        const Slice text = pool_utf8(cls, node_pool_index(node));
        if (node->field == F_ANNOTATION_TYPE) {
            if (slice_is(text, "Lscala/reflect/ScalaSignature;") ||
                slice_is(text, "Lkotlin/Metadata;"))
                return has_any;
            has_any |= !slice_has_prefix(text, "Ljava/lang/");
            aim_at_class(reading, name_in_descriptor(text), FACT_ANNOTATED, HOP_LOAD);
        } else if (node->field == F_CLASS_LITERAL || node->field == F_ENUM_TYPE) {
            uses_each_class(text, name_class, reading);
        } else if (node->field == F_STRING_CONSTANT) {
            resources_each_named(reading->reach->resources, text, add_aim, reading);
        }
    }
    return has_any;
}

/* A framework may call an annotated method, and make what that or an annotated field takes. */
void read_annotated(Reading *reading)
{
    const ClassFile *const cls = reading->cls;
    const Summary *const own = reading->own;
    const uint32_t first = reading->survey->aims.count;
    const Skim skim = skim_class(cls);
    SkimList lists[] = {skim.fields, skim.methods};
    SkimMember skimmed;
    read_annotations(reading, class_root(cls));
    for (uint32_t i = 0; i < own->member_count; i++) {
        const SummaryMember *const member = &own->members[i];
        if (!skim_next_member(cls, &lists[member->is_method], &skimmed) ||
            !skim_attribute(cls, skimmed.attributes, F_VISIBLE_ANNOTATIONS).data ||
            !read_annotations(
                reading,
                node_nth(cls,
                         node_child(cls, class_root(cls), member->is_method ? F_METHODS : F_FIELDS),
                         summary_member_position(member))))
            continue;
        uses_each_class(member_descriptor(member), name_class, reading);
        if (member->is_method && !(member->flags & ACC_ABSTRACT))
            add_aim((Aim){member, NULL, FACT_METHOD, HOP_REFLECTION}, reading);
    }
    add_steps(reading, first, reading->survey->aims.count, NO_PC, -FACT_ANNOTATED);
}

/* The uses in annotations, record components and module declarations. */
#include "classfile/names.h"
#include "program/use_walk.h"

static bool holds_uses(const UseWalk *walk, Slice name)
{
    const bool wants_utf8 = (walk->filter->tags & TAG_BIT(TAG_UTF8)) != 0;
    if (walk->filter->as_run &&
        (slice_has_prefix(name, "RuntimeInvisible") || slice_has_suffix(name, "TypeAnnotations")))
        return false;
    if (slice_has_prefix(name, "Runtime") || slice_is(name, "AnnotationDefault") ||
        slice_is(name, "Record"))
        return wants_utf8 || (walk->in_pool && (walk->filter->tags & TAGS_NUMBER));
    return walk->in_pool && (slice_is(name, "Module") || slice_is(name, "ModuleMainClass"));
}

/* An element's name or an enum constant's; `type` is the index of its class's descriptor. */
static void walk_name(UseWalk *walk, const Node *node, uint16_t type)
{
    const ClassFile *const cls = walk->cls;
    const uint16_t index = node_pool_index(node);
    if (pool_tag(cls, index) != TAG_UTF8 || !use_walk_wants(walk, index, WANT_NAME))
        return;
    const bool is_constant = node->field == F_ENUM_NAME;
    const Reference reference = {.tag = is_constant ? TAG_FIELDREF : TAG_INTERFACE_METHODREF,
                                 .owner = name_in_descriptor(pool_utf8(cls, type)),
                                 .name = pool_utf8(cls, index),
                                 .descriptor =
                                     is_constant ? pool_utf8(cls, type) : (Slice){NULL, 0}};
    if (reference.owner.data)
        use_walk_emit(walk, (Use){.kind = is_constant ? USE_READ : USE_ELEMENT,
                                  .role = is_constant ? "annotation" : NULL,
                                  .index = index,
                                  .by_name = true,
                                  .reference = reference});
}

static void walk_index(UseWalk *walk, const Node *node)
{
    const ClassFile *const cls = walk->cls;
    const uint16_t index = node_pool_index(node);
    if (!pool_is(cls, index, node_field(node)->tags))
        return;
    switch (node->field) {
    case F_ANNOTATION_TYPE:
    case F_ENUM_TYPE:
    case F_CLASS_LITERAL:
        use_walk_types(walk, index, "annotation");
        break;
    case F_INT_CONSTANT:
    case F_LONG_CONSTANT:
    case F_FLOAT_CONSTANT:
    case F_DOUBLE_CONSTANT:
    case F_STRING_CONSTANT:
        use_walk_entry(walk, index, USE_STRING, "annotation");
        break;
    case F_ENUM_NAME:
        walk_name(walk, node, node_u2(cls, node->parent, F_ENUM_TYPE));
        break;
    case F_ELEMENT_NAME:
        walk_name(walk, node, node_u2(cls, node->parent->parent->parent, F_ANNOTATION_TYPE));
        break;
    case F_USES:
    case F_PROVIDES_INDEX:
    case F_PROVIDER:
    case F_MAIN_CLASS:
        use_walk_entry(walk, index, USE_TYPE, "module");
        break;
    default:
        break;
    }
}

void use_walk_nodes(UseWalk *walk, const SkimAttribute *attribute)
{
    const ClassFile *const cls = walk->cls;
    if (attribute->body.length == 0 || !holds_uses(walk, attribute->name))
        return;
    /* The byte before the body is the end of attribute_length. */
    const Node *const length = node_at_offset(cls, skim_offset(cls, attribute->body.data) - 1);
    if (!length || length->field != F_ATTRIBUTE_LENGTH)
        return;
    for (const Node *node = length->parent; node; node = node_next(cls, node, length->parent)) {
        if (node_pool_index(node) == 0)
            continue;
        walk->at.offset = node->offset;
        walk->at.node = node;
        walk_index(walk, node);
    }
    walk->at.node = NULL;
}

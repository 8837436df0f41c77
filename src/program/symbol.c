#include "program/symbol.h"

#include "classfile/code.h"
#include "classfile/link.h"
#include "classfile/member.h"
#include "classfile/names.h"
#include "program/uses.h"

/* No list on a screen is of use beyond this. */
enum { MOST_SYMBOLS = 256 };

typedef struct {
    const ClassFile *cls;
    GArray *symbols;
} Collector;

static void add(Collector *collector, Reference symbol)
{
    GArray *const symbols = collector->symbols;
    for (uint32_t i = 0; i < symbols->len; i++) {
        const Reference *const other = &g_array_index(symbols, Reference, i);
        if (slice_equal(other->owner, symbol.owner) && slice_equal(other->name, symbol.name) &&
            slice_equal(other->descriptor, symbol.descriptor))
            return;
    }
    if (symbol.owner.data && symbols->len < MOST_SYMBOLS)
        g_array_append_val(symbols, symbol);
}

static bool add_class(Slice name, void *data)
{
    Collector *const collector = data;
    add(collector, (Reference){.owner = uses_lasting_name(collector->cls, name)});
    return false;
}

static void add_entry(Collector *collector, uint16_t index)
{
    const ClassFile *const cls = collector->cls;
    Reference member;
    if (pool_tag(cls, index) == TAG_CLASS)
        add(collector, (Reference){.owner = name_element(pool_class_name(cls, index))});
    else if (uses_member(cls, index, &member))
        add(collector, member);
    else
        uses_each_class(uses_types_text(cls, index), add_class, collector);
}

/* The handles among the arguments say most: a lambda's body comes first. */
static void add_bootstrap(Collector *collector, const Node *row)
{
    const ClassFile *const cls = collector->cls;
    NODE_FOR_EACH (argument, cls, node_child(cls, row, F_BOOTSTRAP_ARGUMENTS)) {
        if (pool_tag(cls, node_pool_index(argument)) == TAG_METHOD_HANDLE)
            add_entry(collector, node_pool_index(argument));
    }
    if (collector->symbols->len == 0)
        add_entry(collector, node_u2(cls, row, F_BOOTSTRAP_REF));
}

static void add_index(Collector *collector, uint16_t index)
{
    const ClassFile *const cls = collector->cls;
    if (pool_is(cls, index, TAGS_DYNAMIC))
        add_bootstrap(collector, link_bootstrap_method(cls, read_u2(pool_payload(cls, index))));
    else
        add_entry(collector, index);
}

/* A Utf8 is what the entries that point at it make of it. */
static void add_pool_entry(Collector *collector, const Node *entry)
{
    add_index(collector, (uint16_t)entry->value);
    if (collector->symbols->len > 0 || entry->field != F_POOL_UTF8)
        return;
    const NodeUsers users = link_users(collector->cls, entry);
    for (uint32_t i = 0; i < users.count; i++) {
        if (users.items[i]->field == F_CLASS_NAME)
            add_entry(collector, (uint16_t)users.items[i]->parent->value);
    }
}

/* False if the structure that `node` is part of should be asked instead. */
static bool add_node(Collector *collector, const Node *node)
{
    const ClassFile *const cls = collector->cls;
    Instruction instruction;
    if (node_field(node)->meaning == MEANS_INSTRUCTION) {
        if (instruction_of_node(cls, node, &instruction))
            add_index(collector, instruction_pool_index(&instruction));
        return true;
    }
    if (node_field(node)->meaning == MEANS_ENTRY) {
        add_pool_entry(collector, node);
        return true;
    }
    if (node->field == F_ENUM_VALUE) {
        const Slice type = node_utf8(cls, node, F_ENUM_TYPE);
        add(collector, (Reference){TAG_FIELDREF, .owner = name_in_descriptor(type),
                                   .name = node_utf8(cls, node, F_ENUM_NAME), .descriptor = type});
    } else if (node->field == F_ELEMENT) {
        const Slice type = node_utf8(cls, node->parent->parent, F_ANNOTATION_TYPE);
        add(collector, (Reference){TAG_INTERFACE_METHODREF, .owner = name_in_descriptor(type),
                                   .name = node_utf8(cls, node, F_ELEMENT_NAME)});
    } else if (node->field == F_BOOTSTRAP_METHOD) {
        add_bootstrap(collector, node);
    } else if (node->field == F_CLASS_FILE || node_field(node)->meaning == MEANS_MEMBER) {
        return true;
    } else if (node_pool_index(node) != 0) {
        const bool is_text = pool_tag(cls, node_pool_index(node)) == TAG_UTF8;
        if (node->parent->field != F_POOL_CLASS &&
            (!is_text || node_field(node)->syntax != SYNTAX_ANY))
            add_index(collector, node_pool_index(node));
    }
    return collector->symbols->len > 0;
}

/* A row or an attribute stands for the indexes directly in it, or in its one table. */
static void add_parts(Collector *collector, const Node *node, uint32_t depth)
{
    NODE_FOR_EACH (part, collector->cls, node) {
        const Shape shape = node_field(part)->shape;
        if (node_pool_index(part) != 0 || part->field == F_ANNOTATION)
            add_node(collector, part->field == F_ANNOTATION && part->length > 0
                                    ? node_children(collector->cls, part).items
                                    : part);
        else if (shape == SHAPE_TABLE && depth == 0)
            add_parts(collector, part, 1);
    }
}

GArray *symbols_named(const ClassFile *cls, const Node *node)
{
    Collector collector = {cls, g_array_new(FALSE, FALSE, sizeof(Reference))};
    for (bool first = true; node && !add_node(&collector, node);
         node = node->parent, first = false) {
        const bool is_annotation = node->field == F_ANNOTATION || node->field == F_TYPE_ANNOTATION;
        if ((first && node->field != F_POOL) || is_annotation)
            add_parts(&collector, node, is_annotation ? 1 : 0);
        if (collector.symbols->len > 0)
            break;
    }
    return collector.symbols;
}

bool symbol_around(const ClassFile *cls, const Node *node, Reference *symbol)
{
    Member member;
    *symbol = (Reference){.owner = class_name(cls)};
    if (member_read(cls, node_ancestor_meaning(node, MEANS_MEMBER), &member) && member.name.data) {
        const Tag method =
            cls->access_flags & ACC_INTERFACE ? TAG_INTERFACE_METHODREF : TAG_METHODREF;
        symbol->tag = member.node->field == F_METHOD_INFO ? method : TAG_FIELDREF;
        symbol->name = member.name;
        symbol->descriptor = member.descriptor;
    }
    return symbol->owner.data != NULL;
}

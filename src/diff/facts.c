/* A declaration is taken apart into facts, each with a key that says which fact it is and a value.
 * An attribute that has no row here is one fact, so a new kind is compared with no change here. */
#include "diff/facts.h"

#include "classfile/member.h"
#include "classfile/version.h"

typedef enum {
    SPLIT_WHOLE,
    SPLIT_ROWS,  /* each row of its tables is a fact */
    SPLIT_DEBUG, /* whole, and only on request */
    SPLIT_NEVER, /* compared elsewhere */
} Split;

typedef struct {
    FieldId field;
    Aspect aspect;
    Split split;
} Rule;

static const Rule RULES[] = {
    {F_CODE, ASPECT_CODE, SPLIT_NEVER},
    {F_SIGNATURE, ASPECT_SIGNATURE},
    {F_EXCEPTIONS, ASPECT_THROWS, SPLIT_ROWS},
    {F_CONSTANT_VALUE, ASPECT_CONSTANT},
    {F_VISIBLE_ANNOTATIONS, ASPECT_ANNOTATION, SPLIT_ROWS},
    {F_INVISIBLE_ANNOTATIONS, ASPECT_ANNOTATION, SPLIT_ROWS},
    {F_VISIBLE_PARAMETER_ANNOTATIONS, ASPECT_PARAMETER_ANNOTATION, SPLIT_ROWS},
    {F_INVISIBLE_PARAMETER_ANNOTATIONS, ASPECT_PARAMETER_ANNOTATION, SPLIT_ROWS},
    {F_VISIBLE_TYPE_ANNOTATIONS, ASPECT_TYPE_ANNOTATION, SPLIT_ROWS},
    {F_INVISIBLE_TYPE_ANNOTATIONS, ASPECT_TYPE_ANNOTATION, SPLIT_ROWS},
    {F_ANNOTATION_DEFAULT, ASPECT_DEFAULT},
    {F_METHOD_PARAMETERS, ASPECT_PARAMETERS},
    {F_BOOTSTRAP_METHODS, ASPECT_ATTRIBUTE, SPLIT_NEVER},
    {F_INNER_CLASSES, ASPECT_NESTING, SPLIT_NEVER},
    {F_ENCLOSING_METHOD, ASPECT_ENCLOSED},
    {F_NEST_HOST, ASPECT_NEST_HOST},
    {F_NEST_MEMBERS, ASPECT_NEST_MEMBER, SPLIT_ROWS},
    {F_PERMITTED_SUBCLASSES, ASPECT_PERMITS, SPLIT_ROWS},
    {F_RECORD, ASPECT_RECORD},
    {F_SOURCE_FILE, ASPECT_ATTRIBUTE, SPLIT_DEBUG},
    {F_SOURCE_DEBUG_EXTENSION, ASPECT_ATTRIBUTE, SPLIT_DEBUG},
    {F_SOURCE_ID, ASPECT_ATTRIBUTE, SPLIT_DEBUG},
    {F_COMPILATION_ID, ASPECT_ATTRIBUTE, SPLIT_DEBUG},
    {F_MODULE, ASPECT_MODULE, SPLIT_ROWS},
    {F_MODULE_PACKAGES, ASPECT_PACKAGE, SPLIT_ROWS},
    {F_REQUIRES, ASPECT_REQUIRES},
    {F_EXPORTS, ASPECT_EXPORTS},
    {F_OPENS, ASPECT_OPENS},
    {F_USES, ASPECT_USES},
    {F_PROVIDES, ASPECT_PROVIDES},
};

static Rule find_rule(FieldId field, Aspect otherwise)
{
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
        if (RULES[i].field == field)
            return RULES[i];
    }
    return (Rule){field, otherwise, SPLIT_WHOLE};
}

typedef struct {
    Aspect aspect;
    const Node *node;
    uint64_t key, value;
} Fact;

typedef struct {
    Fingerprints *prints;
    bool debug;
    GArray *facts;
} Collector;

static void add_fact(Collector *collector, Aspect aspect, const Node *node, uint64_t key,
                     uint64_t value)
{
    const Fact fact = {aspect, node, fingerprint_mix(key, aspect), value};
    if (node)
        g_array_append_val(collector->facts, fact);
}

static void add_node(Collector *collector, Aspect aspect, const Node *node, uint64_t key)
{
    if (node)
        add_fact(collector, aspect, node, key, fingerprint_node(collector->prints, node));
}

/* A row goes by its first part, such as an annotation's type or an exported package. */
static void add_rows(Collector *collector, Aspect aspect, const Node *table, uint64_t scope)
{
    const ClassFile *const cls = collector->prints->cls;
    NODE_FOR_EACH (row, cls, table) {
        const Node *const first = row->field == F_TYPE_ANNOTATION ? NULL : node_nth(cls, row, 0);
        if (row->field == F_ANNOTATED_PARAMETER)
            add_rows(collector, aspect, node_child(cls, row, F_ANNOTATIONS),
                     fingerprint_mix(scope, node_position(row)));
        else
            add_node(
                collector, find_rule(row->field, aspect).aspect, row,
                fingerprint_mix(fingerprint_node(collector->prints, first ? first : row), scope));
    }
}

/* Since Java 21, javac lists the nameless parameters that it made up, whatever its options. */
static bool is_nameless(const ClassFile *cls, const Node *attribute)
{
    NODE_FOR_EACH (parameter, cls, node_child(cls, attribute, F_PARAMETERS)) {
        if (node_value(cls, parameter, F_PARAMETER_NAME) != 0)
            return false;
    }
    return attribute->field == F_METHOD_PARAMETERS;
}

static void add_attribute(Collector *collector, const Node *attribute)
{
    const ClassFile *const cls = collector->prints->cls;
    const Rule rule = find_rule(attribute->field, ASPECT_ATTRIBUTE);
    if (rule.split == SPLIT_NEVER ||
        (!collector->debug && (rule.split == SPLIT_DEBUG || is_nameless(cls, attribute))))
        return;
    if (rule.split != SPLIT_ROWS) {
        add_node(collector, rule.aspect, attribute,
                 fingerprint_entry(collector->prints, node_u2(cls, attribute, F_ATTRIBUTE_NAME)));
        return;
    }
    NODE_FOR_EACH (part, cls, attribute) {
        if (node_field(part)->shape == SHAPE_TABLE)
            add_rows(collector, rule.aspect, part, attribute->field);
        else if (part->field == F_MODULE_NAME || part->field == F_MODULE_FLAGS ||
                 part->field == F_MODULE_VERSION)
            add_node(collector, rule.aspect, part, (uint64_t)part->field << 8);
    }
}

/* Its flags repeat the class's own, so only where they depart from those is news. */
static void add_nesting(Collector *collector, const Node *row)
{
    const ClassFile *const cls = collector->prints->cls;
    const uint64_t outer = fingerprint_entry(collector->prints, node_u2(cls, row, F_OUTER_INFO));
    const uint64_t name = fingerprint_entry(collector->prints, node_u2(cls, row, F_INNER_NAME));
    const uint16_t flags = (node_u2(cls, row, F_INNER_FLAGS) ^ cls->access_flags) & ~ACC_SUPER;
    add_fact(collector, ASPECT_NESTING, row, 0,
             fingerprint_mix(fingerprint_mix(outer, flags), name));
}

static void add_header(Collector *collector, const Node *root)
{
    const ClassFile *const cls = collector->prints->cls;
    const uint16_t implied = class_has_value_preview(cls) ? 0 : ACC_SUPER;
    add_node(collector, ASPECT_NAME, node_child(cls, root, F_THIS_CLASS), 0);
    add_fact(collector, ASPECT_VERSION, node_child(cls, root, F_MAJOR_VERSION), 0,
             (uint64_t)cls->major << 16 | cls->minor);
    add_fact(collector, ASPECT_FLAGS, node_child(cls, root, F_CLASS_FLAGS), 0,
             cls->access_flags | implied);
    add_nesting(collector, class_nesting(cls, class_name(cls)));
    add_node(collector, ASPECT_SUPERCLASS, node_child(cls, root, F_SUPER_CLASS), 0);
    add_rows(collector, ASPECT_INTERFACE, node_child(cls, root, F_INTERFACES), 0);
}

static GArray *collect(Fingerprints *prints, const Node *owner, bool debug)
{
    Collector collector = {prints, debug, g_array_new(FALSE, FALSE, sizeof(Fact))};
    if (owner->field == F_CLASS_FILE)
        add_header(&collector, owner);
    else
        add_node(&collector, ASPECT_FLAGS, node_nth(prints->cls, owner, 0), 0);
    NODE_FOR_EACH (attribute, prints->cls, node_child(prints->cls, owner, F_ATTRIBUTES)) {
        if (attribute->field != F_DAMAGE)
            add_attribute(&collector, attribute);
    }
    return collector.facts;
}

static bool facts_equal(const GArray *old, const GArray *new)
{
    for (uint32_t i = 0; i < old->len && old->len == new->len; i++) {
        const Fact *const a = &g_array_index(old, Fact, i), *const b = &g_array_index(new, Fact, i);
        if (a->key != b->key || a->value != b->value)
            return false;
    }
    return old->len == new->len;
}

static bool is_deprecation(const ClassFile *cls, const Node *node)
{
    return node->field == F_ANNOTATION &&
           slice_is(node_utf8(cls, node, F_ANNOTATION_TYPE), "Ljava/lang/Deprecated;");
}

/* Whether a fact that only one side has is worth no change of its own. */
static bool is_implied(const ClassFile *cls, const Node *owner, const Fact *fact)
{
    if (fact->node->field != F_DEPRECATED)
        return false;
    const Node *const visible = node_attribute(cls, owner, F_VISIBLE_ANNOTATIONS);
    NODE_FOR_EACH (annotation, cls, node_child(cls, visible, F_ANNOTATIONS)) {
        if (is_deprecation(cls, annotation))
            return true;
    }
    return false;
}

void changes_sort_from(GArray *changes, uint32_t first, GCompareDataFunc compare, void *data)
{
    if (changes->len < first + 2)
        return;
    g_autoptr(GArray) tail = g_array_new(FALSE, FALSE, sizeof(Change));
    g_array_append_vals(tail, &g_array_index(changes, Change, first), changes->len - first);
    g_array_sort_with_data(tail, compare, data);
    memcpy(&g_array_index(changes, Change, first), tail->data, tail->len * sizeof(Change));
}

static gint by_aspect(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    return (gint)((const Change *)a)->aspect - (gint)((const Change *)b)->aspect;
}

static void add_changes(Fingerprints prints[SIDES], const Node *const owners[SIDES],
                        GArray *const facts[SIDES], GArray *changes)
{
    g_auto(Matching) matching;
    matching_init(&matching, facts[OLD]->len, facts[NEW]->len);
    FOR_EACH_SIDE (side) {
        for (uint32_t i = 0; i < facts[side]->len; i++)
            matching.keys[side][i] = g_array_index(facts[side], Fact, i).key;
    }
    matching_by_key(&matching);
    const uint32_t first = changes->len;
    FOR_EACH_SIDE (side) {
        for (uint32_t i = 0; i < facts[side]->len; i++) {
            const Fact *const fact = &g_array_index(facts[side], Fact, i);
            const uint32_t partner = matching.partners[side][i];
            const Fact *const other = partner == UNMATCHED
                                          ? NULL
                                          : &g_array_index(facts[side_other(side)], Fact, partner);
            if (other ? side == NEW || other->value == fact->value
                      : is_implied(prints[side].cls, owners[side], fact))
                continue;
            Change change = {fact->aspect};
            if (owners[side]->field != F_CLASS_FILE)
                memcpy(change.members, owners, sizeof change.members);
            change.nodes[side] = fact->node;
            change.nodes[side_other(side)] = other ? other->node : NULL;
            g_array_append_val(changes, change);
        }
    }
    changes_sort_from(changes, first, by_aspect, NULL);
}

void facts_compare(Fingerprints prints[SIDES], const Node *const owners[SIDES], bool debug,
                   GArray *changes)
{
    g_autoptr(GArray) old = collect(&prints[OLD], owners[OLD], debug);
    g_autoptr(GArray) new = collect(&prints[NEW], owners[NEW], debug);
    if (!facts_equal(old, new))
        add_changes(prints, owners, (GArray *const[]){old, new}, changes);
}

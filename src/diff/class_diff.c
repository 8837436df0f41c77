#include "diff/class_diff.h"

#include "classfile/problem.h"
#include "diff/facts.h"
#include "diff/lambdas.h"

const char *aspect_name(Aspect aspect)
{
    static const char *const names[] = {
#define ASPECT(id, name) name,
#include "diff/aspects.def"
#undef ASPECT
    };
    return names[aspect];
}

typedef struct {
    Fingerprints prints[SIDES];
    bool debug;
    GArray *changes;
} Comparison;

/* The fields, or the methods, of both versions. */
typedef struct {
    Member *items[SIDES];
    Matching matching;
} Members;

static void members_clear(Members *members)
{
    FOR_EACH_SIDE (side)
        g_free(members->items[side]);
    matching_clear(&members->matching);
}

static void members_read(Members *members, const Comparison *comparison, FieldId table)
{
    uint32_t counts[SIDES] = {0, 0};
    FOR_EACH_SIDE (side) {
        const ClassFile *const cls = comparison->prints[side].cls;
        const Nodes nodes = class_members(cls, table);
        members->items[side] = g_new(Member, nodes.count + 1);
        for (uint32_t i = 0; i < nodes.count; i++)
            counts[side] += member_read(cls, &nodes.items[i], &members->items[side][counts[side]]);
    }
    matching_init(&members->matching, counts[OLD], counts[NEW]);
}

static void compare_pair(Comparison *comparison, const Node *old, const Node *new)
{
    const Node *const nodes[] = {old, new};
    facts_compare(comparison->prints, nodes, comparison->debug, comparison->changes);
    if (old->field != F_METHOD_INFO)
        return;
    Change change = {ASPECT_CODE,
                     {old, new},
                     .code = code_diff_new(comparison->prints, nodes, comparison->debug)};
    if (!change.code)
        return;
    FOR_EACH_SIDE (side)
        change.nodes[side] = code_attribute(comparison->prints[side].cls, nodes[side]);
    g_array_append_val(comparison->changes, change);
}

static Slice name_of(const Change *change, const Comparison *comparison)
{
    const Side side = change_member_side(change);
    Member member = {0};
    member_read(comparison->prints[side].cls, change->members[side], &member);
    return member.name;
}

static gint by_name(gconstpointer a, gconstpointer b, gpointer comparison)
{
    const Slice first = name_of(a, comparison), second = name_of(b, comparison);
    const uint32_t shared = MIN(first.length, second.length);
    const gint order = shared > 0 ? memcmp(first.data, second.data, shared) : 0;
    return order != 0 ? order : (gint)first.length - (gint)second.length;
}

static void compare_members(Comparison *comparison, Members *members, Aspect aspect)
{
    Matching *const matching = &members->matching;
    FOR_EACH_SIDE (side) {
        for (uint32_t i = 0; i < matching->counts[side]; i++) {
            const Member *const member = &members->items[side][i];
            matching->keys[side][i] =
                fingerprint_member(&comparison->prints[side], member->name, member->descriptor);
        }
    }
    matching_by_key(matching);
    GArray *const changes = comparison->changes;
    const uint32_t first = changes->len;
    FOR_EACH_SIDE (side) {
        for (uint32_t i = 0; i < matching->counts[side]; i++) {
            const uint32_t partner = matching->partners[side][i];
            Change change = {aspect};
            change.members[side] = change.nodes[side] = members->items[side][i].node;
            if (partner == UNMATCHED)
                g_array_append_val(changes, change);
            else if (side == OLD)
                compare_pair(comparison, change.nodes[OLD], members->items[NEW][partner].node);
        }
    }
    changes_sort_from(changes, first, by_name, comparison);
}

static void change_clear(Change *change)
{
    g_clear_pointer(&change->places, g_ptr_array_unref);
    code_diff_free(change->code);
    g_free(change->verdict.reason);
    FOR_EACH_SIDE (side)
        g_free(change->values[side]);
}

void class_diff_add(ClassDiff *diff, Change change)
{
    uint32_t at = 0;
    while (at < diff->count && !diff->changes[at].members[OLD] && !diff->changes[at].members[NEW] &&
           diff->changes[at].aspect <= change.aspect)
        at++;
    diff->changes = g_renew(Change, diff->changes, diff->count + 1);
    memmove(&diff->changes[at + 1], &diff->changes[at], (diff->count++ - at) * sizeof(Change));
    diff->changes[at] = change;
}

void class_diff_keep(ClassDiff *diff, bool (*wanted)(const Change *, const void *),
                     const void *data)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < diff->count; i++) {
        if (wanted(&diff->changes[i], data))
            diff->changes[kept++] = diff->changes[i];
        else
            change_clear(&diff->changes[i]);
    }
    diff->count = kept;
}

/* Something that a cut class seems to lack may only be hidden. */
static bool is_certain(const Change *change, const void *data)
{
    const ClassDiff *const diff = data;
    FOR_EACH_SIDE (side) {
        if (!change->nodes[side] && change->aspect != ASPECT_DAMAGE &&
            class_layout_damage(diff->classes[side]))
            return false;
    }
    return true;
}

static void compare_classes(const ClassDiff *diff, bool debug, GArray *changes)
{
    Comparison comparison = {.debug = debug, .changes = changes};
    const uint64_t seed = fingerprint_random_seed();
    Change damage = {ASPECT_DAMAGE};
    const Node *roots[SIDES];
    FOR_EACH_SIDE (side) {
        fingerprints_init(&comparison.prints[side], diff->classes[side], seed);
        roots[side] = class_root(diff->classes[side]);
        damage.nodes[side] = class_damage(diff->classes[side]);
    }
    if (damage.nodes[OLD] || damage.nodes[NEW])
        g_array_append_val(changes, damage);
    Members fields, methods;
    members_read(&fields, &comparison, F_FIELDS);
    members_read(&methods, &comparison, F_METHODS);
    lambdas_pair(comparison.prints, methods.items, &methods.matching);
    facts_compare(comparison.prints, roots, debug, changes);
    compare_members(&comparison, &fields, ASPECT_FIELD);
    compare_members(&comparison, &methods, ASPECT_METHOD);
    members_clear(&fields);
    members_clear(&methods);
    FOR_EACH_SIDE (side)
        fingerprints_clear(&comparison.prints[side]);
}

ClassDiff *class_diff_new(const ClassFile *old, const ClassFile *new, bool debug)
{
    ClassDiff *const diff = g_new0(ClassDiff, 1);
    *diff = (ClassDiff){.classes = {old, new}};
    GArray *const changes = g_array_new(FALSE, FALSE, sizeof(Change));
    if (!old || !new) {
        const Change change = {
            ASPECT_CLASS, .nodes = {old ? class_root(old) : NULL, new ? class_root(new) : NULL}};
        g_array_append_val(changes, change);
    } else if (!slice_equal((Slice){old->data, old->size}, (Slice){new->data, new->size})) {
        compare_classes(diff, debug, changes);
    }
    diff->count = changes->len;
    diff->changes = (Change *)(void *)g_array_free(changes, FALSE);
    if (old && new)
        class_diff_keep(diff, is_certain, diff);
    return diff;
}

void class_diff_free(ClassDiff *diff)
{
    if (!diff)
        return;
    for (uint32_t i = 0; i < diff->count; i++)
        change_clear(&diff->changes[i]);
    g_free(diff->changes);
    g_free(diff);
}

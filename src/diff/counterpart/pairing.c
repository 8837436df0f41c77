#include "diff/counterpart/pairing.h"

#include "diff/code_diff.h"
#include "diff/lambdas.h"

void pairing_init(Pairing *pairing, const ClassFile *old, const ClassFile *new)
{
    const uint64_t seed = fingerprint_random_seed();
    fingerprints_init(&pairing->prints[OLD], old, seed);
    fingerprints_init(&pairing->prints[NEW], new, seed);
}

void pairing_clear(Pairing *pairing)
{
    FOR_EACH_SIDE (side)
        fingerprints_clear(&pairing->prints[side]);
}

static void start(const Pairing *pairing, const Node *const parents[SIDES], Matching *matching)
{
    matching_init(matching, node_children(pairing->prints[OLD].cls, parents[OLD]).count,
                  node_children(pairing->prints[NEW].cls, parents[NEW]).count);
}

static void pair_if_free(Matching *matching, uint32_t old, uint32_t new)
{
    if (old < matching->counts[OLD] && new < matching->counts[NEW] &&
        matching->partners[OLD][old] == UNMATCHED && matching->partners[NEW][new] == UNMATCHED)
        matching_pair(matching, old, new);
}

static void pair_by_position(Matching *matching)
{
    for (uint32_t i = 0; i < matching->counts[OLD]; i++)
        pair_if_free(matching, i, i);
}

void pairing_fill_gaps(Matching *matching)
{
    for (uint32_t old = 0, new = 0; old < matching->counts[OLD]; old++) {
        pair_if_free(matching, old, new);
        if (matching->partners[OLD][old] != UNMATCHED)
            new = matching->partners[OLD][old] + 1;
    }
}

void pairing_same_instructions(Pairing *pairing, const Node *const arrays[SIDES],
                               Matching *matching)
{
    start(pairing, arrays, matching);
    CodeDiff *const diff = code_diff_new(pairing->prints, arrays, false);
    if (!diff)
        pair_by_position(matching);
    for (uint32_t i = 0; diff && i < diff->row_count; i++) {
        const CodeRow row = diff->rows[i];
        if (code_row_is_change(row) || diff->lines[NEW][row.lines[NEW]].kind != CODE_INSTRUCTION)
            continue;
        const Node *nodes[SIDES];
        FOR_EACH_SIDE (side)
            nodes[side] =
                node_child_at(pairing->prints[side].cls, arrays[side],
                              arrays[side]->offset + diff->lines[side][row.lines[side]].pc);
        if (nodes[OLD] && nodes[NEW])
            pair_if_free(matching, node_position(nodes[OLD]), node_position(nodes[NEW]));
    }
    /* A switch with another case is another switch. */
    for (uint32_t i = 0; diff && i < diff->row_count; i++) {
        const Side side = diff->rows[i].lines[NEW] == UNMATCHED ? OLD : NEW;
        const CodeLine *const line = &diff->lines[side][diff->rows[i].lines[side]];
        const Node *const node = code_row_is_change(diff->rows[i]) && line->kind == CODE_CASE
                                     ? node_child_at(pairing->prints[side].cls, arrays[side],
                                                     arrays[side]->offset + line->pc)
                                     : NULL;
        uint32_t *const partner = node ? &matching->partners[side][node_position(node)] : NULL;
        if (partner && *partner != UNMATCHED) {
            matching->partners[side_other(side)][*partner] = UNMATCHED;
            *partner = UNMATCHED;
        }
    }
    code_diff_free(diff);
}

static void pair_members_by(const Pairing *pairing, Member *const members[SIDES], bool descriptor,
                            Matching *matching)
{
    FOR_EACH_SIDE (side) {
        for (uint32_t i = 0; i < matching->counts[side]; i++) {
            const Member *const member = &members[side][i];
            matching->keys[side][i] =
                fingerprint_member(&pairing->prints[side], member->name,
                                   descriptor ? member->descriptor : slice_of(""));
        }
    }
    matching_by_key(matching);
}

static void pair_members(Pairing *pairing, const Node *const tables[SIDES], Matching *matching)
{
    Member *members[SIDES];
    bool is_whole = true;
    FOR_EACH_SIDE (side) {
        members[side] = g_new0(Member, matching->counts[side]);
        for (uint32_t i = 0; i < matching->counts[side]; i++)
            is_whole &= member_read(pairing->prints[side].cls, &tables[side]->children[i],
                                    &members[side][i]);
    }
    if (is_whole && tables[NEW]->field == F_METHODS)
        lambdas_pair(pairing->prints, members, matching);
    pair_members_by(pairing, members, true, matching);
    pair_members_by(pairing, members, false, matching);
    /* One that was renamed. */
    if (matching->counts[OLD] == matching->counts[NEW])
        pair_by_position(matching);
    FOR_EACH_SIDE (side)
        g_free(members[side]);
}

static uint64_t key_of(Fingerprints *prints, const Node *child)
{
    const Node *const parent = child->parent;
    if (parent->field == F_POOL)
        return fingerprint_mix(fingerprint_entry(prints, node_position(child) + 1), child->field);
    const bool is_named =
        node_field(parent)->shape == SHAPE_RECORD || parent->field == F_ATTRIBUTES;
    return is_named ? child->field + 1U : fingerprint_node(prints, child);
}

/* An edit leaves the entries where they are, and a compiler numbers them afresh. */
static void pair_constants(const Node *const pools[SIDES], Matching *matching)
{
    const uint32_t shared = MIN(matching->counts[OLD], matching->counts[NEW]);
    for (uint32_t i = 0; i < shared; i++) {
        if (matching->keys[OLD][i] == matching->keys[NEW][i])
            matching_pair(matching, i, i);
    }
    matching_by_key(matching);
    for (uint32_t i = 0; i < shared; i++) {
        if (pools[OLD]->children[i].field == pools[NEW]->children[i].field)
            pair_if_free(matching, i, i);
    }
}

void pairing_children(Pairing *pairing, const Node *const parents[SIDES], Matching *matching)
{
    const FieldId field = parents[NEW]->field;
    if (field == F_CODE_ARRAY) {
        pairing_same_instructions(pairing, parents, matching);
        pairing_fill_gaps(matching);
        return;
    }
    start(pairing, parents, matching);
    if (field == F_FIELDS || field == F_METHODS) {
        pair_members(pairing, parents, matching);
        return;
    }
    FOR_EACH_SIDE (side) {
        for (uint32_t i = 0; i < matching->counts[side]; i++)
            matching->keys[side][i] = key_of(&pairing->prints[side], &parents[side]->children[i]);
    }
    if (field == F_POOL) {
        pair_constants(parents, matching);
    } else if (field == F_ATTRIBUTES) {
        matching_by_key(matching);
    } else {
        matching_align(matching);
        pairing_fill_gaps(matching);
    }
}

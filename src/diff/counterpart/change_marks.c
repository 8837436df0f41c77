#include "classfile/code.h"
#include "diff/counterpart.h"
#include "diff/counterpart/pairing.h"

typedef struct {
    bool is_new;
    uint8_t novelty; /* a Novelty, at the first byte of an instruction */
} Mark;

struct ChangeMarks {
    uint32_t size;
    Mark bytes[];
};

typedef struct {
    Pairing pairing;
    const ClassFile *from, *to;
    const ChangeMarks *earlier;
    ChangeMarks *marks;
} Marker;

typedef struct {
    uint32_t offset, length;
} Range;

static Range range_of(const Node *node)
{
    return node ? (Range){node->offset, node->length} : (Range){0, 0};
}

/* Marks the bytes of `new` that differ from those of `old`, or that were marked there. */
static void mark_range(const Marker *marker, Range old, Range new)
{
    for (uint32_t i = 0; i < new.length; i++)
        marker->marks->bytes[new.offset + i].is_new =
            i >= old.length ||
            marker->from->data[old.offset + i] != marker->to->data[new.offset + i] ||
            change_marks_byte(marker->earlier, old.offset + i);
}

static bool is_renumbered(Marker *marker, const Node *old, const Node *new)
{
    Fingerprints *const prints = marker->pairing.prints;
    return old->length == new->length &&node_pool_index(old) && old->value != new->value &&
           !change_marks_byte(marker->earlier, old->offset + old->length - 1) &&
           fingerprint_entry(&prints[OLD], node_pool_index(old)) ==
               fingerprint_entry(&prints[NEW], node_pool_index(new));
}

/* `old` may be NULL. */
static void mark_bytes(Marker *marker, const Node *old, const Node *new)
{
    if (old && is_renumbered(marker, old, new))
        return;
    if (!old || old->field != new->field) {
        mark_range(marker, range_of(NULL), range_of(new));
        return;
    }
    if (slice_equal(node_bytes(marker->from, old), node_bytes(marker->to, new)) ||
        node_children(marker->to, new).count == 0) {
        mark_range(marker, range_of(old), range_of(new));
        return;
    }
    g_auto(Matching) matching;
    pairing_children(&marker->pairing, (const Node *const[]){old, new}, &matching);
    for (uint32_t i = 0; i < matching.counts[NEW]; i++) {
        const uint32_t partner = matching.partners[NEW][i];
        mark_bytes(marker, partner == UNMATCHED ? NULL : &old->children[partner],
                   &new->children[i]);
    }
}

static void raise_novelty(const Marker *marker, const Node *instruction, Novelty novelty)
{
    if (novelty > change_marks_instruction(marker->marks, instruction) &&
        instruction->offset < marker->marks->size)
        marker->marks->bytes[instruction->offset].novelty = (uint8_t)novelty;
}

static void mark_instructions(Marker *marker, const Node *old, const Node *new)
{
    g_auto(Matching) matching;
    pairing_same_instructions(&marker->pairing, (const Node *const[]){old, new}, &matching);
    const uint32_t *const partners = matching.partners[NEW];
    g_autofree uint32_t *same = g_memdup2(partners, matching.counts[NEW] * sizeof *partners);
    pairing_fill_gaps(&matching);
    for (uint32_t i = 0, expected = 0; i < matching.counts[NEW]; i++) {
        const Node *const instruction = &new->children[i];
        if (partners[i] == UNMATCHED) {
            raise_novelty(marker, instruction, NOVELTY_ADDED);
            continue;
        }
        raise_novelty(marker, instruction,
                      change_marks_instruction(marker->earlier, &old->children[partners[i]]));
        if (same[i] == UNMATCHED)
            raise_novelty(marker, instruction, NOVELTY_CHANGED);
        else if (partners[i] > expected)
            raise_novelty(marker, instruction, NOVELTY_AFTER_GAP);
        expected = partners[i] + 1;
    }
}

static const Node *code_of(const ClassFile *cls, const Node *method)
{
    Code code;
    return code_read(cls, method, &code) ? code.array : NULL;
}

static void mark_code(Marker *marker)
{
    const Node *const tables[SIDES] = {
        node_child(marker->from, class_root(marker->from), F_METHODS),
        node_child(marker->to, class_root(marker->to), F_METHODS)};
    if (!tables[OLD] || !tables[NEW])
        return;
    g_auto(Matching) methods;
    pairing_children(&marker->pairing, tables, &methods);
    for (uint32_t i = 0; i < methods.counts[NEW]; i++) {
        const uint32_t partner = methods.partners[NEW][i];
        const Node *const new = code_of(marker->to, &tables[NEW]->children[i]);
        const Node *const old =
            partner == UNMATCHED ? NULL : code_of(marker->from, &tables[OLD]->children[partner]);
        if (old && new) {
            mark_instructions(marker, old, new);
            continue;
        }
        NODE_FOR_EACH (instruction, marker->to, new)
            raise_novelty(marker, instruction, NOVELTY_ADDED);
    }
}

ChangeMarks *change_marks_new(const ClassFile *from, const ChangeMarks *earlier,
                              const ClassFile *to)
{
    ChangeMarks *const marks = g_rc_box_alloc0(sizeof *marks + (size_t)to->size * sizeof(Mark));
    marks->size = to->size;
    Marker marker = {.from = from, .to = to, .earlier = earlier, .marks = marks};
    pairing_init(&marker.pairing, from, to);
    mark_code(&marker);
    /* Bytes that were written over may have made nonsense of the structure. */
    if (from->size == to->size)
        mark_range(&marker, (Range){0, from->size}, (Range){0, to->size});
    else
        mark_bytes(&marker, class_root(from), class_root(to));
    pairing_clear(&marker.pairing);
    return marks;
}

void change_marks_unref(ChangeMarks *marks)
{
    if (marks)
        g_rc_box_release(marks);
}

bool change_marks_byte(const ChangeMarks *marks, uint32_t offset)
{
    return marks && offset < marks->size && marks->bytes[offset].is_new;
}

Novelty change_marks_instruction(const ChangeMarks *marks, const Node *instruction)
{
    return marks && instruction && instruction->offset < marks->size
               ? marks->bytes[instruction->offset].novelty
               : NOVELTY_NONE;
}

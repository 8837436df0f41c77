#include "diff/fingerprint.h"

#include "classfile/link.h"
#include "classfile/pool.h"

uint64_t fingerprint_bytes(uint64_t state, Slice bytes)
{
    state = fingerprint_mix(state, bytes.length);
    uint64_t word = 0;
    for (; bytes.length >= sizeof word; bytes = slice_after(bytes, sizeof word)) {
        memcpy(&word, bytes.data, sizeof word);
        state = fingerprint_mix(state, word);
    }
    for (uint32_t i = 0; i < bytes.length; i++)
        word = word << 8 | bytes.data[i];
    return fingerprint_mix(state, word);
}

void fingerprints_init(Fingerprints *prints, const ClassFile *cls, uint64_t seed)
{
    *prints = (Fingerprints){cls, seed, .entries = g_new0(uint64_t, cls->pool_readable + 1U)};
}

void fingerprints_clear(Fingerprints *prints)
{
    g_clear_pointer(&prints->entries, g_free);
    g_clear_pointer(&prints->bootstraps, g_free);
    g_clear_pointer(&prints->aliases, g_hash_table_unref);
}

static uint64_t of_name_and_type(const Fingerprints *prints, Slice name, Slice descriptor)
{
    return fingerprint_bytes(fingerprint_bytes(prints->seed, name), descriptor);
}

void fingerprints_alias(Fingerprints *prints, const Member *method, uint64_t alias)
{
    if (!prints->aliases)
        prints->aliases = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    const uint64_t pair[] = {of_name_and_type(prints, method->name, method->descriptor), alias};
    g_hash_table_add(prints->aliases, g_memdup2(pair, sizeof pair));
}

void fingerprints_forget(Fingerprints *prints)
{
    memset(prints->entries, 0, prints->cls->pool_readable * sizeof(uint64_t));
    g_clear_pointer(&prints->bootstraps, g_free);
}

uint64_t fingerprint_member(const Fingerprints *prints, Slice name, Slice descriptor)
{
    const uint64_t own = of_name_and_type(prints, name, descriptor);
    const uint64_t *const pair =
        prints->aliases ? g_hash_table_lookup(prints->aliases, &own) : NULL;
    return pair ? pair[1] : own;
}

static uint64_t of_number(const Fingerprints *prints, Tag tag, uint64_t bits)
{
    return fingerprint_mix(fingerprint_mix(prints->seed, tag), bits);
}

uint64_t fingerprint_int(const Fingerprints *prints, int32_t value)
{
    return of_number(prints, TAG_INTEGER, (uint32_t)value);
}

/* Stands for dynamic constants that form a cycle or nest too deeply, so that no change hides in
 * them. */
static uint64_t of_whole_class(Fingerprints *prints)
{
    if (!prints->whole)
        prints->whole =
            fingerprint_bytes(prints->seed, (Slice){prints->cls->data, prints->cls->size});
    return prints->whole;
}

static uint64_t of_bootstrap(Fingerprints *prints, uint16_t index)
{
    const Node *const method = link_bootstrap_method(prints->cls, index);
    if (!method)
        return prints->seed;
    if (!prints->bootstraps)
        prints->bootstraps = g_new0(uint64_t, method->parent->count);
    if (prints->bootstraps[index] == 0 && prints->depth < CLASS_NESTING_LIMIT) {
        prints->depth++;
        prints->bootstraps[index] = UINT64_MAX;
        prints->bootstraps[index] = fingerprint_node(prints, method);
        prints->depth--;
    }
    const uint64_t known = prints->bootstraps[index];
    return known == 0 || known == UINT64_MAX ? of_whole_class(prints) : known;
}

static uint64_t of_reference(Fingerprints *prints, const Reference *reference)
{
    const bool is_own = prints->aliases && slice_equal(reference->owner, class_name(prints->cls));
    uint64_t state = (is_own ? fingerprint_member : of_name_and_type)(prints, reference->name,
                                                                      reference->descriptor);
    state = fingerprint_mix(state, (uint64_t)reference->tag << 8 | reference->kind);
    if (TAG_BIT(reference->tag) & TAGS_DYNAMIC)
        return fingerprint_mix(state, of_bootstrap(prints, reference->bootstrap));
    return fingerprint_bytes(state, reference->owner);
}

static uint64_t of_entry(Fingerprints *prints, uint32_t index)
{
    const ClassFile *const cls = prints->cls;
    const Tag tag = pool_tag(cls, index);
    const Slice text = pool_text(cls, index);
    Reference reference;
    if (text.data)
        return fingerprint_bytes(fingerprint_mix(prints->seed, tag), text);
    if (pool_is(cls, index, TAGS_NUMBER))
        return of_number(prints, tag, pool_bits(cls, index));
    if (pool_reference(cls, index, &reference))
        return of_reference(prints, &reference);
    return of_number(prints, TAG_NONE, index);
}

uint64_t fingerprint_entry(Fingerprints *prints, uint32_t index)
{
    if (index >= prints->cls->pool_readable)
        return of_entry(prints, index);
    if (prints->entries[index] == 0)
        prints->entries[index] = of_entry(prints, index);
    return prints->entries[index];
}

static bool is_unordered(FieldId table)
{
    return table == F_ELEMENTS || table == F_ATTRIBUTES || table == F_EXPORTS_TO ||
           table == F_OPENS_TO || table == F_HASHES;
}

uint64_t fingerprint_node(Fingerprints *prints, const Node *node)
{
    const Field *const field = node_field(node);
    uint64_t state = fingerprint_mix(prints->seed, node->field);
    int64_t pc = 0;
    if (field->meaning == MEANS_COUNT || field->meaning == MEANS_LENGTH || link_pc(node, &pc))
        return state;
    if (field->meaning == MEANS_INDEX)
        return fingerprint_mix(state, fingerprint_entry(prints, node_pool_index(node)));
    if (node_is_leaf(node))
        return fingerprint_bytes(state, node_bytes(prints->cls, node));
    NODE_FOR_EACH (child, prints->cls, node) {
        const uint64_t part = fingerprint_node(prints, child);
        state = is_unordered(node->field) ? state + part : fingerprint_mix(state, part);
    }
    return fingerprint_mix(state, 0);
}

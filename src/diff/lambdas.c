#include "diff/lambdas.h"

#include "code/idioms/lambda.h"
#include "diff/code_diff.h"

/* How deeply lambdas in lambdas are told apart by their bodies. */
enum { MOST_ROUNDS = 8 };

typedef struct {
    Side side;
    uint32_t index;
    const Member *method;
    uint64_t stem;  /* of its name without the number, and its descriptor */
    uint64_t alias; /* what references to it count as */
} LambdaBody;

typedef struct {
    Fingerprints *prints;
    Matching *matching;
    LambdaBody *items, *end;
} Lambdas;

static GArray *find_lambdas(const Fingerprints prints[SIDES], Member *const methods[SIDES],
                            const Matching *matching)
{
    g_autoptr(GString) stem = g_string_new(NULL);
    GArray *const found = g_array_new(FALSE, FALSE, sizeof(LambdaBody));
    FOR_EACH_SIDE (side) {
        for (uint32_t i = 0; i < matching->counts[side]; i++) {
            const Member *const method = &methods[side][i];
            if (!lambda_stem(method, g_string_truncate(stem, 0)))
                continue;
            const uint64_t key =
                fingerprint_member(&prints[side], slice_of_string(stem), method->descriptor);
            const LambdaBody lambda = {side, i, method, key, key};
            g_array_append_val(found, lambda);
        }
    }
    return found;
}

/* Returns how many different aliases there are. */
static uint32_t apply_aliases(const Lambdas *lambdas)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (LambdaBody *lambda = lambdas->items; lambda < lambdas->end; lambda++) {
        fingerprints_alias(&lambdas->prints[lambda->side], lambda->method, lambda->alias);
        g_hash_table_add(seen, &lambda->alias);
    }
    FOR_EACH_SIDE (side)
        fingerprints_forget(&lambdas->prints[side]);
    return g_hash_table_size(seen);
}

/* Each round takes in one more level of inner lambdas. Returns true once a round tells no more of
 * them apart: those that share an alias are then interchangeable. */
static bool alias_by_bodies(const Lambdas *lambdas)
{
    uint32_t kinds = apply_aliases(lambdas);
    for (uint32_t round = 0; round < MOST_ROUNDS; round++) {
        for (LambdaBody *lambda = lambdas->items; lambda < lambdas->end; lambda++)
            lambda->alias =
                fingerprint_mix(lambda->alias, code_fingerprint(&lambdas->prints[lambda->side],
                                                                lambda->method->node));
        const uint32_t before = kinds;
        kinds = apply_aliases(lambdas);
        if (kinds == before)
            return true;
    }
    return false;
}

typedef enum { BY_BODY_AND_NAME, BY_BODY, BY_STEM } LambdaKey;

static void match(const Lambdas *lambdas, LambdaKey kind)
{
    for (const LambdaBody *lambda = lambdas->items; lambda < lambdas->end; lambda++) {
        const uint64_t key = kind == BY_STEM ? lambda->stem : lambda->alias;
        lambdas->matching->keys[lambda->side][lambda->index] =
            kind == BY_BODY_AND_NAME ? fingerprint_bytes(key, lambda->method->name) : key;
    }
    matching_by_key(lambdas->matching);
}

void lambdas_pair(Fingerprints prints[SIDES], Member *const methods[SIDES], Matching *matching)
{
    g_autoptr(GArray) found = find_lambdas(prints, methods, matching);
    if (found->len == 0)
        return;
    LambdaBody *const items = &g_array_index(found, LambdaBody, 0);
    const Lambdas lambdas = {prints, matching, items, items + found->len};
    const bool is_settled = alias_by_bodies(&lambdas);
    match(&lambdas, BY_BODY_AND_NAME);
    match(&lambdas, BY_BODY);
    g_autofree bool *is_same = g_new(bool, found->len);
    for (guint i = 0; i < found->len; i++)
        is_same[i] = is_settled && matching->partners[items[i].side][items[i].index] != UNMATCHED;
    match(&lambdas, BY_STEM);
    /* A lambda that changed is reported as such, and not again wherever it is used. */
    for (guint i = 0; i < found->len; i++) {
        LambdaBody *const lambda = &items[i];
        const uint32_t partner = matching->partners[lambda->side][lambda->index];
        if (!is_same[i] && partner != UNMATCHED)
            lambda->alias =
                fingerprint_mix(lambda->stem, lambda->side == OLD ? lambda->index : partner);
    }
    apply_aliases(&lambdas);
}

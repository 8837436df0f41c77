/* Strings that name a renamed member. */
#include "code/idioms/bootstrap.h"
#include "code/idioms/instruction.h"
#include "edit/names/lookups.h"
#include "edit/names/member_rename.h"
#include "program/ancestry.h"

typedef struct {
    const Pass *pass;
    const MemberRename *rename;
    Work *work;
    GHashTable *settled; /* the literals that a lookup has been seen to take */
    Slice computing;     /* a method that may find the member by a name that it computes */
} Carrier;

/* The members that a lookup may find. */
typedef struct {
    uint32_t renamed, others;
} Tally;

static bool is_old(Slice string, void *carrier)
{
    return slice_equal(string, ((const Carrier *)carrier)->pass->member);
}

static bool fits(const Lookup *lookup, const SummaryMember *member)
{
    const Finder *const finder = &lookup->finder;
    if (!(finder->seeks & (member->is_method ? SEEKS_METHOD : SEEKS_FIELD)) ||
        (member->flags & finder->flags) != finder->flags)
        return false;
    Signature signature;
    if (lookup->parameters < 0 ||
        !signature_split(member_descriptor(member), SYNTAX_METHOD_DESCRIPTOR, &signature))
        return true;
    return signature_count_types(signature.types) == lookup->parameters;
}

static void tally_class(const Carrier *carrier, const Lookup *lookup, const Summary *start,
                        Tally *tally)
{
    g_auto(Ancestry) ancestry = ancestry_of(carrier->pass->loader, start);
    g_autoptr(GPtrArray) named = ancestry_members_named(&ancestry, carrier->pass->member);
    for (guint i = 0; i < named->len; i++) {
        const SummaryMember *const member = named->pdata[i];
        if (!fits(lookup, member) || (lookup->finder.is_declared && member_owner(member) != start))
            continue;
        ++*(member_rename_covers(carrier->rename, member) ? &tally->renamed : &tally->others);
        /* A field hides those above it. */
        if (lookup->finder.seeks == SEEKS_FIELD)
            return;
    }
}

static Tally tally_of(const Carrier *carrier, const Lookup *lookup)
{
    const Pass *const pass = carrier->pass;
    const GPtrArray *const family = carrier->rename->family->members;
    Tally tally = {0, !lookup->owner.data};
    /* This also finds one that only another release's variant of the class has. */
    for (guint i = 0; i < family->len; i++)
        tally.renamed += fits(lookup, family->pdata[i]) &&
                         (!lookup->owner.data ||
                          slice_equal(lookup->owner, member_owner(family->pdata[i])->name));
    const Summary *const owner =
        lookup->owner.data ? loader_find(pass->loader, lookup->owner) : NULL;
    if (owner)
        tally_class(carrier, lookup, owner, &tally);
    for (guint i = 0; lookup->or_subclass && i < pass->classes->len; i++) {
        if (ancestry_is_subtype(pass->loader, pass->classes->pdata[i], lookup->owner))
            tally_class(carrier, lookup, pass->classes->pdata[i], &tally);
    }
    return tally;
}

static void visit(const Lookup *lookup, void *data)
{
    Carrier *const carrier = data;
    /* What is passed in is judged at the caller, and an enum always holds its constants' names. */
    if (lookup->name.data ? !is_old(lookup->name, carrier)
                          : lookup->is_passed_in || (lookup->finder.flags & ACC_ENUM))
        return;
    const Tally tally = tally_of(carrier, lookup);
    if (!lookup->name.data) {
        if (tally.renamed > 0)
            carrier->computing = lookup->caller;
        return;
    }
    const bool is_first =
        lookup->is_certain && g_hash_table_add(carrier->settled, (void *)lookup->literal);
    if (tally.renamed == 0)
        return;
    if (is_first && tally.others == 0)
        draft_retext(carrier->work->draft, lookup->literal, carrier->rename->new);
    else
        work_doubt(carrier->pass, carrier->work,
                   "%.*s may find the member by \"%.*s\", through %.*s" ADVISE_REPLACING,
                   SLICE_ARGS(lookup->caller), SLICE_ARGS(lookup->name),
                   SLICE_ARGS(lookup->callee));
}

static bool has_string(const ClassFile *cls, Slice text)
{
    for (uint32_t i = 1; i < cls->pool_readable; i++) {
        if (pool_tag(cls, i) == TAG_STRING && slice_equal(pool_text(cls, i), text))
            return true;
    }
    return false;
}

static bool has_unsettled_literal(Carrier *carrier)
{
    const ClassFile *const cls = carrier->work->cls;
    const Node *const methods = node_child(cls, class_root(cls), F_METHODS);
    for (const Node *node = methods; node; node = node_next(cls, node, methods)) {
        if (is_old(idiom_string(cls, node), carrier) &&
            !g_hash_table_contains(carrier->settled, node))
            return true;
    }
    return false;
}

/* The language of a class whose calls go by name, to an object of any class; or NULL. */
static const char *dynamic_language(const ClassFile *cls)
{
    static const struct {
        const char *runtime, *language;
    } RUNTIMES[] = {
        {"org/codehaus/groovy/runtime/callsite/", "Groovy"},
        {"org/codehaus/groovy/runtime/ScriptBytecodeAdapter", "Groovy"},
        {"org/codehaus/groovy/vmplugin/", "Groovy"},
        {"clojure/lang/Reflector", "Clojure"},
    };
    for (uint32_t i = 1; i < cls->pool_readable; i++) {
        const Slice name = pool_class_name(cls, i);
        for (size_t k = 0; name.data && k < G_N_ELEMENTS(RUNTIMES); k++) {
            if (slice_has_prefix(name, RUNTIMES[k].runtime))
                return RUNTIMES[k].language;
        }
    }
    return NULL;
}

static void check_call_sites(const Pass *pass, Work *work, Slice name)
{
    const char *const language = has_string(work->cls, name) ? dynamic_language(work->cls) : NULL;
    if (language && !pass_replaces_later(pass, work, name))
        work_doubt(pass, work, "a %s call site may find the member by \"%.*s\"" ADVISE_REPLACING,
                   language, SLICE_ARGS(name));
}

/* ConstantBootstraps takes the name of a field from that of the constant. */
static void check_constants(const Pass *pass, Work *work)
{
    for (uint32_t i = 1; i < work->cls->pool_readable; i++) {
        CallSite call;
        if (pool_tag(work->cls, i) == TAG_DYNAMIC && call_site_read(work->cls, i, &call) &&
            slice_equal(call.site.name, pass->member) &&
            slice_is(call.bootstrap.method.owner, "java/lang/invoke/ConstantBootstraps"))
            work_doubt(pass, work, "the dynamic constant #%u may find the member by its name", i);
    }
}

void member_strings_carry(const Pass *pass, Work *work)
{
    const MemberRename *const rename = pass->plan;
    if (rename->property && slice_contains(pool_bytes(work->cls), slice_of(rename->property)))
        check_call_sites(pass, work, slice_of(rename->property));
    if (!slice_contains(pool_bytes(work->cls), pass->member))
        return;
    check_call_sites(pass, work, pass->member);
    check_constants(pass, work);
    if (!has_string(work->cls, pass->member) || pass_replaces_later(pass, work, pass->member))
        return;
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);
    Carrier carrier = {pass, rename, work, settled};
    lookups_search(
        &(LookupSearch){pass->loader, SEEKS_FIELD | SEEKS_METHOD, is_old, visit, &carrier},
        work->cls);
    if (carrier.computing.data && has_unsettled_literal(&carrier))
        work_doubt(pass, work,
                   "%.*s looks up members by names that may include \"%.*s\"" ADVISE_REPLACING,
                   SLICE_ARGS(carrier.computing), SLICE_ARGS(pass->member));
}

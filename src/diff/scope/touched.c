/* Which of a client's ties a change pulls at. */
#include "classfile/flags.h"
#include "diff/scope/client_private.h"

static const Slice NONE = {NULL, 0};

size_t client_class_count(const Client *client)
{
    return client->classes;
}

char *client_doubt(const Client *client, const char *library)
{
    if (client->classes == 0)
        return g_strdup_printf("nothing was judged: --used-by names no class outside %s", library);
    return client->uses_library ? NULL : g_strdup_printf("nothing in --used-by uses %s", library);
}

static void collect(const Client *client, GPtrArray *places, char *key, unsigned kinds)
{
    const GArray *const ties = g_hash_table_lookup(client->ties, key);
    g_free(key);
    for (uint32_t i = 0; ties && i < ties->len; i++) {
        const Tie *const tie = &g_array_index(ties, Tie, i);
        if ((tie->kind & kinds) &&
            (places->len == 0 || places->pdata[places->len - 1] != tie->place))
            g_ptr_array_add(places, tie->place);
    }
}

/* Becoming final is nothing to a caller or a reader, nor is becoming abstract. */
static unsigned ties_of_flags(unsigned old, unsigned new, unsigned of_abstract)
{
    const unsigned changed = old ^ new;
    if (changed & ~(unsigned)(ACC_FINAL | ACC_ABSTRACT))
        return TIES_DIRECT;
    return TIE_INHERIT | TIE_WRITE | (changed & ACC_ABSTRACT ? of_abstract : 0);
}

static unsigned ties_of_class(const ClassDiff *diff, const Change *change)
{
    const Verdict *const verdict = &change->verdict;
    if (change->aspect == ASPECT_FLAGS)
        return ties_of_flags(diff->classes[OLD]->access_flags, diff->classes[NEW]->access_flags,
                             TIE_NEW);
    if (change->aspect == ASPECT_PERMITS && verdict->impact == IMPACT_BREAKING)
        return TIE_INHERIT;
    if (change->aspect == ASPECT_NEST_MEMBER || change->aspect == ASPECT_NEST_HOST)
        return verdict->impact != IMPACT_NONE ? TIES_DIRECT : 0;
    /* If a class of the API is gone, the change of its subtypes is told with those. */
    const bool is_passed_on =
        verdict->impact != IMPACT_NONE && (change->aspect != ASPECT_CLASS || !verdict->in_api);
    return TIES_DIRECT | (is_passed_on ? TIE_SUBTYPE : 0);
}

static void collect_for_member(const Client *client, GPtrArray *places, const ClassDiff *diff,
                               const Change *change)
{
    const Slice owner = class_name(diff->classes[OLD]);
    Member members[SIDES] = {{0}, {0}};
    FOR_EACH_SIDE (side) {
        if (change->members[side])
            member_read(diff->classes[side], change->members[side], &members[side]);
    }
    const Member *const member = &members[change->members[OLD] ? OLD : NEW];
    const bool is_method = slice_has_prefix(member->descriptor, "(");
    const bool is_element = is_method && (diff->classes[OLD]->access_flags & ACC_ANNOTATION);
    unsigned kinds = TIES_DIRECT;
    if (change->aspect == ASPECT_FLAGS)
        kinds = ties_of_flags(members[OLD].flags, members[NEW].flags, TIE_USE);
    else if (change->aspect == ASPECT_CODE)
        kinds &= ~(unsigned)TIE_INHERIT;
    else if (!change->members[OLD] && change->verdict.impact != IMPACT_NONE)
        kinds |= TIE_SUBTYPE;
    collect(client, places, client_key(owner, member->name, member->descriptor), kinds);
    if (is_element)
        collect(client, places, client_key(owner, member->name, NONE), kinds);

    /* These matter to code that does not name the member. */
    const bool is_now_abstract = members[NEW].flags & ~members[OLD].flags & ACC_ABSTRACT;
    unsigned of_class = 0;
    if (change->aspect == ASPECT_CONSTANT)
        of_class = TIE_IN_POOL;
    else if (change->aspect == ASPECT_DEFAULT || (is_element && !change->members[OLD]) ||
             (!change->members[OLD] && (member->flags & ACC_ENUM)))
        of_class = TIES_DIRECT;
    else if (is_method &&
             (is_now_abstract || (!change->members[OLD] && !(member->flags & ACC_FINAL))))
        of_class = TIE_INHERIT;
    if (change->verdict.impact != IMPACT_NONE && places->len == 0)
        collect(client, places, client_key(owner, NONE, NONE), of_class);
}

GPtrArray *client_places(const Client *client, const ClassDiff *diff, const Change *change)
{
    if (!diff->classes[OLD])
        return NULL;
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    if (change->members[OLD] || change->members[NEW])
        collect_for_member(client, places, diff, change);
    else
        collect(client, places, client_key(class_name(diff->classes[OLD]), NONE, NONE),
                ties_of_class(diff, change));
    return places->len > 0 ? g_steal_pointer(&places) : NULL;
}

#include "diff/api/roster.h"

/* With those of outline.h: what clients have been found to do with a class. */
enum { USES_MEMBERS = 4, USES_NESTED = 8 };

typedef struct {
    Roster *roster;
    Api *api;
    GPtrArray *waiting;  /* the Listed whose sight has grown */
    GPtrArray *climbing; /* those whose supertypes are yet to be used */
} Survey;

static void grant(const Survey *survey, Listed *listed, Sight sight)
{
    Known *const known = roster_known(survey->roster, listed->outline->self);
    if (sight > known->sight && sight >= SIGHT_USED)
        g_ptr_array_add(survey->waiting, listed);
    known->sight = MAX(known->sight, sight);
}

static bool is_public(const Survey *survey, const Listed *listed)
{
    return (listed->outline->flags & ACC_PUBLIC) &&
           !api_conceals(survey->api, listed->entry, listed->outline->self->name);
}

static void mention(const Survey *survey, const TypeName *type, bool gives, bool takes)
{
    Known *const known = roster_known(survey->roster, type);
    const bool is_news = gives && !known->is_given && known->sight < SIGHT_USED;
    known->is_given |= gives;
    known->is_taken |= takes;
    Listed *const listed = is_news ? roster_find(survey->roster, type) : NULL;
    if (listed)
        grant(survey, listed, is_public(survey, listed) ? SIGHT_USED : SIGHT_HELD);
}

static void use(const Survey *survey, Listed *listed, unsigned uses)
{
    if ((uses | listed->uses) == listed->uses || !listed->is_input)
        return;
    uses = listed->uses |= (uint8_t)uses;
    const Outline *const outline = listed->outline;
    const ListedList nested = roster_known(survey->roster, outline->self)->nested;
    for (uint32_t i = 0; i < nested.count; i++) {
        if (uses & (nested.items[i]->outline->is_protected ? USES_AS_HEIR : USES_NESTED))
            grant(survey, nested.items[i], SIGHT_NAMED);
    }
    const unsigned bit = 1U << (uses & USES_OF_MEMBERS);
    for (uint32_t i = 0; i < outline->mention_count; i++) {
        const Mention *const each = &outline->mentions[i];
        mention(survey, each->type, each->gives & bit, each->takes & bit);
    }
}

/* It stops at a type that has passed those uses on before, so a chain is climbed once. */
static void use_supertypes(const Survey *survey, Listed *start, unsigned uses)
{
    GPtrArray *const climbing = survey->climbing;
    for (g_ptr_array_add(climbing, start); climbing->len > 0;) {
        Listed *const listed = g_ptr_array_steal_index(climbing, climbing->len - 1);
        if ((uses | listed->passed_up) == listed->passed_up)
            continue;
        listed->passed_up |= (uint8_t)uses;
        use(survey, listed, uses);
        for (uint32_t i = listed->outline->supertype_count; i-- > 0;) {
            Listed *const super = roster_find(survey->roster, listed->outline->supertypes[i]);
            if (super)
                g_ptr_array_add(climbing, super);
        }
    }
}

static void follow(const Survey *survey, Listed *listed)
{
    const bool is_named = roster_known(survey->roster, listed->outline->self)->sight == SIGHT_NAMED;
    const unsigned uses = USES_MEMBERS | (is_named ? USES_NESTED : 0U) |
                          (is_named && listed->outline->is_extensible ? USES_AS_HEIR : 0U);
    use(survey, listed, uses | (is_named ? USES_CONSTRUCTORS : 0U));
    use_supertypes(survey, listed, uses);
}

static void start_from(const Survey *survey, Listed *listed)
{
    Roster *const roster = survey->roster;
    const TypeName *const name = listed->outline->outer;
    const Listed *const outer = name ? roster_find(roster, name) : NULL;
    if (outer && outer->is_input) {
        Known *const known = roster_known(roster, name);
        ARENA_ADD(&roster->arena, known->nested, listed);
    } else {
        grant(survey, listed, SIGHT_NAMED);
    }
}

void roster_find_exposures(Roster *roster, Api *api)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_autoptr(GPtrArray) climbing = g_ptr_array_new();
    const Survey survey = {roster, api, waiting, climbing};
    for (uint32_t i = 0; i < roster->inputs.count; i++) {
        if (is_public(&survey, roster->inputs.items[i]))
            start_from(&survey, roster->inputs.items[i]);
    }
    for (guint i = 0; i < waiting->len; i++)
        follow(&survey, waiting->pdata[i]);
}

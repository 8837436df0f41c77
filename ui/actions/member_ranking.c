#include "ui/actions/member_ranking.h"

enum { MEMBERS_A_TURN = 20000 };

MemberRanking member_ranking_start(const char *typed)
{
    const char *const hash = strchr(typed, '#');
    const char *const cut = hash ? hash : strrchr(typed, '.');
    g_autofree char *owner = g_strndup(typed, cut ? (size_t)(cut - typed) : 0);
    return (MemberRanking){fuzzy_query(owner), fuzzy_query(cut ? cut + 1 : typed), hash != NULL, 0};
}

static uint32_t score_name(const FuzzyQuery *query, Slice name)
{
    return fuzzy_score(query, (const char *)name.data, name.length,
                       name.length - slice_tail(name, '/').length);
}

bool member_ranking_advance(MemberRanking *ranking, Explorer *explorer, const UsageIndex *index,
                            void (*offer)(const SummaryMember *member, uint32_t score, void *data),
                            void *data)
{
    const GPtrArray *const classes = usage_index_classes(index);
    const Entry *const shown = explorer->scene.document ? explorer->scene.document->entry : NULL;
    const bool has_owner = ranking->owner.length > 0;
    if (ranking->name.length == 0 && !(has_owner && ranking->asks_for_members))
        return false;
    for (uint32_t work = 0; work < MEMBERS_A_TURN && ranking->next_class < classes->len;
         work += 4) {
        const Summary *const type = classes->pdata[ranking->next_class++];
        const uint32_t owner = has_owner ? score_name(&ranking->owner, type->name) : 0;
        if (has_owner ? owner == 0 : type->entry == shown)
            continue;
        work += type->member_count;
        for (const SummaryMember *member = type->members;
             member < type->members + type->member_count; member++) {
            const uint32_t own =
                ranking->name.length > 0
                    ? fuzzy_score(&ranking->name, (const char *)member_name(member).data,
                                  member_name(member).length, 0)
                    : owner;
            /* With no class named, a member gives way to a class that fits as well. */
            if (own > 0 && !(member->flags & ACC_SYNTHETIC))
                offer(member, has_owner ? (owner + own) / 2 : own / 4 * 3, data);
        }
    }
    return ranking->next_class < classes->len;
}

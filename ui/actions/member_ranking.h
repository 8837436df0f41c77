/* Scores the fields and methods of all inputs for the opener, a few at a time. */
#pragma once

#include "query/fuzzy.h"
#include "ui/core/program.h"

typedef struct {
    FuzzyQuery owner, name; /* what was typed before and after the last # or dot */
    bool asks_for_members;  /* with a # */
    uint32_t next_class;
} MemberRanking;

MemberRanking member_ranking_start(const char *typed);

/* Offers the matches of about a millisecond's work, leaving out the class on the screen unless a
 * class was named. Scores compare with fuzzy_score's for classes. False once there are no more. */
bool member_ranking_advance(MemberRanking *ranking, Explorer *explorer, const UsageIndex *index,
                            void (*offer)(const SummaryMember *member, uint32_t score, void *data),
                            void *data);

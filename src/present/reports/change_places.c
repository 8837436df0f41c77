#include "present/reports/change.h"
#include "present/reports/linkage.h"
#include "present/text/escape.h"

void text_client_place(Text *text, const ClientPlace *place)
{
    const bool in_method = slice_has_prefix(place->descriptor, "(");
    text_styled(text, STYLE_NOTE, place->use);
    text_char(text, ' ');
    linkage_site(text, &(LinkFinding){.role = place->pc >= 0 ? ROLE_CODE : ROLE_CLASS,
                                      .site = {place->owner, place->member,
                                               in_method ? place->descriptor : (Slice){NULL, 0}},
                                      .source_file = place->source_file,
                                      .pc = (uint32_t)place->pc,
                                      .line = place->line});
    text_style(text, STYLE_DIM);
    text_add(text, "  [");
    text_untrusted(text, place->archive);
    text_styled(text, STYLE_DIM, "]");
}

bool change_shows_places(const ClassDiff *diff, const Change *change)
{
    const Change *const next = change + 1;
    if (!change->places || change_is_quiet_version(change))
        return false;
    return next == diff->changes + diff->count || change_is_quiet_version(next) ||
           next->members[OLD] != change->members[OLD] ||
           next->members[NEW] != change->members[NEW] || next->places->len != change->places->len ||
           memcmp(next->places->pdata, change->places->pdata, next->places->len * sizeof(void *)) !=
               0;
}

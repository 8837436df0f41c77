#include "ui/actions/by_name.h"

enum { SHORTEST = 2, SHORTEST_IN_HELP = 4 };

Request action_named(const char *typed)
{
    g_autofree char *name = g_strdelimit(g_strdup(typed), " ", '-');
    return request_named(name);
}

Request action_suggested(const char *typed)
{
    g_autofree char *name = g_strdelimit(g_strdup(typed), " ", '-');
    Request best = action_named(typed);
    const bool is_words = strlen(typed) >= SHORTEST && !typed[strspn(typed, G_CSET_a_2_z " -")];
    for (uint32_t by_help = 0; is_words && by_help < 2; by_help++) {
        for (Request request = REQUEST_NONE + 1; !best && request < REQUEST_COUNT; request++) {
            if (by_help ? strlen(typed) >= SHORTEST_IN_HELP &&
                              g_str_match_string(typed, REQUESTS[request].help, FALSE)
                        : g_str_has_prefix(REQUESTS[request].name, name))
                best = request;
        }
    }
    return best;
}

void action_suggest(Explorer *explorer, const char *typed)
{
    const Request request = action_suggested(typed);
    g_string_truncate(explorer->message, 0);
    if (request == REQUEST_NONE)
        return;
    g_auto(Text) key = text_new(TEXT_PLAIN);
    text_key(&key, explorer, request);
    explorer_say(explorer, STYLE_DIM, "Tab: %s (%s) · %s", REQUESTS[request].name, key.out->str,
                 REQUESTS[request].help);
}

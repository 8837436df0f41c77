#include "ui/actions/by_name.h"

enum { SHORTEST = 2, SHORTEST_IN_HELP = 4 };

Request action_named(const char *typed)
{
    g_autofree char *name = g_strdelimit(g_strdup(typed), " ", '-');
    return request_named(name);
}

typedef enum { FITS_EXACTLY, FITS_START, FITS_HELP, FITS_NOT } Fit;

static Fit fit_of(Request request, const char *typed)
{
    g_autofree char *name = g_strdelimit(g_strdup(typed), " ", '-');
    if (g_str_has_prefix(REQUESTS[request].name, name))
        return g_str_equal(REQUESTS[request].name, name) ? FITS_EXACTLY : FITS_START;
    return strlen(typed) >= SHORTEST_IN_HELP &&
                   g_str_match_string(typed, REQUESTS[request].help, FALSE)
               ? FITS_HELP
               : FITS_NOT;
}

static void show(const Suggestions *suggestions, Explorer *explorer, uint32_t position)
{
    const Request request = suggestions->items[position];
    g_auto(Text) words = text_new(TEXT_PLAIN);
    if (suggestions->taken == 0)
        text_printf(&words, "Tab: %s ", REQUESTS[request].name);
    text_char(&words, '(');
    text_key(&words, explorer, request);
    text_printf(&words, ") · %s", REQUESTS[request].help);
    if (suggestions->taken > 0 && suggestions->count > 1)
        text_printf(&words, " · %u of %u", position + 1, suggestions->count);
    explorer_say(explorer, STYLE_DIM, "%s", words.out->str);
}

void suggestions_find(Suggestions *suggestions, Explorer *explorer, const char *typed)
{
    const bool is_words = strlen(typed) >= SHORTEST && !typed[strspn(typed, G_CSET_a_2_z " -")];
    *suggestions = (Suggestions){0};
    for (Fit fit = FITS_EXACTLY; is_words && fit < FITS_NOT; fit++) {
        for (Request request = REQUEST_NONE + 1; request < REQUEST_COUNT; request++) {
            if (fit_of(request, typed) == fit)
                suggestions->items[suggestions->count++] = request;
        }
    }
    g_string_truncate(explorer->message, 0);
    if (suggestions->count > 0)
        show(suggestions, explorer, 0);
    /* Saving takes a path, and so is no action. */
    else if (is_words && (g_str_has_prefix("save", typed) || g_str_has_prefix("write", typed)))
        explorer_say(explorer, STYLE_DIM, "w PATH saves a copy with the edits");
}

void suggestions_take_next(Suggestions *suggestions, Explorer *explorer)
{
    if (suggestions->count == 0)
        return;
    const uint32_t position = suggestions->taken++ % suggestions->count;
    prompt_set_answer(explorer, REQUESTS[suggestions->items[position]].name);
    show(suggestions, explorer, position);
}

Request suggestions_taken(const Suggestions *suggestions)
{
    return suggestions->taken > 0
               ? suggestions->items[(suggestions->taken - 1) % suggestions->count]
               : REQUEST_NONE;
}

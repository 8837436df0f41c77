#include "cli/arguments.h"

#include <string.h>

typedef struct {
    const char *typed;
    GString *out;
} Completion;

static void offer(Completion *completion, const char *prefix, const char *word, const char *help)
{
    g_autofree char *candidate = g_strconcat(prefix, word, NULL);
    if (help && g_str_has_prefix(candidate, completion->typed))
        g_string_append_printf(completion->out, "%s\t%s\n", candidate, help);
}

static void offer_options(Completion *completion, const Option *options)
{
    for (const Option *option = options; option && option->name; option++)
        offer(completion, "--", option->name, option->help);
}

static void offer_choices(Completion *completion, const char *prefix, const Option *option)
{
    if (!option || option->kind != OPTION_CHOICE)
        return;
    g_auto(GStrv) choices = g_strsplit(option->argument, "|", -1);
    for (char **choice = choices; *choice; choice++)
        offer(completion, prefix, *choice, option->name);
}

static const Option *find_option(const Option *own, const char *word)
{
    const Option *option = options_find(own, word);
    return option ? option : options_find(shared_options, word);
}

char *complete_words(const char *const *words)
{
    int last = (int)g_strv_length((char **)words) - 1;
    Completion completion = {last < 0 ? "" : words[last], g_string_new(NULL)};
    int first = options_first_operand(shared_options, words);
    const Command *named = first >= 0 && first < last ? command_find(words[first]) : NULL;
    const Option *own = (named ? named : &explore_command)->options;
    const Option *pending =
        last > 0 && !strchr(words[last - 1], '=') ? find_option(own, words[last - 1]) : NULL;
    const char *equals = strchr(completion.typed, '=');

    if (pending && pending->kind != OPTION_FLAG) {
        offer_choices(&completion, "", pending);
    } else if (equals) {
        g_autofree char *prefix = g_strndup(completion.typed, equals + 1 - completion.typed);
        offer_choices(&completion, prefix, find_option(own, prefix));
    } else if (completion.typed[0] == '-') {
        offer_options(&completion, own);
        offer_options(&completion, shared_options);
    } else if (first == last) {
        for (const Command *const *command = commands; *command; command++)
            offer(&completion, "", (*command)->name, (*command)->summary);
    }
    return g_string_free(completion.out, FALSE);
}

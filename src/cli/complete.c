#include "cli/arguments.h"

#include "present/explain/reference.h"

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

/* `value` is the end of the word being typed. */
static void offer_choices(Completion *completion, const Option *option, const char *value)
{
    if (!option || (option->kind != OPTION_CHOICE && option->kind != OPTION_CHOICES))
        return;
    const char *const comma = option->kind == OPTION_CHOICES ? strrchr(value, ',') : NULL;
    g_autofree char *prefix =
        g_strndup(completion->typed, (comma ? comma + 1 : value) - completion->typed);
    g_auto(GStrv) choices = g_strsplit(option->argument, "|", -1);
    for (char **choice = choices; *choice; choice++)
        offer(completion, prefix, *choice, option->name);
}

static void offer_commands(Completion *completion)
{
    for (const Command *const *command = commands; *command; command++)
        offer(completion, "", (*command)->name, (*command)->summary);
}

/* Each name of the reference once, but for those that a shell would need quoted. */
static void offer_terms(Completion *completion)
{
    g_autoptr(GArray) terms = terms_all();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < terms->len; i++) {
        const Term *const term = &g_array_index(terms, Term, i);
        const size_t plain = strspn(term->name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
        if (!term->name[plain] && g_hash_table_add(seen, (char *)term->name))
            offer(completion, "", term->name, term_kind_name(term));
    }
}

/* Whether the last word is the first operand after the one at `first`. */
static bool follows_directly(const char *const *words, int first, int last)
{
    return first + 1 + options_first_operand(shared_options, words + first + 1) == last;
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
        offer_choices(&completion, pending, completion.typed);
    } else if (equals) {
        offer_choices(&completion, find_option(own, completion.typed), equals + 1);
    } else if (completion.typed[0] == '-') {
        offer_options(&completion, own);
        offer_options(&completion, shared_options);
    } else if (first == last) {
        offer_commands(&completion);
    } else if (first >= 0 && follows_directly(words, first, last)) {
        if (named == &explain_command)
            offer_terms(&completion);
        else if (g_str_equal(words[first], "help"))
            offer_commands(&completion);
    }
    return g_string_free(completion.out, FALSE);
}

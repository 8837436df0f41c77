#include "cli/options.h"

#include "base/error.h"
#include "base/suggest.h"

#include <getopt.h>
#include <string.h>

typedef struct {
    const Option *option;
    void *field;
} Binding;

struct OptionParser {
    GArray *bindings;
    GPtrArray *lists;
    GPtrArray *use_arrays;
    GPtrArray *operands;
};

OptionParser *option_parser_new(void)
{
    OptionParser *parser = g_new0(OptionParser, 1);
    parser->bindings = g_array_new(FALSE, FALSE, sizeof(Binding));
    parser->operands = g_ptr_array_new();
    parser->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    parser->use_arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    return parser;
}

void option_parser_free(OptionParser *parser)
{
    g_array_unref(parser->bindings);
    g_ptr_array_unref(parser->lists);
    g_ptr_array_unref(parser->use_arrays);
    g_ptr_array_unref(parser->operands);
    g_free(parser);
}

void option_parser_add(OptionParser *parser, const Option *options, void *settings)
{
    for (const Option *option = options; option && option->name; option++) {
        Binding binding = {option, (char *)settings + option->field};
        g_array_append_val(parser->bindings, binding);
    }
}

static const char *without_dashes(const char *word)
{
    return word + (word[1] == '-' ? 2 : 1);
}

static bool is_negative_number(const char *word)
{
    return word[0] == '-' && g_ascii_isdigit(word[1 + (word[1] == '.')]);
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0' && !is_negative_number(word);
}

static bool spells(const char *word, const Option *option)
{
    if (!is_option(word))
        return false;
    const char *name = without_dashes(word);
    size_t length = strcspn(name, "=");
    return (strlen(option->name) == length && strncmp(option->name, name, length) == 0) ||
           (word[1] == option->letter && word[2] == '\0');
}

const Option *options_find(const Option *options, const char *word)
{
    for (const Option *option = options; option && option->name; option++) {
        if (spells(word, option))
            return option;
    }
    return NULL;
}

static int value_count(const Option *option)
{
    if (option->kind == OPTION_FLAG)
        return 0;
    return option->kind == OPTION_SEQUENCE && strchr(option->argument, ' ') ? 2 : 1;
}

int options_first_operand(const Option *options, const char *const *arguments)
{
    int skip = 0;
    for (int i = 0; arguments[i] && !g_str_equal(arguments[i], "--"); i++) {
        if (skip > 0) {
            skip--;
        } else if (is_option(arguments[i])) {
            const Option *option = options_find(options, arguments[i]);
            skip = option ? value_count(option) - (strchr(arguments[i], '=') != NULL) : 0;
        } else {
            return i;
        }
    }
    return -1;
}

static bool refuse_value(const Option *option, const char *wanted, const char *value,
                         GError **error)
{
    return fail(error, FAIL_FORMAT, "--%s takes %s, not '%s'", option->name, wanted, value);
}

static bool store_number(const Option *option, unsigned *field, const char *value, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(value, 10, 1, G_MAXUINT16, &number, NULL))
        return refuse_value(option, "a whole number from 1 to 65535", value, error);
    *field = (unsigned)number;
    return true;
}

static bool store_choice(const Option *option, unsigned *field, const char *value, GError **error)
{
    g_auto(GStrv) choices = g_strsplit(option->argument, "|", -1);
    for (*field = 0; choices[*field]; ++*field) {
        if (g_str_equal(choices[*field], value))
            return true;
    }
    return refuse_value(option, option->argument, value, error);
}

static bool store_choices(const Option *option, unsigned *field, const char *value, GError **error)
{
    g_auto(GStrv) words = g_strsplit(value, ",", -1);
    *field = 0;
    for (char **word = words; *word; word++) {
        unsigned choice = 0;
        if (!store_choice(option, &choice, *word, error))
            return false;
        *field |= 1U << choice;
    }
    return true;
}

static void store_in_list(OptionParser *parser, GPtrArray **list, const char *value)
{
    if (!*list) {
        *list = g_ptr_array_new();
        g_ptr_array_add(parser->lists, *list);
    }
    g_ptr_array_add(*list, (char *)value);
    g_ptr_array_add(*list, NULL);
    (*list)->len--;
}

static void store_use(OptionParser *parser, GArray **uses, OptionUse use)
{
    if (!*uses) {
        *uses = g_array_new(FALSE, FALSE, sizeof(OptionUse));
        g_ptr_array_add(parser->use_arrays, *uses);
    }
    g_array_append_val(*uses, use);
}

static bool store(OptionParser *parser, void *field, OptionUse use, GError **error)
{
    const Option *const option = use.option;
    if (option->kind == OPTION_NUMBER)
        return store_number(option, field, use.values[0], error);
    if (option->kind == OPTION_CHOICE)
        return store_choice(option, field, use.values[0], error);
    if (option->kind == OPTION_CHOICES)
        return store_choices(option, field, use.values[0], error);
    if (option->kind == OPTION_FLAG)
        *(bool *)field = true;
    else if (option->kind == OPTION_TEXT)
        *(const char **)field = use.values[0];
    else if (option->kind == OPTION_LIST)
        store_in_list(parser, field, use.values[0]);
    else
        store_use(parser, field, use);
    return true;
}

static const Binding *binding_at(const OptionParser *parser, guint index)
{
    return &g_array_index(parser->bindings, Binding, index);
}

/* Says why getopt did not take the option that `word` starts. */
static void refuse_word(const OptionParser *parser, const char *word, GError **error)
{
    const char *const name = without_dashes(word);
    g_autofree char *typed = g_strdup_printf("--%.*s", (int)strcspn(name, "="), name);
    NameHints *const hints = name_hints_new(typed);
    const Option *known = NULL;
    for (guint i = parser->bindings->len; i-- > 0;) {
        const Option *const option = binding_at(parser, i)->option;
        g_autofree char *spelled = g_strconcat("--", option->name, NULL);
        name_hints_offer(hints, slice_of(spelled));
        known = spells(word, option) ? option : known;
    }
    g_autofree char *hint = name_hints_finish(hints);
    if (known && known->kind == OPTION_FLAG)
        refuse_value(known, "no value", strchr(word, '=') + 1, error);
    else
        fail(error, FAIL_FORMAT, known ? "%s needs %s" : "unknown option %s%s", word,
             known ? known->argument : hint);
}

enum { OPERAND = 1, FIRST_LONG = 256 };

/* As getopt, which would take -5 for an option. */
static int next_word(int total, char *const *arguments, const char *letters,
                     const struct option *names)
{
    if (optind >= total || !is_negative_number(arguments[optind]))
        return getopt_long_only(total, arguments, letters, names, NULL);
    optarg = arguments[optind++];
    return OPERAND;
}

const char *const *option_parser_parse(OptionParser *parser, char *const *arguments, GError **error)
{
    const guint count = parser->bindings->len;
    g_autofree struct option *names = g_new0(struct option, count + 1);
    g_autoptr(GString) letters = g_string_new("-:"); /* operands in order, and no messages */
    int of_letter[FIRST_LONG] = {0};
    for (guint i = count; i-- > 0;) {
        const Option *const option = binding_at(parser, i)->option;
        names[i] =
            (struct option){option->name, option->kind != OPTION_FLAG, NULL, FIRST_LONG + (int)i};
        of_letter[(uint8_t)option->letter] = names[i].val;
        if (option->letter)
            g_string_append_printf(letters, "%c%s", option->letter, names[i].has_arg ? ":" : "");
    }
    const int total = (int)g_strv_length((char **)arguments);
    for (int at = 1, found = 0; (found = next_word(total, arguments, letters->str, names)) != -1;
         at = optind) {
        if (found == OPERAND) {
            g_ptr_array_add(parser->operands, optarg);
            continue;
        }
        const int key = found < FIRST_LONG ? of_letter[found] : found;
        const Binding *const binding = key ? binding_at(parser, (guint)(key - FIRST_LONG)) : NULL;
        const bool has_second = binding && value_count(binding->option) == 2;
        /* A shortened name would stop working as soon as another option started alike. */
        if (!binding || (has_second && optind == total) ||
            (found >= FIRST_LONG && !spells(arguments[at], binding->option))) {
            refuse_word(parser, arguments[at], error);
            return NULL;
        }
        const OptionUse use = {binding->option, {optarg, has_second ? arguments[optind++] : NULL}};
        if (!store(parser, binding->field, use, error))
            return NULL;
    }
    for (int i = optind; i <= total; i++)
        g_ptr_array_add(parser->operands, arguments[i]);
    return (const char *const *)parser->operands->pdata;
}

void options_describe(const Option *options, GString *out)
{
    enum { HELP_COLUMN = 28 };
    for (const Option *option = options; option && option->name; option++) {
        if (!option->help)
            continue;
        size_t start = out->len;
        if (option->letter)
            g_string_append_printf(out, "  -%c, --%s", option->letter, option->name);
        else
            g_string_append_printf(out, "      --%s", option->name);
        if (option->argument)
            g_string_append_printf(out, " %s", option->argument);
        if (out->len - start + 2 > HELP_COLUMN)
            start = g_string_append_c(out, '\n')->len;
        g_string_append_printf(out, "%*s%s\n", (int)(HELP_COLUMN - (out->len - start)), "",
                               option->help);
    }
}

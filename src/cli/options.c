#include "cli/options.h"

#include "input/class_name.h"

#include <string.h>

typedef struct {
    const Option *option;
    void *field;
} Binding;

struct OptionParser {
    GArray *bindings;
    GStringChunk *texts;
    GPtrArray *lists;
    GPtrArray *use_arrays;
    char **remaining; /* the program's name, then the operands */
};

OptionParser *option_parser_new(void)
{
    OptionParser *parser = g_new0(OptionParser, 1);
    parser->bindings = g_array_new(FALSE, FALSE, sizeof(Binding));
    parser->texts = g_string_chunk_new(256);
    parser->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    parser->use_arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    return parser;
}

void option_parser_free(OptionParser *parser)
{
    g_array_unref(parser->bindings);
    g_string_chunk_free(parser->texts);
    g_ptr_array_unref(parser->lists);
    g_ptr_array_unref(parser->use_arrays);
    g_strfreev(parser->remaining);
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

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0';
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

static const Binding *find_binding(const OptionParser *parser, const char *word)
{
    for (guint i = 0; i < parser->bindings->len; i++) {
        const Binding *binding = &g_array_index(parser->bindings, Binding, i);
        if (spells(word, binding->option))
            return binding;
    }
    return NULL;
}

static int value_count(const Option *option)
{
    if (option->kind == OPTION_FLAG)
        return 0;
    return option->kind == OPTION_SEQUENCE && strchr(option->argument, ' ') ? 2 : 1;
}

/* How many of the following arguments belong to the option that `word` spells. */
static int values_after(const Option *option, const char *word)
{
    return MAX(value_count(option) - (strchr(word, '=') != NULL), 0);
}

int options_first_operand(const Option *options, const char *const *arguments)
{
    int skip = 0;
    for (int i = 0; arguments[i] && !g_str_equal(arguments[i], "--"); i++) {
        if (skip > 0) {
            skip--;
        } else if (is_option(arguments[i])) {
            const Option *option = options_find(options, arguments[i]);
            skip = option ? values_after(option, arguments[i]) : 0;
        } else {
            return i;
        }
    }
    return -1;
}

static bool refuse_value(const Option *option, const char *wanted, const char *value,
                         GError **error)
{
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "--%s takes %s, not '%s'",
                option->name, wanted, value);
    return false;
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

static void store_in_list(OptionParser *parser, GPtrArray **list, char *value)
{
    if (!*list) {
        *list = g_ptr_array_new();
        g_ptr_array_add(parser->lists, *list);
    }
    g_ptr_array_add(*list, value);
    g_ptr_array_add(*list, NULL);
    (*list)->len--;
}

static void store_use(OptionParser *parser, const Option *option, GArray **uses, const char *value)
{
    if (!*uses) {
        *uses = g_array_new(FALSE, FALSE, sizeof(OptionUse));
        g_ptr_array_add(parser->use_arrays, *uses);
    } else {
        OptionUse *last = &g_array_index(*uses, OptionUse, (*uses)->len - 1);
        if (value_count(last->option) == 2 && !last->values[1]) {
            last->values[1] = value;
            return;
        }
    }
    OptionUse use = {option, {value}};
    g_array_append_val(*uses, use);
}

static gboolean store(const char *word, const char *value, void *data, GError **error)
{
    OptionParser *parser = data;
    const Binding *binding = find_binding(parser, word);
    const Option *option = binding->option;
    if (option->kind == OPTION_FLAG) {
        *(bool *)binding->field = true;
        return true;
    }
    if (option->kind == OPTION_NUMBER)
        return store_number(option, binding->field, value, error);
    if (option->kind == OPTION_CHOICE)
        return store_choice(option, binding->field, value, error);

    char *text = g_string_chunk_insert(parser->texts, value);
    if (option->kind == OPTION_TEXT)
        *(const char **)binding->field = text;
    else if (option->kind == OPTION_LIST)
        store_in_list(parser, binding->field, text);
    else
        store_use(parser, option, binding->field, text);
    return true;
}

static bool is_letter_cluster(const OptionParser *parser, const char *word)
{
    for (const char *letter = word + 1; *letter; letter++) {
        if (*letter == '-' || !find_binding(parser, (const char[]){'-', *letter, '\0'}))
            return false;
    }
    return true;
}

static bool refuse_option(const OptionParser *parser, const char *word, GError **error)
{
    const char *name = without_dashes(word);
    g_autofree char *typed = g_strdup_printf("--%.*s", (int)strcspn(name, "="), name);
    NameHints *hints = name_hints_new(typed);
    for (guint i = 0; i < parser->bindings->len; i++) {
        g_autofree char *known =
            g_strconcat("--", g_array_index(parser->bindings, Binding, i).option->name, NULL);
        name_hints_offer(hints, known, strlen(known));
    }
    g_autofree char *hint = name_hints_finish(hints);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION, "unknown option %s%s", word,
                hint);
    return false;
}

/* Respells the option at `*at` as GOption wants it, and moves on to its last value. GOption knows
 * neither javap's single dash before a long name nor an option with two values. */
static bool respell(const OptionParser *parser, const char *const **at, GPtrArray *out,
                    GError **error)
{
    const char *word = **at;
    const Binding *binding = find_binding(parser, word);
    if (!binding) {
        g_ptr_array_add(out, g_strdup(word));
        return is_letter_cluster(parser, word) || refuse_option(parser, word, error);
    }
    const Option *option = binding->option;
    const char *equals = strchr(word, '=');
    if (option->kind == OPTION_FLAG && equals)
        return refuse_value(option, "no value", equals + 1, error);
    if (option->kind == OPTION_FLAG || equals)
        g_ptr_array_add(out, g_strconcat("--", option->name, equals, NULL));
    for (int i = values_after(option, word); i > 0; i--) {
        if (!*++*at) {
            g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s needs %s", word,
                        option->argument);
            return false;
        }
        g_ptr_array_add(out, g_strconcat("--", option->name, "=", **at, NULL));
    }
    return true;
}

static GOptionContext *new_context(OptionParser *parser)
{
    GOptionGroup *group = g_option_group_new("main", "", "", parser, NULL);
    for (guint i = 0; i < parser->bindings->len; i++) {
        const Option *option = g_array_index(parser->bindings, Binding, i).option;
        /* As a file name, a value keeps its bytes whatever the locale. */
        int flags = option->kind == OPTION_FLAG ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME;
        GOptionEntry entries[2] = {{option->name, option->letter, flags, G_OPTION_ARG_CALLBACK,
                                    G_GNUC_EXTENSION(void *) store}};
        g_option_group_add_entries(group, entries);
    }
    GOptionContext *context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_main_group(context, group);
    return context;
}

const char *const *option_parser_parse(OptionParser *parser, const char *const *arguments,
                                       GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, g_strdup(PACKAGE_NAME));
    const char *const *at = arguments;
    for (; *at && !g_str_equal(*at, "--"); at++) {
        if (!is_option(*at))
            g_ptr_array_add(words, g_strdup(*at));
        else if (!respell(parser, &at, words, error))
            return NULL;
    }
    g_ptr_array_add(words, NULL);

    g_auto(GStrv) parsed = g_strdupv((char **)words->pdata);
    g_autoptr(GOptionContext) context = new_context(parser);
    if (!g_option_context_parse_strv(context, &parsed, error))
        return NULL;

    g_autoptr(GStrvBuilder) remaining = g_strv_builder_new();
    g_strv_builder_addv(remaining, (const char **)parsed);
    if (*at)
        g_strv_builder_addv(remaining, (const char **)at + 1);
    parser->remaining = g_strv_builder_end(remaining);
    return (const char *const *)parser->remaining + 1;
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

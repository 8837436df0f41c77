/* Command-line options as constant tables, from which parsing, help and completion all come. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

/* The kind decides the type of the field that an option fills. Lists live as long as the
 * OptionParser, and texts point into the arguments. */
typedef enum {
    OPTION_FLAG,    /* bool */
    OPTION_NUMBER,  /* unsigned, from 1 to 65535; 0 if absent */
    OPTION_TEXT,    /* const char *; the last one given counts */
    OPTION_CHOICE,  /* unsigned: which of the words in `argument`, "first|second", was given */
    OPTION_CHOICES, /* unsigned: a bit for each of those words, given with commas between them */
    OPTION_LIST, /* GPtrArray * of const char *, NULL-terminated beyond its len; NULL if absent */
    OPTION_SEQUENCE, /* GArray * of OptionUse; NULL if absent. Options may share one, in order */
} OptionKind;

/* A table of options ends with an empty row. `--name`, `-name` and `-letter` all work. */
typedef struct {
    const char *name;
    char letter; /* or 0 */
    OptionKind kind;
    size_t field;         /* offsetof, in the table's settings */
    const char *argument; /* as help shows it. Two words, "OLD NEW", make a use take two values */
    const char *help;     /* one line, no full stop. NULL hides the option, for a second spelling */
} Option;

/* For a row: the kind, field and argument of an option that fills a member of `Settings`. */
#define FLAG(member) OPTION_FLAG, offsetof(Settings, member), NULL
#define TAKES(kind, member, argument) OPTION_##kind, offsetof(Settings, member), argument

typedef struct {
    const Option *option;
    const char *values[2];
} OptionUse;

typedef struct OptionParser OptionParser;

OptionParser *option_parser_new(void);
/* Also frees the lists that it put into settings. */
void option_parser_free(OptionParser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OptionParser, option_parser_free)

/* `options` may be NULL. Of two options with one spelling, the one added first counts. */
void option_parser_add(OptionParser *parser, const Option *options, void *settings);

/* Fills the settings from NULL-terminated `arguments`, the first of which is the program's name,
 * and returns the operands, owned by the parser. As it uses getopt, call it once a process. */
const char *const *option_parser_parse(OptionParser *parser, char *const *arguments,
                                       GError **error);

/* For completion: the option that "--name", "--name=value", "-name" or "-n" spells, or NULL. */
const Option *options_find(const Option *options, const char *word);

/* The index of the first argument that is no option or value of one; -1 if none comes before
 * "--". */
int options_first_operand(const Option *options, const char *const *arguments);

/* Appends a line for each option that has help. */
void options_describe(const Option *options, GString *out);

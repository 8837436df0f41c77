#include "cli/command.h"

#include "base/error.h"
#include "base/suggest.h"
#include "input/java_build.h"
#include "query/class_lookup.h"

#include <string.h>

#define COMMAND_ADDRESS(name, heading) &name##_command,
const Command *const commands[] = {COMMANDS(COMMAND_ADDRESS) NULL};

const Command *command_find(const char *name)
{
    const Command *const *command = commands;
    while (*command && !g_str_equal((*command)->name, name))
        command++;
    return *command;
}

void invocation_refuse(Invocation *invocation, const char *format, ...)
{
    FORMAT_ARGUMENTS(message, format);
    const char *name = invocation->command->name;
    console_report(invocation->console, STATUS_FAILED, "%s", message);
    console_report(invocation->console, STATUS_FAILED, "see 'classview %s%s--help'", name,
                   *name ? " " : "");
}

/* Returns "; did you mean list?", or "". */
static char *command_hint(const char *word)
{
    NameHints *hints = name_hints_new(word);
    for (const Command *const *command = commands; *command; command++)
        name_hints_offer(hints, slice_of((*command)->name));
    return name_hints_finish(hints);
}

/* A class without its package, such as HashMap. False if there is none of that name. */
static bool add_short_name(Invocation *invocation, Inputs *inputs, const char *typed)
{
    g_autoptr(Inputs) none = inputs_new(&invocation->input);
    g_autoptr(Loader) loader = loader_new(none, LOAD_JDK_FIRST);
    g_autoptr(GError) error = NULL;
    g_autofree char *name = class_lookup(loader, typed, AMONG_ALL, NULL, &error);
    if (error || (name && !inputs_add(inputs, name, &error)))
        console_report(invocation->console, STATUS_FAILED, "%s", error->message);
    return name || error;
}

/* `maybe_command` says that the spelling stands where a command's name would. Returns false if
 * it looks like a mistyped one, as the other operands then make no sense either. */
static bool add_input(Invocation *invocation, Inputs *inputs, const char *typed, bool maybe_command)
{
    g_autoptr(GError) error = NULL;
    if (inputs_add(inputs, typed, &error))
        return true;
    const bool is_word = g_error_matches(error, FAILURE, FAIL_NOT_FOUND) && !strpbrk(typed, "./");
    if (is_word && g_ascii_isupper(*typed) && add_short_name(invocation, inputs, typed))
        return true;
    g_autofree char *hint = is_word && maybe_command ? command_hint(typed) : NULL;
    if (hint && *hint) {
        invocation_refuse(invocation, "%s: no such command, file or class%s", typed, hint);
        return false;
    }
    console_report(invocation->console, STATUS_FAILED, "%s", error->message);
    return true;
}

/* Reports each of javac's errors, unless the explorer is going to. False if there are any. */
static bool compile(Invocation *invocation, Inputs *inputs, const char *const *spellings)
{
    inputs_compile(inputs, spellings);
    const JavaBuild *const build = inputs_build(inputs);
    if (!build || (invocation->input.takes_mistakes && java_build_compilation(build)))
        return true;
    const GPtrArray *const errors = java_build_errors(build);
    for (uint32_t i = 0; i < errors->len; i++) {
        g_autofree char *text = javac_error_text(errors->pdata[i]);
        console_report(invocation->console, STATUS_FAILED, "%s", text);
    }
    return errors->len == 0;
}

/* The same as add_input for each file of a wildcard. */
static bool add_inputs(Invocation *invocation, Inputs *inputs, const char *typed,
                       bool maybe_command)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) files = inputs_expand(typed, &error);
    if (!files)
        console_report(invocation->console, STATUS_FAILED, "%s", error->message);
    bool goes_on = true;
    for (uint32_t i = 0; files && goes_on && i < files->len; i++)
        goes_on = add_input(invocation, inputs, files->pdata[i], maybe_command);
    return goes_on;
}

void invocation_add(Invocation *invocation, Inputs *inputs, const char *typed)
{
    g_autofree char *java = java_build_file_in(typed);
    if (!java || compile(invocation, inputs, (const char *const[]){typed, NULL}))
        add_inputs(invocation, inputs, typed, false);
}

static Inputs *unless_empty(Inputs *inputs)
{
    if (inputs_count(inputs) > 0)
        return inputs;
    inputs_free(inputs);
    return NULL;
}

Inputs *invocation_open(Invocation *invocation, size_t first)
{
    Inputs *inputs = inputs_new(&invocation->input);
    if (invocation->demo) {
        g_autoptr(GBytes) bytes = demo_class();
        g_autoptr(GBytes) text = demo_source();
        inputs_add_with_source(inputs, DEMO_SOURCE, bytes, text);
    } else if (first >= invocation->operand_count) {
        invocation_refuse(invocation, "no input: name a class file, a jar, a directory or a class");
    }
    const bool compiles =
        compile(invocation, inputs, invocation->operands + MIN(first, invocation->operand_count));
    for (size_t i = first; i < invocation->operand_count; i++) {
        g_autofree char *broken = compiles ? NULL : java_build_file_in(invocation->operands[i]);
        bool maybe_command = i == 0 && invocation->command == &explore_command;
        if (!broken && !add_inputs(invocation, inputs, invocation->operands[i], maybe_command))
            break;
    }
    return unless_empty(inputs);
}

Inputs *invocation_open_any(Invocation *invocation, size_t first)
{
    return invocation->operand_count > first || invocation->demo
               ? invocation_open(invocation, first)
               : inputs_new(&invocation->input);
}

Inputs *invocation_open_one(Invocation *invocation, size_t position)
{
    if (invocation->demo && position == 0)
        return invocation_open(invocation, invocation->operand_count);
    const char *const typed = invocation->operands[position - invocation->demo];
    Inputs *inputs = inputs_new(&invocation->input);
    invocation_add(invocation, inputs, typed);
    if (inputs_count(inputs) > 1) {
        invocation_refuse(invocation,
                          "%s: %zu files match, and only one input fits here; name their folder",
                          typed, inputs_count(inputs));
        inputs_free(inputs);
        return NULL;
    }
    return unless_empty(inputs);
}

const char *invocation_why_no_class(const Invocation *invocation)
{
    return invocation->input.class_globs ? "no class matches --class"
                                         : "found no class in the inputs";
}

bool invocation_saw_classes(Invocation *invocation, size_t count)
{
    if (count == 0)
        console_report(invocation->console, STATUS_FAILED, "nothing was judged: %s",
                       invocation_why_no_class(invocation));
    return count > 0;
}

SourceFinder *invocation_find_sources(Invocation *invocation, const char *source_path)
{
    g_autoptr(GError) error = NULL;
    SourceFinder *const finder = source_finder_new(source_path, &error);
    if (!finder)
        console_report(invocation->console, STATUS_FAILED, "--source-path: %s", error->message);
    return finder;
}

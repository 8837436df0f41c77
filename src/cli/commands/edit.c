#include "cli/command.h"
#include "edit/breakage.h"
#include "present/reports/linkage.h"
#include "present/text/json.h"

typedef struct {
    GArray *uses;
    const char *output;
    bool force, drop_signature, ignore_lookups;
} Settings;

#define EDIT(id, operation, name, values, help) {name, 0, TAKES(SEQUENCE, uses, values), help},

/* An edit's row is its EditKind. */
static const Option options[] = {
#include "edit/edits.def"
    {"output", 'o', TAKES(TEXT, output, "OUT"), "the file to write"},
    {"force", 0, FLAG(force), "replace OUT if it exists"},
    {"drop-signature", 0, FLAG(drop_signature), "make an unsigned copy of a signed jar"},
    {"ignore-lookups", 0, FLAG(ignore_lookups), "rename even what may be looked up by name"},
    {0},
};

static char *spell(const Edit *edit)
{
    GString *const out = g_string_new(NULL);
    g_string_printf(out, "--%s", options[edit->kind].name);
    for (size_t i = 0; i < G_N_ELEMENTS(edit->values) && edit->values[i]; i++) {
        const char *const value = edit->values[i];
        const bool is_word = *value && !strpbrk(value, " \t#$*()[];<>");
        g_string_append_printf(out, is_word ? " %s" : " '%s'", value);
    }
    return g_string_free(out, FALSE);
}

/* A mistyped heading adds a method, where it was meant to replace one. */
static void add_method_counts(Text *text, const Edit *edit)
{
    if (edit->methods_changed > 0) {
        text_add(text, "; ");
        text_count(text, edit->methods_changed, "method rewritten", "methods rewritten");
    }
    if (edit->methods_added > 0) {
        text_add(text, edit->methods_changed > 0 ? ", " : "; ");
        text_count(text, edit->methods_added, "new method", "new methods");
    }
}

static void add_edit(Text *text, const Edit *edit)
{
    g_autofree char *typed = spell(edit);
    text_untrusted(text, typed);
    text_add(text, ": ");
    const uint32_t changed = edit->classes - edit->added - edit->removed;
    const bool has_changed = changed + edit->resources > 0 || edit->classes == 0;
    if (edit->added + edit->removed > 0) {
        text_count(text, edit->added + edit->removed, "class", "classes");
        text_add(text, edit->added > 0 ? " added" : " removed");
        text_add(text, has_changed ? ", " : "");
    }
    const bool tells_classes = changed > 0 || edit->classes == 0;
    if (tells_classes)
        text_count(text, changed, "class", "classes");
    if (edit->resources > 0) {
        text_add(text, tells_classes ? " and " : "");
        text_count(text, edit->resources, "resource", "resources");
    }
    text_add(text, has_changed ? " changed" : "");
    add_method_counts(text, edit);
    text_newline(text);
}

static void add_edit_json(Text *text, const Edit *edit)
{
    json_open(text, NULL, '{');
    json_string(text, "edit", options[edit->kind].name);
    json_open(text, "values", '[');
    for (size_t i = 0; i < G_N_ELEMENTS(edit->values) && edit->values[i]; i++)
        json_string(text, NULL, edit->values[i]);
    text_char(text, ']');
    json_number(text, "classes", edit->classes);
    json_number(text, "added", edit->added);
    json_number(text, "removed", edit->removed);
    json_number(text, "resources", edit->resources);
    text_line(text, "}");
}

static void add_outcome(Text *text, const Rewrite *rewrite, const GPtrArray *broken)
{
    if (broken && broken->len > 0) {
        text_newline(text);
        linkage_report(text, broken, true);
    }
    text_add(text, "wrote ");
    text_untrusted(text, rewrite->output);
    if (broken && broken->len > 0) {
        text_add(text, ", where linkage now breaks in ");
        text_style(text, STYLE_PROBLEM);
        text_count(text, broken->len, "place", "places");
    }
    text_newline(text);
}

static void report(Invocation *invocation, Rewrite *rewrite)
{
    Console *const console = invocation->console;
    g_autoptr(GError) error = NULL;
    g_autoptr(Breakage) breakage = rewrite->count > 0 ? breakage_find(rewrite, &error) : NULL;
    const GPtrArray *const broken = breakage ? breakage->findings : NULL;
    if (error)
        console_report(console, STATUS_OK, "linkage is not checked: %s", error->message);
    console_report_all(console, STATUS_OK, rewrite->notes);

    g_auto(Text) text = text_new(invocation->mode);
    for (size_t i = 0; i < rewrite->count; i++)
        (invocation->json ? add_edit_json : add_edit)(&text, &rewrite->edits[i]);
    for (guint i = 0; invocation->json && broken && i < broken->len; i++)
        linkage_json(&text, broken->pdata[i], NULL);
    if (!invocation->json)
        add_outcome(&text, rewrite, broken);
    if (broken && broken->len > 0)
        console_raise(console, STATUS_REPORTED);
    console_print(console, &text);
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    if (invocation->operand_count + invocation->demo != 1) {
        invocation_refuse(invocation, "edit takes one input");
        return;
    }
    if (!settings->output || !*settings->output || strcmp(settings->output, "-") == 0) {
        invocation_refuse(invocation,
                          "no output: edit writes a copy, so name its file with -o OUT");
        return;
    }
    g_autoptr(Inputs) inputs = invocation_open_one(invocation, 0);
    if (!inputs)
        return;
    const size_t count = settings->uses ? settings->uses->len : 0;
    g_autofree Edit *edits = g_new0(Edit, count);
    for (size_t i = 0; i < count; i++) {
        const OptionUse *const use = &g_array_index(settings->uses, OptionUse, i);
        edits[i] = (Edit){(EditKind)(use->option - options), {use->values[0], use->values[1]}};
    }
    g_auto(Rewrite) rewrite = {.inputs = inputs,
                               .input = inputs_get(inputs, 0),
                               .options = &invocation->input,
                               .edits = edits,
                               .count = count,
                               .output = settings->output,
                               .force = settings->force,
                               .drop_signature = settings->drop_signature,
                               .ignore_lookups = settings->ignore_lookups,
                               .threads = invocation->threads};
    g_autoptr(GError) error = NULL;
    if (rewrite_run(&rewrite, &error)) {
        report(invocation, &rewrite);
    } else if (rewrite.refused < count && !g_error_matches(error, FAILURE, FAIL_MISTAKE)) {
        g_autofree char *typed = spell(&edits[rewrite.refused]);
        console_report(invocation->console, STATUS_FAILED, "%s: %s", typed, error->message);
    } else {
        console_report(invocation->console, STATUS_FAILED, "%s", error->message);
    }
}

const Command edit_command = {
    .name = "edit",
    .operands = "INPUT -o OUT EDIT...",
    .summary = "write a changed copy of a class or jar",
    .details = "Applies the edits in order. A MEMBER is [CLASS#]NAME[:DESCRIPTOR] or, as in\n"
               "Java, [CLASS#]NAME(String, int); the name alone means every overload.\n"
               "In a jar, --class picks the classes to edit.\n"
               "--assemble takes what disassemble prints; see man classview-assembler.\n"
               "A TARGET is a field, a method or a class, perhaps after read:, write:, call: or\n"
               "new:. A HOOK that does not fit is refused with the signature that would.\n"
               "A DONOR is a class, a class file or a .java file.\n"
               "An edit that matches nothing or is unsafe is refused, and nothing is written.\n"
               "Exits with 1 if the copy was written but has new link errors, and lists them.\n",
    .examples = "  classview edit Hello.class -o out/Hello.class --replace-string Hello Goodbye\n"
                "  classview edit app.jar -o new.jar --flags 'app.Config#limit=+public,-final'\n"
                "  classview edit app.jar -o new.jar --rename-class app.Old app.New\n"
                "  classview edit app.jar -o new.jar --class app.Main --hook '*=app.Trace#enter'\n"
                "  classview edit app.jar -o new.jar --return 'Config#isDebug=true'\n"
                "  classview edit app.jar -o new.jar --assemble patch.txt\n"
                "  classview edit app.jar -o new.jar --class Cart --copy-method 'Fix.java#sum'\n"
                "  classview edit app.jar -o new.jar --add-class Log.class \\\n"
                "      --trap 'write:Cart#total=Log#wrote'\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};

#include "cli/methods.h"
#include "cli/print_classes.h"
#include "present/assembler.h"
#include "present/text/json.h"

#include <stdatomic.h>

typedef struct {
    GPtrArray *methods;
} Settings;

static const Option options[] = {
    METHOD_OPTION,
    {0},
};

typedef struct {
    const GArray *methods; /* TypedName */
    bool json;
    bool is_lone; /* a single class file, which is no variant wherever it lies */
    atomic_bool matched;
} Printing;

static const char *add_json(const PrintedClass *item, const SkimMember *method, unsigned release)
{
    Text *const text = item->text;
    g_autoptr(GString) listing = g_string_new(NULL);
    Text part = text_part_of(text, listing);
    const char *const fault = assembler_method(&part, item->cls, method, release);
    json_open(text, NULL, '{');
    json_string(text, "source", item->source);
    json_class(text, "class", class_name(item->cls));
    json_slice(text, "method", pool_utf8(item->cls, method->name_index));
    json_slice(text, "descriptor", pool_utf8(item->cls, method->descriptor_index));
    json_string(text, "text", listing->str);
    json_string(text, "problem", fault);
    text_line(text, "}");
    return fault;
}

static void visit(const PrintedClass *item, void *user)
{
    Printing *const printing = user;
    const ClassFile *const cls = item->cls;
    EntryPath path;
    entry_path(item->entry, &path);
    const unsigned release = printing->is_lone ? 0 : path.release;
    SkimMember method;
    text_set_limit(item->text);
    for (SkimList list = skim_class(cls).methods; skim_next_member(cls, &list, &method);) {
        const Slice name = pool_utf8(cls, method.name_index);
        if (!methods_select(printing->methods, class_name(cls), name,
                            pool_utf8(cls, method.descriptor_index)))
            continue;
        if (!atomic_load(&printing->matched))
            atomic_store(&printing->matched, true);
        const char *const fault = printing->json
                                      ? add_json(item, &method, release)
                                      : assembler_method(item->text, cls, &method, release);
        if (!printing->json)
            text_newline(item->text);
        if (fault)
            printed_class_report(item, "%.*s: %s", SLICE_ARGS(name), fault);
    }
    if (text_cut_to_limit(item->text))
        printed_class_report(item, "past the limit of %d MB of text for one class", TEXT_LIMIT_MB);
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    g_autoptr(Inputs) inputs = invocation_open(invocation, 0);
    if (!inputs)
        return;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_INPUTS_FIRST);
    g_autoptr(GArray) methods = methods_read(invocation->console, loader, settings->methods);
    if (!methods)
        return;
    Printing printing = {methods, invocation->json,
                         inputs_count(inputs) == 1 && inputs_get(inputs, 0)->entry};
    print_classes(invocation, inputs,
                  &(ClassPrinter){visit, .user = &printing, .keeps_entries = methods->len > 0});
    if (settings->methods && !atomic_load(&printing.matched))
        console_report(invocation->console, STATUS_OK, "no method matches --method");
}

const Command disassemble_command = {
    .name = "disassemble",
    .operands = "INPUT...",
    .summary = "print methods as text that edit --assemble takes",
    .details = "An instruction a line, with labels for jumps and names in place of pool indexes.\n"
               "Stack maps, max_stack and max_locals are left out, as edit works them out.\n"
               "man classview-assembler defines the text.\n",
    .examples = "  classview disassemble -m 'Calc#add' app.jar >add.txt      then change add.txt\n"
                "  classview edit app.jar -o new.jar --assemble add.txt\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};

#include "cli/command.h"
#include "present/java/type.h"
#include "present/reports/copies.h"
#include "query/target.h"

typedef struct {
    bool duplicates;
} Settings;

static const Option options[] = {
    {"duplicates", 0, FLAG(duplicates), "in place of CLASS: archives that share classes"},
    {0},
};

/* Returns whether the class has at least `least` copies, and output can go on. */
static bool print_copies(Invocation *invocation, Loader *loader, Slice name, uint32_t least)
{
    g_autoptr(GArray) copies = loader_copies(loader, name);
    if (copies->len < least)
        return false;
    g_auto(Text) text = text_new(invocation->mode);
    if (!invocation->json) {
        text_class(&text, name, NAMES_QUALIFIED);
        text_newline(&text);
    }
    for (uint32_t i = 0; i < copies->len; i++) {
        if (invocation->json) {
            copy_json(&text, name, copies, i);
        } else {
            text_spaces(&text, 2);
            copy_text(&text, copies, i);
            text_newline(&text);
        }
    }
    return console_print(invocation->console, &text);
}

static bool print_overlaps(Invocation *invocation, Loader *loader)
{
    g_autoptr(GPtrArray) overlaps = duplicates_find(loader, invocation->threads, &(Progress){0});
    g_auto(Text) text = text_new(invocation->mode);
    for (uint32_t i = 0; i < overlaps->len; i++) {
        overlap_row(&text, overlaps->pdata[i]);
        text_newline(&text);
    }
    console_print(invocation->console, &text);
    return overlaps->len > 0;
}

static bool print_duplicates(Invocation *invocation, Loader *loader)
{
    if (!invocation->json && !inputs_has_filter(loader_inputs(loader)))
        return print_overlaps(invocation, loader);
    g_autoptr(GPtrArray) names = duplicates_names(loader);
    bool found = false;
    for (uint32_t i = 0; i < names->len; i++)
        found |= print_copies(invocation, loader, *(const Slice *)names->pdata[i], 2);
    return found;
}

typedef struct {
    const Target *pattern;
    GTree *names;
} Fitting;

static void note_if_fitting(Slice name, const Entry *entry, void *data)
{
    const Fitting *const fitting = data;
    if (!loader_is_in_jdk(fitting->pattern->loader, entry) &&
        target_is_class(fitting->pattern, name))
        g_tree_insert(fitting->names, slice_dup(name), NULL);
}

static int compare_names(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    return strcmp(a, b);
}

static bool print_fitting(Invocation *invocation, const Target *pattern)
{
    g_autoptr(GTree) names = g_tree_new_full(compare_names, NULL, g_free, NULL);
    loader_each_name(pattern->loader, note_if_fitting, &(Fitting){pattern, names});
    bool found = false;
    for (GTreeNode *node = g_tree_node_first(names); node; node = g_tree_node_next(node))
        found |= print_copies(invocation, pattern->loader, slice_of(g_tree_node_key(node)), 1);
    return found;
}

static bool print_class(Invocation *invocation, Loader *loader, const char *typed)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Target) target = target_parse(loader, typed, AMONG_ALL, &error);
    if (!target) {
        invocation_refuse(invocation, "%s", error->message);
        return false;
    }
    if (target->pattern) {
        const bool found = print_fitting(invocation, target);
        if (!found)
            console_report(invocation->console, STATUS_REPORTED,
                           "no class of the inputs or the class path fits %s", typed);
        return found;
    }
    for (uint32_t i = 0; i < target->names->len; i++) {
        if (!print_copies(invocation, loader, *(const Slice *)target->names->pdata[i], 1))
            continue;
        if (target->summary && loader_obstacle(loader, target->summary->entry).kind)
            console_raise(invocation->console, STATUS_REPORTED);
        if (!target->summary)
            console_report(invocation->console, STATUS_REPORTED,
                           "%s: that file is unreadable or holds another class, so loading fails",
                           typed);
        return true;
    }
    g_autofree char *remark = target->summary ? NULL : target_remark(target);
    if (remark)
        console_report(invocation->console, STATUS_REPORTED, "%s", remark);
    return false;
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    const size_t first = settings->duplicates ? 0 : 1;
    if (invocation->operand_count < first) {
        invocation_refuse(invocation, "no class: name one, or give --duplicates");
        return;
    }
    g_autoptr(Inputs) inputs = invocation_open_any(invocation, first);
    if (!inputs)
        return;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_JDK_FIRST);
    loader_open(loader);
    console_report_all(invocation->console, STATUS_OK, inputs_class_path(inputs)->warnings);
    console_report_all(invocation->console, STATUS_OK, inputs_class_path(inputs)->unopened);
    if (settings->duplicates ? !print_duplicates(invocation, loader)
                             : !print_class(invocation, loader, invocation->operands[0]))
        console_raise(invocation->console, STATUS_REPORTED);
}

const Command which_command = {
    .name = "which",
    .operands = "CLASS [INPUT...]",
    .summary = "show where a class loads from, and the copies that it shadows",
    .details = "The JDK comes first, then the inputs, then --class-path. Exits with 1 if there\n"
               "is nothing to show. --duplicates gives a row for each pair of archives; with\n"
               "--class or --json, it lists each class and its copies.\n",
    .examples = "  classview which org.slf4j.Logger app.jar --class-path 'lib/*'\n"
                "  classview which --duplicates app.war\n"
                "  classview which --duplicates --class '*' app.war\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};

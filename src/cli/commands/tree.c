#include "present/reports/tree.h"

#include "classfile/problem.h"
#include "cli/print_classes.h"

static void visit(const PrintedClass *item, void *user)
{
    const Invocation *invocation = user;
    (invocation->json ? tree_json : tree_text)(item->text, item->cls, item->source);
}

static void run(Invocation *invocation, const void *settings G_GNUC_UNUSED)
{
    g_autoptr(Inputs) inputs = invocation_open(invocation, 0);
    if (inputs)
        print_classes(invocation, inputs, &(ClassPrinter){visit, class_damage, .user = invocation});
}

const Command tree_command = {
    .name = "tree",
    .operands = "INPUT...",
    .summary = "print every structure with its offset, length and bytes",
    .details = "An annotated hex dump, under the specification's own field names. Every byte of\n"
               "a class appears once. Offsets are in hex and lengths in decimal.\n",
    .examples = "  classview tree --demo\n"
                "  classview tree app.jar --class com.example.Main --color=always | less -R\n"
                "  classview tree --json Hello.class | jq '.root.children[] | {name, length}'\n",
    .run = run,
};

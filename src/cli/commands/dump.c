#include "classfile/problem.h"
#include "cli/print_classes.h"
#include "input/entry.h"
#include "present/javap/listing.h"

#include <unistd.h>

typedef struct {
    ListingOptions listing;
    bool visibility[SHOW_PRIVATE + 1];
} Settings;

typedef struct {
    ListingOptions listing;
    bool piped;
    atomic_size_t cut_short;
} Dump;

static const Option options[] = {
    {"code", 'c', FLAG(listing.code), "disassemble the code"},
    {"lines", 'l', FLAG(listing.lines), "with -c, add line numbers and local variables"},
    {"descriptors", 's', FLAG(listing.descriptors), "add each member's descriptor"},
    {"verbose", 'v', FLAG(listing.verbose), "add the pool, flags, code and every attribute"},
    {"constants", 0, FLAG(listing.constants), "add the values of constant fields"},
    {"sysinfo", 0, FLAG(listing.file), "add the file's path, date, size and SHA-256"},
    {"public", 0, FLAG(visibility[SHOW_PUBLIC]), "only public members"},
    {"protected", 0, FLAG(visibility[SHOW_PROTECTED]), "only public and protected members"},
    {"package", 0, FLAG(visibility[SHOW_PACKAGE]), "all but private members (the default)"},
    {"private", 'p', FLAG(visibility[SHOW_PRIVATE]), "all members"},
    {0},
};

static void visit(const PrintedClass *item, void *user)
{
    Dump *dump = user;
    const bool is_dated = dump->listing.verbose || dump->listing.file;
    const ListingFile file = {item->source, is_dated ? entry_mtime(item->entry) : 0};
    item->text->keeps_invisible = dump->piped && item->text->mode == TEXT_PLAIN;
    if (!listing_write(item->text, item->cls, &file, &dump->listing))
        dump->cut_short++;
}

/* False if more than one was asked for. */
static bool choose_visibility(const Settings *settings, Visibility *chosen)
{
    unsigned count = 0;
    for (Visibility visibility = SHOW_PACKAGE; visibility <= SHOW_PRIVATE; visibility++) {
        if (settings->visibility[visibility]) {
            *chosen = visibility;
            count++;
        }
    }
    return count <= 1;
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *settings = data;
    Dump dump = {settings->listing, !isatty(STDOUT_FILENO)};
    if (invocation->json) {
        invocation_refuse(invocation, "dump prints javap's text only; tree --json has the same "
                                      "structures as JSON, and list --json a summary");
        return;
    }
    if (!choose_visibility(settings, &dump.listing.visibility)) {
        invocation_refuse(invocation, "give only one of -public, -protected, -package and -p");
        return;
    }
    g_autoptr(Inputs) inputs = invocation_open(invocation, 0);
    if (!inputs)
        return;
    if (dump.listing.lines && !dump.listing.code && !dump.listing.verbose)
        console_report(invocation->console, STATUS_OK, "-l shows its tables only with -c");
    print_classes(invocation, inputs, &(ClassPrinter){visit, class_damage, .user = &dump});
    if (dump.cut_short > 0)
        console_report(invocation->console, STATUS_REPORTED,
                       "%zu of the listings stopped at the limit of %d MB a class",
                       (size_t)dump.cut_short, LISTING_LIMIT_MB);
}

const Command dump_command = {
    .name = "dump",
    .operands = "INPUT...",
    .summary = "print javap's listing, of a class or of whole jars",
    .details = "The flags and the text are those of javap in JDK 25. One dash does for two.\n"
               "Where javap gives up, dump goes on: damage gets an \"Error:\" line in its place.\n"
               "Exits with 1 if there is any.\n",
    .examples = "  classview dump -c -p Hello.class\n"
                "  classview dump -v java.util.Optional --color=always | less -R\n"
                "  classview dump -public -constants app.jar --class 'com.example.api.*'\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};

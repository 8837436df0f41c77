#include "cli/from.h"
#include "cli/hits.h"

typedef struct {
    const char *kinds;
    bool overridden;
    GPtrArray *from;
} Settings;

static const Option options[] = {
    {"kind", 0, TAKES(TEXT, kinds, "KIND,..."), "only these kinds of use"},
    {"virtual", 0, FLAG(overridden), "also calls that may run it, as through an interface"},
    FROM_OPTION,
    {0},
};

static bool parse_kinds(Invocation *invocation, const char *list, uint32_t *kinds)
{
    g_auto(GStrv) words = g_strsplit(list, ",", -1);
    for (char **word = words; *word; word++) {
        UseKind kind = USE_CALL;
        while (kind <= USE_TYPE && !g_str_equal(use_kind_name(kind), *word))
            kind++;
        if (kind > USE_TYPE) {
            invocation_refuse(invocation,
                              "--kind %s: expected call, read, write, new, handle, lambda, element "
                              "or type",
                              *word);
            return false;
        }
        *kinds |= 1U << kind;
    }
    return true;
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    HitsRequest request = {SEARCH_USES, invocation->operands[0], .first_input = 1,
                           .overridden = settings->overridden, .from = settings->from};
    if (!request.what)
        invocation_refuse(invocation, "no target: name a class, or a member as pkg.Class#member");
    else if (!settings->kinds || parse_kinds(invocation, settings->kinds, &request.kinds))
        hits_run(invocation, &request);
}

const Command refs_command = {
    .name = "refs",
    .operands = "TARGET INPUT...",
    .summary = "list the uses of a class, method or field",
    .details = "TARGET is pkg.Class, pkg.Class#member or pkg.Class#member:descriptor; or a\n"
               "member as Java, a JVM's error or a stack trace spells it. A use through a\n"
               "subclass's name counts. A package, or a name with * or ?, means all that fit.\n"
               "The kinds of use are call, read, write, new, handle, lambda, element and type.\n"
               "With --from, a shortest call path is shown. Exits with 1 if there is none.\n",
    .examples = "  classview refs 'java.lang.System#exit' app.jar\n"
                "  classview refs --kind write 'app.Config#port' app.jar\n"
                "  classview refs 'Cart.add(String, int)' app.jar\n"
                "  classview refs 'sun.*' app.jar\n"
                "  classview refs --from app.jar 'Runtime#exec' app.jar --class-path 'lib/*'\n"
                "  classview refs 'app.Job#<init>:(I)V' app.jar --class-path 'lib/*'\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};

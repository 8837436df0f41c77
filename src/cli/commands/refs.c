#include "cli/from.h"
#include "cli/hits.h"

typedef struct {
    unsigned kinds; /* a bit for each UseKind */
    bool overridden;
    GPtrArray *from;
} Settings;

static const Option options[] = {
    {"kind", 0, TAKES(CHOICES, kinds, "call|read|write|new|handle|lambda|element|type"),
     "only these kinds of use, with commas between them"},
    {"virtual", 0, FLAG(overridden), "also calls that may run it, as through an interface"},
    FROM_OPTION,
    {0},
};

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    const HitsRequest request = {SEARCH_USES,
                                 invocation->operands[0],
                                 .first_input = 1,
                                 .overridden = settings->overridden,
                                 .kinds = settings->kinds,
                                 .from = settings->from};
    if (!request.what)
        invocation_refuse(invocation, "no target: name a class, or a member as pkg.Class#member");
    else
        hits_run(invocation, &request);
}

const Command refs_command = {
    .name = "refs",
    .operands = "TARGET INPUT...",
    .summary = "list the uses of a class, method or field",
    .details = "TARGET is pkg.Class, pkg.Class#member or pkg.Class#member:descriptor; or a\n"
               "member as Java, a JVM's error or a stack trace spells it. A use through a\n"
               "subclass's name counts. A package, or a name with * or ?, means all that fit.\n"
               "With --from, a shortest call path is shown. Exits with 1 if there is no use.\n",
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

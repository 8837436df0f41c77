/* Compiles the .java inputs for another release. */
#include "ui/core/recompile.h"

/* The last before concatenation, nestmates and much else changed. */
enum { CLASSIC_RELEASE = 8 };

static unsigned or_newest(Explorer *explorer, unsigned release)
{
    return release ? release : inputs_jdk(explorer->inputs, NULL)->release;
}

/* So that the key and Enter go back and forth between two. */
static unsigned suggestion(Explorer *explorer)
{
    const unsigned now = or_newest(explorer, recompiler_release(explorer->recompiler));
    const unsigned former = or_newest(explorer, recompiler_former_release(explorer->recompiler));
    if (former != now)
        return former;
    return now == CLASSIC_RELEASE ? or_newest(explorer, 0) : CLASSIC_RELEASE;
}

static void accept(Explorer *explorer, const char *answer, void *data G_GNUC_UNUSED)
{
    const Jdk *const jdk = inputs_jdk(explorer->inputs, NULL);
    g_autofree char *typed = g_strstrip(g_strdup(answer));
    guint64 release = suggestion(explorer);
    if (*typed &&
        !g_ascii_string_to_unsigned(typed + (g_str_has_prefix(typed, "1.") ? 2 : 0), 10,
                                    javac_oldest_release(jdk), jdk->release, &release, NULL)) {
        explorer_say(explorer, STYLE_PROBLEM,
                     "This javac compiles for %u to %u; --jdk names another",
                     javac_oldest_release(jdk), jdk->release);
    } else if (release == or_newest(explorer, recompiler_release(explorer->recompiler))) {
        explorer_say(explorer, STYLE_PLAIN, "That is the release already");
    } else {
        recompiler_switch(explorer->recompiler, (unsigned)release);
    }
}

void request_release(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    const Jdk *const jdk = explorer->recompiler ? inputs_jdk(explorer->inputs, NULL) : NULL;
    if (!jdk) {
        explorer_say(explorer, STYLE_PLAIN,
                     "That needs a .java file as an input: classview Loop.java");
        return;
    }
    g_autofree char *label =
        g_strdup_printf("Compile for Java %u to %u (Enter for %u): ", javac_oldest_release(jdk),
                        jdk->release, suggestion(explorer));
    prompt_open(explorer, &(Question){.label = label, .accept = accept});
}

/* The files that --copy-method and --add-class take from. */
#include "classfile/problem.h"
#include "classfile/version.h"
#include "edit/guard.h"
#include "edit/pass.h"
#include "input/entry.h"
#include "input/java_build.h"

/* As far as javac goes back; 0 for its own. */
static unsigned release_for_source(Pass *pass)
{
    const Jdk *const jdk = inputs_jdk(pass->inputs, NULL);
    if (!jdk || !jdk->release)
        return 0;
    int32_t oldest = (int32_t)jdk->release;
    for (guint i = 0; i < pass_classes(pass)->len; i++) {
        const Summary *const summary = pass->classes->pdata[i];
        if (pass_selects(pass, summary->name))
            oldest = MIN(oldest, version_release(summary->major, summary->minor));
    }
    const unsigned release = (unsigned)MAX(oldest, (int32_t)javac_oldest_release(jdk));
    return release < jdk->release ? release : 0;
}

Inputs *pass_open_donor(Pass *pass, const char *typed, GError **error)
{
    InputOptions options = *pass->rewrite->options;
    options.neighbours = true;
    g_autoptr(Inputs) inputs = inputs_new(&options);
    g_autofree char *source = java_build_file_in(typed);
    const unsigned release = source && !options.release ? release_for_source(pass) : 0;
    options.release = release ? release : options.release;
    if (source)
        inputs_set_build(inputs, java_build_against(source, &options, pass->inputs));
    if (inputs_add(inputs, typed, error))
        return guard_check(pass->rewrite->output, inputs, true, error) ? g_steal_pointer(&inputs)
                                                                       : NULL;
    if (release)
        g_prefix_error(error, "compiled for Java %u, to suit the input: ", release);
    return NULL;
}

GBytes *donor_read(const Entry *entry, const char *typed, GError **error)
{
    g_auto(EntryData) data = {0};
    if (!entry)
        refuse(error, "%s is not one class; write JAR!/PATH for one inside it", typed);
    if (!entry || !entry_read(entry, &data, error))
        return NULL;
    g_autoptr(ClassFile) cls = class_open_bytes(data.bytes);
    const Node *const damage = class_damage(cls);
    if (damage)
        refuse(error, "%s is damaged at 0x%04X: %s", typed, damage->offset,
               node_problem(cls, damage)->message);
    else if (data.problem || !class_name(cls).data)
        refuse(error, "%s: %s", typed, data.problem ? data.problem : "the class has no name");
    else
        return g_bytes_ref(data.bytes);
    return NULL;
}

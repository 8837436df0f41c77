/* --copy-method: finding the donor and its methods. */
#include "base/lock.h"
#include "classfile/problem.h"
#include "classfile/version.h"
#include "edit/guard.h"
#include "edit/pass.h"
#include "edit/transplant.h"
#include "input/entry.h"
#include "input/java_build.h"
#include "input/open_class.h"

typedef struct {
    Inputs *inputs; /* of a donor that is a path, with their loader */
    Loader *loader;
    const Entry *entry;
    EntryData data;
    pthread_mutex_t mutex;
    GHashTable *nests; /* by the Entry of a host: the BroughtClass that join it */
} Plan;

/* That of the oldest class that gets the method, as far as javac goes; 0 for its own. */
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

static bool open_donor(Pass *pass, const char *typed, GError **error)
{
    Plan *const plan = pass->plan;
    InputOptions options = *pass->rewrite->options;
    options.neighbours = true;
    plan->inputs = inputs_new(&options);
    g_autofree char *source = java_build_file_in(typed);
    const unsigned release = source && !options.release ? release_for_source(pass) : 0;
    options.release = release ? release : options.release;
    if (source)
        inputs_set_build(plan->inputs, java_build_against(source, &options, pass->inputs));
    if (inputs_add(plan->inputs, typed, error))
        return guard_check(pass->rewrite->output, plan->inputs, true, error);
    if (release)
        g_prefix_error(error, "compiled for Java %u, to suit the input: ", release);
    return false;
}

static bool read_donor(Pass *pass, const char *typed, GError **error)
{
    Plan *const plan = pass->plan;
    const bool is_path = g_file_test(typed, G_FILE_TEST_IS_REGULAR) || strstr(typed, "!/");
    if (!is_path) {
        GError *ambiguity = NULL;
        g_free(class_lookup(pass->loader, (const char *)pass_text(pass, typed).data, AMONG_ALL,
                            &plan->entry, &ambiguity));
        if (ambiguity)
            g_propagate_error(error, ambiguity);
        if (plan->entry || ambiguity)
            return plan->entry && entry_read(plan->entry, &plan->data, error);
    }
    if (!open_donor(pass, typed, error))
        return false;
    plan->loader = loader_new(plan->inputs, LOAD_INPUTS_FIRST);
    plan->entry = input_leading_class(inputs_get(plan->inputs, 0));
    return plan->entry
               ? entry_read(plan->entry, &plan->data, error)
               : refuse(error, "%s is not one class; write JAR!/PATH for one inside it", typed);
}

static GArray *donor_methods(const Pass *pass, const ClassFile *donor)
{
    Work work = {.cls = donor};
    GArray *const members = pass_members(pass, &work);
    guint fields = 0;
    while (fields < members->len &&
           g_array_index(members, Member, fields).node->field == F_FIELD_INFO)
        fields++;
    return g_array_remove_range(members, 0, fields);
}

static bool prepare(Pass *pass, GError **error)
{
    Plan *const plan = pass->plan;
    pthread_mutex_init(&plan->mutex, NULL);
    plan->nests = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    const char *const typed = pass->edit->values[0];
    /* A donor that is a path ends at the last #; any other is a class as a member's name has it. */
    const char *const hash = strrchr(typed, '#');
    const char *const member = hash ? hash : typed;
    if (!typed_name_read_member(&pass->typed, member) || !(hash || pass->typed.owner))
        return refuse(error, "expected DONOR#METHOD, such as 'Donor.class#print'");
    g_autofree char *source =
        hash ? g_strndup(typed, (size_t)(hash - typed)) : g_strdup(pass->typed.owner);
    if (!read_donor(pass, source, error))
        return false;
    g_autoptr(ClassFile) donor = class_open_bytes(plan->data.bytes);
    const Node *const damage = class_damage(donor);
    if (damage)
        return refuse(error, "%s is damaged at 0x%04X: %s", source, damage->offset,
                      node_problem(donor, damage)->message);
    g_autoptr(GArray) methods = donor_methods(pass, donor);
    return methods->len > 0 ||
           refuse(error, "%s declares no method %s", source, hash ? hash + 1 : pass->typed.member);
}

typedef struct {
    const Pass *pass;
    const Work *work;
} Receiver;

static GBytes *find_beside_donor(void *user, Slice name)
{
    const Pass *const pass = ((const Receiver *)user)->pass;
    const Plan *const plan = pass->plan;
    const Entry *const entry =
        loader_find_beside(plan->loader ? plan->loader : pass->loader, plan->entry, name);
    g_auto(EntryData) data = {0};
    return entry && entry_read(entry, &data, NULL) ? g_bytes_ref(data.bytes) : NULL;
}

static bool is_free(void *user, Slice name)
{
    const Receiver *const receiver = user;
    return work_can_add_class(receiver->work, name) && !loader_find(receiver->pass->loader, name);
}

/* Takes the classes. */
static void note_for_host(const Pass *pass, const Work *work, GPtrArray *brought)
{
    Plan *const plan = pass->plan;
    const Entry *const host =
        loader_find_beside(pass->loader, work->entry, draft_summary(work->draft)->ties->nest_host);
    LOCK_SCOPE(&plan->mutex);
    GPtrArray *const earlier = g_hash_table_lookup(plan->nests, host);
    if (!host || brought->len == 0 || !loader_is_input(pass->loader, host))
        g_ptr_array_unref(brought);
    else if (earlier)
        g_ptr_array_extend_and_steal(earlier, brought);
    else
        g_hash_table_insert(plan->nests, (void *)host, brought);
}

static void change(const Pass *pass, Work *work)
{
    if ((work->cls->access_flags & ACC_MODULE) || class_layout_damage(work->cls))
        return;
    /* Each thread needs a ClassFile of its own. */
    g_autoptr(ClassFile) cls = class_open_bytes(((const Plan *)pass->plan)->data.bytes);
    g_autoptr(GArray) methods = donor_methods(pass, cls);
    work->matched = true;
    const Donor donor = {cls, find_beside_donor, is_free, &(Receiver){pass, work},
                         .leaves_classes = !pass_check_archive(pass, NULL)};
    GPtrArray *const brought = transplant_methods(work->draft, &donor, methods);
    for (guint i = 0; i < brought->len; i++) {
        const BroughtClass *const one = brought->pdata[i];
        work_add_class(pass, work, *one->name, one->bytes);
    }
    note_for_host(pass, work, brought);
}

/* The host may have been changed by this very edit. */
static bool join_nest(Pass *pass, const Entry *host, const GPtrArray *brought, GError **error)
{
    if (g_hash_table_contains(pass->replacements, host))
        return refuse(error,
                      "anonymous classes would join the nest of %s; copy the method into "
                      "that class by an edit of its own",
                      host->name);
    g_auto(OpenClass) open = {0};
    if (!open_class(host, &open) || !class_name(open.cls).data)
        return true;
    g_autoptr(Draft) draft = draft_new(open.cls);
    draft->loader = pass->loader;
    draft->entry = host;
    transplant_join_nest(draft, brought);
    g_autoptr(GBytes) bytes = draft_finish(draft);
    if (!bytes)
        return refuse(error, "%s: %s", host->name, draft->error->message);
    g_autoptr(Packer) packer = packer_new();
    g_hash_table_insert(pass->replacements, (void *)host,
                        replacement_new(host, NULL, bytes, packer));
    pass->edit->classes++;
    return true;
}

static bool finish(Pass *pass, GError **error)
{
    GHashTableIter nests;
    void *host = NULL, *brought = NULL;
    g_hash_table_iter_init(&nests, ((Plan *)pass->plan)->nests);
    while (g_hash_table_iter_next(&nests, &host, &brought)) {
        if (!join_nest(pass, host, brought, error))
            return false;
    }
    return true;
}

static void plan_clear(void *data)
{
    Plan *const plan = data;
    g_hash_table_unref(plan->nests);
    pthread_mutex_destroy(&plan->mutex);
    entry_data_clear(&plan->data);
    g_clear_pointer(&plan->loader, loader_free);
    g_clear_pointer(&plan->inputs, inputs_free);
}

const Operation copy_method_operation = {REACH_NAMED,
                                         sizeof(Plan),
                                         prepare,
                                         change,
                                         finish,
                                         plan_clear,
                                         "no selected class is whole and can have methods"};

/* --copy-method: finding the donor and its methods. */
#include "base/lock.h"
#include "classfile/problem.h"
#include "edit/pass.h"
#include "edit/transplant.h"
#include "input/entry.h"
#include "input/java_build.h"
#include "input/open_class.h"

typedef struct {
    Inputs *inputs; /* of a donor that is a path, with their loader */
    Loader *loader;
    const Entry *entry;
    GBytes *bytes;
    pthread_mutex_t mutex;
    GHashTable *nests; /* by the Entry of a host: the BroughtClass that join it */
} Plan;

static bool read_donor(Pass *pass, const char *typed, GError **error)
{
    Plan *const plan = pass->plan;
    const bool is_path = g_file_test(typed, G_FILE_TEST_IS_REGULAR) || strstr(typed, "!/");
    if (!is_path) {
        GError *ambiguity = NULL;
        g_free(class_lookup(pass->loader, (const char *)pass_text(pass, typed).data, AMONG_ALL,
                            &plan->entry, &ambiguity));
        if (ambiguity) {
            g_propagate_error(error, ambiguity);
            return false;
        }
    }
    if (!plan->entry) {
        plan->inputs = pass_open_donor(pass, typed, error);
        if (!plan->inputs)
            return false;
        plan->loader = loader_new(plan->inputs, LOAD_INPUTS_FIRST);
        plan->entry = input_leading_class(inputs_get(plan->inputs, 0));
    }
    plan->bytes = donor_read(plan->entry, typed, error);
    return plan->bytes != NULL;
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
    g_autoptr(ClassFile) donor = class_open_bytes(plan->bytes);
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

static bool is_fleeting(const Pass *pass, const Work *work, const ClassFile *donor)
{
    return ((const Plan *)pass->plan)->entry->container->build &&
           (slice_equal(class_name(donor), class_name(work->cls)) ||
            !loader_find(pass->loader, class_name(donor)));
}

static void change(const Pass *pass, Work *work)
{
    if ((work->cls->access_flags & ACC_MODULE) || class_layout_damage(work->cls))
        return;
    /* Each thread needs a ClassFile of its own. */
    g_autoptr(ClassFile) cls = class_open_bytes(((const Plan *)pass->plan)->bytes);
    g_autoptr(GArray) methods = donor_methods(pass, cls);
    work->matched = true;
    const Donor donor = {cls,
                         find_beside_donor,
                         is_free,
                         &(Receiver){pass, work},
                         .leaves_classes = !pass_check_archive(pass, NULL),
                         is_fleeting(pass, work, cls)};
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
    g_bytes_unref(plan->bytes);
    g_clear_pointer(&plan->loader, loader_free);
    g_clear_pointer(&plan->inputs, inputs_free);
}

const Operation copy_method_operation = {COVERS_NAMED,
                                         sizeof(Plan),
                                         prepare,
                                         change,
                                         finish,
                                         plan_clear,
                                         "no selected class is whole and can have methods"};

/* --copy-method: finding the donor and its methods. */
#include "classfile/problem.h"
#include "edit/guard.h"
#include "edit/operations/transplant.h"
#include "input/entry.h"
#include "input/java_build.h"

/* The plan is the donor's EntryData. */
static bool read_donor(Pass *pass, const char *typed, GError **error)
{
    const bool is_path = g_file_test(typed, G_FILE_TEST_IS_REGULAR) || strstr(typed, "!/");
    if (!is_path) {
        const Entry *known = NULL;
        GError *ambiguity = NULL;
        g_free(class_lookup(pass->loader, (const char *)pass_text(pass, typed).data, AMONG_ALL,
                            &known, &ambiguity));
        if (ambiguity)
            g_propagate_error(error, ambiguity);
        if (known || ambiguity)
            return known && entry_read(known, pass->plan, error);
    }
    g_autoptr(Inputs) inputs = inputs_new(pass->rewrite->options);
    if (!inputs_add(inputs, typed, error) ||
        !guard_check(pass->rewrite->output, inputs, true, error))
        return false;
    const Entry *const entry = input_leading_class(inputs_get(inputs, 0));
    return entry ? entry_read(entry, pass->plan, error)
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
    g_autoptr(ClassFile) donor = class_open_bytes(((const EntryData *)pass->plan)->bytes);
    const Node *const damage = class_damage(donor);
    if (damage)
        return refuse(error, "%s is damaged at 0x%04X: %s", source, damage->offset,
                      node_problem(donor, damage)->message);
    g_autoptr(GArray) methods = donor_methods(pass, donor);
    return methods->len > 0 ||
           refuse(error, "%s declares no method %s", source, hash ? hash + 1 : pass->typed.member);
}

static void change(const Pass *pass, Work *work)
{
    if ((work->cls->access_flags & ACC_MODULE) || class_layout_damage(work->cls))
        return;
    /* Each thread needs a ClassFile of its own. */
    g_autoptr(ClassFile) donor = class_open_bytes(((const EntryData *)pass->plan)->bytes);
    g_autoptr(GArray) methods = donor_methods(pass, donor);
    work->matched = true;
    transplant_methods(pass, work, donor, methods);
}

static void plan_clear(void *plan)
{
    entry_data_clear(plan);
}

const Operation copy_method_operation = {REACH_NAMED,
                                         sizeof(EntryData),
                                         prepare,
                                         change,
                                         NULL,
                                         plan_clear,
                                         "no selected class is whole and can have methods"};

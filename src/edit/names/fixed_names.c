/* Members that the launcher, serialisation or reflection find by a name that they fix. */
#include "classfile/names.h"
#include "edit/names/conventions.h"
#include "edit/names/member_rename.h"
#include "edit/names/metadata.h"
#include "input/open_class.h"
#include "program/ancestry.h"

typedef enum {
    IN_ANY,
    IN_ENUM,
    IN_CONTAINER,       /* of a repeatable annotation */
    IN_SERIALIZABLE,    /* declared there */
    ABOVE_SERIALIZABLE, /* or inherited */
} Setting;

typedef struct {
    const char *name;
    const char *descriptor; /* a prefix */
    uint16_t with, without; /* flags */
    Setting setting;
    const char *reason;
} FixedName;

#define LAUNCHER "the launcher starts a program"
#define AGENT "a JVM starts an agent"
#define SERIAL "serialisation finds it"

static const FixedName FIXED_NAMES[] = {
    {"main", "([Ljava/lang/String;)V", 0, ACC_PRIVATE, IN_ANY, LAUNCHER},
    {"main", "()V", 0, ACC_PRIVATE, IN_ANY, LAUNCHER},
    {"premain", "(Ljava/lang/String;", ACC_STATIC, 0, IN_ANY, AGENT},
    {"agentmain", "(Ljava/lang/String;", ACC_STATIC, 0, IN_ANY, AGENT},
    {"readObject", "(Ljava/io/ObjectInputStream;)V", ACC_PRIVATE, ACC_STATIC, IN_SERIALIZABLE,
     SERIAL},
    {"writeObject", "(Ljava/io/ObjectOutputStream;)V", ACC_PRIVATE, ACC_STATIC, IN_SERIALIZABLE,
     SERIAL},
    {"readObjectNoData", "()V", ACC_PRIVATE, ACC_STATIC, IN_SERIALIZABLE, SERIAL},
    {"writeReplace", "()Ljava/lang/Object;", 0, ACC_STATIC, ABOVE_SERIALIZABLE, SERIAL},
    {"readResolve", "()Ljava/lang/Object;", 0, ACC_STATIC, ABOVE_SERIALIZABLE, SERIAL},
    {"serialVersionUID", "", ACC_STATIC | ACC_FINAL, 0, IN_SERIALIZABLE, SERIAL},
    {"serialPersistentFields", "[", ACC_STATIC | ACC_FINAL, 0, IN_SERIALIZABLE, SERIAL},
    {"$deserializeLambda$", "(", ACC_STATIC, 0, IN_ANY, SERIAL},
    {"values", "()[", ACC_STATIC, 0, IN_ENUM, "the JDK finds the enum's constants"},
    {"valueOf", "(Ljava/lang/String;)", ACC_STATIC, 0, IN_ENUM,
     "libraries find the enum's constants"},
    {"value", "()[L", 0, 0, IN_CONTAINER, "reflection finds the repeated annotations"},
};

static bool may_be_serializable(Loader *loader, const Summary *summary)
{
    g_auto(Ancestry) ancestry = ancestry_of(loader, summary);
    return ancestry.missing || ancestry_find(&ancestry, slice_of("java/io/Serializable"));
}

static bool has_serializable_heir(Pass *pass, const SummaryMember *member)
{
    const GPtrArray *const classes = pass_classes(pass);
    for (guint i = 0; i < classes->len && !(member->flags & ACC_PRIVATE); i++) {
        if (ancestry_is_subtype(pass->loader, classes->pdata[i], member_owner(member)->name) &&
            may_be_serializable(pass->loader, classes->pdata[i]))
            return true;
    }
    return false;
}

static bool may_be_container(Loader *loader, const SummaryMember *element)
{
    const Summary *const container = member_owner(element);
    const Slice type = name_in_descriptor(slice_after(member_descriptor(element), strlen("()")));
    if (!(container->flags & ACC_ANNOTATION) || !type.data)
        return false;
    const Summary *const repeated = loader_find(loader, type);
    g_auto(OpenClass) open = {0};
    if (!repeated || !open_class(repeated->entry, &open))
        return !slice_has_prefix(type, "java/lang/");
    g_autofree char *descriptor = g_strdup_printf("L%.*s;", SLICE_ARGS(container->name));
    return pool_find_utf8(open.cls, slice_of("Ljava/lang/annotation/Repeatable;")) &&
           pool_find_utf8(open.cls, slice_of(descriptor));
}

static bool is_fixed(Pass *pass, const FixedName *row, const SummaryMember *member)
{
    if (!slice_is(member_name(member), row->name) ||
        !slice_has_prefix(member_descriptor(member), row->descriptor) ||
        member->is_method != (*row->descriptor == '(') ||
        (member->flags & (row->with | row->without)) != row->with)
        return false;
    switch (row->setting) {
    case IN_ENUM:
        return member_owner(member)->flags & ACC_ENUM;
    case IN_CONTAINER:
        return may_be_container(pass->loader, member);
    case IN_SERIALIZABLE:
        return may_be_serializable(pass->loader, member_owner(member));
    case ABOVE_SERIALIZABLE:
        return may_be_serializable(pass->loader, member_owner(member)) ||
               has_serializable_heir(pass, member);
    default:
        return true;
    }
}

bool fixed_names_check(Pass *pass, GError **error)
{
    const GPtrArray *const members = ((const MemberRename *)pass->plan)->family->members;
    for (guint i = 0; i < members->len; i++) {
        const SummaryMember *const member = members->pdata[i];
        if (!metadata_check(pass, member_owner(member), error))
            return false;
        if (conventions_is_managed(member_owner(member)) && summary_member_is_virtual(member) &&
            !pass_doubt(pass, error, "%.*s#%.*s has the name by which JMX offers it",
                        SLICE_ARGS(member_owner(member)->name), SLICE_ARGS(member_name(member))))
            return false;
        for (const FixedName *row = FIXED_NAMES; row < FIXED_NAMES + G_N_ELEMENTS(FIXED_NAMES);
             row++) {
            if (is_fixed(pass, row, member) &&
                !pass_doubt(pass, error, "%.*s#%s has the name by which %s",
                            SLICE_ARGS(member_owner(member)->name), row->name, row->reason))
                return false;
        }
    }
    return true;
}

void fixed_names_check_module(const Pass *pass, Work *work)
{
    const ClassFile *const cls = work->cls;
    const GPtrArray *const members = ((const MemberRename *)pass->plan)->family->members;
    if (!slice_is(pass->member, "provider"))
        return;
    const Node *const module = node_attribute(cls, class_root(cls), F_MODULE);
    for (const Node *node = module; node; node = node_next(cls, node, module)) {
        for (guint i = 0; node->field == F_PROVIDER && i < members->len; i++) {
            const SummaryMember *const member = members->pdata[i];
            const Slice owner = member_owner(member)->name;
            if (slice_equal(owner, pool_class_name(cls, node_pool_index(node))) &&
                (member->flags & ACC_STATIC) && slice_has_prefix(member_descriptor(member), "()"))
                work_doubt(pass, work, "%.*s#provider has the name by which ServiceLoader finds it",
                           SLICE_ARGS(owner));
        }
    }
}

/* What follows from a class file as a whole: whether a JVM takes it, and its serialized form. */
#include "classfile/format.h"
#include "classfile/member.h"
#include "classfile/version.h"
#include "code/verify.h"
#include "diff/judge.h"
#include "diff/serial.h"
#include "program/ancestry.h"

#include <inttypes.h>

void judge_version(const Judge *judge, Verdict *verdict, unsigned release)
{
    const unsigned variant = judge->result->pair->release;
    const ClassFile *const old = judge->diff->classes[OLD], *const new = judge->diff->classes[NEW];
    const int32_t needed = version_release(new->major, new->minor);
    const bool is_preview = version_is_preview(new->major, new->minor);
    if (!is_preview && (new->major <= old->major || needed <= (int32_t)variant))
        return;
    const bool ran =
        version_release(old->major, old->minor) <= (int32_t)release && variant <= release;
    const bool breaks = (ran && release > 0 && needed > (int32_t)release) ||
                        (is_preview && (old->major != new->major || old->minor != new->minor));
    verdict_raise(verdict, breaks ? IMPACT_BREAKING : IMPACT_NOTE, "UnsupportedClassVersionError",
                  is_preview ? "only its own release loads it, with --enable-preview"
                             : "an older JVM no longer loads it",
                  NULL);
}

typedef struct {
    const char *error; /* NULL if it has none */
    char *message;
} Flaw;

static Flaw flaw_in_code(const ClassFile *cls)
{
    g_autoptr(Verifier) verifier = verifier_new(cls, NULL);
    SkimMember method;
    for (SkimList list = skim_class(cls).methods; skim_next_member(cls, &list, &method);) {
        const Rejection *const rejection = verifier_run(verifier, &method);
        if (rejection && rejection->kind != REJECTED_LIMIT)
            return (Flaw){rejection->kind == REJECTED_CODE ? "VerifyError" : "ClassFormatError",
                          g_strdup_printf("%.*s at pc %u: %s",
                                          SLICE_ARGS(pool_utf8(cls, method.name_index)),
                                          rejection->pc, rejection->message)};
    }
    return (Flaw){0};
}

/* Why a JVM refuses the class, whatever other classes there are. */
static Flaw flaw_of(const ClassFile *cls, unsigned release)
{
    static const char *const ERRORS[] = {"ClassFormatError", "UnsupportedClassVersionError",
                                         "NoClassDefFoundError"};
    Refusal refusal;
    if (format_check(cls, release, &refusal))
        return flaw_in_code(cls);
    return (Flaw){ERRORS[refusal.kind],
                  g_strdup_printf("at 0x%04X: %s", refusal.offset, refusal.message)};
}

static bool is_refused(const ClassFile *cls, unsigned release)
{
    const Flaw flaw = flaw_of(cls, release);
    g_free(flaw.message);
    return flaw.error != NULL;
}

void judge_soundness(Judge *judge, unsigned release)
{
    ClassDiff *const diff = judge->result->classes;
    Change *const damage =
        diff->count > 0 && diff->changes->aspect == ASPECT_DAMAGE ? diff->changes : NULL;
    if (damage)
        damage->verdict.in_api = true;
    if (diff->classes[OLD]->access_flags & ACC_MODULE) {
        if (damage && damage->nodes[NEW] && !damage->nodes[OLD])
            verdict_raise(&damage->verdict, IMPACT_BREAKING, "InvalidModuleDescriptorException",
                          "the new class is damaged", NULL);
        return;
    }
    const Flaw flaw = flaw_of(diff->classes[NEW], release);
    g_autofree char *message = flaw.message;
    if (!flaw.error || is_refused(diff->classes[OLD], release)) {
        if (damage && damage->nodes[NEW] && !damage->nodes[OLD])
            verdict_raise(&damage->verdict, IMPACT_NOTE, NULL, "the new class is damaged", NULL);
    } else if (damage && damage->nodes[NEW]) {
        verdict_raise(&damage->verdict, IMPACT_BREAKING, flaw.error, "the new class is damaged",
                      NULL);
    } else {
        Change change = {ASPECT_DAMAGE, .nodes = {NULL, class_root(diff->classes[NEW])},
                         .verdict.in_api = true, .values = {NULL, g_steal_pointer(&message)}};
        verdict_raise(&change.verdict, IMPACT_BREAKING, flaw.error, "a JVM refuses the new class",
                      NULL);
        class_diff_add(diff, change);
    }
}

/* An enum's number is always 0, and a record's is not compared. Where a supertype is missing, a
 * declared number is the evidence. */
static bool is_serializable(const Judge *judge, Side side)
{
    const Summary *const summary = judge->summaries[side];
    if (summary->is_cut || (summary->flags & (ACC_INTERFACE | ACC_ENUM | ACC_MODULE)) ||
        slice_is(summary->super_name, "java/lang/Record"))
        return false;
    bool known = false;
    if (depths_know_serializable(api_depths(judge->apis[side]), summary, &known))
        return known;
    g_auto(Ancestry) ancestry = ancestry_of(api_loader(judge->apis[side]), summary);
    return ancestry_find(&ancestry, slice_of("java/io/Serializable")) ||
           (ancestry.missing &&
            summary_member(summary, false, slice_of("serialVersionUID"), (Slice){NULL, 0}));
}

static char *spell(SerialVersion version)
{
    if (version.kind == SERIAL_UNKNOWN)
        return g_strdup("set at run time");
    return g_strdup_printf("%" PRId64 "%s", version.value,
                           version.kind == SERIAL_IMPLICIT ? " (implicit)" : "");
}

static bool is_written(const SummaryMember *field)
{
    return field && !(field->flags & (ACC_STATIC | ACC_TRANSIENT));
}

/* Else the class itself decides what goes into a stream. */
static bool writes_its_fields(const Judge *judge, Side side)
{
    const Summary *const summary = judge->summaries[side];
    return !summary_member(summary, false, slice_of("serialPersistentFields"), (Slice){NULL, 0}) &&
           !ancestry_is_subtype(api_loader(judge->apis[side]), summary,
                                slice_of("java/io/Externalizable"));
}

/* A stream matches fields by name, and then wants their types to fit. */
static void judge_retyped_field(const Judge *judge, Change *change)
{
    Member removed;
    if (change->aspect != ASPECT_FIELD || change->members[NEW] ||
        !member_read(judge->diff->classes[OLD], change->members[OLD], &removed))
        return;
    const SummaryMember *const old =
        summary_member(judge->summaries[OLD], false, removed.name, removed.descriptor);
    const SummaryMember *const new =
        summary_member(judge->summaries[NEW], false, removed.name, (Slice){NULL, 0});
    if (!is_written(old) || !is_written(new) || !writes_its_fields(judge, OLD) ||
        !writes_its_fields(judge, NEW))
        return;
    const bool is_primitive = removed.descriptor.length == 1 || member_descriptor(new).length == 1;
    change->verdict.in_api |= judge->own.sight != SIGHT_NONE;
    verdict_raise(&change->verdict, IMPACT_NOTE,
                  is_primitive ? "InvalidClassException" : "ClassCastException",
                  is_primitive
                      ? "% has another type, so neither version can read the other's serialized %"
                      : "% has another type, which may not fit what a serialized % holds",
                  (Slice[]){removed.name, judge->summaries[OLD]->name});
}

void judge_serial_version(Judge *judge)
{
    const ClassFile *const *const classes = judge->diff->classes;
    if (!slice_equal(judge->summaries[OLD]->name, judge->summaries[NEW]->name) ||
        !is_serializable(judge, OLD) || !is_serializable(judge, NEW))
        return;
    const SerialVersion old = serial_version(classes[OLD]), new = serial_version(classes[NEW]);
    const bool is_sure = old.kind != SERIAL_UNKNOWN && new.kind != SERIAL_UNKNOWN;
    if (is_sure ? old.value == new.value : old.kind == new.kind) {
        for (uint32_t i = 0; i < judge->diff->count; i++)
            judge_retyped_field(judge, &judge->diff->changes[i]);
        return;
    }
    Change change = {ASPECT_SERIAL, .nodes = {class_root(classes[OLD]), class_root(classes[NEW])},
                     .verdict.in_api = judge->own.sight != SIGHT_NONE,
                     .values = {spell(old), spell(new)}};
    verdict_raise(&change.verdict, IMPACT_NOTE, "InvalidClassException",
                  is_sure ? "neither version can read the other's serialized %"
                          : "neither version may be able to read the other's serialized %",
                  &judge->summaries[OLD]->name);
    class_diff_add(judge->result->classes, change);
}

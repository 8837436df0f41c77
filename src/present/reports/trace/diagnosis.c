#include "present/reports/trace/diagnosis.h"

#include "classfile/names.h"

/* Below the loaders' own frames, the use that failed is near the top. */
enum { FRAMES_COMPARED = 64 };

static void add_frames(GPtrArray *frames, const Stack *stack)
{
    for (uint32_t i = 0; stack && i < stack->lines.count && frames->len < FRAMES_COMPARED; i++) {
        if (stack->lines.items[i].frame)
            g_ptr_array_add(frames, (void *)stack->lines.items[i].frame);
    }
}

Diagnosis *diagnosis_new(const Stack *stack, const Stack *outer)
{
    Diagnosis *const diagnosis = g_new(Diagnosis, 1);
    *diagnosis = (Diagnosis){stack, g_ptr_array_new(), complaint_of(stack), LINK_NO_CLASS_DEF,
                             VERDICT_UNKNOWN};
    add_frames(diagnosis->frames, stack);
    add_frames(diagnosis->frames, outer);
    if (slice_has_suffix(stack->thrown, ".LambdaConversionException"))
        diagnosis->error = LINK_BOOTSTRAP;
    for (LinkError error = 0; error < LINK_ERROR_COUNT; error++) {
        if (slice_is(slice_tail(stack->thrown, '.'), link_error_name(error)))
            diagnosis->error = error;
    }
    return diagnosis;
}

void diagnosis_free(Diagnosis *diagnosis)
{
    g_ptr_array_unref(diagnosis->frames);
    complaint_clear(&diagnosis->complaint);
    g_free(diagnosis->finding);
    g_free(diagnosis);
}

static bool is_traced_as(Slice name, Slice traced)
{
    g_autofree char *internal = traced_class_name(traced);
    return slice_is(name, internal);
}

bool finding_is_at(const LinkFinding *finding, const TracedFrame *frame)
{
    return is_traced_as(finding->site.owner, frame->class_name) &&
           is_traced_as(finding->site.name, frame->method) &&
           (!frame->line || !finding->line || finding->line == frame->line);
}

static bool is_at_some_frame(const LinkFinding *finding, const GPtrArray *frames)
{
    for (uint32_t i = 0; i < frames->len; i++) {
        if (finding_is_at(finding, frames->pdata[i]))
            return true;
    }
    return false;
}

/* JVMs differ in what they throw for these. */
static bool is_same_error(LinkError thrown, const LinkFinding *finding)
{
    const Cause cause = finding->fault.cause;
    return thrown == finding_error(finding) ||
           (thrown == LINK_VERIFY && (cause == CAUSE_FINAL_CLASS || cause == CAUSE_FINAL_METHOD)) ||
           (thrown == LINK_INCOMPATIBLE && cause == CAUSE_LAMBDA_OF_SEALED) ||
           (thrown == LINK_ILLEGAL_ACCESS && cause == CAUSE_NOT_STATIC) ||
           (thrown == LINK_ABSTRACT_METHOD && cause == CAUSE_TWO_DEFAULTS);
}

static bool is_missing_member(const TypedName *subject, const Symbol *target)
{
    return subject->member && slice_is(target->name, subject->member) &&
           typed_name_fits(subject, target->descriptor) &&
           (!subject->owner || slice_is(target->owner, subject->owner));
}

static bool names_symbol(const Complaint *complaint, const Symbol *symbol)
{
    return complaint_names(complaint, symbol->name.data ? symbol->name : symbol->owner);
}

/* Whether the message can be about it. Some messages name nothing, and then the frames decide. */
static bool is_meant(const Diagnosis *diagnosis, const LinkFinding *finding, bool is_at_frame)
{
    const Complaint *const complaint = &diagnosis->complaint;
    const TypedName *const subject = &complaint->subject;
    const Fault *const fault = &finding->fault;
    if (diagnosis->error == LINK_NO_SUCH_METHOD || diagnosis->error == LINK_NO_SUCH_FIELD)
        return is_missing_member(subject, &fault->target);
    if (diagnosis->error == LINK_VERIFY && subject->owner && subject->member)
        return slice_is(finding->site.owner, subject->owner) &&
               slice_is(finding->site.name, subject->member) &&
               typed_name_fits(subject, finding->site.descriptor);
    if (subject->owner)
        return complaint_names(complaint, name_element(fault->target.owner));
    return is_at_frame || names_symbol(complaint, &fault->target) ||
           complaint_names(complaint, fault->target.owner) ||
           (finding->role < ROLE_CATCH && complaint_names(complaint, finding->site.owner));
}

void diagnosis_offer(Diagnosis *diagnosis, const LinkFinding *finding)
{
    const Complaint *const complaint = &diagnosis->complaint;
    if (!is_same_error(diagnosis->error, finding))
        return;
    const bool is_at_frame = is_at_some_frame(finding, diagnosis->frames);
    if (!is_meant(diagnosis, finding, is_at_frame))
        return;
    const Symbol *const target = &finding->fault.target;
    const uint32_t score = 1U + 8U * names_symbol(complaint, target) + 4U * is_at_frame +
                           4U * ((int32_t)finding->pc == complaint->subject.pc) +
                           2U * complaint_names(complaint, target->owner) +
                           complaint_names(complaint, finding->site.owner);
    if (score <= diagnosis->score)
        return;
    g_free(diagnosis->finding);
    diagnosis->finding = finding_copy(finding);
    diagnosis->score = score;
}

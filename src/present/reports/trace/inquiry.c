/* Checks the classes that an error's frames and message name. Only where none of them fails so
 * are all inputs searched, once for all such errors. */
#include "classfile/names.h"
#include "classfile/pool.h"
#include "classfile/version.h"
#include "present/reports/trace/diagnosis.h"
#include "program/ancestry.h"
#include "query/place.h"

/* To look for more names than MOST_SOUGHT in each class takes longer than to check it. */
enum { CALLERS_CHECKED = 3, MOST_SOUGHT = 64 };

typedef struct {
    Loader *loader;
    Checker *checker;
    GHashTable *findings; /* Entry -> its LinkFindings */
    GHashTable *wanted;   /* a class or member -> the Diagnoses that are about it */
} Inquiry;

/* NULL unless there is such a class outside the JDK. */
static const Entry *find_own_class(Loader *loader, const char *name)
{
    const Summary *const summary = loader_find(loader, slice_of(name));
    const Entry *const entry = summary ? summary->entry : loader_find_file(loader, name);
    return entry && !loader_is_in_jdk(loader, entry) ? entry : NULL;
}

static bool question(Inquiry *inquiry, Diagnosis *diagnosis, const char *name)
{
    const Entry *const entry = find_own_class(inquiry->loader, name);
    if (!entry)
        return false;
    GPtrArray *findings = g_hash_table_lookup(inquiry->findings, entry);
    g_auto(OpenClass) open = {0};
    if (!findings && open_class(entry, &open)) {
        findings = checker_check_class(inquiry->checker, entry, open.cls);
        g_hash_table_insert(inquiry->findings, (void *)entry, findings);
    }
    for (uint32_t i = 0; findings && i < findings->len; i++)
        diagnosis_offer(diagnosis, findings->pdata[i]);
    return true;
}

/* Gives whether any of the frames' classes is at hand. */
static bool question_all(Inquiry *inquiry, Diagnosis *diagnosis)
{
    uint32_t callers = 0;
    for (uint32_t i = 0; i < diagnosis->frames->len && callers < CALLERS_CHECKED; i++) {
        const TracedFrame *const frame = diagnosis->frames->pdata[i];
        g_autofree char *name = traced_class_name(frame->class_name);
        callers += question(inquiry, diagnosis, name);
    }
    for (uint32_t i = 0; i < diagnosis->complaint.names->len; i++)
        question(inquiry, diagnosis, diagnosis->complaint.names->pdata[i]);
    return callers > 0;
}

static void find_without_user(Diagnosis *diagnosis, Fault fault)
{
    diagnosis->finding = finding_copy(&(LinkFinding){fault});
    diagnosis->verdict = VERDICT_CAUSE;
}

static void lead_to_member(Diagnosis *diagnosis, const Entry *entry, const TypedName *member)
{
    g_auto(OpenClass) open = {0};
    const Node *const node = open_class(entry, &open)
                                 ? place_find_member(open.cls, member, class_root(open.cls), NULL)
                                 : NULL;
    diagnosis->entry = entry;
    diagnosis->offset = node ? node->offset : 0;
}

static void judge_member(Loader *loader, Diagnosis *diagnosis, const Summary *summary)
{
    const TypedName *const subject = &diagnosis->complaint.subject;
    const bool is_method = diagnosis->error == LINK_NO_SUCH_METHOD;
    const bool is_constructor = g_str_equal(subject->member, "<init>");
    g_auto(Ancestry) ancestry = ancestry_of(loader, summary);
    g_autoptr(GPtrArray) members = ancestry_members_named(&ancestry, slice_of(subject->member));
    Fault fault = {!is_method       ? CAUSE_NO_FIELD
                   : is_constructor ? CAUSE_NO_CONSTRUCTOR
                                    : CAUSE_NO_METHOD,
                   .target = {summary->name}, .target_entry = summary->entry};
    for (uint32_t i = 0; i < members->len; i++) {
        const SummaryMember *const member = members->pdata[i];
        const bool is_inherited =
            !is_constructor && !(is_method && summary_is_interface(member_owner(member)) &&
                                 !summary_member_is_virtual(member));
        if (member->is_method != is_method || (member_owner(member) != summary && !is_inherited))
            continue;
        if (typed_name_fits(subject, member_descriptor(member))) {
            diagnosis->verdict = VERDICT_PRESENT;
            lead_to_member(diagnosis, member_owner(member)->entry, subject);
            return;
        }
        fault.near_kind = NEAR_DESCRIPTOR;
        fault.near =
            (Symbol){member_owner(member)->name, member_name(member), member_descriptor(member)};
    }
    if (!ancestry.missing)
        find_without_user(diagnosis, fault);
}

/* What can be said from the class that the message is about, where no use of it fails here. */
static void judge_subject(Loader *loader, Diagnosis *diagnosis)
{
    const Complaint *const complaint = &diagnosis->complaint;
    const TypedName *const subject = &complaint->subject;
    const Summary *const summary = loader_find(loader, slice_of(subject->owner));
    diagnosis->entry = summary ? summary->entry : NULL;
    if (!summary) {
        if (diagnosis->error == LINK_NO_CLASS_DEF && !complaint->is_of_initializer)
            find_without_user(diagnosis,
                              (Fault){CAUSE_NO_CLASS, .target = {slice_of(subject->owner)}});
    } else if (complaint->is_of_initializer) {
        diagnosis->verdict = VERDICT_INITIALIZER;
        lead_to_member(diagnosis, summary->entry, &(TypedName){(char[]){"<clinit>"}, .pc = -1});
    } else if (diagnosis->error == LINK_VERIFY) {
        diagnosis->verdict = VERDICT_VERIFIES;
        lead_to_member(diagnosis, summary->entry, subject);
    } else if (complaint->newest_major && summary->major > complaint->newest_major) {
        find_without_user(diagnosis,
                          (Fault){CAUSE_TOO_NEW, .target = {summary->name}, summary->entry,
                                  .major = summary->major, .minor = summary->minor});
    } else if (diagnosis->error == LINK_NO_CLASS_DEF || diagnosis->error == LINK_CLASS_VERSION) {
        diagnosis->verdict = VERDICT_PRESENT;
    } else if (subject->member) {
        judge_member(loader, diagnosis, summary);
    }
}

static void want(Inquiry *inquiry, Diagnosis *diagnosis, const char *name)
{
    const Slice key = slice_of(name);
    GPtrArray *waiting = g_hash_table_lookup(inquiry->wanted, &key);
    if (!waiting)
        g_hash_table_insert(inquiry->wanted, slice_copy(key), waiting = g_ptr_array_new());
    g_ptr_array_add(waiting, diagnosis);
}

/* A class that fails to load or to verify is in no frame. One that was asked for by name has no
 * user but the frames. */
static void want_user(Inquiry *inquiry, Diagnosis *diagnosis, bool has_callers)
{
    const TypedName *const subject = &diagnosis->complaint.subject;
    const char *const missing = subject->member ? subject->member : subject->owner;
    const bool is_by_name = slice_has_suffix(diagnosis->stack->thrown, ".ClassNotFoundException");
    if (diagnosis->error == LINK_CLASS_VERSION || (has_callers && is_by_name) ||
        (diagnosis->verdict != VERDICT_CAUSE && diagnosis->verdict != VERDICT_UNKNOWN))
        return;
    if (missing)
        want(inquiry, diagnosis, missing);
    for (uint32_t i = 0; !missing && i < diagnosis->complaint.names->len; i++) {
        const char *const name = diagnosis->complaint.names->pdata[i];
        if (find_own_class(inquiry->loader, name))
            want(inquiry, diagnosis, name);
    }
}

static void visit(const ScanClass *item, void *data)
{
    const Inquiry *const inquiry = data;
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    bool is_suspect = g_hash_table_size(inquiry->wanted) > MOST_SOUGHT;
    GHashTableIter names;
    g_hash_table_iter_init(&names, inquiry->wanted);
    for (void *name = NULL; !is_suspect && g_hash_table_iter_next(&names, &name, NULL);)
        is_suspect = slice_contains(pool_bytes(cls), *(const Slice *)name);
    if (is_suspect)
        *(GPtrArray **)item->result = checker_check_class(inquiry->checker, item->entry, cls);
}

static void offer_under(const Inquiry *inquiry, Slice name, const LinkFinding *finding)
{
    const GPtrArray *const waiting = name.data ? g_hash_table_lookup(inquiry->wanted, &name) : NULL;
    for (uint32_t i = 0; waiting && i < waiting->len; i++)
        diagnosis_offer(waiting->pdata[i], finding);
}

static bool deliver(const ScanResult *scanned, void *data)
{
    const GPtrArray *const findings = *(GPtrArray **)scanned->result;
    for (uint32_t i = 0; findings && i < findings->len; i++) {
        const LinkFinding *const finding = findings->pdata[i];
        offer_under(data, finding->fault.target.name, finding);
        offer_under(data, name_element(finding->fault.target.owner), finding);
    }
    return true;
}

static void findings_clear(void *result)
{
    g_clear_pointer((GPtrArray **)result, g_ptr_array_unref);
}

static void conclude(Loader *loader, Diagnosis *diagnosis)
{
    LinkFinding *const finding = diagnosis->finding;
    const Complaint *const complaint = &diagnosis->complaint;
    if (finding && finding->entry) {
        diagnosis->entry = finding->entry;
        diagnosis->offset = finding->offset;
    }
    if (finding)
        diagnosis->verdict = VERDICT_CAUSE;
    /* The JVM that ran may be older than the one at hand. */
    if (finding && finding->fault.cause == CAUSE_TOO_NEW && complaint->newest_major >= JAVA_5)
        finding->fault.release = (uint16_t)version_release(complaint->newest_major, 0);
    g_autoptr(GArray) copies = !finding && diagnosis->entry
                                   ? loader_copies(loader, slice_of(complaint->subject.owner))
                                   : NULL;
    for (uint32_t i = 0; copies && i < copies->len && !diagnosis->rival; i++) {
        if (g_array_index(copies, ClassCopy, i).differs)
            diagnosis->rival = g_array_index(copies, ClassCopy, i).entry;
    }
}

void diagnoses_settle(GPtrArray *diagnoses, Loader *loader, Checker *checker, Progress *progress)
{
    g_autoptr(GHashTable) findings =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) wanted = slice_table_new(g_free, (GDestroyNotify)g_ptr_array_unref);
    Inquiry inquiry = {loader, checker, findings, wanted};
    for (uint32_t i = 0; i < diagnoses->len && !progress->cancel; i++) {
        Diagnosis *const diagnosis = diagnoses->pdata[i];
        const bool has_callers = question_all(&inquiry, diagnosis);
        if (diagnosis->finding)
            continue;
        if (diagnosis->complaint.subject.owner)
            judge_subject(loader, diagnosis);
        want_user(&inquiry, diagnosis, has_callers);
    }
    if (g_hash_table_size(wanted) > 0)
        scan_inputs(loader_inputs(loader),
                    &(Scan){visit, deliver, sizeof(GPtrArray *), findings_clear, .user = &inquiry,
                            .progress = progress});
    for (uint32_t i = 0; i < diagnoses->len && !progress->cancel; i++)
        conclude(loader, diagnoses->pdata[i]);
}

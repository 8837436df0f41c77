#include "ui/core/link_marks.h"

#include "classfile/link.h"
#include "link/check.h"
#include "present/reports/linkage.h"
#include "ui/core/program.h"

typedef struct {
    Program *program;
    Inputs *inputs;
    Document *document; /* for the main thread only */
    const Entry *entry;
    GBytes *bytes;
    GPtrArray *findings; /* NULL with no JDK */
    GError *error;
    bool has_libraries;
} LinkCheck;

static void link_check_free(void *data)
{
    LinkCheck *const check = data;
    g_bytes_unref(check->bytes);
    g_clear_pointer(&check->findings, g_ptr_array_unref);
    g_clear_error(&check->error);
    g_free(check);
}

const Node *link_marks_node(const ClassFile *cls, uint32_t offset)
{
    const Node *const leaf = node_at_offset(cls, MIN(offset, cls->size - 1));
    const Node *const instruction = node_ancestor_meaning(leaf, MEANS_INSTRUCTION);
    return instruction ? instruction : leaf ? leaf : class_root(cls);
}

const Node *link_marks_place(const ClassFile *cls, const LinkFinding *finding)
{
    const Node *const node = link_marks_node(cls, finding->offset);
    const Node *const whole = finding->role == ROLE_METHOD  ? node_ancestor(node, F_METHOD_INFO)
                              : finding->role == ROLE_CATCH ? node_ancestor(node, F_HANDLER)
                                                            : NULL;
    return whole ? whole : node;
}

static bool fault_is_within(const Fault *fault)
{
    const LinkError error = CAUSES[fault->cause].error;
    return !fault->via.data && (error == LINK_CLASS_FORMAT || fault->cause == CAUSE_NO_VERSION ||
                                fault->cause == CAUSE_REJECTED || fault->cause == CAUSE_TOO_COSTLY);
}

static void mark(const LinkCheck *check, const LinkFinding *finding)
{
    Document *const document = check->document;
    const Node *const place = link_marks_place(document->cls, finding);
    const Fault *const fault = &finding->fault;
    /* What lies within the class has been found without a JDK. */
    if (fault_is_within(fault) && document_finding(document, place))
        return;
    const bool is_lone = finding->entry->container->kind == CONTAINER_FILE;
    /* Someone who named no library is reading the code, not asking whether it is complete. */
    const bool is_expected = !check->has_libraries && (fault->cause == CAUSE_NO_LIBRARY ||
                                                       (fault->cause == CAUSE_NO_CLASS && is_lone));
    g_auto(Text) text = text_new(TEXT_PLAIN);
    linkage_sentence(&text, finding);
    text_add(&text, is_expected ? " --class-path names libraries." : "");
    const bool is_note = fault->is_warning || is_expected;
    document_add_finding(document, place, is_note, text.out->str);

    const Node *const entries[] = {link_target(document->cls, place),
                                   link_pool_entry(document->cls, fault->index)};
    for (size_t i = 0; finding->role != ROLE_VERIFY && i < G_N_ELEMENTS(entries); i++) {
        if (entries[i] && fault->index)
            document_add_echo(document, entries[i], is_note, text.out->str);
    }
}

/* A pool entry keeps its first mark, so errors go before warnings. */
static void mark_all(const LinkCheck *check, bool warnings)
{
    for (uint32_t i = 0; check->findings && i < check->findings->len; i++) {
        const LinkFinding *const finding = check->findings->pdata[i];
        if (finding->fault.is_warning == warnings &&
            !(finding->role == ROLE_VERIFY && finding->is_repeat))
            mark(check, finding);
    }
}

static bool work(Job *job, void *data)
{
    LinkCheck *const check = data;
    Checker *const checker = program_checker(check->program, &check->error);
    if (job_progress(job)->cancel || !checker)
        return !checker;
    const GArray *const items = inputs_class_path(check->inputs)->items;
    for (uint32_t i = 1; i < items->len; i++)
        check->has_libraries |=
            g_array_index(items, ClassPathItem, i).container->kind != CONTAINER_FILE;
    g_autoptr(ClassFile) cls = class_open_bytes(check->bytes);
    check->findings = checker_check_class(checker, check->entry, cls);
    return true;
}

static void finish(Explorer *explorer G_GNUC_UNUSED, Job *job, void *data)
{
    const LinkCheck *const check = data;
    Document *const document = check->document;
    mark_all(check, false);
    mark_all(check, true);
    document->link_trouble = check->error ? g_strdup(check->error->message) : NULL;
    /* An edit has cut in, so this check comes round again. */
    document->checks_done -= job_state(job) == JOB_STOPPED;
    g_clear_pointer(&document->link_check, job_free);
}

bool link_marks_check_document(Explorer *explorer, Document *document)
{
    static const JobType CHECKING = {NULL, work, finish, link_check_free};
    /* The old side of a comparison would be held against the new side's classes. */
    if (!document->entry ||
        (explorer->old_inputs &&
         inputs_find_source(explorer->old_inputs, document->source) == document->entry))
        return true;
    LinkCheck *const check = g_new(LinkCheck, 1);
    *check = (LinkCheck){explorer->program, explorer->inputs, document, document->entry,
                         g_bytes_ref(document->bytes)};
    document->link_check = job_start(explorer, &CHECKING, check);
    return true;
}

bool link_marks_are_awaited(Document *document)
{
    if (document->link_check)
        job_wait(document->link_check, ERRAND_TURN_US);
    return document->link_check != NULL;
}

/* Finds the problems of the class on the screen, between keys. */
#include "classfile/format.h"
#include "classfile/problem.h"
#include "code/verify.h"
#include "ui/core/link_marks.h"
#include "ui/core/program.h"

enum { NODES_A_TURN = 4000, BYTES_A_TURN = 32768 };

/* Adds findings to the document. Each call takes a millisecond at most, and gives true once all is
 * done, or handed to another thread. */
typedef bool (*Check)(Explorer *explorer, Document *document);

static void add_verdict(Document *document, const Node *place, LinkError error, const char *message,
                        const char *fix)
{
    const bool is_note = error == LINK_LIMIT;
    g_autofree char *words = g_strdup_printf("%s: %s%s%s", link_error_name(error), message,
                                             fix ? "; " : "", fix ? fix : "");
    document_add_finding(document, place, is_note, words);
    if (!is_note && !document->refusal)
        document->refusal = link_error_name(error);
}

static bool check_format(Explorer *explorer G_GNUC_UNUSED, Document *document)
{
    const ClassFile *const cls = document->cls;
    Refusal refusal;
    if (format_check(cls, 0, &refusal))
        document->unverified = skim_class(cls).methods;
    else if (refusal.kind != REFUSED_MODULE) {
        add_verdict(document, link_marks_node(cls, refusal.offset),
                    refusal.kind == REFUSED_VERSION ? LINK_CLASS_VERSION : LINK_CLASS_FORMAT,
                    refusal.message, refusal.fix);
        document->has_echoes = refusal.has_echoes;
    }
    return true;
}

/* What needs no other class, and so no JDK. */
static bool check_code(Explorer *explorer G_GNUC_UNUSED, Document *document)
{
    const ClassFile *const cls = document->cls;
    static const LinkError ERRORS[] = {[REJECTED_CODE] = LINK_VERIFY,
                                       [REJECTED_FORMAT] = LINK_CLASS_FORMAT,
                                       [REJECTED_LIMIT] = LINK_LIMIT};
    g_autoptr(Verifier) verifier = NULL;
    SkimMember method;
    Code code;
    for (uint32_t spent = 0; spent < BYTES_A_TURN; spent += 16) {
        if (!skim_next_member(cls, &document->unverified, &method))
            return true;
        if (!skim_code_as_run(skim_attribute(cls, method.attributes, F_CODE), &code,
                              &(SkimList){0}))
            continue;
        verifier = verifier ? verifier : verifier_new(cls, NULL);
        const Rejection *const fault = verifier_run(verifier, &method);
        if (fault)
            add_verdict(document,
                        link_marks_node(cls, skim_offset(cls, code.bytes.data) + fault->pc),
                        ERRORS[fault->kind], fault->message, fault->fix);
        spent += code.bytes.length;
    }
    return false;
}

/* Damage in a class that a JVM takes is only a note, so that the count is that of the verdict. */
static bool check_structure(Explorer *explorer G_GNUC_UNUSED, Document *document)
{
    const ClassFile *const cls = document->cls;
    const Node *node = document->scanned ? document->scanned : class_root(cls);
    for (uint32_t i = 0; i < NODES_A_TURN; i++) {
        node = node_next(cls, node, NULL);
        if (!node)
            return true;
        const Problem *const problem = node_problem(cls, node);
        if (!problem)
            continue;
        const bool is_note = problem->is_note || !document->refusal;
        if (document->has_echoes || document_finding(document, link_marks_node(cls, node->offset)))
            document_add_echo(document, node, is_note, problem->message);
        else
            document_add_finding(document, node, is_note, problem->message);
    }
    document->scanned = node;
    return false;
}

/* The first two give the verdict that needs no JDK. */
enum { VERDICT_CHECKS = 2 };
static const Check CHECKS[] = {
    check_format,
    check_code,
    check_structure,
    link_marks_check_document,
};

static bool has_checks_left(const Document *document)
{
    return document && document->cls && document->checks_done < G_N_ELEMENTS(CHECKS);
}

bool explorer_check_some(Explorer *explorer)
{
    Document *const document = explorer->scene.document;
    if (!has_checks_left(document))
        return false;
    const uint32_t known = document->findings->len;
    if (CHECKS[document->checks_done](explorer, document))
        document->checks_done++;
    if (document->findings->len > known)
        explorer_redraw(explorer);
    return true;
}

static GPtrArray *link_findings(Checker *checker, const Entry *entry, GBytes *bytes)
{
    g_autoptr(ClassFile) cls = class_open_bytes(bytes);
    return checker_check_class(checker, entry, cls);
}

static uint32_t count_errors(const GPtrArray *findings, LinkError error)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < findings->len; i++) {
        const LinkFinding *const finding = findings->pdata[i];
        count += !finding->fault.is_warning && finding_error(finding) == error;
    }
    return count;
}

const char *explorer_refusal(Explorer *explorer, const Entry *entry, GBytes *original)
{
    g_autoptr(Document) document = explorer_document(explorer, entry);
    while (document->cls && document->checks_done < VERDICT_CHECKS)
        document->checks_done += CHECKS[document->checks_done](explorer, document);
    Checker *const checker = program_checker(explorer->program, NULL);
    if (document->refusal || !checker)
        return document->refusal;
    g_autoptr(GPtrArray) now = link_findings(checker, entry, document->bytes);
    g_autoptr(GPtrArray) before = link_findings(checker, entry, original);
    for (LinkError error = 0; error < LINK_ERROR_COUNT; error++) {
        if (count_errors(now, error) > count_errors(before, error))
            return link_error_name(error);
    }
    return NULL;
}

static gboolean on_idle(void *data)
{
    Explorer *const explorer = data;
    if (explorer_check_some(explorer))
        return G_SOURCE_CONTINUE;
    explorer->checks_source = 0;
    return G_SOURCE_REMOVE;
}

void explorer_check_later(Explorer *explorer)
{
    if (!explorer->checks_source && has_checks_left(explorer->scene.document))
        explorer->checks_source = g_idle_add_full(G_PRIORITY_LOW, on_idle, explorer, NULL);
}

/* Finds the problems of the class on the screen, between keys. */
#include "classfile/problem.h"
#include "ui/core/link_marks.h"
#include "ui/views/code/code_page.h"

enum { NODES_A_TURN = 4000 };

/* Adds findings to the document. Each call takes a millisecond at most, and gives true once all is
 * done, or handed to another thread. */
typedef bool (*Check)(Explorer *explorer, Document *document);

static bool check_structure(Explorer *explorer G_GNUC_UNUSED, Document *document)
{
    const ClassFile *const cls = document->cls;
    const Node *node = document->scanned ? document->scanned : class_root(cls);
    for (uint32_t i = 0; i < NODES_A_TURN; i++) {
        node = node_next(cls, node, NULL);
        if (!node)
            return true;
        const Problem *const problem = node_problem(cls, node);
        if (problem)
            document_add_finding(document, node, problem->is_note, problem->message);
    }
    document->scanned = node;
    return false;
}

static const Check CHECKS[] = {
    check_structure,
    code_check,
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

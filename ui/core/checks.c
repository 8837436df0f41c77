/* Finds the problems of the class on the screen, between keys. */
#include "classfile/link.h"
#include "classfile/member.h"
#include "classfile/problem.h"
#include "code/frames.h"
#include "ui/core/link_marks.h"

enum { NODES_A_TURN = 4000, BYTES_A_TURN = 4096 };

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

/* Returns the size of the code. Damage that is marked already is not marked again. */
static uint32_t check_method(Document *document, const Node *method)
{
    const ClassFile *const cls = document->cls;
    g_autoptr(Graph) graph = graph_new(cls, method);
    if (!graph)
        return 0;
    g_autoptr(Frames) frames = frames_new(cls, graph, FRAMES_WITH_STACK_MAPS);
    if (frames_refusal(frames) && !document_is_marked(document, method)) {
        g_autofree char *message = g_strconcat("no frames: ", frames_refusal(frames), NULL);
        document_add_finding(document, graph->code.attribute, frames_are_past_limit(frames),
                             message);
    }
    for (uint32_t i = 0; frames_problem_count(frames) > 0 && i < graph->count; i++) {
        const char *const problem = frames_problem(frames, i);
        const Node *const node =
            problem ? link_instruction(cls, method, graph->instructions[i].pc) : NULL;
        if (node && !document_is_marked(document, node))
            document_add_finding(document, node, false, problem);
    }
    return graph->length;
}

static bool check_code(Explorer *explorer G_GNUC_UNUSED, Document *document)
{
    const Nodes methods = class_members(document->cls, F_METHODS);
    for (uint32_t spent = 0; document->methods_checked < methods.count && spent < BYTES_A_TURN;)
        spent += 16 + check_method(document, &methods.items[document->methods_checked++]);
    return document->methods_checked == methods.count;
}

static const Check CHECKS[] = {
    check_structure,
    check_code,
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

/* Finds the instructions where a class's code does not add up. */
#include "classfile/link.h"
#include "ui/views/code/code_page.h"

enum { BYTES_A_TURN = 4096 };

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

bool code_check(Explorer *explorer G_GNUC_UNUSED, Document *document)
{
    const Nodes methods = class_members(document->cls, F_METHODS);
    for (uint32_t spent = 0; document->methods_checked < methods.count && spent < BYTES_A_TURN;)
        spent += 16 + check_method(document, &methods.items[document->methods_checked++]);
    return document->methods_checked == methods.count;
}

/* Changing, inserting, deleting and inverting one instruction. */
#include "classfile/link.h"
#include "classfile/member.h"
#include "edit/assemble.h"
#include "edit/draft/literal.h"
#include "present/assembler.h"
#include "ui/actions/edit/editing.h"
#include "ui/core/program.h"
#include "ui/core/revision.h"

/* A reload cancels the prompt, so the node outlives it. */
typedef struct {
    Request request;
    const Node *node;
    Completion *completion;
} CodeEdit;

Draft *edit_draft_new(Explorer *explorer, const Document *document)
{
    Draft *const draft = draft_new(document->cls);
    draft->loader = program_loader(explorer);
    draft->entry = document->entry;
    draft->takes_rejected = true;
    return draft;
}

void edit_say_verdict(Explorer *explorer, const Draft *draft)
{
    g_auto(Text) keys = text_new(TEXT_PLAIN);
    text_key(&keys, explorer, REQUEST_PROBLEMS);
    text_add(&keys, " says why, and ");
    text_key(&keys, explorer, REQUEST_UNDO);
    if (draft->rejection)
        explorer_say(explorer, STYLE_PROBLEM, "Changed, and a JVM would refuse it: %s undoes it",
                     keys.out->str);
    else if (draft->unreached > 0)
        explorer_say(explorer, STYLE_NOTE,
                     "Changed; left out %u instruction%s that nothing reaches", draft->unreached,
                     draft->unreached == 1 ? "" : "s");
}

/* A constant alone means the instruction that pushes it. */
static char *as_instruction(const char *typed)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    g_autoptr(GString) room = g_string_new(NULL);
    Literal literal;
    return literal_read(slice_of(text), &literal, room, NULL) ? g_strconcat("push ", text, NULL)
                                                              : g_steal_pointer(&text);
}

/* The label of a string switch has its hash in the switch, which an edit of the constant mends. */
static GBytes *with_new_label(const ClassFile *cls, const Node *node, const char *typed)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^(?:ldc|ldc_w|push) +\"(.*)\"$", typed, G_REGEX_RAW, 0);
    return g_strv_length(parts) > 1 && literal_is_switch_label(cls, node)
               ? edit_constant(cls, link_target(cls, node), parts[1], NULL)
               : NULL;
}

/* Gives the position of the item to select afterwards. */
static uint32_t change_items(Assembly *code, const CodeEdit *change, const char *typed)
{
    const uint32_t pc = (uint32_t)change->node->value;
    const Node *const method = node_ancestor(change->node, F_METHOD_INFO);
    const CodeItems items = assembly_take_items(code);
    uint32_t position = 0;
    for (const CodeItem *item = items.items; item < items.items + items.count; item++) {
        if (item->opcode == OP_LABEL || item->origin != pc) {
            assembly_add(code, *item);
            continue;
        }
        if (change->request == REQUEST_APPEND || change->request == REQUEST_INVERT)
            assembly_add(code, *item);
        position = code->items.count - (change->request == REQUEST_INVERT);
        if (change->request == REQUEST_INVERT)
            code->items.items[position].opcode = opcode_opposite(item->opcode);
        if (typed && assemble_instruction(code, method, pc, typed) &&
            change->request == REQUEST_EDIT)
            code->items.items[position].label = item->label;
        if (change->request == REQUEST_INSERT)
            assembly_add(code, *item);
    }
    return position;
}

static void select_at(Explorer *explorer, uint32_t method_position, uint32_t pc)
{
    const ClassFile *const cls = explorer->scene.document->cls;
    const Nodes methods = class_members(cls, F_METHODS);
    Code code;
    if (method_position < methods.count && code_read(cls, &methods.items[method_position], &code) &&
        code.bytes.length > 0)
        scene_select(
            explorer,
            node_child_at(cls, code.array, code.array->offset + MIN(pc, code.bytes.length - 1)),
            NULL);
}

static bool carry_out(Explorer *explorer, const CodeEdit *change, const char *answer,
                      GError **error)
{
    g_autoptr(Document) document = document_ref(explorer->scene.document);
    const Node *const method = node_ancestor(change->node, F_METHOD_INFO);
    g_autofree char *typed = answer ? as_instruction(answer) : NULL;
    g_autoptr(GBytes) bytes =
        change->request == REQUEST_EDIT ? with_new_label(document->cls, change->node, typed) : NULL;
    if (bytes) {
        revision_add(explorer, bytes);
        return true;
    }
    g_autoptr(Draft) draft = edit_draft_new(explorer, document);
    Assembly *const code = assembly_read(draft, method);
    const uint32_t position = code ? change_items(code, change, typed) : 0;
    const CodeItem *const chosen = code ? &code->items.items[position] : NULL;
    draft_set_code(draft, method, code);
    bytes = draft_finish(draft);
    if (!bytes || !chosen) {
        g_propagate_error(error, g_steal_pointer(&draft->error));
        return false;
    }
    if (revision_add(explorer, bytes)) {
        select_at(explorer, node_position(method), chosen->pc);
        edit_say_verdict(explorer, draft);
    }
    return true;
}

static void ask(Explorer *explorer, Request request, const char *initial, const char *mistake);

static void on_answer(Explorer *explorer, const char *answer, void *data)
{
    const CodeEdit *const change = data;
    g_autoptr(GError) error = NULL;
    history_cancel(explorer);
    if (answer[strspn(answer, " ")] && !carry_out(explorer, change, answer, &error))
        ask(explorer, change->request, answer, error->message);
}

static void on_change(Explorer *explorer G_GNUC_UNUSED, const char *answer, void *change)
{
    completion_update(((CodeEdit *)change)->completion, answer);
}

static void on_tab(Explorer *explorer G_GNUC_UNUSED, void *change)
{
    completion_take(((CodeEdit *)change)->completion);
}

static void on_cancel(Explorer *explorer, void *change G_GNUC_UNUSED)
{
    history_cancel(explorer);
}

static void change_free(void *change)
{
    completion_free(((CodeEdit *)change)->completion);
    g_free(change);
}

static const Node *selected_instruction(const Explorer *explorer)
{
    return node_ancestor_meaning(explorer->scene.selection, MEANS_INSTRUCTION);
}

static void ask(Explorer *explorer, Request request, const char *initial, const char *mistake)
{
    const Node *const node = selected_instruction(explorer);
    scene_close_list(explorer);
    const CodeEdit change = {request, node,
                             completion_open(explorer, node, request == REQUEST_EDIT)};
    g_autofree char *label = g_strdup_printf("%s%u: ",
                                             request == REQUEST_EDIT     ? ""
                                             : request == REQUEST_INSERT ? "Before "
                                                                         : "After ",
                                             (uint32_t)node->value);
    prompt_open(explorer,
                &(Question){.label = label,
                            .initial = initial,
                            .placeholder = "an instruction, such as iload_1 or ldc \"text\"",
                            .selects = !mistake,
                            .changed = on_change,
                            .accept = on_answer,
                            .cancel = on_cancel,
                            .complete = on_tab,
                            .data = g_memdup2(&change, sizeof change),
                            .free_data = change_free});
    if (mistake) {
        completion_update(change.completion, initial);
        completion_blame(change.completion, mistake);
    }
}

static bool check_readable(const ClassFile *cls, const Node *node, GError **error)
{
    g_autoptr(Draft) draft = draft_new(cls);
    return assembly_read(draft, node_ancestor(node, F_METHOD_INFO)) ||
           refuse(error, "%s", draft->error->message);
}

bool edit_instruction(Explorer *explorer)
{
    const ClassFile *const cls = explorer->scene.document->cls;
    const Node *const node = selected_instruction(explorer);
    Instruction instruction;
    if (!instruction_of_node(cls, node, &instruction) || !check_readable(cls, node, NULL))
        return false;
    g_auto(Text) text = text_new(TEXT_PLAIN);
    text.limit = UINT16_MAX * 8;
    assembler_instruction(&text, cls, &instruction);
    ask(explorer, REQUEST_EDIT, text.out->str, NULL);
    return true;
}

void request_edit_code(Explorer *explorer, Request request)
{
    const ClassFile *const cls = explorer_need_class(explorer);
    if (!cls || !revision_is_possible(explorer) || program_defer(explorer, request))
        return;
    const Node *const node = selected_instruction(explorer);
    g_autoptr(GError) error = NULL;
    if (!node || scene_shows_program(&explorer->scene))
        explorer_say(explorer, STYLE_PLAIN, "Select an instruction first, as in Code");
    else if (!check_readable(cls, node, &error))
        explorer_say(explorer, STYLE_PROBLEM, "Only its bytes can be edited: %s", error->message);
    else if (request == REQUEST_INSERT || request == REQUEST_APPEND)
        ask(explorer, request, "", NULL);
    else if (request == REQUEST_INVERT && OPCODES[cls->data[node->offset]].flow != FLOW_BRANCH)
        explorer_say(explorer, STYLE_PLAIN, "Only a branch can be inverted, such as ifeq");
    else if (!carry_out(explorer, &(CodeEdit){request, node}, NULL, &error))
        explorer_say(explorer, STYLE_PROBLEM, "%s", error->message);
}

#include "support/exercise.h"

#include "classfile/debug.h"
#include "classfile/format.h"
#include "classfile/link.h"
#include "classfile/problem.h"
#include "code/verify.h"
#include "present/explain/label.h"
#include "present/java/declaration.h"
#include "present/java/outline.h"
#include "present/javap/listing.h"
#include "present/reports/frames.h"
#include "present/reports/tree.h"
#include "support/exercise_search.h"
#include "support/structure.h"

static void exercise_code(const ClassFile *cls, const Node *method)
{
    Code code;
    if (!code_read(cls, method, &code))
        return;
    for (uint32_t i = 0; i < code.handler_count; i++)
        link_instruction(cls, method, code_handler(&code, i).handler_pc);
    g_autoptr(DebugInfo) debug = debug_info_new(cls, &code);
    Instruction instruction;
    for (uint32_t pc = 0; pc < code.bytes.length; pc += instruction.length) {
        InstructionStatus status = instruction_decode(code.bytes, pc, &instruction);
        g_assert_cmpuint(instruction.length, >, 0);
        g_assert_cmpuint(instruction.length, <=, code.bytes.length - pc);
        if (status != INSTRUCTION_OK)
            continue;
        debug_info_line(debug, pc);
        debug_info_operand(debug, &instruction);
        for (uint32_t i = 0; i < instruction_target_count(&instruction); i++)
            link_instruction(cls, method, instruction_target(&instruction, i));
    }
}

static void exercise_node(Text *text, const ClassFile *cls, const Node *node)
{
    const Node *target = link_target(cls, node);
    if (target)
        link_users(cls, target);
    link_declaration(cls, node_pool_index(node));
    if (node_problem(cls, node))
        label_place(text, cls, node);
    if (node->length > 0 && node_children(cls, node).count == 0)
        g_assert_true(node_at_offset(cls, node->offset + node->length - 1) == node);

    Member member;
    if (member_read(cls, node, &member)) {
        text_member_declaration(text, cls, &member, NAMES_QUALIFIED);
        exercise_code(cls, node);
    }
}

static void exercise_frames(Text *text, const ClassFile *cls)
{
    g_autofree Memo *memo = g_new0(Memo, 1);
    NODE_FOR_EACH (method, cls, node_child(cls, class_root(cls), F_METHODS)) {
        g_autoptr(Body) body = body_new(cls, method, FRAMES_WITH_STACK_MAPS);
        const FramesListing listing = {body, "source", NULL, 1 << 22, memo};
        if (!body)
            continue;
        memo->round++;
        frames_text(text, &listing);
        memo->round++;
        frames_json(text, &listing);
        frames_dot(text, &listing);
    }
}

static void exercise_verdict(const ClassFile *cls)
{
    Refusal refusal;
    if (!format_check(cls, 0, &refusal)) {
        g_assert_cmpuint(refusal.offset, <=, cls->size);
        g_assert_true(g_str_is_ascii(refusal.message));
        return;
    }
    for (int pass = 0; pass < 2; pass++) {
        g_autoptr(Verifier) verifier = verifier_new(cls, NULL);
        if (pass)
            verifier_ignore_maps(verifier);
        SkimMember method;
        for (SkimList list = skim_class(cls).methods; skim_next_member(cls, &list, &method);)
            verifier_run(verifier, &method);
    }
}

static void exercise_listings(const ClassFile *cls)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Text text = text_on(out, TEXT_PLAIN);
    const ListingFile file = {"source", 0};
    listing_write(&text, cls, &file, &(ListingOptions){SHOW_PRIVATE, .verbose = true});
    listing_write(&text, cls, &file, &(ListingOptions){SHOW_PRIVATE, .constants = true});
    g_autoptr(GArray) lines = outline_lines(cls);
    for (uint32_t i = 0; i < lines->len; i++)
        text_outline_line(&text, cls, g_array_index(lines, OutlineLine, i));
    exercise_frames(&text, cls);
    g_assert_true(g_utf8_validate_len(out->str, out->len, NULL));
    g_assert_null(strpbrk(out->str, "\033\r\a\b\177"));
}

/* The quick search for problems must find what asking every node does. */
static void exercise_problems(const ClassFile *cls)
{
    const Node *const first = class_next_problem(cls, NULL);
    const Node *node = class_root(cls);
    while (node && !node_problem(cls, node))
        node = node_next(cls, node, NULL);
    g_assert_true(node == first);
}

void exercise_class(const uint8_t *bytes, size_t size)
{
    /* A copy of the exact size, so that a read past the end is seen. */
    g_autofree uint8_t *copy = g_memdup2(bytes, size);
    g_autoptr(ClassFile) cls = class_open(copy, size);
    g_assert_nonnull(class_kind(cls));
    exercise_verdict(cls);
    exercise_problems(cls);
    exercise_listings(cls);
    exercise_searches(cls);
    if (class_layout_damage(cls))
        g_assert_nonnull(class_damage(cls));
    g_assert_true(structure_covers(cls));

    g_autoptr(GString) out = g_string_new(NULL);
    Text text = text_on(out, TEXT_PLAIN);
    const Node *root = class_root(cls);
    for (const Node *node = root; node; node = node_next(cls, node, root))
        exercise_node(&text, cls, node);
    tree_text(&text, cls, "source");
    g_assert_true(g_utf8_validate_len(out->str, out->len, NULL));
    g_assert_null(strpbrk(out->str, "\033\r\t\a\b\177"));
}

#include "present/java/source/writer.h"

static void write_statement(Writer *writer, const Tree *tree);

void write_statements(Writer *writer, const Tree *block, uint32_t count)
{
    writer->indent += INDENT;
    for (uint32_t i = 0; i < block->count && !text_is_full(&writer->text); i++) {
        const Tree *const statement = block->kids[i];
        if (i >= count ||
            (i == 0 && statement->kind == TREE_CONSTRUCT && (statement->flags & IS_IMPLICIT))) {
            span_take(writer, statement);
            continue;
        }
        start_line(writer);
        write_statement(writer, statement);
    }
    writer->indent -= INDENT;
}

void write_braced(Writer *writer, const Tree *block, uint32_t count)
{
    put(writer, "{");
    const size_t start = writer->text.out->len;
    write_statements(writer, block, count);
    if (writer->text.out->len > start)
        start_line(writer);
    put(writer, "}");
}

void write_block(Writer *writer, const Tree *block)
{
    write_braced(writer, block, block->count);
}

/* One that more of the statement may follow. */
static void write_open_block(Writer *writer, const Tree *block)
{
    put(writer, "{");
    write_statements(writer, block, block->count);
    start_line(writer);
    put(writer, "}");
}

static void write_headed(Writer *writer, const char *keyword, const Tree *head, const Tree *body)
{
    put_keyword(writer, keyword);
    put(writer, " (");
    write_expression(writer, head);
    put(writer, ") ");
    write_block(writer, body);
}

static void write_if(Writer *writer, const Tree *tree)
{
    const Tree *const otherwise = tree->kids[2];
    write_headed(writer, "if", tree->kids[0], tree->kids[1]);
    if (otherwise->count == 0)
        return;
    put_keyword(writer, " else ");
    if (otherwise->count == 1 && otherwise->kids[0]->kind == TREE_IF)
        write_statement(writer, otherwise->kids[0]);
    else
        write_block(writer, otherwise);
}

static void write_effects(Writer *writer, const Tree *list, const char *first,
                          const char *separator)
{
    for (uint32_t i = 0; i < list->count; i++) {
        put(writer, i == 0 ? first : separator);
        write_effect(writer, list->kids[i]);
    }
}

static void write_loop(Writer *writer, const Tree *loop)
{
    Tree *const *const kids = loop->kids;
    if (loop->flags & IS_TESTED_LAST) {
        put_keyword(writer, "do ");
        write_block(writer, kids[3]);
        put_keyword(writer, " while");
        put(writer, " (");
        write_expression(writer, kids[1]);
        put(writer, ");");
    } else if (kids[0]->count == 0 && kids[2]->count == 0) {
        write_headed(writer, "while", kids[1], kids[3]);
    } else {
        put_keyword(writer, "for");
        put(writer, " (");
        write_effects(writer, kids[0], "", ", ");
        put(writer, "; ");
        if (!tree_is_true(kids[1]))
            write_expression(writer, kids[1]);
        put(writer, ";");
        if (kids[2]->count > 0)
            break_before(writer, kids[2]->kids[0], writer->indent + 2 * INDENT, " ");
        write_effects(writer, kids[2], "", ", ");
        put(writer, ") ");
        write_block(writer, kids[3]);
    }
}

static void write_each(Writer *writer, const Tree *loop)
{
    put_keyword(writer, "for");
    put(writer, " (");
    write_expression(writer, loop->kids[1]);
    put(writer, " : ");
    write_expression(writer, loop->kids[0]);
    put(writer, ") ");
    write_block(writer, loop->kids[2]);
}

static void write_catch(Writer *writer, const Tree *clause)
{
    put_keyword(writer, " catch");
    put(writer, " (");
    span_open(writer, SPAN_EXPRESSION);
    span_take(writer, clause->kids[0]);
    if (clause->caught->count == 0)
        write_class(writer, unit_class(writer->unit, slice_of("java/lang/Throwable")));
    write_types(writer, *clause->caught, " | ");
    put(writer, " ");
    write_declared_name(writer, clause->kids[0]->variable);
    span_close(writer);
    put(writer, ") ");
}

static void write_try(Writer *writer, const Tree *tree)
{
    put_keyword(writer, "try ");
    write_effects(writer, tree->kids[0], "(", "; ");
    put(writer, tree->kids[0]->count > 0 ? ") " : "");
    write_open_block(writer, tree->kids[1]);
    for (uint32_t i = 2; i < tree->count; i++) {
        if (tree->kids[i]->kind == TREE_CATCH)
            write_catch(writer, tree->kids[i]);
        else
            put_keyword(writer, " finally ");
        write_open_block(writer, tree_last(tree->kids[i]));
    }
}

static void write_label(Writer *writer, const Tree *target)
{
    put(writer, target->kind == TREE_BLOCK    ? "block"
                : target->kind == TREE_SWITCH ? "cases"
                                              : "loop");
    if (target->label > 1)
        text_number(&writer->text, target->label);
}

static void write_simple(Writer *writer, const Tree *tree)
{
    static const char *const KEYWORDS[] = {
        [TREE_ASSERT] = "assert", [TREE_BREAK] = "break",   [TREE_CONTINUE] = "continue",
        [TREE_YIELD] = "yield",   [TREE_RETURN] = "return", [TREE_THROW] = "throw"};
    put_keyword(writer, KEYWORDS[tree->kind]);
    if (tree->label) {
        put(writer, " ");
        write_label(writer, tree->target);
    }
    for (uint32_t i = 0; i < tree->count; i++) {
        put(writer, i == 0 ? " " : " : ");
        if (tree->kind == TREE_RETURN)
            write_assigned(writer, tree->kids[i], NULL);
        else
            write_expression(writer, tree->kids[i]);
    }
    put(writer, ";");
}

static void write_compound(Writer *writer, const Tree *tree)
{
    if (tree->label) {
        write_label(writer, tree);
        put(writer, ": ");
    }
    if (tree->kind == TREE_BLOCK)
        write_block(writer, tree);
    else if (tree->kind == TREE_IF)
        write_if(writer, tree);
    else if (tree->kind == TREE_LOOP)
        write_loop(writer, tree);
    else if (tree->kind == TREE_EACH)
        write_each(writer, tree);
    else if (tree->kind == TREE_SWITCH)
        write_switch(writer, tree);
    else if (tree->kind == TREE_TRY)
        write_try(writer, tree);
    else
        write_headed(writer, "synchronized", tree->kids[0], tree->kids[1]);
}

static void write_statement(Writer *writer, const Tree *tree)
{
    if (tree->kind == TREE_DECLARATION) {
        write_declaration(writer, tree->cls->declaration);
        return;
    }
    span_open(writer, SPAN_STATEMENT);
    if (tree->kind < TREE_BLOCK) {
        write_effect(writer, tree);
        put(writer, ";");
    } else {
        span_take(writer, tree);
        (tree->kind < TREE_ASSERT ? write_compound : write_simple)(writer, tree);
    }
    span_close(writer);
}

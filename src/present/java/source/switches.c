/* A switch has arrows where it is an expression or has patterns, unless a case falls through. */
#include "present/java/source/writer.h"

static bool has_label(const Tree *group, TreeKind kind)
{
    for (uint32_t i = 0; i + 1 < group->count; i++) {
        if (group->kids[i]->kind == kind)
            return true;
    }
    return false;
}

static bool takes_arrows(const Tree *tree)
{
    for (uint32_t i = 1; i < tree->count; i++) {
        const Tree *const group = tree->kids[i];
        const bool is_mixed = has_label(group, TREE_DEFAULT)
                                  ? group->count > 2U + has_label(group, TREE_NULL)
                                  : has_label(group, TREE_NULL) && group->count > 2;
        if (is_mixed || (i + 1 < tree->count && tree_completes(group)))
            return false;
    }
    return tree->flags & (IS_EXPRESSION | IS_TYPED);
}

/* What javac adds to a switch that has a case for everything, and would add again. */
static bool is_made_up(const Tree *tree, const Tree *group)
{
    const Tree *const body = tree_last(group);
    if (!(tree->flags & (IS_EXPRESSION | IS_TYPED)) || group->count != 2 ||
        group->kids[0]->kind != TREE_DEFAULT || body->count != 1 ||
        body->kids[0]->kind != TREE_THROW || body->kids[0]->kids[0]->kind != TREE_NEW ||
        tree->kids[0]->type->kind == TYPE_PRIMITIVE)
        return false;
    const Tree *const error = body->kids[0]->kids[0];
    return type_is_class(error->named, "java/lang/MatchException") ||
           (type_is_class(error->named, "java/lang/IncompatibleClassChangeError") &&
            error->count == 0);
}

static void write_case_label(Writer *writer, const Tree *label)
{
    if (label->kind == TREE_DEFAULT) {
        put_keyword(writer, "default");
    } else if (label->kind == TREE_PATTERN) {
        span_open(writer, SPAN_EXPRESSION);
        span_take(writer, label);
        write_expression(writer, label->kids[0]);
        span_close(writer);
        if (label->count > 1) {
            put_keyword(writer, " when ");
            write_expression(writer, label->kids[1]->kids[0]);
        }
    } else {
        write_assigned(writer, label, NULL);
    }
}

static void write_labels(Writer *writer, const Tree *group, bool has_arrows)
{
    for (uint32_t i = 0; i + 1 < group->count; i++) {
        const Tree *const label = group->kids[i];
        if (i > 0 && (has_arrows ||
                      (label->kind == TREE_DEFAULT && group->kids[i - 1]->kind == TREE_NULL))) {
            put(writer, ",");
            break_before(writer, label, writer->indent + 2 * INDENT, " ");
        } else {
            if (i > 0) {
                put(writer, ":");
                start_line(writer);
            }
            put_keyword(writer, label->kind == TREE_DEFAULT ? "" : "case ");
        }
        write_case_label(writer, label);
    }
    put(writer, has_arrows ? " -> " : ":");
}

static bool declares(const Tree *statement)
{
    const Tree *const place = statement->kind == TREE_ASSIGN ? statement->kids[0] : statement;
    return statement->kind == TREE_DECLARATION ||
           (place->kind == TREE_VARIABLE && (place->flags & IS_DECLARING));
}

static void write_after_arrow(Writer *writer, const Tree *tree, const Tree *body)
{
    const Tree *const last = tree_last(body);
    const uint32_t count = body->count - (tree_is(last, TREE_BREAK) && last->target == tree);
    const Tree *const only = count == 1 ? body->kids[0] : NULL;
    if (!only || (only->kind != TREE_YIELD && only->kind != TREE_THROW &&
                  (only->kind >= TREE_BLOCK || declares(only)))) {
        write_braced(writer, body, count);
        return;
    }
    span_take(writer, only->kind >= TREE_BLOCK ? only : body);
    put_keyword(writer, only->kind == TREE_THROW ? "throw " : "");
    if (only->kind >= TREE_BLOCK)
        write_expression(writer, only->kids[0]);
    else
        write_effect(writer, only);
    put(writer, ";");
    span_take(writer, last);
}

static void write_after_colon(Writer *writer, const Tree *body)
{
    bool needs_braces = false;
    for (uint32_t i = 0; i < body->count; i++)
        needs_braces |= declares(body->kids[i]);
    put(writer, needs_braces ? " " : "");
    (needs_braces ? write_braced : write_statements)(writer, body, body->count);
}

void write_switch(Writer *writer, const Tree *tree)
{
    const bool has_arrows = takes_arrows(tree);
    const uint32_t indent = writer->indent, hanging = writer->hanging;
    put_keyword(writer, "switch");
    put(writer, " (");
    write_expression(writer, tree->kids[0]);
    put(writer, ") {");
    writer->indent = hanging + INDENT;
    for (uint32_t i = 1; i < tree->count; i++) {
        const Tree *const group = tree->kids[i];
        if (has_arrows && is_made_up(tree, group))
            continue;
        start_line(writer);
        span_open(writer, SPAN_STATEMENT);
        write_labels(writer, group, has_arrows);
        if (has_arrows)
            write_after_arrow(writer, tree, tree_last(group));
        else
            write_after_colon(writer, tree_last(group));
        span_close(writer);
    }
    writer->indent = indent;
    start_line_at(writer, hanging);
    put(writer, "}");
}

/* Lambdas and method references. */
#include "present/java/source/expression.h"

static void write_lambda_body(Writer *writer, const Tree *body)
{
    const Tree *const only = body->count == 1 ? body->kids[0] : NULL;
    if (tree_is(only, TREE_RETURN) && only->count > 0) {
        write_expression(writer, only->kids[0]);
        span_take(writer, only);
    } else if (only && only->kind < TREE_BLOCK && only->count > 0
                   ? !(only->kids[0]->flags & IS_DECLARING)
                   : tree_is(only, TREE_CALL)) {
        write_as(writer, only, BINDS_ANY, AS_STATEMENT);
    } else {
        const uint32_t indent = writer->indent;
        writer->indent = writer->hanging;
        write_block(writer, body);
        writer->indent = indent;
    }
}

static void write_lambda(Writer *writer, const Tree *tree)
{
    const Closure *const closure = tree->closure;
    const bool is_bare = closure->variables.count == 1 && !(tree->flags & IS_TYPED);
    if (closure->target->definition && closure->target->definition->is_hidden)
        span_take_part(writer, closure->target->definition->number);
    put(writer, is_bare ? "" : "(");
    for (uint32_t i = 0; i < closure->variables.count; i++) {
        put(writer, i > 0 ? ", " : "");
        if (tree->flags & IS_TYPED) {
            write_type(writer, closure->variables.items[i]->type);
            put(writer, " ");
        }
        write_declared_name(writer, closure->variables.items[i]);
    }
    put(writer, is_bare ? " -> " : ") -> ");
    write_lambda_body(writer, tree->kids[0]);
}

static void write_reference(Writer *writer, const Tree *tree)
{
    const Closure *const closure = tree->closure;
    if (tree->count > 0)
        write_operand(writer, tree->kids[0], BINDS_PRIMARY);
    else if (closure->owner->kind == TYPE_CLASS)
        write_class(writer, closure->owner->cls);
    else
        write_type(writer, closure->owner);
    put(writer, "::");
    if (slice_is(closure->target->name, "<init>"))
        put_keyword(writer, "new");
    else
        write_identifier(writer, STYLE_PLAIN, closure->target->name);
}

void write_closure(Writer *writer, const Tree *tree)
{
    (tree->closure->is_lambda ? write_lambda : write_reference)(writer, tree);
}

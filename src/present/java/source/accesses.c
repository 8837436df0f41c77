/* Fields, calls and creations, with their lists of arguments and elements. */
#include "present/java/source/expression.h"

typedef struct {
    uint32_t indent, count;
    Use use;
} List;

static void write_items(Writer *writer, const Tree *tree, uint32_t first, List *list)
{
    for (uint32_t i = first; i < tree->count; i++) {
        const Tree *const item = tree->kids[i];
        if (item->kind == TREE_ARRAY && (item->flags & IS_IMPLICIT)) {
            span_take(writer, item);
            write_items(writer, item, 0, list);
            continue;
        }
        const bool is_first = list->count++ == 0;
        put(writer, is_first ? "" : ",");
        if (!is_first || (tree->kind != TREE_ARRAY && fits_from(item, list->indent)))
            break_before(writer, item, list->indent, is_first ? "" : " ");
        write_as(writer, item, BINDS_ANY, list->use);
    }
}

void write_arguments(Writer *writer, const Tree *call)
{
    const bool has_receiver =
        call->kind == TREE_CALL ? !(call->flags & IS_STATIC) : call->flags & HAS_OUTER;
    put(writer, "(");
    write_items(writer, call, has_receiver, &(List){writer->hanging + 2 * INDENT});
    put(writer, ")");
}

void write_this(Writer *writer, const Tree *tree, const char *keyword)
{
    if (tree->cls != writer->scope.body->cls) {
        write_class(writer, tree->cls);
        put(writer, ".");
    }
    put_keyword(writer, keyword);
}

static void write_super(Writer *writer, const Tree *call)
{
    Class *const named = call->named->cls;
    span_open(writer, SPAN_EXPRESSION);
    span_take(writer, call->kids[0]);
    if (named && named != call->kids[0]->cls->supertypes.items[0]->cls &&
        (class_nested(named)->flags & ACC_INTERFACE)) {
        write_class(writer, named);
        put(writer, ".");
        put_keyword(writer, "super");
    } else {
        write_this(writer, call->kids[0], "super");
    }
    span_close(writer);
}

/* What comes before a member's name, with the dot. */
static void write_qualifier(Writer *writer, const Tree *tree)
{
    const uint32_t indent = writer->hanging + 2 * INDENT;
    if (tree->flags & IS_STATIC) {
        if (!(tree->flags & IS_QUALIFIED))
            return;
        write_class(writer, tree->named->cls && !class_is_nameless(tree->named->cls)
                                ? tree->named->cls
                                : tree->feature->owner);
    } else if (tree->kids[0]->kind == TREE_THIS && (tree->kids[0]->flags & IS_IMPLICIT)) {
        span_take(writer, tree->kids[0]);
        return;
    } else if ((tree->flags & IS_SPECIAL) && !tree_calls_super(tree)) {
        write_operand(writer, tree->kids[0], BINDS_ARRAY);
        text_styled(&writer->text, STYLE_PROBLEM, ".invokespecial ");
        write_type(writer, tree->named);
    } else if (tree->flags & IS_SPECIAL) {
        write_super(writer, tree);
    } else {
        write_operand(writer, tree->kids[0], BINDS_ARRAY);
        Tree rest = *tree;
        rest.kids++;
        rest.count--;
        if (tree->kind == TREE_CALL && tree_shown(tree->kids[0])->kind == TREE_CALL)
            break_before(writer, &rest, indent, "");
    }
    put(writer, ".");
}

static void write_outer(Writer *writer, const Tree *tree)
{
    if (tree->flags & HAS_OUTER) {
        write_operand(writer, tree->kids[0], BINDS_PRIMARY);
        put(writer, ".");
    }
}

void write_new(Writer *writer, const Tree *tree)
{
    const Declaration *const body = tree_declared(tree);
    const Type *const type = body ? class_anonymous_base(body->cls) : tree->named;
    const uint32_t hanging = writer->hanging;
    write_outer(writer, tree);
    put_keyword(writer, "new ");
    if (tree->flags & HAS_OUTER)
        write_identifier(writer, STYLE_TYPE, class_written_name(type->cls));
    else
        write_class(writer, type->cls);
    if (type->arguments.count > 0 || (tree->flags & HAS_DIAMOND))
        write_type_arguments(writer,
                             tree->type_arguments ? *tree->type_arguments : type->arguments);
    write_arguments(writer, tree);
    if (body) {
        const uint32_t indent = writer->indent;
        writer->indent = hanging;
        put(writer, " ");
        span_open_part(writer, SPAN_CLASS, body->number);
        write_class_body(writer, body);
        span_close(writer);
        writer->indent = indent;
    }
}

void write_new_array(Writer *writer, const Tree *tree)
{
    const Type *element = tree->named;
    uint32_t dimensions = 0;
    for (; element->kind == TYPE_ARRAY; element = element->inner)
        dimensions++;
    put_keyword(writer, "new ");
    write_type(writer, element);
    for (uint32_t i = 0; i < dimensions; i++) {
        put(writer, "[");
        if (tree->kind == TREE_NEW_ARRAY && i < tree->count)
            write_expression(writer, tree->kids[i]);
        put(writer, "]");
    }
}

void write_array(Writer *writer, const Tree *tree, Use use)
{
    const uint32_t hanging = writer->hanging;
    if (use != AS_INITIALIZER) {
        write_new_array(writer, tree);
        put(writer, " ");
    }
    const bool is_long = tree->count > 1 && !fits_on_line(writer, tree);
    put(writer, "{");
    if (is_long)
        start_line_at(writer, hanging + INDENT);
    write_items(writer, tree, 0, &(List){hanging + INDENT, 0, AS_ASSIGNED});
    if (is_long)
        start_line_at(writer, hanging);
    put(writer, "}");
}

void write_access(Writer *writer, const Tree *tree)
{
    if (tree->kind == TREE_CONSTRUCT) {
        write_outer(writer, tree);
        put_keyword(writer, tree->feature->owner == writer->scope.body->cls ? "this" : "super");
    } else {
        write_qualifier(writer, tree);
        if (tree->type_arguments)
            write_type_arguments(writer, *tree->type_arguments);
        write_identifier(writer, STYLE_PLAIN, tree->feature->name);
    }
    if (tree->kind != TREE_FIELD)
        write_arguments(writer, tree);
}

void write_record_pattern(Writer *writer, const Tree *tree)
{
    write_type(writer, tree->named);
    put(writer, "(");
    write_items(writer, tree, 0, &(List){writer->hanging + 2 * INDENT});
    put(writer, ")");
}

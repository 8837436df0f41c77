/* Where a long expression goes on in the next line. Widths are estimates. */
#include "present/java/source/writer.h"

void start_line_at(Writer *writer, uint32_t indent)
{
    text_newline(&writer->text);
    text_spaces(&writer->text, writer->margin);
    if (writer->margin > 0)
        text_styled(&writer->text, STYLE_PROBLEM, "//");
    text_spaces(&writer->text, indent - MIN(indent, text_column(&writer->text)));
    writer->hanging = indent;
}

static uint32_t type_width(const Type *type)
{
    if (type->kind == TYPE_ARRAY || (type->kind == TYPE_WILDCARD && type->inner))
        return type_width(type->inner) + (type->kind == TYPE_ARRAY ? 2 : sizeof "? extends");
    if (type->kind != TYPE_CLASS)
        return type->kind == TYPE_VARIABLE ? type->name.length : 4;
    uint32_t width = class_written_name(type->cls).length;
    for (uint32_t i = 0; i < type->arguments.count; i++)
        width += type_width(type->arguments.items[i]) + 2;
    return width;
}

void break_before_type(Writer *writer, const Type *type, uint32_t more, const char *gap)
{
    const uint32_t indent = writer->indent + 2 * INDENT,
                   column = (uint32_t)text_column(&writer->text);
    if (column > indent && column + type_width(type) + more > WIDEST_LINE)
        start_line_at(writer, indent);
    else
        put(writer, gap);
}

static uint32_t own_width(const Tree *tree)
{
    if (tree->flags & IS_IMPLICIT)
        return 0;
    switch (tree->kind) {
    case TREE_NUMBER:
        return tree->number >= 0 && tree->number < 10 ? 2 : 5;
    case TREE_STRING:
        return tree->text->length + 2;
    case TREE_VARIABLE:
        return tree->variable->name.length;
    case TREE_FIELD:
    case TREE_CALL:
        return tree->feature->name.length + (tree->kind == TREE_CALL ? 2 * tree->count + 1 : 1) +
               (tree->flags & IS_QUALIFIED ? type_width(tree->named) + 1 : 0);
    case TREE_CLOSURE:
        return tree->closure->is_lambda ? 4 + 4 * tree->closure->variables.count
                                        : 10 + tree->closure->target->name.length;
    default:
        return (tree->named ? type_width(tree->named) + 4 : 0) +
               (tree->count > 1 ? 3 * (tree->count - 1) : 3);
    }
}

/* What is left of `room` after the tree's first line; negative if that does not fit. */
static int64_t room_after(const Tree *tree, int64_t room)
{
    room -= own_width(tree);
    const bool has_lines =
        tree->kind == TREE_SWITCH ||
        (tree->kind == TREE_BLOCK && (tree->count != 1 || (tree->kids[0]->kind >= TREE_BLOCK &&
                                                           tree->kids[0]->kind != TREE_RETURN)));
    for (uint32_t i = 0; !has_lines && room >= 0 && i < tree->count; i++)
        room = room_after(tree->kids[i], room);
    return room;
}

bool fits_on_line(const Writer *writer, const Tree *tree)
{
    return fits_from(tree, (uint32_t)text_column(&writer->text));
}

bool fits_from(const Tree *tree, uint32_t column)
{
    return room_after(tree, WIDEST_LINE - (int64_t)column) >= 0;
}

void break_before(Writer *writer, const Tree *next, uint32_t indent, const char *gap)
{
    enum { LEAST_GAIN = 8 };
    if (text_column(&writer->text) >= indent + LEAST_GAIN && !fits_on_line(writer, next))
        start_line_at(writer, indent);
    else
        put(writer, gap);
}

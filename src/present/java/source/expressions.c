#include "present/java/source/expression.h"
#include "present/text/escape.h"

void write_operand(Writer *writer, const Tree *tree, Binding least)
{
    write_as(writer, tree, least, AS_VALUE);
}

static void write_sign(Writer *writer, const char *sign, const Tree *next, uint32_t indent)
{
    break_before(writer, next, indent, " ");
    put(writer, sign);
    put(writer, " ");
}

static void write_binary(Writer *writer, const Tree *tree)
{
    const Binding own = binding_of(tree);
    const Tree *const left = tree_shown(tree->kids[0]);
    const uint32_t indent = writer->hanging + 2 * INDENT;
    /* Few readers know how shifts and masks bind against other operators. */
    const Binding clear = operator_is_bitwise(tree->op) || own == BINDS_SHIFT ? BINDS_SIGN
                          : own == BINDS_OR                                   ? BINDS_BIT_OR
                          : own == BINDS_EQUALITY                             ? BINDS_SHIFT
                                                                              : own + 1;
    const bool continues =
        left->kind == TREE_BINARY && binding_of(left) == own && own != BINDS_EQUALITY;
    const Use use = operator_is_bitwise(tree->op) ? AS_MASK : AS_VALUE;
    write_as(writer, tree->kids[0], continues ? own : clear, use);
    if (own == BINDS_EQUALITY || own == BINDS_ORDER) {
        put(writer, " ");
        put(writer, OPERATOR_SIGNS[tree->op]);
        put(writer, " ");
    } else {
        write_sign(writer, OPERATOR_SIGNS[tree->op], tree->kids[1], indent);
    }
    write_as(writer, tree->kids[1], clear, use);
}

static void write_concatenation(Writer *writer, const Tree *tree)
{
    const uint32_t indent = writer->hanging + 2 * INDENT;
    for (uint32_t i = 0; i < tree->count; i++) {
        if (i > 0)
            write_sign(writer, "+", tree->kids[i], indent);
        write_operand(writer, tree->kids[i],
                      i == 0 && tree_shown(tree->kids[0])->kind == TREE_CONCAT ? BINDS_SUM
                                                                               : BINDS_PRODUCT);
    }
}

static void write_choice(Writer *writer, const Tree *tree)
{
    const bool is_long = !fits_on_line(writer, tree);
    const uint32_t indent = writer->hanging + 2 * INDENT;
    write_operand(writer, tree->kids[0], BINDS_OR);
    for (uint32_t i = 1; i < 3; i++) {
        if (is_long && indent < WIDEST_LINE)
            start_line_at(writer, indent);
        else
            put(writer, " ");
        put(writer, i == 1 ? "? " : ": ");
        write_operand(writer, tree->kids[i], i == 1 ? BINDS_OR : BINDS_CHOICE);
    }
}

static void write_cast(Writer *writer, const Tree *tree)
{
    const Tree *const operand = tree->kids[0];
    put(writer, "(");
    write_type(writer, tree->named);
    for (uint32_t i = 0; operand->kind == TREE_CLOSURE && i < operand->closure->markers.count;
         i++) {
        put(writer, " & ");
        write_type(writer, operand->closure->markers.items[i]);
    }
    put(writer, ") ");
    write_operand(writer, operand,
                  operand->kind == TREE_CLOSURE ||
                          (operand->kind == TREE_CAST && !(operand->flags & IS_IMPLICIT))
                      ? BINDS_ANY
                  : tree->named->kind == TYPE_PRIMITIVE ? BINDS_SIGN
                                                        : BINDS_UNARY);
}

static void write_variable(Writer *writer, const Tree *tree)
{
    const Type *const type = tree->variable->type;
    if (tree->flags & IS_DECLARING) {
        if (type->kind == TYPE_CLASS && class_is_nameless(type->cls))
            put_keyword(writer, "var");
        else
            write_type(writer, type);
        put(writer, " ");
        write_declared_name(writer, tree->variable);
        return;
    }
    if (writer->options.has_spans)
        g_array_index(writer->java->spans, Span, writer->span).declared_at =
            tree->variable->written_at;
    write_identifier(writer, STYLE_PLAIN, tree->variable->name);
}

static void write_assignment(Writer *writer, const Tree *tree)
{
    const Tree *const place = tree->kids[0];
    write_operand(writer, place, BINDS_PRIMARY);
    put(writer, " ");
    put(writer, OPERATOR_SIGNS[tree->op]);
    put(writer, "= ");
    if (operator_is_bitwise(tree->op))
        write_as(writer, tree->kids[1], BINDS_ANY, AS_MASK);
    else
        write_assigned(writer, tree->kids[1],
                       place->flags & IS_DECLARING ? place->variable->type : NULL);
}

static void write_step(Writer *writer, const Tree *tree, Use use)
{
    const char *const sign = tree->op == OPERATOR_ADD ? "++" : "--";
    const bool is_postfix = (tree->flags & IS_POSTFIX) || use == AS_STATEMENT;
    put(writer, is_postfix ? "" : sign);
    write_operand(writer, tree->kids[0], BINDS_PRIMARY);
    put(writer, is_postfix ? sign : "");
}

static void write_literal(Writer *writer, const Tree *tree, Use use)
{
    enum { LEAST_MASK = 15, MOST_DECIMAL = 64 };
    const int64_t value = tree->number;
    if (number_is_narrow(tree) && use != AS_ASSIGNED) {
        put(writer, "(");
        write_type(writer, tree->type);
        put(writer, ") ");
    }
    write_number(writer, (char)tree->type->letter, value,
                 use == AS_MASK && (value >= LEAST_MASK || value < -MOST_DECIMAL));
}

static void write_test(Writer *writer, const Tree *tree)
{
    write_operand(writer, tree->kids[0], BINDS_SIGN);
    put_keyword(writer, " instanceof ");
    if (tree->count > 1)
        write_expression(writer, tree->kids[1]);
    else
        write_type(writer, tree->named);
}

static void write_node(Writer *writer, const Tree *tree, Use use)
{
    switch (tree->kind) {
    case TREE_NUMBER:
        write_literal(writer, tree, use);
        break;
    case TREE_STRING:
        text_quoted(&writer->text, *tree->text);
        break;
    case TREE_THIS:
        write_this(writer, tree, "this");
        break;
    case TREE_VARIABLE:
        write_variable(writer, tree);
        break;
    case TREE_CLASS:
        write_type(writer, tree->named);
        put(writer, ".");
        put_keyword(writer, "class");
        break;
    case TREE_FIELD:
    case TREE_CALL:
    case TREE_CONSTRUCT:
        write_access(writer, tree);
        break;
    case TREE_ELEMENT:
        write_operand(writer, tree->kids[0], BINDS_PRIMARY);
        put(writer, "[");
        write_expression(writer, tree->kids[1]);
        put(writer, "]");
        break;
    case TREE_LENGTH:
        write_operand(writer, tree->kids[0], BINDS_PRIMARY);
        put(writer, ".length");
        break;
    case TREE_NEW:
        write_new(writer, tree);
        break;
    case TREE_NEW_ARRAY:
        write_new_array(writer, tree);
        break;
    case TREE_ARRAY:
        write_array(writer, tree, use);
        break;
    case TREE_UNARY:
        put(writer, OPERATOR_SIGNS[tree->op]);
        write_operand(writer, tree->kids[0], BINDS_UNARY);
        break;
    case TREE_BINARY:
        write_binary(writer, tree);
        break;
    case TREE_CAST:
        write_cast(writer, tree);
        break;
    case TREE_INSTANCEOF:
        write_test(writer, tree);
        break;
    case TREE_CHOICE:
        write_choice(writer, tree);
        break;
    case TREE_ASSIGN:
        write_assignment(writer, tree);
        break;
    case TREE_STEP:
        write_step(writer, tree, use);
        break;
    case TREE_CONCAT:
        write_concatenation(writer, tree);
        break;
    case TREE_CLOSURE:
        write_closure(writer, tree);
        break;
    case TREE_DYNAMIC:
        write_dynamic(writer, tree);
        break;
    case TREE_RECORD:
        write_record_pattern(writer, tree);
        break;
    case TREE_PATTERN:
        write_expression(writer, tree->kids[0]);
        break;
    case TREE_SWITCH:
        write_switch(writer, tree);
        break;
    default:
        put_keyword(writer, "null");
    }
}

void write_as(Writer *writer, const Tree *tree, Binding least, Use use)
{
    const Tree *const inner = tree_shown(tree);
    const bool needs_brackets = binding_of(inner) < least;
    if (text_is_full(&writer->text))
        return;
    put(writer, needs_brackets ? "(" : "");
    span_open(writer, SPAN_EXPRESSION);
    span_take(writer, inner);
    for (const Tree *conversion = tree; conversion != inner; conversion = conversion->kids[0])
        span_take(writer, conversion);
    write_node(writer, inner, inner == tree ? use : AS_VALUE);
    span_close(writer);
    put(writer, needs_brackets ? ")" : "");
}

void write_expression(Writer *writer, const Tree *tree)
{
    write_operand(writer, tree, BINDS_ANY);
}

void write_effect(Writer *writer, const Tree *tree)
{
    write_as(writer, tree, BINDS_ANY, AS_STATEMENT);
}

void write_assigned(Writer *writer, const Tree *tree, const Type *declared)
{
    const Type *made = tree->kind == TREE_ARRAY ? tree->named : NULL;
    while (made && declared && made->kind == TYPE_ARRAY && declared->kind == TYPE_ARRAY) {
        made = made->inner;
        declared = declared->inner;
    }
    write_as(writer, tree, BINDS_ANY, made && made == declared ? AS_INITIALIZER : AS_ASSIGNED);
}

#include "present/java/source/writer.h"
#include "present/text/escape.h"

/* How tightly an expression holds together. */
typedef enum {
    BINDS_ANY,
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_EQUALITY,
    BINDS_ORDER,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN, /* it starts with + or - */
    BINDS_UNARY,
    BINDS_ARRAY, /* a creation, which brackets would continue */
    BINDS_PRIMARY,
} Binding;

static const uint8_t BINDINGS[OPERATOR_COUNT] = {[OPERATOR_ADD] = BINDS_SUM,
                                                 [OPERATOR_SUBTRACT] = BINDS_SUM,
                                                 [OPERATOR_MULTIPLY] = BINDS_PRODUCT,
                                                 [OPERATOR_DIVIDE] = BINDS_PRODUCT,
                                                 [OPERATOR_REMAINDER] = BINDS_PRODUCT,
                                                 [OPERATOR_SHIFT_LEFT] = BINDS_SHIFT,
                                                 [OPERATOR_SHIFT_RIGHT] = BINDS_SHIFT,
                                                 [OPERATOR_SHIFT_UNSIGNED] = BINDS_SHIFT,
                                                 [OPERATOR_BIT_AND] = BINDS_BIT_AND,
                                                 [OPERATOR_BIT_OR] = BINDS_BIT_OR,
                                                 [OPERATOR_BIT_XOR] = BINDS_BIT_XOR,
                                                 [OPERATOR_EQUAL] = BINDS_EQUALITY,
                                                 [OPERATOR_NOT_EQUAL] = BINDS_EQUALITY,
                                                 [OPERATOR_LESS] = BINDS_ORDER,
                                                 [OPERATOR_AT_LEAST] = BINDS_ORDER,
                                                 [OPERATOR_GREATER] = BINDS_ORDER,
                                                 [OPERATOR_AT_MOST] = BINDS_ORDER,
                                                 [OPERATOR_AND] = BINDS_AND,
                                                 [OPERATOR_OR] = BINDS_OR,
                                                 [OPERATOR_NOT] = BINDS_UNARY,
                                                 [OPERATOR_NEGATE] = BINDS_SIGN,
                                                 [OPERATOR_COMPLEMENT] = BINDS_UNARY};

/* What the place of an expression lets it leave out, or makes clearer. */
typedef enum { AS_VALUE, AS_ASSIGNED, AS_MASK, AS_INITIALIZER, AS_STATEMENT } Use;

static void write_as(Writer *writer, const Tree *tree, Binding least, Use use);

static const Tree *shown(const Tree *tree)
{
    while ((tree->flags & IS_IMPLICIT) && tree->count > 0 && tree->kind != TREE_ARRAY)
        tree = tree->kids[0];
    return tree;
}

static bool is_narrow(const Tree *number)
{
    return number->type->letter == 'B' || number->type->letter == 'S';
}

static Binding binding_of(const Tree *tree)
{
    switch (tree->kind) {
    case TREE_NUMBER:
        return is_narrow(tree) ? BINDS_UNARY
               : (tree->type->letter == 'F' ? (int32_t)tree->number : tree->number) < 0
                   ? BINDS_SIGN
                   : BINDS_PRIMARY;
    case TREE_UNARY:
    case TREE_BINARY:
        return BINDINGS[tree->op];
    case TREE_CAST:
        while (tree->kind == TREE_CAST)
            tree = tree->kids[0];
        return tree->kind == TREE_CLOSURE ? BINDS_ANY : BINDS_UNARY;
    case TREE_STEP:
        return tree->flags & IS_POSTFIX ? BINDS_UNARY : BINDS_SIGN;
    case TREE_SWITCH:
        return BINDS_UNARY;
    case TREE_INSTANCEOF:
        return BINDS_ORDER;
    case TREE_CONCAT:
        return BINDS_SUM;
    case TREE_CHOICE:
        return BINDS_CHOICE;
    case TREE_ASSIGN:
    case TREE_CLOSURE:
        return BINDS_ANY;
    case TREE_NEW_ARRAY:
    case TREE_ARRAY:
        return BINDS_ARRAY;
    default:
        return BINDS_PRIMARY;
    }
}

static void write_operand(Writer *writer, const Tree *tree, Binding least)
{
    write_as(writer, tree, least, AS_VALUE);
}

static bool is_bitwise(Operator op)
{
    return op >= OPERATOR_BIT_AND && op <= OPERATOR_BIT_XOR;
}

static void write_sign(Writer *writer, const char *sign, const Tree *next, uint32_t indent)
{
    break_before(writer, next, indent, " ");
    put(writer, sign);
    put(writer, " ");
}

static void write_binary(Writer *writer, const Tree *tree)
{
    const Binding own = BINDINGS[tree->op];
    const Tree *const left = shown(tree->kids[0]);
    const uint32_t indent = writer->hanging + 2 * INDENT;
    /* Few readers know how shifts and masks bind against other operators. */
    const Binding clear = is_bitwise(tree->op) || own == BINDS_SHIFT ? BINDS_SIGN
                          : own == BINDS_OR                          ? BINDS_BIT_OR
                          : own == BINDS_EQUALITY                    ? BINDS_SHIFT
                                                                     : own + 1;
    const bool continues =
        left->kind == TREE_BINARY && BINDINGS[left->op] == own && own != BINDS_EQUALITY;
    const Use use = is_bitwise(tree->op) ? AS_MASK : AS_VALUE;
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
                      i == 0 && shown(tree->kids[0])->kind == TREE_CONCAT ? BINDS_SUM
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

static void write_this(Writer *writer, const Tree *tree, const char *keyword)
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
        if (tree->kind == TREE_CALL && shown(tree->kids[0])->kind == TREE_CALL)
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

static void write_new(Writer *writer, const Tree *tree)
{
    const Declaration *const body = tree_declared(tree);
    const Type *const type =
        body ? body->cls->supertypes.items[body->cls->supertypes.count > 1] : tree->named;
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

static void write_new_array(Writer *writer, const Tree *tree)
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

static void write_array(Writer *writer, const Tree *tree, Use use)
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

void write_variable(Writer *writer, const Tree *tree)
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
    if (is_bitwise(tree->op))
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
    if (is_narrow(tree) && use != AS_ASSIGNED) {
        put(writer, "(");
        write_type(writer, tree->type);
        put(writer, ") ");
    }
    write_number(writer, (char)tree->type->letter, value,
                 use == AS_MASK && (value >= LEAST_MASK || value < -MOST_DECIMAL));
}

static void write_named(Writer *writer, const Tree *tree)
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
        write_named(writer, tree);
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
        (tree->closure->is_lambda ? write_lambda : write_reference)(writer, tree);
        break;
    case TREE_DYNAMIC:
        write_dynamic(writer, tree);
        break;
    case TREE_RECORD:
        write_type(writer, tree->named);
        put(writer, "(");
        write_items(writer, tree, 0, &(List){writer->hanging + 2 * INDENT});
        put(writer, ")");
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

static void write_as(Writer *writer, const Tree *tree, Binding least, Use use)
{
    const Tree *const inner = shown(tree);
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

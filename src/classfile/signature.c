#include "classfile/signature.h"

#include "classfile/class.h"
#include "classfile/names.h"

typedef struct {
    Slice text;
    uint32_t position;
    uint32_t depth;
    bool generic;
    TypeVisitor visit;
    void *data;
    const char *expected;
} Parser;

/* A bit a grammar, for each byte that ends a name in it. */
enum { ENDS_PLAIN = 1, ENDS_GENERIC = 2, ENDS_BOTH = 3, SLASH = 4 };
static const uint8_t ENDS_NAME[256] = {
    ['.'] = ENDS_BOTH,    [';'] = ENDS_BOTH,    ['['] = ENDS_BOTH,    ['/'] = SLASH,
    ['<'] = ENDS_GENERIC, ['>'] = ENDS_GENERIC, [':'] = ENDS_GENERIC,
};

const char *signature_primitive(uint8_t letter)
{
    static const char *const NAMES['Z' + 1] = {
        ['B'] = "byte", ['C'] = "char",  ['D'] = "double", ['F'] = "float",   ['I'] = "int",
        ['J'] = "long", ['S'] = "short", ['V'] = "void",   ['Z'] = "boolean",
    };
    return letter <= 'Z' ? NAMES[letter] : NULL;
}

char *signature_java_name(Slice type)
{
    uint32_t dimensions = 0;
    while (type.data[dimensions] == '[')
        dimensions++;
    const char *const primitive = signature_primitive(type.data[dimensions]);
    g_autofree char *element = primitive ? NULL : name_dotted(name_in_descriptor(type));
    GString *const name = g_string_new(primitive ? primitive : element);
    for (; dimensions > 0; dimensions--)
        g_string_append(name, "[]");
    return g_string_free(name, FALSE);
}

static uint8_t peek(const Parser *parser)
{
    return parser->position < parser->text.length ? parser->text.data[parser->position] : 0;
}

static bool take(Parser *parser, uint8_t byte)
{
    const bool found = peek(parser) == byte;
    parser->position += found;
    return found;
}

static bool expected_here(Parser *parser, const char *expected)
{
    parser->expected = expected;
    return false;
}

static Slice since(const Parser *parser, uint32_t start)
{
    return (Slice){parser->text.data + start, parser->position - start};
}

static void emit(const Parser *parser, TypePart part, uint32_t start)
{
    if (parser->visit)
        parser->visit(part, since(parser, start), parser->data);
}

/* With `has_package`, slashes may stand between its words. One loop for all the words spares a
 * mispredicted branch at each slash. */
static inline bool parse_name(Parser *parser, bool has_package)
{
    const uint8_t ends = (parser->generic ? ENDS_GENERIC : ENDS_PLAIN) | (has_package ? 0 : SLASH);
    const Slice text = parser->text;
    uint32_t end = parser->position;
    uint8_t needs_word = SLASH;
    for (; end < text.length; end++) {
        const uint8_t kind = ENDS_NAME[text.data[end]];
        if (kind & (ends | needs_word))
            break;
        needs_word = kind & SLASH;
    }
    parser->position = end;
    return !needs_word || expected_here(parser, "a name");
}

static bool parse_named(Parser *parser, TypePart part)
{
    const uint32_t start = parser->position;
    if (!parse_name(parser, part == PART_CLASS))
        return false;
    emit(parser, part, start);
    return true;
}

static bool parse_type(Parser *parser, bool may_be_void);

static bool parse_arguments(Parser *parser)
{
    if (!parser->generic || !take(parser, '<'))
        return true;
    if (++parser->depth > CLASS_NESTING_LIMIT)
        return expected_here(
            parser, "an end to its nesting, at " G_STRINGIFY(CLASS_NESTING_LIMIT) " deep,");
    emit(parser, PART_ARGUMENTS, parser->position - 1);
    for (;;) {
        const bool unbounded = take(parser, '*');
        if (unbounded || take(parser, '+') || take(parser, '-'))
            emit(parser, PART_WILDCARD, parser->position - 1);
        if (!unbounded && !parse_type(parser, false))
            return false;
        if (take(parser, '>'))
            break;
        emit(parser, PART_NEXT_ARGUMENT, parser->position);
    }
    emit(parser, PART_ARGUMENTS_END, parser->position - 1);
    parser->depth--;
    return true;
}

static bool parse_class(Parser *parser)
{
    TypePart part = PART_CLASS;
    do {
        if (!parse_named(parser, part) || !parse_arguments(parser))
            return false;
        part = PART_INNER_CLASS;
    } while (parser->generic && take(parser, '.'));
    return true;
}

static bool parse_element(Parser *parser, bool may_be_void)
{
    if (take(parser, 'L'))
        return parse_class(parser) && (take(parser, ';') || expected_here(parser, "a ;"));
    if (parser->generic && take(parser, 'T'))
        return parse_named(parser, PART_VARIABLE) &&
               (take(parser, ';') || expected_here(parser, "a ;"));
    if (!signature_primitive(peek(parser)) || (peek(parser) == 'V' && !may_be_void))
        return expected_here(parser, "a type");
    parser->position++;
    emit(parser, PART_PRIMITIVE, parser->position - 1);
    return true;
}

static bool parse_type(Parser *parser, bool may_be_void)
{
    const uint32_t start = parser->position;
    uint32_t dimensions = 0;
    while (take(parser, '[')) {
        if (++dimensions > UINT8_MAX)
            return expected_here(parser, "an element type, at 255 dimensions,");
    }
    if (!parse_element(parser, may_be_void && dimensions == 0))
        return false;
    for (uint32_t i = 0; parser->visit && i < dimensions; i++)
        parser->visit(PART_DIMENSION, (Slice){parser->text.data + start + i, 1}, parser->data);
    return true;
}

static bool parse_type_parameter(Parser *parser, Slice *name, Slice *bounds)
{
    const uint32_t name_start = parser->position;
    if (!parse_name(parser, false))
        return false;
    *name = since(parser, name_start);
    const uint32_t bounds_start = parser->position;
    if (!take(parser, ':'))
        return expected_here(parser, "a :");
    const uint8_t next = peek(parser);
    if ((next == 'L' || next == 'T' || next == '[') && !parse_type(parser, false))
        return false;
    while (take(parser, ':')) {
        if (!parse_type(parser, false))
            return false;
    }
    *bounds = since(parser, bounds_start);
    return true;
}

static bool parse_type_parameters(Parser *parser, Signature *signature)
{
    if (!parser->generic || !take(parser, '<'))
        return true;
    const uint32_t start = parser->position;
    do {
        Slice name;
        Slice bounds;
        if (!parse_type_parameter(parser, &name, &bounds))
            return false;
        signature->type_parameters = since(parser, start);
    } while (!take(parser, '>'));
    return true;
}

static bool parse_method(Parser *parser, Signature *signature)
{
    if (!take(parser, '('))
        return expected_here(parser, "a (");
    uint32_t start = parser->position;
    while (peek(parser) != ')') {
        if (!parse_type(parser, false))
            return false;
    }
    signature->types = since(parser, start);
    start = ++parser->position;
    if (!parse_type(parser, true))
        return false;
    signature->result = since(parser, start);
    start = parser->position;
    while (parser->generic && take(parser, '^')) {
        if (peek(parser) != 'L' && peek(parser) != 'T')
            return expected_here(parser, "a class or a type variable");
        if (!parse_type(parser, false))
            return false;
    }
    signature->throws = since(parser, start);
    return true;
}

static bool parse_supertypes(Parser *parser, Signature *signature)
{
    const uint32_t start = parser->position;
    do {
        if (peek(parser) != 'L')
            return expected_here(parser, "a class");
        if (!parse_type(parser, false))
            return false;
    } while (parser->position < parser->text.length);
    signature->types = since(parser, start);
    return true;
}

static bool parse_whole(Parser *parser, Syntax syntax, Signature *signature)
{
    *signature = (Signature){0};
    parser->generic = syntax >= SYNTAX_CLASS_SIGNATURE;
    bool parsed = true;
    switch (syntax) {
    case SYNTAX_ANY:
        return true;
    case SYNTAX_CLASS_NAME:
        parsed = peek(parser) == '[' ? parse_type(parser, false) : parse_named(parser, PART_CLASS);
        break;
    case SYNTAX_FIELD_DESCRIPTOR:
    case SYNTAX_RETURN_DESCRIPTOR:
    case SYNTAX_FIELD_SIGNATURE:
        parsed = parse_type(parser, syntax == SYNTAX_RETURN_DESCRIPTOR);
        break;
    case SYNTAX_METHOD_DESCRIPTOR:
    case SYNTAX_METHOD_SIGNATURE:
        parsed = parse_type_parameters(parser, signature) && parse_method(parser, signature);
        break;
    case SYNTAX_CLASS_SIGNATURE:
        parsed = parse_type_parameters(parser, signature) && parse_supertypes(parser, signature);
        break;
    }
    return parsed && (parser->position == parser->text.length || expected_here(parser, "its end"));
}

bool signature_walk(Slice text, Syntax syntax, TypeVisitor visit, void *data, SyntaxError *error)
{
    Parser parser = {.text = text, .visit = visit, .data = data};
    Signature signature;
    const bool parsed = parse_whole(&parser, syntax, &signature);
    if (error)
        *error = (SyntaxError){parser.position, parser.expected};
    return parsed;
}

bool signature_split(Slice text, Syntax syntax, Signature *signature)
{
    Parser parser = {.text = text};
    return parse_whole(&parser, syntax, signature);
}

bool signature_next_type(Slice *list, Slice *type)
{
    while (list->length > 0 && (list->data[0] == ':' || list->data[0] == '^'))
        *list = slice_after(*list, 1);
    Parser parser = {.text = *list, .generic = true};
    if (!parse_type(&parser, true)) {
        /* In a descriptor, a class name may hold the characters that generics reserve. */
        parser = (Parser){.text = *list};
        if (!parse_type(&parser, true))
            return false;
    }
    *type = since(&parser, 0);
    *list = slice_after(*list, parser.position);
    return true;
}

bool signature_next_parameter(Slice *list, Slice *name, Slice *bounds)
{
    Parser parser = {.text = *list, .generic = true};
    if (!parse_type_parameter(&parser, name, bounds))
        return false;
    *list = slice_after(*list, parser.position);
    return true;
}

uint32_t signature_count_types(Slice list)
{
    uint32_t count = 0;
    for (Slice type; signature_next_type(&list, &type);)
        count++;
    return count;
}

uint8_t signature_primitive_named(Slice word)
{
    for (const char *letter = "BCDFIJSZV"; *letter; letter++) {
        if (slice_is(word, signature_primitive((uint8_t)*letter)))
            return (uint8_t)*letter;
    }
    return 0;
}

const char *signature_box(uint8_t letter)
{
    static const char *const NAMES['Z' + 1] = {
        ['B'] = "java/lang/Byte",  ['C'] = "java/lang/Character", ['D'] = "java/lang/Double",
        ['F'] = "java/lang/Float", ['I'] = "java/lang/Integer",   ['J'] = "java/lang/Long",
        ['S'] = "java/lang/Short", ['V'] = "java/lang/Void",      ['Z'] = "java/lang/Boolean",
    };
    return letter <= 'Z' ? NAMES[letter] : NULL;
}

uint8_t signature_unboxed(Slice class_name)
{
    if (!slice_has_prefix(class_name, "java/lang/"))
        return 0;
    for (const char *letter = "IJZCDFBS"; *letter; letter++) {
        if (slice_is(class_name, signature_box((uint8_t)*letter)))
            return (uint8_t)*letter;
    }
    return 0;
}

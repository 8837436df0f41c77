/* A descriptor or a signature, read out. */
#include "present/explain/reference_parts.h"
#include "present/java/type.h"
#include "present/text/escape.h"

enum { MEANING_COLUMN = 10 };

void add_type_in_java(Text *text, const Term *term, bool is_qualified)
{
    const Names names = is_qualified ? NAMES_QUALIFIED : NAMES_SIMPLE;
    const Slice raw = slice_of(term->name);
    Signature parts;
    if (term->syntax == SYNTAX_RETURN_DESCRIPTOR || term->syntax == SYNTAX_FIELD_SIGNATURE ||
        !signature_split(raw, term->syntax, &parts)) {
        text_type(text, raw, names);
        return;
    }
    text_add(text, parts.result.data ? "" : "class C");
    text_type_parameters(text, parts.type_parameters, names);
    if (!parts.result.data) {
        Slice super;
        signature_next_type(&parts.types, &super);
        text_styled(text, STYLE_KEYWORD, " extends ");
        text_type(text, super, names);
        text_styled(text, STYLE_KEYWORD, parts.types.length > 0 ? " implements " : "");
        text_types(text, parts.types, ", ", names);
        return;
    }
    text_add(text, parts.type_parameters.length > 0 ? " " : "");
    text_type(text, parts.result, names);
    text_add(text, " method(");
    text_types(text, parts.types, ", ", names);
    text_char(text, ')');
    text_styled(text, STYLE_KEYWORD, parts.throws.length > 0 ? " throws " : "");
    text_types(text, parts.throws, ", ", names);
}

/* The marks of the grammar, each explained where it first comes. */
typedef struct {
    Text *text;
    bool is_told[UINT8_MAX + 1];
} Legend;

static void tell(Legend *legend, const char *mark, const char *meaning)
{
    if (legend->is_told[(uint8_t)*mark])
        return;
    legend->is_told[(uint8_t)*mark] = true;
    text_spaces(legend->text, 2);
    text_styled(legend->text, STYLE_STRING, mark);
    text_pad(legend->text, MEANING_COLUMN);
    text_line(legend->text, meaning);
}

static void tell_wildcard(Legend *legend, uint8_t mark)
{
    if (mark == '*')
        tell(legend, "*", "the wildcard ?");
    else if (mark == '+')
        tell(legend, "+", "? extends the type after it");
    else
        tell(legend, "-", "? super the type after it");
}

static void tell_part(TypePart part, Slice text, void *legend)
{
    if (part == PART_PRIMITIVE)
        tell(legend, (char[]){(char)*text.data, '\0'}, signature_primitive(*text.data));
    else if (part == PART_CLASS)
        tell(legend, "Lname;", "a class or interface, with / between its packages");
    else if (part == PART_INNER_CLASS)
        tell(legend, ".name", "an inner class of the type before it");
    else if (part == PART_VARIABLE)
        tell(legend, "Tname;", "a type variable");
    else if (part == PART_DIMENSION)
        tell(legend, "[", "an array of the type after it");
    else if (part == PART_ARGUMENTS)
        tell(legend, "< >", "the type arguments of the class before them");
    else if (part == PART_WILDCARD)
        tell_wildcard(legend, *text.data);
}

static void add_slots(Text *text, const Term *term, Signature parts)
{
    uint32_t slots = 0;
    for (Slice type; signature_next_type(&parts.types, &type);)
        slots += signature_slots(type);
    if (parts.result.data) {
        text_add(text, "Its parameters take ");
        text_count(text, slots, "local slot", "local slots");
        text_line(text, ", after \"this\" unless the method is static.");
    } else if (term->syntax == SYNTAX_RETURN_DESCRIPTOR && *term->name != 'V') {
        text_add(text, "A value of it takes ");
        text_count(text, signature_slots(slice_of(term->name)), "slot", "slots");
        text_line(text, strchr("BCSZ", *term->name) ? ", and is an int on the stack." : ".");
    }
}

void add_type_facts(Text *text, const Term *term)
{
    const Slice raw = slice_of(term->name);
    const bool is_whole =
        term->syntax != SYNTAX_RETURN_DESCRIPTOR && term->syntax != SYNTAX_FIELD_SIGNATURE;
    Signature parts;
    if (!is_whole || !signature_split(raw, term->syntax, &parts))
        parts = (Signature){0};
    Legend legend = {text};
    text_styled(text, STYLE_HEADING, "In Java: ");
    add_type_in_java(text, term, true);
    text_newline(text);
    if (parts.type_parameters.length > 0)
        tell(&legend, "name:", "in < > at the start, a type parameter; each bound follows a colon");
    if (parts.result.data)
        tell(&legend, "( )", "the parameters, with nothing between them; the result follows");
    signature_walk(raw, term->syntax, tell_part, &legend, NULL);
    if (parts.throws.length > 0)
        tell(&legend, "^", "what it throws");
    add_slots(text, term, parts);
    if (term->syntax >= SYNTAX_CLASS_SIGNATURE)
        text_line(text, "Compilers and reflection read a signature. The JVM links by the "
                        "descriptor, in which generics are erased.");
}

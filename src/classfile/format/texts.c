/* Names and descriptors (JVMS 4.2, 4.3). Before Java 5, names had to be Java's identifiers. */
#include "classfile/format/parse.h"
#include "classfile/mutf8.h"
#include "classfile/names.h"

/* A bit for each kind of name that a byte cannot be in. */
enum { NOT_IN_FIELD = 1, NOT_IN_METHOD = 2, NOT_IN_ANY = 3 };
static const uint8_t RESERVED[256] = {
    ['.'] = NOT_IN_ANY, [';'] = NOT_IN_ANY,    ['['] = NOT_IN_ANY,
    ['/'] = NOT_IN_ANY, ['<'] = NOT_IN_METHOD, ['>'] = NOT_IN_METHOD,
};

/* Each function here moves `at` over what it takes. If that is not whole, it gives false. */
typedef struct {
    const uint8_t *at, *end;
    bool is_old, may_end_in_slash;
} Scanner;

static bool take(Scanner *scanner, uint8_t byte)
{
    const bool found = scanner->at < scanner->end && *scanner->at == byte;
    scanner->at += found;
    return found;
}

/* A digit may follow a slash, and a slash may come first. */
static bool take_old_name(Scanner *scanner, bool has_slashes)
{
    const uint8_t *const start = scanner->at;
    while (scanner->at < scanner->end) {
        Slice rest = {scanner->at, (uint32_t)(scanner->end - scanner->at)};
        const bool is_first = scanner->at == start;
        const bool is_encoded = *scanner->at >= 0x80;
        const uint32_t next = mutf8_next(&rest);
        if (next == '/' && has_slashes && !is_first && scanner->at[-1] == '/')
            return false;
        const bool is_ignorable =
            !is_first && is_encoded &&
            (next <= 8 || (next >= 0xE && next <= 0x1B) || (next >= 0x7F && next <= 0x9F));
        if (!(next == '/' && has_slashes) && !is_ignorable && !name_fits_identifier(next, is_first))
            break;
        scanner->at = rest.data;
    }
    return scanner->at > start;
}

static inline bool take_word(Scanner *scanner, uint8_t kind)
{
    const uint8_t *at = scanner->at;
    while (at < scanner->end && !(RESERVED[*at] & kind))
        at++;
    const bool took = at > scanner->at;
    scanner->at = at;
    return took;
}

static bool take_class_name(Scanner *scanner)
{
    if (scanner->is_old)
        return take_old_name(scanner, true);
    while (take_word(scanner, NOT_IN_FIELD)) {
        if (!take(scanner, '/'))
            return true;
    }
    return false;
}

static bool take_type(Scanner *scanner)
{
    for (uint32_t dimensions = 0; take(scanner, '[');) {
        if (++dimensions > MOST_DIMENSIONS)
            return false;
    }
    if (take(scanner, 'L'))
        return take_class_name(scanner) && take(scanner, ';');
    return scanner->at < scanner->end && *scanner->at != 'V' && signature_primitive(*scanner->at) &&
           take(scanner, *scanner->at);
}

static bool take_method_type(Scanner *scanner, uint32_t *slots)
{
    if (!take(scanner, '('))
        return false;
    while (!take(scanner, ')')) {
        const uint8_t *const type = scanner->at;
        if (!take_type(scanner))
            return false;
        *slots += signature_slots((Slice){type, 1});
    }
    return take(scanner, 'V') || take_type(scanner);
}

static bool take_text(Scanner *scanner, Slice text, TextRole role, uint32_t *slots)
{
    if (role == AS_METHOD_TYPE)
        return take_method_type(scanner, slots);
    if (role == AS_FIELD_TYPE || (role == AS_CLASS_NAME && name_is_array(text)))
        return take_type(scanner);
    if (role == AS_CLASS_NAME)
        return take_class_name(scanner) && (scanner->may_end_in_slash || scanner->at[-1] != '/');
    if (role == AS_METHOD_NAME && (slice_is(text, "<init>") || slice_is(text, "<clinit>"))) {
        scanner->at = scanner->end;
        return true;
    }
    return scanner->is_old
               ? take_old_name(scanner, false)
               : take_word(scanner, role == AS_METHOD_NAME ? NOT_IN_METHOD : NOT_IN_FIELD);
}

static const char *usual_fix(const Scanner *scanner, Slice text, TextRole role)
{
    const bool is_type = role >= AS_FIELD_TYPE || name_is_array(text);
    if (scanner->at < scanner->end && *scanner->at == '.' && (is_type || role == AS_CLASS_NAME))
        return "a class file has slashes between the parts of a class's name, not dots";
    if (is_type && memchr(text.data, 'L', text.length) && !memchr(text.data, ';', text.length))
        return "in a descriptor, a ; ends each class's name";
    if (!is_type && scanner->is_old)
        return "before version 49, a name must be a Java identifier";
    return is_type ? "a descriptor is like I, [Ljava/lang/String; or (IJ)V"
                   : "a name cannot be empty or hold . ; [ or /, and a method's neither < nor >";
}

bool parse_scan_text(Parse *parse, uint32_t offset, uint16_t index, TextRole role)
{
    static const char *const ROLES[] = {"text",        "class name",       "field name",
                                        "method name", "field descriptor", "method descriptor"};

    const Slice text = pool_utf8(parse->cls, index);
    Scanner scanner = {text.data, text.data + text.length, parse->cls->major < JAVA_5,
                       parse->release < FIRST_WITH_NEW_NAME_RULES};
    uint32_t slots = 0;
    if (take_text(&scanner, text, role, &slots) && scanner.at == scanner.end) {
        parse->texts[index].roles |= (uint8_t)(1U << role);
        parse->texts[index].arguments |= (uint16_t)MIN(slots, UINT16_MAX);
        return true;
    }
    const char *const fix = usual_fix(&scanner, text, role);

    const uint32_t good = (uint32_t)(scanner.at - text.data);
    if (scanner.at == scanner.end)
        parse_refuse(parse, offset, fix,
                     "expected a %s in #%u, found one that ends too soon, after %u bytes",
                     ROLES[role], index, good);
    else
        parse_refuse(parse, offset, fix,
                     g_ascii_isgraph(*scanner.at)
                         ? "expected a %s in #%u, found after %u bytes a '%c'"
                         : "expected a %s in #%u, found after %u bytes the byte 0x%02X",
                     ROLES[role], index, good, *scanner.at);
    parse->refusal->has_echoes = true;
    return false;
}

/* Constants as Java spells them. */
#include "classfile/mutf8.h"
#include "classfile/signature.h"
#include "edit/draft/literal.h"
#include "query/pattern.h"

#include <math.h>

static const struct {
    const char *name;
    char type;
    uint64_t bits;
} NAMED[] = {
    {"null"},
    {"false", 'Z'},
    {"true", 'Z', 1},
    {"Byte.MIN_VALUE", 'I', (uint32_t)INT8_MIN},
    {"Byte.MAX_VALUE", 'I', INT8_MAX},
    {"Short.MIN_VALUE", 'I', (uint32_t)INT16_MIN},
    {"Short.MAX_VALUE", 'I', INT16_MAX},
    {"Character.MIN_VALUE", 'C'},
    {"Character.MAX_VALUE", 'C', UINT16_MAX},
    {"Integer.MIN_VALUE", 'I', (uint32_t)INT32_MIN},
    {"Integer.MAX_VALUE", 'I', INT32_MAX},
    {"Long.MIN_VALUE", 'J', (uint64_t)INT64_MIN},
    {"Long.MAX_VALUE", 'J', INT64_MAX},
    {"Float.MIN_VALUE", 'F', 1},
    {"Float.MAX_VALUE", 'F', 0x7F7FFFFF},
    {"Float.POSITIVE_INFINITY", 'F', 0x7F800000},
    {"Float.NEGATIVE_INFINITY", 'F', 0xFF800000},
    {"Float.NaN", 'F', 0x7FC00000},
    {"Double.MIN_VALUE", 'D', 1},
    {"Double.MAX_VALUE", 'D', UINT64_C(0x7FEFFFFFFFFFFFFF)},
    {"Double.POSITIVE_INFINITY", 'D', UINT64_C(0x7FF0000000000000)},
    {"Double.NEGATIVE_INFINITY", 'D', UINT64_C(0xFFF0000000000000)},
    {"Double.NaN", 'D', UINT64_C(0x7FF8000000000000)},
};

/* After the backslash. Gives the UTF-16 unit, or -1. */
static int32_t read_escape(Slice *rest)
{
    static const char LETTERS[] = "btnfrs\"'\\";
    static const char MEANT[] = "\b\t\n\f\r \"'\\";
    const char *const letter = rest->length && *rest->data ? strchr(LETTERS, *rest->data) : NULL;
    if (letter) {
        *rest = slice_after(*rest, 1);
        return MEANT[letter - LETTERS];
    }
    const bool is_unicode = slice_has_prefix(*rest, "u");
    const int32_t base = is_unicode ? 16 : 8;
    const uint32_t most = is_unicode ? 4 : rest->length && *rest->data <= '3' ? 3 : 2;
    int32_t unit = 0;
    uint32_t count = 0;
    for (*rest = slice_after(*rest, is_unicode); count < most && rest->length > 0; count++) {
        const int32_t digit = g_ascii_xdigit_value((char)*rest->data);
        if (digit < 0 || digit >= base)
            break;
        unit = unit * base + digit;
        *rest = slice_after(*rest, 1);
    }
    return count == most || (count > 0 && !is_unicode) ? unit : -1;
}

bool literal_read_escapes(Slice typed, GString *out, GError **error)
{
    while (typed.length > 0) {
        const uint8_t *const backslash = memchr(typed.data, '\\', typed.length);
        const Slice plain = {typed.data,
                             backslash ? (uint32_t)(backslash - typed.data) : typed.length};
        if (mutf8_is_ascii(plain))
            put_slice(out, plain);
        else if (g_utf8_validate_len((const char *)plain.data, plain.length, NULL))
            mutf8_encode(out, plain);
        else
            return refuse(error, "this is not UTF-8; save it as that, or write escapes such as "
                                 "\\u00E9");
        if (!backslash)
            break;
        typed = slice_after(typed, plain.length + 1);
        const int32_t unit = read_escape(&typed);
        if (unit < 0)
            return refuse(error, "a backslash must start an escape such as \\n, \\u00E9 or \\\\");
        if (unit == 0)
            g_string_append(out, "\xC0\x80");
        else
            g_string_append_unichar(out, (gunichar)unit);
    }
    return true;
}

static bool read_quoted(Slice typed, Literal *literal, GString *text, GError **error)
{
    if (typed.length < 2 || typed.data[typed.length - 1] != typed.data[0])
        return refuse(error, "the closing %c is missing", typed.data[0]);
    if (!literal_read_escapes((Slice){typed.data + 1, typed.length - 2}, text, error))
        return false;
    *literal = (Literal){'L'};
    if (typed.data[0] == '"')
        return true;
    Slice rest = slice_of_string(text);
    *literal = (Literal){'C', rest.length > 0 ? mutf8_next(&rest) : UINT32_MAX};
    return (rest.length == 0 && literal->bits <= UINT16_MAX) ||
           refuse(error, "expected one char between single quotes; a String has double ones");
}

/* Java reads 010 as eight. One that is too large for an int is a long. */
static bool read_whole(const char *digits, Number number, Literal *literal, GError **error)
{
    const char *const first = digits + strspn(digits, "+-");
    if (first[0] == '0' && g_ascii_isdigit(first[1])) {
        char *end = NULL;
        number.whole = (int64_t)g_ascii_strtoull(digits, &end, 8);
        number.is_bits = first == digits;
        if (g_ascii_isdigit(*end))
            return refuse(error, "%s is octal, as it starts with 0, and has an 8 or 9", digits);
    }
    const bool fits = number.is_bits ? (uint64_t)number.whole <= UINT32_MAX
                                     : number.whole == (int32_t)number.whole;
    *literal = fits && !strpbrk(digits, "lL") ? (Literal){'I', (uint32_t)number.whole}
                                              : (Literal){'J', (uint64_t)number.whole};
    return true;
}

static bool read_number(Slice typed, Literal *literal, GError **error)
{
    g_autoptr(GString) digits = g_string_new_len((const char *)typed.data, typed.length);
    g_string_replace(digits, "_", "", 0);
    Number number;
    if (!number_parse(digits->str, &number, NULL))
        return refuse(error, "expected a constant, such as 42, 2.5f, 'a' or \"text\"; found %.*s",
                      SLICE_ARGS(typed));
    if (number.is_whole)
        return read_whole(digits->str, number, literal, error);
    /* Rounding first to a double, and then to a float, can be off by one. */
    const uint32_t single = (uint32_t)real_bits(strtof(digits->str, NULL), true);
    const bool is_float = g_ascii_tolower(digits->str[digits->len - 1]) == 'f';
    *literal =
        is_float ? (Literal){'F', single} : (Literal){'D', real_bits(number.real, false), single};
    if (!strpbrk(digits->str, ".eEpPfFdDnN"))
        return refuse(error, "%s is too large for a long", digits->str);
    return !isinf(real_of_bits(literal->bits, is_float)) || strpbrk(digits->str, "Ii") ||
           refuse(error, "%s is too large for a %s", digits->str, is_float ? "float" : "double");
}

static bool read_bits(Slice typed, const char *call, char type, Literal *literal)
{
    const uint32_t length = (uint32_t)strlen(call);
    if (!slice_has_prefix(typed, call) || !slice_has_suffix(typed, ")") ||
        !read_number((Slice){typed.data + length, typed.length - length - 1}, literal, NULL) ||
        !literal_convert(literal, type == 'F' ? 'I' : 'J', NULL))
        return false;
    literal->type = type;
    return true;
}

bool literal_read(Slice typed, Literal *literal, GString *text, GError **error)
{
    g_string_truncate(text, 0);
    if (slice_has_prefix(typed, "\"") || slice_has_prefix(typed, "'"))
        return read_quoted(typed, literal, text, error);
    if (typed.length == 0 || !g_ascii_isalpha(*typed.data))
        return read_number(typed, literal, error);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMED); i++) {
        if (!slice_is(typed, NAMED[i].name))
            continue;
        *literal = (Literal){NAMED[i].type, NAMED[i].bits,
                             (uint32_t)real_bits(real_of_bits(NAMED[i].bits, false), true)};
        return true;
    }
    return read_bits(typed, "Float.intBitsToFloat(", 'F', literal) ||
           read_bits(typed, "Double.longBitsToDouble(", 'D', literal) ||
           read_number(typed, literal, error);
}

static bool convert_whole(Literal *literal, char type)
{
    const int64_t whole = literal->type == 'J' ? (int64_t)literal->bits : (int32_t)literal->bits;
    literal->bits = type == 'F'   ? real_bits((float)whole, true)
                    : type == 'D' ? real_bits((double)whole, false)
                    : type == 'J' ? (uint64_t)whole
                                  : (uint32_t)whole;
    return type == 'B'   ? whole == (int8_t)whole
           : type == 'S' ? whole == (int16_t)whole
           : type == 'C' ? whole == (uint16_t)whole
           : type == 'I' ? whole == (int32_t)whole
                         : true;
}

bool literal_convert(Literal *literal, char type, GError **error)
{
    const char from = literal->type;
    const char *const wanted = signature_primitive((uint8_t)type);
    if (from && from != type && strchr("BSCIJ", from) && type != 'Z') {
        if (!convert_whole(literal, type))
            return refuse(error, "that number is out of the range of %s", wanted);
    } else if (from == 'F' && type == 'D') {
        literal->bits = real_bits(real_of_bits(literal->bits, true), false);
    } else if (from == 'D' && type == 'F') {
        if (isinf(real_of_bits(literal->single, true)) &&
            !isinf(real_of_bits(literal->bits, false)))
            return refuse(error, "that number is out of the range of float");
        literal->bits = literal->single;
    } else if (from != type) {
        return refuse(error, "expected %s, found %s%s", type == 'Z' ? "true or false" : wanted,
                      from ? "a value of type " : "null",
                      from == 'L' ? "String"
                      : from      ? signature_primitive((uint8_t)from)
                                  : "");
    }
    literal->type = type;
    return true;
}

#include "classfile/pool.h"
#include "present/java/source/writer.h"
#include "present/text/escape.h"

#include <float.h>
#include <math.h>

static void write_constant(Writer *writer, const char *owner, const char *name)
{
    write_class(writer, unit_class(writer->unit, slice_of(owner)));
    put(writer, ".");
    put(writer, name);
}

/* In its own class, the name would be its own value. */
static bool may_name_constant(const Writer *writer, const char *owner)
{
    return !class_is(unit_top(writer->unit)->cls, owner);
}

static void write_whole(Writer *writer, bool is_long, int64_t value, bool as_hex)
{
    Text *const text = &writer->text;
    const bool is_largest = value == (is_long ? INT64_MAX : INT32_MAX);
    const char *const owner = is_long ? "java/lang/Long" : "java/lang/Integer";
    if (!as_hex && (is_largest || value == (is_long ? INT64_MIN : INT32_MIN)) &&
        may_name_constant(writer, owner)) {
        write_constant(writer, owner, is_largest ? "MAX_VALUE" : "MIN_VALUE");
        return;
    }
    text_style(text, STYLE_NUMBER);
    if (as_hex) {
        put(writer, "0x");
        text_hex(text, is_long ? (uint64_t)value : (uint32_t)value, 1);
    } else {
        text_number(text, value);
    }
    put(writer, is_long ? "L" : "");
    text_style(text, STYLE_PLAIN);
}

static void write_real(Writer *writer, bool is_float, int64_t bits)
{
    const char *const owner = is_float ? "java/lang/Float" : "java/lang/Double";
    const double value = real_of_bits((uint64_t)bits, is_float);
    if (isnan(value) && (is_float ? (uint32_t)bits != 0x7FC00000 : bits != 0x7FF8000000000000)) {
        write_constant(writer, owner, is_float ? "intBitsToFloat(" : "longBitsToDouble(");
        write_whole(writer, !is_float, bits, true);
        put(writer, ")");
    } else if (!isfinite(value) && !may_name_constant(writer, owner)) {
        text_printf(&writer->text, "(%s / 0.0%s)",
                    isnan(value) ? "0"
                    : value > 0  ? "1"
                                 : "-1",
                    is_float ? "f" : "");
    } else if (!isfinite(value) || (value == (is_float ? (double)FLT_MAX : DBL_MAX) &&
                                    may_name_constant(writer, owner))) {
        write_constant(writer, owner,
                       isnan(value)      ? "NaN"
                       : isfinite(value) ? "MAX_VALUE"
                       : value > 0       ? "POSITIVE_INFINITY"
                                         : "NEGATIVE_INFINITY");
    } else {
        text_style(&writer->text, STYLE_NUMBER);
        text_real(&writer->text, value, is_float);
        put(writer, is_float ? "f" : "");
        text_style(&writer->text, STYLE_PLAIN);
    }
}

void write_number(Writer *writer, char letter, int64_t bits, bool as_hex)
{
    if (letter == 'Z')
        put_keyword(writer, bits ? "true" : "false");
    else if (letter == 'C')
        text_character(&writer->text, (uint16_t)bits,
                       bits >= 0xFFF0 || !g_unichar_isprint((uint16_t)bits) ? ESCAPE_ASCII
                                                                            : ESCAPE_STRING);
    else if (letter == 'F' || letter == 'D')
        write_real(writer, letter == 'F', bits);
    else
        write_whole(writer, letter == 'J', bits, as_hex);
}

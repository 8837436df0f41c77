#include "present/text/text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* digits × 10^exponent */
typedef struct {
    uint64_t digits;
    int32_t exponent;
} Decimal;

static Decimal rounded(double number, int32_t precision)
{
    char printed[40];
    g_snprintf(printed, sizeof printed, "%.*e", precision - 1, number);
    Decimal decimal = {0, 0};
    const char *next = printed;
    for (; *next != 'e'; next++) {
        if (g_ascii_isdigit(*next))
            decimal.digits = decimal.digits * 10 + (uint64_t)(*next - '0');
    }
    decimal.exponent = (int32_t)strtol(next + 1, NULL, 10) - (precision - 1);
    return decimal;
}

static bool reads_back(Decimal decimal, double number, bool is_float)
{
    char printed[40];
    g_snprintf(printed, sizeof printed, "%" PRIu64 "e%" PRId32, decimal.digits, decimal.exponent);
    return (is_float ? (double)strtof(printed, NULL) : strtod(printed, NULL)) == number;
}

/* The nearest of the shortest decimals, of two digits or more, that read back as `number`. */
static Decimal shortest(double number, bool is_float)
{
    int32_t precision = is_float ? FLT_DIG : DBL_DIG;
    if (number < (is_float ? (double)FLT_MIN : DBL_MIN))
        precision = 2;
    for (;; precision++) {
        Decimal decimal = rounded(number, precision);
        if (reads_back(decimal, number, is_float))
            return decimal;
        /* At a power of two, more room lies above the number than below it. */
        decimal.digits++;
        if (reads_back(decimal, number, is_float))
            return decimal;
    }
}

static void add_positive(Text *text, double number, bool is_float)
{
    const Decimal decimal = shortest(number, is_float);
    char digits[24];
    int32_t count = g_snprintf(digits, sizeof digits, "%" PRIu64, decimal.digits);
    const int32_t power = decimal.exponent + count - 1;
    while (count > 1 && digits[count - 1] == '0')
        count--;
    const bool is_scientific = power < -3 || power >= 7;
    const int32_t whole = is_scientific ? 1 : power + 1;
    for (int32_t i = MIN(0, whole - 1); i < MAX(count, whole + 1); i++) {
        if (i == whole)
            text_char(text, '.');
        text_char(text, i >= 0 && i < count ? digits[i] : '0');
    }
    if (is_scientific) {
        text_char(text, 'E');
        text_number(text, power);
    }
}

void text_real(Text *text, double number, bool is_float)
{
    if (isnan(number)) {
        text_add(text, "NaN");
        return;
    }
    if (signbit(number))
        text_char(text, '-');
    if (isinf(number))
        text_add(text, "Infinity");
    else if (number == 0)
        text_add(text, "0.0");
    else
        add_positive(text, fabs(number), is_float);
}

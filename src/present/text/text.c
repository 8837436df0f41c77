#include "present/text/text.h"

const Look LOOKS[STYLE_COUNT] = {
#define STYLE(id, name, hue, shade, attributes) [STYLE_##id] = {name, HUE_##hue, shade, attributes},
#include "present/text/styles.def"
#undef STYLE
};

static const char HEX_DIGITS[] = "0123456789ABCDEF";

static void write_ansi(Text *text, const Look *look)
{
    text_add(text, "\033[0");
    if (look->attributes & LOOK_BOLD)
        text_add(text, ";1");
    if (look->attributes & LOOK_DIM)
        text_add(text, ";2");
    if (look->attributes & LOOK_UNDERLINE)
        text_add(text, ";4");
    if (look->attributes & LOOK_REVERSE)
        text_add(text, ";7");
    if (look->hue != HUE_DEFAULT) {
        text_add(text, ";3");
        text_char(text, (char)('0' + look->hue));
    }
    text_char(text, 'm');
}

void text_write_style(Text *text, Style style)
{
    const size_t before = text->out->len;
    if (text->mode == TEXT_ANSI) {
        write_ansi(text, &LOOKS[style]);
    } else {
        text_char(text, TEXT_MARK);
        text_char(text, (char)('A' + style));
    }
    text->style = style;
    text->line_start += text->out->len - before;
    if (text->enough != SIZE_MAX)
        text->enough += text->out->len - before;
}

/* Nearly every number is an index, a pc or a line. Their lengths vary too much for a processor to
 * predict a loop, so this works out all four digits and then drops the leading zeros. */
static inline void add_below_10000(Text *text, uint32_t number, size_t width)
{
    const uint32_t length = 1U + (number > 9) + (number > 99) + (number > 999);
    if (width > 0)
        text_spaces(text, MAX(width, length) - length);
    const uint32_t pairs = number / 100 | number % 100 << 16;
    const uint32_t tens = pairs * 103 >> 10 & 0x000F000F;
    const uint32_t digits = (tens | (pairs - tens * 10) << 8 | 0x30303030) >> (8 * (4 - length));
    const uint32_t bytes = GUINT32_TO_LE(digits);
    text_keep(text, memcpy(text_room(text, sizeof bytes), &bytes, sizeof bytes), length);
}

G_GNUC_NO_INLINE static void add_any_number(Text *text, int64_t number, size_t width)
{
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    size_t length = number < 0 ? 2 : 1;
    for (uint64_t bound = 10; rest >= bound; bound *= 10)
        length++;
    text_spaces(text, MAX(width, length) - length);
    char *place = text_extend(text, length) + length;
    do {
        *--place = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        *--place = '-';
}

void text_number_right(Text *text, int64_t number, size_t width)
{
    if (G_LIKELY(number >= 0 && number < 10000))
        add_below_10000(text, (uint32_t)number, width);
    else
        add_any_number(text, number, width);
}

void text_hex(Text *text, uint64_t number, size_t digits)
{
    while (digits < 16 && number >> (4 * digits))
        digits++;
    char *const place = text_extend(text, digits);
    for (; digits > 0; number >>= 4)
        place[--digits] = HEX_DIGITS[number & 15];
}

void text_hex_bytes(Text *text, const uint8_t *bytes, size_t count, size_t limit)
{
    const size_t shown = MIN(count, limit);
    if (shown == 0)
        return;
    char *place = text_extend(text, 3 * shown - 1);
    for (size_t i = 0; i < shown; i++) {
        if (i > 0)
            *place++ = ' ';
        *place++ = HEX_DIGITS[bytes[i] >> 4];
        *place++ = HEX_DIGITS[bytes[i] & 15];
    }
    if (count > shown)
        text_add(text, " …");
}

static void add_grouped(Text *text, uint64_t number)
{
    if (number < 1000) {
        text_number(text, (int64_t)number);
        return;
    }
    add_grouped(text, number / 1000);
    text_printf(text, ",%03u", (unsigned)(number % 1000));
}

void text_count(Text *text, uint64_t count, const char *one, const char *many)
{
    add_grouped(text, count);
    text_char(text, ' ');
    text_add(text, count == 1 ? one : many);
}

bool text_cut_to_limit(Text *text)
{
    if (!text_is_full(text))
        return false;
    size_t end = text->limit;
    while (end > 0 && text->out->str[end - 1] != '\n')
        end--;
    g_string_truncate(text->out, end);
    text->line_start = end;
    text->style = STYLE_PLAIN;
    return true;
}

bool text_next_item(Text *text, bool first)
{
    if (!first)
        text_add(text, ", ");
    if (text->out->len < text->enough && !text_is_full(text))
        return true;
    text_add(text, "…");
    return false;
}

void text_printf(Text *text, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    g_string_append_vprintf(text->out, format, list);
    va_end(list);
}

#include "classfile/mutf8.h"

/* The length of the well-formed sequence at the front, or 0. */
static uint32_t sequence_length(Slice text)
{
    const uint8_t lead = text.data[0];
    if (lead < 0x80)
        return 1;
    if (lead < 0xC0 || lead > 0xF4)
        return 0;
    const uint32_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    for (uint32_t i = 1; i < length; i++) {
        if (i >= text.length || (text.data[i] & 0xC0) != 0x80)
            return 0;
    }
    return length;
}

static uint32_t next_unit(Slice *text)
{
    const uint32_t length = sequence_length(*text);
    const uint32_t lead = text->data[0];
    uint32_t unit = length > 1 ? lead & 0xFFU >> (length + 1) : lead;
    for (uint32_t i = 1; i < length; i++)
        unit = unit << 6 | (text->data[i] & 0x3FU);
    const bool bad = length == 0 || unit > 0x10FFFF;
    *text = slice_after(*text, bad ? 1 : length);
    return bad ? MUTF8_BAD_BYTE | lead : unit;
}

uint32_t mutf8_next(Slice *text)
{
    const uint32_t high = next_unit(text);
    if ((high & ~0x3FFU) != 0xD800 || text->length == 0)
        return high;
    Slice after = *text;
    const uint32_t low = next_unit(&after);
    if ((low & ~0x3FFU) != 0xDC00)
        return high;
    *text = after;
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

int32_t mutf8_hash_code(Slice text)
{
    uint32_t hash = 0;
    while (text.length > 0) {
        uint32_t unit = mutf8_next(&text);
        if (unit > UINT16_MAX) {
            hash = 31 * hash + high_surrogate(unit);
            unit = low_surrogate(unit);
        }
        hash = 31 * hash + unit;
    }
    return (int32_t)hash;
}

bool mutf8_is_ascii(Slice text)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t word = 0, found = 0;
    for (uint32_t at = 0; text.length >= sizeof word && at < text.length; at += sizeof word) {
        /* The last word overlaps the one before it. */
        memcpy(&word, text.data + MIN(at, text.length - sizeof word), sizeof word);
        found |= word | (word - ones);
    }
    for (uint32_t at = 0; text.length < sizeof word && at < text.length; at++)
        found |= text.data[at] | (uint8_t)(text.data[at] - 1);
    return !(found & ones << 7);
}

uint32_t mutf8_validate(Slice text)
{
    uint32_t position = mutf8_is_ascii(text) ? text.length : 0;
    while (position < text.length) {
        const uint32_t length = sequence_length(slice_after(text, position));
        if (length == 0 || length == 4 || text.data[position] == 0)
            break;
        position += length;
    }
    return position;
}

void mutf8_encode(GString *out, Slice text)
{
    while (text.length > 0) {
        const uint32_t character = mutf8_next(&text);
        if (character & MUTF8_BAD_BYTE) {
            g_string_append_unichar(out, 0xFFFD);
        } else if (character == 0) {
            g_string_append(out, "\xC0\x80");
        } else if (character > 0xFFFF) {
            g_string_append_unichar(out, high_surrogate(character));
            g_string_append_unichar(out, low_surrogate(character));
        } else {
            g_string_append_unichar(out, character);
        }
    }
}

void mutf8_decode(GString *out, Slice text)
{
    while (text.length > 0) {
        const uint32_t character = mutf8_next(&text);
        g_string_append_unichar(out, g_unichar_validate(character) ? character : 0xFFFD);
    }
}

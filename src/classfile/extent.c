#include "classfile/extent.h"

uint32_t extent_of_attribute(Slice bytes)
{
    if (bytes.length < ATTRIBUTE_HEADER_SIZE)
        return 0;
    const uint32_t length = read_u4(bytes.data + 2);
    return length <= bytes.length - ATTRIBUTE_HEADER_SIZE ? ATTRIBUTE_HEADER_SIZE + length : 0;
}

/* The end of the counted list of attributes at `start`, or 0. */
static uint32_t end_of_attributes(Slice bytes, uint64_t start)
{
    if (start + 2 > bytes.length)
        return 0;
    uint32_t position = (uint32_t)start + 2;
    for (uint32_t left = read_u2(bytes.data + start); left > 0; left--) {
        const uint32_t size = extent_of_attribute(slice_after(bytes, position));
        if (size == 0)
            return 0;
        position += size;
    }
    return position;
}

uint32_t extent_of_member(Slice bytes)
{
    return end_of_attributes(bytes, MEMBER_HEADER_SIZE);
}

static bool code_adds_up(Slice bytes, bool narrow)
{
    const uint32_t code_start = ATTRIBUTE_HEADER_SIZE + (narrow ? 4 : 8);
    if (bytes.length < code_start)
        return false;
    const uint8_t *const code = bytes.data + code_start;
    const uint64_t handlers =
        (uint64_t)code_start + (narrow ? read_u2(code - 2) : read_u4(code - 4));
    if (handlers + 2 > bytes.length)
        return false;
    const uint64_t handlers_size = (uint64_t)read_u2(bytes.data + handlers) * HANDLER_SIZE;
    const uint32_t end = end_of_attributes(bytes, handlers + 2 + handlers_size);
    return end != 0 && end == extent_of_attribute(bytes);
}

bool extent_code_is_narrow(Slice bytes)
{
    return code_adds_up(bytes, true) || !code_adds_up(bytes, false);
}

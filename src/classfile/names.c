#include "classfile/names.h"

Slice name_package(Slice name)
{
    const uint32_t prefix = name.length - slice_tail(name, '/').length;
    return (Slice){name.data, prefix > 0 ? prefix - 1 : 0};
}

Slice name_in_descriptor(Slice descriptor)
{
    while (name_is_array(descriptor))
        descriptor = slice_after(descriptor, 1);
    if (descriptor.length < 3 || descriptor.data[0] != 'L' ||
        descriptor.data[descriptor.length - 1] != ';')
        return (Slice){NULL, 0};
    return (Slice){descriptor.data + 1, descriptor.length - 2};
}

char *name_dotted(Slice name)
{
    return g_strdelimit(slice_dup(name), "/", '.');
}

bool name_fits_identifier(uint32_t character, bool at_start)
{
    switch (g_unichar_type(character)) {
    case G_UNICODE_LETTER_NUMBER:
    case G_UNICODE_CURRENCY_SYMBOL:
    case G_UNICODE_CONNECT_PUNCTUATION:
        return true;
    case G_UNICODE_DECIMAL_NUMBER:
    case G_UNICODE_SPACING_MARK:
    case G_UNICODE_NON_SPACING_MARK:
    case G_UNICODE_FORMAT:
        return !at_start;
    default:
        return g_unichar_isalpha(character);
    }
}

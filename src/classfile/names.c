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

bool name_is_keyword(Slice word)
{
    /* By their first letters. */
    static const char *const KEYWORDS['z' - 'a' + 1] = {
        " abstract assert ",
        " boolean break byte ",
        " case catch char class const continue ",
        " default do double ",
        " else enum extends ",
        " false final finally float for ",
        " goto ",
        "",
        " if implements import instanceof int interface ",
        "",
        "",
        " long ",
        "",
        " native new null ",
        "",
        " package private protected public ",
        "",
        " return ",
        " short static strictfp super switch synchronized ",
        " this throw throws transient true try ",
        "",
        " void volatile ",
        " while ",
        "",
        "",
        ""};
    if (word.length < 2 || !g_ascii_islower(*word.data))
        return slice_is(word, "_");
    for (const char *at = KEYWORDS[*word.data - 'a']; at[0] && at[1]; at = strchr(at + 1, ' ')) {
        if (slice_equal(word, slice_of_chars(at + 1, strcspn(at + 1, " "))))
            return true;
    }
    return false;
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

#include "ui/views/package_name.h"

#include "classfile/mutf8.h"
#include "present/text/escape.h"

uint32_t package_parts_to_cut(Slice package, int64_t room)
{
    uint32_t parts = 0;
    for (const uint8_t *slash = NULL;
         package.length > room && (slash = memchr(package.data, '/', package.length)); room -= 2) {
        package = slice_after(package, (uint32_t)(slash - package.data) + 1);
        parts++;
    }
    return parts;
}

void package_add_name(Text *text, Slice package, uint32_t parts)
{
    for (const uint8_t *slash = NULL;
         parts > 0 && (slash = memchr(package.data, '/', package.length)); parts--) {
        Slice rest = package;
        mutf8_next(&rest);
        text_escaped(text, (Slice){package.data, (uint32_t)(MIN(rest.data, slash) - package.data)},
                     ESCAPE_NAME);
        text_char(text, '.');
        package = slice_after(package, (uint32_t)(slash - package.data) + 1);
    }
    text_escaped(text, package, ESCAPE_DOTTED);
}

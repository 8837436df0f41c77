/* assemble < SOURCE > CLASS: the assembler, for tests written in bash. */
#include "support/assembler.h"
#include "support/fixtures.h"

#include <stdio.h>

int main(void)
{
    g_autoptr(GString) source = g_string_new(NULL);
    for (int c = getchar(); c != EOF; c = getchar())
        g_string_append_c(source, (char)c);
    return fixture_print(assemble(source->str));
}

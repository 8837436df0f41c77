/* assemble < SOURCE > CLASS: the assembler, for tests written in bash. */
#include "support/assembler.h"
#include "support/fixtures.h"

int main(void)
{
    g_autofree char *source = fixture_read_input();
    return fixture_print(assemble(source));
}

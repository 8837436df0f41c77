/* giant-class > Giant.class */
#include "support/fixtures.h"

int main(void)
{
    return fixture_print(fixture_giant());
}

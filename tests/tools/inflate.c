/* inflate INPUT: opens it and inflates every class on all cores, and does nothing with them. */
#include "input/scan.h"

static void visit(const ScanClass *item G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
}

int main(int argc, char **argv)
{
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
    return argc == 2 && inputs_add(inputs, argv[1], NULL) &&
                   scan_inputs(inputs, &(Scan){.visit = visit})
               ? 0
               : 2;
}

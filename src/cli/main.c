#include "cli/arguments.h"

int main(int argc, char **argv)
{
    Console *console = console_new();
    arguments_run(console, (const char *const *)argv + (argc > 0));
    return console_finish(console);
}

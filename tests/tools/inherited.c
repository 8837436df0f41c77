/* inherited CLASS...: each class's inherited members, as Inherited.java prints them. */
#include "program/inherited.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_JDK_FIRST);
    for (int i = 1; i < argc; i++) {
        g_autoptr(GPtrArray) members =
            inherited_members(loader, loader_find_typed(loader, argv[i]));
        for (uint32_t k = 0; k < members->len; k++) {
            const SummaryMember *const member = members->pdata[k];
            printf("%s %.*s %.*s %.*s\n", argv[i], (int)member->owner->name.length,
                   member->owner->name.data, (int)member->name.length, member->name.data,
                   (int)member->descriptor.length, member->descriptor.data);
        }
    }
    return 0;
}

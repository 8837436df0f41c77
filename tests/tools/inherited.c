/* inherited CLASS...: each class's inherited members, as Inherited.java prints them. */
#include "program/hierarchy.h"
#include "query/class_lookup.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_JDK_FIRST);
    for (int i = 1; i < argc; i++) {
        g_autofree char *name = class_lookup_exact(loader, argv[i], NULL);
        g_autoptr(GPtrArray) members =
            hierarchy_inherited(loader, loader_find(loader, slice_of(name)));
        for (uint32_t k = 0; k < members->len; k++) {
            const SummaryMember *const member = members->pdata[k];
            printf("%s %.*s %.*s %.*s\n", argv[i], (int)member_owner(member)->name.length,
                   member_owner(member)->name.data, (int)member_name(member).length,
                   member_name(member).data, (int)member_descriptor(member).length,
                   member_descriptor(member).data);
        }
    }
    return 0;
}

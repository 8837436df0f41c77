/* resolve DIRECTORY: answers the questions that Hierarchies.java prints, in the same form. */
#include "program/resolve.h"

#include <stdio.h>

static Slice answer_selection(Loader *loader, const char *receiver, const SummaryMember *resolved)
{
    const Selection selection =
        resolve_select(loader, loader_find(loader, slice_of(receiver)), resolved);
    if (selection.status == SELECT_FOUND)
        return member_owner(selection.method)->name;
    return slice_of(selection.status == SELECT_ABSTRACT ? "AbstractMethodError"
                                                        : "IncompatibleClassChangeError");
}

static Slice answer(Loader *loader, const char *question, const char *owner, const char *receiver)
{
    const bool is_field = g_str_equal(question, "field");
    const bool selects = g_str_equal(question, "select");
    const Summary *const start = loader_find(loader, slice_of(owner));
    const Resolution resolution =
        is_field ? resolve_field(loader, start, slice_of("f"), slice_of("Ljava/lang/String;"))
                 : resolve_method(loader, start, slice_of(selects ? "m" : "s"),
                                  slice_of("()Ljava/lang/String;"));
    if (!resolution.member)
        return slice_of(is_field ? "NoSuchFieldError" : "NoSuchMethodError");
    return selects ? answer_selection(loader, receiver, resolution.member)
                   : member_owner(resolution.member)->name;
}

int main(int argc, char **argv)
{
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
    if (argc != 2 || !inputs_add(inputs, argv[1], NULL))
        return 2;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_JDK_FIRST);
    char question[16];
    char owner[64];
    char receiver[64];
    while (scanf("%15s %63s %63s %*s", question, owner, receiver) == 3) {
        const Slice result = answer(loader, question, owner, receiver);
        printf("%s %s %s %.*s\n", question, owner, receiver, (int)result.length, result.data);
    }
    return 0;
}

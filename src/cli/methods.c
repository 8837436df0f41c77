#include "cli/methods.h"

#include "query/class_lookup.h"
#include "query/place.h"
#include "query/typed_name.h"

static bool read_method(Console *console, Loader *loader, const char *text, TypedName *typed)
{
    if (!typed_name_read_member(typed, text) || !typed->owner || strpbrk(typed->owner, "*?"))
        return true;

    g_autoptr(GError) error = NULL;
    const Entry *const entry = class_lookup_input(loader, typed->owner, &error);
    if (!entry)
        console_report(console, STATUS_FAILED, "%s", error->message);
    place_pick_overload(typed, entry);
    return entry != NULL;
}

GArray *methods_read(Console *console, Loader *loader, const GPtrArray *typed)
{
    g_autoptr(GArray) methods = g_array_new(FALSE, TRUE, sizeof(TypedName));
    g_array_set_clear_func(methods, (GDestroyNotify)typed_name_clear);
    g_array_set_size(methods, typed ? typed->len : 0);
    for (guint i = 0; typed && i < methods->len; i++) {
        if (!read_method(console, loader, typed->pdata[i], &g_array_index(methods, TypedName, i)))
            return NULL;
    }
    return g_steal_pointer(&methods);
}

bool methods_select(const GArray *methods, Slice class_name, Slice name, Slice descriptor)
{
    for (guint i = 0; i < methods->len; i++) {
        const TypedName *const typed = &g_array_index(methods, TypedName, i);
        if (typed_name_matches(typed, name, descriptor) &&
            typed_name_allows_class(typed, class_name))
            return true;
    }
    return methods->len == 0;
}

#include "input/open_class.h"

#include "input/entry.h"

bool open_class(const Entry *entry, OpenClass *open)
{
    g_auto(EntryData) data = {0};
    if (!entry_read(entry, &data, NULL) || data.kind != ENTRY_CLASS)
        return false;
    open->bytes = g_steal_pointer(&data.bytes);
    open->has_problem = data.problem != NULL;
    open->cls = class_open_bytes(open->bytes);
    return true;
}

void open_class_clear(OpenClass *open)
{
    g_clear_pointer(&open->cls, class_free);
    g_clear_pointer(&open->bytes, g_bytes_unref);
}

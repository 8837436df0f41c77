#include "edit/releases.h"

#include "base/error.h"
#include "classfile/version.h"
#include "input/entry.h"
#include "program/hierarchy.h"

/* Each release costs a link check of the whole input. */
enum { LAST_RELEASE = 127 };

GArray *releases_of_variants(Inputs *inputs)
{
    bool present[LAST_RELEASE + 1] = {false};
    const GArray *const items = inputs_class_path(inputs)->items;
    for (guint i = 0; i < items->len; i++) {
        const ClassPathItem *const item = &g_array_index(items, ClassPathItem, i);
        if (!item->is_input || !container_is_multi_release(item->container))
            continue;
        for (size_t k = 0; k < item->container->count; k++) {
            EntryPath path;
            if (entry_path(&item->container->entries[k], &path) && path.release <= LAST_RELEASE &&
                !slice_is(path.name, "module-info"))
                present[path.release] = true;
        }
    }
    GArray *const releases = g_array_new(FALSE, FALSE, sizeof(unsigned));
    for (unsigned release = FIRST_MODULAR_RELEASE; release <= LAST_RELEASE; release++) {
        if (present[release])
            g_array_append_val(releases, release);
    }
    return releases;
}

unsigned releases_newest(Inputs *inputs)
{
    const unsigned own = inputs_release(inputs);
    g_autoptr(GArray) variants = releases_of_variants(inputs);
    return own == 0 || variants->len == 0
               ? own
               : MAX(own, g_array_index(variants, unsigned, variants->len - 1));
}

bool releases_check_target(Inputs *inputs, unsigned release, unsigned threads, GError **error)
{
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_INPUTS_FIRST);
    g_autoptr(GPtrArray) classes = hierarchy_read_classes(loader, threads);
    for (guint i = 0; i < classes->len; i++) {
        const Summary *const summary = classes->pdata[i];
        const int32_t needed = version_release(summary->major, summary->minor);
        EntryPath path;
        entry_path(summary->entry, &path);
        if (needed > (int64_t)release && path.release <= release && !(summary->flags & ACC_MODULE))
            return refuse(error,
                          "%.*s needs Java %d, and edit does not make a class run on an older one; "
                          "leave out --release %u",
                          SLICE_ARGS(summary->name), needed, release);
    }
    return true;
}

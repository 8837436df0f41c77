#include "classfile/names.h"
#include "input/archive_name.h"
#include "input/class_name.h"
#include "link/report.h"

void check_report_free(CheckReport *report)
{
    if (!report)
        return;
    g_ptr_array_unref(report->findings);
    g_ptr_array_unref(report->unreadable);
    g_free(report);
}

bool check_report_has_errors(const CheckReport *report)
{
    for (uint32_t i = 0; i < report->findings->len; i++) {
        if (!((const LinkFinding *)report->findings->pdata[i])->fault.is_warning)
            return true;
    }
    return false;
}

size_t check_report_drop(CheckReport *report, FindingTest test, void *data)
{
    g_autoptr(GPtrArray) before = report->findings;
    report->findings = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < before->len; i++) {
        if (!test(before->pdata[i], data))
            g_ptr_array_add(report->findings, g_steal_pointer(&before->pdata[i]));
    }
    return before->len - report->findings->len;
}

static bool is_about(LinkFinding *finding, void *glob)
{
    const Slice target = name_element(finding->fault.target.owner), via = finding->fault.via;
    return (target.data && class_name_matches(glob, target)) ||
           (via.data && class_name_matches(glob, via));
}

size_t check_report_drop_targets(CheckReport *report, const char *glob)
{
    g_autofree char *normalized = class_name_normalize(glob);
    return check_report_drop(report, is_about, normalized);
}

typedef struct {
    const char *path, *name, *nested; /* one glob: as typed, for a class, for those in it */
    const Container *last;            /* that was asked about, as findings come by archive */
    bool is_last_meant;
} Maker;

static bool is_within_typed(const Container *container, const char *typed)
{
    g_autofree char *name = slice_dup(container_short_name(container));
    return container_is_typed(container, typed) || archive_name_is_artifact(name, typed) ||
           (container->parent && is_within_typed(container->parent->container, typed));
}

static bool is_made_by(LinkFinding *finding, void *data)
{
    Maker *const maker = data;
    const Slice site = finding->site.owner;
    if (site.data &&
        (class_name_matches(maker->name, site) || class_name_matches(maker->nested, site)))
        return true;
    if (maker->last != finding->entry->container) {
        maker->last = finding->entry->container;
        maker->is_last_meant = is_within_typed(maker->last, maker->path);
    }
    return maker->is_last_meant;
}

size_t check_report_drop_makers(CheckReport *report, const char *glob)
{
    g_autofree char *path = g_strndup(glob, strlen(glob) - g_str_has_suffix(glob, "/"));
    g_autofree char *name = class_name_normalize(glob);
    g_autofree char *nested = g_strconcat(name, "$*", NULL);
    return check_report_drop(report, is_made_by, &(Maker){path, name, nested});
}

#include "query/trace/packaging.h"

#include "base/cut.h"
#include "classfile/names.h"
#include "input/archive_name.h"
#include "input/entry.h"
#include "input/manifest.h"

bool packaging_names(const TracedFrame *frame, const Entry *entry)
{
    return frame->jar.data && slice_equal(frame->jar, container_short_name(entry->container));
}

static Slice version_in_name(Slice jar)
{
    return jar.data && slice_has_suffix(jar, ".jar") ? archive_name_split(jar).version : NO_TEXT;
}

/* As Package.getImplementationVersion. */
static Slice version_in_manifest(const Entry *entry)
{
    static const char HEADER[] = "Implementation-Version";
    const Manifest *const manifest = manifest_of(entry->container);
    g_autofree char *package =
        g_strdup_printf("%.*s/", SLICE_ARGS(name_package(entry_class_name(entry))));
    const char *version = manifest_value(g_hash_table_lookup(manifest->sections, package), HEADER);
    version = version ? version : manifest_value(&manifest->main, HEADER);
    return version ? trimmed(slice_of(version)) : NO_TEXT;
}

Slice packaging_version(const Entry *entry)
{
    const Slice version = version_in_manifest(entry);
    return version.data ? version : version_in_name(container_short_name(entry->container));
}

bool packaging_has_other_jar(const TracedFrame *frame, const Entry *entry)
{
    if (!frame->jar.data && !frame->jar_version.data)
        return false;
    const Slice declared = version_in_manifest(entry);
    if (frame->jar_version.data && declared.data)
        return !slice_equal(trimmed(frame->jar_version), declared);
    if (packaging_names(frame, entry))
        return false;

    const Slice named = version_in_name(frame->jar);
    const Slice ran = named.data ? named : frame->jar_version;
    const Slice here = packaging_version(entry);
    return ran.data && here.data && !slice_equal(ran, here) &&
           !slice_equal(ran, version_in_name(container_short_name(entry->container))) &&
           !slice_equal(frame->jar_version, here);
}

bool packaging_has_other_jdk(const TracedFrame *frame, unsigned release)
{
    const Slice version = frame->module_version.data ? frame->module_version : frame->jar_version;
    const uint32_t ran =
        leading_number(slice_has_prefix(version, "1.") ? slice_after(version, 2) : version);
    return ran > 0 && release > 0 && ran != release;
}

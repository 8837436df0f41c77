/* A stub's path is RELEASES/MODULE/NAME.sig, with a digit in base 36 for each release that it is
 * for. The ct.sym of JDK 11 and before has no MODULE. */
#include "input/release_api.h"

#include "classfile/names.h"
#include "classfile/version.h"
#include "input/entry.h"

enum { FIRST_WITH_MODULE_FOLDERS = 12 };

struct ReleaseApi {
    Container *container;
    unsigned release;
    GHashTable *stubs;    /* Slice -> Entry */
    GHashTable *packages; /* Slice: those with a stub, for this release or any other */
};

static Slice take_folder(Slice *path)
{
    const uint8_t *const slash = memchr(path->data, '/', path->length);
    const Slice folder = {path->data, slash ? (uint32_t)(slash - path->data) : 0};
    *path = slice_after(*path, slash ? folder.length + 1 : 0);
    return folder;
}

ReleaseApi *release_api_open(const Jdk *jdk, unsigned release)
{
    static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    g_autofree char *file = g_build_filename(jdk->home, "lib", "ct.sym", NULL);
    Container *const container = release < sizeof DIGITS - 1 ? container_open(file, NULL) : NULL;
    if (!container)
        return NULL;
    ReleaseApi *const api = g_new(ReleaseApi, 1);
    *api = (ReleaseApi){container, release, slice_table_new(g_free, NULL),
                        slice_table_new(g_free, NULL)};
    for (size_t i = 0; i < container->count; i++) {
        const Entry *const entry = &container->entries[i];
        if (!g_str_has_suffix(entry->name, ".sig"))
            continue;
        Slice name = {(const uint8_t *)entry->name,
                      (uint32_t)(strlen(entry->name) - strlen(".sig"))};
        const Slice releases = take_folder(&name);
        if (jdk->release >= FIRST_WITH_MODULE_FOLDERS)
            take_folder(&name);
        const Slice package = name_package(name);
        if (!g_hash_table_contains(api->packages, &package))
            g_hash_table_add(api->packages, g_memdup2(&package, sizeof package));
        if (package.length > 0 && memchr(releases.data, DIGITS[release], releases.length))
            g_hash_table_insert(api->stubs, g_memdup2(&name, sizeof name), (void *)entry);
    }
    if (release_api_stub(api, slice_of("java/lang/Object")))
        return api;
    release_api_free(api);
    return NULL;
}

void release_api_free(ReleaseApi *api)
{
    g_hash_table_unref(api->stubs);
    g_hash_table_unref(api->packages);
    container_free(api->container);
    g_free(api);
}

const Entry *release_api_stub(const ReleaseApi *api, Slice name)
{
    return g_hash_table_lookup(api->stubs, &name);
}

bool release_api_holds(const ReleaseApi *api, const Entry *entry)
{
    return entry->container == api->container;
}

bool release_api_may_omit(const ReleaseApi *api, Slice name)
{
    static const char *const ALWAYS[] = {
        "sun/",           "jdk/internal/",    "com/sun/org/apache/", "com/sun/xml/internal/",
        "com/sun/corba/", "com/sun/net/ssl/", "com/sun/image/codec/"};
    static const char *const BEFORE_MODULES[] = {"com/sun/nio/file/", "jdk/jfr/",
                                                 "jdk/management/jfr/", "jdk/nashorn/",
                                                 "netscape/javascript/"};
    bool may = false;
    for (size_t i = 0; i < G_N_ELEMENTS(ALWAYS); i++)
        may |= slice_has_prefix(name, ALWAYS[i]);
    for (size_t i = 0; api->release < FIRST_MODULAR_RELEASE && i < G_N_ELEMENTS(BEFORE_MODULES);
         i++)
        may |= slice_has_prefix(name, BEFORE_MODULES[i]);
    return may && !release_api_stub(api, name);
}

bool release_api_lacks(const ReleaseApi *api, const Entry *newest)
{
    const Slice name = entry_class_name(newest);
    const Slice package = name_package(name);
    return !release_api_may_omit(api, name) &&
           (slice_has_prefix(name, "java/") || g_hash_table_contains(api->packages, &package));
}

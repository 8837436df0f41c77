/* Which library an archive is, and which others are mixed into it. */
#include "program/contents/survey.h"

#include "input/archive_name.h"
#include "input/manifest.h"
#include "program/contents/shading.h"

/* The value of `key` in the simple properties that build tools write. */
static const char *keep_property(Identity *identity, char **lines, const char *key)
{
    for (; *lines; lines++) {
        if (!g_str_has_prefix(g_strstrip(*lines), key))
            continue;
        const char *const rest = *lines + strlen(key);
        const size_t gap = strspn(rest, " \t=:");
        if (gap > 0)
            return identity_keep(identity, rest + gap);
    }
    return NULL;
}

static bool is_maven_file(const Entry *entry, const char *ending)
{
    return g_str_has_suffix(entry->name, ending) && strstr(entry->name, "META-INF/maven/");
}

static void read_pom_properties(Archive *archive, const Entry *entry)
{
    Identity *const identity = &archive->identity;
    g_autofree char *text = identity_read_text(entry);
    g_auto(GStrv) lines = g_strsplit_set(text ? text : "", "\r\n", -1);
    const KnownLibrary library = {keep_property(identity, lines, "groupId"),
                                  keep_property(identity, lines, "artifactId"),
                                  keep_property(identity, lines, "version"),
                                  .evidence = KNOWN_BY_POM,
                                  .archive = archive,
                                  .record = entry};
    if (library.artifact)
        g_array_append_val(identity->libraries, library);
}

/* "gson-2.2.4.jar" is gson, of version 2.2.4. */
static KnownLibrary library_of_file_name(Archive *archive)
{
    const ArchiveName parts = archive_name_split(archive_name(archive));
    g_autofree char *name = slice_dup(parts.artifact);
    g_autofree char *version = slice_dup(parts.version);
    return (KnownLibrary){.artifact = identity_keep(&archive->identity, name),
                          .version = identity_keep(&archive->identity, version),
                          .evidence = KNOWN_BY_FILE_NAME,
                          .archive = archive};
}

/* Without a pom: the file's name, with the manifest's version if that has none. */
static void guess_own(Archive *archive, KnownLibrary named)
{
    static const char *const HEADERS[] = {"Implementation-Version", "Bundle-Version"};
    for (size_t i = 0; !named.version && i < G_N_ELEMENTS(HEADERS); i++) {
        named.version =
            identity_keep(&archive->identity, container_manifest(archive->container, HEADERS[i]));
        named.evidence = KNOWN_BY_MANIFEST;
    }
    named.record = manifest_of(archive->container)->entry;
    if (named.artifact && named.version && !archive->is_loose)
        archive->identity.own = named;
}

/* How surely a pom is the archive's own; 0 if it is not. */
static uint32_t claim_of(const Archive *archive, Shading *shading, const KnownLibrary *library,
                         const char *file)
{
    const Identity *const identity = &archive->identity;
    g_autofree char *versioned = g_strconcat(library->artifact, "-", library->version, NULL);
    if (g_str_equal(library->artifact, file) ||
        (library->version && slice_has_prefix(archive_name(archive), versioned)))
        return 3;
    const Whereabouts found = shading_locate(shading, library, "");
    if (found.is_relocated)
        return 0;
    const char *const main = identity->start_class ? identity->start_class : identity->main_class;
    if (main && library->group && g_str_has_prefix(main, library->group))
        return 1 + (found.package && g_str_has_prefix(main, found.package));
    return identity->libraries->len == 1 &&
           (!found.package || 2 * found.classes >= archive->own.of[CONTENT_CLASS].files);
}

static void choose_own(Archive *archive, Shading *shading)
{
    GArray *const libraries = archive->identity.libraries;
    const KnownLibrary named = library_of_file_name(archive);
    uint32_t best = 0;
    uint32_t best_claim = 0;
    for (uint32_t i = 0; i < libraries->len; i++) {
        const uint32_t claim =
            claim_of(archive, shading, &g_array_index(libraries, KnownLibrary, i),
                     named.artifact ? named.artifact : "");
        best = claim > best_claim ? i : best;
        best_claim = MAX(claim, best_claim);
    }
    if (best_claim == 0) {
        guess_own(archive, named);
        return;
    }
    archive->identity.own = g_array_index(libraries, KnownLibrary, best);
    g_array_remove_index(libraries, best);
}

static void locate_libraries(Archive *archive, Shading *shading)
{
    Identity *const identity = &archive->identity;
    g_autofree char *file = slice_dup(archive_name(archive));
    const char *const host = identity->own.artifact ? identity->own.artifact : file;
    for (uint32_t i = 0; i < identity->libraries->len; i++) {
        KnownLibrary *const library = &g_array_index(identity->libraries, KnownLibrary, i);
        const Whereabouts found = shading_locate(shading, library, host);
        library->relocated_to = identity_keep(identity, found.is_relocated ? found.package : NULL);
    }
    /* In a directory, what comes before a package is as likely a build's folders. */
    if (archive->container->kind != CONTAINER_ZIP)
        return;
    g_autoptr(GPtrArray) strays = shading_strays(shading);
    for (uint32_t i = 0; i < strays->len; i++) {
        const char *const package = identity_keep(identity, strays->pdata[i]);
        const KnownLibrary stray = {.artifact = shading_original(package),
                                    .relocated_to = package,
                                    .evidence = KNOWN_BY_PACKAGE,
                                    .archive = archive};
        g_array_append_val(identity->libraries, stray);
    }
}

void libraries_read(Archive *archive)
{
    g_autoptr(Shading) shading = shading_new(archive);
    for (size_t i = 0; i < archive->count; i++) {
        if (is_maven_file(&archive->entries[i], "/pom.properties"))
            read_pom_properties(archive, &archive->entries[i]);
    }
    for (size_t i = 0; i < archive->count && archive->identity.libraries->len > 1; i++) {
        const Entry *const entry = &archive->entries[i];
        g_autofree char *pom = is_maven_file(entry, "/pom.xml") ? identity_read_text(entry) : NULL;
        if (pom)
            shading_read_pom(shading, pom);
    }
    choose_own(archive, shading);
    locate_libraries(archive, shading);
}

/* Runs of digits compare as numbers, so that 2.9 comes before 2.15. */
static int compare_versions(const char *a, const char *b)
{
    for (; *a && *b; a++, b++) {
        const size_t first = strspn(a, "0123456789");
        const size_t second = strspn(b, "0123456789");
        const int order =
            first != second ? (first > second) - (first < second) : strncmp(a, b, MAX(first, 1));
        if (order)
            return order;
        a += MAX(first, 1) - 1;
        b += MAX(first, 1) - 1;
    }
    return (*a != '\0') - (*b != '\0');
}

/* org.codehaus.jackson belongs beside jackson-core. */
static const char *sorting_name(const KnownLibrary *library)
{
    return library->evidence == KNOWN_BY_PACKAGE ? strrchr(library->artifact, '.') + 1
                                                 : library->artifact;
}

static int compare_libraries(const void *a, const void *b)
{
    const KnownLibrary *const first = *(KnownLibrary *const *)a;
    const KnownLibrary *const second = *(KnownLibrary *const *)b;
    const int order = g_ascii_strcasecmp(sorting_name(first), sorting_name(second));
    return order ? order
                 : compare_versions(first->version ? first->version : "",
                                    second->version ? second->version : "");
}

GPtrArray *archives_libraries(Archives archives)
{
    GPtrArray *const libraries = g_ptr_array_new();
    for (uint32_t i = 0; i < archives.count; i++) {
        const Identity *const identity = &archives.items[i]->identity;
        if (identity->own.artifact)
            g_ptr_array_add(libraries, (void *)&identity->own);
        for (uint32_t k = 0; k < identity->libraries->len; k++)
            g_ptr_array_add(libraries, &g_array_index(identity->libraries, KnownLibrary, k));
    }
    g_ptr_array_sort(libraries, compare_libraries);
    return libraries;
}

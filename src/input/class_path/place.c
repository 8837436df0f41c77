#include "input/class_path/place.h"

#include "base/error.h"
#include "base/parallel.h"
#include "input/class_path/url.h"
#include "input/entry.h"
#include "input/manifest.h"

#include <stdlib.h>
#include <string.h>

/* How far a container has been placed. */
enum { PLACED = 1, PLACED_VISIBLE = 2, PLACED_CLASSES = 4, PLACED_JARS = 8 };

void class_place_warn(ClassPathBuilder *builder, const char *format, ...)
{
    FORMAT_ARGUMENTS(text, format);
    g_ptr_array_add(builder->path.warnings, g_steal_pointer(&text));
}

void class_place_remember(ClassPathBuilder *builder, Container *container)
{
    const char *path = container->path;
    char *real = path ? realpath(path, NULL) : NULL;
    if (real && !g_hash_table_contains(builder->known, real))
        g_hash_table_insert(builder->known, real, container);
    else
        free(real);
}

Container *class_place_open(ClassPathBuilder *builder, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    Container *container = real ? g_hash_table_lookup(builder->known, real) : NULL;
    if (container)
        return container;
    g_autoptr(GError) error = NULL;
    container = container_open(strcmp(path, "-") == 0 ? "./-" : path, &error);
    if (container) {
        g_ptr_array_add(builder->owned, container);
        class_place_remember(builder, container);
    } else {
        class_place_warn(builder, "%s", error->message);
    }
    return container;
}

static const char *packed_library(const Entry *entry)
{
    const char *const top = entry_packed_under(entry, "/lib/");
    return top ? top : entry_packed_under(entry, "/lib-provided/");
}

typedef struct {
    ClassPathBuilder *builder;
    GPtrArray *candidates; /* Entry */
    GPtrArray *found;      /* Container */
    bool is_input;
} Opening;

typedef struct {
    const Entry *entry;
    Container *nested;
    GError *error;
} Opened;

static void open_candidates(const Turn *turn, void *user)
{
    const Opening *const opening = user;
    for (size_t i = 0; i < turn->count; i++) {
        Opened *const opened = (Opened *)turn->results + i;
        opened->entry = opening->candidates->pdata[turn->first + i];
        if (entry_kind(opened->entry) == ENTRY_ARCHIVE)
            opened->nested = container_open_nested(opened->entry, &opened->error);
        /* Placing it will ask for this, on one core. */
        if (opened->nested && opened->nested->kind == CONTAINER_ZIP)
            manifest_of(opened->nested);
    }
}

static bool take_opened(void *result, const GString *text G_GNUC_UNUSED, void *user)
{
    const Opening *const opening = user;
    const Opened *const opened = result;
    g_autoptr(GError) error = opened->error;
    if (opened->nested) {
        class_place_remember(opening->builder, opened->nested);
        g_ptr_array_add(opening->found, opened->nested);
    } else if (error && opening->is_input) {
        g_ptr_array_add(opening->builder->path.unopened, g_strdup(error->message));
    } else if (error && packed_library(opened->entry)) {
        class_place_warn(opening->builder, "%s", error->message);
    }
    return true;
}

/* The archives in a container: for an input all of them, as a scan finds them. */
static GPtrArray *nested_in(ClassPathBuilder *builder, Container *container)
{
    enum { TURN_ENTRIES = 4 };
    GPtrArray *const known = g_hash_table_lookup(builder->nested, container);
    if (known)
        return known;
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    Opening opening = {builder, candidates, g_ptr_array_new(),
                       g_hash_table_contains(builder->inputs, container)};
    g_hash_table_insert(builder->nested, container, opening.found);
    uint32_t likely = 0;
    for (size_t i = 0; i < container->count; i++) {
        Entry *const entry = &container->entries[i];
        const EntryKind guess = entry_guess_kind(entry);
        const bool is_wanted = opening.is_input || packed_library(entry) ||
                               (guess == ENTRY_ARCHIVE && container->kind == CONTAINER_ZIP);
        if (is_wanted && guess != ENTRY_CLASS)
            g_ptr_array_add(candidates, entry);
        likely += is_wanted && guess == ENTRY_ARCHIVE;
    }
    Progress unwatched = {0};
    /* A look at a jar's resources takes less than starting a thread. */
    g_autoptr(Crew) crew = crew_new(likely > TURN_ENTRIES ? builder->threads : 1, &unwatched);
    crew_map(crew, &(OrderedMap){candidates->len, sizeof(Opened), NULL, open_candidates,
                                 take_opened, .user = &opening, TURN_ENTRIES});
    return opening.found;
}

void class_place_know_input(ClassPathBuilder *builder, Container *container)
{
    class_place_remember(builder, container);
    g_hash_table_add(builder->inputs, container);
    const GPtrArray *const nested = nested_in(builder, container);
    for (uint32_t i = 0; i < nested->len; i++)
        class_place_know_input(builder, nested->pdata[i]);
}

/* Whether it only carries other archives, as a folder, an ear, an aar or a distribution does. */
static bool is_carrier(const Container *container)
{
    static const char *const endings[] = {".zip", ".ear", ".aar", NULL};
    const char *const dot = strrchr(container->source, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot : "", -1);
    if (container->kind == CONTAINER_DIRECTORY || g_strv_contains(endings, ending))
        return true;
    for (size_t i = 0; i < container->count; i++) {
        if (entry_guess_kind(&container->entries[i]) == ENTRY_CLASS)
            return false;
    }
    return !g_str_equal(ending, ".jar");
}

/* Whether the manifest tells a loader of its own about the jar: OSGi, Eclipse or an early Boot. */
static bool is_declared(const Entry *entry)
{
    static const char *const lists[] = {"Bundle-ClassPath", "Rsrc-Class-Path"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        const char *const value = container_manifest(entry->container, lists[i]);
        if (value && strstr(value, entry->name))
            return true;
    }
    return g_str_has_prefix(entry->name, "lib/") &&
           container_manifest(entry->container, "Start-Class");
}

static int depth_of(const Container *nested)
{
    int depth = 0;
    for (const char *at = nested->parent->name; *at; at++)
        depth += *at == '/';
    return depth;
}

static int by_depth(const void *a, const void *b)
{
    return depth_of(*(Container *const *)a) - depth_of(*(Container *const *)b);
}

static void place_nested(ClassPathBuilder *builder, Container *container, Way way)
{
    g_autoptr(GPtrArray) all = g_ptr_array_copy(nested_in(builder, container), NULL, NULL);
    const bool carries = all->len > 0 && way.opens_jars && is_carrier(container);
    /* A subfolder's jars are extras, such as plug-ins or old versions, and shadow none above. */
    if (carries)
        g_ptr_array_sort(all, by_depth);
    /* Whatever unpacks a carrier is no JVM. */
    if (!obstacle_hides(way.obstacle) || (carries && way.obstacle.culprit == container))
        way.obstacle = (Obstacle){0};
    for (uint32_t i = 0; i < all->len; i++) {
        Container *const nested = all->pdata[i];
        const char *const top = packed_library(nested->parent);
        Way inner = {way.obstacle, way.opens_jars, way.opens_jars};
        const bool is_read = way.opens_jars && (carries || top || is_declared(nested->parent));
        if (!is_read && !inner.obstacle.kind)
            inner.obstacle = top ? (Obstacle){OBSTACLE_PACKED, container, top}
                                 : (Obstacle){OBSTACLE_NESTED, nested};
        class_place(builder, nested, inner);
    }
}

static Obstacle jar_obstacle(ClassPathBuilder *builder, Container *jar)
{
    const ZipFlaw flaw = jar->flaw;
    if (flaw.text && (builder->release == 0 || builder->release >= flaw.since))
        return (Obstacle){OBSTACLE_DIRECTORY, jar, flaw.text};
    const Manifest *const manifest = manifest_of(jar);
    if (manifest->flaw)
        return (Obstacle){manifest_spoils_jar(manifest) ? OBSTACLE_SPOILED : OBSTACLE_MANIFEST, jar,
                          manifest->flaw};
    g_auto(GStrv) urls = class_url_split(jar->path ? container_manifest(jar, "Class-Path") : NULL);
    for (char **url = urls; *url; url++) {
        if (class_url_is_malformed(*url))
            return (Obstacle){OBSTACLE_URL, jar, g_string_chunk_insert_const(builder->texts, *url)};
    }
    return (Obstacle){0};
}

static Obstacle own_obstacle(ClassPathBuilder *builder, Container *container, Way way)
{
    if (container->kind == CONTAINER_ZIP)
        return jar_obstacle(builder, container);
    return container->kind == CONTAINER_DIRECTORY || way.opens_classes
               ? (Obstacle){0}
               : (Obstacle){OBSTACLE_NO_JAR, container};
}

/* A JVM passes over a URL that leads nowhere, in silence. So do we, but for two usual mistakes. */
static void follow_url(ClassPathBuilder *builder, const Container *jar, const char *url,
                       const char *folder, Way way)
{
    g_autofree char *path = class_url_resolve(url, folder);
    if (!path)
        return;
    const bool is_folder = g_str_has_suffix(path, "/");
    const bool warns = g_hash_table_contains(builder->inputs, jar);
    if (g_file_test(path, is_folder ? G_FILE_TEST_IS_DIR : G_FILE_TEST_IS_REGULAR)) {
        Container *const target = class_place_open(builder, path);
        way.url_path = path;
        if (target)
            class_place(builder, target, way);
    } else if (warns && g_file_test(path, G_FILE_TEST_IS_DIR)) {
        class_place_warn(builder,
                         "%s: as for java, the folder %s in its Class-Path counts only "
                         "with a / at its end",
                         jar->source, url);
    } else if (warns && g_str_has_suffix(path, "/*")) {
        class_place_warn(builder,
                         "%s: as for java, %s in its Class-Path is no wildcard; list "
                         "the jars",
                         jar->source, url);
    }
}

/* A JVM resolves the links to a jar that the command line names, but not to one that a Class-Path
 * does. So one jar may be followed from several folders. */
static void follow_manifest(ClassPathBuilder *builder, Container *jar, Way way)
{
    if (jar->kind != CONTAINER_ZIP || !jar->path)
        return;
    const char *const value = container_manifest(jar, "Class-Path");
    const char *const unended = manifest_unended(manifest_of(jar), "Class-Path");
    if (!value && !unended)
        return;
    Way onward = {.obstacle = way.obstacle, .wildcard = way.wildcard};
    if (!value && !obstacle_hides(way.obstacle))
        onward.obstacle = (Obstacle){OBSTACLE_UNENDED, jar};
    g_autofree char *base = way.url_path ? g_strdup(way.url_path) : realpath(jar->path, NULL);
    g_autofree char *folder = base ? g_path_get_dirname(base) : NULL;
    g_autofree char *real = folder ? realpath(folder, NULL) : NULL;
    if (!real || !g_hash_table_add(builder->followed,
                                   g_strdup_printf("%p %d %s", (void *)jar,
                                                   obstacle_hides(onward.obstacle), real)))
        return;
    g_auto(GStrv) urls = class_url_split(value ? value : unended);
    for (char **url = urls; *url; url++)
        follow_url(builder, jar, *url, folder, onward);
}

static void warn_of_unended(ClassPathBuilder *builder, Container *jar)
{
    static const char *const heeded[] = {"Add-Exports", "Add-Opens", "Multi-Release"};
    for (size_t i = 0; jar->kind == CONTAINER_ZIP && i < G_N_ELEMENTS(heeded); i++) {
        if (manifest_unended(manifest_of(jar), heeded[i]))
            class_place_warn(builder,
                             "%s: a JVM ignores its %s, as the manifest's last line has "
                             "no end",
                             jar->source, heeded[i]);
    }
}

static ClassPathItem *find_item(GArray *items, const Container *container)
{
    ClassPathItem *item = (void *)items->data;
    while (item->container != container)
        item++;
    return item;
}

/* False if this way adds nothing to those before it. */
static bool put_item(ClassPathBuilder *builder, Container *container, Way way)
{
    GArray *const items = builder->path.items;
    const unsigned before = GPOINTER_TO_UINT(g_hash_table_lookup(builder->placed, container));
    const unsigned opened =
        (way.opens_classes ? PLACED_CLASSES : 0U) | (way.opens_jars ? PLACED_JARS : 0U);
    const unsigned now =
        before | PLACED | (obstacle_hides(way.obstacle) ? 0U : PLACED_VISIBLE | opened);
    if (now == before)
        return false;
    g_hash_table_insert(builder->placed, container, GUINT_TO_POINTER(now));
    if (before & PLACED_VISIBLE) {
        find_item(items, container)->opens_classes = now & PLACED_CLASSES;
        return true;
    }
    if (before)
        g_array_remove_index(
            items, (guint)(find_item(items, container) - (ClassPathItem *)(void *)items->data));
    else
        warn_of_unended(builder, container);
    const ClassPathItem item = {.container = container,
                                .is_input = g_hash_table_contains(builder->inputs, container),
                                .opens_classes = way.opens_classes,
                                .wildcard = way.wildcard,
                                .obstacle = way.obstacle};
    g_array_append_val(items, item);
    return true;
}

void class_place(ClassPathBuilder *builder, Container *container, Way way)
{
    if (!obstacle_hides(way.obstacle))
        way.obstacle = own_obstacle(builder, container, way);
    const bool is_news = put_item(builder, container, way);
    follow_manifest(builder, container, way);
    if (is_news)
        place_nested(builder, container, way);
}

Obstacle class_path_obstacle(const ClassPathItem *item, const Entry *entry)
{
    if (obstacle_hides(item->obstacle))
        return item->obstacle;
    const char *const top = item->opens_classes ? NULL : entry_packed_under(entry, "/classes/");
    if (top)
        return (Obstacle){OBSTACLE_PACKED, item->container, top};
    /* The manifest is read to define a package, and the unnamed one needs no defining. */
    const Slice name = item->obstacle.kind ? entry_class_name(entry) : (Slice){NULL, 0};
    return name.data && memchr(name.data, '/', name.length) ? item->obstacle : (Obstacle){0};
}

#include "classfile/names.h"
#include "present/reports/linkage.h"
#include "present/reports/linkage_digest.h"
#include "present/text/escape.h"

/* The archive that makes a group's first finding, and the one that it is at odds with. */
typedef struct {
    const Container *maker, *rival;
    uintptr_t standing;
    uint32_t groups, order;
    bool is_own;
} Parties;

typedef struct {
    LinkageGroup group;
    const Parties *parties;
} RankedGroup;

static void group_free(void *data)
{
    g_ptr_array_unref(((LinkageGroup *)data)->findings);
    g_free(data);
}

static void archive_free(void *data)
{
    g_ptr_array_unref(((LinkageArchive *)data)->groups);
    g_free(data);
}

static LinkageGroup *add_group(GPtrArray *groups, uint32_t standing)
{
    RankedGroup *const ranked = g_new(RankedGroup, 1);
    *ranked = (RankedGroup){{g_ptr_array_new(), standing}};
    g_ptr_array_add(groups, ranked);
    return &ranked->group;
}

static void write_key(Text *text, const LinkFinding *finding)
{
    text_char(text, finding->fault.is_warning ? 'w' : 'e');
    text_char(text, (char)('0' + finding->kind));
    if (finding->library_length > 0) {
        text_escaped(text, finding_library(finding), ESCAPE_NAME);
        return;
    }
    linkage_reason(text, finding);
    if (finding->fault.target.name.data)
        linkage_symbol(text, &finding->fault.target, NAMES_QUALIFIED);
    if (finding_error(finding) == LINK_DUPLICATE)
        linkage_origin(text, finding->entry, NAMES_QUALIFIED);
}

static void find_groups(LinkageDigest *digest, const GPtrArray *findings)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) key = g_string_new(NULL);
    for (uint32_t i = 0; i < findings->len; i++) {
        const LinkFinding *const finding = findings->pdata[i];
        Text text = text_on(g_string_truncate(key, 0), TEXT_PLAIN);
        write_key(&text, finding);
        LinkageGroup *group = g_hash_table_lookup(by_key, key->str);
        if (!group) {
            group = add_group(digest->groups,
                              finding->fault.is_warning ? STANDING_WARNING : finding->kind);
            g_hash_table_insert(by_key, g_strdup(key->str), group);
            digest->counts[group->standing]++;
        }
        g_ptr_array_add(group->findings, (void *)finding);
    }
}

static const Container *archive_of(const Entry *entry)
{
    return entry && entry->container->kind != CONTAINER_FILE ? entry->container : NULL;
}

static guint parties_hash(const void *key)
{
    const Parties *const parties = key;
    return g_direct_hash(parties->maker) * 31 + g_direct_hash(parties->rival);
}

static gboolean parties_equal(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(Parties, groups)) == 0;
}

/* Two archives with many errors between them are the likeliest to be of the wrong versions. */
static int by_urgency(const void *first, const void *second)
{
    const Parties *const a = (*(RankedGroup *const *)first)->parties;
    const Parties *const b = (*(RankedGroup *const *)second)->parties;
    if (a->standing != b->standing)
        return a->standing < b->standing ? -1 : 1;
    if (a->is_own != b->is_own)
        return a->is_own ? -1 : 1;
    if (a->groups != b->groups)
        return a->groups > b->groups ? -1 : 1;
    return (int)a->order - (int)b->order;
}

static void rank_groups(GPtrArray *groups, const Container *own)
{
    g_autoptr(GHashTable) all = g_hash_table_new_full(parties_hash, parties_equal, g_free, NULL);
    for (uint32_t i = 0; i < groups->len; i++) {
        RankedGroup *const ranked = groups->pdata[i];
        const LinkFinding *const first = linkage_group_first(&ranked->group);
        const Parties key = {archive_of(first->entry), archive_of(first->rival),
                             ranked->group.standing, .order = i,
                             .is_own = first->entry->container == own && !first->fault.is_warning};
        if (!g_hash_table_contains(all, &key))
            g_hash_table_add(all, g_memdup2(&key, sizeof key));
        Parties *const parties = g_hash_table_lookup(all, &key);
        parties->groups++;
        ranked->parties = parties;
    }
    g_ptr_array_sort(groups, by_urgency);
    const Parties *last = NULL;
    for (uint32_t i = 0; i < groups->len; i++) {
        RankedGroup *const ranked = groups->pdata[i];
        ranked->group.kin = ranked->parties == last ? 0 : ranked->parties->groups;
        last = g_steal_pointer(&ranked->parties);
    }
}

static int by_counts(const void *first, const void *second)
{
    const LinkageArchive *const a = *(LinkageArchive *const *)first;
    const LinkageArchive *const b = *(LinkageArchive *const *)second;
    for (uint32_t i = 0; i < STANDING_COUNT; i++) {
        if (a->counts[i] != b->counts[i])
            return a->counts[i] > b->counts[i] ? -1 : 1;
    }
    return 0;
}

static void share_out(LinkageDigest *digest, GHashTable *archives, const LinkageGroup *group)
{
    g_autoptr(GHashTable) shares = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < group->findings->len; i++) {
        LinkFinding *const finding = group->findings->pdata[i];
        LinkageArchive *archive = g_hash_table_lookup(archives, archive_of(finding->entry));
        if (!archive) {
            archive = g_new(LinkageArchive, 1);
            *archive = (LinkageArchive){finding->entry, g_ptr_array_new_with_free_func(group_free)};
            g_hash_table_insert(archives, (void *)archive_of(finding->entry), archive);
            g_ptr_array_add(digest->archives, archive);
        }
        LinkageGroup *share = g_hash_table_lookup(shares, archive);
        if (!share) {
            share = add_group(archive->groups, group->standing);
            g_hash_table_insert(shares, archive, share);
            archive->counts[group->standing]++;
        }
        g_ptr_array_add(share->findings, finding);
    }
}

LinkageDigest *linkage_digest_new(const GPtrArray *findings, const Container *own)
{
    LinkageDigest *const digest = g_new(LinkageDigest, 1);
    *digest = (LinkageDigest){g_ptr_array_new_with_free_func(group_free),
                              g_ptr_array_new_with_free_func(archive_free)};
    find_groups(digest, findings);
    digest->warnings = digest->counts[STANDING_WARNING];
    digest->errors = digest->groups->len - digest->warnings;
    rank_groups(digest->groups, own);
    g_autoptr(GHashTable) archives = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < digest->groups->len; i++)
        share_out(digest, archives, digest->groups->pdata[i]);
    g_ptr_array_sort(digest->archives, by_counts);
    return digest;
}

void linkage_digest_free(LinkageDigest *digest)
{
    g_ptr_array_unref(digest->groups);
    g_ptr_array_unref(digest->archives);
    g_free(digest);
}

Slice linkage_group_package(const LinkageGroup *group)
{
    Slice package = name_package(linkage_group_first(group)->fault.target.owner);
    for (uint32_t i = 1; i < group->findings->len; i++) {
        const LinkFinding *const finding = group->findings->pdata[i];
        while (package.length > 0 && !name_is_under(finding->fault.target.owner, package))
            package = name_package(package);
    }
    return package;
}

bool linkage_digest_is_large(const LinkageDigest *digest)
{
    enum { FEW_GROUPS = 4 };
    return digest->groups->len > FEW_GROUPS || digest->archives->len > 1;
}

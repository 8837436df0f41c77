#include "input/signing.h"

#include "input/entry.h"
#include "input/jar/signer.h"
#include "input/limits.h"
#include "input/manifest.h"

typedef enum { DIGEST_ABSENT, DIGEST_HOLDS, DIGEST_FAILS } Verdict;

/* Holds bytes against each header that is an algorithm's name and then `ending`. */
static Verdict test_digests(const ManifestSection *section, const char *ending, Slice bytes)
{
    static const struct {
        const char *name;
        GChecksumType type;
    } algorithms[] = {{"SHA-256", G_CHECKSUM_SHA256}, {"SHA-384", G_CHECKSUM_SHA384},
                      {"SHA-512", G_CHECKSUM_SHA512}, {"SHA1", G_CHECKSUM_SHA1},
                      {"SHA-1", G_CHECKSUM_SHA1},     {"SHA", G_CHECKSUM_SHA1}};
    enum { LONGEST_DIGEST = 64 };
    for (size_t i = 0; i < G_N_ELEMENTS(algorithms); i++) {
        g_autofree char *name = g_strconcat(algorithms[i].name, ending, NULL);
        const char *const value = manifest_value(section, name);
        if (!value)
            continue;
        g_autoptr(GChecksum) checksum = g_checksum_new(algorithms[i].type);
        uint8_t found[LONGEST_DIGEST];
        gsize found_size = sizeof found;
        g_checksum_update(checksum, bytes.data, bytes.length);
        g_checksum_get_digest(checksum, found, &found_size);
        gsize size = 0;
        g_autofree uint8_t *expected = g_base64_decode(value, &size);
        return size == found_size && memcmp(expected, found, size) == 0 ? DIGEST_HOLDS
                                                                        : DIGEST_FAILS;
    }
    return DIGEST_ABSENT;
}

/* Some early signers left a section's empty line out of its digest. */
static Verdict test_section(const ManifestSection *claim, const ManifestSection *section)
{
    Slice bytes = slice_of_string(section->bytes);
    const Verdict verdict = test_digests(claim, "-Digest", bytes);
    if (verdict != DIGEST_FAILS || !g_str_has_suffix(section->bytes->str, "\n"))
        return verdict;
    bytes.length -= g_str_has_suffix(section->bytes->str, "\r\n") ? 2 : 1;
    return test_digests(claim, "-Digest", bytes);
}

static void add_signer(Signing *signing, const char *name, const char *signer)
{
    const char *const others = g_hash_table_lookup(signing->signers, name);
    if (others && strstr(others, signer))
        return;
    /* In order, so that it does not matter which signature file comes first. */
    const size_t width = strlen(signer);
    GString *const all = g_string_new(others);
    size_t at = 0;
    while (at < all->len && strncmp(all->str + at, signer, width) < 0)
        at += width;
    g_string_insert(all, (gssize)at, signer);
    g_hash_table_insert(signing->signers, g_strdup(name), g_string_free(all, FALSE));
}

/* Gives the flaw, or NULL. */
static char *apply_signature(Signing *signing, const Manifest *manifest, const Manifest *signature,
                             const char *signer)
{
    const char *const file = signature->entry->name;
    const bool is_intact = test_digests(&signature->main, "-Digest-Manifest",
                                        slice_of_bytes(manifest->bytes)) == DIGEST_HOLDS;
    if (!is_intact && test_digests(&signature->main, "-Digest-Manifest-Main-Attributes",
                                   slice_of_string(manifest->main.bytes)) == DIGEST_FAILS)
        return g_strdup_printf("%s signs a manifest with other main attributes", file);
    GHashTableIter claims;
    void *name = NULL;
    void *claim = NULL;
    g_hash_table_iter_init(&claims, signature->sections);
    while (g_hash_table_iter_next(&claims, &name, &claim)) {
        const ManifestSection *const section = g_hash_table_lookup(manifest->sections, name);
        const Verdict verdict = is_intact ? DIGEST_HOLDS
                                : section ? test_section(claim, section)
                                          : DIGEST_FAILS;
        if (verdict == DIGEST_FAILS)
            return g_strdup_printf("%s signs a section for %s that the manifest %s", file,
                                   (const char *)name, section ? "has changed" : "lacks");
        if (verdict == DIGEST_HOLDS)
            add_signer(signing, name, signer);
    }
    return NULL;
}

/* The ending of a file directly in META-INF; else NULL. */
static const char *meta_ending(const Entry *entry)
{
    static const char folder[] = "META-INF/";
    const char *const name = entry->name;
    return (name[0] == 'M' || name[0] == 'm') &&
                   g_ascii_strncasecmp(name, folder, strlen(folder)) == 0 &&
                   !strchr(name + strlen(folder), '/')
               ? strrchr(name, '.')
               : NULL;
}

static bool is_block(const char *ending)
{
    return g_ascii_strcasecmp(ending, ".RSA") == 0 || g_ascii_strcasecmp(ending, ".DSA") == 0 ||
           g_ascii_strcasecmp(ending, ".EC") == 0;
}

static char *stem_of(const Entry *entry)
{
    return g_ascii_strup(entry->name, meta_ending(entry) - entry->name);
}

static void read_signature(Signing *signing, const Entry *block, const Entry *file)
{
    const Manifest *const manifest = manifest_of(block->container);
    g_autoptr(GBytes) bytes = entry_read_head(block, MIN(block->size, LIMIT_MANIFEST_BYTES), NULL);
    const Slice identity = bytes ? signer_identify(slice_of_bytes(bytes)) : (Slice){NULL, 0};
    g_autoptr(Manifest) signature = manifest_read(file);
    if (!identity.data || !manifest->bytes || signature->flaw ||
        g_strcmp0(manifest_value(&signature->main, "Signature-Version"), "1.0") != 0)
        return;
    g_autofree char *signer =
        g_compute_checksum_for_data(G_CHECKSUM_SHA1, identity.data, identity.length);
    signing->flaw = apply_signature(signing, manifest, signature, signer);
}

Signing *signing_read(Container *jar)
{
    Signing *const signing = g_new(Signing, 1);
    *signing = (Signing){NULL, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    for (size_t i = 0; jar->kind == CONTAINER_ZIP && i < jar->count; i++) {
        Entry *const entry = &jar->entries[i];
        const char *const ending = meta_ending(entry);
        if (ending && g_ascii_strcasecmp(ending, ".SF") == 0)
            g_hash_table_insert(files, stem_of(entry), entry);
        else if (ending && is_block(ending))
            g_ptr_array_add(blocks, entry);
    }
    for (uint32_t i = 0; i < blocks->len && !signing->flaw; i++) {
        g_autofree char *stem = stem_of(blocks->pdata[i]);
        const Entry *const file = g_hash_table_lookup(files, stem);
        if (file)
            read_signature(signing, blocks->pdata[i], file);
    }
    if (signing->flaw)
        g_hash_table_remove_all(signing->signers);
    return signing;
}

void signing_free(Signing *signing)
{
    g_free(signing->flaw);
    g_hash_table_unref(signing->signers);
    g_free(signing);
}

const char *signing_signers(const Signing *signing, const Entry *entry)
{
    const char *const signers = g_hash_table_size(signing->signers) > 0
                                    ? g_hash_table_lookup(signing->signers, entry->name)
                                    : NULL;
    return signers ? signers : "";
}

bool signing_is_altered(const Signing *signing, const Entry *entry)
{
    g_auto(EntryData) data = {0};
    if (!*signing_signers(signing, entry) || !entry_read(entry, &data, NULL))
        return false;
    const ManifestSection *const section =
        g_hash_table_lookup(manifest_of(entry->container)->sections, entry->name);
    return test_digests(section, "-Digest", slice_of_bytes(data.bytes)) == DIGEST_FAILS;
}

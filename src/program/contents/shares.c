#include "program/contents/shares.h"

#include "classfile/code.h"
#include "classfile/member.h"

static GArray *shares_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Share));
}

Share share_of_archive(const Contents *contents, const Archive *archive)
{
    const Weight unknown = {0};
    return (Share){SHARE_ARCHIVE, archive_name(archive), archive->bytes,
                   contents->is_surveyed ? archive->deep : unknown, archive};
}

GArray *shares_of_inputs(const Contents *contents)
{
    GArray *const shares = shares_new();
    for (uint32_t i = 0; i < contents->outermost->len; i++) {
        const Share share = share_of_archive(contents, contents->outermost->pdata[i]);
        g_array_append_val(shares, share);
    }
    return shares;
}

static Share share_of_entry(const Archive *archive, size_t index)
{
    static const ShareKind KINDS[] = {[CONTENT_CLASS] = SHARE_CLASS,
                                      [CONTENT_NATIVE] = SHARE_NATIVE,
                                      [CONTENT_RESOURCE] = SHARE_RESOURCE,
                                      [CONTENT_ARCHIVE] = SHARE_ARCHIVE};
    const Entry *const entry = &archive->entries[index];
    const ContentKind kind = archive->kinds[index];
    Share share = {KINDS[kind], slice_tail(slice_of(entry->name), '/'),
                   MIN(entry_packed_size(entry), (uint64_t)INT64_MAX), .archive = archive,
                   .entry = entry};
    if (kind == CONTENT_ARCHIVE) {
        share.archive = archive_nested(archive, entry);
        share.weight = share.archive->deep;
    } else {
        share.weight.of[kind] = (Amount){1, share.packed, MIN(entry->size, (uint64_t)INT64_MAX)};
    }
    if (kind == CONTENT_CLASS && slice_has_suffix(share.name, ".class"))
        share.name.length -= strlen(".class");
    return share;
}

/* Shortens a folder's path to what it shares with that of one more file. */
static void add_to_folder(Share *folder, const Share *file)
{
    const char *const name = file->entry->name;
    uint32_t shared = 0;
    while (shared < folder->path.length && (uint8_t)name[shared] == folder->path.data[shared])
        shared++;
    while (name[shared - 1] != '/')
        shared--;
    folder->path.length = shared;
    folder->packed = MIN(folder->packed + file->packed, (uint64_t)INT64_MAX);
    weight_add(&folder->weight, &file->weight);
    if (!folder->entry && file->kind == SHARE_CLASS)
        folder->entry = file->entry;
}

/* A folder of classes is a package once the path to it has passed any root, as BOOT-INF/classes. */
static void name_folder(Share *folder, uint32_t within)
{
    const Slice name = folder->entry ? entry_class_name(folder->entry) : (Slice){NULL, 0};
    const size_t root = name.data ? (size_t)((const char *)name.data - folder->entry->name) : 0;
    const bool is_package = name.data && root <= within;
    folder->kind = is_package ? SHARE_PACKAGE : SHARE_FOLDER;
    folder->name = slice_after(folder->path, within);
    folder->name.length -= is_package;
}

GArray *shares_of_folder(const Archive *archive, Slice path)
{
    GArray *const shares = shares_new();
    g_autoptr(GHashTable) folders = slice_table_new(g_free, NULL); /* name -> 1 + its place */
    for (size_t i = 0; i < archive->count; i++) {
        const char *const name = archive->entries[i].name;
        if (archive->kinds[i] == CONTENT_LEFT_OUT ||
            (path.length > 0 && strncmp(name, (const char *)path.data, path.length) != 0))
            continue;
        const Share file = share_of_entry(archive, i);
        const char *const slash = strchr(name + path.length, '/');
        if (!slash) {
            g_array_append_val(shares, file);
            continue;
        }
        const Slice key = slice_of_chars(name, (size_t)(slash - name));
        uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(folders, &key));
        if (place == 0) {
            const Share folder = {
                SHARE_FOLDER, .archive = archive,
                .path = slice_of_chars(name, (size_t)(strrchr(name, '/') - name) + 1)};
            place = g_array_append_val(shares, folder)->len;
            g_hash_table_insert(folders, slice_copy(key), GUINT_TO_POINTER(place));
        }
        add_to_folder(&g_array_index(shares, Share, place - 1), &file);
    }
    for (uint32_t i = 0; i < shares->len; i++) {
        if (g_array_index(shares, Share, i).kind == SHARE_FOLDER)
            name_folder(&g_array_index(shares, Share, i), path.length);
    }
    return shares;
}

Slice shares_find_package(const Archive *archive, const char *package)
{
    g_autofree char *start = g_strdelimit(g_strconcat(package, ".", NULL), ".", '/');
    Slice found = {NULL, 0};
    for (size_t i = 0; i < archive->count; i++) {
        const char *const path = archive->entries[i].name;
        const Slice name = entry_class_name(&archive->entries[i]);
        if (!name.data || !slice_has_prefix(name, start))
            continue;
        const size_t length = (size_t)((const char *)name.data - path) + strlen(start);
        if (!found.data || length < found.length)
            found = slice_of_chars(path, length);
    }
    return found;
}

GArray *shares_of_class(const ClassFile *cls)
{
    static const struct {
        FieldId field;
        const char *name;
    } SECTIONS[] = {{F_POOL, "constant pool"}, {F_FIELDS, "fields"}, {F_ATTRIBUTES, "attributes"}};
    GArray *const shares = shares_new();
    const Nodes methods = class_members(cls, F_METHODS);
    for (uint32_t i = 0; i < methods.count; i++) {
        Member member;
        Code code;
        if (!member_read(cls, &methods.items[i], &member))
            continue;
        const Share share = {SHARE_METHOD,
                             member.name,
                             member.node->length,
                             .node = member.node,
                             .descriptor = member.descriptor,
                             .code_length =
                                 code_read(cls, member.node, &code) ? code.bytes.length : 0};
        g_array_append_val(shares, share);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SECTIONS); i++) {
        const Node *const node = node_child(cls, class_root(cls), SECTIONS[i].field);
        const Share share = {SHARE_SECTION, slice_of(SECTIONS[i].name), node ? node->length : 0,
                             .node = node};
        if (share.packed > 0)
            g_array_append_val(shares, share);
    }
    return shares;
}

uint64_t share_size(const Share *share, ShareOrder order)
{
    if (order != ORDER_INFLATED)
        return share->packed;
    return share->node ? share->code_length : weight_total(&share->weight).inflated;
}

static int compare_shares(const void *a, const void *b, void *data)
{
    const Share *const first = a;
    const Share *const second = b;
    const ShareOrder order = *(const ShareOrder *)data;
    if (order != ORDER_NAME && share_size(first, order) != share_size(second, order))
        return share_size(first, order) < share_size(second, order) ? 1 : -1;
    const uint32_t shared = MIN(first->name.length, second->name.length);
    const int by_name = shared ? g_ascii_strncasecmp((const char *)first->name.data,
                                                     (const char *)second->name.data, shared)
                               : 0;
    return by_name ? by_name : (int)first->name.length - (int)second->name.length;
}

void shares_sort(GArray *shares, ShareOrder order)
{
    g_array_sort_with_data(shares, compare_shares, &order);
}

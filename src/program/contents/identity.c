/* What an archive says of itself: in its manifest, module descriptor, signature and services. */
#include "program/contents/survey.h"

#include "base/cut.h"
#include "classfile/names.h"
#include "classfile/node.h"
#include "classfile/pool.h"
#include "input/manifest.h"
#include "input/open_class.h"
#include "input/resource.h"
#include "input/signing.h"

enum { LARGEST_TEXT = 1 << 20 };

const char *identity_keep(Identity *identity, const char *text)
{
    return text && *text ? g_string_chunk_insert_const(identity->texts, text) : NULL;
}

char *identity_read_text(const Entry *entry)
{
    g_autoptr(GBytes) bytes =
        entry->size <= LARGEST_TEXT ? entry_read_head(entry, entry->size, NULL) : NULL;
    return bytes ? slice_dup(without_utf8_mark(slice_of_bytes(bytes))) : NULL;
}

static const char *keep_dotted(Identity *identity, const ClassFile *cls, const Node *index)
{
    const Slice name = index ? pool_text(cls, node_pool_index(index)) : (Slice){NULL, 0};
    g_autofree char *dotted = name.data ? name_dotted(name) : NULL;
    return identity_keep(identity, dotted);
}

static const char *keep_header(Archive *archive, const char *name)
{
    g_autofree char *value = g_strdup(container_manifest(archive->container, name));
    return identity_keep(&archive->identity, value ? g_strstrip(value) : NULL);
}

static void add_provider(Identity *identity, Provider provider)
{
    if (provider.service && provider.provider)
        g_array_append_val(identity->providers, provider);
}

/* A modular jar lists its providers twice, so the descriptor counts only for other services. */
static void read_provides(Identity *identity, const ClassFile *cls, const Node *module)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < identity->providers->len; i++)
        g_hash_table_add(listed, (void *)g_array_index(identity->providers, Provider, i).service);
    NODE_FOR_EACH (row, cls, node_child(cls, module, F_PROVIDES_TABLE)) {
        const char *const service = keep_dotted(identity, cls, node_nth(cls, row, 0));
        if (g_hash_table_contains(listed, service))
            continue;
        NODE_FOR_EACH (index, cls, node_nth(cls, row, 2))
            add_provider(identity, (Provider){service, keep_dotted(identity, cls, index),
                                              identity->module_record});
    }
}

static void read_module(Archive *archive, const Entry *descriptor)
{
    Identity *const identity = &archive->identity;
    g_auto(OpenClass) open = {0};
    if (descriptor && open_class(descriptor, &open)) {
        const Node *const module = node_attribute(open.cls, class_root(open.cls), F_MODULE);
        identity->module_record = descriptor;
        identity->module =
            keep_dotted(identity, open.cls, node_child(open.cls, module, F_MODULE_NAME));
        read_provides(identity, open.cls, module);
    }
    if (identity->module)
        return;
    identity->module = keep_header(archive, "Automatic-Module-Name");
    identity->is_automatic = identity->module != NULL;
    identity->module_record = manifest_of(archive->container)->entry;
}

static void read_service_file(Identity *identity, const Entry *entry, Slice name)
{
    g_auto(GStrv) lines = resource_provider_lines(entry);
    g_autofree char *service = slice_dup(name);
    for (char **line = lines; line && *line; line++) {
        const char *const provider = g_strchug((char *)without_utf8_mark(slice_of(*line)).data);
        /* Some libraries keep properties there, which they read themselves. */
        if (!strpbrk(provider, "= \t"))
            add_provider(identity, (Provider){identity_keep(identity, service),
                                              identity_keep(identity, provider), entry});
    }
}

static void read_signature(Archive *archive)
{
    Identity *const identity = &archive->identity;
    Signing *const signing = signing_read(archive->container);
    identity->signature_flaw = identity_keep(identity, signing->flaw);
    if (signing->flaw)
        identity->signature = SIGNATURE_BROKEN;
    else
        identity->signature =
            g_hash_table_size(signing->signers) > 0 ? SIGNATURE_SOUND : SIGNATURE_IGNORED;
    signing_free(signing);
}

static bool is_signature_file(const char *name)
{
    static const char FOLDER[] = "META-INF/";
    const char *const ending = strrchr(name, '.');
    return ending && g_ascii_strcasecmp(ending, ".SF") == 0 &&
           g_ascii_strncasecmp(name, FOLDER, sizeof FOLDER - 1) == 0 &&
           !strchr(name + sizeof FOLDER - 1, '/');
}

void identity_read(Archive *archive)
{
    Identity *const identity = &archive->identity;
    bool has_descriptor = false;
    for (size_t i = 0; i < archive->count; i++) {
        const Entry *const entry = &archive->entries[i];
        EntryPath path;
        if (entry_path(entry, &path))
            has_descriptor |= !path.module.data && slice_is(path.name, "module-info");
        else if (resource_service(entry).data)
            read_service_file(identity, entry, resource_service(entry));
        else if (!identity->signature_file && is_signature_file(entry->name))
            identity->signature_file = entry;
    }
    read_module(archive,
                has_descriptor ? container_find_class(archive->container, "module-info", 0) : NULL);
    identity->main_class = keep_header(archive, "Main-Class");
    identity->start_class = keep_header(archive, "Start-Class");
    if (identity->signature_file)
        read_signature(archive);
    libraries_read(archive);
}

void identity_clear(Identity *identity)
{
    g_array_unref(identity->libraries);
    g_array_unref(identity->providers);
    g_string_chunk_free(identity->texts);
}

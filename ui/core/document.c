#include "ui/core/document.h"

/* Of a larger resource only this much is read, so that passing over it does not stall the keys. */
#define RESOURCE_PREVIEW_BYTES (4U << 20)

static void finding_free(void *data)
{
    Finding *const finding = data;
    g_free(finding->message);
    g_free(finding);
}

static Document *document_new(const Entry *entry, GBytes *bytes, bool is_class, GPtrArray *registry)
{
    Document *const document = g_rc_box_new0(Document);
    document->entry = entry;
    document->source = entry_source(entry);
    document->bytes = g_bytes_ref(bytes);
    document->findings = g_ptr_array_new_with_free_func(finding_free);
    document->echoes = g_ptr_array_new_with_free_func(finding_free);
    document->marked = g_hash_table_new(NULL, NULL);
    document->registry = registry;
    if (is_class)
        document->cls = class_open_bytes(bytes);
    g_ptr_array_add(registry, document);
    return document;
}

Document *document_open(const Entry *entry, GPtrArray *registry)
{
    g_autoptr(GError) error = NULL;
    g_auto(EntryData) data = {0};
    if (entry->size > RESOURCE_PREVIEW_BYTES && !entry_overlay(entry) &&
        entry_kind(entry) != ENTRY_CLASS)
        data.bytes = entry_read_head(entry, RESOURCE_PREVIEW_BYTES, &error);
    else
        entry_read(entry, &data, &error);
    if (!data.bytes)
        data = (EntryData){g_bytes_new_static("", 0), ENTRY_RESOURCE, NULL};
    Document *const document = document_new(entry, data.bytes, data.kind == ENTRY_CLASS, registry);
    document->trouble = g_strdup(error ? error->message : data.problem);
    if (document->cls && document->trouble)
        document_add_finding(document, class_root(document->cls), false, document->trouble);
    return document;
}

Document *document_ref(Document *document)
{
    return document ? g_rc_box_acquire(document) : NULL;
}

static void document_clear(void *data)
{
    Document *const document = data;
    g_ptr_array_remove_fast(document->registry, document);
    job_free(document->link_check);
    change_marks_unref(document->changes);
    g_free(document->description);
    g_free(document->link_trouble);
    g_clear_pointer(&document->source_text, source_free);
    g_hash_table_unref(document->marked);
    g_ptr_array_unref(document->findings);
    g_ptr_array_unref(document->echoes);
    class_free(document->cls);
    g_bytes_unref(document->bytes);
    g_free(document->trouble);
    g_free(document->source);
}

void document_unref(Document *document)
{
    if (document)
        g_rc_box_release_full(document, document_clear);
}

Slice document_bytes(const Document *document)
{
    return slice_of_bytes(document->bytes);
}

static void add_mark(Document *document, GPtrArray *list, const Node *node, bool is_note,
                     const char *message)
{
    Finding *const finding = g_new(Finding, 1);
    *finding = (Finding){node, g_strdup(message), is_note};
    g_ptr_array_add(list, finding);
    if (!document_finding(document, node))
        g_hash_table_insert(document->marked, (void *)node, finding);
    for (node = node->parent; node && !is_note && !document_is_marked(document, node);
         node = node->parent)
        g_hash_table_insert(document->marked, (void *)node, NULL);
}

void document_add_finding(Document *document, const Node *node, bool is_note, const char *message)
{
    add_mark(document, document->findings, node, is_note, message);
}

void document_add_echo(Document *document, const Node *node, bool is_note, const char *message)
{
    if (!document_finding(document, node))
        add_mark(document, document->echoes, node, is_note, message);
}

const Finding *document_finding(const Document *document, const Node *node)
{
    return g_hash_table_lookup(document->marked, node);
}

bool document_is_marked(const Document *document, const Node *node)
{
    return g_hash_table_contains(document->marked, node);
}

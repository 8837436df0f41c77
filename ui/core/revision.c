#include "ui/core/revision.h"

#include "classfile/link.h"
#include "ui/core/program.h"

void revision_free(void *data)
{
    Revision *const revision = data;
    g_free(revision->source);
    g_bytes_unref(revision->bytes);
    g_bytes_unref(revision->changed);
    g_free(revision);
}

/* The latest of that entry, or NULL. */
static Revision *revision_find(Explorer *explorer, const Entry *entry)
{
    const GPtrArray *const all = explorer->revisions;
    for (guint i = all->len; i-- > 0;) {
        if (((Revision *)all->pdata[i])->entry == entry)
            return all->pdata[i];
    }
    return NULL;
}

GPtrArray *revision_list(Explorer *explorer)
{
    const GPtrArray *const all = explorer->revisions;
    GPtrArray *const latest = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        if (revision_find(explorer, ((Revision *)all->pdata[i])->entry) == all->pdata[i])
            g_ptr_array_add(latest, all->pdata[i]);
    }
    return latest;
}

uint32_t revision_count_unsaved(Explorer *explorer)
{
    g_autoptr(GPtrArray) latest = revision_list(explorer);
    uint32_t count = 0;
    for (guint i = 0; i < latest->len; i++)
        count += !((const Revision *)latest->pdata[i])->saved;
    return count;
}

void revision_lay_over(Explorer *explorer)
{
    for (guint i = 0; i < explorer->revisions->len; i++) {
        Revision *const revision = explorer->revisions->pdata[i];
        revision->entry = inputs_find_source(explorer->inputs, revision->source);
        entry_set_overlay(revision->entry, revision->bytes);
    }
}

GBytes *revision_marks(Explorer *explorer, const Document *document)
{
    const Revision *const revision = revision_find(explorer, document->entry);
    return revision ? g_bytes_ref(revision->changed) : NULL;
}

void revision_add_state(Text *text, Explorer *explorer)
{
    const Revision *const revision = revision_find(explorer, explorer->scene.document->entry);
    if (revision)
        text_styled(text, STYLE_ADDED, revision->saved ? "* edited, saved" : "* edited, unsaved");
    else if (revision_count_unsaved(explorer) > 0)
        text_styled(text, STYLE_ADDED, "* edits elsewhere");
    else
        return;
    text_styled(text, STYLE_DIM, " · ");
}

/* Marks the bytes of `new` that differ from those of `old`, or that were marked there. */
static void mark_range(Document *before, Slice old, const ClassFile *after, Slice new,
                       uint8_t *changed)
{
    const uint8_t *const marks = before->edited ? g_bytes_get_data(before->edited, NULL) : NULL;
    for (uint32_t i = 0; i < new.length; i++)
        changed[new.data + i - after->data] = i >= old.length || old.data[i] != new.data[i] ||
                                              (marks && marks[old.data + i - before->cls->data]);
}

/* Only a constant can change a class's size, so the bytes are lined up entry by entry. */
static GBytes *mark_changes(Document *before, GBytes *bytes)
{
    const ClassFile *const old = before->cls;
    g_autoptr(ClassFile) new = class_open_bytes(bytes);
    uint8_t *const changed = g_malloc0(new->size);
    const Slice whole = {new->data, new->size};
    mark_range(before, document_bytes(before), new, whole, changed);
    if (new->size == old->size)
        return g_bytes_new_take(changed, new->size);
    for (uint32_t i = 1; i < new->pool_readable; i++) {
        const Node *const entry = link_pool_entry(old, i);
        mark_range(before, entry ? node_bytes(old, entry) : (Slice){old->data, 0}, new,
                   node_bytes(new, link_pool_entry(new, i)), changed);
    }
    mark_range(before, slice_after(document_bytes(before), old->pool_end), new,
               slice_after(whole, new->pool_end), changed);
    return g_bytes_new_take(changed, new->size);
}

/* Makes the latest version of a class the one that all see. Its document goes stale, so that it is
 * read afresh; if it now links differently, so do the others, to be checked again. */
static void publish(Explorer *explorer, const Entry *entry)
{
    const Revision *const latest = revision_find(explorer, entry);
    const bool affects_others = program_edit(explorer, entry, latest ? latest->bytes : NULL);
    for (guint i = 0; i < explorer->documents->len; i++) {
        Document *const document = explorer->documents->pdata[i];
        if (document->entry == entry || (affects_others && document->cls))
            document->entry = NULL;
    }
    Scene *const scene = &explorer->scene;
    if (!scene->document || scene->document->entry)
        return;
    Scene before;
    scene_copy(&before, scene);
    history_restore(explorer, &before);
    const Slice bytes = document_bytes(scene->document);
    if (scene->focus == PANEL_BYTES && scene->document->cls && before.byte < bytes.length) {
        scene_select(explorer, node_at_offset(scene->document->cls, before.byte), NULL);
        scene->byte = before.byte;
    }
    scene_clear(&before);
}

bool revision_is_possible(Explorer *explorer)
{
    const Document *const document = explorer->scene.document;
    const bool is_current = document && document->entry;
    if (explorer->old_inputs)
        explorer_say(explorer, STYLE_PLAIN, "A comparison cannot be edited; open one input alone");
    else if (!is_current)
        explorer_say(explorer, STYLE_PLAIN, "Open the class itself first");
    return is_current && !explorer->old_inputs;
}

void revision_add(Explorer *explorer, GBytes *bytes)
{
    const Scene *const scene = &explorer->scene;
    if (g_bytes_equal(bytes, scene->document->bytes))
        return;
    Revision *const revision = g_new(Revision, 1);
    *revision = (Revision){scene->document->entry,
                           g_strdup(scene->document->source),
                           g_bytes_ref(bytes),
                           mark_changes(scene->document, bytes),
                           scene->byte,
                           false};
    g_ptr_array_add(explorer->revisions, revision);
    publish(explorer, revision->entry);
    if (explorer->message->len == 0)
        explorer_say(explorer, STYLE_PLAIN, "Changed in memory only; :w PATH saves a copy");
}

void request_undo(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    GPtrArray *const all = explorer->revisions;
    if (all->len == 0) {
        explorer_say(explorer, STYLE_PLAIN, "Nothing to undo");
        return;
    }
    Revision *const undone = g_ptr_array_steal_index(all, all->len - 1);
    publish(explorer, undone->entry);
    explorer_say(explorer, STYLE_PLAIN, "Undid the edit at 0x%04X in %s", undone->offset,
                 (const char *)slice_tail(slice_of(undone->source), '/').data);
    revision_free(undone);
}

bool revision_allow_reload(Explorer *explorer, Inputs *fresh)
{
    GPtrArray *const all = explorer->revisions;
    if (revision_count_unsaved(explorer) == 0)
        g_ptr_array_set_size(all, 0);
    for (guint i = 0; i < all->len; i++) {
        const char *const source = ((const Revision *)all->pdata[i])->source;
        if (inputs_find_source(fresh, source))
            continue;
        if (explorer->message->len == 0)
            explorer_say(explorer, STYLE_NOTE,
                         "Not reloaded: %s is gone, and has edits. Save it with :w NAME.class",
                         (const char *)slice_tail(slice_of(source), '/').data);
        return false;
    }
    return true;
}

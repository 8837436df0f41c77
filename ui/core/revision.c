#include "ui/core/revision.h"

#include "ui/core/program.h"
#include "ui/core/recompile.h"
#include "ui/core/rescue.h"

void revision_free(void *data)
{
    Revision *const revision = data;
    g_free(revision->source);
    g_bytes_unref(revision->bytes);
    g_bytes_unref(revision->original);
    change_marks_unref(revision->changed);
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

static void keep_safe(Explorer *explorer)
{
    g_autoptr(GPtrArray) latest = revision_list(explorer);
    g_autoptr(GError) error = NULL;
    if (!rescue_update(explorer->rescue, latest, &error))
        explorer_say(explorer, STYLE_NOTE, "A hang-up would lose the edits: %s", error->message);
}

void revision_mark_saved(Explorer *explorer, const GPtrArray *revisions)
{
    for (guint i = 0; i < revisions->len; i++)
        ((Revision *)revisions->pdata[i])->saved = true;
    keep_safe(explorer);
}

/* Finds its entry among inputs that have no overlays yet. False if that is gone. */
static bool find_again(Explorer *explorer, Revision *revision)
{
    g_auto(EntryData) data = {0};
    revision->entry = inputs_find_source(explorer->inputs, revision->source);
    revision->is_outdated = !revision->entry || !entry_read(revision->entry, &data, NULL) ||
                            !(g_bytes_equal(data.bytes, revision->original) ||
                              g_bytes_equal(data.bytes, revision->bytes));
    return revision->entry != NULL;
}

void revision_lay_over(Explorer *explorer)
{
    const GPtrArray *const all = explorer->revisions;
    for (guint i = explorer->undone->len; i-- > 0;) {
        if (!find_again(explorer, explorer->undone->pdata[i]))
            g_ptr_array_remove_index(explorer->undone, i);
    }
    for (guint i = 0; i < all->len; i++)
        find_again(explorer, all->pdata[i]);
    for (guint i = 0; i < all->len; i++) {
        const Revision *const revision = all->pdata[i];
        entry_set_overlay(revision->entry, revision->bytes);
    }
}

ChangeMarks *revision_marks(Explorer *explorer, const Document *document)
{
    const Revision *const revision = revision_find(explorer, document->entry);
    return revision ? g_rc_box_acquire(revision->changed) : recompile_marks(explorer, document);
}

void revision_add_state(Text *text, Explorer *explorer)
{
    recompile_add_state(text, explorer);
    const Revision *const revision = revision_find(explorer, explorer->scene.document->entry);
    if (revision)
        text_styled(text, STYLE_ADDED, revision->saved ? "* edited, saved" : "* edited, unsaved");
    else if (revision_count_unsaved(explorer) > 0)
        text_styled(text, STYLE_ADDED, "* edits elsewhere");
    else
        return;
    text_styled(text, STYLE_DIM, " · ");
}

static ChangeMarks *mark_changes(const Document *before, GBytes *bytes)
{
    g_autoptr(ClassFile) after = class_open_bytes(bytes);
    return change_marks_new(before->cls, before->changes, after);
}

/* Makes the latest version of a class the one that all see. Its document goes stale, so that it is
 * read afresh. So do the others: they may link differently now, or show it within their Java. */
static void publish(Explorer *explorer, const Entry *entry)
{
    const Revision *const latest = revision_find(explorer, entry);
    program_edit(explorer, entry, latest ? latest->bytes : NULL);
    for (guint i = 0; i < explorer->documents->len; i++) {
        Document *const document = explorer->documents->pdata[i];
        if (document->entry == entry || document->cls)
            document->entry = NULL;
    }
    keep_safe(explorer);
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

static void add(Explorer *explorer, const Document *document, GBytes *bytes, bool is_sequel)
{
    const Revision *const last = revision_find(explorer, document->entry);
    Revision *const revision = g_new(Revision, 1);
    *revision = (Revision){.entry = document->entry,
                           .source = g_strdup(document->source),
                           .bytes = g_bytes_ref(bytes),
                           .original = g_bytes_ref(last ? last->original : document->bytes),
                           .changed = mark_changes(document, bytes),
                           .offset = explorer->scene.byte,
                           .is_sequel = is_sequel,
                           .is_outdated = last && last->is_outdated};
    g_ptr_array_set_size(explorer->undone, 0);
    g_ptr_array_add(explorer->revisions, revision);
    publish(explorer, revision->entry);
    if (explorer->message->len == 0)
        explorer_say(explorer, STYLE_PLAIN, "Changed in memory only; :w PATH saves a copy");
}

bool revision_add(Explorer *explorer, GBytes *bytes)
{
    if (g_bytes_equal(bytes, explorer->scene.document->bytes))
        return false;
    add(explorer, explorer->scene.document, bytes, false);
    return true;
}

void revision_add_to(Explorer *explorer, const Entry *entry, GBytes *bytes, bool is_sequel)
{
    g_autoptr(Document) document = explorer_document(explorer, entry);
    add(explorer, document, bytes, is_sequel);
}

static bool is_sequel(const GPtrArray *revisions)
{
    return revisions->len > 0 &&
           ((const Revision *)revisions->pdata[revisions->len - 1])->is_sequel;
}

static void move_last(Explorer *explorer, GPtrArray *from, GPtrArray *to, const char *verb)
{
    const Revision *revision = NULL;
    do {
        g_ptr_array_add(to, g_ptr_array_steal_index(from, from->len - 1));
        const Revision *const moved = to->pdata[to->len - 1];
        revision = revision && moved->is_sequel ? revision : moved;
        publish(explorer, moved->entry);
    } while (from->len > 0 && is_sequel(explorer->undone));
    explorer_say(explorer, STYLE_PLAIN, "%s the edit at 0x%04X in %s", verb, revision->offset,
                 (const char *)slice_tail(slice_of(revision->source), '/').data);
}

void request_undo(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    if (explorer->revisions->len > 0)
        move_last(explorer, explorer->revisions, explorer->undone, "Undid");
    else
        explorer_say(explorer, STYLE_PLAIN, "Nothing to undo");
}

void request_redo(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    if (explorer->undone->len > 0)
        move_last(explorer, explorer->undone, explorer->revisions, "Redid");
    else
        explorer_say(explorer, STYLE_PLAIN, "Nothing to redo");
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

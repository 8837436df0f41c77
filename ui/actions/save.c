/* Saving the explorer's edits, and not quitting without them. */
#include "base/error.h"
#include "edit/rewrite.h"
#include "ui/core/revision.h"

typedef struct {
    char *path;
    bool force, drop_signature;
} Save;

static void save(Explorer *explorer, const Save *request);

static void save_free(void *request)
{
    g_free(((Save *)request)->path);
    g_free(request);
}

static bool is_yes(const char *answer)
{
    return g_ascii_tolower(*answer) == 'y';
}

static void on_consent(Explorer *explorer, const char *answer, void *request)
{
    if (is_yes(answer))
        save(explorer, request);
}

static void ask_consent(Explorer *explorer, const Save *request, Failure code)
{
    Save *const again = g_new(Save, 1);
    *again = (Save){g_strdup(request->path), request->force || code == FAIL_EXISTS,
                    request->drop_signature || code == FAIL_SIGNED};
    prompt_open(explorer,
                &(Question){.label = code == FAIL_EXISTS
                                         ? "That file exists. Replace it? (y/n) "
                                         : "The jar is signed. Drop the signature? (y/n) ",
                            .single_key = true,
                            .accept = on_consent,
                            .data = again,
                            .free_data = save_free});
}

static Container *outermost(const Entry *entry)
{
    while (entry->container->parent)
        entry = entry->container->parent;
    return entry->container;
}

/* A name that ends in .class gets the class alone; any other, the archive around it. */
static void save(Explorer *explorer, const Save *request)
{
    const Entry *const shown = explorer->scene.document->entry;
    const ContainerKind kind = outermost(shown)->kind;
    const bool is_whole = (kind == CONTAINER_ZIP || kind == CONTAINER_JMOD) &&
                          !g_str_has_suffix(request->path, ".class");
    const Input input = {explorer->scene.document->source, outermost(shown),
                         is_whole ? NULL : shown};
    g_autoptr(GHashTable) contents = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) included = revision_list(explorer);
    for (guint i = included->len; i-- > 0;) {
        const Revision *const revision = included->pdata[i];
        if (revision->entry == shown || (is_whole && outermost(revision->entry) == input.container))
            g_hash_table_insert(contents, (void *)revision->entry, revision->bytes);
        else
            g_ptr_array_remove_index(included, i);
    }
    g_auto(Rewrite) rewrite = {.inputs = explorer->inputs,
                               .input = &input,
                               .contents = contents,
                               .output = request->path,
                               .force = request->force,
                               .drop_signature = request->drop_signature};
    g_autoptr(GError) error = NULL;
    if (rewrite_run(&rewrite, &error)) {
        for (guint i = 0; i < included->len; i++)
            ((Revision *)included->pdata[i])->saved = true;
        explorer_say(explorer, STYLE_PLAIN, "Wrote %s with %u edited class%s%s", request->path,
                     included->len, included->len == 1 ? "" : "es",
                     revision_count_unsaved(explorer) > 0 ? "; others are still unsaved" : "");
    } else if (error->domain == FAILURE && error->code >= FAIL_EXISTS) {
        ask_consent(explorer, request, (Failure)error->code);
    } else {
        explorer_say(explorer, STYLE_PROBLEM, "%s", error->message);
    }
}

bool explorer_write(Explorer *explorer, const char *typed)
{
    const bool force = g_str_has_prefix(typed, "w!");
    const char *path = typed + 1 + force;
    if (*typed != 'w' || (*path && *path != ' '))
        return false;
    path += strspn(path, " ");
    if (!revision_is_possible(explorer))
        return true;
    if (!*path) {
        explorer_say(explorer, STYLE_PLAIN,
                     ":w PATH saves a copy of the open class, or of its jar");
        return true;
    }
    g_autofree char *full = g_str_has_prefix(path, "~/")
                                ? g_build_filename(g_get_home_dir(), path + 2, NULL)
                                : g_strdup(path);
    save(explorer, &(Save){full, force, false});
    return true;
}

static void on_quit(Explorer *explorer, const char *answer, void *data G_GNUC_UNUSED)
{
    if (is_yes(answer))
        g_main_loop_quit(explorer->loop);
}

void request_quit(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    if (revision_count_unsaved(explorer) == 0) {
        g_main_loop_quit(explorer->loop);
        return;
    }
    prompt_open(explorer, &(Question){.label = "Quit and lose the unsaved edits? (y/n) ",
                                      .placeholder = " :w PATH saves them",
                                      .single_key = true,
                                      .accept = on_quit});
}

/* Saving the explorer's edits, and not quitting without them. */
#include "base/error.h"
#include "classfile/mutf8.h"
#include "edit/rewrite.h"
#include "ui/core/rescue.h"
#include "ui/core/revision.h"

/* What the user has to allow. */
typedef enum {
    ALLOW_REPLACING = 1,
    ALLOW_UNSIGNED = 2,
    ALLOW_OUTDATED = 4,
    ALLOW_REFUSED = 8,
} Consent;

typedef struct {
    char *path;
    unsigned consents;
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

G_GNUC_PRINTF(4, 5)
static void ask_consent(Explorer *explorer, const Save *request, Consent consent,
                        const char *format, ...)
{
    FORMAT_ARGUMENTS(label, format);
    Save *const again = g_new(Save, 1);
    *again = (Save){g_strdup(request->path), request->consents | consent};
    prompt_open(explorer, &(Question){.label = label,
                                      .single_key = true,
                                      .accept = on_consent,
                                      .data = again,
                                      .free_data = save_free});
}

/* False if it has had to ask. */
static bool may_save(Explorer *explorer, const Save *request, const Revision *revision)
{
    const char *const name = (const char *)slice_tail(slice_of(revision->source), '/').data;
    if (revision->is_outdated && !(request->consents & ALLOW_OUTDATED)) {
        ask_consent(explorer, request, ALLOW_OUTDATED,
                    "%s was rebuilt since. Save your edit of the old one? (y/n) ", name);
        return false;
    }
    const char *const error = request->consents & ALLOW_REFUSED
                                  ? NULL
                                  : explorer_refusal(explorer, revision->entry, revision->original);
    if (error)
        ask_consent(explorer, request, ALLOW_REFUSED, "%s would throw %s. Save it anyway? (y/n) ",
                    name, error);
    return !error;
}

static Container *outermost(const Entry *entry)
{
    while (entry->container->parent)
        entry = entry->container->parent;
    return entry->container;
}

/* "Loop.class", the only name under which a JVM finds the class on the screen; or NULL. */
static char *own_file_name(const Explorer *explorer)
{
    const ClassFile *const cls = explorer->scene.document->cls;
    if (!cls || !class_name(cls).data)
        return NULL;
    GString *const name = g_string_new(NULL);
    mutf8_decode(name, slice_tail(class_name(cls), '/'));
    return g_string_free(g_string_append(name, ".class"), FALSE);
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
    for (guint i = 0; i < included->len; i++) {
        if (!may_save(explorer, request, included->pdata[i]))
            return;
    }
    g_auto(Rewrite) rewrite = {.inputs = explorer->inputs,
                               .input = &input,
                               .contents = contents,
                               .output = request->path,
                               .force = request->consents & ALLOW_REPLACING,
                               .drop_signature = request->consents & ALLOW_UNSIGNED};
    g_autoptr(GError) error = NULL;
    if (rewrite_run(&rewrite, &error)) {
        revision_mark_saved(explorer, included);
        g_autofree char *own = is_whole ? NULL : own_file_name(explorer);
        const bool is_misnamed = own && !slice_is(slice_tail(slice_of(request->path), '/'), own);
        explorer_say(explorer, STYLE_PLAIN, "Wrote %s with %u edited class%s%s%s%s", request->path,
                     included->len, included->len == 1 ? "" : "es",
                     is_misnamed ? "; java needs the name " : "", is_misnamed ? own : "",
                     revision_count_unsaved(explorer) > 0 ? "; others are still unsaved" : "");
    } else if (g_error_matches(error, FAILURE, FAIL_EXISTS)) {
        ask_consent(explorer, request, ALLOW_REPLACING, "That file exists. Replace it? (y/n) ");
    } else if (g_error_matches(error, FAILURE, FAIL_SIGNED)) {
        ask_consent(explorer, request, ALLOW_UNSIGNED,
                    "The jar is signed. Drop the signature? (y/n) ");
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
    explorer_reload_if_changed(explorer);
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
    g_autofree char *own = g_file_test(full, G_FILE_TEST_IS_DIR) ? own_file_name(explorer) : NULL;
    g_autofree char *file = g_build_filename(full, own, NULL);
    save(explorer, &(Save){file, force ? ALLOW_REPLACING : 0});
    return true;
}

static void on_quit(Explorer *explorer, const char *answer, void *data G_GNUC_UNUSED)
{
    if (!is_yes(answer))
        return;
    rescue_update(explorer->rescue, NULL, NULL);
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

#include "ui/core/recompile.h"

#include "classfile/code.h"
#include "classfile/member.h"
#include "classfile/mutf8.h"
#include "diff/class_diff.h"
#include "ui/core/revision.h"
#include "ui/views/source/source_views.h"

enum { WATCH_INTERVAL_MS = 100, MOST_NAMED = 2 };

/* The job's data. */
typedef struct {
    JavaBuild *last, *result;
    unsigned release;
} Attempt;

struct Recompiler {
    Explorer *explorer;
    Inputs **place;
    JavaBuild *latest;   /* with errors or without */
    JavaBuild *replaced; /* the one that the inputs had before theirs; may be NULL */
    unsigned release, former_release;
    Job *job;
    Attempt *attempt;
    guint timer;
};

static bool compile(Job *job, void *data)
{
    Attempt *const attempt = data;
    attempt->result = java_build_again(attempt->last, attempt->release, &job_progress(job)->cancel);
    return !job_progress(job)->cancel;
}

static void attempt_free(void *data)
{
    Attempt *const attempt = data;
    java_build_unref(attempt->last);
    java_build_unref(attempt->result);
    g_free(attempt);
}

static void start(Recompiler *self)
{
    /* It has no activity, as javac tells nothing of its progress. */
    static const JobType COMPILING = {NULL, compile, NULL, attempt_free};
    job_free(self->job);
    self->attempt = g_new(Attempt, 1);
    *self->attempt = (Attempt){java_build_ref(self->latest), NULL, self->release};
    self->job = job_start(self->explorer, &COMPILING, self->attempt);
    explorer_redraw(self->explorer);
}

static bool has_errors(const JavaBuild *build)
{
    return java_build_errors(build)->len > 0;
}

static const JavacClass *former_class(const Recompiler *self, const char *name)
{
    const Compilation *const former =
        self->replaced ? java_build_compilation(self->replaced) : NULL;
    return former ? compilation_class(former, name) : NULL;
}

ChangeMarks *recompile_marks(const Explorer *explorer, const Document *document)
{
    const Recompiler *const self = explorer->recompiler;
    if (!self || !document->cls || document->entry->container->build != inputs_build(*self->place))
        return NULL;
    g_autofree char *name = slice_dup(entry_class_name(document->entry));
    const JavacClass *const former = name ? former_class(self, name) : NULL;
    if (!former || g_bytes_equal(former->bytes, document->bytes))
        return NULL;
    g_autoptr(ClassFile) old = class_open_bytes(former->bytes);
    return change_marks_new(old, NULL, document->cls);
}

static void add_name(GString *names, uint32_t *count, Slice name)
{
    if (++*count <= MOST_NAMED) {
        g_string_append(names, *count > 1 ? ", " : "");
        mutf8_decode(names, name);
    }
}

static uint32_t name_changed_methods(const Document *document, GString *names)
{
    const Nodes methods =
        document && document->changes ? class_members(document->cls, F_METHODS) : (Nodes){NULL, 0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < methods.count; i++) {
        Code code = {0};
        Member method;
        bool is_changed = false;
        code_read(document->cls, &methods.items[i], &code);
        NODE_FOR_EACH (instruction, document->cls, code.array)
            is_changed |= change_marks_instruction(document->changes, instruction) != NOVELTY_NONE;
        if (is_changed && member_read(document->cls, &methods.items[i], &method))
            add_name(names, &count, method.name);
    }
    return count;
}

/* Line numbers and the names of locals do not count. */
static bool means_the_same(GBytes *before, GBytes *after)
{
    g_autoptr(ClassFile) old = class_open_bytes(before);
    g_autoptr(ClassFile) new = class_open_bytes(after);
    ClassDiff *const diff = class_diff_new(old, new, false);
    const bool is_same = diff->count == 0;
    class_diff_free(diff);
    return is_same;
}

static uint32_t name_changed_classes(const Recompiler *self, GString *names)
{
    const GPtrArray *const classes = java_build_compilation(self->latest)->classes;
    uint32_t count = 0;
    for (guint i = 0; i < classes->len; i++) {
        const JavacClass *const now = classes->pdata[i];
        const JavacClass *const former = former_class(self, now->name);
        if (!former || !means_the_same(former->bytes, now->bytes))
            add_name(names, &count, slice_tail(slice_of(now->name), '/'));
    }
    return count;
}

static void say_what_changed(const Recompiler *self)
{
    Explorer *const explorer = self->explorer;
    g_autoptr(GString) names = g_string_new(NULL);
    const uint32_t methods = name_changed_methods(explorer->scene.document, names);
    const uint32_t count = methods ? methods : name_changed_classes(self, names);
    if (count > MOST_NAMED)
        g_string_append_printf(names, " and %u more", count - MOST_NAMED);
    g_autofree char *verb = java_build_release(self->replaced) == java_build_release(self->latest)
                                ? g_strdup("Recompiled")
                                : g_strdup_printf("Java %u", inputs_release(*self->place));
    if (revision_count_unsaved(explorer) > 0)
        explorer_say(explorer, STYLE_NOTE, "%s; edited classes stay as they are until you undo",
                     verb);
    else if (has_errors(self->replaced))
        explorer_say(explorer, STYLE_NOTE, "It compiles now");
    else if (methods > 0)
        explorer_say(explorer, STYLE_NOTE,
                     "%s: %s changed (+ added, * altered, ^ follows a removal)", verb, names->str);
    else if (count > 0 && java_build_release(self->replaced) == java_build_release(self->latest))
        explorer_say(explorer, STYLE_NOTE, "%s: class %s changed", verb, names->str);
    else
        explorer_say(explorer, STYLE_NOTE, "%s: no instruction of this class changed", verb);
}

static void adopt(Recompiler *self)
{
    Explorer *const explorer = self->explorer;
    g_autoptr(GError) error = NULL;
    g_autoptr(Inputs) inputs = inputs_reopen_with(*self->place, self->latest, &error);
    if (!inputs && explorer->message->len == 0)
        explorer_say(explorer, STYLE_NOTE, "Still showing the old content. %s", error->message);
    if (!inputs || !revision_allow_reload(explorer, inputs))
        return;
    java_build_unref(self->replaced);
    self->replaced = java_build_ref(inputs_build(*self->place));
    explorer_replace_inputs(explorer, self->place, g_steal_pointer(&inputs));
    if (has_errors(self->latest))
        error_list_open(explorer, self->latest);
    else
        say_what_changed(self);
}

/* One that an edit stopped, or whose errors a later save has overtaken, is as if it had not been.
 */
static void take_result(Recompiler *self)
{
    JavaBuild *const result = job_state(self->job) == JOB_DONE ? self->attempt->result : NULL;
    if (result && !(has_errors(result) && java_build_is_outdated(result))) {
        const bool is_news = !error_list_is_same(self->latest, result);
        java_build_unref(self->latest);
        self->latest = java_build_ref(result);
        if (has_errors(result) && (is_news || error_list_is_open(self->explorer)))
            error_list_open(self->explorer, result);
    }
    g_clear_pointer(&self->job, job_free);
    explorer_redraw(self->explorer);
}

static gboolean on_timer(void *data)
{
    Recompiler *const self = data;
    if (job_state(self->job) == JOB_RUNNING)
        return G_SOURCE_CONTINUE;
    if (self->job)
        take_result(self);
    /* Until it first compiles, the text is all that there is to show. An open question would be
     * thrown away. */
    const JavaBuild *const shown = inputs_build(*self->place);
    if (self->latest != shown && (!has_errors(self->latest) || has_errors(shown)) &&
        !self->explorer->prompt)
        adopt(self);
    if (self->release != java_build_release(self->latest) || java_build_is_outdated(self->latest))
        start(self);
    return G_SOURCE_CONTINUE;
}

Recompiler *recompiler_new(Explorer *explorer, Inputs **place)
{
    JavaBuild *const build = *place ? inputs_build(*place) : NULL;
    if (!build)
        return NULL;
    Recompiler *const self = g_new(Recompiler, 1);
    *self = (Recompiler){explorer, place, java_build_ref(build),
                         .timer = g_timeout_add(WATCH_INTERVAL_MS, on_timer, self)};
    self->release = self->former_release = java_build_release(build);
    return self;
}

void recompiler_free(Recompiler *recompiler)
{
    if (!recompiler)
        return;
    g_source_remove(recompiler->timer);
    job_free(recompiler->job);
    java_build_unref(recompiler->latest);
    java_build_unref(recompiler->replaced);
    g_free(recompiler);
}

unsigned recompiler_release(const Recompiler *recompiler)
{
    return recompiler->release;
}

unsigned recompiler_former_release(const Recompiler *recompiler)
{
    return recompiler->former_release;
}

void recompiler_switch(Recompiler *recompiler, unsigned release)
{
    recompiler->former_release = recompiler->release;
    recompiler->release = release;
    start(recompiler);
}

bool recompile_list_errors(Explorer *explorer)
{
    const Recompiler *const self = explorer->recompiler;
    const bool lists = self && has_errors(self->latest) && !error_list_is_open(explorer);
    if (lists)
        error_list_open(explorer, self->latest);
    return lists;
}

void recompile_add_state(Text *text, const Explorer *explorer)
{
    const Recompiler *const self = explorer->recompiler;
    if (!self || (!self->job && !has_errors(self->latest)))
        return;
    if (self->job)
        text_styled(text, STYLE_NOTE, "compiling…");
    else
        text_styled(text, STYLE_PROBLEM, "! does not compile");
    text_styled(text, STYLE_DIM, " · ");
}

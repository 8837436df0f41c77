/* A method in the user's editor, as assembler text or as Java. No text that was written is lost to
 * a mistake: it goes back to the editor, at once or the next time. */
#include "base/temporary.h"
#include "base/text_file.h"
#include "classfile/member.h"
#include "classfile/problem.h"
#include "edit/assemble.h"
#include "present/assembler.h"
#include "present/text/escape.h"
#include "ui/actions/edit/editing.h"
#include "ui/core/program.h"
#include "ui/core/revision.h"
#include "ui/views/views.h"

/* Starts the lines that we add to the text, and take out again. */
#define REMARK "//> "

/* It is a g_rc_box. A reload cancels the prompt and the errand that hold it. */
typedef struct {
    char *key; /* under which program_derived keeps a text that has not been applied */
    char *original, *text;
    JavaMethod *java; /* NULL for assembler text */
    GError *mistake;  /* in `text`, or NULL */
    bool only_fails_to_verify;
    Job *compiling;
} Session;

static void session_clear(void *data)
{
    Session *const session = data;
    g_free(session->key);
    g_free(session->original);
    g_free(session->text);
    g_clear_pointer(&session->java, java_method_free);
    g_clear_error(&session->mistake);
}

static void session_release(void *session)
{
    g_atomic_rc_box_release_full(session, session_clear);
}

static const char *file_name(const Session *session)
{
    return session->java ? "method.java" : "method.txt";
}

/* The line of the mistake, or 0; and what follows its place. */
static uint32_t mistake_line(const Session *session, const char **cause)
{
    *cause = session->mistake ? session->mistake->message : "";
    if (!g_str_has_prefix(*cause, file_name(session)))
        return 0;
    const char *const place = *cause + strlen(file_name(session));
    *cause = place + strspn(place, ":0123456789 ");
    return (uint32_t)g_ascii_strtoull(place + 1, NULL, 10);
}

/* With the mistake under its line, and how to go on at the end. */
static GBytes *text_to_edit(const Session *session)
{
    const char *cause = NULL;
    const uint32_t line = mistake_line(session, &cause);
    const char *rest = session->text;
    for (uint32_t i = 0; i < line && *rest; i++)
        rest += strcspn(rest, "\n") + (strchr(rest, '\n') != NULL);
    Text text = text_new(TEXT_PLAIN);
    text_bytes(&text, session->text, (size_t)(rest - session->text));
    if (session->mistake) {
        text_add(&text, REMARK);
        /* To javac, \u starts an escape even in a comment. */
        g_autofree char *safe = g_strdelimit(g_strdup(cause), "\\", '/');
        text_escaped(&text, slice_of(safe), ESCAPE_NAME);
        text_newline(&text);
    }
    text_add(&text, rest);
    text_line(&text, REMARK "Save and leave the editor to apply this to the class, in memory.");
    if (!session->java)
        text_line(&text, REMARK "man classview-assembler explains the text.");
    return g_string_free_to_bytes(text.out);
}

static char *without_remarks(const char *text)
{
    g_autoptr(GRegex) remarks =
        g_regex_new("^" REMARK ".*\\n?", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(remarks, text, -1, 0, "", 0, NULL);
    return g_strconcat(rest, *rest && !g_str_has_suffix(rest, "\n") ? "\n" : "", NULL);
}

static const char *editor_command(void)
{
    const char *const visual = g_getenv("VISUAL"), *const editor = g_getenv("EDITOR");
    return visual && *visual ? visual : editor && *editor ? editor : "vi";
}

static bool open_in_editor(Explorer *explorer, const char *path, uint32_t line, GError **error)
{
    const char *const command = editor_command();
    const bool takes_line =
        line > 0 &&
        g_regex_match_simple("^(\\S*/)?(n?vim?|nano|pico|emacs\\w*|micro|kak|joe|mg)( |$)", command,
                             G_REGEX_RAW, 0);
    g_autofree char *place = g_strdup_printf("+%u", line);
    const char *const arguments[] = {place, path, NULL};
    g_autoptr(GError) failure = NULL;
    return terminal_lend(explorer->terminal, command, arguments + !takes_line, &failure) ||
           fail(error, FAIL_IO, "The editor '%s' failed (%s); EDITOR picks another", command,
                failure->message);
}

static bool let_user_write(Explorer *explorer, Session *session, GError **error)
{
    g_autoptr(Temporary) folder = temporary_new_folder(error);
    g_autoptr(GBytes) bytes = text_to_edit(session);
    if (!folder || !temporary_write(folder, file_name(session), bytes, error))
        return false;
    g_autofree char *path = g_build_filename(temporary_path(folder), file_name(session), NULL);
    const char *cause = NULL;
    g_autofree char *text = open_in_editor(explorer, path, mistake_line(session, &cause), error)
                                ? text_file_read(path, "a method", error)
                                : NULL;
    if (text) {
        g_free(session->text);
        session->text = without_remarks(text);
    }
    return text != NULL;
}

static void assemble(Explorer *explorer, Session *session, bool takes_rejected)
{
    g_autoptr(Document) document = document_ref(explorer->scene.document);
    g_autoptr(Script) script =
        script_new(file_name(session), g_strdup(session->text), program_loader(explorer),
                   takes_rejected ? DEMAND_NOTHING : DEMAND_ALL, &session->mistake);
    if (!script)
        return;
    g_autoptr(Draft) draft = edit_draft_new(explorer, document);
    script_apply(script, draft, 0);
    g_autoptr(GError) elsewhere = NULL;
    if (!draft->error && !script_check_used(script, &elsewhere))
        fail(&draft->error, FAIL_MISTAKE, "%.*s only the open class can be changed here",
             (int)strcspn(elsewhere->message, " "), elsewhere->message);
    g_autoptr(GBytes) bytes = draft_finish(draft);
    session->only_fails_to_verify = bytes != NULL;
    if (!bytes || (draft->rejection && !takes_rejected))
        session->mistake = g_error_copy(bytes ? draft->rejection : draft->error);
    else if (revision_add(explorer, bytes))
        edit_say_verdict(explorer, draft);
    else
        explorer_say(explorer, STYLE_PLAIN, "That is the same code; nothing has changed");
}

static void edit_round(Explorer *explorer, Session *session);
static void conclude(Explorer *explorer, Session *session);

static void on_answer(Explorer *explorer, const char *answer, void *data)
{
    Session *const session = data;
    history_cancel(explorer);
    if (g_ascii_tolower(*answer) == 'y') {
        edit_round(explorer, session);
    } else if (g_ascii_tolower(*answer) == 'k' && session->only_fails_to_verify) {
        g_clear_error(&session->mistake);
        assemble(explorer, session, true);
        conclude(explorer, session);
    } else {
        explorer_say(explorer, STYLE_PLAIN,
                     "Nothing has changed; the same key brings your text back");
    }
}

static void on_cancel(Explorer *explorer, void *session)
{
    on_answer(explorer, "n", session);
}

static void prepare_mistake(View *view)
{
    g_autoptr(GString) text = g_string_new(view->data);
    wrapped_set(view, text);
}

static const ViewType mistake_view = {
    .name = "Mistake", .has_no_cursor = true, .prepare = prepare_mistake, .draw = wrapped_draw};

static void show_mistake(Explorer *explorer, const Session *session)
{
    const char *cause = NULL;
    const uint32_t line = mistake_line(session, &cause);
    g_auto(GStrv) lines = g_strsplit(session->text, "\n", (int)line + 1);
    g_auto(Text) text = text_new(TEXT_MARKED);
    if (line > 0 && line <= g_strv_length(lines)) {
        TEXT_IN(&text, STYLE_DIM, text_printf(&text, "Line %u: ", line));
        text_untrusted(&text, g_strstrip(lines[line - 1]));
        text_newline(&text);
    }
    text_name(&text, STYLE_PROBLEM, slice_of(cause));
    scene_close_list(explorer);
    scene_open_list(explorer, view_new(&mistake_view, explorer, explorer->scene.document,
                                       g_rc_box_dup(text.out->len + 1, text.out->str)));
}

static void conclude(Explorer *explorer, Session *session)
{
    if (!session->mistake) {
        g_datalist_remove_data(program_derived(explorer), session->key);
        return;
    }
    show_mistake(explorer, session);
    prompt_open(explorer,
                &(Question){.label = session->only_fails_to_verify
                                         ? "Back to the editor? (y/n, or k to keep it broken) "
                                         : "Back to the editor? (y/n) ",
                            .initial = "y",
                            .single_key = true,
                            .accept = on_answer,
                            .cancel = on_cancel,
                            .data = g_atomic_rc_box_acquire(session),
                            .free_data = session_release});
}

static bool compile(Job *job, void *data)
{
    Session *const session = data;
    return java_method_compile(session->java, file_name(session), session->text,
                               &job_progress(job)->cancel, &session->mistake) ||
           !job_progress(job)->cancel;
}

static bool await_javac(Explorer *explorer, void *data)
{
    Session *const session = data;
    const JobState state = job_wait(session->compiling, ERRAND_TURN_US);
    if (state == JOB_DONE && !session->mistake)
        java_method_apply(explorer, session->java, &session->mistake);
    if (state == JOB_DONE)
        conclude(explorer, session);
    return state != JOB_RUNNING;
}

static void stop_waiting(void *session)
{
    g_clear_pointer(&((Session *)session)->compiling, job_free);
    session_release(session);
}

static void edit_round(Explorer *explorer, Session *session)
{
    static const JobType COMPILING = {"compiling", compile, NULL, session_release};
    g_autoptr(GError) error = NULL;
    if (!let_user_write(explorer, session, &error)) {
        explorer_say(explorer, STYLE_PROBLEM, "%s", error->message);
        return;
    }
    g_clear_error(&session->mistake);
    g_datalist_set_data_full(program_derived(explorer), session->key, g_strdup(session->text),
                             g_free);
    if (g_str_equal(session->text, session->original) ||
        !session->text[strspn(session->text, " \n")]) {
        conclude(explorer, session);
        explorer_say(explorer, STYLE_PLAIN, "Nothing has changed");
    } else if (session->java) {
        session->compiling = job_start(explorer, &COMPILING, g_atomic_rc_box_acquire(session));
        errand_start(explorer, await_javac, g_atomic_rc_box_acquire(session), stop_waiting);
    } else {
        assemble(explorer, session, false);
        conclude(explorer, session);
    }
}

static char *disassemble(const ClassFile *cls, const Node *node)
{
    Text text = text_new(TEXT_PLAIN);
    text_set_limit(&text);
    SkimMember method;
    for (SkimList list = skim_class(cls).methods; skim_next_member(cls, &list, &method);) {
        if (method.offset == node->offset)
            assembler_method(&text, cls, &method, 0);
    }
    return g_string_free(text.out, FALSE);
}

static Session *session_new(Explorer *explorer, const Node *method, const char *key, GError **error)
{
    JavaMethod *const java =
        explorer->scene.shown == SLOT_JAVA ? java_method_new(explorer, error) : NULL;
    if (*error)
        return NULL;
    Session *const session = g_atomic_rc_box_new(Session);
    *session = (Session){g_strdup(key),
                         java ? g_strdup(java_method_text(java))
                              : disassemble(explorer->scene.document->cls, method),
                         .java = java};
    const char *const kept = g_datalist_get_data(program_derived(explorer), key);
    session->text = g_strdup(kept ? kept : session->original);
    return session;
}

/* A .java file that is an input is compiled again as soon as it has been saved. */
static bool edit_source(Explorer *explorer)
{
    const Document *const document = explorer->scene.document;
    const Source *const source = document->source_text;
    if (explorer->scene.shown != SLOT_SOURCE || !document->entry->container->build || !source)
        return false;
    g_autofree char *path = g_canonicalize_filename(source->place, NULL);
    g_autoptr(GError) error = NULL;
    if (!open_in_editor(explorer, path, 0, &error))
        explorer_say(explorer, STYLE_PROBLEM, "%s", error->message);
    return true;
}

void request_editor(Explorer *explorer, Request request)
{
    if (!explorer_need_class(explorer) || !revision_is_possible(explorer) ||
        program_defer(explorer, request) || edit_source(explorer))
        return;
    const Scene *const scene = &explorer->scene;
    const Node *const method = node_ancestor(scene->selection, F_METHOD_INFO);
    if (!method || scene_shows_program(scene) || class_layout_damage(scene->document->cls)) {
        explorer_say(explorer, STYLE_PLAIN,
                     method ? "Only the bytes of a damaged class can be edited"
                            : "Select a method, or something in one, first");
        return;
    }
    g_autofree char *key = g_strdup_printf("editor %d %u %s", scene->shown == SLOT_JAVA,
                                           method->offset, scene->document->source);
    g_autoptr(GError) error = NULL;
    Session *const session = session_new(explorer, method, key, &error);
    if (!session) {
        explorer_say(explorer, STYLE_PROBLEM, "%s", error->message);
        return;
    }
    edit_round(explorer, session);
    session_release(session);
}

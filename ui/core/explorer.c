/* The explorer's life: start, main loop, end. */
#include "ui/core/explorer.h"

#include "base/error.h"
#include "present/text/escape.h"
#include "program/contents/contents.h"
#include "ui/core/program.h"
#include "ui/core/recompile.h"
#include "ui/core/rescue.h"
#include "ui/core/revision.h"
#include "ui/core/state.h"
#include "ui/views/diff/comparison.h"
#include "ui/views/java/java_page.h"
#include "ui/views/source/source_views.h"
#include "ui/views/views.h"

#include <glib-unix.h>
#include <stdio.h>

/* One stat an input, twice a second, is too little to measure. */
enum { WATCH_INTERVAL_MS = 500 };

static void draw_frame(Explorer *explorer)
{
    g_clear_handle_id(&explorer->frame_source, g_source_remove);
    explorer_compose(explorer);
    canvas_end(explorer->canvas);
    explorer_check_later(explorer);
}

static gboolean on_frame(void *explorer)
{
    draw_frame(explorer);
    return G_SOURCE_REMOVE;
}

void explorer_redraw(Explorer *explorer)
{
    if (!explorer->frame_source)
        explorer->frame_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, on_frame, explorer, NULL);
}

static gboolean on_keys(int descriptor G_GNUC_UNUSED, GIOCondition condition, void *data)
{
    Explorer *const explorer = data;
    if (condition & (G_IO_HUP | G_IO_ERR | G_IO_NVAL))
        g_main_loop_quit(explorer->loop);
    for (KeyEvent event; g_main_loop_is_running(explorer->loop) && keyboard_read(&event);)
        explorer_keep_key(explorer, &event);
    explorer_take_keys(explorer, true);
    if (g_main_loop_is_running(explorer->loop))
        draw_frame(explorer);
    return G_SOURCE_CONTINUE;
}

static gboolean on_resize(void *data)
{
    Explorer *const explorer = data;
    terminal_resize(explorer->terminal);
    explorer_redraw(explorer);
    return G_SOURCE_CONTINUE;
}

static gboolean on_watch(void *explorer)
{
    explorer_reload_if_changed(explorer);
    return G_SOURCE_CONTINUE;
}

void explorer_say(Explorer *explorer, Style style, const char *format, ...)
{
    FORMAT_ARGUMENTS(words, format);
    Text text = text_on(g_string_truncate(explorer->message, 0), TEXT_MARKED);
    text_name(&text, style, slice_of(words));
    explorer_redraw(explorer);
}

void text_key(Text *text, const Explorer *explorer, Request request)
{
    const Key key = keymap_key(explorer->config.keymap, request, 0);
    g_autofree char *name = key == K_NONE ? g_strdup("(no key)") : key_label(key);
    text_name(text, STYLE_KEY, slice_of(name));
}

Document *explorer_document(Explorer *explorer, const Entry *entry)
{
    for (uint32_t i = 0; i < explorer->documents->len; i++) {
        Document *const document = explorer->documents->pdata[i];
        if (document->entry == entry)
            return document_ref(document);
    }
    Document *const document = document_open(entry, explorer->documents);
    document->changes = revision_marks(explorer, document);
    return document;
}

SourceFinder *explorer_source_finder(Explorer *explorer)
{
    if (!explorer->source_finder)
        explorer->source_finder = source_finder_new(explorer->source_path, NULL);
    return explorer->source_finder;
}

const ClassFile *explorer_need_class(Explorer *explorer)
{
    const Document *const document = explorer->scene.document;
    if (document && document->cls && !scene_shows_program(&explorer->scene))
        return document->cls;
    explorer_say(explorer, STYLE_PLAIN, "That needs a class to be open");
    return NULL;
}

void explorer_close_inputs(Explorer *explorer)
{
    prompt_cancel(explorer);
    errand_cancel(explorer);
    g_array_set_size(explorer->keys, 0);
    jobs_stop(explorer->jobs);
    scene_clear(&explorer->scene);
    g_clear_pointer(&explorer->comparison, comparison_free);
    g_clear_pointer(&explorer->java_cache, java_cache_free);
    g_clear_pointer(&explorer->program, program_free);
    g_clear_pointer(&explorer->source_finder, source_finder_free);
}

void explorer_open_inputs(Explorer *explorer)
{
    revision_lay_over(explorer);
    explorer->program = program_new(explorer->inputs);
    if (explorer->old_inputs) {
        comparison_open(explorer);
        return;
    }
    View *const classes = classes_view_new(explorer);
    explorer->scene.views[SLOT_CLASSES] = classes;
    const Input *const input = inputs_get(explorer->inputs, 0);
    if (input->container->build && input_leading_class(input)) {
        source_view_open(explorer, input_leading_class(input));
        return;
    }
    if (contents_are_several(explorer->inputs)) {
        explorer->scene.focus = PANEL_MAIN;
        explorer->scene.shown = SLOT_OVERVIEW;
        return;
    }
    const Entry *const first = input->entry;
    const Entry *const entry = first ? first : classes_view_first(classes);
    explorer->scene.focus = first ? PANEL_MAIN : PANEL_CLASSES;
    explorer->scene.shown = SLOT_CONTENT;
    if (entry) {
        g_autoptr(Document) document = explorer_document(explorer, entry);
        scene_show(explorer, document, NULL);
    }
}

static void run_loop(Explorer *explorer)
{
    const guint sources[] = {
        g_unix_signal_add(SIGWINCH, on_resize, explorer),
        g_unix_fd_add(terminal_descriptor(explorer->terminal), G_IO_IN | G_IO_HUP | G_IO_ERR,
                      on_keys, explorer),
        g_timeout_add(WATCH_INTERVAL_MS, on_watch, explorer),
    };
    explorer->recompiler = recompiler_new(explorer, &explorer->inputs);
    explorer->old_recompiler = recompiler_new(explorer, &explorer->old_inputs);
    explorer_open_inputs(explorer);
    recompile_list_errors(explorer);
    const GPtrArray *const mistakes = explorer->config.mistakes;
    g_autoptr(GPtrArray) abandoned = rescue_find_abandoned();
    if (abandoned->len > 0)
        explorer_say(explorer, STYLE_NOTE,
                     "Unsaved edits are kept in %s; copy what you need, and delete it",
                     (const char *)abandoned->pdata[abandoned->len - 1]);
    else if (mistakes->len > 0)
        explorer_say(explorer, STYLE_PROBLEM, "%s", strstr(mistakes->pdata[0], "classview/config"));
    draw_frame(explorer);
    g_main_loop_run(explorer->loop);
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        g_source_remove(sources[i]);
    g_clear_pointer(&explorer->recompiler, recompiler_free);
    g_clear_pointer(&explorer->old_recompiler, recompiler_free);
}

static void explorer_clear(Explorer *explorer)
{
    history_clear(&explorer->history);
    g_hash_table_unref(explorer->marks);
    g_hash_table_unref(explorer->run_memory);
    row_search_free(explorer->search);
    g_free(explorer->last_trace);
    jobs_free(explorer->jobs);
    g_ptr_array_unref(explorer->revisions);
    g_ptr_array_unref(explorer->undone);
    g_array_unref(explorer->keys);
    g_clear_handle_id(&explorer->frame_source, g_source_remove);
    g_clear_handle_id(&explorer->checks_source, g_source_remove);
    g_clear_handle_id(&explorer->sweep_source, g_source_remove);
    g_ptr_array_unref(explorer->documents);
    g_string_free(explorer->message, TRUE);

    config_clear(&explorer->config);
    g_main_loop_unref(explorer->loop);
    inputs_free(explorer->inputs);
    g_clear_pointer(&explorer->old_inputs, inputs_free);
}

/* The screen has room for the start of one only, and not for long. */
static void report_at_end(const Config *config)
{
    g_auto(Text) text = text_new(TEXT_PLAIN);
    g_autoptr(GPtrArray) abandoned = rescue_find_abandoned();
    for (uint32_t i = 0; i < abandoned->len; i++) {
        text_add(&text, "classview: unsaved edits are kept in ");
        text_untrusted(&text, abandoned->pdata[i]);
        text_line(&text, "; delete that when you no longer need them");
    }
    for (uint32_t i = 0; i < config->mistakes->len; i++) {
        text_add(&text, "classview: ");
        text_untrusted(&text, config->mistakes->pdata[i]);
        text_newline(&text);
    }
    fputs(text.out->str, stderr);
}

bool explorer_run(const ExplorerOptions *options, GError **error)
{
    Explorer explorer = {
        .inputs = options->inputs,
        .old_inputs = options->old_inputs,
        .diff_options = options->diff_options,
        .diffs_java = options->diffs_java,
        .demo = options->demo,
        .source_path = options->source_path,
        .documents = g_ptr_array_new(),
        .message = g_string_new(NULL),
        .revisions = g_ptr_array_new_with_free_func(revision_free),
        .undone = g_ptr_array_new_with_free_func(revision_free),
        .rescue = rescue_new(),
        .marks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, scene_free),
        .run_memory = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .search = row_search_new(&explorer),
        .jobs = jobs_new(&explorer),
        .keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent)),
        .loop = g_main_loop_new(NULL, FALSE),
    };
    g_array_set_clear_func(explorer.keys, key_event_clear);
    config_load(&explorer.config);
    explorer.terminal = terminal_open(options->mouse && explorer.config.mouse, error);
    const bool has_terminal = explorer.terminal != NULL;
    if (has_terminal) {
        explorer.canvas = canvas_new(explorer.config.looks, options->color);
        run_loop(&explorer);
        g_free(explorer.canvas);
        terminal_close(explorer.terminal);
        explorer_close_inputs(&explorer);
    }
    rescue_free(explorer.rescue);
    report_at_end(&explorer.config);
    explorer_clear(&explorer);
    return has_terminal;
}

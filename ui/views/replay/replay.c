#include "ui/views/replay/replay.h"

#include "present/run/words.h"
#include "ui/core/program.h"

static void replay_free(void *data)
{
    Replay *const replay = data;
    run_request_free(replay->request);
    g_clear_pointer(&replay->run, recording_free);
    g_clear_error(&replay->error);
    g_bytes_unref(replay->input);
    g_free(replay->key);
    g_free(replay);
}

/* The job owns the replay, as its thread may still be running. */
static void let_go(void *data)
{
    Replay *const replay = data;
    replay->explorer->replay = NULL;
    job_free(replay->job);
}

void replay_end(Explorer *explorer)
{
    g_datalist_remove_data(program_derived(explorer), "replay");
}

static bool record(Job *job, void *data)
{
    Replay *const replay = data;
    replay->run =
        run_record(replay->loader, replay->request,
                   &(RunOptions){.input = replay->input, .cancel = &job_progress(job)->cancel},
                   &replay->error);
    return true;
}

char *replay_input_key(const SummaryMember *method)
{
    return g_strdup_printf("input %.*s.%.*s", SLICE_ARGS(member_owner(method)->name),
                           SLICE_ARGS(member_name(method)));
}

static void offer_input(const Replay *replay)
{
    Explorer *const explorer = replay->explorer;
    g_hash_table_insert(explorer->run_memory, replay_input_key(replay->request->method),
                        g_strdup(""));
    g_auto(Text) key = text_new(TEXT_PLAIN);
    text_key(&key, explorer, REQUEST_RUN);
    explorer_say(explorer, STYLE_NOTE,
                 "It read System.in, which was empty. Press %s again to give it input",
                 key.out->str);
}

/* One who has changed an instruction sees what that did to the result. */
static void announce(const Replay *replay)
{
    Explorer *const explorer = replay->explorer;
    const Recording *const run = replay->run;
    g_auto(Text) end = text_new(TEXT_PLAIN);
    end.enough = end.longest = 200;
    text_run_end(&end, run);
    const char *const before = g_hash_table_lookup(explorer->run_memory, replay->key);
    if (run->wanted_input) {
        offer_input(replay);
    } else if (run_length(run) == 0) {
        g_auto(Text) why = text_new(TEXT_PLAIN);
        uint32_t count = 0;
        const RunNote *const notes = run_step_notes(run, 0, &count);
        if (count > 0 && notes[count - 1].kind == NOTE_SKIPS)
            text_run_note(&why, run, &notes[count - 1]);
        explorer_say(explorer, run_went_well(run) ? STYLE_NOTE : STYLE_PROBLEM, "%s: it %s",
                     why.out->len > 0 ? why.out->str : "No step ran", end.out->str);
    } else if (before && !g_str_equal(before, end.out->str)) {
        explorer_say(explorer, STYLE_NOTE, "This time it %s; last time it %s", end.out->str,
                     before);
    }
    g_hash_table_insert(explorer->run_memory, g_strdup(replay->key), g_strdup(end.out->str));
}

static void show(Explorer *explorer, Job *job, void *data)
{
    Replay *const replay = data;
    /* An edit or a reload is under way, and ends it. */
    if (job_progress(job)->cancel && !replay->is_stopped_by_user)
        return;
    g_string_truncate(explorer->message, 0);
    if (replay->run)
        announce(replay);
    else
        explorer_say(explorer, STYLE_PROBLEM, "%s", replay->error->message);
    replay->is_shown = replay->run && run_length(replay->run) > 0;
    if (!replay->is_shown)
        return;
    replay->history_length = explorer->history.back.length;
    if (!explorer->prompt) {
        scene_close_list(explorer);
        replay_go(replay, replay->run->start);
    }
}

void replay_start(Explorer *explorer, RunRequest *request, const char *key, const char *input)
{
    static const JobType RECORDING = {"running", record, show, replay_free};
    replay_end(explorer);
    Replay *const replay = g_new(Replay, 1);
    *replay = (Replay){explorer, request, input ? g_bytes_new(input, strlen(input)) : NULL,
                       g_strdup(key), program_loader(explorer)};
    g_datalist_set_data_full(program_derived(explorer), "replay", replay, let_go);
    explorer->replay = replay;
    replay->job = job_start(explorer, &RECORDING, replay);
}

static bool is_recording(const Replay *replay)
{
    return replay && job_state(replay->job) == JOB_RUNNING;
}

bool replay_go_back(Explorer *explorer)
{
    Replay *const replay = explorer->replay;
    const Scene *const scene = &explorer->scene;
    if (is_recording(replay) && !replay->is_stopped_by_user) {
        replay->is_stopped_by_user = true;
        job_cancel(replay->job);
        return true;
    }
    if (!replay_of(explorer) || scene->zoomed || scene->views[SLOT_LIST] ||
        (explorer->history.back.length > replay->history_length && !replay_is_at_step(replay)))
        return false;
    replay_end(explorer);
    return scene->tour_stop == 0;
}

static const Node *step_node(const Replay *replay, const Document *document)
{
    const RunMethod *const method = run_step_call(replay->run, replay->step)->method;
    if (!document || !document->cls || document->entry != method->owner->entry)
        return NULL;
    const Nodes methods = class_members(document->cls, F_METHODS);
    const uint32_t position = node_position(method->member.node);
    Code code;
    return position < methods.count && code_read(document->cls, &methods.items[position], &code)
               ? node_nth(document->cls, code.array, run_step(replay->run, replay->step)->index)
               : NULL;
}

bool replay_is_at_step(const Replay *replay)
{
    const Scene *const scene = &replay->explorer->scene;
    return scene->selection && !scene_shows_program(scene) && !scene->step_origin &&
           scene->selection == step_node(replay, scene->document);
}

void replay_go(Replay *replay, uint32_t step)
{
    Explorer *const explorer = replay->explorer;
    replay->step = step;
    g_autoptr(Document) document =
        explorer_document(explorer, run_step_call(replay->run, step)->method->owner->entry);
    if (explorer->scene.views[SLOT_LIST])
        scene_close_list(explorer);
    scene_show(explorer, document, step_node(replay, document));
}

void replay_go_to_origin(Replay *replay, RunValue value)
{
    if (value.type == RUN_UNSET)
        explorer_say(replay->explorer, STYLE_PLAIN, "The stack is empty; Tab picks a local");
    else if (value.origin >= run_length(replay->run))
        explorer_say(replay->explorer, STYLE_PLAIN,
                     "No step made it: it is an argument from you, or from the JDK");
    else {
        scene_close_list(replay->explorer);
        replay_go(replay, value.origin);
    }
}

const RunMethod *replay_method(Replay *replay, const Node *method)
{
    const Entry *const entry = replay->explorer->scene.document->entry;
    const RunMethod *const last = replay->counts;
    if (!last || last->owner->entry != entry ||
        node_position(last->member.node) != node_position(method))
        replay->counts = run_find_method(replay->run, entry, node_position(method));
    return replay->counts;
}

void replay_add_count(Text *text, Replay *replay, const Node *method, uint32_t index)
{
    const RunMethod *const counts = replay_method(replay, method);
    if (!counts)
        return;
    char digits[16];
    const size_t width = (size_t)g_snprintf(digits, sizeof digits, "%u", counts->most_visits);
    const uint32_t count =
        index < counts->body->graph->count ? run_visits_before(counts, index, RUN_NONE) : 0;
    if (count == 0) {
        text_spaces(text, width + 2);
        return;
    }
    const bool is_present = run_step_call(replay->run, replay->step)->method == counts &&
                            run_step(replay->run, replay->step)->index == index;
    text_style(text, is_present ? STYLE_HOP_1 : STYLE_DIM);
    text_number_right(text, count, width);
    text_add(text, is_present ? "×►" : "× ");
    text_style(text, STYLE_PLAIN);
}

const Hint *replay_hints(const Explorer *explorer)
{
    static const Hint RECORDING[] = {{REQUEST_BACK, "stop the run, and see it so far"}, {0}};
    static const Hint IN_TOUR[] = {{REQUEST_RUN_STEP, "step"},  {REQUEST_RUN_BACK, "step back"},
                                   {REQUEST_TOUR, "next stop"}, {REQUEST_TOUR_BACK, "previous"},
                                   {REQUEST_BACK, "leave"},     {0}};
    static const Hint AT_STEP[] = {{REQUEST_RUN_STEP, "step"},
                                   {REQUEST_RUN_BACK, "back"},
                                   {REQUEST_RUN_OVER, "over"},
                                   {REQUEST_RUN_OUT, "out"},
                                   {REQUEST_RUN_END, "end"},
                                   {REQUEST_EDIT, "edit"},
                                   {REQUEST_BACK, "leave"},
                                   {REQUEST_RUN_ORIGIN, "what made it"},
                                   {REQUEST_RUN_BACK_OVER, "back over"},
                                   {REQUEST_RUN_TO_CURSOR, "next visit"},
                                   {REQUEST_RUN_JUMP, "jump"},
                                   {REQUEST_RUN, "run again"},
                                   {0}};
    static const Hint ELSEWHERE[] = {{REQUEST_RUN_TO_CURSOR, "run to here"},
                                     {REQUEST_RUN_BACK_TO_CURSOR, "back to here"},
                                     {REQUEST_RUN_STEP, "step"},
                                     {REQUEST_EDIT, "edit"},
                                     {REQUEST_BACK, "back"},
                                     {REQUEST_FOLLOW, "follow"},
                                     {0}};
    const Replay *const replay = replay_of(explorer);
    const Scene *const scene = &explorer->scene;
    if (is_recording(explorer->replay))
        return RECORDING;
    if (!replay || (scene->focus != PANEL_MAIN && scene->focus != PANEL_SIDE) ||
        scene_shows_program(scene))
        return NULL;
    return scene->tour_stop > 0 ? IN_TOUR : replay_is_at_step(replay) ? AT_STEP : ELSEWHERE;
}

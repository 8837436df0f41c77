/* The keys of a replay. */
#include "ui/views/replay/replay.h"

#include "present/run/words.h"

static void say_end(const Replay *replay)
{
    g_auto(Text) text = text_new(TEXT_PLAIN);
    text.enough = text.longest = 200;
    text_run_end(&text, replay->run);
    explorer_say(replay->explorer, STYLE_NOTE, "That was the last step: the run %s", text.out->str);
}

/* Where the run goes on once the step and all that it calls are over. */
static uint32_t step_over(const Recording *run, uint32_t step)
{
    const uint32_t next = run_next_in_call(run, step);
    return next != RUN_NONE ? next : run_step_call(run, step)->end;
}

static uint32_t step_back_over(const Recording *run, uint32_t step)
{
    const uint32_t previous = run_previous_in_call(run, step);
    const uint32_t caller = run_step_call(run, step)->caller;
    return previous != RUN_NONE ? previous : caller != RUN_NONE ? caller : step - 1;
}

static uint32_t step_out(const Recording *run, uint32_t step)
{
    const RunCall *const call = run_step_call(run, step);
    return call->caller != RUN_NONE ? step_over(run, call->caller) : call->end;
}

static void go_to_cursor(Replay *replay, bool goes_back)
{
    Explorer *const explorer = replay->explorer;
    const Node *const selection = explorer->scene.selection;
    const Node *const node = node_ancestor(selection, F_METHOD_INFO);
    const Node *const array = node_ancestor(selection, F_CODE_ARRAY);
    const RunMethod *const method = node ? replay_method(replay, node) : NULL;
    const Node *const instruction =
        array ? node_child_at(explorer->scene.document->cls, array, selection->offset) : NULL;
    const uint32_t index = instruction ? node_position(instruction) : 0;
    if (!method || index >= method->body->graph->count || run_visit(method, index, 0) == RUN_NONE) {
        explorer_say(explorer, STYLE_PLAIN,
                     node ? "The run never gets here" : "Put the cursor on an instruction first");
        return;
    }
    const uint32_t step = run_visit(
        method, index, run_visits_before(method, index, replay->step + !goes_back) - goes_back);
    g_auto(Text) key = text_new(TEXT_PLAIN);
    text_key(&key, explorer, goes_back ? REQUEST_RUN_TO_CURSOR : REQUEST_RUN_BACK_TO_CURSOR);
    if (step != RUN_NONE)
        replay_go(replay, step);
    else
        explorer_say(explorer, STYLE_PLAIN, "It does not run %s; %s looks the other way",
                     goes_back ? "before now" : "again", key.out->str);
}

static void jump(Explorer *explorer, const char *answer, void *data G_GNUC_UNUSED)
{
    Replay *const replay = replay_of(explorer);
    g_autoptr(GString) digits = g_string_new(answer);
    g_string_replace(digits, ",", "", 0);
    g_string_replace(digits, "_", "", 0);
    guint64 number = 1;
    if (!replay)
        return;
    if (!*g_strstrip(digits->str) ||
        g_ascii_string_to_unsigned(digits->str, 10, 1, run_length(replay->run), &number, NULL))
        replay_go(replay, (uint32_t)number - 1);
    else
        explorer_say(explorer, STYLE_PROBLEM, "The steps are 1 to %u", run_length(replay->run));
}

static uint32_t step_for(const Recording *run, uint32_t step, Request request)
{
    switch (request) {
    case REQUEST_RUN_STEP:
        return step + 1;
    case REQUEST_RUN_BACK:
        return step - 1;
    case REQUEST_RUN_OVER:
        return step_over(run, step);
    case REQUEST_RUN_BACK_OVER:
        return step_back_over(run, step);
    case REQUEST_RUN_OUT:
        return step_out(run, step);
    case REQUEST_RUN_BACK_OUT:
        return run_step_call(run, step)->caller;
    default:
        return run_length(run) - 1;
    }
}

void request_replay(Explorer *explorer, Request request)
{
    Replay *const replay = replay_of(explorer);
    if (explorer->replay && job_state(explorer->replay->job) == JOB_RUNNING) {
        explorer_say(explorer, STYLE_PLAIN, "It is still running");
    } else if (!replay) {
        g_auto(Text) key = text_new(TEXT_PLAIN);
        text_key(&key, explorer, REQUEST_RUN);
        explorer_say(explorer, STYLE_PLAIN, "There is no run to step through; %s runs a method",
                     key.out->str);
    } else if (request == REQUEST_RUN_TO_CURSOR || request == REQUEST_RUN_BACK_TO_CURSOR) {
        go_to_cursor(replay, request == REQUEST_RUN_BACK_TO_CURSOR);
    } else if (request == REQUEST_RUN_ORIGIN) {
        replay_go_to_origin(replay, values_view_subject(explorer));
    } else if (request == REQUEST_RUN_JUMP) {
        prompt_open(explorer, &(Question){"Jump to step: ", .placeholder = "1", .accept = jump});
    } else {
        const uint32_t last = run_length(replay->run) - 1;
        const uint32_t step = step_for(replay->run, replay->step, request);
        if (step == RUN_NONE)
            explorer_say(explorer, STYLE_PLAIN,
                         replay->step == 0 ? "This is the first step" : "This call has no caller");
        else if (step > last && replay->step == last)
            say_end(replay);
        replay_go(replay, step == RUN_NONE ? replay->step : MIN(step, last));
    }
}

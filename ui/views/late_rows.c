#include "ui/views/late_rows.h"

enum { PATIENCE_US = 4000 };

struct LateRows {
    LateQuestion question;
    LateAnswer answer;
    bool is_urgent;
    Job *job;
    GArray *_Atomic first, *_Atomic all; /* each is set once, and then never changes */
};

static GArray *ask(const LateRows *late, uint32_t enough)
{
    GArray *const rows = g_array_new(FALSE, FALSE, sizeof(Row));
    late->answer(&late->question, enough, rows);
    return rows;
}

static bool work(Job *job, void *data)
{
    LateRows *const late = data;
    GArray *const first = late->is_urgent ? ask(late, LATE_SCREENFUL) : NULL;
    if (first && first->len < LATE_SCREENFUL) {
        late->all = first;
        return true;
    }
    late->first = first;
    if (first)
        job_nudge(job);
    late->all = ask(late, UINT32_MAX);
    return true;
}

static void destroy(void *data)
{
    LateRows *const late = data;
    if (late->first)
        g_array_unref(late->first);
    if (late->all)
        g_array_unref(late->all);
    g_free(late);
}

LateRows *late_rows_start(Explorer *explorer, LateAnswer answer, const void *subject,
                          bool is_urgent)
{
    static const JobType ANSWERING = {NULL, work, NULL, destroy};
    LateRows *const late = g_new0(LateRows, 1);
    late->question = (LateQuestion){program_loader(explorer),
                                    usage_index_hierarchy(program_index(explorer)), subject};
    late->answer = answer;
    late->is_urgent = is_urgent;
    late->job = job_start(explorer, &ANSWERING, late);
    job_wait(late->job, is_urgent ? PATIENCE_US : 0);
    return late;
}

void late_rows_free(LateRows *late)
{
    job_free(late->job);
}

void late_rows_catch_up(View *view, uint32_t index)
{
    Row waiting = view_row(view, index);
    const LateRows *const late = waiting.item;
    const GArray *const all = late->all;
    const GArray *const known = all ? all : late->first;
    if (!all && (!known || known->len == (uint32_t)waiting.number))
        return;
    g_autoptr(GArray) fresh = g_array_new(FALSE, FALSE, sizeof(Row));
    if (known->len > (uint32_t)waiting.number)
        g_array_append_vals(fresh, &g_array_index(known, Row, waiting.number),
                            known->len - (uint32_t)waiting.number);
    for (uint32_t i = 0; i < fresh->len; i++)
        g_array_index(fresh, Row, i).depth = waiting.depth;
    waiting.number = (int32_t)known->len;
    if (!all)
        rows_add(fresh, waiting);
    view_replace_row(view, index, fresh);
}

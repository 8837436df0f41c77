/* From a word of the reference to a place that has it. */
#include "query/reference/example.h"

#include "ui/views/reference/reference_view.h"

typedef struct {
    Inputs *inputs;
    Term term;
    Example near, found;
    Job *job;
} Quest;

static bool search(Job *job, void *data)
{
    Quest *const quest = data;
    return example_find(quest->inputs, &quest->term, quest->near, job_progress(job), &quest->found);
}

static bool arrive(Explorer *explorer, void *data)
{
    const Quest *const quest = data;
    const JobState state = job_wait(quest->job, ERRAND_TURN_US);
    if (state == JOB_RUNNING)
        return false;
    if (state == JOB_STOPPED) {
        explorer_say(explorer, STYLE_PLAIN, "Stopped");
    } else if (!quest->found.entry) {
        explorer_say(explorer, STYLE_NOTE, "The inputs have no example of %s", quest->term.name);
    } else {
        g_autoptr(Document) document = explorer_document(explorer, quest->found.entry);
        history_remember(explorer);
        /* Java has no row for it. */
        if (explorer->scene.shown == SLOT_JAVA)
            explorer->scene.shown = SLOT_CODE;
        scene_show(explorer, document,
                   document->cls ? example_node(document->cls, quest->found) : NULL);
        scene_close_list(explorer);
    }
    return true;
}

static void abandon(void *quest)
{
    job_free(((Quest *)quest)->job);
}

void example_visit(Explorer *explorer, const Term *term)
{
    static const JobType SEARCHING = {"searching", search, NULL, g_free};
    const Scene *const scene = &explorer->scene;
    Quest *const quest = g_new(Quest, 1);
    *quest = (Quest){explorer->inputs, *term};
    if (scene->selection)
        quest->near = (Example){scene->document->entry, scene->selection->offset};
    quest->job = job_start(explorer, &SEARCHING, quest);
    errand_start(explorer, arrive, quest, abandon);
}

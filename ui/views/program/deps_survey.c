#include "ui/views/program/deps_view.h"

enum { PATIENCE_US = 8000 };

static const char KEY[] = "dependencies";

static GPtrArray *read_nodes(const DepsGraph *graph, DepsLevel level)
{
    g_autoptr(GPtrArray) all = deps_nodes_at(graph, level);
    GPtrArray *const nodes = g_ptr_array_new();
    for (uint32_t i = 0; i < all->len; i++) {
        if (((const DepsNode *)all->pdata[i])->origin <= DEPS_LIBRARY)
            g_ptr_array_add(nodes, all->pdata[i]);
    }
    return nodes;
}

static bool work(Job *job, void *data)
{
    DepsSurvey *const survey = data;
    const DepsOptions options = {.reads_libraries = true, .progress = job_progress(job)};
    const DepsGraph *const graph = survey->graph = deps_graph_new(survey->loader, &options);
    if (!graph)
        return false;
    for (DepsLevel level = 0; level < DEPS_LEVEL_COUNT; level++) {
        survey->nodes[level] = read_nodes(graph, level);
        survey->cycles[level] = deps_cycles(graph, level);
    }
    for (DepsGroup group = 0; group < DEPS_GROUP_COUNT; group++)
        survey->groups[group] = deps_group(graph, group);
    survey->unused = deps_unused(graph);
    return !job_progress(job)->cancel;
}

static void survey_free(void *data)
{
    DepsSurvey *const survey = data;
    if (survey->graph) {
        for (DepsLevel level = 0; level < DEPS_LEVEL_COUNT; level++) {
            g_ptr_array_unref(survey->nodes[level]);
            g_ptr_array_unref(survey->cycles[level]);
        }
        for (DepsGroup group = 0; group < DEPS_GROUP_COUNT; group++)
            g_ptr_array_unref(survey->groups[group]);
        g_array_unref(survey->unused);
        deps_graph_free(survey->graph);
    }
    arena_clear(&survey->items);
    g_free(survey);
}

static void abandon(void *survey)
{
    job_free(((DepsSurvey *)survey)->job);
}

DepsSurvey *deps_survey(Explorer *explorer, bool restarts)
{
    static const JobType SURVEYING = {"reading dependencies", work, NULL, survey_free};
    DepsSurvey *survey = g_datalist_get_data(program_derived(explorer), KEY);
    const bool is_stopped =
        survey && job_state(survey->job) != JOB_DONE && job_progress(survey->job)->cancel;
    if (survey && !(restarts && is_stopped))
        return survey;
    survey = g_new0(DepsSurvey, 1);
    survey->loader = program_loader(explorer);
    survey->job = job_start(explorer, &SURVEYING, survey);
    g_datalist_set_data_full(program_derived(explorer), KEY, survey, abandon);
    job_wait(survey->job, PATIENCE_US);
    return survey;
}

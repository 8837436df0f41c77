#include "ui/views/overview/survey.h"

#include "program/contents/duplicates.h"
#include "ui/core/program.h"

/* Long enough that small inputs are whole in the first frame. */
enum { PATIENCE_US = 3000 };

static bool work(Job *job, void *data)
{
    Survey *const survey = data;
    Progress *const progress = job_progress(job);
    if (!contents_survey(survey->contents, 0, progress))
        return false;
    if (!survey->overlaps)
        survey->overlaps = duplicates_find(survey->loader, 0, progress);
    return survey->overlaps && contents_read(survey->contents, 0, progress);
}

/* The program holds a reference until all jobs have stopped, so the job needs none. */
static void survey_clear(void *data)
{
    Survey *const survey = data;
    job_free(survey->job);
    if (survey->overlaps)
        g_ptr_array_unref(survey->overlaps);
    contents_free(survey->contents);
}

Survey *survey_ref(Survey *survey)
{
    return g_rc_box_acquire(survey);
}

void survey_unref(Survey *survey)
{
    g_rc_box_release_full(survey, survey_clear);
}

bool survey_is_stopped(const Survey *survey)
{
    return job_is_stopped(survey->job);
}

bool survey_stop(Survey *survey)
{
    return job_stop(survey->job);
}

Survey *survey_get(Explorer *explorer)
{
    static const JobType READING = {"reading", work};
    Survey *survey = g_datalist_get_data(program_derived(explorer), "survey");
    if (!survey) {
        survey = g_rc_box_new0(Survey);
        survey->contents = contents_new(explorer->inputs);
        survey->loader = program_loader(explorer);
        g_datalist_set_data_full(program_derived(explorer), "survey", survey,
                                 (GDestroyNotify)survey_unref);
    }
    /* One that is still stopping has the contents to itself until then. */
    while (survey_is_stopped(survey) && job_state(survey->job) == JOB_RUNNING)
        job_wait(survey->job, PATIENCE_US);
    if (job_state(survey->job) == JOB_STOPPED) {
        job_free(survey->job);
        survey->job = job_start(explorer, &READING, survey);
        job_wait(survey->job, PATIENCE_US);
    }
    return survey_ref(survey);
}

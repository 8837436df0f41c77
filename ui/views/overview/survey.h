/* The work behind the Overview, which goes on while the keys are answered. */
#pragma once

#include "program/contents/contents.h"
#include "ui/core/job.h"

typedef struct {
    Contents *contents;
    GPtrArray *_Atomic overlaps; /* Overlap; NULL until they are found */
    struct Loader *loader;
    Job *job;
} Survey;

/* A reference to that of the program as it is now, which is started, or resumed if it was stopped.
 */
Survey *survey_get(Explorer *explorer);
Survey *survey_ref(Survey *survey);
void survey_unref(Survey *survey);

/* False if it was not running. */
bool survey_stop(Survey *survey);
bool survey_is_stopped(const Survey *survey);

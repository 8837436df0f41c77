/* From a linkage error in a log to the finding of the link check that it stands for. */
#pragma once

#include "present/reports/trace/report.h"
#include "query/trace/complaint.h"

typedef enum {
    VERDICT_CAUSE,       /* there is a finding */
    VERDICT_INITIALIZER, /* the class loads, but its <clinit> had thrown */
    VERDICT_PRESENT,     /* what was missing is at hand, in `entry` */
    VERDICT_VERIFIES,    /* the method in `entry` passes the verifier */
    VERDICT_UNKNOWN,
} Verdict;

struct Diagnosis {
    const Stack *stack; /* the first that has this error */
    GPtrArray *frames;  /* TracedFrame: those near the top, where the use that failed is */
    Complaint complaint;
    LinkError error;
    Verdict verdict;
    LinkFinding *finding; /* its `entry` is NULL if nothing at hand uses the target */
    uint32_t score;       /* how well that fits the message and the frames */
    const Entry *entry;   /* where it leads, or NULL */
    uint32_t offset;
    const Entry *rival; /* another copy of that class, with other content; or NULL */
};

/* `stack` is a linkage error. `outer`, which may be NULL, has the frames that it leaves out. */
Diagnosis *diagnosis_new(const Stack *stack, const Stack *outer);
void diagnosis_free(Diagnosis *diagnosis);

/* Keeps a copy of the finding, if it fits better than any before. */
void diagnosis_offer(Diagnosis *diagnosis, const LinkFinding *finding);

/* Whether the finding strikes in the frame's method, and on its line. */
bool finding_is_at(const LinkFinding *finding, const TracedFrame *frame);

/* inquiry.c: gives each its verdict. */
void diagnoses_settle(GPtrArray *diagnoses, Loader *loader, Checker *checker, Progress *progress);

/* words.c: why it failed. */
void diagnosis_reason(Text *text, const Diagnosis *diagnosis);

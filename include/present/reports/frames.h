/* What `classview frames` prints for one method. */
#pragma once

#include "present/text/body.h"
#include "present/text/memo.h"

typedef struct {
    const Body *body;
    const char *origin;   /* where the class came from; not escaped */
    const Source *source; /* or NULL */
    size_t limit;         /* how long the output may grow */
    Memo *memo;           /* its round may last for one class in one format */
} FramesListing;

/* Each gives false, with its output left unfinished, once that is past the limit. */
bool frames_text(Text *text, const FramesListing *listing);
bool frames_json(Text *text, const FramesListing *listing);
bool frames_dot(Text *text, const FramesListing *listing);

/* text_value_type, by way of the memo. */
static inline void memo_value_type(Memo *memo, Text *text, const Value *value, Escape escape)
{
    const uint64_t detail = (uint64_t)value->name.length << 24 | (uint32_t)value->kind << 16 |
                            (uint32_t)value->dimensions << 8 | value->primitive;
    if (memo_recall(memo, text, value->name.data, detail))
        return;
    text_value_type(text, value, escape);
    memo_keep(memo, text);
}

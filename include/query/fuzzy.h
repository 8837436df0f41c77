/* Fuzzy matching of names, for the opener. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define FUZZY_QUERY_LIMIT 128

typedef struct {
    uint8_t folded[FUZZY_QUERY_LIMIT];
    uint32_t length;
    uint64_t letters;
    bool is_qualified; /* it has a separator, so it is meant for whole names */
    uint32_t floor;    /* a name that cannot score more than this may be given 1, which is faster */
} FuzzyQuery;

/* Case and spaces do not count, and . / $ # all stand for each other. */
FuzzyQuery fuzzy_query(const char *typed);

/* A bit for each kind of character in the name. It cannot match a query that has any other. */
uint64_t fuzzy_letters(const char *name, uint32_t length);

/* 0 unless the query's characters all occur in order; else higher for a better match: the simple
 * name itself, then its start, then word starts within it, then anything in the whole name. */
uint32_t fuzzy_score(const FuzzyQuery *query, const char *name, uint32_t length, uint32_t simple);

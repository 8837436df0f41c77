/* Fuzzy matching of names, for the opener. */
#pragma once

#include "base/slice.h"

#define FUZZY_QUERY_LIMIT 128

/* A bit for each kind of character: of all, and of those that start a word. */
typedef struct {
    uint32_t all, initials;
} FuzzyLetters;

typedef struct {
    uint8_t folded[FUZZY_QUERY_LIMIT];
    uint32_t length;
    FuzzyLetters rest[FUZZY_QUERY_LIMIT + 1]; /* what it needs from each place on */
    bool is_qualified; /* it has a separator, so it is meant for whole names */
    uint32_t floor;    /* a name that cannot score more than this may be given 1, which is faster */
} FuzzyQuery;

/* Case and spaces do not count, and . / $ # all stand for each other. */
FuzzyQuery fuzzy_query(const char *typed);

/* 0 unless the query's characters all occur in order; else higher for a better match: the simple
 * name itself, then its start, then word starts within it, then anything in the whole name. */
uint32_t fuzzy_score(const FuzzyQuery *query, const char *name, uint32_t length, uint32_t simple);

/* For very many names: what rules most of them out without a look at their text. */
typedef struct {
    const char *text;
    FuzzyLetters letters; /* of the simple name */
    uint16_t length, simple;
    uint8_t first, last; /* of the simple name */
    bool keeps_package;  /* of the name before it */
} FuzzyName;

/* Borrows the text. `before` may be NULL. */
FuzzyName fuzzy_name(Slice text, const FuzzyName *before);

/* How far a match has come. */
typedef struct {
    uint32_t score, matched, after_last;
} FuzzyMatch;

/* What the package does for a query, which holds for all of its names. */
typedef struct {
    FuzzyMatch matches[2]; /* anywhere, and by words; each is made when first needed */
    bool is_known[2];
} FuzzyPackage;

/* As fuzzy_score, for each name of a list in turn, with the same `package`. */
uint32_t fuzzy_score_next(const FuzzyQuery *query, const FuzzyName *name, FuzzyPackage *package);

/* A class as javap of JDK 25 lists it. Where javap would give up, the listing goes on, with an
 * "Error:" line at the place of each damage. */
#pragma once

#include "classfile/class.h"
#include "present/text/text.h"

/* A small class can name one long constant so often that its listing would fill the memory. */
#define LISTING_LIMIT_MB 64

/* The least visible members that are shown. */
typedef enum { SHOW_PACKAGE, SHOW_PUBLIC, SHOW_PROTECTED, SHOW_PRIVATE } Visibility;

typedef struct {
    Visibility visibility;
    bool code;        /* -c */
    bool lines;       /* -l */
    bool descriptors; /* -s */
    bool constants;   /* -constants */
    bool file;        /* -sysinfo */
    bool verbose;     /* -v: all of these but `constants`, the pool, and every attribute */
} ListingOptions;

/* For the lines about the file. */
typedef struct {
    const char *source;
    int64_t modified; /* seconds since 1970; 0 if unknown */
} ListingFile;

/* Appends whole lines. False if it stopped at LISTING_LIMIT_MB. */
bool listing_write(Text *text, const ClassFile *cls, const ListingFile *file,
                   const ListingOptions *options);

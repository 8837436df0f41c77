/* The places that a loader looks in, in order. Thread-safe. */
#pragma once

#include "program/loader.h"

typedef struct SearchPath SearchPath;

SearchPath *search_path_new(Inputs *inputs, LoadOrder order);
void search_path_free(SearchPath *path);

/* The JDK's classes; NULL, and the reason in `problem` if that is not NULL, without a JDK. */
Container *search_path_jdk(const SearchPath *path, const char **problem);
bool search_path_is_platform(const SearchPath *path);
bool search_path_is_jdk(const SearchPath *path, const Entry *entry);
bool search_path_is_input(const SearchPath *path, const Entry *entry);

/* The next file for a class's name. Start `cursor` at 0. NULL when there are no more. */
const Entry *search_path_next(SearchPath *path, const char *name, uint32_t *cursor);

void search_path_each_name(const SearchPath *path, NameVisitor visit, void *data);

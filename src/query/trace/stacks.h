/* Gathers the lines that a program printed into stacks. */
#pragma once

#include "query/trace/log.h"

typedef struct StackReader StackReader;

StackReader *stack_reader_new(void);

/* `number` is that of the line of the file that it came from. */
void stack_reader_add(StackReader *reader, Slice line, uint32_t number);

/* Frees the reader. */
Log *stack_reader_finish(StackReader *reader);

/* Floating-point numbers as Java 19 and later print them: 1.0, 1.0E10, NaN, -Infinity. */
#pragma once

#include "present/text/text.h"

/* With `is_float`, `number` is a float, and gets only the digits that a float needs. */
void text_real(Text *text, double number, bool is_float);

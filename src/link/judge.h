/* The part of the link check that looks inside a class: its format, and its code. */
#pragma once

#include "link/check_private.h"

/* Reports what a JVM refuses as it parses the class. False if there is any such thing. */
bool judge_format(ClassCheck *check);

/* The same for a class that is only used, as the fault of loading it. */
Fault judge_library_format(Checker *checker, const Summary *summary);

/* Resolves what each method uses, and verifies it. */
void judge_methods(ClassCheck *check);

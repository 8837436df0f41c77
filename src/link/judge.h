/* The part of the link check that looks inside a class: its format, and its code. */
#pragma once

#include "link/check_private.h"

/* Reports what a JVM refuses as it parses the class. False if there is any such thing. */
bool judge_format(ClassCheck *check);

/* The same for a class that is only used, as the fault of loading it. */
Fault judge_library_format(Checker *checker, const Summary *summary);

/* Resolves what each method uses, and verifies it. */
void judge_methods(ClassCheck *check);

/* Gives a fault its note, and its advice unless `fix` is NULL. */
Fault judge_explain(Fault fault, const char *note, const char *fix);

/* check_code.c: what the instructions and handlers of a method name. */
void judge_references(ClassCheck *check, const SkimMember *member);

/* False if the method has no code. A finding may make `debug`, which the caller frees. */
bool method_check_start(MethodCheck *method, ClassCheck *check, const SkimMember *member);

/* In ROLE_CODE, a handler for the error makes it a warning. */
void method_check_report(MethodCheck *method, Role role, uint32_t pc, const Fault *fault);

/* release.c: the fault of a missing class or member, as the release asked for has it. */
Fault judge_absence(const Checker *checker, Fault fault);

/* deprecated.c. Both find nothing unless the checker was asked for this. */

/* The warning for a use of a member of that class or, given NULL, of the class itself. */
Fault judge_deprecation(ClassCheck *check, const Summary *summary, const SummaryMember *member);

/* Reports the uses that no instruction makes: overriding, and types that are only named. */
void judge_declarations(ClassCheck *check);

/* verify.c */
void judge_verify(ClassCheck *check);

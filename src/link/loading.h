/* The part of the link check that is about jars, modules and launching, not about a class's bytes.
 */
#pragma once

#include "input/signing.h"
#include "link/check_private.h"

/* define.c: what a class loader refuses before a JVM sees the bytes */

Defining *defining_new(void);
void defining_free(Defining *defining);

/* A text that lives as long as the checker. Takes `text` over. */
Slice check_keep_text(Checker *checker, char *text);

/* Read once. */
const Signing *check_signing(Checker *checker, Container *container);

/* Why a JVM does not get at the class's file. */
Fault check_obstacle(Checker *checker, const Summary *summary);

/* Why it may not define the class, once it has the file. */
Fault check_definition(Checker *checker, const Summary *summary);

/* Why the file for a name gives no class of that name. */
Fault check_bad_file(Checker *checker, Slice name, const Entry *entry);

/* Whether the class lies in a file that is named for another. */
Fault check_file_name(const Summary *summary);

/* modules.c */

void modules_free(Modules *modules);

/* What keeps code on the class path from a public class of the JDK. */
Fault check_module_access(Checker *checker, const Summary *from, const Summary *target);

/* The following are for after the scan. They append LinkFindings, for g_free. */

/* packages.c: sealing and signers, of packages that lie in several places */

void check_packages(Checker *checker, GPtrArray *findings);

/* launch.c */

void check_launch(Checker *checker, GPtrArray *findings);

/* The first class that fails to load when reflection lists the constructors of a class, or else its
 * methods, with the member that names it. False if there is none. */
bool check_reflection(Checker *checker, const Summary *summary, bool constructors, bool only_public,
                      LinkFinding *finding);

/* services.c */

void check_services(Checker *checker, GPtrArray *findings);

/* load.c */

/* Whether check_load has been asked about the class, so that the inputs need it. */
bool check_was_loaded(Checker *checker, const Summary *summary);

/* Finds a class by name, with why it does not load. */
Fault check_named(Checker *checker, Slice name, const Summary **summary);

/* Whether the fault is that of an input class, and so is reported with that class. */
bool check_is_told_with_input(Checker *checker, const Fault *fault);

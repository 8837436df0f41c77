/* The resources that mean something to a JVM: lists of service providers, and native libraries. */
#pragma once

#include "input/entry.h"

/* The dotted name of the service that a file of META-INF/services is for; no data for another. */
Slice resource_service(const Entry *entry);

/* Each line of such a file, without its comment and the spaces around it. NULL if it is unreadable
 * or has over 1 MiB. */
GStrv resource_provider_lines(const Entry *entry);

/* By its name, or else by the magic of ELF, Mach-O or PE: a packed library has only its name. */
bool resource_is_native(const Entry *entry);

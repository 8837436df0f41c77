/* The API of an older release, from the stubs in a JDK's lib/ct.sym. Those have the public and
 * protected members of the documented classes, and no code. Read-only once it is open. */
#pragma once

#include "input/jdk.h"

typedef struct ReleaseApi ReleaseApi;

/* NULL if the JDK keeps no stubs for that release. */
ReleaseApi *release_api_open(const Jdk *jdk, unsigned release);
void release_api_free(ReleaseApi *api);

/* The stub of a class, or NULL. */
const Entry *release_api_stub(const ReleaseApi *api, Slice name);
bool release_api_holds(const ReleaseApi *api, const Entry *entry);

/* For a class that has no stub, and that the JDK has as `newest`: whether the release is known to
 * have been without it. The stubs say nothing of internals. */
bool release_api_lacks(const ReleaseApi *api, const Entry *newest);

/* Whether the release may have had the class although it has no stub. */
bool release_api_may_omit(const ReleaseApi *api, Slice name);

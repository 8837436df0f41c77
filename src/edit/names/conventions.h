/* The platform finds some classes by the name of another: Foo's FooMBean, FooBeanInfo or Foo_fr. */
#pragma once

#include "edit/pass.h"

/* Doubts the class renames that part such a pair. As a later one may join it again, the last is
 * judged for them all. For a ClassRename, after it has noted the new names in the rewrite. */
bool conventions_check(Pass *pass, GError **error);

/* Whether JMX offers the methods of this interface by their names. */
bool conventions_is_managed(const Summary *summary);

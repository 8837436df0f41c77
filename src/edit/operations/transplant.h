/* Copying methods from one class into another. */
#pragma once

#include "edit/pass.h"

/* Adds the donor's `methods` (Member) to the work's class, each in place of any of its name and
 * descriptor, together with their constants, their bootstrap methods, their lambda bodies and the
 * private methods that they call and the class lacks. Wherever they name the donor they then name
 * the class, but for the static members that only the donor has. The donor must be undamaged. */
void transplant_methods(const Pass *pass, Work *work, const ClassFile *donor,
                        const GArray *methods);

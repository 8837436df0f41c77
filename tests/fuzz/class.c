/* The class decoder, and everything that is made from its nodes. */
#include "fuzz/target.h"
#include "support/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    exercise_class(bytes, size);
    return 0;
}

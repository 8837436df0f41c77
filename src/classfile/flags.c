#include "classfile/flags.h"

#include "classfile/version.h"

enum {
    ANY_TYPE = FLAGS_CLASS | FLAGS_INNER_CLASS,
    ANY_MEMBER = FLAGS_FIELD | FLAGS_METHOD,
    ANY_MODULE_PART = FLAGS_MODULE | FLAGS_REQUIRES | FLAGS_EXPORTS,
};

const Flag FLAGS[] = {
#include "classfile/flags.def"
    {0},
};

const Flag *flag_find(const ClassFile *cls, FlagSet set, uint16_t bit)
{
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if (flag->bit == bit && (flag->sets & set) &&
            (!flag->value_preview || class_has_value_preview(cls)))
            return flag;
    }
    return NULL;
}

/* Whether a class has to be verified. Following the types through every method costs as much as all
 * the rest of the check, and finds nothing among classes that one compiler run saw together. */
#include "classfile/names.h"
#include "classfile/pool.h"
#include "link/check_private.h"
#include "program/ancestry.h"

enum { FIRST_STACK_MAP_MAJOR = 50, LIBRARY_NAME_PARTS = 3 };

typedef struct {
    ClassCheck *check;
    Slice library;
    bool found;
} Survey;

/* "com/google/common", which tells apart the libraries that were merged into one jar. */
static Slice library_name(Slice name)
{
    return name_first_parts(name_package(name), LIBRARY_NAME_PARTS);
}

static bool is_foreign(const Survey *survey, Slice name)
{
    ClassCheck *const check = survey->check;
    const Summary *summary = NULL;
    if (check_loading(check, name, &summary).cause)
        return true;
    for (Climb up = climb_from(summary); up.at && !up.at->in_jdk; climb_next(check->loader, &up)) {
        if (up.at->entry->container != check->entry->container ||
            !slice_equal(library_name(up.at->name), survey->library))
            return true;
    }
    return false;
}

static void survey_part(TypePart part, Slice text, void *data)
{
    Survey *const survey = data;
    survey->found = survey->found || (part == PART_CLASS && is_foreign(survey, text));
}

bool verify_is_needed(ClassCheck *check)
{
    const ClassFile *const cls = check->cls;
    const Summary *const self = check->self;
    /* A JVM trusts its own classes. Without stack maps, the types where paths meet are unknown. */
    if (self->in_jdk || check->checker->is_platform || cls->major < FIRST_STACK_MAP_MAJOR)
        return false;
    /* Loose files are often left over from different builds. */
    if (check->checker->verifies_all || check->entry->container->kind != CONTAINER_ZIP)
        return true;
    Survey survey = {check, library_name(self->name), false};
    for (uint32_t i = 1; i < cls->pool_readable && !survey.found; i++) {
        const Tag tag = pool_tag(cls, i);
        const Slice name = tag == TAG_CLASS ? name_element(pool_class_name(cls, i)) : (Slice){0};
        if (name.data)
            survey.found = is_foreign(&survey, name);
        else if (tag == TAG_NAME_AND_TYPE)
            check_walk_descriptor(pool_utf8(cls, read_u2(pool_payload(cls, i) + 2)), survey_part,
                                  &survey);
    }
    for (uint32_t i = self->field_count; i < self->member_count && !survey.found; i++)
        check_walk_descriptor(self->members[i].descriptor, survey_part, &survey);
    return survey.found;
}

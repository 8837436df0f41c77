#include "code/idioms/switch_labels.h"

#include "classfile/names.h"
#include "classfile/version.h"

static Slice string_text(const ClassFile *cls, uint16_t index)
{
    return pool_tag(cls, index) == TAG_STRING ? pool_text(cls, index) : (Slice){NULL, 0};
}

bool enum_label_read(const ClassFile *cls, const CallSite *call, uint32_t position,
                     EnumLabel *label)
{
    const BootstrapKind kind = call->bootstrap.kind;
    const uint16_t index = bootstrap_argument(&call->bootstrap, position);
    CallSite constant, type;
    Slice parameters = call->type.types, selector;
    *label = (EnumLabel){0};
    if (kind == BOOTSTRAP_ENUM_SWITCH && pool_tag(cls, index) == TAG_STRING &&
        signature_next_type(&parameters, &selector)) {
        *label = (EnumLabel){.type = name_in_descriptor(selector), .name_index = index};
    } else if ((kind == BOOTSTRAP_ENUM_SWITCH || kind == BOOTSTRAP_TYPE_SWITCH) &&
               call_site_read(cls, index, &constant) &&
               constant.bootstrap.kind == BOOTSTRAP_ENUM_DESC &&
               call_site_read(cls, bootstrap_argument(&constant.bootstrap, 1), &type) &&
               type.bootstrap.kind == BOOTSTRAP_CLASS_DESC) {
        label->type_index = bootstrap_argument(&type.bootstrap, 1);
        label->type = string_text(cls, label->type_index);
        label->name_index = bootstrap_argument(&constant.bootstrap, 2);
    }
    label->name = string_text(cls, label->name_index);
    return label->type.data && label->name.data;
}

bool switch_labels_may_be_in(const ClassFile *cls)
{
    return cls->major >= JAVA_17 &&
           slice_contains(pool_bytes(cls), slice_of("java/lang/runtime/SwitchBootstraps"));
}

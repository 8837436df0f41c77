/* module-info.java. */
#include "classfile/pool.h"
#include "present/java/declaration.h"
#include "present/java/directive.h"
#include "present/java/source/writer.h"

static void write_named(Writer *writer, const ClassFile *file, const Node *index)
{
    const uint16_t entry = index ? node_pool_index(index) : 0;
    if (pool_class_name(file, entry).data)
        write_class(writer, unit_class(writer->unit, pool_class_name(file, entry)));
    else
        write_dotted(writer, STYLE_PLAIN, pool_text(file, entry));
}

static void write_directive(Writer *writer, const ClassFile *file, const Node *directive)
{
    const bool is_uses = directive->field == F_USES;
    put_keyword(writer, is_uses ? "uses" : field_name(directive->field));
    put(writer, " ");
    text_modifiers(&writer->text, file, FLAGS_REQUIRES, node_u2(file, directive, F_REQUIRES_FLAGS));
    write_named(writer, file, is_uses ? directive : node_nth(file, directive, 0));
    NODE_FOR_EACH (target, file, directive_targets(file, directive)) {
        if (node_position(target) == 0)
            put_keyword(writer, directive->field == F_PROVIDES ? " with" : " to");
        else
            put(writer, ",");
        start_line_at(writer, 2 * INDENT);
        write_named(writer, file, target);
    }
    put(writer, ";");
}

void write_module(Writer *writer, const ClassFile *file, const Node *module)
{
    text_modifiers(&writer->text, file, FLAGS_MODULE, node_u2(file, module, F_MODULE_FLAGS));
    put_keyword(writer, "module ");
    write_named(writer, file, node_child(file, module, F_MODULE_NAME));
    put(writer, " {");
    for (const Node *row = directive_next(file, module, NULL); row;
         row = directive_next(file, module, row)) {
        if (node_u2(file, row, F_REQUIRES_FLAGS) & ACC_MANDATED)
            continue;
        start_line_at(writer, INDENT);
        write_directive(writer, file, row);
    }
    start_line(writer);
    put(writer, "}");
}

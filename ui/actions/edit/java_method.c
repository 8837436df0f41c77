/* A method edited as Java. Its whole top-level class is decompiled and compiled again with the new
 * text in its place, so that it can use all that it could before; only the method is taken over. */
#include "classfile/member.h"
#include "classfile/version.h"
#include "code/idioms/lambda.h"
#include "diff/code_diff.h"
#include "edit/transplant.h"
#include "input/javac.h"
#include "input/open_class.h"
#include "present/java/source/java_text.h"
#include "ui/actions/edit/editing.h"
#include "ui/core/program.h"
#include "ui/core/revision.h"

struct JavaMethod {
    Inputs *inputs;
    const Jdk *jdk;
    unsigned release;
    bool names_parameters;
    JavaText *java;
    const JavaPart *part;
    char *text;
    Compilation *compiled;
};

static const Span *span_of(const JavaMethod *self)
{
    return java_span(self->java, self->part->span);
}

/* The member of a named class around a span. What is in a lambda or a local class goes with it. */
static const JavaPart *outermost_member(const JavaText *java, uint32_t span)
{
    const JavaPart *member = NULL;
    for (; span != NO_SPAN && span > 0; span = java_span(java, span)->parent) {
        if (java_span(java, span)->kind == SPAN_MEMBER)
            member = java_part(java, java_span(java, span)->part);
    }
    return member;
}

static char *text_for_user(const JavaMethod *self)
{
    const char *const all = self->java->text->str;
    const Span *const span = span_of(self);
    const uint32_t start =
        span->start - slice_tail((Slice){(const uint8_t *)all, span->start}, '\n').length;
    const size_t indent = strspn(all + start, " ");
    g_autoptr(GString) method = g_string_new(NULL);
    for (const char *line = all + start; line < all + span->end;) {
        line += MIN(strspn(line, " "), indent);
        const size_t length = strcspn(line, "\n");
        g_string_append_c(g_string_append_len(method, line, (gssize)length), '\n');
        line += length + 1;
    }
    GString *const text = g_string_new(NULL);
    for (uint32_t i = 0; i < self->java->imports.count; i++) {
        const char *const line = all + self->java->imports.items[i].start;
        const Slice whole = slice_of_chars(line, strcspn(line, ";"));
        if (slice_contains(slice_of_string(method), slice_tail(whole, '.')))
            g_string_append_printf(text, "%.*s;\n", SLICE_ARGS(whole));
    }
    g_string_append(text, text->len > 0 ? "\n" : "");
    return g_string_free(g_string_append(text, method->str), FALSE);
}

JavaMethod *java_method_new(Explorer *explorer, GError **error)
{
    const Document *const document = explorer->scene.document;
    const ClassFile *const cls = document->cls;
    const Node *const node = node_ancestor(explorer->scene.selection, F_METHOD_INFO);
    const Jdk *const jdk = inputs_jdk(explorer->inputs, NULL);
    g_autofree char *javac = jdk ? g_build_filename(jdk->home, "bin", "javac", NULL) : NULL;
    if (!javac || !g_file_test(javac, G_FILE_TEST_IS_EXECUTABLE)) {
        refuse(error, "Editing Java needs a JDK's javac. In Code, this key edits the instructions");
        return NULL;
    }
    g_autoptr(Decompiler) decompiler = decompiler_new(program_loader(explorer));
    g_autoptr(Unit) unit = decompile(decompiler, decompiler_top(decompiler, document->entry, cls),
                                     (DecompileOptions){0});
    g_autoptr(JavaText) java =
        unit ? java_text_new(unit, TEXT_PLAIN, (JavaOptions){.has_spans = true}) : NULL;
    const JavaPart *const own = java ? java_part_of(java, document->entry, node) : NULL;
    const JavaPart *const part = own && !java->is_cut ? outermost_member(java, own->span) : NULL;
    if (!part || !part->is_method || part->problem) {
        refuse(error, "This is no method in Java. In Code, this key edits its instructions");
        return NULL;
    }
    const unsigned release = (unsigned)version_release(cls->major, cls->minor);
    JavaMethod *const self = g_new(JavaMethod, 1);
    *self = (JavaMethod){explorer->inputs,
                         jdk,
                         release >= jdk->release ? 0 : MAX(release, javac_oldest_release(jdk)),
                         pool_find_utf8(cls, FIELDS[F_METHOD_PARAMETERS].name) != 0,
                         g_steal_pointer(&java),
                         part};
    self->text = text_for_user(self);
    return self;
}

void java_method_free(JavaMethod *self)
{
    java_text_free(self->java);
    g_free(self->text);
    g_clear_pointer(&self->compiled, compilation_free);
    g_free(self);
}

const char *java_method_text(const JavaMethod *self)
{
    return self->text;
}

/* Past the lines that may stand before a class. */
static const char *after_head(const char *text)
{
    g_autoptr(GRegex) head = g_regex_new("\\A(?:[ \\t]*(?://.*|(?:package|import)\\s.*)?\\r?\\n)*+",
                                         G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (g_regex_match(head, text, 0, &match))
        g_match_info_fetch_pos(match, 0, NULL, &end);
    return text + end;
}

/* The source for javac, and for each of its lines: the user's line, or minus the span that it is
 * from. */
typedef struct {
    GString *text;
    GArray *origins;
} Splice;

static void splice_user(Splice *splice, const char *start, const char *end, int32_t *line)
{
    g_string_append_len(splice->text, start, end - start);
    for (const char *at = start; (at = memchr(at, '\n', (size_t)(end - at))) != NULL; at++) {
        g_array_append_val(splice->origins, *line);
        ++*line;
    }
}

static void splice_own(Splice *splice, const char *start, const char *end, uint32_t span)
{
    const int32_t origin = -(int32_t)span;
    g_string_append_len(splice->text, start, end - start);
    for (const char *at = start; (at = memchr(at, '\n', (size_t)(end - at))) != NULL; at++)
        g_array_append_val(splice->origins, origin);
}

/* An accessor is shown if nothing uses it any more, and javac would make another of its name. */
static bool is_leftover(const JavaText *java, const Span *member)
{
    return slice_has_prefix(java_part(java, member->part)->name, "access$");
}

/* Other methods that are in `stubs` only throw, as javac did not take their text. */
static void splice_source(const JavaMethod *self, const char *user, GHashTable *stubs,
                          Splice *splice)
{
    const JavaText *const java = self->java;
    const char *const all = java->text->str;
    const char *at = after_head(all);
    int32_t line = 1;
    splice_own(splice, all, at, 0);
    splice_user(splice, user, after_head(user), &line);
    for (uint32_t i = 1; i < java->spans->len;) {
        const Span *const span = java_span(java, i);
        if (span->kind != SPAN_MEMBER) {
            i++;
            continue;
        }
        const char *const end = all + span->end + strcspn(all + span->end, "\n");
        const char *const start = MAX(at, all + span->start);
        const char *const body = g_strstr_len(start, end - start, " {\n");
        splice_own(splice, at, start, 0);
        if (span == span_of(self)) {
            g_string_append_c(splice->text, '\n');
            g_array_append_val(splice->origins, (int32_t){0});
            splice_user(splice, after_head(user), user + strlen(user), &line);
        } else if (body && g_hash_table_contains(stubs, GUINT_TO_POINTER(i))) {
            splice_own(splice, start, body, 0);
            g_string_append(splice->text, " { throw null; }");
        } else if (!is_leftover(java, span)) {
            splice_own(splice, start, end + (*end != '\0'), i);
        }
        at = span == span_of(self) || g_hash_table_contains(stubs, GUINT_TO_POINTER(i))
                 ? end
                 : end + (*end != '\0');
        i = java_span_after(java, i);
    }
    splice_own(splice, at, all + java->text->len, 0);
}

/* False, with the mistake, unless more methods can be stubs. */
static bool blame(const JavaMethod *self, const Splice *splice, const char *file, GHashTable *stubs,
                  GError **error)
{
    const GPtrArray *const errors = self->compiled->errors;
    bool has_more = false;
    for (guint i = 0; i < errors->len; i++) {
        const JavacError *const one = errors->pdata[i];
        const int32_t origin = one->line - 1 < splice->origins->len
                                   ? g_array_index(splice->origins, int32_t, one->line - 1)
                                   : 0;
        g_autofree char *details = g_strdelimit(g_strdup(one->details), "\n", ' ');
        if (origin > 0)
            return fail(error, FAIL_MISTAKE, "%s:%d:%u: %s%s%s", file, origin, one->column,
                        one->message, *details ? "; " : "", details);
        has_more |= origin < 0 && g_hash_table_add(stubs, GINT_TO_POINTER(-origin));
    }
    const JavacError *const first = errors->pdata[0];
    g_autofree char *quote = g_strstrip(g_strdup(first->quote));
    return has_more || fail(error, FAIL_MISTAKE, "javac stops outside the method, at '%s': %s",
                            quote, first->message);
}

bool java_method_compile(JavaMethod *self, const char *file, const char *text,
                         const atomic_bool *cancel, GError **error)
{
    enum { MOST_ROUNDS = 4 };
    /* The lines of this text would mean nothing in the class's own source. */
    const char *const options[] = {"-g:vars", self->names_parameters ? "-parameters" : NULL, NULL};
    g_autofree char *path = java_file_name(slice_of(java_part(self->java, 0)->class_name));
    g_autoptr(GHashTable) stubs = g_hash_table_new(NULL, NULL);
    for (uint32_t round = 0; round < MOST_ROUNDS; round++) {
        g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(int32_t));
        Splice splice = {g_string_new(NULL), origins};
        splice_source(self, text, stubs, &splice);
        g_autoptr(GBytes) source = g_string_free_to_bytes(splice.text);
        g_clear_pointer(&self->compiled, compilation_free);
        self->compiled =
            javac_compile(&(JavacRequest){self->jdk, &(JavacFile){path, source}, 1, self->release,
                                          self->inputs, .options = options, .cancel = cancel},
                          error);
        if (!self->compiled || self->compiled->errors->len == 0)
            return self->compiled != NULL;
        if (!blame(self, &splice, file, stubs, error))
            return false;
    }
    return fail(error, FAIL_MISTAKE, "javac does not take the rest of the decompiled class");
}

static GBytes *find_compiled(void *self, Slice name)
{
    g_autofree char *text = slice_dup(name);
    const JavacClass *const found = compilation_class(((const JavaMethod *)self)->compiled, text);
    return found ? g_bytes_ref(found->bytes) : NULL;
}

static bool is_edited(const JavaMethod *self, const Member *member)
{
    return slice_equal(member->name, self->part->name) &&
           slice_equal(member->descriptor, self->part->descriptor);
}

/* The method itself, and any that the user has added beside it. */
static GArray *methods_to_take(const JavaMethod *self, const ClassFile *old, const ClassFile *new,
                               GError **error)
{
    GArray *const methods = g_array_new(FALSE, FALSE, sizeof(Member));
    for (uint32_t is_method = 0; is_method < 2; is_method++) {
        const FieldId table = is_method ? F_METHODS : F_FIELDS;
        NODE_FOR_EACH (node, new, node_child(new, class_root(new), table)) {
            Member member;
            member_read(new, node, &member);
            const bool is_new = !member_find(old, table, member.name, member.descriptor) &&
                                (!(member.flags & ACC_SYNTHETIC) || (member.flags & ACC_BRIDGE));
            if (is_new && !is_method)
                refuse(error, "only methods can be added here, and %.*s is a field",
                       SLICE_ARGS(member.name));
            if (is_new || is_edited(self, &member))
                g_array_append_val(methods, member);
        }
    }
    if (methods->len == 0)
        refuse(error, "the text has no method of the class");
    return methods;
}

/* Whether a class is declared in the method, or in one that is. */
static bool is_of_method(const JavaMethod *self, const Entry *entry)
{
    const JavaPart *const part = java_part_of(self->java, entry, NULL);
    return part && java_span_is_within(self->java, part->span, self->part->span);
}

/* As the class with a switch's table of enum constants does, which all methods share. */
static bool initializes_alike(const Entry *entry, GBytes *bytes)
{
    g_auto(OpenClass) old = {0};
    g_autoptr(ClassFile) new = class_open_bytes(bytes);
    if (!open_class(entry, &old) || !(new->access_flags &ACC_SYNTHETIC))
        return false;
    const ClassFile *const classes[] = {old.cls, new};
    uint64_t prints[2];
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        Fingerprints all;
        fingerprints_init(&all, classes[i], 0);
        prints[i] = code_fingerprint(
            &all, member_find(classes[i], F_METHODS, slice_of("<clinit>"), (Slice){NULL, 0}));
        fingerprints_clear(&all);
    }
    return prints[0] == prints[1];
}

/* Gives the entry that each brought class takes the place of, or NULL if that stays as it is. */
static bool place_classes(const JavaMethod *self, Loader *loader, const GPtrArray *brought,
                          const Entry **entries, GError **error)
{
    for (guint i = 0; i < brought->len; i++) {
        const BroughtClass *const one = brought->pdata[i];
        const Entry *const entry = loader_find_beside(loader, self->part->entry, *one->name);
        entries[i] = entry && is_of_method(self, entry) ? entry : NULL;
        if (!entries[i] && !(entry && initializes_alike(entry, one->bytes)))
            return refuse(error,
                          "this needs a new class, for an anonymous class or a switch on an enum, "
                          "and the explorer adds none; a lambda needs none, and edit --copy-method "
                          "adds it");
    }
    return true;
}

/* The new method has lambda bodies of its own. A serializable one is named elsewhere too. */
static GBytes *without_old_lambdas(const JavaMethod *self, GBytes *bytes)
{
    g_autoptr(ClassFile) cls = class_open_bytes(bytes);
    g_autoptr(Draft) draft = draft_new(cls);
    for (guint i = 0; i < self->java->parts->len && !lambda_deserializer(cls); i++) {
        const JavaPart *const part = java_part(self->java, i);
        const Node *const node = part->is_method && part->entry == self->part->entry
                                     ? member_find(cls, F_METHODS, part->name, part->descriptor)
                                     : NULL;
        if (node && part != self->part && slice_has_prefix(part->name, "lambda$") &&
            java_span_is_within(self->java, part->span, self->part->span))
            draft_remove(draft, node);
    }
    return draft_finish(draft);
}

bool java_method_apply(Explorer *explorer, JavaMethod *self, GError **error)
{
    g_autoptr(Document) document = explorer_document(explorer, self->part->entry);
    g_autoptr(GBytes) compiled = find_compiled(self, slice_of(self->part->class_name));
    if (!compiled)
        return refuse(error, "javac made no class %s of it", self->part->class_name);
    g_autoptr(ClassFile) donor = class_open_bytes(compiled);
    g_autoptr(Draft) draft = edit_draft_new(explorer, document);
    g_autoptr(GArray) methods = methods_to_take(self, document->cls, donor, &draft->error);
    g_autoptr(GPtrArray) brought =
        transplant_methods(draft, &(Donor){donor, find_compiled, NULL, self}, methods);
    g_autofree const Entry **entries = g_new0(const Entry *, brought->len + 1);
    place_classes(self, draft->loader, brought, entries, &draft->error);
    g_autoptr(GBytes) whole = draft_finish(draft);
    if (!whole)
        return refuse(error, "%s", draft->error->message);
    const Member *const taken = (const Member *)(const void *)methods->data;
    bool is_replaced = false;
    for (guint i = 0; i < methods->len; i++)
        is_replaced |= is_edited(self, &taken[i]);
    g_autoptr(GBytes) bytes = is_replaced ? without_old_lambdas(self, whole) : g_bytes_ref(whole);
    revision_add_to(explorer, self->part->entry, bytes, false);
    for (guint i = 0; i < brought->len; i++) {
        if (entries[i])
            revision_add_to(explorer, entries[i], ((const BroughtClass *)brought->pdata[i])->bytes,
                            true);
    }
    edit_say_verdict(explorer, draft);
    return true;
}

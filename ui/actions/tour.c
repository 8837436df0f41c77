#include "ui/actions/tour.h"

#include "query/place.h"
#include "ui/actions/run.h"
#include "ui/views/replay/replay.h"

typedef struct {
    const char *place;
    Slot view;
    Request action; /* asked for `times` on arrival */
    uint8_t times;
    const char *title;
    /* With the title, they must fit Explain at 80×24. A % and a letter name a key; see add_words.
     */
    const char *words;
} Stop;

static const Stop STOPS[] = {
    {"magic", SLOT_STRUCTURE, REQUEST_NONE, 0, "The first four bytes",
     "A class file is one long row of bytes. On the left is what they mean; on the right are the "
     "bytes, with those of the selection lit. Every class starts with CA FE BA BE."},
    {"major_version", SLOT_STRUCTURE, REQUEST_NONE, 0, "Which Java it needs",
     "Numbers have their high byte first, so 00 3D is 61, which is Java 17. An older JVM stops "
     "right here, with UnsupportedClassVersionError."},
    {"constant_pool", SLOT_STRUCTURE, REQUEST_RIGHT, 1, "The constant pool",
     "Most of the file, as the bar over the bytes shows, is a numbered list of every name, string "
     "and large number that the class uses. All the rest points into it."},
    {"#28", SLOT_POOL, REQUEST_NONE, 0, "Text",
     "An entry starts with a tag that gives its kind. Tag 01 is text: a length, then the "
     "characters. This is the greeting in main; %x would list what uses it."},
    {"#29", SLOT_POOL, REQUEST_RIGHT, 1, "Entries point at entries",
     "A Methodref is just a tag and two indexes: a class, and a name with a type. Methods are "
     "called by name, and found only when the program runs."},
    {"access_flags", SLOT_STRUCTURE, REQUEST_NONE, 0, "The class itself",
     "After the pool come the class's modifiers, a bit each, and indexes of its own name, its "
     "superclass and its interfaces."},
    {"sum", SLOT_OUTLINE, REQUEST_NONE, 0, "Fields and methods",
     "Each has flags, a name, a descriptor and attributes. The descriptor (I)I says \"takes an "
     "int, returns an int\"; the Outline turns that back into Java."},
    {"sum@13", SLOT_CODE, REQUEST_NONE, 0, "Instructions and the stack",
     "Instructions pass values on a stack, shown on the right before and after. This iadd, from "
     "total += i, pops two ints (⊖) and pushes their sum (⊕)."},
    {"sum@20", SLOT_CODE, REQUEST_NONE, 0, "Loops are jumps",
     "There is no for instruction. This goto holds a distance, FF EE or −18, that leads back to "
     "the loop's test at pc 2. %E would follow it."},
    {"parse@5", SLOT_CODE, REQUEST_NONE, 0, "try and catch",
     "Nothing jumps here. A table after the code says: if pc 0 up to 4 throws "
     "NumberFormatException, "
     "go on at pc 5, with the exception on the stack."},
    {"main@5", SLOT_CODE, REQUEST_STEP, 3, "Following a call",
     "The call of println holds only #29. We are three hops along it; %s takes the next. Each "
     "has its bytes' colour."},
    {"main@8", SLOT_CODE, REQUEST_NONE, 0, "A lambda",
     "The body of n -> n * 2 became a private method, lambda$main$0. This invokedynamic has the "
     "JVM make an object around it, the first time that it runs."},
    {"sum@4", SLOT_JAVA, REQUEST_NONE, 0, "Back to Java",
     "Key %5 rebuilds Java from the bytes. %R and %L pick an expression, and light its "
     "instructions:"},
    {"sum@0", SLOT_CODE, REQUEST_RUN, 0, "A real run",
     "A JVM made a Demo, then ran sum(3). The key %. goes on, and %, goes back. Later, %r "
     "runs any method."},
    {"main@62", SLOT_CODE, REQUEST_NONE, 0, "return",
     "The one byte B1 ends main, and the tour. Now roam: %E follows any index, %T moves into the "
     "bytes, %K looks a word up, and %e changes an instruction. %? shows all that there is."},
};

const Hint TOUR_HINTS[] = {
    {REQUEST_TOUR, "next stop"}, {REQUEST_TOUR_BACK, "previous"}, {REQUEST_BACK, "leave the tour"},
    {REQUEST_FOLLOW, "follow"},  {REQUEST_STEP, "step"},          {REQUEST_NONE, NULL},
};

static void add_words(Text *text, const Explorer *explorer, const char *words)
{
    static const Request NAMED[] = {
        ['x'] = REQUEST_USAGES,     ['s'] = REQUEST_STEP, ['E'] = REQUEST_FOLLOW,
        ['T'] = REQUEST_NEXT_PANEL, ['N'] = REQUEST_TOUR, ['5'] = REQUEST_JAVA,
        ['R'] = REQUEST_RIGHT,      ['L'] = REQUEST_LEFT, ['.'] = REQUEST_RUN_STEP,
        [','] = REQUEST_RUN_BACK,   ['r'] = REQUEST_RUN,  ['K'] = REQUEST_REFERENCE,
        ['e'] = REQUEST_EDIT,       ['?'] = REQUEST_HELP,
    };
    for (const char *next = words; *next; next++) {
        if (*next == '%')
            text_key(text, explorer, NAMED[(uint8_t) * ++next]);
        else
            text_char(text, *next);
    }
}

/* Without a JVM, the tour leaves out the run. NULL past the last stop. */
static const Stop *find_stop(const Explorer *explorer, uint32_t number, uint32_t *count)
{
    g_autofree char *java = run_find_java(explorer->inputs, NULL);
    const Stop *found = NULL;
    *count = 0;
    for (const Stop *stop = STOPS; stop < STOPS + G_N_ELEMENTS(STOPS); stop++) {
        if ((java || stop->action != REQUEST_RUN) && ++*count == number)
            found = stop;
    }
    return found;
}

bool tour_is_at_stop(const Scene *scene)
{
    return scene->tour_stop > 0 && scene->selection == scene->tour_place;
}

void tour_explain(Text *text, const Explorer *explorer)
{
    const Scene *const scene = &explorer->scene;
    uint32_t count = 0;
    const Stop *const stop =
        scene->tour_stop > 0 ? find_stop(explorer, scene->tour_stop, &count) : NULL;
    if (stop) {
        const bool is_there =
            tour_is_at_stop(scene) || (stop->action == REQUEST_RUN && replay_of(explorer));
        TEXT_IN(text, STYLE_FOCUS,
                text_printf(text, "Tour %u/%u: %s. ", scene->tour_stop, count, stop->title));
        add_words(text, explorer, is_there ? stop->words : "%N goes on.");
        text_newline(text);
    } else if (explorer->demo && scene->selection && scene->selection->field == F_MAGIC) {
        text_styled(text, STYLE_FOCUS, "New to class files?");
        text_add(text, " Press ");
        text_key(text, explorer, REQUEST_TOUR);
        text_line(text, " for a guided tour.");
    }
}

static void visit(Explorer *explorer, const Stop *stop, uint32_t number)
{
    replay_end(explorer);
    Scene *const scene = &explorer->scene;
    g_autoptr(Document) demo = explorer_document(explorer, inputs_get(explorer->inputs, 0)->entry);
    /* However far the user has strayed, one Back from a stop leaves the tour. */
    while (scene->tour_stop > 0 && explorer->history.back.length > 0)
        history_cancel(explorer);
    history_remember(explorer);
    scene_close_list(explorer);
    scene_show(explorer, demo, NULL);
    scene->zoomed = false;
    scene->chosen = stop->view;
    Place place;
    if (place_find(demo->cls, stop->place, NULL, &place, NULL))
        scene_select(explorer, place.node, NULL);
    for (uint32_t i = 0; i < stop->times; i++)
        explorer_request(explorer, stop->action);
    /* Stepping remembers a scene of its own, which would make that two. */
    if (scene->step_origin)
        history_forget(explorer);
    if (stop->action == REQUEST_RUN)
        run_selection_with(explorer, "3");
    scene->tour_stop = number;
    scene->tour_place = scene->selection;
}

void request_tour(Explorer *explorer, Request request)
{
    if (!explorer->demo) {
        explorer_say(explorer, STYLE_PLAIN, "For the guided tour, run classview --demo");
        return;
    }
    const uint32_t now = explorer->scene.tour_stop;
    const uint32_t number = request == REQUEST_TOUR ? now + 1 : now - 1;
    uint32_t count = 0;
    const Stop *const stop = find_stop(explorer, number, &count);
    if (stop)
        visit(explorer, stop, number);
    else if (request == REQUEST_TOUR)
        explorer->scene.tour_stop = 0;
}

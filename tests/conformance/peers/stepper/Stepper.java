import com.sun.jdi.*;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.io.*;
import java.util.*;

/**
 * Usage: Stepper CLASS_PATH MAIN_CLASS [ARG...]. Steps through a program by instruction under the
 * JDK's debugger interface, and prints a line of JSON for each step in the unnamed package. With
 * -Dcount=true it asks for nothing but the steps, and prints how many there were.
 */
public class Stepper {
    public static void main(String[] args) throws Exception {
        LaunchingConnector launcher = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> options = launcher.defaultArguments();
        options.get("options").setValue("-XX:-UsePerfData -cp \"" + args[0] + "\"");
        options.get("main").setValue(String.join(" ", Arrays.copyOfRange(args, 1, args.length)));
        VirtualMachine jvm = launcher.launch(options);
        EventRequestManager requests = jvm.eventRequestManager();
        ClassPrepareRequest loading = requests.createClassPrepareRequest();
        loading.addClassFilter(args[1]);
        loading.enable();
        boolean onlyCounts = Boolean.getBoolean("count");
        long count = 0;
        try (PrintStream out = new PrintStream(new BufferedOutputStream(System.out))) {
            while (true) {
                EventSet events = jvm.eventQueue().remove();
                for (Event event : events) {
                    if (event instanceof VMDisconnectEvent) {
                        out.print(onlyCounts ? count + "\n" : "");
                        return;
                    }
                    if (event instanceof ClassPrepareEvent prepared)
                        requests.createBreakpointRequest(
                            prepared.referenceType().methodsByName("main").get(0).location()).enable();
                    if (event instanceof BreakpointEvent start)
                        startStepping(requests, start.thread());
                    if (event instanceof LocatableEvent && onlyCounts)
                        count++;
                    else if (event instanceof LocatableEvent step)
                        print(out, step.thread());
                }
                events.resume();
            }
        } finally {
            jvm.process().destroy();
        }
    }

    static void startStepping(EventRequestManager requests, ThreadReference thread) {
        StepRequest steps =
            requests.createStepRequest(thread, StepRequest.STEP_MIN, StepRequest.STEP_INTO);
        for (String others : List.of("java.*", "jdk.*", "sun.*"))
            steps.addClassExclusionFilter(others);
        steps.enable();
    }

    static boolean isOwn(Location place) {
        return !place.declaringType().name().contains(".")
            && !place.declaringType().name().contains("$$Lambda");
    }

    /** HotSpot hides some static initialisers from a debugger, so all are left out. */
    static void print(PrintStream out, ThreadReference thread) throws Exception {
        List<StackFrame> frames = thread.frames();
        Location place = frames.get(0).location();
        if (!isOwn(place) || frames.stream().anyMatch(f -> f.location().method().isStaticInitializer()))
            return;
        StringJoiner variables = new StringJoiner(",");
        try {
            frames.get(0).getValues(frames.get(0).visibleVariables()).forEach(
                (variable, value) -> variables.add('"' + variable.name() + "\":" + json(value)));
        } catch (AbsentInformationException none) {
            // A method with no locals has no table of them.
        }
        out.println("{\"class\":\"" + place.declaringType().name() + "\",\"method\":\""
            + place.method().name() + "\",\"pc\":" + place.codeIndex() + ",\"depth\":"
            + (frames.stream().filter(f -> isOwn(f.location())).count() - 1) + ",\"variables\":{"
            + variables + "}}");
    }

    static String json(Value value) {
        if (value instanceof StringReference text)
            return '"' + text.value() + '"';
        if (value instanceof ObjectReference)
            return "\"object\"";
        if (value instanceof BooleanValue || value instanceof CharValue)
            return Integer.toString(((PrimitiveValue) value).intValue());
        return String.valueOf(value).replaceAll("NaN|-?Infinity", "\"$0\"");
    }
}

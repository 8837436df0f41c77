package classview;

/**
 * What instrumented code calls. `frame` is what enter gave the method: its depth from 1, or 0 if
 * it is not recorded. The input may be a class of the JDK that this code uses too, so recording is
 * off while any of it runs.
 */
public final class Recorder {
    private static final int DEEP = 64, RESERVE = 200;
    /**
     * More calls than a stack of the usual 1 MB holds. Ours is larger, for the probes, and once the
     * JIT has shrunk the frames, runaway recursion would reach the limit of steps before its end.
     */
    private static final int DEEPEST = 65_536;

    static Thread thread;
    static boolean isOn;
    static int depth, stepsLeft;
    private static int printed;

    public static int enter(int method) {
        if (Thread.currentThread() != thread || !isOn)
            return 0;
        if (depth >= DEEPEST)
            overflow();
        if (depth > DEEP)
            reserve(RESERVE);
        add(Log.ENTER, depth + 1, method);
        return ++depth;
    }

    private static void overflow() {
        isOn = false;
        try {
            throw new StackOverflowError();
        } finally {
            isOn = true;
        }
    }

    /** Makes a full stack overflow at a call, as it would anyway, and not within a later probe. */
    private static int reserve(int calls) {
        return calls == 0 ? 0 : reserve(calls - 1) + 1;
    }

    public static void skipped(int method) {
        if (Thread.currentThread() == thread && isOn)
            add(Log.SKIPPED, 0, method);
    }

    public static void step(int frame, int pc) {
        if (frame == 0)
            return;
        isOn = false;
        try {
            if (--stepsLeft < 0)
                Log.stop();
            depth = frame;
            Log.add(Log.STEP, frame, pc);
        } finally {
            isOn = true;
        }
    }

    /** A step after one that may have printed, or changed an array. */
    public static void resume(int frame, int pc) {
        if (frame != 0) {
            catchUp();
            step(frame, pc);
        }
    }

    /** The step of a return. */
    public static void leave(int frame, int pc) {
        if (frame != 0) {
            resume(frame, pc);
            depth = frame - 1;
        }
    }

    public static void caught(Object thrown, int frame) {
        if (frame != 0) {
            catchUp();
            add(Log.CAUGHT, frame, numberOf(thrown));
        }
    }

    public static void unwound(Object thrown, int frame) {
        if (frame != 0) {
            depth = frame - 1;
            add(Log.UNWOUND, frame, numberOf(thrown));
        }
    }

    public static void value(int value, int frame) {
        if (frame != 0)
            add(Log.WORD, frame, value);
    }

    public static void value(float value, int frame) {
        if (frame != 0)
            add(Log.WORD, frame, Float.floatToRawIntBits(value));
    }

    public static void value(double value, int frame) {
        if (frame != 0)
            value(Double.doubleToRawLongBits(value), frame);
    }

    public static void value(Object value, int frame) {
        if (frame != 0)
            add(Log.WORD, frame, numberOf(value));
    }

    public static void value(long value, int frame) {
        if (frame == 0)
            return;
        isOn = false;
        try {
            Log.add(Log.WIDE, frame, 0, value);
        } finally {
            isOn = true;
        }
    }

    private static void add(int tag, int frame, int operand) {
        isOn = false;
        try {
            Log.add(tag, frame, operand);
        } finally {
            isOn = true;
        }
    }

    private static int numberOf(Object value) {
        isOn = false;
        try {
            return Seen.look(value);
        } catch (VirtualMachineError noRoom) {
            return Seen.UNKNOWN;
        } finally {
            isOn = true;
        }
    }

    static void catchUp() {
        isOn = false;
        try {
            if (printed != Output.count)
                Log.add(Log.OUTPUT, 0, printed = Output.count);
            Seen.lookAgain();
        } catch (VirtualMachineError noRoom) {
            // The next look finds the same changes.
        } finally {
            isOn = true;
        }
    }
}

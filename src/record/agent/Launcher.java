package classview;

import java.io.DataInputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import jdk.internal.vm.annotation.Hidden;

/**
 * Evaluates the call that arguments.c has encoded. It uses method handles, since reflection would
 * load every class that another method names. Its frames are hidden from stack traces.
 */
public final class Launcher {
    private static final ClassLoader LOADER = ClassLoader.getSystemClassLoader();
    private static final MethodType SPREAD = MethodType.methodType(Object.class, Object[].class);

    private static boolean isProgramsFault;

    @Hidden
    public static void main(String[] none) throws Throwable {
        boolean waitsForThreads = Agent.call.readBoolean();
        // Links the call in `invoke`, which runs code of the JDK that may be the input.
        invoke(MethodHandles.constant(Object.class, null), new Object[0], false);
        int tag = Log.RETURNED;
        Object result;
        try {
            result = evaluate(Agent.call);
        } catch (Throwable thrown) {
            boolean wraps = !isProgramsFault && thrown.getCause() instanceof LinkageError;
            result = wraps ? thrown.getCause() : thrown;
            tag = isProgramsFault || result instanceof LinkageError ? Log.THREW : Log.FAILED;
        }
        Recorder.thread = null;
        Recorder.catchUp();
        Log.add(tag, !waitsForThreads && hasOtherThreads() ? 1 : 0, Seen.lookAtResult(result));
        if (!waitsForThreads)
            System.exit(0);
    }

    private static boolean hasOtherThreads() {
        Thread[] threads = new Thread[Thread.activeCount() + 1];
        for (int i = Thread.enumerate(threads); i-- > 0;) {
            if (threads[i] != Thread.currentThread() && !threads[i].isDaemon())
                return true;
        }
        return false;
    }

    @Hidden
    private static Object evaluate(DataInputStream in) throws Throwable {
        char tag = (char) in.readByte();
        switch (tag) {
        case 'Z': return in.readLong() != 0;
        case 'B': return (byte) in.readLong();
        case 'S': return (short) in.readLong();
        case 'C': return (char) in.readLong();
        case 'I': return (int) in.readLong();
        case 'J': return in.readLong();
        case 'F': return Float.intBitsToFloat((int) in.readLong());
        case 'D': return Double.longBitsToDouble(in.readLong());
        case 'L': return in.readUTF().intern();
        case '0': return null;
        case 'l': return new ArrayList<>(Arrays.asList(evaluateAll(in)));
        case '[':
            Object array = Array.newInstance(typeOf("()" + in.readUTF()).returnType(), in.readInt());
            Object[] elements = evaluateAll(in);
            for (int i = 0; i < elements.length; i++)
                Array.set(array, i, elements[i]);
            return array;
        default:
            return invoke(find(tag, in.readUTF(), in.readUTF(), in.readUTF()), evaluateAll(in), true);
        }
    }

    @Hidden
    private static Object[] evaluateAll(DataInputStream in) throws Throwable {
        Object[] values = new Object[in.readInt()];
        for (int i = 0; i < values.length; i++)
            values[i] = evaluate(in);
        return values;
    }

    @Hidden
    private static Object invoke(MethodHandle handle, Object[] arguments, boolean records)
        throws Throwable {
        MethodHandle spread =
            handle.asFixedArity().asSpreader(Object[].class, arguments.length).asType(SPREAD);
        Recorder.depth = 0;
        Recorder.isOn = isProgramsFault = records;
        try {
            Object result = (Object) spread.invokeExact(arguments);
            isProgramsFault = false;
            return result;
        } finally {
            Recorder.isOn = false;
        }
    }

    private static MethodType typeOf(String descriptor) {
        return MethodType.fromMethodDescriptorString(descriptor, LOADER);
    }

    private static MethodHandle find(char kind, String owner, String name, String descriptor)
        throws Exception {
        Class<?> of = Class.forName(owner.replace('/', '.'), false, LOADER);
        Lookup lookup = lookupIn(of);
        switch (kind) {
        case 'f': return lookup.findStaticGetter(of, name, typeOf("()" + descriptor).returnType());
        case 'n': return lookup.findConstructor(of, typeOf(descriptor));
        case 's': return lookup.findStatic(of, name, typeOf(descriptor));
        case 'v': return lookup.findVirtual(of, name, typeOf(descriptor));
        default:
            MethodType type = MethodType.methodType(void.class, Class.class);
            return MethodHandles.lookup().findStatic(Launcher.class, "initialise", type).bindTo(of);
        }
    }

    @Hidden
    private static void initialise(Class<?> of) throws ClassNotFoundException {
        Class.forName(of.getName(), true, LOADER);
    }

    private static Lookup lookupIn(Class<?> of) throws Exception {
        try {
            return (Lookup) MethodHandles.class.getMethod("privateLookupIn", Class.class, Lookup.class)
                .invoke(null, of, MethodHandles.lookup());
        } catch (NoSuchMethodException beforeJava9) {
            Field trusted = Lookup.class.getDeclaredField("IMPL_LOOKUP");
            trusted.setAccessible(true);
            return (Lookup) trusted.get(null);
        } catch (java.lang.reflect.InvocationTargetException closedModule) {
            return MethodHandles.publicLookup();
        }
    }
}

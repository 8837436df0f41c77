package classview;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;

/**
 * Asks classview for an instrumented copy of each class as it loads. The JVM has found the class
 * on the real class path by then, so it keeps its loader, its jar's signers and its resources.
 */
public final class Agent implements ClassFileTransformer {
    static DataInputStream call;

    private final File folder;
    private final DataInputStream answers;
    private final FileOutputStream questions;
    private final ClassLoader application = ClassLoader.getSystemClassLoader();
    /** The class of the JDK that is recorded, with those nested in it; or empty. */
    private final String platformClass;
    private int asked;

    private Agent(File folder, String platformClass) throws IOException {
        this.folder = folder;
        this.platformClass = platformClass;
        answers = new DataInputStream(new FileInputStream(new File(folder, "answers")));
        questions = new FileOutputStream(new File(folder, "questions"));
    }

    public static void premain(String path, Instrumentation jvm) throws Exception {
        File folder = new File(path);
        call = new DataInputStream(new ByteArrayInputStream(read(new File(folder, "call"))));
        Log.open(new File(folder, "log"), call.readLong());
        Recorder.stepsLeft = call.readInt();
        Recorder.thread = Thread.currentThread();
        PrintStream out = new PrintStream(new Output(), true, "UTF-8");
        System.setOut(out);
        System.setErr(out);
        if (new File(folder, "input").exists())
            System.setIn(new ByteArrayInputStream(read(new File(folder, "input"))));
        else
            System.setIn(new NoInput(new File(folder, "wanted-input")));
        // Loads what describing needs, as there may be no stack left for that later.
        Seen.look(new Object[] {"", 0, new Error(new Error())});
        Seen.forgetAll();
        Log.clear();

        Agent agent = new Agent(folder, call.readUTF());
        jvm.addTransformer(agent, !agent.platformClass.isEmpty());
        if (agent.platformClass.isEmpty())
            return;
        for (Class<?> loaded : jvm.getAllLoadedClasses()) {
            if (agent.isPlatformClass(loaded.getName().replace('.', '/'))
                && jvm.isModifiableClass(loaded))
                jvm.retransformClasses(loaded);
        }
    }

    private boolean isPlatformClass(String name) {
        int length = platformClass.length();
        return length > 0 && name.startsWith(platformClass)
            && (name.length() == length || name.charAt(length) == '$');
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined,
                            ProtectionDomain domain, byte[] bytes) {
        boolean isOwnThread = Thread.currentThread() == Recorder.thread;
        boolean wasOn = isOwnThread && Recorder.isOn;
        if (wasOn)
            Recorder.isOn = false;
        try {
            if (name == null || loader != application && !isPlatformClass(name))
                return null;
            byte[] copy = ask(name);
            if (copy != null && isOwnThread && redefined == null) {
                Log.text(name, Integer.MAX_VALUE);
                Log.add(Log.LOADED, 0, 0);
            }
            return copy;
        } catch (IOException unanswered) {
            return null;
        } finally {
            if (wasOn)
                Recorder.isOn = true;
        }
    }

    /** Questions are numbered, since a stack overflow may leave an answer unread. */
    private synchronized byte[] ask(String name) throws IOException {
        ByteArrayOutputStream question = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(question);
        out.writeInt(++asked);
        out.writeUTF(name);
        question.writeTo(questions);
        byte[] answer = new byte[2];
        do
            answers.readFully(answer);
        while (answer[0] != (byte) asked);
        return answer[1] != 0 ? read(new File(folder, "class")) : null;
    }

    private static byte[] read(File file) throws IOException {
        try (DataInputStream in = new DataInputStream(new FileInputStream(file))) {
            byte[] bytes = new byte[(int) file.length()];
            in.readFully(bytes);
            return bytes;
        }
    }
}

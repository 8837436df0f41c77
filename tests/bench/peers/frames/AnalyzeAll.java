import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.BasicInterpreter;

/** Runs ASM's cheapest analysis on every method of a jar, on all cores, and prints only a count. */
public final class AnalyzeAll {
    private static long analyze(ZipFile jar, ZipEntry entry) {
        try {
            byte[] bytes = jar.getInputStream(entry).readAllBytes();
            bytes[7] = (byte) Math.min(bytes[7], Opcodes.V17); // for an ASM older than the JDK
            ClassNode owner = new ClassNode();
            new ClassReader(bytes).accept(owner, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            long frames = 0;
            for (MethodNode method : owner.methods)
                frames += new Analyzer<>(new BasicInterpreter()).analyze(owner.name, method).length;
            return frames;
        } catch (Exception cause) {
            throw new IllegalStateException(entry.getName(), cause);
        }
    }

    public static void main(String[] arguments) throws Exception {
        try (ZipFile jar = new ZipFile(arguments[0])) {
            System.out.println(jar.stream().toList().parallelStream()
                    .filter(entry -> entry.getName().endsWith(".class"))
                    .mapToLong(entry -> analyze(jar, entry)).sum());
        }
    }
}

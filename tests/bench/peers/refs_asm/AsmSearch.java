import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.LongAdder;
import java.util.zip.ZipFile;
import org.objectweb.asm.*;

/** AsmSearch JAR OWNER NAME, or AsmSearch JAR TEXT: counts calls or strings, on all cores. */
public class AsmSearch {
    public static void main(String[] args) throws IOException {
        var count = new LongAdder();
        var methods = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String type, boolean itf) {
                if (args.length == 3 && owner.equals(args[1]) && name.equals(args[2])) count.increment();
            }

            @Override
            public void visitLdcInsn(Object value) {
                if (args.length == 2 && value instanceof String text && text.contains(args[1]))
                    count.increment();
            }
        };
        var classes = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(int flags, String name, String type, String generic, String[] thrown) {
                return methods;
            }
        };
        try (var zip = new ZipFile(args[0])) {
            zip.stream().filter(entry -> entry.getName().endsWith(".class")).toList().parallelStream()
                    .forEach(entry -> {
                        try (var in = zip.getInputStream(entry)) {
                            byte[] bytes = in.readAllBytes();
                            bytes[7] = (byte) Math.min(bytes[7], Opcodes.V17); // ASM refuses newer ones
                            new ClassReader(bytes).accept(classes, ClassReader.SKIP_FRAMES | ClassReader.SKIP_DEBUG);
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    });
        }
        System.out.println(count);
    }
}

import static org.objectweb.asm.Opcodes.*;

import java.io.FileOutputStream;
import java.io.IOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * Writes SHAPE-SIZE-old.jar and SHAPE-SIZE-new.jar for each SHAPE-SIZE among its arguments: inputs
 * on which a careless algorithm is quadratic. javac overflows its stack on the deep ones.
 */
public class Shapes {
    static final String OBJECT = "java/lang/Object";
    static ZipOutputStream jar;

    public static void main(String[] arguments) throws IOException {
        for (String argument : arguments) {
            String shape = argument.split("-")[0];
            int size = Integer.parseInt(argument.split("-")[1]);
            for (String version : new String[] {"old", "new"}) {
                jar = new ZipOutputStream(new FileOutputStream(argument + "-" + version + ".jar"));
                switch (shape) {
                    case "methods", "fields", "constants", "overloads" -> members(shape, size, version);
                    case "edited", "grown", "interfaces" -> chain(shape, size, version);
                    default -> throw new IllegalArgumentException(shape);
                }
                jar.close();
            }
        }
    }

    /** One class, all of whose members are removed, and as many added. */
    static void members(String shape, int size, String version) throws IOException {
        ClassWriter type = start("p/C0", ACC_ABSTRACT, OBJECT, "java/io/Serializable");
        constructor(type, OBJECT);
        for (int i = 0; i < size; i++) {
            switch (shape) {
                case "fields" -> type.visitField(ACC_PUBLIC, version + i, "I", null, null);
                case "constants" -> type.visitField(
                        ACC_PROTECTED | ACC_STATIC | ACC_FINAL, version + i, "I", null, i % 100);
                case "methods" -> type.visitMethod(ACC_PUBLIC | ACC_ABSTRACT, version + i, "()V", null, null);
                default -> type.visitMethod(
                        ACC_PUBLIC | ACC_ABSTRACT, "root", "(Lp/" + version + i + ";)V", null, null);
            }
        }
        finish("p/C0", type);
    }

    /**
     * Each type extends the last. In an edited chain the code of each changes; in the others each
     * loses a method and gains one. Each calls a method of the first.
     */
    static void chain(String shape, int size, String version) throws IOException {
        boolean isInterface = shape.equals("interfaces");
        for (int i = 0; i < size; i++) {
            String name = "p/C" + i, above = i == 0 ? OBJECT : "p/C" + (i - 1);
            ClassWriter type = !isInterface ? start(name, ACC_SUPER, above)
                    : i == 0 ? start(name, ACC_INTERFACE | ACC_ABSTRACT, OBJECT)
                    : start(name, ACC_INTERFACE | ACC_ABSTRACT, OBJECT, above);
            if (!isInterface)
                constructor(type, above);
            String own = i == 0 ? "root" : shape.equals("edited") ? "own" + i : version + i;
            MethodVisitor method = type.visitMethod(ACC_PUBLIC, own, "()V", null, null);
            method.visitLdcInsn(version);
            method.visitVarInsn(ALOAD, 0);
            method.visitMethodInsn(isInterface ? INVOKEINTERFACE : INVOKEVIRTUAL, name, "root", "()V", isInterface);
            method.visitInsn(RETURN);
            method.visitMaxs(2, 1);
            finish(name, type);
        }
    }

    static ClassWriter start(String name, int flags, String above, String... interfaces) {
        ClassWriter type = new ClassWriter(0);
        type.visit(V1_8, ACC_PUBLIC | flags, name, null, above, interfaces);
        return type;
    }

    static void constructor(ClassWriter type, String above) {
        MethodVisitor method = type.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        method.visitVarInsn(ALOAD, 0);
        method.visitMethodInsn(INVOKESPECIAL, above, "<init>", "()V", false);
        method.visitInsn(RETURN);
        method.visitMaxs(1, 1);
    }

    static void finish(String name, ClassWriter type) throws IOException {
        jar.putNextEntry(new ZipEntry(name + ".class"));
        jar.write(type.toByteArray());
    }
}

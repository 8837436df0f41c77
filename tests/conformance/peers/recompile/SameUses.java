import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * SameUses JAR CLASSES: prints each member and each kind of arithmetic that a top-level class, with
 * those in it, uses in only one of the two. That shows another overload, or a lost conversion.
 */
public class SameUses {
    /** What compilers add, each in its own way. */
    static final Pattern MADE_UP = Pattern.compile(
        ".*\\$.*\\(.*|[^(]*\\$.*|.*\\$\\d.*|(append|toString|valueOf|getClass|requireNonNull|ordinal|values"
        + "|hashCode|equals|addSuppressed|clone|arraycopy|desiredAssertionStatus|iterator|getImpl.*"
        + "|getFunctional.*|getCapturedArg|forName|getMessage|initCause)\\(.*"
        + "|java/lang/(StringBu.*|.*Error|MatchException|IllegalArgumentException)\\..*");

    public static void main(String[] args) throws IOException {
        Map<String, Set<String>> before = new TreeMap<>(), after = new TreeMap<>();
        try (ZipFile jar = new ZipFile(args[0]); var files = Files.walk(Path.of(args[1]))) {
            for (var entry : Collections.list(jar.entries())) {
                if (entry.getName().matches("[^-]*\\.class"))
                    add(before, jar.getInputStream(entry).readAllBytes());
            }
            for (Path file : files.filter(Files::isRegularFile).toList())
                add(after, Files.readAllBytes(file));
        }
        after.forEach((name, uses) -> {
            Set<String> old = before.get(name);
            old.stream().filter(use -> !uses.contains(use)).forEach(use -> System.out.println(name + " lost " + use));
            uses.stream().filter(use -> !old.contains(use)).forEach(use -> System.out.println(name + " gained " + use));
        });
    }

    static void add(Map<String, Set<String>> all, byte[] bytes) {
        // ASM refuses versions newer than itself, though it can read them.
        bytes[7] = (byte) Math.min(bytes[7], 61);
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, ClassReader.SKIP_DEBUG);
        Set<String> uses = all.computeIfAbsent(node.name.replaceFirst("\\$.*", ""), name -> new TreeSet<>());
        for (MethodNode method : node.methods) {
            if ((method.access & Opcodes.ACC_BRIDGE) != 0 || (node.access & Opcodes.ACC_SYNTHETIC) != 0)
                continue;
            for (AbstractInsnNode instruction : method.instructions) {
                String use = useOf(instruction);
                if (use != null && !MADE_UP.matcher(use).matches())
                    uses.add(use);
            }
        }
    }

    static String useOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call)
            return called(call.owner, call.name, call.desc);
        if (instruction instanceof InvokeDynamicInsnNode site && site.bsmArgs.length > 2
            && site.bsm.getName().endsWith("etafactory") && site.bsmArgs[1] instanceof Handle target)
            return called(target.getOwner(), target.getName(), target.getDesc());
        if (instruction instanceof FieldInsnNode field)
            return opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC ? "set " + field.name : null;
        return opcode > Opcodes.IADD && opcode <= Opcodes.D2F && opcode != Opcodes.IINC && opcode != Opcodes.ISUB
            ? org.objectweb.asm.util.Printer.OPCODES[opcode] : null;
    }

    /** Without the result's type, which a later library may have narrowed. */
    static String called(String owner, String name, String descriptor) {
        String parameters = descriptor.substring(0, descriptor.indexOf(')') + 1).replaceAll("\\$(\\D)", "/$1");
        return (name.equals("<init>") ? owner.replaceAll("\\$(\\D)", "/$1") + "." : "") + name + parameters;
    }
}

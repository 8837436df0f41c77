import static org.objectweb.asm.Opcodes.*;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.*;
import org.objectweb.asm.tree.analysis.*;

/**
 * Compares `classview frames --json JAR`, on standard input, with ASM: the kind of every value with
 * its analyzer's; the class of every reference with what the stack maps imply; the instructions
 * that made every stack value; and the depth of the stack with max_stack.
 */
public final class CompareFrames {
    private static long methods, frames, exactStacks, disagreements;

    private final ClassNode owner;
    private final MethodNode method;
    private final Map<?, ?> ours;
    /** Our frame for each reachable instruction. */
    private final Map<AbstractInsnNode, Map<?, ?>> paired = new LinkedHashMap<>();

    private CompareFrames(ClassNode owner, MethodNode method, Map<?, ?> ours) {
        this.owner = owner;
        this.method = method;
        this.ours = ours;
    }

    private boolean expect(String what, Map<?, ?> frame, Object theirs, Object found) {
        boolean same = theirs.equals(found);
        if (!same && ++disagreements <= 20)
            System.out.printf("%s.%s%s@%s: %s: expected %s, found %s%n", owner.name, method.name,
                    method.desc, frame.get("pc"), what, theirs, found);
        return same;
    }

    private static List<?> list(Map<?, ?> object, String key) {
        return object.containsKey(key) ? (List<?>) object.get(key) : List.of();
    }

    /** In the letters that BasicValue prints. */
    private static String kinds(List<?> types) {
        StringBuilder kinds = new StringBuilder();
        for (Object type : types) {
            kinds.append(switch ((String) type) {
                case "top" -> '.';
                case "int" -> 'I';
                case "long" -> 'J';
                case "float" -> 'F';
                case "double" -> 'D';
                case "returnAddress" -> 'A';
                default -> 'R';
            });
        }
        return kinds.toString();
    }

    private boolean compareKinds() throws AnalyzerException {
        Frame<BasicValue>[] theirs = new Analyzer<>(new BasicInterpreter()).analyze(owner.name, method);
        List<AbstractInsnNode> reachable = new ArrayList<>();
        for (int i = 0; i < theirs.length; i++) {
            if (theirs[i] != null && method.instructions.get(i).getOpcode() >= 0)
                reachable.add(method.instructions.get(i));
        }
        if (!expect("reachable instructions", ours, reachable.size(), list(ours, "frames").size()))
            return false;
        int deepest = 0;
        for (AbstractInsnNode instruction : reachable) {
            Map<?, ?> frame = (Map<?, ?>) list(ours, "frames").get(paired.size());
            paired.put(instruction, frame);
            Frame<BasicValue> their = theirs[method.instructions.indexOf(instruction)];
            expect("kinds", frame, their.toString(),
                    kinds(list(frame, "locals")) + " " + kinds(list(frame, "stack")));
            int slots = 0;
            for (int i = 0; i < their.getStackSize(); i++)
                slots += their.getStack(i).getSize();
            deepest = Math.max(deepest, slots);
        }
        frames += paired.size();
        exactStacks += deepest == method.maxStack ? 1 : 0;
        expect("stack_used", ours, deepest, ours.get("stack_used"));
        return expect("within max_stack", ours, true, deepest <= method.maxStack);
    }

    private void compareOrigins() throws AnalyzerException {
        SourceInterpreter interpreter = new SourceInterpreter(ASM9) {
            @Override
            public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
                int opcode = instruction.getOpcode();
                return opcode >= DUP && opcode <= SWAP ? value : super.copyOperation(instruction, value);
            }
        };
        Frame<SourceValue>[] theirs = new Analyzer<>(interpreter).analyze(owner.name, method);
        paired.forEach((instruction, frame) -> {
            Frame<SourceValue> their = theirs[method.instructions.indexOf(instruction)];
            List<Object> origins = new ArrayList<>();
            for (int i = 0; i < their.getStackSize(); i++)
                origins.add(their.getStack(i).insns.stream()
                        .map(maker -> paired.get(maker).get("pc")).sorted().toList());
            expect("origins", frame, origins, list(frame, "from"));
        });
    }

    private static String spell(Object type, AnalyzerAdapter adapter) {
        if (type instanceof String name)
            return Type.getObjectType(name).getClassName();
        if (type instanceof Label label)
            return "uninitialized " + spell(adapter.uninitializedTypes.get(label), adapter);
        return List.of("top", "int", "float", "double", "long", "null", "uninitializedThis")
                .get((Integer) type);
    }

    /** The adapter follows the stack maps as a JVM does. What they leave out, we may still know. */
    private void compareTypes() {
        AnalyzerAdapter adapter =
                new AnalyzerAdapter(owner.name, method.access, method.name, method.desc, null);
        // It takes even Object's constructor to start with an uninitialized object.
        if (owner.superName == null && adapter.locals.contains(UNINITIALIZED_THIS))
            adapter.locals.set(0, owner.name);
        // A frame may name a `new` that comes later in the code.
        for (AbstractInsnNode node : method.instructions) {
            AbstractInsnNode next = node;
            while (next != null && next.getOpcode() < 0)
                next = next.getNext();
            if (node instanceof LabelNode label && next != null && next.getOpcode() == NEW)
                adapter.uninitializedTypes.put(label.getLabel(), ((TypeInsnNode) next).desc);
        }
        for (AbstractInsnNode instruction : method.instructions) {
            Map<?, ?> frame = paired.get(instruction);
            if (frame != null) {
                expect("stack types", frame, adapter.stack.stream().filter(type -> !TOP.equals(type))
                        .map(type -> spell(type, adapter)).toList(), list(frame, "stack"));
                for (int i = 0; i < adapter.locals.size(); i++) {
                    if (!TOP.equals(adapter.locals.get(i)))
                        expect("local " + i, frame, spell(adapter.locals.get(i), adapter),
                                list(frame, "locals").get(i));
                }
            }
            instruction.accept(adapter);
        }
    }

    private void compare() throws AnalyzerException {
        methods++;
        expect("problems", ours, List.of(), ours.get("problems"));
        if (!compareKinds())
            return;
        compareOrigins();
        if (owner.version > V1_6)
            compareTypes();
    }

    /** An ASM older than the class refuses its version, though it can read the rest. */
    private static ClassNode read(ZipFile jar, String name) throws Exception {
        byte[] bytes = jar.getInputStream(jar.getEntry(name)).readAllBytes();
        bytes[4] = bytes[5] = 0;
        bytes[7] = (byte) Math.min(bytes[7], V17);
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, ClassReader.EXPAND_FRAMES | ClassReader.SKIP_DEBUG);
        return node;
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try (ZipFile jar = new ZipFile(arguments[0])) {
            for (var entry : Collections.list(jar.entries())) {
                if (!entry.getName().endsWith(".class"))
                    continue;
                ClassNode owner = read(jar, entry.getName());
                for (MethodNode method : owner.methods) {
                    if (method.instructions.size() == 0)
                        continue;
                    Map<?, ?> ours = Json.parse(lines.readLine());
                    if (!ours.get("method").equals(method.name) || !ours.get("descriptor").equals(method.desc))
                        throw new AssertionError("no frames for " + owner.name + "." + method.name);
                    new CompareFrames(owner, method, ours).compare();
                }
            }
        }
        System.out.printf("%,d methods, %,d frames, %,d disagreements; %,d use all of max_stack%n",
                methods, frames, disagreements, exactStacks);
        System.exit(disagreements == 0 && lines.readLine() == null ? 0 : 1);
    }
}

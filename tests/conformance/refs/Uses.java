import java.io.PrintWriter;
import java.util.*;
import java.util.zip.ZipFile;
import org.objectweb.asm.*;
import org.objectweb.asm.tree.*;

/**
 * Uses JAR COUNT: picks a spread of members and classes that the jar refers to, and writes the
 * instructions that use each to expected/N, and the targets to standard output.
 */
public class Uses implements Opcodes {
    static final Map<String, ClassNode> own = new TreeMap<>();
    static final Map<String, Optional<ClassNode>> loaded = new HashMap<>();
    static final Map<String, List<String>> uses = new TreeMap<>();
    static final Set<String> inherited = new TreeSet<>(), classes = new TreeSet<>();

    /** ASM refuses versions newer than it knows, though nothing that is read here has changed. */
    static ClassNode parse(byte[] bytes, int flags) {
        if (bytes[7] > V17) bytes[7] = V17;
        var node = new ClassNode();
        new ClassReader(bytes).accept(node, flags);
        return node;
    }

    static ClassNode load(String name) {
        return name == null ? null : loaded.computeIfAbsent(name, key -> {
            try (var in = ClassLoader.getPlatformClassLoader().getResourceAsStream(key + ".class")) {
                return Optional.ofNullable(
                        in == null ? own.get(key) : parse(in.readAllBytes(), ClassReader.SKIP_CODE));
            } catch (java.io.IOException e) {
                throw new java.io.UncheckedIOException(e);
            }
        }).orElse(null);
    }

    static MethodNode method(ClassNode type, String name, String descriptor) {
        for (var method : type.methods)
            if (method.name.equals(name) && method.desc.equals(descriptor)) return method;
        return null;
    }

    static Set<ClassNode> interfaces(ClassNode type, Set<ClassNode> found) {
        for (; type != null; type = load(type.superName))
            for (String name : type.interfaces)
                if (load(name) != null && found.add(load(name))) interfaces(load(name), found);
        return found;
    }

    static String fieldOwner(ClassNode type, String name, String descriptor) {
        if (type == null) return null;
        for (var field : type.fields)
            if (field.name.equals(name) && field.desc.equals(descriptor)) return type.name;
        for (String above : type.interfaces) {
            String owner = fieldOwner(load(above), name, descriptor);
            if (owner != null) return owner;
        }
        return fieldOwner(load(type.superName), name, descriptor);
    }

    /** Where the specification leaves the choice open, every candidate is struck off as a target. */
    static final Set<String> open = new HashSet<>();

    static String methodOwner(ClassNode start, String name, String descriptor) {
        for (var type = start; type != null; type = load(type.superName)) {
            var method = method(type, name, descriptor);
            if (method != null && (type == start || (start.access & ACC_INTERFACE) == 0
                    || (method.access & ACC_PUBLIC) != 0)) return type.name;
        }
        var all = interfaces(start, new LinkedHashSet<>());
        all.removeIf(type -> method(type, name, descriptor) == null
                || (method(type, name, descriptor).access & (ACC_STATIC | ACC_PRIVATE)) != 0);
        for (var type : List.copyOf(all)) all.removeAll(interfaces(type, new HashSet<>()));
        if (all.size() > 1) for (var type : all) open.add(key(type.name, name, descriptor));
        return all.isEmpty() ? null : all.iterator().next().name;
    }

    static String key(String owner, String name, String descriptor) {
        return owner.replace('/', '.') + "#" + name + ":" + descriptor;
    }

    static void add(String target, String use) {
        uses.computeIfAbsent(target, key -> new ArrayList<>()).add(use);
    }

    static void member(String place, String kind, String owner, String name, String descriptor) {
        var start = load(owner.startsWith("[") ? "java/lang/Object" : owner);
        String declarer = descriptor.startsWith("(") ? methodOwner(start, name, descriptor)
                : fieldOwner(start, name, descriptor);
        if (declarer == null) return;
        add(key(declarer, name, descriptor), place + " " + kind + " " + key(owner, name, descriptor));
        if (!declarer.equals(owner)) inherited.add(key(declarer, name, descriptor));
    }

    static void type(String place, String kind, Type type) {
        if (type.getSort() == Type.ARRAY) type = type.getElementType();
        if (type.getSort() != Type.OBJECT || load(type.getInternalName()) == null) return;
        classes.add(type.getClassName());
        add(type.getClassName(), place + " " + kind + " " + type.getClassName());
    }

    static void constant(String place, Object value) {
        if (value instanceof Handle handle)
            member(place, "handle", handle.getOwner(), handle.getName(), handle.getDesc());
        else if (value instanceof Type type) type(place, "type", type);
        else if (value instanceof ConstantDynamic dynamic) {
            constant(place, dynamic.getBootstrapMethod());
            for (int i = 0; i < dynamic.getBootstrapMethodArgumentCount(); i++)
                constant(place, dynamic.getBootstrapMethodArgument(i));
        }
    }

    static void scan(ClassNode type, MethodNode method) {
        String holder = key(type.name, method.name, method.desc), place = holder + " null";
        for (var next : method.instructions) {
            int opcode = next.getOpcode();
            if (next instanceof LineNumberNode line) place = holder + " " + line.line;
            else if (next instanceof MethodInsnNode call) member(place, "call", call.owner, call.name, call.desc);
            else if (next instanceof FieldInsnNode field)
                member(place, opcode == GETFIELD || opcode == GETSTATIC ? "read" : "write",
                        field.owner, field.name, field.desc);
            else if (next instanceof TypeInsnNode use)
                type(place, opcode == NEW ? "new" : "type", Type.getObjectType(use.desc));
            else if (next instanceof MultiANewArrayInsnNode array) type(place, "type", Type.getType(array.desc));
            else if (next instanceof LdcInsnNode ldc) constant(place, ldc.cst);
            else if (next instanceof InvokeDynamicInsnNode site) {
                constant(place, site.bsm);
                for (Object argument : site.bsmArgs) constant(place, argument);
                if (site.bsm.getOwner().endsWith("/LambdaMetafactory"))
                    member(place, "handle", Type.getReturnType(site.desc).getInternalName(), site.name,
                            site.bsmArgs[0].toString());
            }
        }
    }

    static void spread(Collection<String> all, int count, Set<String> picked) {
        var list = new ArrayList<>(all);
        list.removeAll(open);
        list.removeIf(target -> target.matches("java\\.lang\\.invoke\\.(Method|Var)Handle#.*"));
        list.sort(Comparator.comparing((String target) -> -uses.get(target).size()));
        // Dense among the most used, and reaching down to the rarest.
        for (int i = 0; i < count && !list.isEmpty(); i++)
            picked.add(list.get((int) Math.pow(list.size(), i / (count - 1.0)) - 1));
    }

    public static void main(String[] args) throws Exception {
        var nodes = new ArrayList<ClassNode>();
        try (var zip = new ZipFile(args[0])) {
            for (var entry : Collections.list(zip.entries())) {
                if (!entry.getName().endsWith(".class")) continue;
                var node = parse(zip.getInputStream(entry).readAllBytes(), ClassReader.SKIP_FRAMES);
                nodes.add(node);
                if (entry.getName().equals(node.name + ".class")) own.put(node.name, node);
            }
        }
        for (var node : nodes) for (var method : node.methods) scan(node, method);
        var picked = new LinkedHashSet<String>();
        for (var group : List.of(uses.keySet(), inherited, classes))
            spread(group, Integer.parseInt(args[1]), picked);
        int number = 0;
        for (String target : picked) {
            System.out.println(target);
            try (var out = new PrintWriter("expected/" + number++, "UTF-8")) {
                uses.get(target).forEach(out::println);
            }
        }
    }
}

import static org.objectweb.asm.Opcodes.*;

import java.util.*;
import org.objectweb.asm.tree.*;

/** One change of structure each. A change that does not apply throws. */
class Changes {
    static int below(int limit) {
        return Mutants.random.nextInt(limit);
    }

    static <T> T pick(List<T> items) {
        return Mutants.pick(items);
    }

    static <T> T any(MethodNode method, Class<T> kind) {
        return pick(Arrays.stream(method.instructions.toArray())
                        .filter(kind::isInstance).map(kind::cast).toList());
    }

    static String anyClass(ClassNode type) {
        return pick(List.of(type.name, type.superName, "java/lang/Object", "java/lang/String",
            "java/lang/Runnable", "java/lang/Cloneable", "java/lang/Exception", "no/Such", "[I",
            "[Ljava/lang/Object;", "[[Ljava/lang/String;", "java/util/AbstractList"));
    }

    static String anyName() {
        return pick(List.of("<init>", "<clinit>", "<x>", "a.b", "a/b", "a-b", "", "1", "clone",
            "finalize", "getClass"));
    }

    static InsnNode anySimpleInstruction() {
        int[][] ranges = {{NOP, DCONST_1}, {IALOAD, SALOAD}, {IASTORE, LXOR}, {POP, SWAP},
            {I2L, DCMPG}, {IRETURN, RETURN}, {ARRAYLENGTH, ATHROW}, {MONITORENTER, MONITOREXIT}};
        int[] range = ranges[below(ranges.length)];
        return new InsnNode(range[0] + below(range[1] - range[0] + 1));
    }

    static void toDeclarations(ClassNode type) {
        int kind = below(14), flag = 1 << below(16);
        Mutants.change += "declarations " + kind;
        switch (kind) {
            case 0 -> type.access ^= flag;
            case 1 -> pick(type.fields).access ^= flag;
            case 2 -> pick(type.methods).access ^= flag;
            case 3 -> pick(type.innerClasses).access ^= flag;
            case 4 -> type.fields.add(pick(type.fields));
            case 5 -> type.methods.add(pick(type.methods));
            case 6 -> type.superName = anyClass(type);
            case 7 -> type.interfaces.add(below(2) == 0 ? anyClass(type) : pick(type.interfaces));
            case 8 -> pick(type.methods).name = anyName();
            case 9 -> pick(type.fields).name = anyName();
            case 10 -> pick(type.fields).value = pick(List.<Object>of(1, 1L, 1f, 1d, "1"));
            case 11 -> pick(type.methods).desc = pick(type.methods).desc;
            case 12 -> pick(type.fields).desc = pick(type.fields).desc;
            default -> pick(type.methods).instructions.clear();
        }
    }

    static void toCode(ClassNode type, MethodNode method) {
        InsnList code = method.instructions;
        AbstractInsnNode at = any(method, AbstractInsnNode.class);
        int kind = below(23);
        Mutants.change += "code " + kind + " in " + method.name;
        switch (kind) {
            case 0 -> code.remove(at);
            case 1 -> code.insert(at, anySimpleInstruction());
            case 2 -> code.set(any(method, InsnNode.class), anySimpleInstruction());
            case 3 -> {
                AbstractInsnNode next = at.getNext();
                code.remove(at);
                code.insert(next, at);
            }
            case 4 -> any(method, VarInsnNode.class).var = below(method.maxLocals + 1);
            case 5 -> any(method, VarInsnNode.class).setOpcode(pick(List.of(ILOAD, ISTORE)) + below(5));
            case 6 -> any(method, JumpInsnNode.class).label = any(method, LabelNode.class);
            case 7 -> any(method, JumpInsnNode.class).setOpcode(IFEQ + below(JSR - IFEQ + 1));
            case 8 -> any(method, TypeInsnNode.class).desc = anyClass(type);
            case 9 -> any(method, MethodInsnNode.class).owner = anyClass(type);
            case 10 -> any(method, MethodInsnNode.class).setOpcode(INVOKEVIRTUAL + below(4));
            case 11 -> any(method, MethodInsnNode.class).name = anyName();
            case 12 -> any(method, FieldInsnNode.class).owner = anyClass(type);
            case 13 -> pick(method.tryCatchBlocks).type = anyClass(type);
            case 14 -> pick(method.tryCatchBlocks).start = any(method, LabelNode.class);
            case 15 -> method.tryCatchBlocks.add(new TryCatchBlockNode(any(method, LabelNode.class),
                any(method, LabelNode.class), pick(method.tryCatchBlocks).handler, null));
            case 16 -> code.remove(any(method, FrameNode.class));
            case 17 -> {
                FrameNode frame = any(method, FrameNode.class);
                List<Object> values = below(2) == 0 ? frame.local : frame.stack;
                values.set(below(values.size()), below(2) == 0 ? anyClass(type) : below(7));
            }
            case 18 -> method.localVariables.add(pick(method.localVariables));
            case 19 -> code.insert(at, new JumpInsnNode(GOTO, any(method, LabelNode.class)));
            case 20 -> code.insert(at, new TypeInsnNode(CHECKCAST, anyClass(type)));
            case 21 -> addSubroutine(method, at);
            default -> method.maxStack = below(method.maxStack + 1);
        }
    }

    /** No compiler of today writes these. */
    static void addSubroutine(MethodNode method, AbstractInsnNode at) {
        LabelNode start = new LabelNode();
        InsnList code = method.instructions;
        int slot = below(4) == 0 ? below(method.maxLocals) : method.maxLocals++;
        code.insert(at, new JumpInsnNode(JSR, start));
        if (below(2) == 0) code.insert(any(method, VarInsnNode.class), new JumpInsnNode(JSR, start));
        code.add(start);
        code.add(new VarInsnNode(ASTORE, slot));
        if (below(2) == 0) {
            code.add(new InsnNode(pick(List.of(ACONST_NULL, ICONST_0))));
            code.add(new VarInsnNode(pick(List.of(ASTORE, ISTORE)), below(method.maxLocals)));
        }
        code.add(new VarInsnNode(RET, slot));
        method.maxStack++;
    }
}

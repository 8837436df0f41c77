package random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;
import org.objectweb.asm.tree.analysis.*;

/** Rewrites methods into shapes that no compiler writes, and that do the same. */
class Shuffler implements Opcodes {
    record Block(LabelNode start, List<AbstractInsnNode> code, List<TryCatchBlockNode> handlers) {}

    final Random random;
    final MethodNode method;

    Shuffler(Random random, MethodNode method) {
        this.random = random;
        this.method = method;
    }

    static byte[] shuffle(byte[] bytes, Random random, ClassLoader loader) throws AnalyzerException {
        // ASM refuses versions newer than itself, though it can read them.
        byte major = bytes[7];
        bytes[7] = (byte) Math.min(major, 61);
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, ClassReader.SKIP_FRAMES | ClassReader.SKIP_DEBUG);
        for (MethodNode method : node.methods) {
            if (!method.name.equals("run"))
                continue;
            Shuffler shuffler = new Shuffler(random, method);
            if (random.nextBoolean())
                shuffler.stirStack(node.name);
            shuffler.reorder();
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected ClassLoader getClassLoader() {
                return loader;
            }
        };
        node.accept(writer);
        byte[] result = writer.toByteArray();
        result[7] = major;
        return result;
    }

    /** Sends values through spare locals and copies, and spells out iinc. */
    void stirStack(String owner) throws AnalyzerException {
        Frame<BasicValue>[] frames = new Analyzer<>(new BasicInterpreter()).analyze(owner, method);
        AbstractInsnNode[] code = method.instructions.toArray();
        for (int i = 0; i < code.length; i++) {
            if (frames[i] == null || code[i].getOpcode() < 0 || code[i].getOpcode() == NEW || random.nextInt(12) > 0)
                continue;
            InsnList added = new InsnList();
            int depth = frames[i].getStackSize(), spare = method.maxLocals + 2 * random.nextInt(2);
            var top = depth > 0 ? frames[i].getStack(depth - 1).getType() : null;
            if (code[i] instanceof IincInsnNode step) {
                add(added, new LdcInsnNode(step.incr), new VarInsnNode(ILOAD, step.var), new InsnNode(IADD),
                    new VarInsnNode(ISTORE, step.var));
                step.incr = 0;
            } else if (top != null && random.nextBoolean()) {
                add(added, new VarInsnNode(top.getOpcode(ISTORE), spare), new VarInsnNode(top.getOpcode(ILOAD), spare));
            } else if (depth > 1 && top.getSize() + frames[i].getStack(depth - 2).getSize() == 2) {
                add(added, new InsnNode(SWAP), new InsnNode(DUP_X1), new InsnNode(POP));
            } else if (top != null) {
                add(added, new InsnNode(top.getSize() == 1 ? DUP : DUP2), new InsnNode(top.getSize() == 1 ? POP : POP2));
            }
            method.instructions.insertBefore(code[i], added);
        }
    }

    static void add(InsnList list, AbstractInsnNode... instructions) {
        for (AbstractInsnNode instruction : instructions)
            list.add(instruction);
    }

    static boolean goesOn(int opcode) {
        return opcode != GOTO && opcode != ATHROW && (opcode < TABLESWITCH || opcode > RETURN);
    }

    /** Each block ends in a jump of its own, so that it can stand anywhere. */
    List<Block> cut() {
        List<Block> blocks = new ArrayList<>();
        InsnList all = method.instructions;
        boolean isOpen = false;
        for (AbstractInsnNode instruction : all) {
            boolean isLabel = instruction instanceof LabelNode;
            if (isLabel || !isOpen || random.nextInt(20) == 0) {
                LabelNode start = isLabel ? (LabelNode) instruction : new LabelNode();
                List<AbstractInsnNode> last = blocks.isEmpty() ? null : blocks.get(blocks.size() - 1).code;
                if (last != null && (last.isEmpty() || goesOn(last.get(last.size() - 1).getOpcode())))
                    last.add(new JumpInsnNode(GOTO, start));
                int at = all.indexOf(instruction);
                blocks.add(new Block(start, new ArrayList<>(), method.tryCatchBlocks.stream()
                    .filter(row -> all.indexOf(row.start) <= at && at < all.indexOf(row.end)).toList()));
            }
            if (!isLabel)
                blocks.get(blocks.size() - 1).code.add(instruction);
            isOpen = !(instruction instanceof JumpInsnNode) && goesOn(instruction.getOpcode());
        }
        blocks.removeIf(block -> block.code.isEmpty());
        return blocks;
    }

    /** A jump gets its own copy of where it leads, which may give a loop a second entrance. */
    void duplicate(List<Block> blocks) {
        Map<LabelNode, LabelNode> same = new HashMap<>();
        blocks.forEach(block -> same.put(block.start, block.start));
        Block from = blocks.get(random.nextInt(blocks.size()));
        if (!(from.code.get(from.code.size() - 1) instanceof JumpInsnNode jump))
            return;
        Block target = blocks.stream().filter(block -> block.start == jump.label).findAny().orElseThrow();
        if (target.code.stream().anyMatch(one -> one.getOpcode() == NEW || one.getOpcode() >= MONITORENTER))
            return;
        blocks.add(new Block(new LabelNode(), new ArrayList<>(target.code.stream().map(one -> one.clone(same)).toList()),
                             target.handlers));
        jump.label = blocks.get(blocks.size() - 1).start;
    }

    void invert(Block block) {
        int count = block.code.size();
        if (count < 2 || !(block.code.get(count - 2) instanceof JumpInsnNode test) || random.nextBoolean())
            return;
        JumpInsnNode other = (JumpInsnNode) block.code.get(count - 1);
        LabelNode target = test.label;
        test.setOpcode(test.getOpcode() >= IFNULL ? test.getOpcode() ^ 1 : IFEQ + ((test.getOpcode() - IFEQ) ^ 1));
        test.label = other.label;
        other.label = target;
    }

    void reorder() {
        List<Block> blocks = cut();
        for (AbstractInsnNode instruction : method.instructions.toArray())
            method.instructions.remove(instruction);
        for (int count = random.nextInt(4) * blocks.size() / 8; count > 0; count--)
            duplicate(blocks);
        blocks.forEach(this::invert);
        if (random.nextInt(3) > 0)
            Collections.shuffle(blocks.subList(1, blocks.size()), random);
        method.tryCatchBlocks = new ArrayList<>();
        for (Block block : blocks) {
            LabelNode end = new LabelNode();
            method.instructions.add(block.start);
            block.code.forEach(method.instructions::add);
            method.instructions.add(end);
            for (TryCatchBlockNode row : block.handlers)
                method.tryCatchBlocks.add(new TryCatchBlockNode(block.start, end, row.handler, row.type));
        }
    }
}

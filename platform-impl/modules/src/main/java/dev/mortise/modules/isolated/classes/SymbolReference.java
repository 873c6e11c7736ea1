package dev.mortise.modules.isolated.classes;

import dev.mortise.api.Agent;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/**
 * A type, field or method that a class refers to.
 *
 * @param member empty for the type itself
 */
record SymbolReference(String type, String member, String descriptor) {
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int INTERFACE_METHOD = 11;

    static List<SymbolReference> in(ClassReader reader) {
        List<SymbolReference> references = new ArrayList<>();
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int index = 1; index < reader.getItemCount(); index++) {
            int item = reader.getItem(index);
            // The slot after a long or a double is empty.
            int tag = item == 0 ? 0 : reader.readByte(item - 1);
            if (tag == CLASS) {
                references.add(new SymbolReference(reader.readUTF8(item, buffer).replace('/', '.'), "", ""));
            } else if (tag >= FIELD && tag <= INTERFACE_METHOD) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(item + 2));
                references.add(new SymbolReference(
                        reader.readClass(item, buffer).replace('/', '.'),
                        reader.readUTF8(nameAndType, buffer),
                        reader.readUTF8(nameAndType + 2, buffer)));
            }
        }
        return references;
    }

    boolean isOfApi() {
        return type.startsWith("dev.mortise.api.");
    }

    /** Whether this server's API has it. */
    boolean exists() {
        try {
            Class<?> owner = Class.forName(type, false, Agent.class.getClassLoader());
            return member.isEmpty() || membersOf(owner).anyMatch((member + descriptor)::equals);
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private static Stream<String> membersOf(Class<?> owner) {
        return Stream.of(
                        Stream.of(owner.getFields())
                                .map(field -> field.getName() + field.getType().descriptorString()),
                        Stream.of(owner.getConstructors())
                                .map(constructor -> "<init>" + signature(void.class, constructor.getParameterTypes())),
                        Stream.concat(Stream.of(owner.getMethods()), Stream.of(Object.class.getMethods()))
                                .map(method -> method.getName()
                                        + signature(method.getReturnType(), method.getParameterTypes())))
                .flatMap(Function.identity());
    }

    private static String signature(Class<?> result, Class<?>[] parameters) {
        return MethodType.methodType(result, parameters).descriptorString();
    }

    @Override
    public String toString() {
        return member.isEmpty() ? type : type + "." + member;
    }
}

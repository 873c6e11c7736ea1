package dev.mortise.modules.isolated.classes;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * What a class says of itself, read without loading it. Reflection would drop an annotation whose type is missing.
 *
 * @param annotations those on the class, by name
 * @param memberAnnotations those on its fields, methods and parameters
 * @param calledTypes the other types whose members it cannot do without
 */
record ClassFile(
        String name,
        String superclass,
        boolean isInterface,
        Set<String> annotations,
        Set<String> memberAnnotations,
        List<SymbolReference> apiReferences,
        Set<String> calledTypes) {

    static ClassFile read(byte[] bytes) {
        var reader = new ClassReader(bytes);
        List<SymbolReference> references = SymbolReference.in(reader);
        var file = new ClassFile(
                dotted(reader.getClassName()),
                dotted(requireNonNullElse(reader.getSuperName(), "")),
                (reader.getAccess() & Opcodes.ACC_INTERFACE) != 0,
                new TreeSet<>(),
                new TreeSet<>(),
                references.stream().filter(SymbolReference::isOfApi).toList(),
                calledTypes(references));
        reader.accept(file.annotationCollector(), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        return file;
    }

    static String packageOf(String className) {
        return className.substring(0, Math.max(0, className.lastIndexOf('.')));
    }

    String packageName() {
        return packageOf(name);
    }

    Stream<String> allAnnotations() {
        return Stream.concat(annotations.stream(), memberAnnotations.stream()).distinct();
    }

    boolean usesApi() {
        return !apiReferences.isEmpty() || allAnnotations().anyMatch(type -> type.startsWith("dev.mortise."));
    }

    /** None, for a class that catches the error of a missing one. */
    private static Set<String> calledTypes(List<SymbolReference> references) {
        Set<String> caught = Set.of(NoClassDefFoundError.class.getName(), LinkageError.class.getName());
        return references.stream().anyMatch(reference -> caught.contains(reference.type()))
                ? Set.of()
                : references.stream()
                        .filter(reference -> !reference.member().isEmpty() && !reference.isOfApi())
                        .map(SymbolReference::type)
                        .filter(type -> !type.startsWith("[") && !type.startsWith("java.lang."))
                        .collect(Collectors.toCollection(TreeSet::new));
    }

    private ClassVisitor annotationCollector() {
        return new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable AnnotationVisitor visitAnnotation(String type, boolean visible) {
                return collect(annotations, type, visible);
            }

            @Override
            public FieldVisitor visitField(int access, String field, String type, String signature, Object value) {
                return new FieldVisitor(Opcodes.ASM9) {
                    @Override
                    public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                        return collect(memberAnnotations, annotation, visible);
                    }
                };
            }

            @Override
            public MethodVisitor visitMethod(
                    int access, String method, String type, String signature, String[] thrown) {
                return new MethodVisitor(Opcodes.ASM9) {
                    @Override
                    public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                        return collect(memberAnnotations, annotation, visible);
                    }

                    @Override
                    public @Nullable AnnotationVisitor visitParameterAnnotation(
                            int index, String annotation, boolean visible) {
                        return collect(memberAnnotations, annotation, visible);
                    }
                };
            }
        };
    }

    /** The enums in an observer's annotation are collected too, since {@code during = AFTER_SUCCESS} asks for transactions. */
    private static @Nullable AnnotationVisitor collect(Set<String> names, String descriptor, boolean visible) {
        if (!visible) {
            return null;
        }
        names.add(dotted(descriptor.substring(1, descriptor.length() - 1)));
        return !descriptor.equals("Ljakarta/enterprise/event/Observes;")
                ? null
                : new AnnotationVisitor(Opcodes.ASM9) {
                    @Override
                    public void visitEnum(String member, String type, String value) {
                        collect(names, type, true);
                    }
                };
    }

    private static String dotted(String internalName) {
        return internalName.replace('/', '.');
    }
}

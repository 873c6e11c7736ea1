package dev.mortise.core.catalog.types.reflect;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import kotlin.Metadata;
import kotlin.metadata.Attributes;
import kotlin.metadata.ClassKind;
import kotlin.metadata.KmClass;
import kotlin.metadata.KmProperty;
import kotlin.metadata.KmValueParameter;
import kotlin.metadata.jvm.JvmExtensionsKt;
import kotlin.metadata.jvm.JvmMethodSignature;
import kotlin.metadata.jvm.KotlinClassMetadata;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/** What Kotlin's compiler has noted about a class and reflection does not show: names, nullness and default values. */
public final class KotlinClass {
    private static final ClassValue<Optional<KotlinClass>> READ = new ClassValue<>() {
        @Override
        protected Optional<KotlinClass> computeValue(Class<?> type) {
            return Annotations.find(List.of(type.getDeclaredAnnotations()), "kotlin.Metadata")
                    .flatMap(given -> read(type, given));
        }
    };

    private final Class<?> type;
    private final KmClass metadata;

    /** A parameter or a property. */
    public record Value(String name, boolean nullable, boolean hasDefault) {}

    private KotlinClass(Class<?> type, KmClass metadata) {
        this.type = type;
        this.metadata = metadata;
    }

    /** Empty for a class of Java's. */
    public static Optional<KotlinClass> of(Class<?> type) {
        return READ.get(type);
    }

    public static Optional<Value> parameter(Executable method, int index) {
        return of(method.getDeclaringClass())
                .flatMap(kotlin -> kotlin.parametersOf(method))
                // An inner class's constructor and an extension have parameters that the source does not show.
                .filter(parameters -> parameters.size() == method.getParameterCount())
                .map(parameters -> parameters.get(index))
                .map(given -> new Value(
                        given.getName(),
                        Attributes.isNullable(given.getType()),
                        Attributes.getDeclaresDefaultValue(given) && KotlinDefaults.existFor(method)));
    }

    /** A property in the class's body has a value from the start, unless it is {@code lateinit}. */
    public Optional<Value> property(String name) {
        return named(name)
                .map(found ->
                        new Value(name, Attributes.isNullable(found.getReturnType()), !Attributes.isLateinit(found)));
    }

    public boolean isVal(String property) {
        return named(property).filter(found -> !Attributes.isVar(found)).isPresent();
    }

    public Optional<String> propertyOf(Method accessor) {
        return metadata.getProperties().stream()
                .filter(property -> property.getReceiverParameterType() == null)
                .filter(property -> matches(JvmExtensionsKt.getGetterSignature(property), accessor)
                        || matches(JvmExtensionsKt.getSetterSignature(property), accessor))
                .map(KmProperty::getName)
                .findFirst();
    }

    public Optional<Constructor<?>> primaryConstructor() {
        return metadata.getConstructors().stream()
                .filter(constructor -> !Attributes.isSecondary(constructor) && !type.isEnum())
                .flatMap(primary -> Stream.of(type.getDeclaredConstructors())
                        .filter(candidate -> matches(JvmExtensionsKt.getSignature(primary), candidate)
                                && candidate.getParameterCount()
                                        == primary.getValueParameters().size()))
                .filter(constructor -> constructor.getParameterCount() > 0)
                .findFirst();
    }

    public Stream<Class<?>> sealedSubclasses() {
        return metadata.getSealedSubclasses().stream().map(name -> {
            try {
                return Class.forName(name.replace('.', '$').replace('/', '.'), false, type.getClassLoader());
            } catch (ClassNotFoundException e) {
                throw new IllegalArgumentException("The class " + name + " below " + type.getName() + " is missing", e);
            }
        });
    }

    /** The one instance of an {@code object}, unless JSON could change that. */
    public Optional<Object> singleton() {
        if (Attributes.getKind(metadata) != ClassKind.OBJECT
                || metadata.getProperties().stream().anyMatch(Attributes::isVar)) {
            return Optional.empty();
        }
        try {
            return Optional.of(FieldUtils.readDeclaredStaticField(type, "INSTANCE", true));
        } catch (IllegalAccessException e) {
            throw new IllegalArgumentException("The instance of " + type.getName() + " cannot be read", e);
        }
    }

    private static Optional<KotlinClass> read(Class<?> type, Annotation given) {
        return KotlinClassMetadata.readLenient(AnnotationCopies.as(Metadata.class, given))
                        instanceof KotlinClassMetadata.Class found
                ? Optional.of(new KotlinClass(type, found.getKmClass()))
                : Optional.empty();
    }

    private Optional<KmProperty> named(String name) {
        return metadata.getProperties().stream()
                .filter(property -> property.getName().equals(name))
                .findFirst();
    }

    private Optional<List<KmValueParameter>> parametersOf(Executable method) {
        return Stream.concat(
                        metadata.getConstructors().stream()
                                .filter(each -> matches(JvmExtensionsKt.getSignature(each), method))
                                .map(each -> each.getValueParameters()),
                        metadata.getFunctions().stream()
                                .filter(each -> matches(JvmExtensionsKt.getSignature(each), method))
                                .map(each -> each.getValueParameters()))
                .findFirst();
    }

    private static boolean matches(@Nullable JvmMethodSignature signature, Executable method) {
        Class<?> returned = method instanceof Method named ? named.getReturnType() : void.class;
        return signature != null
                && signature.getName().equals(method instanceof Method ? method.getName() : "<init>")
                && signature
                        .getDescriptor()
                        .equals(MethodType.methodType(returned, method.getParameterTypes())
                                .descriptorString());
    }
}

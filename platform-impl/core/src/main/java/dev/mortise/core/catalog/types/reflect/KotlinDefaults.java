package dev.mortise.core.catalog.types.reflect;

import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Uses Kotlin's default values. For a constructor or function that has some, the compiler adds a second, which takes the
 * same parameters, then a bit for each that was left out, and last a marker.
 */
public final class KotlinDefaults {
    private KotlinDefaults() {}

    static boolean existFor(Executable declared) {
        return find(declared).isPresent();
    }

    /** That of a function is static, and takes the instance first. */
    public static Executable variantOf(Executable declared) {
        Executable variant = find(declared).orElseThrow();
        variant.setAccessible(true);
        return variant;
    }

    public static List<@Nullable Object> arguments(Executable declared, @Nullable Object[] values, BitSet leftOut) {
        List<@Nullable Object> all = new ArrayList<>(Arrays.asList(values));
        int[] masks = new int[masks(declared)];
        leftOut.stream().forEach(index -> masks[index / Integer.SIZE] |= 1 << (index % Integer.SIZE));
        Arrays.stream(masks).forEach(all::add);
        all.add(null);
        return all;
    }

    /** What stands in for a value that was left out. */
    public static @Nullable Object placeholder(Class<?> type) {
        return type.isPrimitive() ? ClassUtil.defaultValue(type) : null;
    }

    private static Optional<Executable> find(Executable declared) {
        Class<?> owner = declared.getDeclaringClass();
        boolean function = declared instanceof Method;
        List<Class<?>> leading = new ArrayList<>(function ? List.of(owner) : List.of());
        leading.addAll(List.of(declared.getParameterTypes()));
        leading.addAll(Collections.nCopies(masks(declared), int.class));
        Executable[] candidates = function ? owner.getDeclaredMethods() : owner.getDeclaredConstructors();
        return Stream.of(candidates)
                .filter(each -> each.isSynthetic() && each.getParameterCount() == leading.size() + 1)
                .filter(each -> each.getName().equals(declared.getName() + (function ? "$default" : "")))
                .filter(each -> List.of(each.getParameterTypes())
                        .subList(0, leading.size())
                        .equals(leading))
                .findFirst();
    }

    private static int masks(Executable declared) {
        return (declared.getParameterCount() + Integer.SIZE - 1) / Integer.SIZE;
    }
}

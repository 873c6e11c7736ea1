package dev.mortise.testing;

import dev.mortise.jakarta.container.ModuleContent;
import dev.mortise.jakarta.container.persistence.PersistenceRoot;
import dev.mortise.jakarta.data.Migrations;
import dev.mortise.jakarta.data.PersistenceXml;
import jakarta.annotation.Resource;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.PersistenceUnit;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Finds what the beans under test ask of Jakarta EE. A test whose beans inject no database starts none, whatever lies beside them. */
final class ClassPathContent {
    private ClassPathContent() {}

    static ModuleContent of(RecordingWeld.Sources sources, ClassLoader loader) throws IOException {
        List<Class<?>> beans = new ArrayList<>(sources.named());
        for (Class<?> member : sources.scanned()) {
            String below = member.getPackageName().isEmpty() ? "" : member.getPackageName() + ".";
            ClassPathEntry.holding(member).classes().stream()
                    .filter(type -> type.getName().startsWith(below))
                    .forEach(beans::add);
        }
        boolean usesUnit = beans.stream().flatMap(ClassPathContent::members).anyMatch(ClassPathContent::takesUnit);
        boolean usesDatabase = usesUnit
                || beans.stream().flatMap(ClassPathContent::members).anyMatch(ClassPathContent::takesDataSource);
        return new ModuleContent(
                "under-test",
                loader,
                prefix -> true,
                usesUnit ? persistence(loader) : List.of(),
                usesDatabase ? migrations(beans, loader) : Map.of());
    }

    /** Of two descriptors, the test's own comes first on the class path, and stands in for the module's. */
    private static List<PersistenceRoot> persistence(ClassLoader loader) throws IOException {
        List<URL> descriptors = Collections.list(loader.getResources(PersistenceXml.PATH));
        List<String> managed = new ArrayList<>();
        for (URL descriptor : descriptors) {
            ClassPathEntry.holding(descriptor, PersistenceXml.PATH).classes().stream()
                    .filter(type -> Stream.of(type.getAnnotations())
                            .anyMatch(annotation -> PersistenceRoot.ANNOTATIONS.contains(
                                    annotation.annotationType().getName())))
                    .forEach(type -> managed.add(type.getName()));
        }
        return descriptors.stream()
                .limit(1)
                .map(descriptor ->
                        new PersistenceRoot(descriptor, managed, loader.getResource(PersistenceRoot.ORM_XML) != null))
                .toList();
    }

    /** Those beside the beans, and those in the class path's folders, as a test's sample data is. */
    private static Map<String, URL> migrations(List<Class<?>> beans, ClassLoader loader) throws IOException {
        Set<ClassPathEntry> entries = new LinkedHashSet<>();
        for (URL folder : Collections.list(loader.getResources(Migrations.FOLDER + "/"))) {
            if (folder.getProtocol().equals("file")) {
                entries.add(ClassPathEntry.holding(folder, Migrations.FOLDER + "/"));
            }
        }
        for (Class<?> bean : beans) {
            entries.add(ClassPathEntry.holding(bean));
        }
        Map<String, URL> scripts = new TreeMap<>();
        for (ClassPathEntry entry : entries) {
            entry.files().forEach(scripts::putIfAbsent);
        }
        scripts.keySet().removeIf(path -> !path.startsWith(Migrations.FOLDER + "/") || !Migrations.takes(path));
        return scripts;
    }

    private static Stream<AccessibleObject> members(Class<?> bean) {
        try {
            return Stream.<Class<?>>iterate(bean, Objects::nonNull, Class::getSuperclass)
                    .flatMap(type -> Stream.<AccessibleObject>concat(
                            Stream.of(type.getDeclaredFields()), Stream.of(type.getDeclaredMethods())))
                    .toList()
                    .stream();
        } catch (LinkageError e) {
            return Stream.empty();
        }
    }

    private static boolean takesUnit(AccessibleObject member) {
        return member.isAnnotationPresent(PersistenceContext.class)
                || member.isAnnotationPresent(PersistenceUnit.class);
    }

    private static boolean takesDataSource(AccessibleObject member) {
        return member.isAnnotationPresent(Resource.class)
                && (member instanceof Field field
                        ? field.getType() == DataSource.class
                        : List.of(((Method) member).getParameterTypes()).contains(DataSource.class));
    }
}

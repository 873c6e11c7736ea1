package dev.mortise.modules.isolated.classes;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.jakarta.container.ModuleContent;
import dev.mortise.jakarta.container.persistence.PersistenceRoot;
import dev.mortise.jakarta.data.Migrations;
import dev.mortise.jakarta.data.PersistenceXml;
import java.net.URL;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;

/** Finds what a bundle asks of Jakarta EE, from its files and without loading a class. */
public record JakartaUsage(Bundle bundle, BeanClassScan classes) {
    public ModuleContent content(String name, ClassLoader loader) {
        NavigableSet<String> mentioned = classes.ownCode().stream()
                .flatMap(file -> Stream.concat(file.allAnnotations(), file.calledTypes().stream()))
                .collect(Collectors.toCollection(TreeSet::new));
        Predicate<String> uses =
                prefix -> requireNonNullElse(mentioned.ceiling(prefix), "").startsWith(prefix);
        return new ModuleContent(name, loader, uses, persistence(), migrations());
    }

    static boolean isManagedClass(ClassFile file) {
        return file.annotations().stream().anyMatch(PersistenceRoot.ANNOTATIONS::contains);
    }

    /** A module that brings a provider starts its units by itself. */
    static boolean hasOwnPersistenceProvider(Bundle bundle) {
        return bundle.getResource("META-INF/services/jakarta.persistence.spi.PersistenceProvider") != null;
    }

    private List<PersistenceRoot> persistence() {
        URL descriptor = bundle.getResource(PersistenceXml.PATH);
        if (descriptor == null || hasOwnPersistenceProvider(bundle)) {
            return List.of();
        }
        List<String> managed = classes.ownCode().stream()
                .filter(JakartaUsage::isManagedClass)
                .map(ClassFile::name)
                .toList();
        return List.of(new PersistenceRoot(descriptor, managed, bundle.getResource(PersistenceRoot.ORM_XML) != null));
    }

    /** And one that brings Flyway runs its scripts by itself. */
    private Map<String, URL> migrations() {
        Enumeration<URL> files = bundle.findEntries(Migrations.FOLDER, "*", true);
        if (files == null || bundle.getResource("org/flywaydb/core/Flyway.class") != null) {
            return Map.of();
        }
        Map<String, URL> byPath = new TreeMap<>();
        files.asIterator().forEachRemaining(file -> byPath.put(file.getPath().substring(1), file));
        byPath.keySet().removeIf(path -> !Migrations.takes(path));
        return byPath;
    }
}

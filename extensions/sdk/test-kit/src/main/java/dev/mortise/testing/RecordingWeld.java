package dev.mortise.testing;

import java.util.ArrayList;
import java.util.List;
import org.jboss.weld.environment.se.Weld;

/** Remembers the classes that a test has named, since the JARs and folders that hold them are the module under test. */
final class RecordingWeld extends Weld {
    private final List<Class<?>> named = new ArrayList<>();
    private final List<Class<?>> scanned = new ArrayList<>();

    /** @param scanned each stands for its package and those below, in its own JAR or folder */
    record Sources(List<Class<?>> named, List<Class<?>> scanned) {}

    RecordingWeld(String containerId) {
        super(containerId);
    }

    Sources sources() {
        return new Sources(List.copyOf(named), List.copyOf(scanned));
    }

    @Override
    public Weld addBeanClass(Class<?> bean) {
        named.add(bean);
        return super.addBeanClass(bean);
    }

    @Override
    public Weld addPackages(boolean recursively, Class<?>... members) {
        scanned.addAll(List.of(members));
        return super.addPackages(recursively, members);
    }
}

package dev.mortise.core.threads;

import java.lang.management.ManagementFactory;
import java.lang.management.PlatformManagedObject;
import java.util.OptionalLong;
import java.util.function.IntUnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;

/** What only some JVMs can tell or do. It goes by reflection, since an application server may hide these classes. */
final class Jvm {
    private static final String UNIX = "com.sun.management.UnixOperatingSystemMXBean";
    private static final String SCHEDULER = "jdk.management.VirtualThreadSchedulerMXBean";

    private Jvm() {}

    /** How many more files and sockets the process may open. */
    static OptionalLong freeFileDescriptors() {
        try {
            return OptionalLong.of(
                    (long) call(UNIX, "getMaxFileDescriptorCount") - (long) call(UNIX, "getOpenFileDescriptorCount"));
        } catch (ReflectiveOperationException | IllegalArgumentException notUnix) {
            return OptionalLong.empty();
        }
    }

    /** Changes how many platform threads carry the virtual ones, which Java allows from version 24 on. */
    static void changeCarriers(IntUnaryOperator change) {
        try {
            int now = (int) call(SCHEDULER, "getParallelism");
            if (change.applyAsInt(now) != now) {
                typeOf(SCHEDULER)
                        .getMethod("setParallelism", int.class)
                        .invoke(ManagementFactory.getPlatformMXBean(typeOf(SCHEDULER)), change.applyAsInt(now));
            }
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            Logger.getLogger(Jvm.class.getName()).log(Level.FINE, "This JVM's number of carrier threads is fixed", e);
        }
    }

    private static Object call(String bean, String getter) throws ReflectiveOperationException {
        return typeOf(bean).getMethod(getter).invoke(ManagementFactory.getPlatformMXBean(typeOf(bean)));
    }

    private static Class<? extends PlatformManagedObject> typeOf(String bean) throws ClassNotFoundException {
        return ClassLoader.getPlatformClassLoader().loadClass(bean).asSubclass(PlatformManagedObject.class);
    }
}

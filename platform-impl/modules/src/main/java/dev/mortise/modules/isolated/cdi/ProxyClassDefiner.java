package dev.mortise.modules.isolated.cdi;

import java.lang.invoke.MethodHandles;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Optional;
import org.jboss.weld.serialization.spi.ProxyServices;

/**
 * Decides where Weld's proxy classes live. By default the proxy of an API type would be defined in the application's
 * loader, where it cannot see this Weld and could never be unloaded.
 */
final class ProxyClassDefiner implements ProxyServices {
    private final ModuleContextLoader loader;

    ProxyClassDefiner(ModuleContextLoader loader) {
        this.loader = loader;
    }

    @Override
    public Class<?> defineClass(Class<?> original, String name, byte[] bytes, int offset, int length) {
        Optional<Class<?>> lookupClass = lookupClass(original, name);
        if (lookupClass.isEmpty()) {
            return loader.define(name, bytes, offset, length);
        }
        try {
            return MethodHandles.privateLookupIn(lookupClass.get(), MethodHandles.lookup())
                    .defineClass(Arrays.copyOfRange(bytes, offset, offset + length));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot define the proxy " + name, e);
        }
    }

    @Override
    public Class<?> defineClass(
            Class<?> original, String name, byte[] bytes, int offset, int length, ProtectionDomain domain) {
        return defineClass(original, name, bytes, offset, length);
    }

    @Override
    public Class<?> loadClass(Class<?> original, String name) throws ClassNotFoundException {
        return lookupClass(original, name)
                .map(Class::getClassLoader)
                .orElse(loader)
                .loadClass(name);
    }

    @Override
    public void cleanup() {}

    /**
     * A class of the bean's own loader in the proxy's package. Only beside such a class can the proxy override
     * package-private methods.
     */
    private Optional<Class<?>> lookupClass(Class<?> original, String proxyName) {
        ClassLoader home = original.getClassLoader();
        if (home == null || (home != loader.getParent() && home != ProxyClassDefiner.class.getClassLoader())) {
            return Optional.empty();
        }
        String proxyPackage = proxyName.substring(0, proxyName.lastIndexOf('.'));
        if (proxyPackage.equals(original.getPackageName())) {
            return Optional.of(original);
        }
        try {
            Class<?> produced = home.loadClass(proxyName.substring(0, proxyName.indexOf('$')));
            return produced.getClassLoader() == home ? Optional.of(produced) : Optional.empty();
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }
}

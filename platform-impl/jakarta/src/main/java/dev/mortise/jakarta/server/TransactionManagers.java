package dev.mortise.jakarta.server;

import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.transaction.xa.XAResource;

/** Finds the server's transaction manager, for which Jakarta EE has no standard name. */
public final class TransactionManagers {
    private static final String LIBERTY = "com.ibm.tx.jta.";

    /** WildFly's, and the name that most other servers give it. */
    private static final List<String> JNDI_PREFIXES = List.of("java:jboss/", "java:comp/");

    /** Liberty's and Narayana's marks for a resource that cannot prepare, and must therefore commit last. */
    private static final List<String> LAST_RESOURCE =
            List.of(LIBERTY + "OnePhaseXAResource", "org.jboss.tm.LastResource");

    private static final boolean IS_LIBERTY = load(
                    LIBERTY + "TransactionManagerFactory", TransactionManagers.class.getClassLoader())
            .isPresent();

    private TransactionManagers() {}

    /** Nothing is looked up before the first transaction. */
    public static Transactions ofServer(ResourceNames names) {
        return new Transactions(
                () -> find(TransactionManager.class, names),
                () -> find(TransactionSynchronizationRegistry.class, names));
    }

    public static boolean isLiberty() {
        return IS_LIBERTY;
    }

    /** Gives the resource the mark that this transaction manager knows, if it knows one. */
    static UnaryOperator<XAResource> lastResourceMark(TransactionManager manager) {
        return LAST_RESOURCE.stream()
                .flatMap(name -> load(name, manager.getClass().getClassLoader()).stream())
                .findFirst()
                .<UnaryOperator<XAResource>>map(mark -> resource -> marked(resource, mark))
                .orElse(UnaryOperator.identity());
    }

    private static XAResource marked(XAResource resource, Class<?> mark) {
        InvocationHandler calls = (proxy, method, arguments) -> switch (method.getName()) {
            case "getResourceName" -> resource.toString();
            case "equals" -> proxy == arguments[0];
            default -> Proxies.forward(method, resource, arguments);
        };
        return (XAResource)
                Proxy.newProxyInstance(mark.getClassLoader(), new Class<?>[] {XAResource.class, mark}, calls);
    }

    private static <T> T find(Class<T> type, ResourceNames names) {
        String name = type.getSimpleName();
        return type.cast(load(LIBERTY + name + "Factory", TransactionManagers.class.getClassLoader())
                .map(factory -> callStatic(factory, "get" + name))
                .or(() -> JNDI_PREFIXES.stream()
                        .flatMap(prefix -> names.find(prefix + name).stream())
                        .findFirst())
                .orElseThrow(() -> new DeploymentProblem("This server offers no " + name
                        + ". Transactions have been tested on Open Liberty and WildFly.")));
    }

    private static Object callStatic(Class<?> type, String method) {
        try {
            return type.getMethod(method).invoke(null);
        } catch (ReflectiveOperationException e) {
            throw DeploymentProblem.of("The server's transaction manager did not start", e);
        }
    }

    private static Optional<Class<?>> load(String name, ClassLoader loader) {
        try {
            return Optional.of(Class.forName(name, false, loader));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }
}

package dev.mortise.modules.isolated.osgi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.osgi.framework.hooks.weaving.WeavingHook;
import org.osgi.framework.hooks.weaving.WovenClass;

/**
 * Gives the server's Jackson annotations to a module that uses them and has no copy. The JVM silently drops an annotation
 * whose class it cannot load, so a field marked {@code @JsonIgnore} would reach the model.
 */
final class JacksonAnnotationsHook implements WeavingHook {
    private static final String PATH = "com/fasterxml/jackson/annotation/";
    private static final String IMPORT = "com.fasterxml.jackson.annotation;lent=true";

    /** No import in a manifest matches it, so none gets the server's version in place of the one that it wants. */
    static final String EXPORT = IMPORT + ";mandatory:=lent";

    @Override
    public void weave(WovenClass loading) {
        if (new String(loading.getBytes(), ISO_8859_1).contains(PATH)
                && loading.getBundleWiring().getClassLoader().getResource(PATH + "JsonIgnore.class") == null) {
            loading.getDynamicImports().add(IMPORT);
        }
    }
}

package dev.mortise.core.catalog;

import dev.mortise.api.Hook;
import dev.mortise.api.MaskingHook;
import dev.mortise.api.RequestProcessor;
import dev.mortise.api.ResponseProcessor;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The hooks and processors of one agent, or the global ones, each list in the order that it runs. */
public record Extensions(
        Map<HookPoint, List<Extension<Hook>>> hooks,
        List<Extension<MaskingHook>> maskingHooks,
        List<Extension<RequestProcessor>> requestProcessors,
        List<Extension<ResponseProcessor>> responseProcessors) {
    static Extensions of(List<Extension<Object>> hooks, List<Extension<Object>> processors) {
        Map<HookPoint, List<Extension<Hook>>> byPoint = new EnumMap<>(HookPoint.class);
        for (HookPoint point : HookPoint.values()) {
            byPoint.put(
                    point,
                    inRole(hooks, Hook.class).stream()
                            .filter(point::isOverriddenBy)
                            .toList());
        }
        return new Extensions(
                Collections.unmodifiableMap(byPoint),
                inRole(hooks, MaskingHook.class),
                inRole(processors, RequestProcessor.class),
                inRole(processors, ResponseProcessor.class));
    }

    public List<Extension<Hook>> hooksAt(HookPoint point) {
        return hooks.getOrDefault(point, List.of());
    }

    private static <T> List<Extension<T>> inRole(List<Extension<Object>> extensions, Class<T> role) {
        return extensions.stream()
                .flatMap(extension -> extension.as(role).stream())
                .toList();
    }
}

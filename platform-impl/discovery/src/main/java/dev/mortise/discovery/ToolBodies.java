package dev.mortise.discovery;

import dev.mortise.core.catalog.ToolDefinition;

/** What a container adds around the calls of its tool methods. */
public interface ToolBodies {
    ToolBodies PLAIN = (tool, body) -> body;

    /** @throws IllegalArgumentException with the reason why the method cannot be a tool here */
    ToolDefinition.Body wrap(ToolMethod tool, ToolDefinition.Body body);

    /** These, inside the others. */
    default ToolBodies inside(ToolBodies outer) {
        return (tool, body) -> outer.wrap(tool, wrap(tool, body));
    }
}

package dev.mortise.http.protocol;

import dev.mortise.http.problem.HttpProblem;

/** One way for others' clients to reach the agents. Implementations are CDI beans. */
public interface Protocol {
    /** The first segment of its paths, such as {@code /mcp}. */
    String root();

    /** Refuses a request before its token is looked at. */
    default void screen(ProtocolExchange exchange) {}

    /** Answers a request that needs no token, and says whether it has. */
    default boolean serveOpenly(ProtocolExchange exchange) {
        return false;
    }

    /** Answers now or later. What it throws is passed to {@link #refuse}. */
    void serve(ProtocolExchange exchange, AgentAccess agency);

    /** Says what is wrong in the protocol's own shape, also if a stream has begun. */
    void refuse(ProtocolExchange exchange, HttpProblem problem);
}

package dev.mortise.http.protocol;

import dev.mortise.http.problem.HttpProblem;

/** A standard protocol over which clients reach the agents. Implementations are CDI beans. */
public interface Protocol {
    /** The first segment of its paths, such as {@code /mcp}. */
    String root();

    /** Refuses a request before its token is looked at. */
    default void checkBeforeAuthentication(ProtocolExchange exchange) {}

    /** Answers a request that needs no token, and says whether it has. */
    default boolean serveWithoutToken(ProtocolExchange exchange) {
        return false;
    }

    /** Answers now or later. What it throws is passed to {@link #sendError}. */
    void serve(ProtocolExchange exchange, AgentAccess access);

    /** Says what is wrong. A protocol with its own form of errors, or one that streams, overrides this. */
    default void sendError(ProtocolExchange exchange, HttpProblem problem) {
        exchange.answer(problem);
    }
}

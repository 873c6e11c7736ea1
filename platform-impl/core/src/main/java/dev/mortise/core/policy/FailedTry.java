package dev.mortise.core.policy;

/**
 * A try that failed, in words that callers may be served.
 *
 * @param target the model or tool, as a message would name it
 */
public record FailedTry(String target, String code, String message) {}

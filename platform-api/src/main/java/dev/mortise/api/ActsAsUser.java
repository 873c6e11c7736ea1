package dev.mortise.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a module's Rest Client send each request with the {@link StepContext#accessToken} for a target. It can then be used in tools alone.
 *
 * <p>A tool that has to wait for its user to sign in runs again from the top. So call such a client before any other effect, or put that
 * effect in {@link StepContext#once} or in the tool's transaction.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ActsAsUser {
    /** The name of the target, below {@code mortise.exchange.targets}. */
    String value();
}

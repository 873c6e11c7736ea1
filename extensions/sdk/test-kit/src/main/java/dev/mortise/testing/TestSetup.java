package dev.mortise.testing;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jboss.weld.environment.se.Weld;

/**
 * What a test has arranged, which outlives a restart.
 *
 * @param resources what {@code @Resource} finds, by name
 * @param crashingTools the tools whose next call ends in a crash
 * @param signedOut the ids of the users for whom no token is to be had
 * @param told for each run, the last event that observers have had
 */
record TestSetup(
        List<Consumer<Weld>> classes,
        Map<String, String> settings,
        Map<Class<?>, Object> supplied,
        Map<String, Object> resources,
        List<Path> agentFiles,
        Set<String> crashingTools,
        Set<String> signedOut,
        Map<String, Long> told,
        ScriptedModel model,
        InstantSource clock) {}

package dev.mortise.core.engine;

import dev.mortise.core.engine.events.ObserverNotifier;
import dev.mortise.core.engine.events.RunSubscriptions;
import dev.mortise.core.engine.maintenance.Retention;
import java.time.InstantSource;

/** The parts of the engine that its {@link Duties} work with. */
public record Workings(
        RunLoader store,
        RunCoordinator driver,
        SessionQueue turns,
        WaitResolver answers,
        RunSubscriptions audience,
        AdmissionControl gate,
        BackgroundTasks chores,
        ObserverNotifier reporter,
        Retention retention,
        InstantSource clock) {}

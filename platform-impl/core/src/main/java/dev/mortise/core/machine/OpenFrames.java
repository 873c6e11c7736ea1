package dev.mortise.core.machine;

import dev.mortise.api.Usage;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.machine.frame.Frame;
import dev.mortise.core.machine.frame.ImmutableCopies;
import dev.mortise.core.machine.frame.StepIds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What each of a run's open frames has used, outer ones first. */
record OpenFrames(List<FrameUsage> open) {
    static final OpenFrames NONE = new OpenFrames(List.of());

    List<FrameUsage> around(String step) {
        // The root is around every step.
        return open.size() <= 1
                ? open
                : open.stream()
                        .filter(frameUsage -> StepIds.isWithin(step, frameUsage.frame()))
                        .toList();
    }

    /** Opens one for the frame that this step begins. */
    OpenFrames opened(String step, String name, boolean network, RunHeader.Pin module, Instant time) {
        List<FrameUsage> above = around(step);
        String parent =
                above.isEmpty() ? StepIds.ROOT : above.get(above.size() - 1).frame();
        return new OpenFrames(ImmutableCopies.plus(
                open,
                List.of(new FrameUsage(StepIds.parentOf(step), parent, name, network, module, time, Usage.NONE))));
    }

    OpenFrames charged(String step, Usage usage) {
        List<FrameUsage> charged = new ArrayList<>(open);
        charged.replaceAll(
                frameUsage -> StepIds.isWithin(step, frameUsage.frame()) ? frameUsage.plus(usage) : frameUsage);
        return new OpenFrames(List.copyOf(charged));
    }

    /** The root stays, as it closes only with the run. */
    OpenFrames within(Frame root) {
        if (open.size() <= 1) {
            return this;
        }
        Set<String> working = root.working().map(frame -> frame.position().id()).collect(Collectors.toSet());
        return new OpenFrames(open.stream()
                .filter(frameUsage -> frameUsage.frame().equals(StepIds.ROOT) || working.contains(frameUsage.frame()))
                .toList());
    }
}

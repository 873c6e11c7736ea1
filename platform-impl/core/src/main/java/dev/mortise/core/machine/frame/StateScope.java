package dev.mortise.core.machine.frame;

import dev.mortise.core.machine.state.StateValues;
import dev.mortise.core.machine.state.StateWrite;
import java.util.List;

/** The state that one frame sees, and the writes that it owes its parent. */
public record StateScope(StateValues values, List<StateWrite> writes) {
    static StateScope of(StateValues values) {
        return new StateScope(values, List.of());
    }

    StateScope after(List<StateWrite> more) {
        return more.isEmpty() ? this : new StateScope(values.after(more), ImmutableCopies.plus(writes, more));
    }

    /** The scope of a child: the same values, and nothing written yet. */
    StateScope branch() {
        return of(values);
    }
}

package dev.mortise.core.machine.fact;

import java.util.List;

/** Facts as text, for where they are kept outside the store. Every later release reads what an earlier one wrote. */
public interface FactFormat {
    String write(List<Fact> facts);

    List<Fact> read(String text);
}

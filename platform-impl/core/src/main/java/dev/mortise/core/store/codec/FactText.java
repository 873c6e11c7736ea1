package dev.mortise.core.store.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.FactFormat;
import java.util.List;

/** The journal's format, with its number in front. */
public final class FactText implements FactFormat {
    @Override
    public String write(List<Fact> facts) {
        return Codec.FORMAT + " " + new String(Codec.encodeFacts(facts), UTF_8);
    }

    @Override
    public List<Fact> read(String text) {
        String[] formatAndFacts = text.split(" ", 2);
        return Codec.facts(Integer.parseInt(formatAndFacts[0]), formatAndFacts[1].getBytes(UTF_8));
    }
}

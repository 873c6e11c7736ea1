package dev.mortise.modules;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All offers, oldest first. Of rivals, the newest that works is active. */
record Candidates(List<Candidate> all) {
    private static final int UNUSED_SPARES_PER_NAME = 3;

    Candidates {
        all = List.copyOf(all);
    }

    List<Candidate> newestFirst() {
        List<Candidate> reversed = new ArrayList<>(all);
        Collections.reverse(reversed);
        return reversed;
    }

    Candidates plus(Candidate offer) {
        return new Candidates(Stream.concat(all.stream(), Stream.of(offer)).toList());
    }

    Candidates without(Predicate<Candidate> unwanted) {
        return new Candidates(all.stream().filter(unwanted.negate()).toList());
    }

    /**
     * The offers after a change in the folder. What a file served stays on offer behind the file's new content, so a
     * failed upgrade changes nothing.
     *
     * @param arrived the sound JARs among the changed files
     * @param changed the files with new content, sound or not
     */
    Candidates afterChange(Map<String, ModuleArchive> arrived, Set<String> changed, Set<String> gone, LastActiveJars lastActive) {
        List<Candidate> arrivals = arrived.entrySet().stream()
                .map(file -> Candidate.of(file.getValue(), ModuleSource.FOLDER, file.getKey()))
                .sorted(Comparator.comparing(Candidate::archive, ModuleArchive::compareVersionTo)
                        .thenComparing(offer -> requireNonNull(offer.file())))
                .toList();
        List<Candidate> next = new ArrayList<>();
        for (Candidate offer : all) {
            boolean served = offer.isServing() || lastActive.includes(offer);
            if (offer.source() != ModuleSource.FOLDER) {
                next.add(offer);
            } else if (gone.contains(offer.file())) {
                // An old file that is swapped for one of another name is an upgrade too.
                arrivals.stream()
                        .filter(arrival -> served && arrival.name().equals(offer.name()))
                        .reduce((earlier, later) -> later)
                        .ifPresent(successor -> next.add(offer.inFile(requireNonNull(successor.file()))));
            } else if (served || !changed.contains(offer.file())) {
                next.add(offer);
            }
        }
        next.addAll(arrivals);
        return new Candidates(next);
    }

    /** Without the offers that a transition has made obsolete. */
    Candidates pruned(Set<ModuleArchive> inUse, LastActiveJars lastActive) {
        Deque<Candidate> kept = new ArrayDeque<>();
        for (Candidate offer : newestFirst()) {
            if (offer.isServing() || offer.source().isBuiltIn()) {
                kept.addFirst(offer);
            } else if (offer.source() == ModuleSource.FOLDER) {
                if (kept.stream().noneMatch(newer -> newer.isFile(offer.file()))
                        || (lastActive.includes(offer) && isUnreplaced(offer, kept))) {
                    kept.addFirst(offer);
                }
            } else if (offer.fault() != null) {
                if (kept.stream().noneMatch(newer -> newer.isServing() && newer.rivals(offer))) {
                    kept.addFirst(offer);
                }
            } else if (isWorthSparing(offer, kept, inUse)) {
                kept.addFirst(offer.asSpare());
            }
        }
        return new Candidates(List.copyOf(kept));
    }

    private static boolean isUnreplaced(Candidate offer, Collection<Candidate> newer) {
        return newer.stream()
                .filter(offer::rivals)
                .noneMatch(rival -> rival.isServing() || rival.archive().equals(offer.archive()));
    }

    private static boolean isWorthSparing(Candidate offer, Collection<Candidate> newer, Set<ModuleArchive> inUse) {
        ModuleArchive archive = offer.archive();
        List<Candidate> rivals = newer.stream().filter(offer::rivals).toList();
        return archive.exports()
                && rivals.stream().noneMatch(rival -> rival.archive().version().equals(archive.version()))
                && (inUse.contains(archive) || rivals.size() <= UNUSED_SPARES_PER_NAME);
    }

    /** This node's built-in offers, and the others as another node has stored them. Those that it has keep their outcomes. */
    Candidates following(Candidates stored) {
        Stream<Candidate> shared = stored.all().stream()
                .filter(offer -> !offer.source().isBuiltIn())
                .map(offer -> offer.withOutcome(null, null))
                .map(offer -> all.stream()
                        .filter(mine -> mine.withOutcome(null, null).equals(offer))
                        .findFirst()
                        .orElse(offer));
        return new Candidates(
                Stream.concat(all.stream().filter(offer -> offer.source().isBuiltIn()), shared)
                        .toList());
    }
}

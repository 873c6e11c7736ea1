package dev.mortise.core.rig;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** Where a test's engine runs: on which database, and as a server alone or as a node of a cluster. */
public record Deployment(TestDatabase database, boolean cluster) {
    public static final Deployment SERVER = new Deployment(TestDatabase.SQLITE, false);
    public static final Deployment CLUSTER = new Deployment(TestDatabase.SQLITE, true);

    /** To save time, only the long profile has each database server both ways. */
    static final class Wanted implements ArgumentsProvider {
        @Override
        public Stream<Arguments> provideArguments(ParameterDeclarations parameters, ExtensionContext context) {
            boolean everywhere = context.getRequiredTestClass().isAnnotationPresent(OnEveryDatabase.class);
            return (everywhere ? TestDatabase.wanted() : List.of(TestDatabase.SQLITE))
                    .stream()
                            .flatMap(database ->
                                    Stream.of(new Deployment(database, false), new Deployment(database, true)))
                            .filter(deployment -> deployment.database() == TestDatabase.SQLITE
                                    || TestDatabase.isWanted("long")
                                    || deployment.cluster() == (deployment.database() == TestDatabase.POSTGRES))
                            .map(Arguments::of);
        }
    }
}

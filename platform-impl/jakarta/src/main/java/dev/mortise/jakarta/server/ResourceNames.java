package dev.mortise.jakarta.server;

import java.util.Optional;

/** The resources that the server knows by name. */
public interface ResourceNames {
    String DEFAULT_DATA_SOURCE = "java:comp/DefaultDataSource";

    /**
     * Any thread may call this.
     *
     * @throws DeploymentProblem if the name is bound to something that the server cannot make
     */
    Optional<Object> find(String name);
}

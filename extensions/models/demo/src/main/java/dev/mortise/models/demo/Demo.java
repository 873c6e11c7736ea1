package dev.mortise.models.demo;

import dev.mortise.api.Model;
import dev.mortise.api.ModelProvider;
import dev.mortise.api.Settings;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.logging.Logger;

/** Provides the demo model. */
@ApplicationScoped
public class Demo implements ModelProvider {
    private static final Logger LOG = Logger.getLogger(Demo.class.getName());

    @Override
    public String name() {
        return "demo";
    }

    @Override
    public Model create(Settings settings) {
        LOG.info("The demo model is a rule-based stand-in, not a language model."
                + " For real answers, configure one under mortise.model in mortise.properties.");
        return new DemoModel();
    }
}

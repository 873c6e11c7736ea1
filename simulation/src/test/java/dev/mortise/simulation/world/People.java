package dev.mortise.simulation.world;

import dev.mortise.api.User;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The accounts at the simulated identity provider. */
public final class People {
    public static final String CLERK = "clerk";
    public static final String SUPERVISOR = "supervisor";
    public static final String AUDITOR = "auditor";

    /** The name of the person to whom wires are escalated. */
    public static final String DEPUTY = "dee";

    private final Dice dice;
    private final List<Person> customers =
            new ArrayList<>(List.of(new Person("s1", "ann", CLERK, SUPERVISOR), new Person("s2", "bob", CLERK)));
    private final Person supervisor = new Person("s3", "sue", SUPERVISOR, AUDITOR);
    private final Person deputy = new Person("s6", DEPUTY, SUPERVISOR, AUDITOR);
    private final Person admin = new Person("s4", "root", User.ADMIN);

    /** With tenants, the second customer and the deputy are in another than the rest. */
    People(Dice dice, boolean tenants) {
        this.dice = dice;
        if (tenants) {
            all().forEach(person -> person.tenant = person == deputy || person == customers.get(1) ? "south" : "north");
        }
    }

    public Person customer() {
        return dice.oneOf(customers);
    }

    public Person supervisorOf(Person person) {
        return supervisor.isColleagueOf(person) ? supervisor : deputy;
    }

    public Person anybody() {
        return dice.oneOf(all());
    }

    public List<Person> signedIn() {
        return all().stream().filter(person -> person.user != null).toList();
    }

    /** Gives a login name to a newcomer, or gives or takes a role. Returns which. */
    public String change() {
        Person person = customer();
        if (customers.size() == 2 && dice.percent(40)) {
            var newcomer = new Person("s5", person.name, CLERK);
            newcomer.tenant = person.tenant;
            customers.add(newcomer);
            person.name += ".old";
            return "the name of " + person + " passes to " + newcomer;
        }
        return changeRoleOf(person);
    }

    public String changeRoleOf(Person person) {
        if (person.roles.remove(CLERK)) {
            return person + " is no longer a clerk";
        }
        person.roles.add(CLERK);
        return person + " is a clerk again";
    }

    private List<Person> all() {
        return Stream.concat(customers.stream(), Stream.of(supervisor, deputy, admin))
                .toList();
    }
}

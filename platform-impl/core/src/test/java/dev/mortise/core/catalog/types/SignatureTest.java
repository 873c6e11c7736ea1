package dev.mortise.core.catalog.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Failure;
import dev.mortise.api.Param;
import dev.mortise.api.StepContext;
import dev.mortise.core.catalog.types.jackson.JacksonTrees;
import jakarta.json.JsonObject;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Past;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SignatureTest {
    enum Pace {
        SLOW,
        FAST
    }

    record Stop(
            @Param("Where") @NotBlank String city, Optional<@Min(1) Integer> days, List<@Size(max = 3) String> tags) {}

    record Tree(String name, List<Tree> children, Optional<Tree> twin) {}

    public static class Note {
        private String text = "";

        public String getText() {
            return text;
        }

        public void setText(String text) {
            this.text = text;
        }
    }

    interface Tools {
        void plan(@Param("The day") LocalDate day, StepContext context, Optional<Pace> pace, @Nullable String remark);

        void travel(@Size(min = 1) List<Stop> stops, Map<String, Long> costs);

        void limits(
                @Min(1) @Max(5) int stars,
                @DecimalMin(value = "0", inclusive = false) @Digits(integer = 3, fraction = 2) BigDecimal price,
                @NotBlank @Pattern(regexp = "[A-Z]{3}") String code,
                Set<@Size(max = 2) String> labels);

        void climb(Tree tree);

        void write(Note note, OptionalInt copies);

        void nothing();

        void wrong(
                Runnable task,
                List<InputStream> files,
                @Past LocalDate born,
                String a,
                @Param(name = "a", value = "") String b);
    }

    interface Saving<T> {
        void save(T value);
    }

    interface NoteSaving extends Saving<Note> {}

    private static Signature signature(Class<?> bean, String name) {
        Method method = Stream.of(bean.getMethods())
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return new Signature(bean, method, new Mapping());
    }

    private static Signature signature(String name) {
        return signature(Tools.class, name);
    }

    private static JsonObject json(String text) {
        return JacksonTrees.parse(text.replace('\'', '"')).asJsonObject();
    }

    private static List<String> violations(String method, String arguments) {
        return Schema.of(signature(method).schema()).violations(json(arguments));
    }

    @Test
    void hidesTheContextAndRequiresWhatIsNotOptional() {
        assertThat(signature("plan").schema()).isEqualTo(json("""
                {'type':'object','properties':{
                  'day':{'type':'string','format':'date','description':'The day'},
                  'pace':{'type':['string','null'],'enum':['SLOW','FAST',null]},
                  'remark':{'type':['string','null']}},
                 'required':['day'],'additionalProperties':false}"""));
    }

    @Test
    void bindsWhatIsLeftOutAsEmpty() {
        assertThat(signature("plan").bind(json("{'day':'2030-01-31'}"), null))
                .containsExactly(LocalDate.of(2030, 1, 31), null, Optional.empty(), null);
    }

    @Test
    void describesRecordsInCollectionsAndMaps() {
        assertThat(signature("travel").schema().get("properties")).isEqualTo(json("""
                {'stops':{'type':'array','minItems':1,'items':{'type':'object','properties':{
                    'city':{'type':'string','description':'Where','pattern':'\\\\S'},
                    'days':{'type':['integer','null'],'minimum':1},
                    'tags':{'type':'array','items':{'type':'string','maxLength':3}}},
                  'required':['city','tags'],'additionalProperties':false}},
                 'costs':{'type':'object','additionalProperties':{'type':'integer'}}}"""));
        assertThat(signature("travel")
                        .bind(json("{'stops':[{'city':'Oslo','tags':[]}],'costs':{'a':9007199254740993}}"), null))
                .containsExactly(
                        List.of(new Stop("Oslo", Optional.empty(), List.of())), Map.of("a", 9007199254740993L));
    }

    @Test
    void enforcesConstraintsOnParameters() {
        assertThat(violations("limits", "{'stars':5,'price':19.99,'code':'NOK','labels':['ab']}"))
                .isEmpty();
        assertThat(violations("limits", "{'stars':6,'price':0.001,'code':'xNOKx','labels':['abc']}"))
                .map(violation -> violation.substring(0, violation.indexOf(' ')))
                .containsExactly("'stars'", "'price'", "'code'", "'labels[0]'");
    }

    @Test
    void followsARecursiveType() {
        assertThat(violations("climb", "{'tree':{'name':'a','twin':null,'children':[{'children':[]}]}}"))
                .containsExactly("'tree.children[0].name' is missing.");
    }

    @Test
    void readsABeanWithSetters() {
        assertThat(violations("write", "{'note':{}}")).containsExactly("'note.text' is missing.");
        Object[] values = signature("write").bind(json("{'note':{'text':'hi'}}"), null);

        assertThat(((Note) values[0]).getText()).isEqualTo("hi");
        assertThat(values[1]).isEqualTo(OptionalInt.empty());
    }

    @Test
    void fillsInTheTypeVariablesOfAnInheritedMethod() {
        Signature save = signature(NoteSaving.class, "save");

        assertThat(Schema.of(save.schema()).violations(json("{'value':{}}")))
                .containsExactly("'value.text' is missing.");
        assertThat(save.bind(json("{'value':{'text':'hi'}}"), null)[0]).isInstanceOf(Note.class);
    }

    @Test
    void describesAMethodWithoutParametersAsAnEmptyObject() {
        assertThat(signature("nothing").schema())
                .isEqualTo(json("{'type':'object','properties':{},'additionalProperties':false}"));
    }

    @Test
    void reportsEveryParameterThatCannotWork() {
        assertThat(signature("wrong").problems())
                .satisfiesExactly(
                        problem -> assertThat(problem).startsWith("parameter 1: java.lang.Runnable cannot be read"),
                        problem -> assertThat(problem).startsWith("parameter 2: java.io.InputStream cannot be read"),
                        problem -> assertThat(problem).startsWith("parameter 3: a schema cannot state @Past"),
                        problem -> assertThat(problem).isEqualTo("parameter 5: an earlier parameter is named 'a' too"));
    }

    @Test
    void saysHowToNameAParameterThatWasCompiledWithoutItsName() throws NoSuchMethodException {
        var signature = new Signature(String.class, String.class.getMethod("concat", String.class), new Mapping());

        assertThat(signature.problems()).singleElement().asString().contains("-parameters", "@Param");
    }

    @Test
    void namesAnArgumentThatFitsTheSchemaButNotItsType() {
        assertThatThrownBy(() -> signature("plan").bind(json("{'day':'2030-02-30'}"), null))
                .isInstanceOfSatisfying(Failure.class, failure -> {
                    assertThat(failure.code()).isEqualTo(Failure.INVALID_ARGUMENTS);
                    assertThat(failure.isRetryable()).isFalse();
                    assertThat(failure.getMessage()).contains("'day'", "2030-02-30");
                });
    }
}

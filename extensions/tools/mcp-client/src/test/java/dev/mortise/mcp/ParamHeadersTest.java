package dev.mortise.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mortise.mcp.protocol.McpJson;
import dev.mortise.mcp.tools.ParamHeaders;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ParamHeadersTest extends OnEngine {
    private static final JsonNode MARKED = json("""
            {'type':'object','properties':{
              'region':{'type':'string','x-mcp-header':'Region'},
              'dry':{'type':'boolean','x-mcp-header':'Dry'},
              'page':{'type':'object','properties':{'size':{'type':'integer','x-mcp-header':'Size'}}}}}""");

    @AutoClose
    final MockServer mock = new MockServer();

    private static JsonNode json(String text) {
        return McpJson.read(text.replace('\'', '"'));
    }

    private static Map<String, String> headers(String arguments) {
        return ParamHeaders.of("query", MARKED).forCall(json(arguments));
    }

    @BeforeEach
    void configure() {
        set("a.url", mock.url());
    }

    @Test
    void eachMarkedArgumentThatHasAValueIsRepeated() {
        assertThat(headers("{'region':'us west','dry':false,'page':{'size':4.20e1},'sql':'x'}"))
                .isEqualTo(Map.of("Mcp-Param-Region", "us west", "Mcp-Param-Dry", "false", "Mcp-Param-Size", "42"));
        assertThat(headers("{'region':null,'page':null}")).isEmpty();
    }

    @Test
    void textThatAHeaderWouldChangeIsEncoded() {
        assertThat(headers("{'region':'a\\r\\nb: c'}")).containsValue("=?base64?YQ0KYjogYw==?=");
        assertThat(headers("{'region':' a'}")).containsValue("=?base64?IGE=?=");
        assertThat(headers("{'region':'é'}")).containsValue("=?base64?w6k=?=");
        assertThat(headers("{'region':'=?base64?a?='}")).containsValue("=?base64?PT9iYXNlNjQ/YT89?=");
    }

    @Test
    void aCallThatIsRefusedForItsHeadersIsSentOnceMoreByTheNewSchema() {
        mock.stateless = true;
        offered();
        mock.schemas.put("echo", MARKED);
        mock.demandedHeader = "Mcp-Param-Region";

        assertThat(call("a__echo", Map.of("region", "north")).text()).isEqualTo("echo {\"region\":\"north\"}");
        assertThat(call("a__echo", Map.of()).text()).isEqualTo("Mcp-Param-Region is missing");
        assertThat(mock.received("tools/call")).hasSize(1);
    }

    @Test
    void aToolWithAWrongMarkIsLeftOutOnlyWhereHeadersAreDemanded() {
        mock.schemas.put("echo", json("{'properties':{'a':{'type':'string','x-mcp-header':'Not: a name'}}}"));
        assertThat(call("a__echo", Map.of("a", "b")).text()).isEqualTo("echo {\"a\":\"b\"}");

        mock.stateless = true;
        server.restart();

        assertThat(offered()).contains("a__whoami").doesNotContain("a__echo");
    }
}

// An agent on A2A's own SDK, at the port and for the token that the arguments give. It shouts back what it is told.
import { AgentCard, Task, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { UserBuilder, agentCardHandler, jsonRpcHandler } from "@a2a-js/sdk/server/express";
import express from "express";

const [port, token] = process.argv.slice(2);
const card = AgentCard.fromJSON({
  name: "shouter",
  description: "Shouts",
  version: "1",
  capabilities: {},
  supportedInterfaces: [{ url: `http://127.0.0.1:${port}/rpc`, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
});

const states = { Ask: "INPUT_REQUIRED", Fail: "FAILED" };
const executor = {
  async execute({ taskId, contextId, userMessage }, bus) {
    const text = userMessage.parts[0].content.value;
    const metadata = { padding: "x".repeat(Number(/^Pad (\d+)$/.exec(text)?.[1] ?? 0)) };
    const task = Task.fromJSON({ id: taskId, contextId, metadata, status: { state: "TASK_STATE_WORKING" } });
    bus.publish(AgentEvent.task(task));
    await new Promise((resolve) => setTimeout(resolve, 100));
    const message = { messageId: crypto.randomUUID(), role: "ROLE_AGENT", parts: [{ text: text.toUpperCase() }] };
    const status = { state: `TASK_STATE_${states[text.split(" ")[0]] ?? "COMPLETED"}`, message };
    bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status })));
    bus.finished();
  },
  async cancelTask() {},
};
const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);

let busy = true;
express()
  .use((request, response, next) => {
    console.log(request.headers.traceparent);
    if (request.headers.authorization !== `Bearer ${token}`) return response.sendStatus(401);
    if (!busy || request.method !== "POST") return next();
    busy = false;
    response.sendStatus(503);
  })
  .use("/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: requestHandler }))
  .use("/rpc", jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }))
  .listen(port, "127.0.0.1", () => console.log("listening"));

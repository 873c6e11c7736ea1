/** What the HTTP API sends. openapi.yaml has the schemas. */
type Json = any;

/** A view draws itself with `show`, as often as it likes, until `signal` says that the visitor has left. */
interface Page {
  path: string[];
  query: URLSearchParams;
  me: { name: string; admin: boolean };
  signal: AbortSignal;
  show(content: unknown): void;
  /** Wraps a handler, so that its failure is shown. */
  act(work: (event: Json) => unknown): (event: Event) => void;
}

/** One line of a run's story. */
interface Row {
  kind: "input" | "model" | "tool" | "wait" | "route" | "turn" | "note" | "step";
  title: string;
  step: string;
  agent: string;
  start: number;
  end?: number;
  /** The event after which a fork does this step again. */
  before: number;
  text: string;
  progress?: string;
  waiting?: boolean;
  withheld?: boolean;
  failed?: boolean;
  attempt: number;
  retries: Json[];
  queued?: string;
  usage: Json[];
  details: Record<string, Json>;
}

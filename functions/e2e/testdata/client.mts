// Does every operation through a client that is generated from the description. The compiler checks each call against it.
import createClient from "openapi-fetch";
import type { paths } from "./api.js";

declare const process: { argv: string[] };
const [baseUrl, token] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
api.use({ onResponse: ({ request, schemaPath }) => console.log("called", request.method, schemaPath) });

async function ok<T>(call: Promise<{ data?: T; error?: unknown }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) {
    throw new Error(JSON.stringify(error));
  }
  return data;
}

const [kb, domain, entities] = ["Geo", "City", "Customers"];
const inBase = { params: { query: { kb } } };
const say = (...parts: unknown[]) => console.log("got", parts.join(" "));

say((await ok(api.GET("/healthz"))).status);
say((await ok(api.GET("/api/v1/knowledge-bases"))).knowledgeBases[0].name);
say((await ok(api.GET("/api/v1/runs", inBase))).runs[0].name);

const edits = [{ op: "set" as const, value: "Köln am Rhein", correctTo: "Köln" }];
const header = { "Idempotency-Key": "first" };
say((await ok(api.POST("/api/v1/edits", { params: { header }, body: { knowledgeBase: kb, domain, edits } }))).state);
const draft = await ok(api.GET("/api/v1/draft", inBase));
say(draft.changes.map((change) => change.after?.value));
const stale = await api.POST("/api/v1/publish", { body: { knowledgeBase: kb, ifDraft: "another" } });
say(stale.response.status, stale.error?.errorReason);
say((await ok(api.POST("/api/v1/publish", { body: { knowledgeBase: kb, ifDraft: draft.draftId } }))).publication.version);
say((await ok(api.GET("/api/v1/versions", inBase))).versions.at(-1)?.by);

say((await ok(api.GET("/api/v1/values", { params: { query: { kb, domain, value: "köln" } } }))).values.length);
const query = { kb, domain, value: "KÖLN" };
const shown = await api.GET("/api/v1/value", { params: { query } });
const again = await api.GET("/api/v1/value", { params: { query, header: { "If-None-Match": shown.response.headers.get("ETag") ?? "" } } });
say(shown.data?.synonyms, again.response.status);
const records = [{ Town: "köln am rhein" }];
say((await ok(api.POST("/api/v1/cleanse", { body: { knowledgeBase: kb, map: { Town: domain }, records } }))).records[0].Town_Output);

const fields = { First: "Margaret", Last: "Thornbery", Born: "1961-04-09" };
const [match] = (await ok(api.POST("/api/v1/entities/find", { body: { knowledgeBase: kb, entities, fields } }))).matches;
say((await ok(api.GET("/api/v1/entity", { params: { query: { kb, entities, id: match.entityId } } }))).records[0].key);

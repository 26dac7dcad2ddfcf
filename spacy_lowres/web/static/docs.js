// The API reference, from the OpenAPI description.
import { byId, element } from "./page.js";

const api = await (await fetch("openapi.json")).json();
const pipelines = await (await fetch("api/pipelines")).json();

function resolve(schema = {}) {
  const inner = schema.anyOf?.[0] ?? api.components.schemas[schema.$ref?.split("/").pop()];
  return inner ? resolve(inner) : schema;
}

function typeOf(schema) {
  const { type, items, enum: values } = resolve(schema);
  return values?.join(" | ") ?? (items ? `list of ${typeOf(items).replace(/^\w+/, "$&s")}` : type);
}

function fields(schema) {
  const { items, properties = {} } = resolve(schema);
  if (items) return fields(items);
  const entries = Object.entries(properties).flatMap(([name, field]) => {
    const facts = [typeOf(field), "default" in field && `default ${JSON.stringify(field.default)}`, field.maxLength && `up to ${field.maxLength} characters`];
    return [
      element("dt", {}, element("code", {}, name), " ", element("span", { class: "note" }, facts.filter(Boolean).join(", "))),
      element("dd", {}, field.description ?? "", fields(field)),
    ];
  });
  return entries.length ? element("dl", {}, ...entries) : "";
}

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function example(path, mediaType, schema) {
  const url = new URL(`.${path}`, location);
  if (!schema) return `curl ${url}`;
  const { properties } = resolve(schema);
  if (!properties) return `curl '${url}?name=glossary.txt' --data-binary @glossary.txt`;
  const able = pipelines.filter(({ restores }) => restores || !properties.preserve).map(({ name }) => name);
  const pipeline = properties.pipeline && (able.includes("mi") ? "mi" : able[0]);
  if (properties.pipeline && !pipeline) return "# None of the pipelines that are served here restores marks.";
  const form = `${url} \\\n  --form-string ${quoted(`pipeline=${pipeline}`)} -F file=@report.docx`;
  if (properties.file) return properties.track_changes ? `curl --fail ${form} -o restored.docx` : `curl ${form}`;
  const values = Object.entries(properties).map(([name, field]) => [name, field.examples?.[0]]);
  const body = JSON.stringify({ ...Object.fromEntries(values), pipeline });
  return `curl ${url} -H 'Content-Type: ${mediaType}' \\\n  -d ${quoted(body)}`;
}

for (const [path, methods] of Object.entries(api.paths)) {
  for (const [method, { description, requestBody, responses }] of Object.entries(methods)) {
    const [mediaType, { schema } = {}] = Object.entries(requestBody?.content ?? {})[0] ?? [];
    const sections = { Request: fields(schema), Response: fields(responses[200]?.content?.["application/json"]?.schema) };
    byId("reference").append(
      element("h2", {}, `${method.toUpperCase()} ${path}`),
      element("p", {}, description),
      element("pre", {}, example(path, mediaType, schema)),
      ...Object.entries(sections).flatMap(([title, list]) => (list ? [element("h3", { class: "caption" }, title), list] : [])),
    );
  }
}

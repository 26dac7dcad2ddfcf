// The API reference, from the OpenAPI description.
import { byId, element } from "./page.js";

const api = await (await fetch("openapi.json")).json();

function resolve(schema = {}) {
  const inner = schema.anyOf?.[0] ?? api.components.schemas[schema.$ref?.split("/").pop()];
  return inner ? resolve(inner) : schema;
}

function typeOf(schema) {
  const { type, items, enum: values } = resolve(schema);
  return values?.join(" | ") ?? (items ? `list of ${typeOf(items)}s` : type);
}

function fields(schema) {
  const { items, properties = {} } = resolve(schema);
  if (items) return fields(items);
  const entries = Object.entries(properties).flatMap(([name, field]) => {
    const facts = [typeOf(field), "default" in field && `default ${field.default}`, field.maxLength && `up to ${field.maxLength} characters`];
    return [
      element("dt", {}, element("code", {}, name), " ", element("span", { class: "note" }, facts.filter(Boolean).join(", "))),
      element("dd", {}, field.description ?? "", fields(field)),
    ];
  });
  return entries.length ? element("dl", {}, ...entries) : "";
}

function example(path, mediaType, schema) {
  const command = `curl ${new URL(`.${path}`, location)}`;
  if (!schema) return command;
  if (mediaType !== "application/json") return `${command} \\\n  -F file=@report.docx -o restored.docx`;
  const values = Object.entries(resolve(schema).properties).map(([name, field]) => [name, field.examples?.[0] ?? field.default]);
  return `${command} -H 'Content-Type: ${mediaType}' \\\n  -d '${JSON.stringify(Object.fromEntries(values))}'`;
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

// Turns the OpenAPI description on standard input into the client's types, on standard output.

import { readFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const BANNER = "// Written by `make types` from the server's OpenAPI description. Do not edit.";

/** Pydantic titles every field, and each title would become a type of its own. @param {any} node */
function plain(node, isMap = false) {
  if (Array.isArray(node)) return node.map((item) => plain(item));
  if (node === null || typeof node !== "object") return node;
  const kept = Object.entries(node).flatMap(([key, value]) => {
    if (isMap) return [[key, plain(value)]];
    if (["title", "description", "default", "maxItems", "minItems"].includes(key)) return [];
    if (key === "$ref") return [[key, value.replace("#/components/schemas/", "#/$defs/")]];
    return [[key, plain(value, key === "properties" || key === "$defs")]];
  });
  return Object.fromEntries(kept);
}

/** @param {Record<string, object>} properties */
function all(properties) {
  return { type: "object", properties, required: Object.keys(properties) };
}

/** What a route takes and answers, as far as that is JSON. @param {any} operation */
function route({ requestBody, responses }) {
  const answer = responses[200]?.content?.["application/json"]?.schema;
  const body = requestBody?.content["application/json"]?.schema;
  const empty = responses[204] ? [{ type: "null" }] : [];
  const isDeclared = answer && Object.keys(answer).length > 0;
  const answers = [...(isDeclared ? [answer] : []), ...empty];
  return all({
    body: body ?? { tsType: requestBody ? "Blob | string | object" : "undefined" },
    answer: answers.length ? { anyOf: answers } : { tsType: "unknown" },
  });
}

const { paths, components } = JSON.parse(readFileSync(0, "utf8"));
const routes = Object.entries(paths).flatMap(([path, operations]) =>
  Object.entries(operations).map(([method, operation]) => [
    `${method.toUpperCase()} ${path.slice(1)}`,
    route(operation),
  ]),
);
const schema = plain({ ...all(Object.fromEntries(routes)), $defs: components.schemas });
const types = await compile(schema, "Routes", {
  bannerComment: BANNER,
  additionalProperties: false,
  unknownAny: false,
  unreachableDefinitions: true,
  style: { printWidth: 100 },
});
process.stdout.write(types.replace(/^ *\/\*\*\n[\s\S]*?\*\/\n/gm, ""));

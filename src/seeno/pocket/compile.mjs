// Runs bytecode.py in Pyodide, on the folder that is named.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [, , folder] = process.argv;
try {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
  const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0" } });
  pyodide.FS.writeFile("/seeno.zip", readFileSync(join(folder, "seeno.zip")));
  pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
  for (const name of ["python.zip", "compiled.zip"]) {
    writeFileSync(join(folder, name), pyodide.FS.readFile(`/${name}`));
  }
} catch (error) {
  console.error(String(error).trim());
  process.exitCode = 1;
}

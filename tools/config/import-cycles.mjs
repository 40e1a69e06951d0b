// Finds files that import each other's values in a circle, at once or on demand. Types may go round.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import ts from "typescript";

const SOURCE = /(?<!\.d)\.(?:tsx?|m?js)$/;

/** Whether a list in braces, or its absence, names a value. */
const namesValue = (list) => !list?.elements?.length || list.elements.some(({ isTypeOnly }) => !isTypeOnly);

function specifierOfValues(node) {
  if (ts.isExportDeclaration(node)) return !node.isTypeOnly && namesValue(node.exportClause) && node.moduleSpecifier;
  if (ts.isCallExpression(node)) return node.expression.kind === ts.SyntaxKind.ImportKeyword && node.arguments[0];
  if (!ts.isImportDeclaration(node)) return undefined;
  const { isTypeOnly, name, namedBindings } = node.importClause ?? {};
  return !isTypeOnly && (name || namesValue(namedBindings)) && node.moduleSpecifier;
}

function valueImports(file, text) {
  const specifiers = [];
  const visit = (node) => {
    const specifier = specifierOfValues(node);
    if (specifier && ts.isStringLiteral(specifier)) specifiers.push(specifier.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest));
  return specifiers;
}

const withoutExtension = (path) => posix.normalize(path).replace(SOURCE, "");

/** Each circle among the files of `folder`/src, as a list that ends where it starts. */
export function importCycles(folder) {
  if (!existsSync(join(folder, "src"))) return [];
  const manifest = join(folder, "package.json");
  const { imports = {} } = existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8")) : {};
  const entries = readdirSync(join(folder, "src"), { recursive: true }).filter((entry) => SOURCE.test(entry));
  const files = new Map(
    entries.map((entry) => `src/${entry.replaceAll("\\", "/")}`).map((file) => [withoutExtension(file), file]),
  );
  const pathsOf = (file, specifier) => {
    if (specifier.startsWith(".")) return [posix.join(posix.dirname(file), specifier)];
    return Object.values(imports[specifier] ?? {}).map((path) => path.replace("./dist/", "./src/"));
  };

  const cycles = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file]);
    if (trail.includes(file) || done.has(file)) return;
    const paths = valueImports(file, readFileSync(join(folder, file), "utf8")).flatMap((one) => pathsOf(file, one));
    for (const next of new Set(paths.map((path) => files.get(withoutExtension(path)))))
      if (next) visit(next, [...trail, file]);
    done.add(file);
  };
  for (const file of files.values()) visit(file, []);
  return cycles;
}

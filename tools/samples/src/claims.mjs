// A comment after `console.log(...)` claims what it prints. After another expression, one that reads as a value claims
// that value.
import ts from "typescript";

const VALUE = /^(["[{]|-?\d[\d.]*$|(true|false)$|\w+Array \[)/;

/** The comment that follows `node` on its line, or that has the next line to itself and reads as a value. */
function commentAfter(code, node) {
  const [, lineBreak, comment] = /^[);]*[ \t]*(\n[ \t]*)?\/\/(.*)/.exec(code.slice(node.end)) ?? [];
  return lineBreak && !VALUE.test(comment.trim()) ? undefined : comment?.trim();
}

/** Gives JavaScript that calls `recordForClaim(index, ...values)` for each of `claims`. */
export function instrument(code) {
  const claims = [];
  const record = (...values) =>
    ts.factory.createCallExpression(ts.factory.createIdentifier("recordForClaim"), undefined, [
      ts.factory.createNumericLiteral(claims.length - 1),
      ...values,
    ]);
  const isLog = (node) => ts.isCallExpression(node) && node.expression.getText() === "console.log";
  const transformer = (context) =>
    function visit(node) {
      const isStatement = ts.isExpressionStatement(node) && !isLog(node.expression);
      const comment = isStatement || isLog(node) ? commentAfter(code, node) : undefined;
      if (!comment || (isStatement && !VALUE.test(comment))) return ts.visitEachChild(node, visit, context);
      claims.push(comment);
      return isStatement ? ts.factory.createExpressionStatement(record(node.expression)) : record(...node.arguments);
    };
  const { outputText, diagnostics } = ts.transpileModule(code, {
    compilerOptions: { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ESNext, verbatimModuleSyntax: true },
    transformers: { before: [transformer] },
    reportDiagnostics: true,
  });
  if (diagnostics.length > 0) throw new Error(ts.flattenDiagnosticMessageText(diagnostics[0].messageText, "\n"));
  return { script: outputText, claims };
}

const bare = (text) => text.replace(/(?<=Array)\(\d+\)|[\s"']/g, "");

/**
 * Spaces, quotes and a typed array's length do not count, and `...` stands for anything. A claim is the whole of what
 * was printed, with commas between the lines of a loop, or the elements of one list in it.
 */
export function holds(claim, lines) {
  const pattern = bare(claim)
    .split(/,?(?:\.\.\.|…),?/)
    .map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
    .join(".*");
  return lines.length > 0 && new RegExp(`^${pattern}$|\\[${pattern}\\]`).test(bare(lines.join(",")));
}

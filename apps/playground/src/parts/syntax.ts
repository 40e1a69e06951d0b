import { StreamLanguage } from "@codemirror/language";

const TOKENS: readonly (readonly [RegExp, string | null])[] = [
  [/^(\/\/.*|\/\*.*?\*\/)/, "comment"],
  [/^"(\\.|[^"\\])*"?/, "string"],
  [/^[%@^#][\w.$-]+/, "variableName"],
  [
    /^(HloModule|ENTRY|ROOT|module|func\.func|return|kernel|fn|let|var|for|loop|if|else|break|struct)\b(?![.-])/,
    "keyword",
  ],
  [/^(tensor<[^>]*>+|(pred|bool|token|b?f\d+\w*|[suic](4|8|16|32|64|128)(x\d+)?)\b(\[[\d,]*\])?)/, "typeName"],
  [/^((stablehlo|chlo|func)\.\w+|[a-z][\w.-]*(?=\())/, "labelName"],
  [/^(-?(0x[\da-f]+|\d[\d.]*(e[+-]?\d+)?)[uif]?|-?inf\b|nan\b|true\b|false\b)/i, "number"],
  [/^[\w.]+/, null],
];

/** HLO, StableHLO, the loop IR and WGSL are alike enough to be coloured by one set of rules. */
export const syntax = StreamLanguage.define({
  token(stream) {
    for (const [pattern, style] of TOKENS) if (stream.match(pattern)) return style;
    stream.next();
    return null;
  },
});

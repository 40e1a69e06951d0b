import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { unifiedMergeView } from "@codemirror/merge";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Failure } from "../engine/failure.js";
import { locate } from "./locate.js";
import { syntax } from "./syntax.js";

const common = (label: string): Extension => [
  lineNumbers(),
  syntax,
  syntaxHighlighting(classHighlighter),
  bracketMatching(),
  highlightSelectionMatches(),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
  EditorView.contentAttributes.of({ "aria-label": label }),
];

const changesFrom = (original: string): Extension =>
  unifiedMergeView({
    original,
    mergeControls: false,
    highlightChanges: false,
    collapseUnchanged: {},
    diffConfig: { timeout: 100 },
  });

/** Text to read, with what differs from `before` marked. */
export function Code({ label, text, before }: { label: string; text: string; before?: string }) {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const extensions = [common(label), EditorState.readOnly.of(true), before === undefined ? [] : changesFrom(before)];
    const view = new EditorView({ parent: parent.current ?? undefined, doc: text, extensions });
    return () => view.destroy();
  }, [label, text, before]);
  return <div class="code" ref={parent} />;
}

interface EditorProps {
  /** What it starts with. To start again, give it a new key. */
  readonly text: string;
  readonly failure?: Failure;
  readonly view: RefObject<EditorView | null>;
  onChange(text: string): void;
}

export function Editor({ text, failure, view, onChange }: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: text,
      extensions: [
        lintGutter(),
        common("Program"),
        history(),
        placeholder("Paste HLO or StableHLO, or drop a file."),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);
  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const range = failure && locate(failure.message, editor.state.doc);
    // A parser's message ends in an excerpt and a caret, which the mark makes needless.
    const marks = range
      ? [{ ...range, severity: "error" as const, message: failure.message.replace(/\n.*\n *\^$/, "") }]
      : [];
    editor.dispatch(setDiagnostics(editor.state, marks));
    // Someone who is typing must not lose their place.
    if (range && !editor.hasFocus) editor.dispatch({ effects: EditorView.scrollIntoView(range.from, { y: "center" }) });
  }, [failure]);
  return <div class="code" ref={parent} />;
}

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { unifiedMergeView } from "@codemirror/merge";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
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

export function goTo(editor: EditorView | null, anchor: number): void {
  editor?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  editor?.focus();
}

const DEFINITION = /^ +(?:ROOT )?%(\S+) = /;
const MARK = Decoration.line({ class: "marked" });
const marking = new Compartment();

/** CodeMirror would scroll the page too, which on a phone takes the user away from the view that they are in. */
const scrollsAlone = EditorView.scrollHandler.of((view, { head }, { y }) => {
  if (y !== "center") return false;
  view.scrollDOM.scrollTop = view.lineBlockAt(head).top - view.scrollDOM.clientHeight / 2;
  return true;
});

interface CodeProps {
  readonly label: string;
  readonly text: string;
  /** What differs from this is marked. */
  readonly before?: string;
  /** The name of an instruction to point out. */
  readonly marked?: string;
  /** Hears of the instruction whose line is clicked, or has the caret at an Enter. */
  onPick?(name: string): void;
}

/** Text to read. */
export function Code({ label, text, before, marked, onPick }: CodeProps) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const listener = useRef(onPick);
  listener.current = onPick;
  const pick = ({ state: { doc, selection } }: EditorView): boolean => {
    const [, name] = DEFINITION.exec(doc.lineAt(selection.main.head).text) ?? [];
    if (name && selection.main.empty) listener.current?.(name);
    return true;
  };
  useEffect(() => {
    const extensions = [
      keymap.of([{ key: "Enter", run: pick }]),
      EditorView.domEventHandlers({ click: (_, clicked) => void pick(clicked) }),
      common(label),
      EditorState.readOnly.of(true),
      marking.of([]),
      scrollsAlone,
      before === undefined ? [] : changesFrom(before),
    ];
    view.current = new EditorView({ parent: parent.current ?? undefined, doc: text, extensions });
    return () => view.current?.destroy();
  }, [label, text, before]);
  useEffect(() => {
    const shown = view.current;
    const at = marked ? text.indexOf(` %${marked} = `) : -1;
    const from = at < 0 ? undefined : shown?.state.doc.lineAt(at).from;
    const marks = from === undefined ? [] : EditorView.decorations.of(Decoration.set(MARK.range(from)));
    shown?.dispatch({ effects: marking.reconfigure(marks) });
    if (from !== undefined && shown && !shown.hasFocus)
      shown.dispatch({ effects: EditorView.scrollIntoView(from, { y: "center" }) });
  }, [label, text, before, marked]);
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
    return () => {
      if (view.current === editor) view.current = null;
      editor.destroy();
    };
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

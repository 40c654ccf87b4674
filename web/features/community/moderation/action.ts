/** Something that is done only with a reason: a trader's report, or anything an operator does. */
export interface Action {
  /** On the button that asks for it. */
  label: string;
  title: string;
  /** What it is done to. */
  subject: string;
  /** What will happen, said before it does. */
  effect: string;
  submitLabel: string;
  /** The toast's title. */
  done: string;
  /** Marks what takes something from somebody. */
  isSevere?: boolean;
  /** Common reasons, offered to save typing. */
  suggestions?: string[];
  /** Who reads the reason, if not only the operators' log. */
  audience?: string;
  /** One more thing to decide, such as for how long. The first option is the default. */
  choice?: { label: string; options: { value: string; label: string }[] };
  /** Answers with a `Setback` if the call was accepted and yet `done` would be untrue. */
  send: (reason: string, choice: string) => Promise<unknown>;
}

/** How an action ended, if not as it was meant to. */
export class Setback {
  constructor(readonly title: string) {}
}

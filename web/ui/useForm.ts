import { useState, type ChangeEvent, type SubmitEvent } from 'react';

export type Problems<Name extends string> = Partial<Record<Name, string>>;

interface FormOptions<Name extends string> {
  initial: Record<Name, string>;
  findProblems: (values: Record<Name, string>) => Problems<Name>;
  onSubmit: (values: Record<Name, string>) => void;
}

interface FieldBinding {
  name: string;
  value: string;
  onChange: (event: ChangeEvent<HTMLInputElement>) => void;
}

export interface Form<Name extends string> {
  values: Record<Name, string>;
  problems: Problems<Name>;
  /** For what only the server can know. */
  setProblems: (problems: Problems<Name>) => void;
  set: (name: Name, value: string) => void;
  bind: (name: Name) => FieldBinding;
  submit: (event: SubmitEvent<HTMLFormElement>) => void;
}

/** Text fields that are checked on submitting. Editing a field clears its message. */
export function useForm<Name extends string>(options: FormOptions<Name>): Form<Name> {
  const [values, setValues] = useState(options.initial);
  const [problems, setProblems] = useState<Problems<Name>>({});

  function set(name: Name, value: string): void {
    setValues((before) => ({ ...before, [name]: value }));
    setProblems((before) => ({ ...before, [name]: undefined }));
  }

  const bind = (name: Name): FieldBinding => ({
    name,
    value: values[name],
    onChange: ({ target }) => set(name, target.value),
  });

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const found = options.findProblems(values);
    setProblems(found);
    const fields = [...event.currentTarget.querySelectorAll('input')];
    const firstWrong = fields.find(({ name }) => found[name as Name]);
    if (firstWrong) firstWrong.focus();
    else options.onSubmit(values);
  }

  return { values, problems, setProblems, set, bind, submit };
}

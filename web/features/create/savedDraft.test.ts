import { expect, test } from 'vitest';
import { blankDraft } from './draft.ts';
import { loadDraft, saveDraft } from './savedDraft.ts';

test("a visitor's draft passes to the first account that logs in, and to nobody after", () => {
  saveDraft({ owner: null, draft: { ...blankDraft(), title: 'Will it hail?' } });
  const titles = ['ada', null, 'bob', 'ada'].map((owner) => loadDraft(owner).title);
  expect(titles).toEqual(['Will it hail?', '', '', 'Will it hail?']);
});

export { CreatePage, RecurringConsole } from './lazy.ts';
export { AmendButton } from './manage/AmendButton.tsx';
export { CreatorBar } from './manage/CreatorBar.tsx';
export { NewOutcomeButton } from './manage/NewOutcomeButton.tsx';

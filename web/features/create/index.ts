export { CreatePage } from './lazy.ts';
export { CreatorBar } from './manage/CreatorBar.tsx';

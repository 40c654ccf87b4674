export { Clarifications } from './Clarifications.tsx';
export { CreatorBar } from './CreatorBar.tsx';

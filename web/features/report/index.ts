export type { Action } from './action.ts';
export { ActionButton } from './ActionButton.tsx';
export { haltAction, hideAction, type Subject } from './actions.ts';
export { CommentOversight, MarketOversight } from './Oversight.tsx';

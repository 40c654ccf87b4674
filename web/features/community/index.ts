export { Comments } from './comments/Comments.tsx';
export { AccuracyPage, LeaderboardPage, ProfilePage } from './lazy.ts';
export { Setback, type Action } from './moderation/action.ts';
export { ActionButton } from './moderation/ActionButton.tsx';
export {
  haltAction,
  hideAction,
  removeClarificationAction,
  type Subject,
} from './moderation/actions.ts';
export { MarketModeration } from './moderation/ModerationButtons.tsx';
export { TrustButton } from './moderation/TrustButton.tsx';

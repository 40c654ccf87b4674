export { Comments } from './comments/Comments.tsx';
export { AccuracyPage, FollowingPage, LeaderboardPage, ProfilePage, ThreadPage } from './lazy.ts';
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
export { PrivacySettings } from './people/PrivacySettings.tsx';
export { TopHolders } from './people/TopHolders.tsx';

export {
  findUndeletedComment,
  requireUndeletedComment,
  setCommentHidden,
} from './comments/threads.ts';
export { communityFeature } from './feature.ts';

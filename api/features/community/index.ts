export {
  findUndeletedComment,
  requireUndeletedComment,
  setCommentHidden,
} from './comments/threads.ts';
export { eraseComments } from './comments/erasure.ts';
export { communityFeature } from './feature.ts';

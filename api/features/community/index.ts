export { countComments, watchComments } from './comments/counts.ts';
export { eraseComments, eraseLikes } from './comments/erasure.ts';
export { like } from './comments/likes.ts';
export {
  findUndeletedComment,
  postComment,
  requireUndeletedComment,
  setCommentHidden,
} from './comments/threads.ts';
export { communityFeature } from './feature.ts';
export { eraseRelations, setRelation } from './people/relations.ts';

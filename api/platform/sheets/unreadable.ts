/** A reply or a file of which nothing can be used. The message names the cause. */
export class UnreadableError extends Error {}

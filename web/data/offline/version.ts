/** Raise it when a stored query's answer changes its shape in the app and keeps its key. */
const LAYOUT = 1;

/** The build adds a hash of the API's answers, so a release never reads a shape it does not know. */
export const CACHE_VERSION = `${LAYOUT}:${String(import.meta.env.VITE_ANSWER_SHAPES)}`;

export const DATABASE_NAME = 'hunch';
export const MAX_AGE_MS = 30 * 86_400_000;

// Loads every declaration, so that the prefetch also knows the queries of screens not yet opened.
// It is imported lazily, which keeps those out of the first page's script.
import.meta.glob(['../queries/**/*.ts', '!../queries/**/*.test.ts'], { eager: true });

export {};

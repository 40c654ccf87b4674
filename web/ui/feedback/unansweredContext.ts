import { createContext } from 'react';

/** True while a write's answer is overdue. The app then says so, and will say how it ended. */
export const UnansweredContext = createContext(false);

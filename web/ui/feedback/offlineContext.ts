import { createContext } from 'react';

/** Whether Hunch cannot be reached, for the shared components, which know nothing of data. */
export const OfflineContext = createContext(false);

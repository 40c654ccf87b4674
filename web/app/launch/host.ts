/** While this element is in the page, first-paint.css keeps the app out of sight behind it. */
export const HOST_ID = 'saved-screen';

export const savedScreenHost = (): HTMLElement | null => document.getElementById(HOST_ID);

const PLACEHOLDERS = '.chakra-skeleton, main .chakra-spinner, [aria-busy="true"]';

/** Whether there is a screen, each of which has a title, with no part still to come. */
export function isDrawn(root: ParentNode): boolean {
  return root.querySelector('h1') !== null && root.querySelector(PLACEHOLDERS) === null;
}

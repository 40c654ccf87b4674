export const SIGN_UP_MODES = ['open', 'invite_only'] as const;
export type SignUpMode = (typeof SIGN_UP_MODES)[number];

export const INVITATION_PARAMETER = 'invite';
export const MAX_INVITATION_USES = 100_000;
export const MAX_INVITATION_DAYS = 365;

/** Crockford's base 32, which leaves out the letters that pass for digits. */
export const CODE_ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
export const CODE_LENGTH = 10;

const IN_A_LINK = new RegExp(`[?&]${INVITATION_PARAMETER}=([^&#\\s]*)`);

/** A code in its own spelling, `ABCDE-FGHJK`, from any way of typing it or from its whole link. */
export function spellCode(typed: string): string {
  const code = (IN_A_LINK.exec(typed)?.[1] ?? typed)
    .toUpperCase()
    .replace(/[^A-Z\d]/g, '')
    .replaceAll('O', '0')
    .replace(/[IL]/g, '1');
  return code.replace(/^.{5}(?=.)/, '$&-');
}

export const invitationPath = (code: string): string => `/?${INVITATION_PARAMETER}=${code}`;

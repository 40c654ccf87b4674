import { z } from 'zod';
import { codeProblem, normaliseCode } from '../accounts/account-safety.ts';
import {
  emailProblem,
  handleProblem,
  newPasswordProblem,
  normaliseHandle,
  passwordProblem,
} from '../accounts/credentials.ts';
import { MAX_LENGTH } from '../limits.ts';
import { endpoint } from './endpoint.ts';
import { noContent, nothing, solanaAddress, solanaSignature, text, timestamp } from './fields.ts';
import { assertion } from './webauthn.ts';

/** A missing value gets the same message as an empty one. */
function checkedBy(findProblem: (value: string) => string | undefined): z.ZodString {
  return z
    .string({ error: ({ input }) => (input === undefined ? findProblem('') : undefined) })
    .superRefine((value, context) => {
      const message = findProblem(value);
      if (message) context.addIssue({ code: 'custom', message });
    });
}

export const email = checkedBy(emailProblem).transform((value) => value.trim().toLowerCase());
const name = text(MAX_LENGTH.name).nullish();
const password = checkedBy(passwordProblem);
export const newPassword = checkedBy(newPasswordProblem);
/** From an authenticator app, or a recovery code. */
export const code = checkedBy(codeProblem).transform(normaliseCode);
/** Needed once two-factor codes are on. A form may send it empty. */
export const optionalCode = checkedBy((typed) => (typed.trim() ? codeProblem(typed) : undefined))
  .transform(normaliseCode)
  .optional();

/** For a route that asks again who is calling. It needs one of the two. */
export const firstFactor = { password: password.optional(), passkey: assertion.optional() };
/** A passkey needs no code. */
export const bothFactors = { ...firstFactor, code: optionalCode };
export type Credentials = z.output<z.ZodObject<typeof bothFactors>>;

const wallet = z.object({ walletAddress: solanaAddress });
const signedChallenge = wallet.extend({ signature: solanaSignature });
const challengeView = z.object({ message: z.string() });

export const userView = z.object({
  id: z.string(),
  email: z.string(),
  emailVerified: z.boolean(),
  /** Null while two-factor codes are off. */
  twoFactor: z.object({ recoveryCodesLeft: z.number() }).nullable(),
  passkeys: z.number().describe('How many it has'),
  firstName: z.string().nullable(),
  lastName: z.string().nullable(),
  handle: z.string(),
  role: z.enum(['trader', 'operator']),
  /** Whether others see its positions, trades and profit. False until its owner turns it on. */
  publicProfile: z.boolean(),
  depositReference: z.string(),
  wallets: z.array(
    z.object({
      address: z.string(),
      proven: z.boolean(),
      /** Only while a new wallet still waits to be paid. */
      payableAt: timestamp.optional(),
    }),
  ),
});

export const accountEndpoints = {
  signUp: endpoint({
    route: 'POST /api/auth/signup',
    access: 'public',
    summary: 'Create an account and sign in to it',
    input: z.object({
      email,
      password: newPassword,
      firstName: name,
      lastName: name,
      referralCode: text(MAX_LENGTH.id)
        .optional()
        .describe("The `ref` of a referral link. One that is nobody's is ignored"),
      invitationCode: text(400)
        .optional()
        .describe(
          'The code or its whole link. It is needed, and used, only if sign-up is by invitation',
        ),
    }),
    output: userView,
    rateLimit: 'credentials',
    inBlockedCountry: 'refused',
  }),
  logIn: endpoint({
    route: 'POST /api/auth/login',
    access: 'public',
    summary: 'Sign in with an e-mail address and a password',
    input: z.object({ email, password, code: optionalCode }),
    output: userView,
    rateLimit: 'credentials',
  }),
  logOut: endpoint({
    route: 'POST /api/auth/logout',
    access: 'optional',
    summary: 'End the session',
    input: nothing,
    output: noContent,
    repeat: 'harmless',
  }),
  goToLogin: endpoint({
    route: 'GET /api/login',
    access: 'public',
    summary: 'Redirect to the login dialog',
    input: nothing,
    output: noContent,
    redirects: true,
  }),
  goToLogout: endpoint({
    route: 'GET /api/logout',
    access: 'optional',
    summary: 'End the session and redirect to the landing page',
    input: nothing,
    output: noContent,
    redirects: true,
  }),
  currentUser: endpoint({
    route: 'GET /api/auth/user',
    access: 'user',
    summary: 'The signed-in account',
    input: nothing,
    output: userView,
  }),
  updateProfile: endpoint({
    route: 'PATCH /api/user',
    access: 'user',
    summary:
      'Change the handle or the name, or whether others see your positions, trades and profit',
    input: z.strictObject({
      handle: checkedBy(handleProblem).transform(normaliseHandle).optional(),
      publicProfile: z.boolean('must be true or false').optional(),
      firstName: name,
      lastName: name,
    }),
    output: userView,
    rateLimit: 'writes',
  }),
  rememberWallet: endpoint({
    route: 'POST /api/user/wallet',
    access: 'user',
    summary: 'Remember a wallet address, which proves nothing',
    input: wallet,
    output: userView,
    rateLimit: 'writes',
  }),
  walletChallenge: endpoint({
    route: 'POST /api/user/wallet/challenge',
    access: 'user',
    summary: 'Get the message to sign to prove a wallet',
    input: wallet,
    output: challengeView,
    rateLimit: 'writes',
    repeat: 'harmless',
  }),
  proveWallet: endpoint({
    route: 'POST /api/user/wallet/proof',
    access: 'user',
    summary:
      'Prove a wallet; needs the password or a passkey, unless one was given in the last 10 minutes',
    input: signedChallenge.extend(firstFactor),
    output: userView,
    rateLimit: 'credentials',
  }),
  removeWallet: endpoint({
    route: 'POST /api/user/wallet/removal',
    access: 'user',
    summary: 'Remove a wallet; a proven one needs the password or a passkey, as its proof did',
    input: wallet.extend(firstFactor),
    output: userView,
    rateLimit: 'credentials',
  }),
  walletLoginChallenge: endpoint({
    route: 'POST /api/auth/wallet/challenge',
    access: 'public',
    summary: 'Get the message to sign to sign in with a wallet',
    input: wallet,
    output: challengeView,
    rateLimit: 'credentials',
    repeat: 'harmless',
  }),
  walletLogin: endpoint({
    route: 'POST /api/auth/wallet',
    access: 'public',
    summary: 'Sign in to the account that has proven a wallet',
    input: signedChallenge.extend({ code: optionalCode }),
    output: userView,
    rateLimit: 'credentials',
  }),
};

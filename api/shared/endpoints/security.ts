import { z } from 'zod';
import {
  bothFactors,
  code,
  email,
  firstFactor,
  newPassword,
  optionalCode,
  userView,
} from './accounts.ts';
import { endpoint } from './endpoint.ts';
import { noContent, nothing, paging, requiredText, resourceId, timestamp } from './fields.ts';

const token = requiredText(200);
const keep = z.boolean('must be true or false').default(false);
const recoveryCodesView = z.object({ recoveryCodes: z.array(z.string()) });

export const sessionView = z.object({
  id: z.string(),
  /** The one that is asking. */
  current: z.boolean(),
  /** Such as "Safari on iPhone", as the client described itself. */
  device: z.string().nullable(),
  address: z.string().nullable(),
  signedInWith: z.enum(['password', 'wallet', 'passkey']).nullable(),
  createdAt: timestamp,
});

export const emailChangeView = z.object({
  /** Null while none is under way. */
  change: z
    .object({
      email: z.string(),
      awaitsLink: z.boolean().describe('The link that went to the new address is yet to be opened'),
      waitsUntil: timestamp.nullable(),
    })
    .nullable(),
});

export const securityEndpoints = {
  changePassword: endpoint({
    route: 'POST /api/user/password',
    access: 'user',
    summary: 'Change the password, end every other session and renew the cookie',
    input: z.object({
      ...bothFactors,
      newPassword,
      keepApiKeys: keep,
      keepPasskeys: keep.describe('Without this, only a passkey that confirms the change stays'),
    }),
    output: noContent,
    rateLimit: 'credentials',
  }),
  askForReset: endpoint({
    route: 'POST /api/auth/reset/request',
    access: 'public',
    summary: 'Mail a link to reset the password; the answer is the same for any address',
    input: z.object({ email }),
    output: noContent,
    rateLimit: 'reports',
  }),
  resetPassword: endpoint({
    route: 'POST /api/auth/reset',
    access: 'public',
    summary:
      "Set a new password with a link's token, end every session, key and passkey, and sign in",
    input: z.object({ token, newPassword, code: optionalCode }),
    output: userView,
    rateLimit: 'credentials',
  }),
  askForVerification: endpoint({
    route: 'POST /api/user/email/verification',
    access: 'user',
    summary: "Mail a link that verifies the account's address",
    input: nothing,
    output: noContent,
    rateLimit: 'writes',
  }),
  verifyEmail: endpoint({
    route: 'POST /api/auth/verify',
    access: 'public',
    summary: "Verify an address with a link's token",
    input: z.object({ token }),
    output: noContent,
    rateLimit: 'credentials',
  }),
  emailChange: endpoint({
    route: 'GET /api/user/email/change',
    access: 'user',
    summary: 'The change of e-mail address that is under way',
    input: nothing,
    output: emailChangeView,
  }),
  changeEmail: endpoint({
    route: 'POST /api/user/email/change',
    access: 'user',
    summary:
      'Ask for a new e-mail address; the answer is the same whether or not it has an account',
    input: z.object({ ...bothFactors, email }),
    output: emailChangeView,
    rateLimit: 'credentials',
  }),
  confirmEmailChange: endpoint({
    route: 'POST /api/user/email/change/confirmation',
    access: 'user',
    summary: "Confirm the new address with its link's token",
    input: z.object({ token }),
    output: emailChangeView,
    rateLimit: 'credentials',
  }),
  cancelEmailChange: endpoint({
    route: 'DELETE /api/user/email/change',
    access: 'user',
    summary: 'Keep the present address',
    input: nothing,
    output: noContent,
    rateLimit: 'writes',
  }),
  setUpTwoFactor: endpoint({
    route: 'POST /api/user/two-factor/setup',
    access: 'user',
    summary: 'Get a secret for an authenticator app',
    input: z.object(firstFactor),
    output: z.object({ secret: z.string(), uri: z.string() }),
    rateLimit: 'credentials',
  }),
  turnOnTwoFactor: endpoint({
    route: 'POST /api/user/two-factor/on',
    access: 'user',
    summary: "Confirm the app's first code, end every other session and get recovery codes",
    input: z.object({ code }),
    output: recoveryCodesView,
    rateLimit: 'credentials',
  }),
  turnOffTwoFactor: endpoint({
    route: 'POST /api/user/two-factor/off',
    access: 'user',
    summary: 'Stop asking for codes',
    input: z.object(bothFactors),
    output: noContent,
    rateLimit: 'credentials',
  }),
  renewRecoveryCodes: endpoint({
    route: 'POST /api/user/two-factor/recovery-codes',
    access: 'user',
    summary: 'Replace the recovery codes',
    input: z.object(bothFactors),
    output: recoveryCodesView,
    rateLimit: 'credentials',
  }),
  listSessions: endpoint({
    route: 'GET /api/user/sessions',
    access: 'user',
    summary: 'Where the account is signed in',
    input: z.object(paging),
    output: z.array(sessionView),
    paged: true,
  }),
  endOtherSessions: endpoint({
    route: 'POST /api/user/sessions/end-others',
    access: 'user',
    summary: 'End every session but this one',
    input: nothing,
    output: noContent,
    rateLimit: 'writes',
  }),
  endSession: endpoint({
    route: 'DELETE /api/user/sessions/:id',
    access: 'user',
    summary: 'End one session',
    input: z.object({ id: resourceId }),
    output: noContent,
    rateLimit: 'writes',
  }),
};

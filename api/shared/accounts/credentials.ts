// The forms and the server apply the same checks. Each returns a message, or nothing if all is well.
import { MAX_LENGTH } from '../limits.ts';

const MIN_PASSWORD_LENGTH = 8;
const MIN_HANDLE_LENGTH = 3;
const EMAIL_SHAPE = /^[^\s@\p{C}]+@[^\s@.\p{C}]+(\.[^\s@.\p{C}]+)+$/u;

export function emailProblem(typed: string): string | undefined {
  const email = typed.trim();
  if (email === '') return 'Email is required';
  if (email.length > MAX_LENGTH.email || !EMAIL_SHAPE.test(email)) {
    return 'Please enter a valid email address';
  }
  return undefined;
}

export function passwordProblem(password: string): string | undefined {
  if (password === '') return 'Password is required';
  if (password.length > MAX_LENGTH.password) {
    return `Password must be at most ${MAX_LENGTH.password} characters long`;
  }
  return undefined;
}

export function newPasswordProblem(password: string): string | undefined {
  if (password !== '' && password.length < MIN_PASSWORD_LENGTH) {
    return `Password must be at least ${MIN_PASSWORD_LENGTH} characters long`;
  }
  return passwordProblem(password);
}

/** People often type a handle with its `@`. */
export function normaliseHandle(typed: string): string {
  return typed.trim().replace(/^@/, '').toLowerCase();
}

export function handleProblem(typed: string): string | undefined {
  const handle = normaliseHandle(typed);
  if (handle.length < MIN_HANDLE_LENGTH || handle.length > MAX_LENGTH.handle) {
    return `Handle must be ${MIN_HANDLE_LENGTH} to ${MAX_LENGTH.handle} characters long`;
  }
  if (!/^[a-z0-9_-]+$/.test(handle)) return 'Handle may hold only letters, digits, - and _';
  return undefined;
}

import { expect, test } from 'vitest';
import {
  answer,
  aUser,
  callsTo,
  fill,
  refusal,
  renderUi,
  screen,
  seeText,
} from '../../../testing/render.tsx';
import { ProfileForm } from './ProfileForm.tsx';

test('a profile is saved only once changed, and a wrong handle is marked', async () => {
  const user = renderUi(<ProfileForm user={aUser()} />, { as: aUser() });
  const handle = screen.getByLabelText<HTMLInputElement>('Handle');
  const save = screen.getByRole<HTMLButtonElement>('button', { name: 'Save changes' });
  expect(handle.value).toBe('trader');
  expect(save.disabled).toBe(true);

  answer({ 'PATCH /api/user': refusal('handle_taken', 'That handle is taken') });
  for (const [typed, message] of [
    ['ab', 'Handle must be 3 to 24 characters long'],
    ['two words', 'Handle may hold only letters, digits, - and _'],
    ['owl', 'That handle is taken'],
  ] as const) {
    await fill(user, handle, typed);
    await user.click(save);
    await seeText(message);
  }
  expect(callsTo('PATCH /api/user')).toMatchObject([{ handle: 'owl' }]);
});

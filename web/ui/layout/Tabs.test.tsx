import { userEvent } from '@testing-library/user-event';
import { useState } from 'react';
import { expect, test } from 'vitest';
import { renderUi, screen } from '../../testing/render.tsx';
import { Tabs } from './Tabs.tsx';

const TABS = [
  { value: 'a', label: 'First', content: 'One' },
  { value: 'b', label: 'Second', content: <input aria-label="Draft" />, isKept: true },
  { value: 'c', label: 'Third', content: 'Three' },
];

function Example() {
  const [value, setValue] = useState('a');
  return <Tabs label="Example" tabs={TABS} value={value} onChange={setValue} />;
}

test('the arrow keys go round the tabs, which are one stop for the Tab key', async () => {
  renderUi(<Example />);
  await userEvent.tab();

  await userEvent.keyboard('{ArrowLeft}');
  expect(screen.getByRole('tabpanel', { name: 'Third' }).textContent).toBe('Three');
  expect(document.activeElement).toBe(screen.getByRole('tab', { selected: true }));
  await userEvent.keyboard('{Home}{ArrowRight}{Tab}');
  expect(document.activeElement).toBe(screen.getByRole('textbox'));
});

test('a kept panel is not drawn until chosen, and then holds what was typed', async () => {
  renderUi(<Example />);
  expect(screen.queryByLabelText('Draft')).toBeNull();

  await userEvent.click(screen.getByRole('tab', { name: 'Second' }));
  await userEvent.type(screen.getByRole('textbox'), 'half');
  await userEvent.click(screen.getByRole('tab', { name: 'First' }));
  expect(screen.queryByRole('textbox')).toBeNull();
  await userEvent.click(screen.getByRole('tab', { name: 'Second' }));
  expect(screen.getByRole<HTMLInputElement>('textbox').value).toBe('half');
});

import { render } from '@testing-library/react';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { translatePage } from '../../testing/translate.ts';
import { surviveTranslation } from './translation.ts';

type Part = string | null | [string];

const Line = ({ parts }: { parts: Part[] }) => (
  <p>{parts.map((part, index) => (Array.isArray(part) ? <b key={index}>{part[0]}</b> : part))}</p>
);

test('whatever React changes under the translator, the page says what React wrote', async () => {
  onTestFinished(surviveTranslation(document.body));
  const word = fc.constantFrom('buy', 'yes', '$5', '$50', ' ', '');
  const parts = fc.array(fc.oneof(word, word, fc.constant(null), fc.tuple(word)), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(fc.array(parts, { minLength: 2, maxLength: 6 }), async (steps) => {
      const { container, rerender, unmount } = render(<Line parts={[]} />);
      for (const step of steps) {
        const written = step.flat().join('');
        rerender(<Line parts={step} />);
        await Promise.resolve();
        expect(container.textContent.toLowerCase()).toBe(written);
        translatePage();
        await Promise.resolve();
        expect(container.textContent).toBe(written.toUpperCase());
      }
      unmount();
    }),
    { seed: 1 },
  );
});

test('taking the translation out shows the original again', async () => {
  onTestFinished(surviveTranslation(document.body));
  const { container } = render(<Line parts={['buy ', '$5']} />);
  translatePage();
  await Promise.resolve();
  for (const font of container.querySelectorAll('p > font')) font.remove();
  await Promise.resolve();
  expect(container.textContent).toBe('buy $5');
});

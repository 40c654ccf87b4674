// Chakra's tabs measure their panel as they mount, which lays out even what is far off the screen.
import { Box, chakra, useSlotRecipe, type BoxProps } from '@chakra-ui/react';
import { useId, useState, type KeyboardEvent, type ReactNode } from 'react';

export interface Tab<Value extends string> {
  value: Value;
  label: ReactNode;
  content: ReactNode;
  /** Once shown it stays mounted, so that what was typed in it does. */
  isKept?: boolean;
}

interface TabsProps<Value extends string> extends Omit<BoxProps, 'onChange' | 'children'> {
  /** Names the list for screen readers. */
  label: string;
  tabs: readonly Tab<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

function indexAfter(key: string, index: number, count: number): number | undefined {
  const moves: Partial<Record<string, number>> = {
    ArrowRight: (index + 1) % count,
    ArrowLeft: (index + count - 1) % count,
    Home: 0,
    End: count - 1,
  };
  return moves[key];
}

export function Tabs<Value extends string>(props: TabsProps<Value>): ReactNode {
  const { label, tabs, value, onChange, ...rest } = props;
  const styles = useSlotRecipe({ key: 'tabs' })();
  const id = useId();
  const [seen, setSeen] = useState([value]);
  if (!seen.includes(value)) setSeen([...seen, value]);

  function move(event: KeyboardEvent, from: number): void {
    const index = indexAfter(event.key, from, tabs.length);
    const next = index === undefined ? undefined : tabs[index];
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    document.getElementById(`${id}tab${index}`)?.focus();
    onChange(next.value);
  }

  return (
    <Box {...rest}>
      <Box role="tablist" aria-label={label} css={styles.list}>
        {tabs.map((tab, index) => (
          <chakra.button
            key={tab.value}
            type="button"
            role="tab"
            id={`${id}tab${index}`}
            aria-selected={tab.value === value}
            aria-controls={tab.value === value ? `${id}panel${index}` : undefined}
            tabIndex={tab.value === value ? 0 : -1}
            css={styles.trigger}
            onClick={() => tab.value !== value && onChange(tab.value)}
            onKeyDown={(event) => move(event, index)}
          >
            {tab.label}
          </chakra.button>
        ))}
      </Box>
      {tabs.map(
        (tab, index) =>
          (tab.value === value || (tab.isKept && seen.includes(tab.value))) && (
            <Box
              key={tab.value}
              role="tabpanel"
              id={`${id}panel${index}`}
              aria-labelledby={`${id}tab${index}`}
              hidden={tab.value !== value}
              css={styles.content}
            >
              {tab.content}
            </Box>
          ),
      )}
    </Box>
  );
}

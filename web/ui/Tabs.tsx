// Tabs as WAI-ARIA describes them. Chakra's bring 35 kB of shared code to a first screen, and force
// a layout of the page as they mount.
import {
  Box,
  chakra,
  useSlotRecipe,
  type BoxProps,
  type HTMLChakraProps,
  type SystemStyleObject,
} from '@chakra-ui/react';
import { createContext, use, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { invariant } from '#shared/invariant';

interface Choice {
  id: string;
  chosen: string;
  choose: (value: string) => void;
}

const ChoiceContext = createContext<Choice | null>(null);

function useTab(value: string): { isChosen: boolean; tabId: string; panelId: string } & Choice {
  const choice = use(ChoiceContext);
  invariant(choice, 'a tab lies inside Tabs');
  const name = `${choice.id}-${encodeURIComponent(value)}`;
  return { ...choice, isChosen: value === choice.chosen, tabId: name, panelId: `${name}-panel` };
}

const useStyles = (): Partial<Record<string, SystemStyleObject>> =>
  useSlotRecipe({ key: 'tabs' })();

interface TabsProps extends Omit<BoxProps, 'onChange'> {
  value: string;
  onChange: (value: string) => void;
}

export function Tabs({ value, onChange, ...rest }: TabsProps): ReactNode {
  const id = useId();
  return (
    <ChoiceContext value={{ id, chosen: value, choose: onChange }}>
      <Box {...rest} />
    </ChoiceContext>
  );
}

function moveByKey(event: KeyboardEvent): void {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const tabs = [...event.currentTarget.querySelectorAll<HTMLElement>('[role="tab"]')];
  const at = tabs.indexOf(event.target as HTMLElement);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  const next = tabs.at(to % tabs.length);
  next?.focus();
  next?.click();
}

export function TabList(props: BoxProps): ReactNode {
  return <Box role="tablist" css={useStyles().list} onKeyDown={moveByKey} {...props} />;
}

export function Tab({ value, ...rest }: HTMLChakraProps<'button'> & { value: string }): ReactNode {
  const { isChosen, tabId, panelId, choose } = useTab(value);
  return (
    <chakra.button
      type="button"
      role="tab"
      id={tabId}
      aria-selected={isChosen}
      aria-controls={isChosen ? panelId : undefined}
      tabIndex={isChosen ? 0 : -1}
      css={useStyles().trigger}
      onClick={isChosen ? undefined : () => choose(value)}
      {...rest}
    />
  );
}

interface TabPanelProps extends BoxProps {
  value: string;
  /** Once shown it stays mounted, and so keeps what was typed in it. */
  stays?: boolean;
}

export function TabPanel({ value, stays, ...rest }: TabPanelProps): ReactNode {
  const { isChosen, tabId, panelId } = useTab(value);
  const styles = useStyles();
  const [wasShown, setShown] = useState(isChosen);
  if (isChosen && !wasShown) setShown(true);
  if (!isChosen && !(stays && wasShown)) return null;
  return (
    <Box
      role="tabpanel"
      id={panelId}
      aria-labelledby={tabId}
      hidden={!isChosen}
      tabIndex={0}
      css={styles.content}
      {...rest}
    />
  );
}

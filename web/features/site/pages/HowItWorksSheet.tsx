import { Box, Button, Flex, Heading, Text } from '@chakra-ui/react';
import { useRef, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { closeDialog, openDialog } from '../../../data/dialogs.ts';
import { useUser } from '../../../data/session/session.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { STEPS } from './steps.tsx';

export function HowItWorksSheet({ open }: { open: boolean }): ReactNode {
  const user = useUser();
  const navigate = useNavigate();
  const onward = useRef<HTMLButtonElement>(null);
  const [index, setIndex] = useState(0);
  const [wasOpen, setWasOpen] = useState(open);
  if (open !== wasOpen) {
    setWasOpen(open);
    if (open) setIndex(0);
  }
  const { title, text, example } = STEPS[index] ?? STEPS[0];
  const isLast = index === STEPS.length - 1;

  function goBack(): void {
    setIndex(index - 1);
    // Back is disabled on the first step, where it would strand the keyboard.
    if (index === 1) onward.current?.focus();
  }

  function goOn(): void {
    if (!isLast) setIndex(index + 1);
    else if (!user) openDialog({ kind: 'signup' });
    else {
      closeDialog();
      void navigate('/');
    }
  }

  return (
    <Sheet
      open={open}
      onClose={closeDialog}
      title="How it works"
      initialFocus={onward}
      footer={
        <>
          <Button variant="outline" size="lg" flex="1" disabled={index === 0} onClick={goBack}>
            Back
          </Button>
          <Button ref={onward} size="lg" flex="2" onClick={goOn}>
            {isLast ? 'Get Started' : 'Next'}
          </Button>
        </>
      }
    >
      <Flex
        direction="column"
        align="center"
        justify="center"
        gap="2"
        h="48"
        px="4"
        borderRadius="panel"
        bg="brand.subtle"
      >
        <Panel display="grid" gap="2" w="full" maxW="72" boxShadow="md">
          {example}
        </Panel>
        <Text textStyle="xs" color="brand.fg">
          An example
        </Text>
      </Flex>
      <Flex aria-hidden gap="1.5" my="4">
        {STEPS.map((step, each) => (
          <Box
            key={step.title}
            flex="1"
            h="1"
            borderRadius="full"
            bg={each <= index ? 'brand.solid' : 'bg.emphasized'}
          />
        ))}
      </Flex>
      <Box aria-live="polite" minH={{ base: '32', md: '24' }}>
        <Text textStyle="label">
          Step {index + 1} of {STEPS.length}
        </Text>
        <Heading as="h3" size="xl" my="1">
          {title}
        </Heading>
        <Text textStyle="prose" color="fg.muted">
          {text}
        </Text>
      </Box>
    </Sheet>
  );
}

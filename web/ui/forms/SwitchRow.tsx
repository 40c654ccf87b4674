import { Box, chakra, Span } from '@chakra-ui/react';
import { useId, type ReactNode } from 'react';

interface SwitchRowProps {
  label: string;
  description?: ReactNode;
  /** Stands before the label. */
  icon?: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

/** A setting that is on or off. The whole row is the switch, so that a thumb cannot miss it. */
export function SwitchRow(props: SwitchRowProps): ReactNode {
  const { label, description, icon, checked, disabled, onChange } = props;
  const id = useId();
  return (
    <chakra.button
      type="button"
      role="switch"
      aria-checked={checked}
      aria-labelledby={`${id}-label`}
      aria-describedby={`${id}-description`}
      disabled={disabled}
      onClick={() => onChange(!checked)}
      display="flex"
      alignItems="center"
      gap="3"
      w="full"
      py="2.5"
      borderRadius="control"
      textAlign="start"
      textStyle="proportional"
      cursor={disabled ? 'not-allowed' : 'pointer'}
    >
      {icon}
      <Span flex="1" minW="0">
        <Span id={`${id}-label`} display="block" fontSize="sm" fontWeight="medium">
          {label}
        </Span>
        <Span id={`${id}-description`} display="block" fontSize="xs" color="fg.muted">
          {description}
        </Span>
      </Span>
      <Span
        flexShrink="0"
        w="11"
        p="0.5"
        borderRadius="full"
        bg={checked ? 'brand.solid' : 'border.control'}
        opacity={disabled ? 0.45 : 1}
        transition="background-color 0.15s"
      >
        <Box
          as="span"
          display="block"
          boxSize="5"
          borderRadius="full"
          bg="brand.contrast"
          translate={checked ? '100% 0' : '0 0'}
          transition="translate 0.15s"
        />
      </Span>
    </chakra.button>
  );
}

import { Box, Flex, Input } from '@chakra-ui/react';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';

interface SearchFieldProps {
  label: string;
  /** By default, the label. */
  placeholder?: string;
  value: string;
  limit?: number;
  onChange: (text: string) => void;
}

export function SearchField(props: SearchFieldProps): ReactNode {
  const { label, placeholder = label, value, limit, onChange } = props;
  return (
    <Flex position="relative" align="center">
      <Box position="absolute" insetStart="3" zIndex="1" color="fg.muted" pointerEvents="none">
        <Search size={16} />
      </Box>
      <Input
        type="search"
        aria-label={label}
        placeholder={placeholder}
        ps="9"
        textStyle="proportional"
        autoCapitalize="none"
        spellCheck={false}
        maxLength={limit}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Flex>
  );
}

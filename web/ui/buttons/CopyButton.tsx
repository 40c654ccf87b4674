import { Button, Span, type ButtonProps } from '@chakra-ui/react';
import { Check, Copy } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { copyText } from '../browser/clipboard.ts';
import { toast } from '../feedback/toast.ts';

const CONFIRMATION_MS = 2_000;

interface CopyButtonProps extends ButtonProps {
  value: string;
  /** Such as "Copy address". */
  label: string;
  iconOnly?: boolean;
}

export function CopyButton({ value, label, iconOnly, ...rest }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    if (await copyText(value)) setCopied(true);
    else toast.error({ title: 'Unable to copy', description: 'Select the text and copy it.' });
  }

  return (
    <Button
      size="sm"
      variant={iconOnly ? 'ghost' : 'outline'}
      colorPalette={copied ? 'yes' : 'gray'}
      px={iconOnly ? '0' : '3'}
      onClick={() => void copy()}
      {...rest}
    >
      {copied ? <Check /> : <Copy />}
      <Span aria-live="polite" srOnly={iconOnly}>
        {copied ? 'Copied' : label}
      </Span>
    </Button>
  );
}

import { Box, chakra, IconButton, Input } from '@chakra-ui/react';
import { Search as SearchIcon, X } from 'lucide-react';
import { useEffect, useId, useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { flushSync } from 'react-dom';
import { useLocation } from 'react-router-dom';
import { MAX_LENGTH } from '#shared/limits';
import { useIsPhone } from '../../ui/hooks/useIsPhone.ts';
import { useSearchBox } from './useSearchBox.ts';

/** A form in the bar on a wide screen. On a phone, a toggle that gives the form a row of its own. */
export function Search(): ReactNode {
  const { text, type, searchNow } = useSearchBox();
  const isPhone = useIsPhone();
  const formId = useId();
  const input = useRef<HTMLInputElement>(null);
  const { pathname } = useLocation();
  const [openOn, setOpenOn] = useState<string | null>(null);
  const [isFocused, setFocused] = useState(false);
  const isOpen = openOn === pathname || isFocused || text !== '';

  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent): void {
      const isBusy = document.activeElement?.closest('input, textarea, select, [role="dialog"]');
      if (event.key !== '/' || event.ctrlKey || event.metaKey || isBusy) return;
      event.preventDefault();
      input.current?.focus();
    }
    addEventListener('keydown', focusOnSlash);
    return () => removeEventListener('keydown', focusOnSlash);
  }, []);

  function toggle(): void {
    // iOS raises its keyboard only for a focus given during the tap.
    flushSync(() => setOpenOn(isOpen ? null : pathname));
    if (isOpen) {
      searchNow('');
      input.current?.blur();
    } else input.current?.focus();
  }

  function clear(): void {
    searchNow('');
    input.current?.focus();
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    searchNow(text);
    if (isPhone) input.current?.blur();
  }

  return (
    <>
      <IconButton
        hideFrom="md"
        variant="ghost"
        aria-label="Search"
        aria-expanded={isOpen}
        aria-controls={formId}
        onMouseDown={(event) => event.preventDefault()}
        onClick={toggle}
      >
        <SearchIcon />
      </IconButton>
      <chakra.form
        id={formId}
        role="search"
        onSubmit={submit}
        display={{ base: isOpen ? 'flex' : 'none', md: 'flex' }}
        alignItems="center"
        position="relative"
        order={{ base: 1, md: 0 }}
        flex={{ base: '0 0 100%', md: '1 1 0' }}
        maxW={{ md: 'md' }}
        mb={{ base: '2.5', md: '0' }}
        me={{ md: 'auto' }}
      >
        <Box position="absolute" insetStart="3" color="fg.subtle" pointerEvents="none">
          <SearchIcon size={16} />
        </Box>
        <Input
          ref={input}
          type="search"
          variant="subtle"
          aria-label="Search markets"
          placeholder="Search markets"
          autoComplete="off"
          enterKeyHint="search"
          maxLength={MAX_LENGTH.search}
          value={text}
          onChange={({ target }) => type(target.value)}
          onFocus={() => setFocused(true)}
          onBlur={() => setFocused(false)}
          ps="9"
          pe="11"
          css={{ '&::-webkit-search-cancel-button': { display: 'none' } }}
        />
        {text !== '' && (
          <IconButton
            variant="ghost"
            aria-label="Clear search"
            position="absolute"
            insetEnd="0"
            color="fg.muted"
            onClick={clear}
          >
            <X />
          </IconButton>
        )}
      </chakra.form>
    </>
  );
}
